"""The library: a reusable checker, and the one-call way to use it."""

import logging
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypedDict, Unpack, cast, get_args

import dspy

from .answers.scoring import Requirement, feedback, score, summary
from .answers.sources import Context, Sources
from .answers.stepping import StepChecker, is_an_answer
from .discourse.inputs import Claims
from .errors import InputError, ModelError
from .logic.textbook import Notation
from .logic.translation import Argument
from .models.connection import default_workers
from .models.consulting import APART_FROM_THE_HOST
from .pipeline.case import Case
from .pipeline.pipeline import Pipeline
from .pipeline.proving import prove
from .result import Inference, Result
from .runtime.batching import in_batches
from .runtime.concurrency import in_order
from .runtime.options import Settings
from .runtime.trace import Journal, Trace
from .runtime.watching import cancellably
from .translators.corrections import Corrections

log = logging.getLogger(__name__)


class Given(TypedDict, total=False):
    """An argument that comes split, and a person's corrections."""

    premises: Sequence[str] | None
    conclusion: str | None
    formulas: Mapping[str, str] | None  # by label: P1, P2, … and C
    reject: Sequence[str]  # the formulas of assumptions
    knowledge: str | Sequence[str]  # trusted facts and rules, in English or logic
    assumptions: bool  # False checks this argument strictly as stated
    question: str | None  # that the text answers
    context: Context | None  # what the answer may draw on


class Asked(TypedDict, total=False):
    """What `check_steps` takes beside the text."""

    question: str | None
    context: Context | None
    knowledge: str | Sequence[str]
    assumptions: bool
    reject: Sequence[str]


