"""The checker as MCP tools."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import version

from mcp.server import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations

from ..api import Checker
from ..errors import Nl2folError
from ..pipeline.drafting import translate_sentences
from ..policies.findings import PolicyResult
from ..policies.rulebook import Rulebook
from ..result import Inference, Result, Translated
from .shelf import Shelf


@contextmanager
def _as_tool_errors() -> Iterator[None]:
    try:
        yield
    except Nl2folError as error:
        raise ToolError(str(error)) from error


def server(checker: Checker, shelf: Shelf) -> MCPServer:
    tools = MCPServer("nl2fol", version=version("nl2fol-agent"), log_level="WARNING")
    tool = tools.tool(annotations=ToolAnnotations(read_only_hint=True))

    @tool
    def check(
        text: str | None = None,
        premises: list[str] | None = None,
        conclusion: str | None = None,
        knowledge: list[str] | None = None,
    ) -> Result:
        """Check whether an English argument is deductively valid. Give a text, or premises and a conclusion.
        A conclusion beside a text says which claim to check.
        `knowledge` holds trusted facts and rules. The result has a proof or a counter-example. "valid" does not
        mean that the premises are true, and "undecided" means that nothing is known."""
        with _as_tool_errors():
            return checker.check(text, premises=premises, conclusion=conclusion, knowledge=knowledge or ())

    @tool
    def check_steps(text: str, knowledge: list[str] | None = None) -> list[Inference]:
        """Check each inference in a longer text, such as a chain of thought, against what came before it.
        `knowledge` holds trusted facts and rules. Each step lists what was taken as `given` or `skipped`."""
        with _as_tool_errors():
            return checker.check_steps(text, knowledge=knowledge or ())

    @tool
    def translate(text: str) -> list[Translated]:
        """Translate English sentences to first-order logic, without a verdict."""
        with _as_tool_errors():
            return translate_sentences(text)

    @tool
    def prove(premises: list[str], conclusion: str) -> Result:
        """Decide whether a first-order formula follows from others, as in: all x (Cat(x) -> Purrs(x)), Cat(tom)."""
        with _as_tool_errors():
            return checker.prove(premises, conclusion)

    @tool
    def check_policy(
        answer: str, facts: str = "", policy: str | None = None, document: str | None = None
    ) -> PolicyResult:
        """Check whether an answer to a customer follows from a policy and the `facts` that the customer gave.
        Name a `policy` that the server was started with, or give the text of one as `document`.
        Send the answer only if the finding is "supported". Otherwise `feedback` says what to change or to ask."""
        with _as_tool_errors():
            return shelf.chosen(policy, document).check(facts, answer)

    @tool
    def policy_rules(policy: str | None = None, document: str | None = None) -> Rulebook:
        """The rules of a policy, each with its source passage, and what could not be translated."""
        with _as_tool_errors():
            return shelf.chosen(policy, document).rulebook

    return tools
