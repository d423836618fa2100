"""What the steps of an answer come to: one result, feedback for its author, and a reward."""

from collections.abc import Sequence
from typing import Literal

from ..english.words import words
from ..result import Inference, Result, Usage

Requirement = Literal["proof", "no_fault"]
NO_CLAIM = "The answer makes no claim."
_FOR_A_RIGHT_SUM, _AFTER_A_FAULT = 0.5, 0.5


def first_bad(steps: Sequence[Inference], require: Requirement = "proof") -> Inference | None:
    """The first step that was shown wrong, or else the first that was not proved."""
    faults = (each for each in steps if each.result.is_a_fault)
    unproved = (each for each in steps if require == "proof" and not each.result.passed)
    return next(faults, None) or next(unproved, None)


def summary(steps: Sequence[Inference]) -> Result:
    """The result of the first bad step. If there is none, that of the last, with the sources of them all."""
    if not steps:
        return Result(verdict="no_argument", reason=NO_CLAIM)
    usage = Usage()
    for step in steps:
        usage = usage.plus(step.result.usage)
    if bad := first_bad(steps):
        return bad.result.model_copy(update={"usage": usage})
    used = (source for each in steps for source in each.result.sources if source.origin != "answer")
    sources = list({each.model_dump_json(): each for each in used}.values())
    return steps[-1].result.model_copy(update={"usage": usage, "sources": sources})


def feedback(answer: str, steps: Sequence[Inference], require: Requirement) -> str | None:
    """None if it passes."""
    if not (bad := first_bad(steps, require)):
        return None if steps or require == "no_fault" else f"{NO_CLAIM} State the answer in a whole sentence."
    result, words = bad.result, " ".join(answer[bad.start : bad.end].split())
    name = f"Step {steps.index(bad) + 1}, “{words}”,"
    cited = " ".join(f"“{each.text}”" for each in result.sources)
    if result.arithmetic == "wrong":
        return f"{name} has a wrong sum. {result.reason} Correct it, and work out the later steps again."
    if result.refuted and cited:
        return f"{name} goes against {cited} {result.reason or ''} Correct it, and what rests on it.".replace("  ", " ")
    if result.is_a_fault:
        return f"{name} is wrong. {result.feedback} Leave it out, or claim only what follows."
    if result.arithmetic == "holds" and not result.stray_numbers:
        return f"{name} was not proved. {result.reason}"
    reason = result.reason or result.feedback
    return f"{name} was not proved. {reason} Leave it out, or put it in the words of the passage that bears it out."


def score(steps: Sequence[Inference]) -> float:
    """From 0 to 1: the share of the steps that are earned, halved for each fault.

    A step is earned if it is proved from the sources, through earned steps alone. One that only repeats the question
    or an earlier step counts neither way.
    """
    earned: dict[tuple[int | None, int | None], bool] = {}
    credits, said, sums = [], set(), set[tuple[int | None, int | None]]()
    for step in sorted(steps, key=lambda each: sum(source.origin == "answer" for source in each.result.sources) > 0):
        result, wording = step.result, tuple(words(step.result.conclusion.text if step.result.conclusion else ""))
        is_trusted = any(each.source == "user" for each in result.assumptions)
        is_earned = earned[step.start, step.end] = (
            result.passed
            and bool(result.sources or is_trusted)
            and all(earned.get((each.start, each.end)) for each in result.sources if each.origin == "answer")
        )
        origins = [each.origin for each in result.sources]
        is_a_repeat = origins in (["question"], ["answer"]) and not (is_trusted or result.arithmetic)
        is_a_sum = (
            result.arithmetic == "holds"
            and not (result.stray_numbers or result.is_a_fault)
            and any(each.origin != "answer" or (each.start, each.end) in sums for each in result.sources)
        )
        sums |= {(step.start, step.end)} if is_a_sum else set()
        if not (result.passed and is_a_repeat) and (wording not in said or not wording):
            credits.append(1 if is_earned else _FOR_A_RIGHT_SUM * is_a_sum)
        said.add(wording)
    faults = sum(each.result.is_a_fault for each in steps)
    return float(sum(credits) / max(len(credits), 1) * _AFTER_A_FAULT**faults)
