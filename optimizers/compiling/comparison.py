"""What a compile changed: the scores on held-out rows, the rows that flipped, and the prompts."""

from collections.abc import Callable, Sequence
from statistics import mean
from typing import Self

import numpy as np
from pydantic import BaseModel, Field

from nl2fol.models.program import Prompts
from nl2fol.result import Result

from ..data.rows import Row, outcome
from ..evaluation.scores import Interval
from .metric import FALSE_PROOF, score

_ENOUGH_ROWS = 50  # With fewer, even a gain of ten points is seldom beyond chance.


class Comparison(BaseModel):
    """A paired difference, with its 95% interval from 10,000 bootstrap samples."""

    before: float
    after: float
    interval: Interval

    @classmethod
    def of(cls, before: Sequence[float], after: Sequence[float]) -> Self:
        drawn = np.random.default_rng(0).choice(np.subtract(after, before, dtype=float), size=(10_000, len(before)))
        return cls(before=mean(before), after=mean(after), interval=tuple(np.quantile(drawn.mean(1), [0.025, 0.975])))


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
    rows: int
    reached: int  # how many of them the LLM was asked about
    metric: Comparison
    accuracy: Comparison
    false_proofs: tuple[int, int]
    search_was_cut: bool  # by the budget
    failed_proposals: int = 0
    # A program holds no row but its demos, so these are only shown.
    flips: list[Flip] = Field(default=[], exclude=True)
    changes: list[Change] = Field(default=[], exclude=True)

    @classmethod
    def of(
        cls, rows: Sequence[Row], before: Sequence[Result], after: Sequence[Result], *, search_was_cut: bool
    ) -> Self:
        def each(measure: Callable[[Row, Result], float]) -> list[list[float]]:
            return [list(map(measure, rows, results)) for results in (before, after)]

        metrics = each(score)
        return cls(
            rows=len(rows),
            reached=sum(bool(result.usage.calls) for result in before),
            metric=Comparison.of(*metrics),
            accuracy=Comparison.of(*each(lambda row, got: outcome(got, three_way=row.label == "refuted") == row.label)),
            false_proofs=(metrics[0].count(FALSE_PROOF), metrics[1].count(FALSE_PROOF)),
            search_was_cut=search_was_cut,
            flips=[
                Flip(text=row.wording, label=row.label, before=old.verdict, after=new.verdict)
                for row, old, new in zip(rows, before, after, strict=True)
                if old.verdict != new.verdict
            ],
        )

    @property
    def is_a_gain(self) -> bool:
        return self.metric.interval[0] > 0 and self.false_proofs[1] <= self.false_proofs[0]

    @property
    def are_too_few(self) -> bool:
        return not self.is_a_gain and self.reached < _ENOUGH_ROWS


def changes(written: Prompts, compiled: Prompts) -> list[Change]:
    return [
        Change(
            step=step,
            instructions=new.instructions if new.instructions != written[step].instructions else None,
            demos=sum(demo not in written[step].demos for demo in new.demos),
        )
        for step, new in compiled.items()
        if new != written[step]
    ]