class Checker:
    """Checks arguments. One instance serves any number of threads and tasks.

    `model` is a LiteLLM model string, `local`, `local/ID` or a DSPy LM. `program` is a file from
    `agent optimize`, and `trace` a folder to write a trace of each check to. Bad input raises
    InputError, and a model or service that fails raises ModelError.
    """

    def __init__(
        self,
        model: str | dspy.BaseLM | None = None,
        *,
        api_base: str | None = None,
        program: str | Path | None = None,
        knowledge: str | Sequence[str] = (),
        trace: str | Path | None = None,
        **options: Unpack[Settings],
    ) -> None:
        self._pipeline = Pipeline(model, api_base=api_base, program=program, **options)
        self._stepper = StepChecker(self._pipeline)
        self._knowledge = _lines(knowledge)
        Corrections.read({}, (), self._knowledge)
        self._workers = default_workers(model, api_base) if self._pipeline.options.llm != "never" else 1
        self._traces = Path(trace) if trace else None

    def check(self, text: str | None = None, **given: Unpack[Given]) -> Result:
        """Check one argument: a text, premises and a conclusion, or a text and its conclusion.

        With a `question` or a `context`, the text is an answer, and the result is that of its first bad step.
        """
        question, context = given.pop("question", None), given.pop("context", None)
        if question is None and context is None:
            return self._checked(text, {"text": text, **given})
        if any([given.pop("premises", None), given.pop("conclusion", None), given.pop("formulas", None), text is None]):
            raise InputError("A question or a context goes with a text, and no premises, conclusion or formulas.")
        return summary(self._steps(cast("str", text), question, context, given))

    def _checked(self, text: Claims | None, row: dict[str, Any], *, diagnose: bool = True) -> Result:
        """`row` is what was asked, as the trace shows it."""
        row["knowledge"] = [*self._knowledge, *_lines(row.get("knowledge", ()))]
        try:
            with self._journal() as journal, dspy.context(**APART_FROM_THE_HOST):
                result: Result = self._pipeline(**row | {"text": text}, journal=journal, diagnose=diagnose).result
        except ModelError as error:
            self._leave_trace(row, journal, error=str(error))
            raise
        self._leave_trace(row, journal, result=result)
        return result

    @contextmanager
    def _journal(self) -> Iterator[Journal]:
        yield Journal()

    def _leave_trace(self, row: dict[str, Any], journal: Journal, **ending: Any) -> None:
        if not self._traces:
            return
        asked = {key: value for key, value in row.items() if value or value is False}
        options = self._pipeline.options.model_dump()
        trace = Trace(model=journal.model, input=asked, options=options, events=journal.events, **ending)
        try:
            log.info("Trace: %s", trace.save(self._traces))
        except InputError as error:  # The result is still worth having.
            log.warning("%s", error)

    async def acheck(self, text: str | None = None, **given: Unpack[Given]) -> Result:
        """Like `check`, while the event loop goes on."""
        return await cancellably(lambda: self.check(text, **given))

    def batch(
        self, arguments: Iterable[str | Mapping[str, Any]], *, workers: int | None = None
    ) -> Iterator[Result | InputError]:
        """A result for each text, or mapping of `check`'s arguments, in order. A bad one gives its error."""

        def work(argument: str | Mapping[str, Any]) -> Result | InputError:
            row: Mapping[str, Any] = argument if isinstance(argument, Mapping) else {"text": argument}
            try:
                return self.check(**{key: row[key] for key in ("text", *Given.__annotations__) if key in row})
            except InputError as error:
                return error

        if isinstance(arguments, str):
            raise InputError("A batch is a list of arguments. For one text, use check.")
        # A stream may keep its next row waiting.
        if isinstance(arguments, Collection) and (workers or 1) == 1 and not self._pipeline.has_a_model:
            return in_batches(work, arguments)
        return in_order(work, arguments, workers or self._workers)

    def check_steps(
        self,
        text: str,
        *,
        question: str | None = None,
        context: Context | None = None,
        knowledge: str | Sequence[str] = (),
        assumptions: bool = True,
        reject: Sequence[str] = (),
    ) -> list[Inference]:
        """Check each step of a longer text against what came before.

        With a `question`, or a `context` of one or several passages, these are the only premises, and each claim of
        the text is a step. So it is if a question stands at the head of the text.
        """
        return self._steps(text, question, context, Given(knowledge=knowledge, assumptions=assumptions, reject=reject))

    def _steps(self, text: str, question: str | None, context: Context | None, given: Given) -> list[Inference]:
        def check(step: Claims, *, diagnose: bool = True) -> Result:
            split = (
                (step.premises, step.conclusion) if isinstance(step, Argument) else ((), getattr(step, "claim", step))
            )
            return self._checked(step, {"premises": split[0], "conclusion": split[1], **given}, diagnose=diagnose)

        knowledge = [*self._knowledge, *_lines(given.get("knowledge", ()))]
        corrections = Corrections.read({}, given.get("reject", ()), knowledge)
        row = {"text": text, "question": question, "context": context, **given, "knowledge": knowledge}
        try:
            with self._journal() as journal, dspy.context(**APART_FROM_THE_HOST):
                plan = self._pipeline.plan(assumptions=given.get("assumptions", True))
                found = self._stepper(text, question, context, check, Case(plan, journal, corrections)).steps
        except ModelError as error:
            self._leave_trace(row, journal, error=str(error))
            raise
        if journal.events:
            self._leave_trace(row, journal, result=summary(found))
        return cast("list[Inference]", found)

    async def acheck_steps(self, text: str, **given: Unpack[Asked]) -> list[Inference]:
        """Like `check_steps`, while the event loop goes on."""
        return await cancellably(lambda: self.check_steps(text, **given))

    def prove(self, premises: Sequence[str], conclusion: str, *, notation: Notation = "auto") -> Result:
        """Decide whether a formula follows from others, in this checker's `solver_timeout`."""
        return prove(premises, conclusion, solver_timeout=self._pipeline.options.solver_timeout, notation=notation)

    def guard(
        self, text: str, *, question: str | None = None, context: Context | None = None, require: Requirement = "proof"
    ) -> str | None:
        """None if the text passes, and otherwise feedback for the next attempt.

        It passes if all of it is proved, as with `--strict`. With `require="no_fault"`, it passes unless a step was
        shown wrong.
        """
        if require not in get_args(Requirement):
            raise InputError(f"require must be {' or '.join(map(repr, get_args(Requirement)))}.")
        try:
            if require == "proof" and not is_an_answer(text, question, context):
                return self.check(text).feedback or None
            return feedback(text, self.check_steps(text, question=question, context=context), require)
        except InputError as error:
            return f"The argument could not be checked. {error}"

    async def aguard(
        self, text: str, *, question: str | None = None, context: Context | None = None, require: Requirement = "proof"
    ) -> str | None:
        """Like `guard`, while the event loop goes on."""
        return await cancellably(lambda: self.guard(text, question=question, context=context, require=require))

    def score(self, text: str, *, question: str | None = None, context: Context | None = None) -> float:
        """A reward from 0 to 1: the share of the steps that are proved from the sources, halved for each fault."""
        Sources.of(question, context)  # A fault in these is the caller's, and not the answer's.
        try:
            return score(self.check_steps(text, question=question, context=context or ()))
        except InputError:
            return 0.0

    def graded_reward(
        self, field: str, *, question: str = "question", context: str = "context"
    ) -> Callable[[Any, Any], float]:
        """`score` as a reward for dspy.Refine or BestOfN, and as a metric. The arguments name fields.

        The question and the context are those of the inputs, since a prediction could make its own up.
        """

        def graded(inputs: Any, prediction: Any, *_: object, **__: object) -> float:
            if inputs.get(question) is None and inputs.get(context) is None and not self._knowledge:
                raise InputError(
                    f"The inputs have neither “{question}” nor “{context}”, so nothing could earn a reward."
                )
            return self.score(prediction[field], question=inputs.get(question), context=inputs.get(context))

        return graded

    def reward(self, field: str) -> Callable[[Any, Any], float]:
        """A reward for dspy.Refine or BestOfN, and a metric: 1 if the prediction's `field` passes the guard, else 0."""

        def is_valid(inputs: Any, prediction: Any, *_: object) -> float:
            return float(self.guard(prediction[field]) is None)

        return is_valid

    def tool(self) -> dspy.Tool:
        """A tool for dspy.ReAct and the like."""

        def check_argument(text: str) -> str:
            """Check whether an argument is deductively valid. State its premises, then "So" and the conclusion."""
            return self.guard(text) or "Valid: the conclusion follows from the premises."

        return dspy.Tool(check_argument)


def check(
    text: str | None = None,
    *,
    premises: Sequence[str] | None = None,
    conclusion: str | None = None,
    question: str | None = None,
    context: Context | None = None,
    model: str | dspy.BaseLM | None = None,
    api_base: str | None = None,
    program: str | Path | None = None,
    knowledge: str | Sequence[str] = (),
    trace: str | Path | None = None,
    **options: Unpack[Settings],
) -> Result:
    """Check one argument with a new Checker. Loaded models are shared, so this costs nothing extra."""
    checker = Checker(model, api_base=api_base, program=program, knowledge=knowledge, trace=trace, **options)
    return checker.check(text, premises=premises, conclusion=conclusion, question=question, context=context)


def _lines(knowledge: str | Sequence[str]) -> list[str]:
    if not isinstance(knowledge or (), Sequence):
        raise InputError("Knowledge must be a text, or a list of strings.")
    return knowledge.splitlines() if isinstance(knowledge, str) else list(knowledge or ())
