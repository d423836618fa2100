"""Exact numbers: their values, their spelling, and what keeps a problem within linear arithmetic."""

import operator
from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from typing import cast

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
    Inequality,
    Node,
    Not,
    Number,
    Operator,
    Or,
    Sort,
    Term,
    Xor,
)
from .walk import N, free_variables, map_children, nodes, substitute

MAX_DIGITS = 100
OPERATIONS: dict[Operator, Callable[[Fraction, Fraction], Fraction]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
}
INEQUALITIES: dict[Inequality, Callable[[Fraction, Fraction], bool]] = {
    "<": operator.lt,
    "≤": operator.le,
    ">": operator.gt,
    "≥": operator.ge,
}
OPPOSITES: dict[Inequality, Inequality] = {"<": "≥", "≤": ">", ">": "≤", "≥": "<"}


def numeral(value: Fraction) -> str:
    """A decimal where one is exact, and otherwise a fraction."""
    bits = value.denominator.bit_length()
    if 10**bits % value.denominator:
        return str(value)
    digits = str(abs(value.numerator) * 10**bits // value.denominator).rjust(bits + 1, "0")
    return "-" * (value < 0) + f"{digits[:-bits]}.{digits[-bits:]}".rstrip("0").rstrip(".")


def constant(term: Node) -> Fraction | None:
    """The value of a term made of numerals alone. Raises ZeroDivisionError."""
    if isinstance(term, Arithmetic):
        left, right = constant(term.left), constant(term.right)
        return None if left is None or right is None else OPERATIONS[term.sign](left, right)
    return term.value if isinstance(term, Number) else None


def has_numbers(formulas: Iterable[Node]) -> bool:
    return any(isinstance(node, Number | Arithmetic | Compare) for formula in formulas for node in nodes(formula))


def numerals_as_names(node: N) -> N:
    return cast(N, Func(numeral(node.value))) if isinstance(node, Number) else map_children(node, numerals_as_names)


def beyond_linear(formulas: Iterable[Formula]) -> tuple[Arithmetic, str] | None:
    """A term that linear arithmetic cannot decide, and why."""
    terms = [node for formula in formulas for node in nodes(formula) if isinstance(node, Arithmetic)]
    for term in reversed(terms):  # Inner terms come first, so no division by zero is ever worked out.
        left, right = constant(term.left), constant(term.right)
        if term.sign == "/" and not right:
            return term, "divides by an unknown, which is not linear" if right is None else "divides by zero"
        if term.sign == "*" and left is None and right is None:
            return term, "multiplies two unknowns, which is not linear"
        if any(each and max(abs(each.numerator), each.denominator) > 10 ** (2 * MAX_DIGITS) for each in (left, right)):
            return term, f"has a value of more than {2 * MAX_DIGITS} digits"
    return None


def without_defined_numbers(formula: Formula) -> Formula:
    """∀n (age(x) = n → n > 3) needs no quantifier over numbers: it says that age(x) > 3."""
    formula = map_children(formula, without_defined_numbers)
    if not (isinstance(formula, ForAll | Exists) and formula.var.sort is Sort.NUMBER):
        return formula
    inner = {node.var.name for node in nodes(formula) if isinstance(node, ForAll | Exists)}
    for guard in _guards(formula.body, isinstance(formula, Exists)):
        sides = [(guard.left, guard.right), (guard.right, guard.left)] if isinstance(guard, Equal) else []
        for one, other in sides:
            if one == formula.var and not _names(other) & inner and _is_bound_once(formula):
                return substitute(formula.body, {formula.var.name: other})
    return formula


def has_finite_range(formula: Formula, positive: bool = True) -> bool:
    """If it comes out true with its number variables ranging over the numbers in the facts, is it true?

    That holds where a quantifier only asks for a witness, or speaks only of the numbers in some fact.
    """
    match formula:
        case ForAll(var, body) | Exists(var, body):
            is_existential = isinstance(formula, Exists)
            if var.sort is Sort.NUMBER and is_existential != positive:
                facts = (
                    g for g in _guards(body, is_existential) if isinstance(g, Atom) and g.name != INTEGER_PREDICATE
                )
                if not (any(var in fact.args for fact in facts) and _is_bound_once(formula)):
                    return False
            return has_finite_range(body, positive)
        case Not(body):
            return has_finite_range(body, not positive)
        case And(parts) | Or(parts):
            return all(has_finite_range(part, positive) for part in parts)
        case Implies(left, right):
            return has_finite_range(left, not positive) and has_finite_range(right, positive)
        case Iff(left, right) | Xor(left, right) if quantifies_numbers(formula):
            sides = [side for side in (left, right) if quantifies_numbers(side)]
            is_flat = not any(isinstance(node, Iff | Xor) for side in sides for node in nodes(side))
            return is_flat and all(has_finite_range(side, sign) for side in sides for sign in (True, False))
    return True


def quantifies_numbers(formula: Formula) -> bool:
    return any(isinstance(node, ForAll | Exists) and node.var.sort is Sort.NUMBER for node in nodes(formula))


def _guards(formula: Formula, truth: bool) -> Iterator[Atom | Equal]:
    """The atoms that are true, of something, whenever the formula has this truth value."""
    match formula, truth:
        case (Atom() | Equal() as atom, True):
            yield atom
        case Not(body), _:
            yield from _guards(body, not truth)
        case (And(parts), True) | (Or(parts), False):
            yield from (guard for part in parts for guard in _guards(part, truth))
        case Implies(left, right), False:
            yield from (*_guards(left, True), *_guards(right, False))
        case (Exists(_, body), True) | (ForAll(_, body), False):
            yield from _guards(body, truth)


def _is_bound_once(formula: ForAll | Exists) -> bool:
    return all(not isinstance(node, ForAll | Exists) or node.var != formula.var for node in nodes(formula.body))


def _names(term: Term) -> set[str]:
    return {var.name for var in free_variables(term)}
