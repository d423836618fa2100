"""Is `Gx` a proposition, or G said of x? The formulas of one problem settle that together."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal

from .formula import Atom, Equal, Exists, ForAll, Formula, Func, Node
from .parser import JUXTAPOSED
from .unicode import to_unicode
from .walk import atoms, idle_quantifiers, nodes

Notation = Literal["auto", "standard", "textbook"]


def needs_textbook_reading(formulas: Sequence[Formula]) -> bool:
    """Does a quantifier, in the standard reading, miss a variable that is written right after a capital?"""
    for formula in formulas:
        bound = {node.var.name for node in nodes(formula) if isinstance(node, ForAll | Exists)}
        if any(set(letters) <= bound for _, letters in _juxtaposed(formula)):
            return True
        if any(idle.var.name in set(letters) for idle in idle_quantifiers(formula) for _, letters in _juxtaposed(idle)):
            return True
    return False


def textbook_note(standard: Sequence[Formula]) -> str | None:
    """For formulas that were given the textbook reading."""
    for atom, letters in (each for formula in standard for each in _juxtaposed(formula)):
        return f"Read in textbook notation: {atom.name} is {atom.name[0]}({', '.join(letters)})."
    return None


def standard_note(formulas: Sequence[Formula]) -> str | None:
    """For `Fa` beside `a = b`, or beside `F(x)`, where the other reading may well be meant."""
    everything = [node for formula in formulas for node in nodes(formula)]
    names = (node.name for node in everything if isinstance(node, Atom | Func) and not node.args)
    if name := next(
        (each for each in names if re.fullmatch(r"[A-Z][a-z]?(?:v[A-Z][a-z]?)+|[0-9]+-[0-9]+", each)), None
    ):
        return f"{name} was read as one name. If it has an operator inside, put spaces around that."
    equated = {side for node in everything if isinstance(node, Equal) for side in (node.left, node.right)}
    predicates = {node.name for node in everything if isinstance(node, Atom) and node.args}
    for atom, letters in (each for formula in formulas for each in _juxtaposed(formula)):
        if atom.name[0] in predicates or not equated.isdisjoint(map(Func, letters)):
            applied = to_unicode(Atom(atom.name[0], tuple(map(Func, letters))))
            return f"{atom.name} was read as a proposition. For {applied}, choose the textbook notation."
    return None


def _juxtaposed(node: Node) -> Iterator[tuple[Atom, str]]:
    for atom in atoms(node):
        if not atom.args and (found := JUXTAPOSED.fullmatch(atom.name)):
            yield atom, found[2]
