"""One run of `agent optimize`: score, search within the budget, and score again."""

import math
import random
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from statistics import mean
from typing import Any

import numpy as np
from dspy.lm15 import Message, Response, Usage
from pydantic import BaseModel

from nl2fol.errors import InputError
from nl2fol.models.connection import Connection
from nl2fol.models.ledger import Ledger, OutOfBudget
from nl2fol.models.program import Program, Prompts
from nl2fol.result import Result

from ..data.rows import Row, outcome
from ..evaluation.scores import Interval, total_usage
from ..metered import ModelFailed
from .metric import FALSE_PROOF, score
from .searches import Search, demo_rows
from .seeds import seed_demos, verified_findings
from .splits import Splits
from .trainee import Scoreboard, Trainee

# For one argument and one call, as measured with the written prompts. Demos add to the input.
_CALLS, _INPUT_TOKENS, _OUTPUT_TOKENS, _EMBEDDED_SECONDS = 7, 1_200, 120, 35
_RESERVE = 1.25  # The compiled prompts may take more calls than the written ones, and cost twice as much.


@dataclass(frozen=True)
class Estimate:
    runs: int
    calls: int
    cost: float | None
    seconds: float | None  # known only for an embedded model
    least_calls: int  # to score the held-out rows twice


class Comparison(BaseModel):
    """A paired difference, with its 95% interval from 10,000 bootstrap samples."""

    before: float
    after: float
    interval: Interval

    @classmethod
    def of(cls, before: Sequence[float], after: Sequence[float]) -> "Comparison":
        drawn = np.random.default_rng(0).choice(np.subtract(after, before, dtype=float), size=(10_000, len(before)))
        return cls(before=mean(before), after=mean(after), interval=tuple(np.quantile(drawn.mean(1), [0.025, 0.975])))


class HeldOutScores(BaseModel):
    rows: int
    metric: Comparison
    accuracy: Comparison
    false_proofs: tuple[int, int]
    search_was_cut: bool  # by the budget

    @property
    def is_a_gain(self) -> bool:
        return self.metric.after > self.metric.before


@dataclass(frozen=True)
class Job:
    student: Connection
    teacher: Connection | None
    settings: dict[str, Any]
    splits: Splits
    search: Search

    def estimate(self) -> Estimate:
        least = 2 * len(self.splits.held_out)
        runs = least + self.search.runs(self.splits)
        usage = Usage(
            input_tokens=_INPUT_TOKENS, output_tokens=_OUTPUT_TOKENS, cache_read_tokens=0, cache_write_tokens=0
        )
        prices = [
            each.price(Response(None, each.lm.model.rpartition("/")[2], Message.assistant(""), "stop", usage))
            for each in (self.student, self.teacher or self.student)
        ]
        taught = len(demo_rows(self.splits)) * _CALLS if self.teacher else 0
        cost = None if None in prices else (prices[0] or 0) * runs * _CALLS + (prices[1] or 0) * taught
        seconds = runs * _EMBEDDED_SECONDS if self.student.is_embedded else None
        return Estimate(runs, runs * _CALLS, cost, seconds, least * _CALLS)

    def run(
        self, ledger: Ledger, calls: int | None, dollars: float | None, advance: Callable[[str, int, int], None]
    ) -> tuple[Program, HeldOutScores]:
        """A second run with the same ledger replays the first for free, and goes on where that stopped."""
        for connection in filter(None, (self.student, self.teacher)):
            connection.ledger = ledger
        budget = ledger.max_calls, ledger.max_cost = calls or math.inf, math.inf if dollars is None else dollars
        total, done, phase = self.estimate().runs, iter(range(1, 10**9)), "Scoring the written prompts"
        board = Scoreboard(self.splits.validation, lambda: advance(phase, min(next(done), total), total))
        written = Trainee(self.student, self.settings, board)
        try:
            before = written.results(self.splits.held_out, self.search.workers)
            usage, phase = total_usage(before), "Searching"
            ledger.max_calls -= _RESERVE * usage.calls
            ledger.max_cost -= 2 * _RESERVE * (usage.cost or 0)
            is_whole = self._search(written, board)
            ledger.max_calls, ledger.max_cost = budget
            best, phase = board.best() or written.prompts, "Scoring the compiled prompts"
            after = written.with_prompts(best).results(self.splits.held_out, self.search.workers)
        except OutOfBudget:
            raise InputError(
                f"The budget ran out after {ledger.calls:,} calls, before the held-out rows were scored. "
                "Those calls are kept: run the same command with a larger budget."
            ) from None
        except ModelFailed as failure:
            raise failure.__cause__ or failure from None
        scores = _compared(self.splits.held_out, before, after, search_was_cut=not is_whole)
        return self._program(best, scores), scores

    def _search(self, written: Trainee, board: Scoreboard) -> bool:
        """Every candidate's score lands on the board. False if the budget ended the search."""
        search, validation = self.search, self.splits.validation
        with suppress(OutOfBudget):
            written.results(validation, search.workers)
            findings, rng = list(verified_findings(demo_rows(self.splits))), random.Random(search.seed)
            for _ in range(search.candidates if findings else 0):
                seeded = written.with_prompts(written.prompts)
                seeded.seeds = seed_demos(findings, search.demos, rng)
                seeded.results(validation, search.workers)
            student = written.with_prompts(board.best() or written.prompts)
            teacher = Trainee(self.teacher, self.settings).with_prompts(student.prompts) if self.teacher else None
            compiled = search.compile(student, teacher, self.teacher or self.student, self.splits)
            compiled.results(validation, search.workers)
            return True
        return False

    def _program(self, prompts: Prompts, scores: HeldOutScores) -> Program:
        data = {"rows": self.splits.summary, "seed": self.search.seed, "options": self.settings}
        return Program(
            model=self.student.lm.model,
            optimizer=self.search.optimizer,
            data=data | {"teacher": self.teacher and self.teacher.lm.model},
            scores=scores.model_dump(),
            steps=prompts,
        )


def _compared(rows: list[Row], before: list[Result], after: list[Result], *, search_was_cut: bool) -> HeldOutScores:
    def each(measure: Callable[[Row, Result], float]) -> list[list[float]]:
        return [list(map(measure, rows, results)) for results in (before, after)]

    metrics = each(score)
    return HeldOutScores(
        rows=len(rows),
        metric=Comparison.of(*metrics),
        accuracy=Comparison.of(*each(lambda row, got: outcome(got, three_way=row.label == "refuted") == row.label)),
        false_proofs=(metrics[0].count(FALSE_PROOF), metrics[1].count(FALSE_PROOF)),
        search_was_cut=search_was_cut,
    )
