"""Repair, on faults that are planted in translations which the solver has confirmed."""

import random
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

import dspy

from nl2fol.logic.formula import LogicError
from nl2fol.logic.keywords import to_keywords
from nl2fol.logic.translation import Translation
from nl2fol.models.connection import Connection
from nl2fol.models.failures import NoAnswerError
from nl2fol.modules import Repairer
from nl2fol.runtime.trace import Journal
from nl2fol.signatures import Symbol
from nl2fol.solver import Status, entails, equivalent
from nl2fol.solver.finding import Finding
from nl2fol.translators.checks import checked
from nl2fol.translators.draft import Draft

from ..metric import ABSTAINED, FALSE_PROOF, RIGHT
from ..seeds import spoiled, vocabulary
from ..task import Grade, Seeds, Task


@dataclass(frozen=True)
class PlantedFault:
    right: Translation
    is_valid: bool
    draft: Draft
    problems: list[str]
    source: str = "planted"

    @property
    def wording(self) -> str:
        return "; ".join(self.draft.formulas)

    @property
    def formulas(self) -> list[str]:
        return list(map(to_keywords, self.right.formulas))

    @property
    def expected(self) -> str:
        """The formula that was spoiled."""
        return "; ".join(a for a, b in zip(self.formulas, self.draft.formulas, strict=True) if a != b)

    @property
    def group(self) -> str:
        return self.right.argument.text


def planted_faults(findings: Iterable[Finding], rng: random.Random) -> Iterator[PlantedFault]:
    """One in each sentence, reported as the checks would, or else as the audit would."""
    for finding in findings:
        right = finding.translation
        assert right
        symbols = [Symbol.model_validate(each) for each in vocabulary(right)]
        for index, formula in enumerate(right.formulas):
            fault = spoiled(formula, rng)
            wrong = replace(right, formulas=(*right.formulas[:index], fault, *right.formulas[index + 1 :]))
            problems = [f"Sentence {flaw.sentence + 1}: {flaw.message}" for flaw in checked(wrong).flaws] or [
                f"Sentence {index + 1}: the formula reads “{right.reading(fault)}”, which differs from the sentence."
            ]
            draft = Draft(symbols, list(map(to_keywords, wrong.formulas)))
            yield PlantedFault(right, finding.status is Status.VALID, draft, problems)


class Repairing(Task[PlantedFault]):
    name = "repair"

    @property
    def steps(self) -> set[str]:
        return {"repair"}

    @property
    def seconds(self) -> float:
        return 12

    def module(self, connection: Connection) -> dspy.Module:
        return Repairer()

    def attempt(self, module: Any, item: PlantedFault, journal: Journal) -> Grade:
        is_right = is_false = False
        with suppress(NoAnswerError, LogicError):
            draft = module(item.right.argument.sentences, item.draft, item.problems).draft
            mended = draft.translate(item.right.argument)
            is_false = not item.is_valid and bool(entails(mended.premises, mended.conclusion))
            is_right = all(map(equivalent, mended.formulas, item.right.formulas))
        score = RIGHT if is_right else FALSE_PROOF if is_false else ABSTAINED
        answer = "mended" if is_right else "a false proof" if is_false else "not mended"
        return Grade(answer, score, is_right, is_false, lambda _: f"A right translation is: {'; '.join(item.formulas)}")

    def seeds(self, count: int, rng: random.Random) -> Seeds:
        rows = [*self.splits.train, *self.splits.spare]
        faults = list({each.group: each for each in rng.sample(rows, len(rows))}.values())
        demos = [
            {
                "sentences": each.right.argument.sentences,
                "vocabulary": list(vocabulary(each.right)),
                "attempt": each.draft.formulas,
                "problems": each.problems,
                "formulas": each.formulas,
            }
            for each in faults[:count]
        ]
        return {"repair": demos}
