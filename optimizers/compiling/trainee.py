"""The pipeline as an optimizer sees it, and the scores of every candidate that it has tried."""

from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from statistics import mean
from typing import Any, Self

import dspy

from nl2fol.errors import InputError, ModelError
from nl2fol.models.connection import Connection
from nl2fol.models.ledger import Ledger, OutOfBudget, Reply
from nl2fol.models.program import Prompts, default_prompts, prompts_of, set_prompts
from nl2fol.models.step import Step
from nl2fol.pipeline.pipeline import Pipeline
from nl2fol.result import Result
from nl2fol.runtime.concurrency import in_order
from nl2fol.runtime.store import digest
from nl2fol.runtime.trace import Journal

from ..data.rows import Row
from ..metered import ModelFailed
from .comparison import Comparison
from .metric import score


class Scoreboard:
    """Every candidate's score on each validation row. The first candidate is the written prompts."""

    def __init__(self, on_run: Callable[[], object]) -> None:
        self.on_run = on_run
        self._rows: dict[str, Row] = {}
        self._candidates: dict[str, tuple[Prompts, dict[str, float]]] = {}

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def watch(self, validation: Sequence[Row]) -> None:
        self._rows = {digest(row.argument): row for row in validation}

    def record(self, prompts: Prompts, argument: dict[str, Any], result: Result) -> None:
        self.on_run()
        if row := self._rows.get(key := digest(argument)):
            self._candidates.setdefault(digest(prompts), (prompts, {}))[1][key] = score(row, result)

    def is_behind(self, prompts: Prompts) -> bool:
        """Of the written prompts, on the rows that it has run on so far."""
        return sum(self._leads(self._candidates[digest(prompts)][1])) < 0

    def leader(self) -> Prompts | None:
        """Of those that ran on all the rows. In a tie, the earlier wins."""
        complete = [each for each in self._candidates.values() if len(each[1]) == len(self._rows)]
        return max(complete, key=lambda each: mean(each[1].values()))[0] if complete else None

    def winner(self) -> Prompts | None:
        """The leader, if it beats the written prompts beyond noise."""
        if (leader := self.leader()) is None:
            return None
        leads = self._leads(self._candidates[digest(leader)][1])
        return leader if Comparison.of([0.0] * len(leads), leads).interval[0] > 0 else None

    def _leads(self, scores: dict[str, float]) -> list[float]:
        written = next(iter(self._candidates.values()))[1]
        return [each - written[key] for key, each in scores.items()]


class _NoCalls(Ledger):
    def __init__(self) -> None:
        pass

    def reply(self, key: str, call: Callable[[], Reply]) -> Reply:
        raise OutOfBudget


class Trainee(Pipeline):
    """It starts from the prompts that are really sent, so that an optimizer sees those and can replace any."""

    def __init__(self, connection: Connection, settings: dict[str, Any], board: Scoreboard | None = None) -> None:
        super().__init__(connection, **settings)
        self._board = board
        self._probe = partial(Pipeline, replace(connection, ledger=_NoCalls()), **settings)
        self._adopt(default_prompts(is_strong=connection.is_strong(self.options.trust)))

    def _adopt(self, prompts: Prompts) -> None:
        """The demos become seeds, since DSPy's optimizers clear all others."""
        set_prompts(self, prompts)
        for predictor in (each for each in self.predictors() if each.step in prompts):
            predictor.seeds, predictor.demos = predictor.demos, []

    @property
    def prompts(self) -> Prompts:
        return prompts_of(self)

    def reaches_the_model(self, row: Row) -> bool:
        """No prompt can change the result of a row that does not. Finding that out makes no call."""
        try:
            with suppress(InputError):  # past a limit
                self._probe()(**row.argument)
        except OutOfBudget:
            return True
        return False

    def tune_only(self, steps: Collection[str]) -> None:
        """DSPy's optimizers pass over a module that is marked as compiled."""
        for _, module in list(self.named_sub_modules()):
            if isinstance(predictor := getattr(module, "predict", None), Step):
                module._compiled = predictor.step not in steps

    def with_prompts(self, prompts: Prompts) -> "Trainee":
        twin: Trainee = self.deepcopy()
        twin._adopt(prompts)
        return twin

    def forward(self, **argument: Any) -> dspy.Prediction:  # type: ignore[override]
        journal = Journal()
        try:
            with dspy.context(adapter=None):  # That is the optimizer's, for its own prompts.
                result = super().forward(**argument, journal=journal).result
        except InputError as error:  # past a limit
            result = Result(verdict="undecided", reason=str(error))
        except ModelError as error:
            raise ModelFailed from error
        if self._board:
            self._board.record(self.prompts, argument, result)
        return dspy.Prediction(result=result, events=journal.events)

    def runs(self, rows: Sequence[Row], workers: int) -> list[dspy.Prediction]:
        return list(in_order(lambda row: self(**row.argument), rows, workers))
