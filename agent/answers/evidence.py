"""The few sentences that bear on one line of an answer, as the judge is shown them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from ..logic.translation import Flaw
from .comparing import compared
from .provisos import is_held_back
from .sources import Premise, Sources, nearest

_NEAR, _REACH, _FACTS, _EARLIER = 3, 3, 10, 4  # sentences
_REFERS_BACK = r"(?i)\b(?:he|she|it|they|him|her|them|his|its|their|this|these|those|that|such)\b"


@dataclass(frozen=True, eq=False)
class Evidence:
    context: Sequence[Premise]  # in its order
    facts: Sequence[Premise]  # of the question
    earlier: Sequence[Premise]  # lines of the answer
    asked: str = ""
    topic: str = ""  # the line before, if it was proved. A pronoun takes it up.

    @classmethod
    def on(cls, claim: str, sources: Sources, earlier: Sequence[Premise]) -> "Evidence":
        near = sources.near(claim, _NEAR)
        beside = (each for at, own in enumerate(near) for each in sources.around(own, 1 if at else _REACH))
        context = sorted(set(beside), key=sources.places.__getitem__)
        asked = " ".join(each.text for each in sources.asked)
        return cls(context, _at_most(_FACTS, sources.facts, claim), _at_most(_EARLIER, earlier, claim), asked)

    @cached_property
    def given(self) -> list[Premise]:
        return [*self.context, *self.facts]

    @cached_property
    def premises(self) -> list[Premise]:
        return [*self.given, *self.earlier]

    @cached_property
    def cases(self) -> list[Premise]:
        """The facts that are no rule."""
        return [each for each in self.facts if not is_held_back(each.text)]

    def cases_beside(self, rule: Premise, others: Sequence[Premise] = ()) -> list[str]:
        """What the rule may be applied to."""
        found = [*self.cases, *(each for each in others if not each.states_a_rule)]
        return [each.text for each in dict.fromkeys(found) if each is not rule]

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
    """Each heading stands once."""
    parts, heading = [], ""
    for premise in premises:
        others = " ".join(each.text for each in premises if each is not premise)
        text = compared(premise.text, others, claim) if premise.source.origin == "question" else premise.text
        parts += [f"{premise.heading}:"] * (premise.heading not in ("", heading)) + [text]
        heading = premise.heading
    return " ".join(parts)


def _at_most(count: int, premises: Sequence[Premise], claim: str) -> list[Premise]:
    """In their order, and the last among them."""
    if len(premises) <= count:
        return list(premises)
    chosen = {premises[-1], *nearest(premises[-10 * count : -1], claim)[: count - 1]}
    return [each for each in premises if each in chosen]
