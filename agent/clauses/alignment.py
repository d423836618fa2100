"""An argument's form, once the clauses that are about one matter are written alike."""

from collections.abc import Iterable

from ..logic.formula import Atom, Formula, Not, negate
from ..logic.walk import map_children
from .pairing import Pair
from .reader import Reading


def aligned(reading: Reading, alike: Iterable[tuple[Pair, bool]], rules: Iterable[Formula] = ()) -> list[Formula]:
    """The rules, and then its formulas. Of two such clauses, that of a rule stands for both."""
    formulas, done = [*rules, *reading.translation.formulas], set[Atom]()
    for pair, agree in alike:
        old, new = sorted(
            (pair.given, pair.then), key=lambda each: (each.is_general, each.sentence in reading.rules, -each.sentence)
        )
        atom, other = reading.atom(old, pair.individual), reading.atom(new, pair.individual)
        if atom not in done:
            done.add(atom)
            formulas = [_with(each, atom, other, agree=agree, for_all=old.is_general) for each in formulas]
    return formulas


def _with(formula: Formula, old: Atom, new: Atom, *, agree: bool, for_all: bool) -> Formula:
    def changed(node: Formula) -> Formula:
        if isinstance(node, Atom) and (node == old or (for_all and node.name == old.name)):
            found = Atom(new.name, node.args) if for_all else new
            return found if agree else Not(found)
        return negate(changed(node.body)) if isinstance(node, Not) else map_children(node, changed)

    return changed(formula)
