"""The steps that read a policy's cases, on labelled cases."""

import random
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import dspy

from nl2fol.errors import InputError
from nl2fol.models.connection import Connection
from nl2fol.policies.cases import read_case, read_finding, require_a_case
from nl2fol.policies.checker import AnswerChecker
from nl2fol.policies.rulebook import Rulebook
from nl2fol.runtime.reading import read_records
from nl2fol.runtime.trace import Journal

from ..metric import ABSTAINED, FALSE_PROOF, RIGHT, WRONG
from ..task import Grade, Seeds, Task
from .links import Link, link_demos


@dataclass(frozen=True)
class PolicyCase:
    facts: str
    answer: str
    expected: str
    group: str | None
    source: str = "own"

    @property
    def wording(self) -> str:
        return f"{self.facts} → {self.answer}"


def policy_cases(path: Path, column: str | None, encoding: str | None) -> list[PolicyCase]:
    """`column` holds the answers. Cases with the same facts stay in one split."""
    cases = []
    for record in read_records(path, column or "answer", encoding):
        try:
            case, label = read_case(record, column or "answer"), read_finding(record)
            require_a_case(**case)
        except InputError as error:
            raise InputError(f"{path}, line {record.line}: {error}") from error
        cases.append(PolicyCase(case["facts"], case["answer"], label, str(record["group"] or case["facts"])))
    return cases


@dataclass(frozen=True)
class CheckingAnswers(Task[PolicyCase]):
    book: Rulebook
    links: list[Link]  # for a small judge's demos

    name = "policy"

    @property
    def harm(self) -> str:
        return "Wrongly supported"

    @property
    def steps(self) -> set[str]:
        return {"read_facts", "read_answer", "audit_readings"} if self.plan.model_leads else {"judge"}

    @property
    def calls(self) -> float:
        return 3 if self.plan.model_leads else 1

    def module(self, connection: Connection) -> dspy.Module:
        return AnswerChecker()

    def attempt(self, module: Any, item: PolicyCase, journal: Journal) -> Grade:
        result = module(self.book, item.facts, item.answer, self.plan).result
        is_right = result.finding == item.expected
        is_false = result.passed and not is_right
        score = (
            RIGHT if is_right else FALSE_PROOF if is_false else ABSTAINED if result.finding == "undecided" else WRONG
        )
        said = f"The answer is {item.expected}, and the finding was {result.finding}. {result.feedback}"
        return Grade(result.finding, score, is_right, is_false, lambda _: said)

    def seeds(self, count: int, rng: random.Random) -> Seeds:
        return {} if self.plan.model_leads else link_demos(self.links, count, rng)
