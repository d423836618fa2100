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
    """Checks whether English arguments hold. One instance can serve any number of threads and tasks.

    Args:
        model: The LLM: a LiteLLM model string such as "openai/gpt-5-mini", "local" for the embedded model, or a
            `dspy.LM`. With none, and none in NL2FOL_MODEL, no LLM is called.
        api_base: The address of your own model server.
        program: A file of compiled prompts from `agent optimize`.
        knowledge: Facts and rules that every check may trust, in English or logic.
        trace: A folder that gets a trace of each check.
        **options: The flags of `agent run` by their Python names, such as `llm="never"` or `solver_timeout=10`.

    Raises:
        InputError: An argument or option cannot be used. The methods raise it for bad input too.
        ModelError: A model could not be fetched, or its service failed.

    Example:
        >>> checker = Checker(knowledge=["All sailors swim."])
        >>> checker.check("Ines is a sailor. So Ines swims.").verdict
        'valid'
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
        """Checks one argument, given as a text, as premises and a conclusion, or as a text and its conclusion.

        Args:
            text: The argument, as it was written.
            premises, conclusion: The argument, already split. Beside a text, `conclusion` names the claim to check.
            question, context: With either, the text is an answer, and these are its only premises. The result is then
                that of its first wrong step, or else of its first unproved one.
            knowledge: More trusted facts and rules, for this check.
            formulas: Your own formulas by label, as in `{"P1": "Heron(kit)"}`. The conclusion's label is "C".
            reject: The formulas of assumptions that the proof may not use.
            assumptions: False assumes nothing about word meaning.

        Example:
            >>> Checker().check(premises=["All herons wade.", "Kit wades."], conclusion="Kit is a heron.").fallacy_name
            'affirming the consequent'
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
        """Like `check`, without blocking the event loop. Cancelling the task ends the check."""
        return await cancellably(lambda: self.check(text, **given))

    def batch(
        self, arguments: Iterable[str | Mapping[str, Any]], *, workers: int | None = None
    ) -> Iterator[Result | InputError]:
        """Yields the results of many arguments in order. A bad row yields its InputError, and the rest go on.

        Args:
            arguments: Texts, or mappings of the arguments of `check`.
            workers: How many to check at once. The default suits the model.

        Example:
            >>> [each.verdict for each in Checker().batch(["Kit wades and swims. So Kit swims.", "Is it late?"])]
            ['valid', 'no_argument']
        """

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
        """Checks each step of a longer text against what comes before it, and returns the steps in order.

        Args:
            text: An essay, a chain of thought or an answer.
            question, context: With either, these are the only premises, and each claim of the text is a step. The
                context is one passage or a list. A question at the head of the text has the same effect.
            knowledge, assumptions, reject: As for `check`.

        Example:
            >>> text = "All herons wade. Kit is a heron, so Kit wades. Therefore Kit swims."
            >>> [step.result.verdict for step in Checker().check_steps(text)]
            ['valid', 'fallacy']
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
        """Like `check_steps`, without blocking the event loop."""
        return await cancellably(lambda: self.check_steps(text, **given))

    def prove(self, premises: Sequence[str], conclusion: str, *, notation: Notation = "auto") -> Result:
        """Like `nl2fol.prove`, with this checker's `solver_timeout`."""
        return prove(premises, conclusion, solver_timeout=self._pipeline.options.solver_timeout, notation=notation)

    def guard(
        self, text: str, *, question: str | None = None, context: Context | None = None, require: Requirement = "proof"
    ) -> str | None:
        """Returns None if an LLM's text passes, and otherwise feedback to send with the next attempt.

        Args:
            text: The LLM's argument or answer.
            question, context: As for `check_steps`. Without them, the text's own premises are taken as true.
            require: "proof" passes it only if all of it is proved, and "no_fault" unless a step is shown wrong.

        Example:
            >>> Checker().guard("The pool is closed on Mondays.", context="The pool is closed on Mondays.") is None
            True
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
        """Like `guard`, without blocking the event loop."""
        return await cancellably(lambda: self.guard(text, question=question, context=context, require=require))

    def score(self, text: str, *, question: str | None = None, context: Context | None = None) -> float:
        """Grades an answer from 0 to 1: the share of steps that the sources prove, halved for each wrong one.

        Args:
            text: The answer.
            question, context: Its sources, as for `check_steps`.

        Example:
            >>> Checker().score("Lockers are not free.", context="Lockers are free.")
            0.0
        """
        Sources.of(question, context)  # A fault in these is the caller's, and not the answer's.
        try:
            return score(self.check_steps(text, question=question, context=context or ()))
        except InputError:
            return 0.0

    def graded_reward(
        self, field: str, *, question: str = "question", context: str = "context"
    ) -> Callable[[Any, Any], float]:
        """Returns `score` as a reward function for `dspy.Refine` or `dspy.BestOfN`. It also works as a DSPy metric.

        Args:
            field: The prediction's field that holds the answer.
            question, context: The names of the input fields that hold the sources. They are never taken from the
                prediction, which could make its own up.

        Example:
            >>> reward = Checker().graded_reward("answer")
            >>> reward({"context": "Lockers are free."}, {"answer": "Lockers are free."})
            1.0
        """

        def graded(inputs: Any, prediction: Any, *_: object, **__: object) -> float:
            if inputs.get(question) is None and inputs.get(context) is None and not self._knowledge:
                raise InputError(
                    f"The inputs have neither “{question}” nor “{context}”, so nothing could earn a reward."
                )
            return self.score(prediction[field], question=inputs.get(question), context=inputs.get(context))

        return graded

    def reward(self, field: str) -> Callable[[Any, Any], float]:
        """Returns a DSPy reward function that gives 1 if the prediction's `field` passes `guard`, and 0 otherwise.

        Example:
            >>> Checker().reward("argument")({}, {"argument": "Kit wades and swims. So Kit swims."})
            1.0
        """

        def is_valid(inputs: Any, prediction: Any, *_: object) -> float:
            return float(self.guard(prediction[field]) is None)

        return is_valid

    def tool(self) -> dspy.Tool:
        """Returns a tool with which an agent, such as `dspy.ReAct`, can check its own argument.

        Example:
            >>> Checker().tool()(text="Kit wades and swims. So Kit swims.")
            'Valid: the conclusion follows from the premises.'
        """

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
    """Checks whether one English argument holds. The models stay loaded, so only the first call is slow.

    Args:
        text, premises, conclusion, question, context: The argument, as for `Checker.check`.
        model, api_base, program, knowledge, trace, **options: How it is checked, as for `Checker`.

    Example:
        >>> result = check("If it rained, the street is wet. The street is wet. So it rained.")
        >>> result.verdict, result.counter_example.story
        ('fallacy', 'Suppose the street is wet, but it did not rain.')
    """
    checker = Checker(model, api_base=api_base, program=program, knowledge=knowledge, trace=trace, **options)
    return checker.check(text, premises=premises, conclusion=conclusion, question=question, context=context)


def _lines(knowledge: str | Sequence[str]) -> list[str]:
    if not isinstance(knowledge or (), Sequence):
        raise InputError("Knowledge must be a text, or a list of strings.")
    return knowledge.splitlines() if isinstance(knowledge, str) else list(knowledge or ())
