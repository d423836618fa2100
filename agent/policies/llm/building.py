"""A model's rules for a policy: written, checked, read back and repaired."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import dspy
from pydantic import ValidationError

from nl2fol.signatures.policies import Omission, PolicyRule, PolicyVariable

from ...errors import InputError
from ...logic.formula import Formula, Implies, conjoin, negate
from ...logic.unicode import to_unicode
from ...models.step import Step
from ..drafting import rule_id
from ..passages import Passage
from ..rulebook import Remark, Rule, Rulebook, Variable
from ..simplifying import ALWAYS, simplified
from .checks import ReadingAuditor, lost_amounts

_AT_ONCE = 40  # passages


@dataclass
class _Attempt:
    """By the number of each passage."""

    variables: list[Variable]
    rules: dict[int, list[tuple[Formula, PolicyRule]]] = field(default_factory=dict)
    omitted: dict[int, Omission] = field(default_factory=dict)
    problems: dict[int, str] = field(default_factory=dict)


def shown(variables: Sequence[Variable]) -> list[PolicyVariable]:
    return [PolicyVariable(**each.model_dump(exclude={"of"})) for each in variables]


class PolicyWriter(dspy.Module):
    def __init__(self) -> None:
        self.read = Step("read_policy")
        self.audit = ReadingAuditor()

    def forward(self, title: str, passages: Sequence[Passage], rounds: int) -> dspy.Prediction:
        """Gives the `book`. A passage that still has a problem after the last round is listed as not translated."""
        numbered, whole = dict(enumerate(passages, 1)), _Attempt([])
        for start in range(1, len(passages) + 1, _AT_ONCE):
            pending, problems = [n for n in numbered if start <= n < start + _AT_ONCE], list[str]()
            for _ in range(rounds + 1):
                attempt = self._attempt(numbered, pending, whole, problems)
                whole.variables = attempt.variables
                whole.omitted |= attempt.omitted
                whole.rules |= {n: rules for n, rules in attempt.rules.items() if n not in attempt.problems}
                pending = list(attempt.problems)
                problems = [f"Passage {n}: {problem}" for n, problem in attempt.problems.items()]
                if not pending:
                    break
            whole.problems |= attempt.problems
        return dspy.Prediction(book=_assembled(title, numbered, whole))

    def _attempt(
        self, numbered: dict[int, Passage], pending: list[int], done: _Attempt, problems: list[str]
    ) -> _Attempt:
        def listed(numbers: Sequence[int]) -> list[str]:
            return [
                f"{n}. [{numbered[n].heading}] {numbered[n].number} {numbered[n].source}".replace("]  ", "] ")
                for n in numbers
            ]

        reply = self.read(
            known=shown(done.variables), earlier=listed(list(done.rules)), passages=listed(pending), problems=problems
        )
        variables = {each.name: each for each in done.variables}
        for each in reply.variables:
            try:
                variables.setdefault(each.name, Variable(**each.model_dump()))
            except ValidationError:  # A formula that has it gets the message.
                continue
        attempt, book = _Attempt(list(variables.values())), Rulebook(variables=list(variables.values()))
        for rule in (each for each in reply.rules if each.passage in pending):
            try:
                attempt.rules.setdefault(rule.passage, []).append((book.parsed(rule.formula, rule.formula), rule))
            except InputError as error:
                attempt.problems[rule.passage] = str(error)
        attempt.omitted = {
            each.passage: each
            for each in reply.omitted
            if each.passage in pending and each.passage not in attempt.rules
        }
        for number in (each for each in pending if each not in attempt.omitted and each not in attempt.problems):
            formulas = [formula for formula, _ in attempt.rules.get(number, [])]
            if not formulas:
                attempt.problems[number] = "It has no rule, and is not listed as omitted."
            elif lost := next(lost_amounts(numbered[number].source, formulas, book), None):
                attempt.problems[number] = f"No formula has “{lost}”."
        self._read_back(attempt, numbered, book)
        return attempt

    def _read_back(self, attempt: _Attempt, numbered: dict[int, Passage], book: Rulebook) -> None:
        readings = {
            number: " ".join(_reading(formula, rule, book, numbered) for formula, rule in rules)
            for number, rules in attempt.rules.items()
            if number not in attempt.problems
        }
        readings |= {number: "It states no rule." for number, each in attempt.omitted.items() if not each.states_a_rule}
        text = " ".join(numbered[number].source for number in sorted(readings))
        differences = self.audit(
            text, [(numbered[number].source, said) for number, said in readings.items()]
        ).differences
        for at, number in enumerate(readings):
            if at in differences:
                attempt.problems[number] = f"It reads “{readings[number]}” {differences[at]}"
                attempt.omitted.pop(number, None)


def _only_lifts(formula: Formula) -> bool:
    return isinstance(formula, Implies) and formula.right == ALWAYS


def _reading(formula: Formula, rule: PolicyRule, book: Rulebook, numbered: dict[int, Passage]) -> str:
    lifted = " and ".join(f"“{numbered[each].source}”" for each in rule.overrides if each in numbered)
    if isinstance(formula, Implies) and _only_lifts(formula):
        return f"{lifted} does not apply in this case: {book.read(formula.left)}"
    return book.read(formula) + (f" This is an exception to {lifted}" if lifted else "")


def _assembled(title: str, numbered: dict[int, Passage], whole: _Attempt) -> Rulebook:
    """A rule does not apply where one that overrides it does."""
    exceptions: dict[int, list[tuple[Formula, int]]] = {}
    for number, written in whole.rules.items():
        for formula, rule in written:
            for other in (each for each in rule.overrides if each != number):
                exceptions.setdefault(other, []).append(
                    (formula.left if isinstance(formula, Implies) else ALWAYS, number)
                )
    rules: dict[int, list[Rule]] = {}
    for number in sorted(whole.rules):
        passage, excepted = numbered[number], exceptions.get(number, [])
        source = " ".join(dict.fromkeys([passage.source, *(numbered[other].source for _, other in excepted)]))
        for at, (formula, _) in enumerate(whole.rules[number]):
            if excepted:
                given, then = (formula.left, formula.right) if isinstance(formula, Implies) else (ALWAYS, formula)
                formula = Implies(simplified(conjoin([given, *(negate(case) for case, _ in excepted)])), then)
            if not _only_lifts(formula):
                rules.setdefault(number, []).append(
                    Rule(id=rule_id(passage, at), formula=to_unicode(formula), source=source, section=passage.heading)
                )
    notes = {number: each.reason for number, each in whole.omitted.items() if each.states_a_rule} | whole.problems
    remarks = [
        Remark(
            kind="untranslated" if number in notes else "no rule",
            source=numbered[number].source,
            section=numbered[number].heading,
            note=notes.get(number, ""),
            rules=[each.id for each in rules.get(number - 1, []) if number in notes and numbered[number].refers_back],
        )
        for number in sorted({*notes, *whole.omitted})
    ]
    return Rulebook(
        title=title, variables=whole.variables, rules=[each for own in rules.values() for each in own], remarks=remarks
    )
