"""A module as an optimizer sees it, and the scores of every candidate that it has tried."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import dspy

from nl2fol.errors import ModelError
from nl2fol.judges.wording import leaving_out
from nl2fol.models.connection import Connection
from nl2fol.models.consulting import consulting
from nl2fol.models.program import Prompts, prompts_of, set_prompts
from nl2fol.runtime.concurrency import in_order
from nl2fol.runtime.store import digest
from nl2fol.runtime.trace import Journal

from ..metered import ModelFailed
from .splits import Labelled
from .task import Grade, Task


class Scoreboard:
    """Every candidate's lead on each validation row, over the prompts to beat."""

    def __init__(self, graded: Sequence[tuple[Labelled, Grade]]) -> None:
        self.rows = [row for row, _ in graded]
        self._to_beat = {row.wording: grade.score for row, grade in graded}
        self._candidates: dict[str, tuple[Prompts, dict[str, float]]] = {}

    def record(self, prompts: Prompts, row: Labelled, grade: Grade) -> None:
        if row.wording in self._to_beat:
            leads = self._candidates.setdefault(digest(prompts), (prompts, {}))[1]
            leads[row.wording] = grade.score - self._to_beat[row.wording]

    def is_behind(self, prompts: Prompts) -> bool:
        """On the rows that it has run on so far."""
        return _total(self._candidates[digest(prompts)][1]) < 0

    def winner(self) -> Prompts | None:
        """The one that is furthest ahead, of those that ran on all the rows. In a tie, the earlier wins."""
        ahead = [each for each in self._candidates.values() if len(each[1]) == len(self.rows) and _total(each[1]) > 0]
        return max(ahead, key=lambda each: _total(each[1]))[0] if ahead else None


def _total(leads: dict[str, float]) -> float:
    return round(sum(leads.values()), 6)


class Trainee(dspy.Module):
    """It holds the prompts that are really sent, so that an optimizer sees those and can replace any."""

    def __init__(
        self,
        task: Task[Any],
        connection: Connection,
        prompts: Prompts,
        on_grade: Callable[[Prompts, Labelled, Grade], object] | None = None,
    ) -> None:
        self.module = task.module(connection)
        self.task, self._connection, self._on_grade = task, connection, on_grade
        self._adopt(prompts)

    def _adopt(self, prompts: Prompts) -> None:
        """The demos become seeds, since DSPy's optimizers clear all others."""
        set_prompts(self.module, prompts)
        for step in (each for each in self.module.predictors() if each.step in prompts):
            step.seeds, step.demos = step.demos, []

    def named_predictors(self) -> list[tuple[str, Any]]:
        """An optimizer sees only the steps that it may change."""
        return [(name, each) for name, each in super().named_predictors() if each.step in self.task.steps]

    @property
    def prompts(self) -> Prompts:
        return prompts_of(self)

    def with_prompts(self, prompts: Prompts) -> "Trainee":
        twin: Trainee = self.deepcopy()
        twin._adopt(prompts)
        return twin

    def forward(self, row: Labelled) -> dspy.Prediction:
        """Gives the `grade`. The trained models score a row as if they had not seen it."""
        journal, options = Journal(), self.task.plan.options
        try:
            # The adapter in the context is the optimizer's, for its own prompts.
            with dspy.context(adapter=None), leaving_out(), consulting(self._connection, options, journal) as meter:
                grade = self.task.attempt(self.module, row, journal)
        except ModelError as error:
            raise ModelFailed from error
        grade = replace(grade, usage=grade.usage.plus(meter.usage))
        if self._on_grade:
            self._on_grade(self.prompts, row, grade)
        return dspy.Prediction(grade=grade)

    def grades(self, rows: Sequence[Labelled], workers: int) -> list[Grade]:
        return list(in_order(lambda row: self(row=row).grade, rows, workers))
