"""Arity, scope and sort checks over the formulas of one argument (NL2FOL's Algorithm 2).

Every place that can hold a term is a slot. Slots that must agree are unified, and each class of
slots then holds individuals, statements or numbers. The sorts also settle what the notation leaves open:
whether `Safe(diet)` in `Says(al, Safe(diet))` is a function's value or a quoted formula, and whether the
numeral in `Room(101)` is a number or, where nothing is ever reckoned with it, only a name.
"""

import re
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, cast

from .arithmetic import numeral
from .formula import (
    Arithmetic,
    Atom,
    Compare,
    Equal,
    Exists,
    ForAll,
    Formula,
    Func,
    LogicError,
    Node,
    Number,
    Quote,
    Sort,
    Term,
    Var,
)
from .unicode import to_unicode
from .walk import children, free_variables, map_children, nodes

_VARIABLE_LIKE = re.compile(r"[xyz]\d?")
Scope = Mapping[str, Hashable]


@dataclass
class _Slots:
    """A class of unified slots, with one witness for each sort that it is known to hold."""

    known: dict[Sort, Term] = field(default_factory=dict)
    capitalised: set[bool] = field(default_factory=set)  # for each such term: does it take arguments?
    members: list[Hashable] = field(default_factory=list)
    uses: set[Literal["arithmetic", "equated to a numeral", "variable"]] = field(default_factory=set)

    @property
    def sort(self) -> Sort:
        if "arithmetic" in self.uses or self.uses == {"equated to a numeral"}:
            return Sort.NUMBER
        guess = Sort.STATEMENT if self.capitalised == {True} else Sort.INDIVIDUAL
        return next(iter(self.known), guess)


