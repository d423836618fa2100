"""The pipeline as an optimizer sees it, and the scores of every candidate that it has tried."""

from collections.abc import Callable, Sequence
from statistics import mean
from typing import Any, Self

import dspy

from nl2fol.errors import InputError, ModelError
from nl2fol.models.adapter import StepAdapter
from nl2fol.models.connection import Connection
from nl2fol.models.local.prompting import written_prompts
from nl2fol.models.meter import Meter
from nl2fol.models.program import Demo, Prompts, StepPrompt, prompts_of, set_prompts
from nl2fol.models.step_settings import step_settings
from nl2fol.pipeline.pipeline import Pipeline
from nl2fol.result import Result
from nl2fol.runtime.concurrency import in_order
from nl2fol.runtime.store import digest
from nl2fol.runtime.trace import Journal

from ..data.rows import Row
from ..metered import ModelFailed
from .metric import score


class Scoreboard:
    """When the budget ends a search, the best candidate so far is found here."""

    def __init__(self, validation: Sequence[Row], on_run: Callable[[], object]) -> None:
        self._rows, self.on_run = {digest(row.argument): row for row in validation}, on_run
        self._candidates: dict[str, tuple[Prompts, dict[str, float]]] = {}

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def record(self, prompts: Prompts, argument: dict[str, Any], result: Result) -> None:
        self.on_run()
        if row := self._rows.get(key := digest(argument)):
            self._candidates.setdefault(digest(prompts), (prompts, {}))[1][key] = score(row, result)

    def best(self) -> Prompts | None:
        """Of those that ran on all the validation rows. In a tie, the earlier wins."""
        complete = [each for each in self._candidates.values() if len(each[1]) == len(self._rows)]
        return max(complete, key=lambda each: mean(each[1].values()))[0] if complete else None


class Trainee(Pipeline):
    """`seeds` are kept beside the predictors' demos, which DSPy's optimizers clear."""

    def __init__(self, connection: Connection, settings: dict[str, Any], board: Scoreboard | None = None) -> None:
        super().__init__(connection, **settings)
        self.seeds: dict[str, list[Demo]] = {}
        self._board = board
        if connection.is_embedded:  # An optimizer must see the instructions that are really sent.
            set_prompts(
                self, {step: StepPrompt(instructions=p["instruction"]) for step, p in written_prompts().items()}
            )

    @property
    def prompts(self) -> Prompts:
        return {
            step: StepPrompt(instructions=prompt.instructions, demos=[*self.seeds.get(step, ()), *prompt.demos])
            for step, prompt in prompts_of(self).items()
        }

    def with_prompts(self, prompts: Prompts) -> "Trainee":
        twin: Trainee = self.deepcopy()
        set_prompts(twin, {step: StepPrompt(instructions=prompt.instructions) for step, prompt in prompts.items()})
        twin.seeds = {step: prompt.demos for step, prompt in prompts.items()}
        return twin

    def forward(self, **argument: Any) -> dspy.Prediction:  # type: ignore[override]
        journal = Journal()
        try:
            result = super().forward(**argument, journal=journal).result
        except InputError as error:  # past a limit
            result = Result(verdict="undecided", reason=str(error))
        except ModelError as error:
            raise ModelFailed from error
        if self._board:
            self._board.record(self.prompts, argument, result)
        return dspy.Prediction(result=result, events=journal.events)

    def results(self, rows: Sequence[Row], workers: int) -> list[Result]:
        return list(in_order(lambda row: self(**row.argument).result, rows, workers))

    def _step_settings(self, connection: Connection, meter: Meter, journal: Journal) -> dict[str, Any]:
        settings = step_settings(connection, meter, journal)
        adapter: StepAdapter = settings["adapter"]
        adapter.seeds = self.seeds
        return settings
