"""Finite structures, and the evaluation of formulas in them without a solver."""

import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import assert_never

from .arithmetic import INEQUALITIES, OPERATIONS
from .formula import (
    INTEGER_PREDICATE,
    And,
    Arithmetic,
    Atom,
    Compare,
    Equal,
    Exists,
    ForAll,
    Formula,
    Func,
    Iff,
    Implies,
    Not,
    Number,
    Or,
    Sort,
    Term,
    Truth,
    Var,
    Xor,
)

# A number is a Fraction. Anything else is known by a serial number.
Element = int | Fraction
# A predicate or function, and the elements that it is applied to.
Entry = tuple[str, tuple[Element, ...]]


@dataclass(frozen=True)
class Structure:
    """What `facts` does not list is false. Of the numbers, `elements` has those that a variable needs to try."""

    elements: Mapping[Sort, Sequence[Element]]
    values: Mapping[Entry, Element]
    facts: frozenset[Entry]

    def satisfies(self, formula: Formula, deadline: float = float("inf")) -> bool:
        return evaluate(formula, self.elements, self.values.__getitem__, self.facts.__contains__, deadline)


def evaluate(
    formula: Formula,
    elements: Mapping[Sort, Sequence[Element]],
    value_of: Callable[[Entry], Element],
    is_fact: Callable[[Entry], bool],
    deadline: float,
    on_relation: Callable[[Compare | Equal, Element, Element], None] = lambda *_: None,
) -> bool:
    """The truth value of a formula without quotes. Raises TimeoutError at the (monotonic) deadline."""

    def value(term: Term, scope: dict[str, Element]) -> Element:
        if isinstance(term, Var):
            return scope[term.name]
        if isinstance(term, Number):
            return term.value
        if isinstance(term, Arithmetic):
            return OPERATIONS[term.sign](Fraction(value(term.left, scope)), Fraction(value(term.right, scope)))
        assert isinstance(term, Func)
        return value_of((term.name, tuple(value(arg, scope) for arg in term.args)))

    def holds(formula: Formula, scope: dict[str, Element]) -> bool:
        match formula:
            case Atom(name, args):
                values = tuple(value(arg, scope) for arg in args)
                if name == INTEGER_PREDICATE and len(values) == 1 and isinstance(values[0], Fraction):
                    return values[0].denominator == 1
                return is_fact((name, values))
            case Not(body):
                return not holds(body, scope)
            case And(parts):
                return all(holds(part, scope) for part in parts)
            case Or(parts):
                return any(holds(part, scope) for part in parts)
            case Implies(left, right):
                return not holds(left, scope) or holds(right, scope)
            case ForAll(var, body) | Exists(var, body):
                if time.monotonic() > deadline:
                    raise TimeoutError
                cases = (holds(body, {**scope, var.name: element}) for element in elements[var.sort])
                return all(cases) if isinstance(formula, ForAll) else any(cases)
            case Iff(left, right):
                return holds(left, scope) == holds(right, scope)
            case Xor(left, right):
                return holds(left, scope) != holds(right, scope)
            case Equal(left, right) | Compare(_, left, right):
                one, other = value(left, scope), value(right, scope)
                on_relation(formula, one, other)
                if isinstance(formula, Equal):
                    return one == other
                return INEQUALITIES[formula.sign](Fraction(one), Fraction(other))
            case Truth(truth):
                return truth
        assert_never(formula)

    return holds(formula, {})
