"""What a claim itself says of the case that it is about: its conditions, and the kind of thing that it names."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from ..discourse.questions import AUXILIARY
from ..english.modifiers import has_topic
from ..english.words import content_stems, occurrences
from ..logic.formula import Atom
from .amounts import amounts
from .claims import Assertion
from .facts import Account, Stated
from .rulebook import Rulebook, Variable


@dataclass
class Suppositions:
    book: Rulebook
    account: Account
    assertion: Assertion

    @cached_property
    def limits(self) -> Account:
        return Account.supposing(self.assertion.limits)

    @cached_property
    def _conditions(self) -> Account:
        return Account.supposing(self.assertion.supposed)

    def plainly(self, variables: Sequence[Variable]) -> list[Stated]:
        """In the policy's own words."""
        return self._conditions.about([e for e in variables if e.type == "number" or self._conditions.mentions(e)])

    def reworded(self, variables: Sequence[Variable]) -> list[Stated]:
        """With no word in common, the judge takes "not delivered" for "not handed in"."""
        said = set(content_stems(" ".join(self.assertion.supposed)))
        return self._conditions.about([e for e in variables if said.intersection(content_stems(e.description))])

    def priced(self, variables: Sequence[Variable]) -> list[Stated]:
        """ "£5 for a key fob" says what it is the price of."""
        clause = self.assertion.clause
        is_a_price = any(each.quantity.unit.is_money for each in amounts(clause))
        kinds = (each for each in variables if is_a_price and re.match(r"it is an? ", each.description))
        return self._stated([e for e in kinds if set(content_stems(e.description)) <= set(content_stems(clause))])

    def named(self, variables: Sequence[Variable]) -> list[Stated]:
        """ "Your replacement card is free" is about a replacement card."""
        kinds = (each for each in variables if each.name not in self.book.defined)
        return self._stated([each for each in kinds if _names(self.assertion.clause, each.description)])

    def _stated(self, kinds: Sequence[Variable]) -> list[Stated]:
        named = (each for each in kinds if each.type == "boolean" and not self._has_another(each))
        return [Stated(Atom(each.name), self.assertion.text) for each in named]

    def _has_another(self, kind: Variable) -> bool:
        """With a Saver ticket, "your Flexi ticket" is a mistake."""
        if not re.search(r"(?i)\byour\b", self.assertion.clause) or self.account.mentions(kind):
            return False
        alike = rf"it is an? \S+ {re.escape(kind.description.split()[-1])}"
        return any(re.fullmatch(alike, e.description) and self.account.mentions(e) for e in self.book.variables)


def _names(clause: str, description: str) -> bool:
    """A claim about the customer names a charge anywhere, and any other kind only as its subject."""
    if not (kind := re.fullmatch(r"it is (?:an? )?(.+)|the (\w+) is ([A-Z]\w*)", description)):
        return False
    is_personal = re.search(r"(?i)\b(?:your?|it|that|he|she)\b", clause)
    is_a_charge = description.startswith("it is a") and has_topic(description.split()[-1], "possession")
    scope = re.split(rf"'ll\b|\b{AUXILIARY}", clause, maxsplit=1)[0] if is_personal and not is_a_charge else clause
    return (
        bool(occurrences(content_stems(kind[1]), content_stems(scope))) if kind[1] else f"{kind[2]} {kind[3]}" in scope
    )