class Sorting:
    """The sorts of one set of formulas. Raises LogicError if they have none."""

    def __init__(self, formulas: Sequence[Formula]) -> None:
        self._first_use: dict[tuple[bool, str], Atom | Func] = {}
        self._classes: dict[Hashable, _Slots] = {}
        self._predicates = {
            (n.name, len(n.args)) for formula in formulas for n in nodes(formula) if isinstance(n, Atom)
        }
        for formula in formulas:
            _check_closed(formula)
            self._visit(formula, {})

    def sorted(self, formula: Formula) -> Formula:
        """One of the formulas, with each variable's sort filled in and each statement quoted."""
        return cast(Formula, self._rebuild(formula, {}))

    def argument_sorts(self, name: str, arity: int) -> tuple[Sort, ...]:
        return tuple(self._slots((name, arity, index)).sort for index in range(arity))

    def result_sort(self, name: str, arity: int) -> Sort:
        return self._slots((name, arity)).sort

    def _slots(self, slot: Hashable) -> _Slots:
        return self._classes.setdefault(slot, _Slots(members=[slot]))

    def _visit(self, node: Node, scope: Scope) -> None:
        match node:
            case ForAll(var, body) | Exists(var, body):
                self._slots(id(node)).uses.add("variable")
                self._visit(body, {**scope, var.name: id(node)})
            case Equal(left, right) | Compare(_, left, right) | Arithmetic(_, left, right):
                for side in (left, right):
                    slots = self._slots(self._slot_of(side, scope))
                    if isinstance(side, Func | Number):
                        slots.known.setdefault(Sort.INDIVIDUAL, side)
                    if isinstance(side, Number) or not isinstance(node, Equal):
                        slots.uses.add("equated to a numeral" if isinstance(node, Equal) else "arithmetic")
                self._unify(self._term(left, scope), self._term(right, scope), node)
            case Atom(name, args) | Func(name, args):
                self._check_arity(node)
                for index, arg in enumerate(args):
                    self._unify((name, len(args), index), self._term(arg, scope), node)
            case _:
                for child in children(node):
                    self._visit(child, scope)

    def _slot_of(self, term: Term, scope: Scope) -> Hashable:
        if isinstance(term, Var):
            return scope[term.name]
        if isinstance(term, Number | Arithmetic):  # Each use of a numeral has the sort of its own place.
            return "term", id(term)
        return (term.name, len(term.args)) if isinstance(term, Func) else term

    def _term(self, term: Term, scope: Scope) -> Hashable:
        self._visit(term, scope)
        slots = self._slots(slot := self._slot_of(term, scope))
        if isinstance(term, Quote) or (isinstance(term, Func) and self._is_predicate(term)):
            slots.known.setdefault(Sort.STATEMENT, term)
        elif isinstance(term, Func) and term.name[0].isupper():
            slots.capitalised.add(bool(term.args))
        elif isinstance(term, Func | Number | Arithmetic):
            slots.known.setdefault(Sort.INDIVIDUAL, term)
        if isinstance(term, Arithmetic):
            slots.uses.add("arithmetic")
        return slot

    def _is_predicate(self, node: Atom | Func) -> bool:
        return (node.name, len(node.args)) in self._predicates

    def _unify(self, one: Hashable, other: Hashable, place: Node) -> None:
        kept, merged = sorted((self._slots(one), self._slots(other)), key=lambda slots: -len(slots.members))
        if kept is not merged:
            kept.known = merged.known | kept.known
            kept.capitalised |= merged.capitalised
            kept.uses |= merged.uses
            kept.members += merged.members
            self._classes.update(dict.fromkeys(merged.members, kept))
        if "arithmetic" in kept.uses and Sort.STATEMENT in kept.known:
            raise LogicError(
                f"sort error in {to_unicode(place)}: {to_unicode(kept.known[Sort.STATEMENT])} is a statement, "
                "and also stands for a number. Use different symbols for the two"
            )
        if len(kept.known) > 1:
            raise LogicError(
                f"sort error in {to_unicode(place)}: one place holds both an individual, "
                f"{to_unicode(kept.known[Sort.INDIVIDUAL])}, and a statement, "
                f"{to_unicode(kept.known[Sort.STATEMENT])}. Use different symbols for the two"
            )

    def _check_arity(self, use: Atom | Func) -> None:
        first = self._first_use.setdefault((self._is_predicate(use), use.name), use)
        if len(first.args) != len(use.args):
            raise LogicError(
                f"{use.name} takes {len(first.args)} argument(s) in {to_unicode(first)} "
                f"but {len(use.args)} in {to_unicode(use)}. Give it one arity, or use two names"
            )

    def _rebuild(self, node: Node, scope: Mapping[str, Var]) -> Node:
        if isinstance(node, Var):
            return scope[node.name]
        if isinstance(node, Number) and self._slots(("term", id(node))).sort is not Sort.NUMBER:
            return Func(node.spelling or numeral(node.value))
        if isinstance(node, ForAll | Exists):
            var = Var(node.var.name, self._slots(id(node)).sort)
            return type(node)(var, cast(Formula, self._rebuild(node.body, {**scope, var.name: var})))
        node = map_children(node, lambda child: self._rebuild(child, scope))
        if isinstance(node, Func) and self._slots((node.name, len(node.args))).sort is Sort.STATEMENT:
            return Quote(Atom(node.name, node.args))
        return node


def _check_closed(formula: Formula) -> None:
    """A constant named like a variable, or like one that is bound elsewhere in the formula, is a slip."""
    quantified = {node.var.name for node in nodes(formula) if isinstance(node, ForAll | Exists)}
    constants = [node.name for node in nodes(formula) if isinstance(node, Func) and not node.args]
    loose = [name for name in constants if name in quantified or _VARIABLE_LIKE.fullmatch(name)]
    for name in [var.name for var in free_variables(formula)] + loose:
        raise LogicError(
            f"the variable {name} is free in {to_unicode(formula)}. "
            f"Bind it with ∀{name} or ∃{name}, with brackets around all its uses, or name a constant"
        )
