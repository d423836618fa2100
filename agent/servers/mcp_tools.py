"""The checker as MCP tools."""

import inspect
from collections.abc import Callable
from functools import wraps
from importlib.metadata import version
from typing import Any

from mcp.server import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.server.mcpserver.tools import Tool
from mcp.types import ToolAnnotations
from pydantic import BaseModel

from ..api import Checker
from ..errors import Nl2folError
from ..explain.translated import translate_sentences
from ..policies.findings import PolicyResult
from ..policies.rulebook import Rulebook
from ..result import Inference, Result, Translated
from ..runtime.watching import cancellably
from .shelf import Shelf


def _as_a_tool(work: Callable[..., Any]) -> Tool:
    """It stops when its client cancels, and refuses an argument that it does not know, such as a misspelt `facts`."""

    @wraps(work)
    async def run(**arguments: Any) -> Any:
        try:
            return await cancellably(lambda: work(**arguments))
        except Nl2folError as error:
            raise ToolError(str(error)) from error

    tool = Tool.from_function(run, description=inspect.getdoc(work), annotations=ToolAnnotations(read_only_hint=True))
    metadata = tool.fn_metadata
    metadata.arg_model = type(work.__name__, (metadata.arg_model,), {"model_config": {"extra": "forbid"}})
    tool.parameters["additionalProperties"] = False
    assert issubclass(metadata.output_model, BaseModel)
    metadata.output_schema = metadata.output_model.model_json_schema(mode="serialization")  # with computed fields
    return tool


def server(checker: Checker, shelf: Shelf) -> MCPServer:
    def check(
        text: str | None = None,
        premises: list[str] | None = None,
        conclusion: str | None = None,
        knowledge: list[str] | None = None,
        question: str | None = None,
        context: str | list[str] | None = None,
    ) -> Result:
        """Check whether an English argument is deductively valid. Give a text, or premises and a conclusion.
        A conclusion beside a text says which claim to check. With a `question` or a `context`, the text is an answer
        to be checked against them, and the result is that of its first bad step.
        `knowledge` holds trusted facts and rules. The result has a proof or a counter-example. "valid" does not
        mean that the premises are true, and "undecided" means that nothing is known."""
        return checker.check(
            text,
            premises=premises,
            conclusion=conclusion,
            knowledge=knowledge or (),
            question=question,
            context=context,
        )

    def check_steps(
        text: str,
        knowledge: list[str] | None = None,
        question: str | None = None,
        context: str | list[str] | None = None,
    ) -> list[Inference]:
        """Check each inference in a longer text, such as a chain of thought, against what came before it.
        `knowledge` holds trusted facts and rules. Each step lists what was taken as `given` or `skipped`.
        With a `question`, or a `context` of retrieved passages, these are the only premises: each claim of the text
        is a step, and its result has the `sources` that it rests on."""
        return checker.check_steps(text, knowledge=knowledge or (), question=question, context=context)

    def translate(text: str) -> list[Translated]:
        """Translate English sentences to first-order logic, without a verdict."""
        return translate_sentences(text)

    def prove(premises: list[str], conclusion: str) -> Result:
        """Decide whether a first-order formula follows from others, as in: all x (Cat(x) -> Purrs(x)), Cat(tom)."""
        return checker.prove(premises, conclusion)

    def check_policy(
        answer: str, facts: str = "", policy: str | None = None, document: str | None = None
    ) -> PolicyResult:
        """Check whether an answer to a customer follows from a policy and the `facts` that the customer gave.
        Name a `policy` that the server was started with, or give the text of one as `document`.
        Send the answer only if the finding is "supported". Otherwise `feedback` says what to change or to ask."""
        return shelf.chosen(policy, document).check(facts, answer)

    def policy_rules(policy: str | None = None, document: str | None = None) -> Rulebook:
        """The rules of a policy, each with its source passage, and what could not be translated."""
        return shelf.chosen(policy, document).rulebook

    tools = [_as_a_tool(each) for each in (check, check_steps, translate, prove, check_policy, policy_rules)]
    return MCPServer("nl2fol", version=version("nl2fol-agent"), log_level="WARNING", tools=tools)
