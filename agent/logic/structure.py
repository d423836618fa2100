"""Finite structures, and the evaluation of formulas in them without a solver."""

import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import assert_never

from .formula import (
    And,
    Atom,
    Equal,
    Exists,
    ForAll,
    Formula,
    Func,
    Iff,
    Implies,
    Not,
    Or,
    Sort,
    Term,
    Truth,
    Var,
    Xor,
)

# A predicate or function, and the elements that it is applied to.
Entry = tuple[str, tuple[int, ...]]


@dataclass(frozen=True)
class Structure:
    """Elements are numbers. What `facts` does not list is false."""

    elements: Mapping[Sort, Sequence[int]]
    values: Mapping[Entry, int]
    facts: frozenset[Entry]

    def satisfies(self, formula: Formula, deadline: float = float("inf")) -> bool:
        return evaluate(formula, self.elements, self.values.__getitem__, self.facts.__contains__, deadline)


def evaluate(
    formula: Formula,
    elements: Mapping[Sort, Sequence[int]],
    value_of: Callable[[Entry], int],
    is_fact: Callable[[Entry], bool],
    deadline: float,
) -> bool:
    """The truth value of a formula without quotes. Raises TimeoutError at the (monotonic) deadline."""

    def value(term: Term, scope: dict[str, int]) -> int:
        if isinstance(term, Var):
            return scope[term.name]
        assert isinstance(term, Func)
        return value_of((term.name, tuple(value(arg, scope) for arg in term.args)))

    def holds(formula: Formula, scope: dict[str, int]) -> bool:
        match formula:
            case Atom(name, args):
                return is_fact((name, tuple(value(arg, scope) for arg in args)))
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
            case Equal(left, right):
                return value(left, scope) == value(right, scope)
            case Truth(truth):
                return truth
        assert_never(formula)

    return holds(formula, {})
