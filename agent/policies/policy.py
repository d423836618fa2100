"""The library's way to hold an answer to a policy."""

from collections.abc import Iterator
from contextlib import contextmanager
from math import inf
from pathlib import Path
from typing import Any, Literal, Self, TypedDict, Unpack

import dspy

from ..discourse.language import is_foreign
from ..errors import InputError, ModelError
from ..models.connection import connect, named_model
from ..models.consulting import APART_FROM_THE_HOST, consulting
from ..models.failures import NoAnswerError
from ..models.meter import Meter
from ..models.program import connect_for, load_program, set_prompts
from ..pipeline.plan import Plan
from ..runtime.forking import checking
from ..runtime.options import WRITTEN, Effort, Options, Trust
from ..runtime.trace import Journal
from ..runtime.watching import cancellably
from . import files
from .cases import require_a_case, require_text_within
from .checker import AnswerChecker
from .drafting import drafted
from .findings import PolicyResult
from .llm.building import PolicyWriter
from .passages import read_passages
from .review import reviewed
from .rulebook import Rulebook

MAX_DOCUMENT_LENGTH = 100_000


class PolicySettings(TypedDict, total=False):
    model: str | dspy.BaseLM | None
    api_base: str | None
    program: str | Path | None
    llm: Literal["never", "auto", "always"]
    trust: Trust
    rounds: int
    max_calls: int
    max_tokens: int | None
    reasoning_effort: Effort | None
    timeout: float
    solver_timeout: float


class Policy:
    """Checks a chatbot's answers against a written policy. One instance can serve any number of threads and tasks.

    Args:
        rules: The path of a policy file, from `agent policy build` or `Policy.save`.
        **settings: `model`, `api_base`, `program`, `llm` and the budgets, as for `Checker`. With no `model`, and none
            in NL2FOL_MODEL, no LLM is called.

    Example:
        >>> policy = Policy.build("We will refund a ticket if you cancel at least 2 days before the show.")
        >>> policy.check("I cancelled 3 days before the show.", "We will refund your ticket.").finding
        'supported'
    """

    def __init__(self, rules: str | Path | Rulebook, **settings: Unpack[PolicySettings]) -> None:
        self.rulebook = rules if isinstance(rules, Rulebook) else files.load(Path(rules))
        given: dict[str, Any] = dict(settings)
        model, api_base = given.pop("model", None), given.pop("api_base", None)
        path = given.pop("program", None)
        program, self._as_written, self._checker = load_program(path), str(path) == WRITTEN, AnswerChecker()
        stored = program.options if program else {}
        self._options = Options.of(**{k: v for k, v in stored.items() if k in PolicySettings.__annotations__} | given)
        is_named = bool(program or named_model(model) or api_base or self._options.llm == "always")
        self._connection = None
        if is_named and self._options.llm != "never":
            self._connection = connect_for(program, path, model, api_base) if program else connect(model, api_base)
        set_prompts(self._checker, program.steps if program else {})

    @classmethod
    @checking()
    def build(cls, document: str, **settings: Unpack[PolicySettings]) -> Self:
        """Turns a document into a policy. Read its `rulebook`, or `save` it, to see the rules that were made.

        Args:
            document: The policy's text, in Markdown, HTML or plain text.
            **settings: As for `Policy`. With no LLM, a build has no time limit unless you give a `timeout`.
        """
        require_text_within(document, "The policy", MAX_DOCUMENT_LENGTH)
        title, passages = read_passages(document)
        if not passages or is_foreign(" ".join(each.source for each in passages)):
            raise InputError("The policy has no sentence in English.")
        policy, journal = cls(Rulebook(), **settings), Journal()
        journal.announce("Writing the rules")
        if not (policy._connection and policy._plan.model_leads):

            def announce(activity: str) -> None:
                if journal.seconds > (limit := settings.get("timeout", inf)):
                    raise InputError(f"The policy was not built within the timeout of {limit:g} s. Allow it longer.")
                journal.announce(activity)

            policy.rulebook = reviewed(drafted(title, passages, announce))
            return policy
        try:
            with policy._consulting(journal):
                book = PolicyWriter()(title, passages, policy._options.rounds).book
        except NoAnswerError as error:
            raise ModelError(f"The policy was not built. {error}") from error
        policy.rulebook = reviewed(book.with_changes(model=policy._connection.lm.model))
        return policy

    def save(self, path: str | Path) -> None:
        """Writes the policy file. Edits in an earlier file at `path` are kept, and apply to this policy too."""
        self.rulebook = files.save(self.rulebook, Path(path))

    @checking()
    def check(self, facts: str, answer: str) -> PolicyResult:
        """Checks whether each claim of an answer follows from the policy and the customer's facts.

        Args:
            facts: What the customer said.
            answer: What the chatbot replied.
        """
        require_a_case(facts, answer)
        journal = Journal()
        journal.announce("Reading the facts and the answer")
        with self._consulting(journal) as meter:
            result: PolicyResult = self._checker(self.rulebook, facts, answer, self._plan).result
        result.usage = meter.usage.model_copy(update={"seconds": journal.seconds})
        return result

    @contextmanager
    def _consulting(self, journal: Journal) -> Iterator[Meter]:
        with (
            dspy.context(**APART_FROM_THE_HOST),
            consulting(self._connection, self._options, journal, as_written=self._as_written) as meter,
        ):
            yield meter

    @property
    def _plan(self) -> Plan:
        return Plan.of(self._options, self._connection)

    async def acheck(self, facts: str, answer: str) -> PolicyResult:
        """Like `check`, without blocking the event loop. Cancelling the task ends the check."""
        return await cancellably(lambda: self.check(facts, answer))

    def guard(self, facts: str, answer: str) -> str | None:
        """Like `check`, but returns None if the answer is supported, and otherwise feedback for a rewrite."""
        try:
            return self.check(facts, answer).feedback or None
        except InputError as error:
            return f"The answer could not be checked. {error}"

    async def aguard(self, facts: str, answer: str) -> str | None:
        """Like `guard`, without blocking the event loop."""
        return await cancellably(lambda: self.guard(facts, answer))
