"""One run of `agent optimize`: score each module, search within the budget, score again, and test the whole."""

import math
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from functools import reduce
from itertools import count
from typing import Any

from nl2fol.errors import InputError, ModelError
from nl2fol.models.connection import Connection
from nl2fol.models.ledger import Ledger, OutOfBudget
from nl2fol.models.program import Program, Prompts, StepPrompt
from nl2fol.pipeline.plan import Plan
from nl2fol.result import Usage
from nl2fol.signatures import STEPS

from ..metered import ModelFailed, metered_lm
from .comparison import HeldOutScores, Outcome, changes
from .estimate import Estimate
from .searches import Search
from .task import Grade, Task
from .trainee import Scoreboard, Trainee

_RESERVE = 1.25  # The compiled prompts may take more calls than the old ones, and cost twice as much.


@dataclass(frozen=True)
class Job:
    plan: Plan
    teacher: Connection | None
    start: Prompts  # those to beat, where they are not the signatures' own
    tasks: Sequence[Task[Any]]
    test: Task[Any] | None  # of the whole, with what the tasks have won
    search: Search

    @property
    def student(self) -> Connection:
        assert self.plan.model
        return self.plan.model

    @property
    def scored(self) -> list[Task[Any]]:
        return [*self.tasks, *filter(None, [self.test])]

    def estimate(self) -> Estimate:
        return Estimate.of(self.plan, self.teacher, self.scored, self.search)

    def run(
        self, ledger: Ledger, calls: int | None, dollars: float | None, advance: Callable[[str, int, int], None]
    ) -> tuple[Program, Outcome]:
        """A second run with the same ledger replays the first for free, and goes on where that stopped."""
        for connection in filter(None, (self.student, self.teacher)):
            connection.ledger = ledger
        ledger.max_calls, ledger.max_cost = calls or math.inf, math.inf if dollars is None else dollars
        try:
            with closing(ledger):
                prompts, outcome = _Run(self, ledger, advance).compile()
        except OutOfBudget:
            raise InputError(
                f"The budget ran out after {ledger.calls:,} calls, before the held-out rows were scored. "
                "Those calls are kept: run the same command with a larger budget."
            ) from None
        except ModelFailed as failure:
            raise failure.__cause__ or failure from None
        return self._program(prompts, outcome), outcome

    def _program(self, prompts: Prompts, outcome: Outcome) -> Program:
        options = self.plan.options
        options = options.model_copy(update={"translator": options.translator and options.translator.resolve()})
        rows = {task.name: task.splits.summary for task in self.scored}
        return Program(
            model=self.student.lm.model,
            method="direct" if self.plan.is_direct else "nl2fol",
            options=options.model_dump(mode="json", exclude_defaults=True) | {"trust": self.plan.rank},
            optimizer=self.search.optimizer,
            data={"rows": rows, "seed": self.search.seed, "teacher": self.teacher and self.teacher.lm.model},
            scores=outcome.model_dump(),
            steps={name: StepPrompt(instructions=each.instructions) for name, each in STEPS.items()} | prompts,
        )


class _Run:
    def __init__(self, job: Job, ledger: Ledger, advance: Callable[[str, int, int], None]) -> None:
        self._job, self._ledger, self._advance = job, ledger, advance
        self._total, self._done, self._phase = job.estimate().runs, count(1), ""
        self._adviser, self._was_cut = metered_lm(job.teacher or job.student), False
        self._unreached: set[str] = set()

    def compile(self) -> tuple[Prompts, Outcome]:
        """A module's new prompts are kept if they are also better on its held-out rows."""
        job, engine = self._job, self._adviser.engine
        before = {task.name: self._grades(task, job.start) for task in job.scored}
        winners = self._search_each(reduce(Usage.plus, (g.usage for each in before.values() for g in each), Usage()))
        if not any(winners) and 0 < engine.failed == engine.asked:
            raise ModelError(
                f"All {engine.failed} proposals for new instructions were empty or cut off, so nothing was "
                "learnt. Name a stronger --teacher, or use --optimizer bootstrap."
            )
        kept, modules = dict(job.start), []
        for task, winner in zip(job.tasks, winners, strict=True):
            old = self._trainee(task, job.start).prompts
            modules.append(scores := self._compare(task, before[task.name], winner and job.start | winner))
            scores.changes, scores.was_searched = changes(old, winner or {}), task.name not in self._unreached
            kept |= winner if winner and scores.is_better else old
        has_changed = any(each.is_better for each in modules)
        whole = self._compare(job.test, before[job.test.name], kept if has_changed else None) if job.test else None
        outcome = Outcome(
            modules=modules, end_to_end=whole, search_was_cut=self._was_cut, failed_proposals=engine.failed
        )
        return kept, outcome

    def _trainee(self, task: Task[Any], prompts: Prompts, board: Scoreboard | None = None) -> Trainee:
        def on_grade(candidate: Prompts, row: Any, grade: Grade) -> None:
            self._advance(f"{task.name}: {self._phase}", min(next(self._done), self._total), self._total)
            if board:
                board.record(candidate, row, grade)

        return Trainee(task, self._job.student, prompts, on_grade)

    def _grades(self, task: Task[Any], prompts: Prompts, rows: Sequence[Any] | None = None) -> list[Grade]:
        self._phase = "scoring"
        return self._trainee(task, prompts).grades(task.splits.held_out if rows is None else rows, self._workers)

    @property
    def _workers(self) -> int:
        return self._job.search.workers

    def _compare(self, task: Task[Any], before: Sequence[Grade], prompts: Prompts | None) -> HeldOutScores:
        """No prompt can change a row that did not reach the model."""
        if not prompts:
            return HeldOutScores.of(task, before, before)
        rows = [row for row, grade in zip(task.splits.held_out, before, strict=True) if grade.usage.calls]
        again = iter(self._grades(task, prompts, rows))
        return HeldOutScores.of(task, before, [next(again) if each.usage.calls else each for each in before])

    def _search_each(self, scoring: Usage) -> list[Prompts | None]:
        """The modules share what is left of the budget once the second scoring is provided for."""
        ledger, tasks, winners = self._ledger, self._job.tasks, []
        budget = ledger.max_calls, ledger.max_cost
        calls, cost = budget[0] - _RESERVE * scoring.calls, budget[1] - 2 * _RESERVE * (scoring.cost or 0)
        for number, task in enumerate(tasks):
            ledger.max_calls = ledger.calls + (calls - ledger.calls) / (len(tasks) - number)
            ledger.max_cost = ledger.cost + (cost - ledger.cost) / (len(tasks) - number)
            winners.append(self._search(task))
        ledger.max_calls, ledger.max_cost = budget
        return winners

    def _search(self, task: Task[Any]) -> Prompts | None:
        job, board = self._job, None
        with suppress(OutOfBudget):
            graded = zip(task.splits.validation, self._grades(task, job.start, task.splits.validation), strict=True)
            if not (reaching := [(row, grade) for row, grade in graded if grade.usage.calls]):
                self._unreached.add(task.name)
                return None
            board, self._phase = Scoreboard(reaching), "searching"
            job.search.run(self._trainee(task, job.start, board), job.teacher, self._adviser, board)
            return board.winner()
        self._was_cut = True
        return board.winner() if board else None
