"""Passes over the formula tree."""

from collections.abc import Callable, Iterator, Mapping
from itertools import combinations, count
from typing import Any, TypeVar, assert_never, cast

from .formula import (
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
    Node,
    Not,
    Number,
    Or,
    Quote,
    Term,
    Truth,
    Var,
    Xor,
)

N = TypeVar("N", bound=Node)


def children(node: Node) -> tuple[Node, ...]:
    match node:
        case Var() | Truth() | Number():
            return ()
        case Func() | Atom():
            return node.args
        case And() | Or():
            return node.parts
        case Quote() | Not() | ForAll() | Exists():
            return (node.body,)
        case Equal() | Compare() | Arithmetic() | Xor() | Implies() | Iff():
            return node.left, node.right
    assert_never(node)


def map_children(node: N, change: Callable[[Any], Any]) -> N:
    """`node` with `change` applied to each of its children."""
    new = tuple(map(change, children(node)))
    build: Any = type(node)
    match node:
        case Var() | Truth() | Number():
            return node
        case Func() | Atom():
            return cast(N, build(node.name, new))
        case Arithmetic() | Compare():
            return cast(N, build(node.sign, *new))
        case And() | Or():
            return cast(N, build(new))
        case ForAll() | Exists():
            return cast(N, build(node.var, *new))
    return cast(N, build(*new))


def nodes(node: Node) -> Iterator[Node]:
    """`node` and all below it, in reading order."""
    stack = [node]
    while stack:
        yield (node := stack.pop())
        stack.extend(reversed(children(node)))


def atoms(node: Node) -> Iterator[Atom]:
    return (each for each in nodes(node) if isinstance(each, Atom))


def symbols(node: Node) -> list[str]:
    """The names of the predicates, functions and constants in `node`, in order and once each."""
    return list(dict.fromkeys(each.name for each in nodes(node) if isinstance(each, Atom | Func)))


def free_variables(node: Node) -> list[Var]:
    if isinstance(node, Var):
        return [node]
    below = dict.fromkeys(var for child in children(node) for var in free_variables(child))
    return [var for var in below if not (isinstance(node, ForAll | Exists) and var.name == node.var.name)]


def idle_quantifiers(node: Node) -> list[ForAll | Exists]:
    """Those that bind nothing."""
    quantified = (each for each in nodes(node) if isinstance(each, ForAll | Exists))
    return [each for each in quantified if all(var.name != each.var.name for var in free_variables(each.body))]


def variable_names() -> Iterator[str]:
    """x, y, z, x1, y1, z1, …"""
    return (f"{letter}{round_ or ''}" for round_ in count() for letter in "xyz")


def substitute(node: N, values: Mapping[str, Term]) -> N:
    """Replace free variables by name, renaming bound ones where they would capture."""
    if isinstance(node, Var):
        return cast(N, values.get(node.name, node))
    if isinstance(node, ForAll | Exists):
        inner = {name: value for name, value in values.items() if name != node.var.name}
        var = node.var
        incoming = {free.name for value in inner.values() for free in free_variables(value)}
        if var.name in incoming:
            taken = incoming | {each.name for each in nodes(node) if isinstance(each, Var | Func)}
            var = Var(next(name for name in variable_names() if name not in taken), var.sort)
            inner[node.var.name] = var
        return cast(N, type(node)(var, substitute(node.body, inner)))
    return map_children(node, lambda child: substitute(child, values))


def replace(node: N, changes: Mapping[Any, Node]) -> N:
    """Replace whole subtrees, with no regard for binding."""
    if node in changes:
        return cast(N, changes[node])
    return map_children(node, lambda child: replace(child, changes))


def rename_symbols(node: N, names: Mapping[str, str]) -> N:
    node = map_children(node, lambda child: rename_symbols(child, names))
    if isinstance(node, Atom | Func):
        return cast(N, type(node)(names.get(node.name, node.name), node.args))
    return node


def canonical(node: N) -> N:
    """`node` with its bound variables named x, y, z… by depth: equal for formulas that differ only in those."""
    taken = {*symbols(node), *(var.name for var in free_variables(node))}

    def visit(node: Node, renamed: dict[str, Var], depth: int) -> Node:
        if isinstance(node, Var):
            return renamed.get(node.name, node)
        if isinstance(node, ForAll | Exists):
            unused = (name for name in variable_names() if name not in taken)
            var = Var(next(name for index, name in enumerate(unused) if index == depth), node.var.sort)
            return type(node)(var, cast(Formula, visit(node.body, renamed | {node.var.name: var}, depth + 1)))
        return map_children(node, lambda child: visit(child, renamed, depth))

    return cast(N, visit(node, {}, 0))


def signed_atoms(formula: Formula, positive: bool = True) -> Iterator[tuple[Atom | Equal | Compare, bool]]:
    """Each atom outside quotes, with whether it is asserted. Under ↔ and ⊕ it comes with both signs."""
    match formula:
        case Atom() | Equal() | Compare():
            yield formula, positive
        case Not(body):
            yield from signed_atoms(body, not positive)
        case Implies(left, right):
            yield from signed_atoms(left, not positive)
            yield from signed_atoms(right, positive)
        case Iff(left, right) | Xor(left, right):
            for atom in dict.fromkeys(atom for side in (left, right) for atom, _ in signed_atoms(side)):
                yield from ((atom, True), (atom, False))
        case And() | Or() | ForAll() | Exists() | Truth():
            for child in children(formula):
                yield from signed_atoms(cast(Formula, child), positive)
        case _:
            assert_never(formula)


def exclusive_or(formula: Formula, *, spare_denials: bool = False) -> Formula:
    """Make each ∨ mean "exactly one". `spare_denials` leaves ¬(A ∨ B), which is "neither"."""
    if spare_denials and isinstance(formula, Not) and isinstance(formula.body, Or):
        return formula
    formula = map_children(formula, lambda child: exclusive_or(child, spare_denials=spare_denials))
    if not isinstance(formula, Or):
        return formula
    if len(formula.parts) == 2:
        return Xor(*formula.parts)
    return And((formula, *(Not(And(pair)) for pair in combinations(formula.parts, 2))))
