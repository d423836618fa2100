"""A longer text, one inference at a time."""

from collections.abc import Callable, Iterator

from ..grammar.steps import steps
from ..result import Inference, Result
from .inputs import read_input

_REMEMBERED_CLAIMS = 40


def inferences(text: str, check: Callable[[list[str], str], Result]) -> Iterator[Inference]:
    """Later steps may build on an earlier one that did not follow, so that each fault is reported once."""
    read_input(text, None, None)
    earlier: list[str] = []
    for step in steps(text):
        if step.is_inferred:
            result = check([*earlier[-_REMEMBERED_CLAIMS:], *step.reasons], step.text)
            yield Inference(start=step.span[0], end=step.span[1], result=result)
            if result.refuted:  # It would make every later step inconsistent.
                continue
        earlier.append(step.text)
