"""A model's rules for a policy: written, checked, read back and repaired."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Self, TypeVar

import dspy
from pydantic import ValidationError

from nl2fol.signatures.policies import Omission, PolicyRule, PolicyVariable

from ...errors import InputError
from ...logic.formula import Formula, Implies, conjoin, negate
from ...logic.unicode import to_unicode
from ...models.step import Step
from ...pipeline.loop import Attempt, settle
from ..passages import Passage
from ..rulebook import Remark, Rule, Rulebook, Variable
from ..simplifying import ALWAYS, simplified
from .checks import Audited, Pair, ReadingAuditor, lost_amounts

T = TypeVar("T")
_AT_ONCE = 40  # passages


@dataclass(frozen=True)
class _Rules(Attempt):
    """What the model has written so far, by the number of each passage."""

    passages: Mapping[int, Passage]
    batch: Sequence[int] = ()  # the passages that are in the loop
    book: Rulebook = field(default_factory=Rulebook)  # with the variables alone
    written: Mapping[int, list[PolicyRule]] = field(default_factory=dict)
    omitted: Mapping[int, Omission] = field(default_factory=dict)
    faults: Mapping[int, str] = field(default_factory=dict)
    audited: Audited = field(default_factory=dict)

    @property
    def content(self) -> object:
        return self.book.variables, self.written, self.omitted

    def parsed(self, number: int) -> list[tuple[Formula, PolicyRule]]:
        return [(self.book.parsed(each.formula, each.formula), each) for each in self.written.get(number, [])]

    def with_faults(self, faults: Mapping[int, str]) -> Self:
        faults = {**self.faults, **faults}
        return replace(self, faults=faults, problems=[f"Passage {n}: {faults[n]}" for n in self.batch if n in faults])

    def listed(self, numbers: Iterable[int]) -> list[str]:
        shown = ((number, self.passages[number]) for number in numbers)
        return [f"{n}. [{each.heading}] {each.number} {each.source}".replace("]  ", "] ") for n, each in shown]


def shown(variables: Sequence[Variable]) -> list[PolicyVariable]:
    return [PolicyVariable(**each.model_dump(exclude={"of"})) for each in variables]


class PolicyWriter(dspy.Module):
    def __init__(self) -> None:
        self.read = Step("read_policy")
        self.audit = ReadingAuditor()

    def forward(self, title: str, passages: Sequence[Passage], rounds: int) -> dspy.Prediction:
        """Gives the `book`. A passage that still has a problem after the last round is listed as not translated."""
        rules = _Rules(dict(enumerate(passages, 1)))
        for start in range(0, len(passages), _AT_ONCE):
            batch = list(rules.passages)[start : start + _AT_ONCE]
            first = self._write(replace(rules, batch=batch, problems=(), repairs=0))
            rules = settle(first, rounds, _check, self._read_back, repair=self._write)
        return dspy.Prediction(book=_assembled(title, rules))

    def _write(self, rules: _Rules) -> _Rules:
        """Asks for the passages of the batch, or again for those of them that have a fault."""
        pending = [number for number in rules.batch if number in rules.faults or not rules.problems]
        reply = self.read(
            known=shown(rules.book.variables),
            earlier=rules.listed(number for number in rules.written if number not in rules.faults),
            passages=rules.listed(pending),
            attempt=[each for number in pending for each in rules.written.get(number, [])],
            problems=list(rules.problems),
        )
        variables = dict(rules.book.by_name)
        for each in reply.variables:
            with suppress(ValidationError):  # A formula that has it gets the message.
                variables.setdefault(each.name, Variable(**each.model_dump()))
        written = {n: own for n in pending if (own := [each for each in reply.rules if each.passage == n])}
        omitted = {each.passage: each for each in reply.omitted if each.passage in {*pending} - {*written}}
        return replace(
            rules,
            book=Rulebook(variables=list(variables.values())),
            written=_without(pending, rules.written) | written,
            omitted=_without(pending, rules.omitted) | omitted,
            faults=_without(pending, rules.faults),
        )

    def _read_back(self, rules: _Rules) -> _Rules:
        pairs: dict[int, Pair] = {}
        hints: dict[Pair, list[str]] = {}
        for number in (each for each in rules.batch if each not in rules.faults):
            source, parsed = rules.passages[number].source, rules.parsed(number)
            if parsed:
                pairs[number] = source, " ".join(_reading(*each, rules.book, rules.passages) for each in parsed)
                hints[pairs[number]] = list(lost_amounts(source, [formula for formula, _ in parsed], rules.book))
            elif not rules.omitted[number].states_a_rule:
                pairs[number] = source, "It states no rule."
                hints[pairs[number]] = []
        audited = self.audit(" ".join(source for source, _ in pairs.values()), hints, rules.audited).audited
        faults = {n: f"It reads “{pair[1]}” {audited[pair]}" for n, pair in pairs.items() if audited[pair] is not None}
        return replace(rules, audited=audited).with_faults(faults)


def _without(numbers: Sequence[int], entries: Mapping[int, T]) -> dict[int, T]:
    return {number: each for number, each in entries.items() if number not in numbers}


def _check(rules: _Rules) -> _Rules:
    faults = {}
    for number in rules.batch:
        try:
            if not rules.parsed(number) and number not in rules.omitted:
                faults[number] = "It has no rule, and is not listed as omitted."
        except InputError as error:
            faults[number] = str(error)
    return rules.with_faults(faults)


def _only_lifts(formula: Formula) -> bool:
    return isinstance(formula, Implies) and formula.right == ALWAYS


def _reading(formula: Formula, rule: PolicyRule, book: Rulebook, numbered: Mapping[int, Passage]) -> str:
    lifted = " and ".join(f"“{numbered[each].source}”" for each in rule.overrides if each in numbered)
    if isinstance(formula, Implies) and _only_lifts(formula):
        return f"{lifted} does not apply in this case: {book.read(formula.left)}"
    return book.read(formula) + (f" This is an exception to {lifted}" if lifted else "")


def _assembled(title: str, whole: _Rules) -> Rulebook:
    """A rule does not apply where one that overrides it does."""
    numbered = whole.passages
    accepted = {number: whole.parsed(number) for number in sorted(whole.written) if number not in whole.faults}
    exceptions: dict[int, list[tuple[Formula, int]]] = {}
    for number, written in accepted.items():
        for formula, own in written:
            for other in (each for each in own.overrides if each != number):
                exceptions.setdefault(other, []).append(
                    (formula.left if isinstance(formula, Implies) else ALWAYS, number)
                )
    rules: dict[int, list[Rule]] = {}
    for number, written in accepted.items():
        passage, excepted = numbered[number], exceptions.get(number, [])
        source = " ".join(dict.fromkeys([passage.source, *(numbered[other].source for _, other in excepted)]))
        for at, (formula, _) in enumerate(written):
            if excepted:
                given, then = (formula.left, formula.right) if isinstance(formula, Implies) else (ALWAYS, formula)
                formula = Implies(simplified(conjoin([given, *(negate(case) for case, _ in excepted)])), then)
            if not _only_lifts(formula):
                rules.setdefault(number, []).append(
                    Rule(id=passage.rule_id(at), formula=to_unicode(formula), source=source, section=passage.heading)
                )
    notes = {number: each.reason for number, each in whole.omitted.items() if each.states_a_rule}
    notes |= dict.fromkeys(whole.faults, "The rule that the model wrote for it failed its checks.")
    in_section: dict[str, list[str]] = {}
    for rule in (each for own in rules.values() for each in own):
        in_section.setdefault(rule.section, []).append(rule.id)
    remarks = [
        Remark(
            kind="untranslated" if number in notes else "no rule",
            source=numbered[number].source,
            section=numbered[number].heading,
            note=notes.get(number, ""),
            rules=in_section.get(numbered[number].heading, []) * (number in notes),
        )
        for number in sorted({*notes, *whole.omitted})
    ]
    return Rulebook(
        title=title,
        variables=whole.book.variables,
        rules=[each for own in rules.values() for each in own],
        remarks=remarks,
    )
