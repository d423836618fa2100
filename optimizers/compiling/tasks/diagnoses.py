"""The diagnosis, on LOGIC's types and on sound texts of the same style."""

import random
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

import dspy

from nl2fol.errors import InputError
from nl2fol.explain.assessment import guess
from nl2fol.explain.diagnosis import Diagnosis
from nl2fol.explain.gaps import closes_the_gap
from nl2fol.judges.wording import leaving_out
from nl2fol.logic.formula import LogicError
from nl2fol.logic.parser import parse
from nl2fol.models.connection import Connection
from nl2fol.models.failures import NoAnswerError
from nl2fol.modules import Diagnose
from nl2fol.pipeline.pipeline import Pipeline
from nl2fol.result import Result
from nl2fol.runtime.trace import Journal
from nl2fol.signatures.diagnosis import FAMILIAR_NAMES

from ...data.rows import Row, plain_text
from ..metric import ABSTAINED, FALSE_PROOF, OTHER_FORMULAS, RIGHT, WRONG
from ..task import Grade, Seeds, Task

_DEMO_WORDS, _MAX_WEIGHED = 22, 30
_CLEAREST = 3  # times as many as are drawn


@dataclass(frozen=True)
class Diagnosing(Task[Row]):
    """A strong model gets what it gets in use. A small one chooses among all the types, which shows what it knows."""

    _results: dict[str, Result] = field(default_factory=dict)

    name = "diagnose"

    @property
    def harm(self) -> str:
        return "Sound ones accused" if self.plan.is_strong else ""

    @property
    def steps(self) -> set[str]:
        return {"diagnose" if self.plan.is_strong else "name_fallacy"}

    @property
    def seconds(self) -> float:
        return 2.5

    def module(self, connection: Connection) -> dspy.Module:
        return Diagnose()

    def _result(self, row: Row) -> Result:
        """The claims and the solver's finding, worked out once and with no LLM."""
        if row.wording not in self._results:
            result = Result(verdict="undecided")
            with suppress(InputError):  # past a limit
                result = Pipeline(llm="never")(**row.argument, diagnose=False).result
            self._results[row.wording] = result
        return self._results[row.wording]

    def attempt(self, module: Any, item: Row, journal: Journal) -> Grade:
        expected, answer, lacks_a_premise = item.fallacy_type or "none", "no answer", False
        with suppress(NoAnswerError):
            if self.plan.is_strong:
                diagnosis = module(plain_text(item), self._result(item), "strong").diagnosis
                answer, lacks_a_premise = diagnosis.fallacy_type or "none", _is_open(self._result(item), diagnosis)
            else:
                answer = module.choose(plain_text(item))
        # A small model only chooses among the types of a text that is taken for a fallacy, so it accuses none.
        is_accused = self.plan.is_strong and expected == "none" and answer not in ("none", "no answer")
        is_right = answer == expected
        right = OTHER_FORMULAS if lacks_a_premise else RIGHT
        score = right if is_right else FALSE_PROOF if is_accused else ABSTAINED if answer == "none" else WRONG
        said = f"The right answer is: {expected if self.plan.is_strong else FAMILIAR_NAMES[expected]}."
        said += " The hidden premise's formula does not make the conclusion follow." * lacks_a_premise
        return Grade(answer, score, is_right, is_accused, lambda _: said)

    def may_be_a_demo(self, item: Row) -> bool:
        return not self.plan.is_strong or _has_a_gap(self._result(item))

    def seeds(self, count: int, rng: random.Random) -> Seeds:
        """Only for a small model: a strong one's demo needs a hidden premise, so the optimizer has to draw it."""
        if self.plan.is_strong:
            return {}
        by_type: dict[str, list[Row]] = {}
        for row in (*self.splits.train, *self.splits.spare):
            by_type.setdefault(row.fallacy_type or "none", []).append(row)
        each = (count + 1) // 2
        drawn = [row for rows in by_type.values() for row in _clearest(rows, each, rng)]
        demos = [
            {"text": plain_text(row), "fallacy": FAMILIAR_NAMES[row.fallacy_type or "none"]}
            for row in rng.sample(drawn, len(drawn))
        ]
        return {"name_fallacy": demos}


def _has_a_gap(result: Result) -> bool:
    """Only then can cvc5 confirm a hidden premise."""
    return result.verdict == "fallacy" and not result.refuted


def _is_open(result: Result, diagnosis: Diagnosis) -> bool:
    """Does the conclusion still not follow, with the hidden premise? An opinion without a reason has none."""
    if not (_has_a_gap(result) and result.conclusion and (diagnosis.premise or diagnosis.fallacy_type)):
        return False
    with suppress(LogicError):
        conclusion, *premises = (parse(each.formula or "") for each in (result.conclusion, *result.premises))
        return not (diagnosis.premise and closes_the_gap(parse(diagnosis.formula), premises, conclusion))
    return True


def _clearest(rows: list[Row], count: int, rng: random.Random) -> list[Row]:
    """Short ones that the trained model gets right without having seen them. LOGIC has many that fit no type well."""
    short = sorted(rows, key=lambda row: max(len(row.wording.split()), _DEMO_WORDS))[:_MAX_WEIGHED]
    best = sorted(short, key=lambda row: _clarity(plain_text(row), row.fallacy_type), reverse=True)[: _CLEAREST * count]
    return rng.sample(best, min(count, len(best)))


@lru_cache(maxsize=1024)
def _clarity(text: str, fallacy_type: str | None) -> float:
    with leaving_out():
        found = guess(text)
    return found.types.get(fallacy_type, 0) if fallacy_type else 1 - found.chance
