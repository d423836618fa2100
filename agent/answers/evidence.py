"""The few sentences that bear on one line of an answer, as the judge is shown them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from ..english.quantities import Quantity, find_quantities
from ..logic.formula import Compare, Func, Not, Number
from ..logic.translation import Flaw
from ..policies.amounts import amounts, bounds, in_unit
from ..solver import entails
from .sources import Premise, Sources, nearest

_NEAR, _REACH, _FACTS, _EARLIER = 3, 3, 10, 4  # sentences
_REFERS_BACK = r"(?i)\b(?:he|she|it|they|him|her|them|his|its|their|this|these|those|that|such)\b"


@dataclass(frozen=True)
class Evidence:
    context: Sequence[Premise]  # in its order
    facts: Sequence[Premise]  # of the question
    earlier: Sequence[Premise]  # lines of the answer

    @classmethod
    def on(cls, claim: str, sources: Sources, earlier: Sequence[Premise]) -> "Evidence":
        near = sources.near(claim, _NEAR)
        beside = (each for at, own in enumerate(near) for each in sources.around(own, 1 if at else _REACH))
        context = sorted(set(beside), key=sources.places.__getitem__)
        return cls(context, _at_most(_FACTS, sources.facts, claim), _at_most(_EARLIER, earlier, claim))

    @cached_property
    def given(self) -> list[Premise]:
        return [*self.context, *self.facts]

    @cached_property
    def premises(self) -> list[Premise]:
        return [*self.given, *self.earlier]

    def in_order(self, premises: Sequence[Premise]) -> list[Premise]:
        return [each for each in self.premises if each in premises]

    def with_its_antecedent(self, premise: Premise) -> list[Premise]:
        at = self.premises.index(premise)
        before = self.premises[at - 1] if at else None
        is_needed = before and before.is_beside(premise) and before.source.origin == premise.source.origin
        return [before, premise] if before and is_needed and re.search(_REFERS_BACK, premise.text) else [premise]


def doubts(premises: Sequence[Premise]) -> tuple[Flaw, ...]:
    return tuple(Flaw(at, each.doubt, weaker=False) for at, each in enumerate(premises) if each.doubt)


def shown(premises: Sequence[Premise], claim: str = "") -> str:
    """Each heading stands once. An amount of the question is put beside the others by cvc5, so no model compares it."""
    parts, heading = [], ""
    for premise in premises:
        others = " ".join(each.text for each in premises if each is not premise)
        text = compared(premise.text, others, claim) if premise.source.origin == "question" else premise.text
        parts += [f"{premise.heading}:"] * (premise.heading not in ("", heading)) + [text]
        heading = premise.heading
    return " ".join(parts)


def compared(fact: str, rules: str, claim: str = "") -> str:
    """ "It weighs 26 kg" becomes "It weighs more than 23 kg" beside a limit of 23 kg. A figure of the claim stays."""
    limits = [each.quantity for each in amounts(rules, is_a_rule=True) if each.quantity.is_bounded]
    kept = {value for each in find_quantities(claim) for value in each.quantity.values}
    for amount in reversed(amounts(fact) if limits else []):
        sides = list(dict.fromkeys(side for each in limits for side in _sides(amount.quantity, each)))
        if amount.quantity.is_exact and sides:
            words = " and ".join(sides)
            is_kept = kept.intersection(amount.quantity.values)
            fact = amount.taken_from(fact, f"{amount.quantity.text} ({words})" if is_kept else words)
    return re.sub(r" (?=[.,])", "", fact)


def _sides(amount: Quantity, limit: Quantity) -> Iterator[str]:
    """The limit's own words if the amount keeps to it, and otherwise the side on which it lies."""
    own = in_unit(amount, limit.unit)
    figure = re.search(r"[$£€]?\d.*?(?= (?:or|and) [a-z]|\+|$)", limit.text)
    if not (own and figure and limit.values):
        return
    fact = bounds("amount", own)
    if entails([fact], bounds("amount", limit)):
        yield limit.text
    elif limit.low is None or limit.high is None:
        value, words = Number(limit.values[0]), ("after", "before") if limit.is_point else ("more than", "less than")
        sides = zip((">", "<"), words, strict=True)
        found = (word for sign, word in sides if entails([fact], Compare(sign, Func("amount"), value)))  # type: ignore[arg-type]
        if own.is_exact or entails([fact], Not(bounds("amount", limit))):
            yield f"{next(found, 'exactly')} {figure[0]}"
    elif entails([fact], Not(bounds("amount", limit))):
        yield f"not {limit.text}"


def _at_most(count: int, premises: Sequence[Premise], claim: str) -> list[Premise]:
    """In their order, and the last among them."""
    if len(premises) <= count:
        return list(premises)
    chosen = {premises[-1], *nearest(premises[-10 * count : -1], claim)[: count - 1]}
    return [each for each in premises if each in chosen]
