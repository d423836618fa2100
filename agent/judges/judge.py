"""The one question that a judge answers: given this, must that be true?"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from ..logic.translation import Source
from .encoders import judge

Question = tuple[str, str]  # what is given, and what is claimed


class Opinion(NamedTuple):
    follows: float
    is_excluded: float = 0.0


class Judge(Protocol):
    @property
    def source(self) -> Source: ...

    def __call__(self, questions: Sequence[Question]) -> list[Opinion]: ...


class NliJudge:
    source: Source = "nli"

    def __call__(self, questions: Sequence[Question]) -> list[Opinion]:
        return [Opinion(each["entailment"], each["contradiction"]) for each in judge(questions)]


@dataclass(frozen=True)
class LlmJudge:
    """It says yes or no."""

    holds: Callable[[Question], bool]
    source: Source = "llm"

    def __call__(self, questions: Sequence[Question]) -> list[Opinion]:
        return [Opinion(float(self.holds(each))) for each in questions]
