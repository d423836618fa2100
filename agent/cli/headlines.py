"""The first line of a result: what was found, in plain words."""

from typing import NamedTuple

from ..explain.faults import FAULTS
from ..result import Result


class Headline(NamedTuple):
    title: str
    colour: str
    summary: str
    detail: str = ""  # that follows the title where there is room


def headline(result: Result) -> Headline:
    if result.verdict == "valid":
        return _for_a_proof(result)
    if result.verdict == "fallacy":
        return _for_a_counter_example(result)
    if result.verdict == "inconsistent":
        return Headline("Inconsistent", "magenta", result.reason or "The premises contradict each other.")
    title = "Undecided" if result.verdict == "undecided" else "No argument"
    lead = "The solver could not prove or disprove it" if result.verdict == "undecided" else "No conclusion was found"
    if result.names_a_fallacy:
        summary = f"{lead}. By its wording, a model judges it to be a fallacy."
        return Headline(title, "yellow", summary, f"possible {_named(result)}")
    if result.assessment == "reasonable":
        return Headline(title, "blue", f"{lead}. By its wording, a model judges it reasonable.", "looks reasonable")
    return Headline(title, "yellow", result.reason or "")


def _for_a_proof(result: Result) -> Headline:
    if result.failed_steps:
        return Headline(
            "Valid, but a step fails", "yellow", "The conclusion follows, but not every step on the way does."
        )
    if result.circular:
        return Headline("Circular", "yellow", "The conclusion follows only because a premise repeats it.")
    assumed = " and the assumptions below" * bool(result.assumptions)
    return Headline("Valid", "green", result.reason or f"The conclusion follows from the premises{assumed}.")


def _for_a_counter_example(result: Result) -> Headline:
    title, unproved = "Does not follow", "The premises do not prove the conclusion."
    if result.arithmetic == "wrong":
        return Headline("Wrong sum", "red", result.reason or "")
    if result.refuted:
        return Headline(title, "red", result.reason or "The premises prove the conclusion false.")
    if result.assessment == "reasonable":
        summary = "The premises do not prove the conclusion, but a model judges that they support it."
        return Headline("Reasonable", "blue", summary, "not a proof")
    if not result.names_a_fallacy:
        return Headline(title, "yellow", result.reason or unproved)
    if result.fallacy_confidence == 1 and result.fallacy_type in FAULTS:
        return Headline(title, "red", FAULTS[result.fallacy_type].mistake, _named(result))
    return Headline(title, "red", f"{unproved} The name of the fallacy is a model's judgement.", _named(result))


def _named(result: Result) -> str:
    """A stored result may have only the type."""
    return result.fallacy_name or result.fallacy_type or ""
