"""What is measured in one run: nl2fol as configured, its baselines and its ablations."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any, cast

from nl2fol.answers.scoring import summary
from nl2fol.answers.stepping import StepChecker
from nl2fol.discourse.inputs import Claims
from nl2fol.models.connection import Connection
from nl2fol.pipeline.case import Case
from nl2fol.pipeline.pipeline import Pipeline
from nl2fol.result import Result
from nl2fol.runtime.options import Options
from nl2fol.translators.tuned.model import TunedModel

from ..data.rows import Row
from ..data.suites import Suite
from . import baselines
from .replay import replay

_WITHOUT_GRAMMAR: dict[str, Any] = {"llm": "always", "grammar": False, "translator": None}
_AS_IN_THE_PAPER = _WITHOUT_GRAMMAR | {"method": "nl2fol", "samples": 1, "rounds": 0, "explain": False}
PAPERS_METHOD = "NL2FOL paper"
_Ablation = tuple[str, dict[str, Any], object]  # a part, the options that leave it out, and whether it is in use


@dataclass(frozen=True)
class System:
    name: str
    judge: Callable[[Row], Result]
    options: Options | None = None
    calls_llm: bool = False


def _by_steps(pipeline: Pipeline, row: Row) -> Result:
    def check(step: Claims, *, diagnose: bool = True) -> Result:
        return cast("Result", pipeline(step, diagnose=diagnose).result)

    steps = StepChecker(pipeline)(row.wording, row.question, row.context, check, Case(pipeline.plan())).steps
    return summary(steps)


@dataclass(frozen=True)
class Lineup:
    """`connection` is None where no LLM is in use. The systems that need one are then left out."""

    connection: Connection | None
    program: Path | None
    settings: dict[str, Any]
    with_baselines: bool = True
    with_ablations: bool = False
    classifier: TunedModel | None = None
    rivals: Sequence[Connection] = ()  # further models, to compare with the first

    def systems(self, suite: Suite) -> list[System]:
        """For each rival, those that call an LLM come again, with its name."""
        systems = self._systems(suite)
        for rival in self.rivals:
            theirs = replace(self, connection=rival)._systems(suite)
            systems += [replace(each, name=f"{each.name}, {rival.lm.model}") for each in theirs if each.calls_llm]
        return systems

    def _systems(self, suite: Suite) -> list[System]:
        # Explanations cost time and calls, and only the assessment and the fallacy's type are scored.
        defaults = {"explain": suite.by_steps or any(row.needs_explaining for row in suite.rows)}
        base = defaults | ({"either_or": "exclusive"} if suite.exclusive_or else {}) | self.settings
        is_replay = bool(suite.rows[0].recorded)
        calls_llm = bool(self.connection) and not is_replay

        def configured(name: str, program: Path | None = self.program, **changes: Any) -> System:
            options = Options.of(**base | changes)
            if is_replay:
                return System(name, partial(replay, options), options)
            pipeline = Pipeline(self.connection, program=program, **options.model_dump())

            def judge(row: Row) -> Result:
                is_stepped = suite.by_steps or row.is_an_answer
                return _by_steps(pipeline, row) if is_stepped else cast("Result", pipeline(**row.argument).result)

            return System(name, judge, options, calls_llm)

        systems = [configured("nl2fol")]
        if self.with_baselines:
            systems += [System("always fallacy", baselines.always_fallacy), System("direct NLI", baselines.direct_nli)]
            if self.connection and calls_llm:
                asked = partial(baselines.direct_llm, self.connection, Options.of(**base))
                systems.append(System("direct LLM", asked, calls_llm=True))
                systems.append(configured(PAPERS_METHOD, program=None, **_AS_IN_THE_PAPER))
        if self.classifier:
            systems.append(System("classifier", partial(baselines.classified, self.classifier)))
        ablations: list[_Ablation] = [
            ("the translator", {"translator": None}, base.get("translator") and not is_replay),
            ("repair", {"rounds": 0}, calls_llm),
            ("the vote", {"samples": 1}, calls_llm or is_replay),
            ("background knowledge", {"assumptions": False}, True),
            ("the grammar", _WITHOUT_GRAMMAR, calls_llm),
        ]
        if self.with_ablations:
            systems += [configured(f"without {part}", **changes) for part, changes, in_use in ablations if in_use]
        return systems
