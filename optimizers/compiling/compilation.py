"""One run of `agent optimize`: score, search within the budget, and score again."""

import math
import random
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

import dspy

from nl2fol.errors import InputError, ModelError
from nl2fol.models.connection import Connection
from nl2fol.models.ledger import Ledger, OutOfBudget
from nl2fol.models.program import Demo, Program, Prompts, StepPrompt
from nl2fol.pipeline.plan import Plan
from nl2fol.result import Result
from nl2fol.runtime.options import Method, Options

from ..data.rows import Row
from ..evaluation.scores import total_usage
from ..metered import ModelFailed, metered_lm
from .comparison import HeldOutScores, changes
from .estimate import Estimate
from .searches import Search, demo_rows
from .seeds import seed_demos, verified_findings
from .splits import Splits
from .trainee import Scoreboard, Trainee

_RESERVE = 1.25  # The compiled prompts may take more calls than the written ones, and cost twice as much.


@dataclass(frozen=True)
class Job:
    student: Connection
    teacher: Connection | None
    settings: dict[str, Any]
    splits: Splits
    search: Search

    def estimate(self) -> Estimate:
        held_out, taught = len(self.splits.held_out), len(demo_rows(self.splits))
        runs = 2 * held_out + self.search.runs(self.splits)
        return Estimate.of(self._plan, self.teacher, runs, taught=taught, held_out=held_out)

    def run(
        self, ledger: Ledger, calls: int | None, dollars: float | None, advance: Callable[[str, int, int], None]
    ) -> tuple[Program, HeldOutScores]:
        """A second run with the same ledger replays the first for free, and goes on where that stopped."""
        for connection in filter(None, (self.student, self.teacher)):
            connection.ledger = ledger
        budget = ledger.max_calls, ledger.max_cost = calls or math.inf, math.inf if dollars is None else dollars
        total, done, phase = self.estimate().runs, iter(range(1, 10**9)), "Scoring the written prompts"
        board, adviser = (
            Scoreboard(lambda: advance(phase, min(next(done), total), total)),
            metered_lm(self.teacher or self.student),
        )
        written = Trainee(self.student, self.settings, board)
        try:
            before = [each.result for each in written.runs(self.splits.held_out, self.search.workers)]
            usage, phase = total_usage(before), "Searching"
            ledger.max_calls -= _RESERVE * usage.calls
            ledger.max_cost -= 2 * _RESERVE * (usage.cost or 0)
            is_whole = self._search(written, board, adviser)
            ledger.max_calls, ledger.max_cost = budget
            best, phase = board.winner(), "Scoring the compiled prompts"
            after = self._scored_again(written.with_prompts(best), before) if best else before
        except OutOfBudget:
            raise InputError(
                f"The budget ran out after {ledger.calls:,} calls, before the held-out rows were scored. "
                "Those calls are kept: run the same command with a larger budget."
            ) from None
        except ModelFailed as failure:
            raise failure.__cause__ or failure from None
        if not best and 0 < adviser.engine.failed == adviser.engine.asked:
            raise ModelError(
                f"All {adviser.engine.failed} proposals for new instructions were empty or cut off, so nothing was "
                "learnt. Name a stronger --teacher, or use --optimizer bootstrap."
            )
        scores = HeldOutScores.of(self.splits.held_out, before, after, search_was_cut=not is_whole)
        scores.failed_proposals, scores.changes = adviser.engine.failed, changes(written.prompts, best or {})
        return self._program(best or written.prompts, scores), scores

    def _scored_again(self, compiled: Trainee, before: Sequence[Result]) -> list[Result]:
        rows = [row for row, result in zip(self.splits.held_out, before, strict=True) if result.usage.calls]
        again = iter(compiled.runs(rows, self.search.workers))
        return [next(again).result if result.usage.calls else result for result in before]

    def _search(self, written: Trainee, board: Scoreboard, adviser: dspy.BaseLM) -> bool:
        """Every candidate's score lands on the board. False if the budget ended the search."""
        search, rng = self.search, random.Random(self.search.seed)
        train, validation = (
            list(filter(written.reaches_the_model, rows)) for rows in (self.splits.train, self.splits.validation)
        )
        if not validation:
            return True
        with suppress(OutOfBudget):
            events = (event for each in written.runs(validation, search.workers) for event in each.events)
            written.tune_only({event.data["name"] for event in events if event.kind == "step"} | self._later_steps())
            board.watch(validation)
            written.runs(validation, search.workers)  # The ledger has these calls.
            findings = list(verified_findings(demo_rows(self.splits))) if written.prompts.keys() - {"judge"} else []
            for number in range(search.candidates):
                # Where a step has demos, one candidate adds to them and the next replaces them.
                seeded = _seeded(written.prompts, seed_demos(findings, search.demos, rng), keeps=number % 2 == 0)
                self._race(written.with_prompts(seeded), validation, board)
            student = written.with_prompts(board.leader() or written.prompts)
            teacher = self._teacher(student)
            splits = replace(self.splits, train=train, validation=validation)
            if search.can_learn_from(splits):
                self._race(search.compile(student, teacher, adviser, splits), validation, board)
            return True
        return False

    def _later_steps(self) -> set[str]:
        """Those that a better translation would reach, though the written prompts never got that far."""
        return {"audit_proof", "audit_counter_model"} if self._plan.is_strong else set()

    def _teacher(self, student: Trainee) -> Trainee | None:
        if self.teacher is None:
            return None
        teacher = Trainee(self.teacher, self.settings | {"method": self._method})
        teacher.tune_only(student.prompts)
        return teacher.with_prompts(student.prompts)

    def _race(self, candidate: Trainee, validation: Sequence[Row], board: Scoreboard) -> None:
        """One that is behind after half the rows does not get the rest."""
        half = (len(validation) + 1) // 2
        candidate.runs(validation[:half], self.search.workers)
        if not board.is_behind(candidate.prompts):
            candidate.runs(validation[half:], self.search.workers)

    @property
    def _plan(self) -> Plan:
        return Plan.of(Options.of(**self.settings), self.student)

    @property
    def _method(self) -> Method:
        return "direct" if self._plan.is_direct else "nl2fol"

    def _program(self, prompts: Prompts, scores: HeldOutScores) -> Program:
        data = {"rows": self.splits.summary, "seed": self.search.seed, "options": self.settings}
        return Program(
            model=self.student.lm.model,
            method=self._method,
            optimizer=self.search.optimizer,
            data=data | {"teacher": self.teacher and self.teacher.lm.model},
            scores=scores.model_dump(),
            steps=prompts,
        )


def _seeded(prompts: Prompts, seeds: dict[str, list[Demo]], *, keeps: bool) -> Prompts:
    return prompts | {
        step: StepPrompt(instructions=each.instructions, demos=[*(each.demos if keeps else ()), *seeds[step]])
        for step, each in prompts.items()
        if step in seeds
    }
