"""A rule while its page is being read. Later sentences may narrow it."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from ..logic.formula import Atom, Formula, Implies, Not, conjoin, conjuncts, negate
from ..logic.walk import atoms
from .passages import Passage
from .rulebook import Variable
from .simplifying import ALWAYS, NEVER, simplified


@dataclass(frozen=True)
class Exemption:
    case: Formula  # in which the rule does not apply
    source: str
    denies: bool = True  # Then its outcome is refused. Otherwise another rule says what happens.


@dataclass(eq=False)
class Draft:
    passage: Passage
    source: str
    given: Formula
    outcome: Variable
    then: Formula
    duty: Formula | None = None  # what it asks for, if it is a "must"
    is_implied: bool = False
    exemptions: list[Exemption] = field(default_factory=list)

    @property
    def holds(self) -> bool:
        return not isinstance(self.then, Not)

    @property
    def applies(self) -> Formula:
        return simplified(conjoin([self.given, *(negate(each.case) for each in self.exemptions)]))

    def formulas(self) -> Iterator[tuple[Formula, str]]:
        """Each with its source: the rule, and the refusals that follow from its exceptions."""
        sources = dict.fromkeys([self.source, *(each.source for each in self.exemptions)])
        if self.applies != NEVER:
            yield _rule(self.applies, self.then), " ".join(sources)
        kind = [each for each in conjuncts(self.given) if any(atoms(each))]  # of case, whatever its amounts
        for each in self.exemptions:
            if each.denies and self.holds and (case := simplified(conjoin([*kind, each.case]))) != NEVER:
                yield _rule(case, Not(Atom(self.outcome.name))), " ".join(dict.fromkeys([self.source, each.source]))


def _rule(given: Formula, then: Formula) -> Formula:
    return then if given == ALWAYS else Implies(given, then)
