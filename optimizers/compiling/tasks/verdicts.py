"""The whole pipeline on labelled arguments: to compile the translation, and for the test at the end."""

import random
from functools import cached_property, partial
from typing import Any

import dspy

from nl2fol.errors import InputError
from nl2fol.models.connection import Connection
from nl2fol.pipeline.pipeline import Pipeline
from nl2fol.result import Result
from nl2fol.runtime.trace import Journal
from nl2fol.solver.finding import Finding

from ...data.rows import Row
from ..metric import FALSE_PROOF, OTHER_FORMULAS, feedback, score
from ..seeds import seed_demos, verified_findings
from ..task import Grade, Seeds, Task

_STEPWISE = {"decompose", "entities", "relations", "properties", "formulate"}
_DIRECT_CALLS, _STEPWISE_CALLS = 3, 7
_SMALL_MODELS_CALLS = 0.3  # Beside the grammar, it judges a link or names a fallacy for few rows.


class EndToEnd(Task[Row]):
    name = "end to end"

    @property
    def steps(self) -> set[str]:
        return set()

    @property
    def calls(self) -> float:
        if not self.plan.model_translates_all:
            return _SMALL_MODELS_CALLS
        return _DIRECT_CALLS if self.plan.is_direct else _STEPWISE_CALLS

    @property
    def seconds(self) -> float:
        return 8

    def module(self, connection: Connection) -> dspy.Module:
        explain = not self.steps and any(row.needs_explaining for row in self.splits.held_out)
        method = "direct" if self.plan.is_direct else "nl2fol"  # A teacher takes the student's steps.
        settings: dict[str, Any] = self.plan.options.model_dump() | {"explain": explain, "method": method}
        return Pipeline(connection, **settings)

    def attempt(self, module: Any, item: Row, journal: Journal) -> Grade:
        try:
            result = module(**item.argument, journal=journal).result
        except InputError as error:  # past a limit
            result = Result(verdict="undecided", reason=str(error))
        answer = item.answer(result)
        points, said = score(item, result), partial(feedback, item, result, journal.events)
        return Grade(answer, points, answer == item.expected, points == FALSE_PROOF, said, result.usage)


class Translating(EndToEnd):
    """The steps that write formulas, and the audits that read them."""

    name, demo_score = "translate", OTHER_FORMULAS

    @property
    def steps(self) -> set[str]:
        return ({"translate"} if self.plan.is_direct else _STEPWISE) | {"audit_proof", "audit_counter_model"}

    def may_be_a_demo(self, item: Row) -> bool:
        """SNLI's rows only score, since their labels often rest on more than the words."""
        return item.source != "snli"

    @cached_property
    def _findings(self) -> list[Finding]:
        return list(verified_findings(filter(self.may_be_a_demo, self.splits.train)))

    def seeds(self, count: int, rng: random.Random) -> Seeds:
        return seed_demos(self._findings, count, rng)
