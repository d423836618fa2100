"""What a compile changed: the scores on held-out rows, the rows that flipped, and the prompts."""

from collections.abc import Sequence
from statistics import mean
from typing import Any, Self

import numpy as np
from pydantic import BaseModel, Field, computed_field
from scipy.stats import binomtest

from nl2fol.models.program import Prompts

from ..evaluation.scores import Interval
from .splits import ENOUGH_TO_TELL
from .task import Grade, Task


class Comparison(BaseModel):
    """A paired difference, with its 95% interval from 10,000 bootstrap samples."""

    rows: int
    before: float
    after: float
    interval: Interval
    is_higher: bool  # beyond chance. On few rows the interval is too narrow, so a sign test must agree.

    @classmethod
    def of(cls, pairs: Sequence[tuple[float, float]]) -> Self:
        before, after = zip(*pairs, strict=True)
        drawn = np.random.default_rng(0).choice(np.subtract(after, before, dtype=float), size=(10_000, len(pairs)))
        interval = tuple(np.quantile(drawn.mean(1), [0.025, 0.975]))
        changes = [new > old for old, new in pairs if new != old]
        is_higher = interval[0] > 0 and binomtest(sum(changes), len(changes), alternative="greater").pvalue < 0.05
        return cls(rows=len(pairs), before=mean(before), after=mean(after), interval=interval, is_higher=is_higher)


class Flip(BaseModel):
    text: str
    label: str
    before: str
    after: str


class Change(BaseModel):
    step: str
    instructions: str | None  # the new ones, if they differ
    demos: int  # added


class HeldOutScores(BaseModel):
    """Of one module, or of the whole pipeline."""

    name: str
    reached: int  # how many of the rows the LLM was asked about
    metric: Comparison
    accuracy: Comparison
    by_source: dict[str, Comparison]  # the accuracy
    harm: str
    harms: tuple[int, int]
    was_searched: bool = True  # It is not if no validation row reaches the LLM.
    # A program holds no row but its demos, so these are only shown.
    flips: list[Flip] = Field(default=[], exclude=True)
    changes: list[Change] = Field(default=[], exclude=True)

    @classmethod
    def of(cls, task: Task[Any], before: Sequence[Grade], after: Sequence[Grade]) -> Self:
        graded = list(zip(task.splits.held_out, before, after, strict=True))

        def accuracy(source: str | None) -> Comparison:
            return Comparison.of([(a.is_right, b.is_right) for row, a, b in graded if source in (None, row.source)])

        return cls(
            name=task.name,
            reached=sum(bool(grade.usage.calls) for grade in before),
            metric=Comparison.of([(old.score, new.score) for _, old, new in graded]),
            accuracy=accuracy(None),
            by_source={source: accuracy(source) for source in sorted({row.source for row, _, _ in graded})},
            harm=task.harm,
            harms=(sum(each.is_harmful for each in before), sum(each.is_harmful for each in after)),
            flips=[
                Flip(text=row.wording, label=row.expected, before=old.answer, after=new.answer)
                for row, old, new in graded
                if old.is_right != new.is_right or old.is_harmful != new.is_harmful
            ],
        )

    @property
    def does_harm(self) -> bool:
        return self.harms[1] > self.harms[0] or self.metric.interval[1] < 0

    @computed_field  # type: ignore[prop-decorator]
    @property
    def is_better(self) -> bool:
        """Only then does the program hold a module's new prompts."""
        return self.metric.after > self.metric.before and not self.does_harm

    @property
    def is_a_gain(self) -> bool:
        return self.metric.is_higher and not self.does_harm

    @property
    def are_too_few(self) -> bool:
        return not self.is_a_gain and self.reached < ENOUGH_TO_TELL


class Outcome(BaseModel):
    modules: list[HeldOutScores]
    end_to_end: HeldOutScores | None
    search_was_cut: bool  # by the budget
    failed_proposals: int

    @property
    def does_harm(self) -> bool:
        return bool(self.end_to_end and self.end_to_end.does_harm)

    @property
    def is_a_gain(self) -> bool:
        return any(each.is_a_gain for each in self.modules) and not self.does_harm


def changes(old: Prompts, compiled: Prompts) -> list[Change]:
    return [
        Change(
            step=step,
            instructions=new.instructions if new.instructions != old[step].instructions else None,
            demos=sum(demo not in old[step].demos for demo in new.demos),
        )
        for step, new in compiled.items()
        if new != old[step]
    ]
