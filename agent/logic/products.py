"""A product of two unknowns is linear where the premises fix one of them."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from typing import cast

from .arithmetic import constant
from .formula import Arithmetic, Equal, Formula, Func, Implies, Node, Number, conjoin, conjuncts
from .walk import N, free_variables, map_children, nodes

_ROUNDS = 20  # of values that follow from other values


def with_linear_products(premises: Sequence[Formula], conclusion: Formula) -> tuple[list[Formula], Formula]:
    """Each formula keeps the values that it uses as a condition, so that a proof still needs their premises."""
    values = _fixed(premises)

    def linear(formula: Formula, *, is_given: bool) -> Formula:
        used: dict[Func, Fraction] = {}
        plain = _linear(formula, values, used)
        fixed = [Equal(term, Number(value)) for term, value in used.items()]
        return formula if not used else Implies(conjoin(fixed), plain) if is_given else conjoin([*fixed, plain])

    def premise(formula: Formula) -> Formula:
        return conjoin(linear(each, is_given=True) for each in conjuncts(formula))

    return list(map(premise, premises)), linear(conclusion, is_given=False)


def _fixed(premises: Sequence[Formula]) -> dict[Func, Fraction]:
    equations = [part for each in premises for part in conjuncts(each) if isinstance(part, Equal)]
    sides = [pair for each in equations for pair in ((each.left, each.right), (each.right, each.left))]
    values: dict[Func, Fraction] = {}
    for _ in range(_ROUNDS):
        count = len(values)
        for term, other in sides:
            with suppress(ZeroDivisionError):
                value = constant(_with_values(other, values))
                if isinstance(term, Func) and term not in values and value is not None and abs(value) < 10**50:
                    values[term] = value
        if len(values) == count:
            break
    return values


def _with_values(node: N, values: Mapping[Func, Fraction]) -> N:
    if isinstance(node, Func) and node in values:
        return cast(N, Number(values[node]))
    return map_children(node, lambda each: _with_values(each, values))


def _linear(node: N, values: Mapping[Func, Fraction], used: dict[Func, Fraction]) -> N:
    def has_unknowns(term: Node) -> bool:
        return any(isinstance(each, Func) for each in nodes(term)) or bool(free_variables(term))

    if (
        isinstance(node, Arithmetic)
        and has_unknowns(node.right)
        and (node.sign == "/" or (node.sign == "*" and has_unknowns(node.left)))
    ):
        used |= {each: values[each] for each in nodes(node) if isinstance(each, Func) and each in values}
        return cast(N, _with_values(node, values))
    return map_children(node, lambda each: _linear(each, values, used))
