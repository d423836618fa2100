"""Formula tree to Unicode notation, which the parser reads back to the same tree."""

import re
from collections.abc import Callable
from typing import assert_never

from .arithmetic import numeral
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

_SIGNS = {And: "∧", Or: "∨", Xor: "⊕", Implies: "→", Iff: "↔"}
_PLAIN_NAME = re.compile(r"\w(?:\w|[-.](?=\w)|['’+])*")
_ARITHMETICAL = re.compile(r"(?:0|[1-9][0-9]*)(?:\.[0-9]+)?|[0-9.+-]*\+[0-9.+-]*")
_RESERVED = re.compile(
    r"(?:and|or|not|xor|nand|nor|iff|implies|AND|OR|NOT|XOR|NAND|NOR|IFF|IMPLIES)\b|(?:[tT]rue|[fF]alse)$"
)
_PREFIXES = ("Not", "And", "Or", "Xor", "Nand", "Nor", "Implies", "Iff", "Equivalent", "ForAll", "Forall", "Exists")


def to_unicode(node: Node) -> str:
    return _show(node, frozenset())


def _show(node: Node, bound: frozenset[str]) -> str:
    match node:
        case Var(name):
            return name
        case Func(name, args) | Atom(name, args):
            listed = f"({', '.join(_show(arg, bound) for arg in args)})" if args else ""
            is_numeral = isinstance(node, Func) and not args and _ARITHMETICAL.fullmatch(name)
            return f'"{name}"' if is_numeral else _name(name, bound, len(args)) + listed
        case Quote(body):
            return f"⌜{_show(body, bound)}⌝"
        case Number(number, spelling):
            return spelling or numeral(number)
        case Arithmetic():
            return spelled_sum(node, lambda term: _show(term, bound))
        case Compare(sign, left, right):
            return f"{_show(left, bound)} {sign} {_show(right, bound)}"
        case Not(Compare() as body):
            return f"¬({_show(body, bound)})"
        case Truth(value):
            return "⊤" if value else "⊥"
        case Equal(left, right):
            return f"{_show(left, bound)} = {_show(right, bound)}"
        case Not(Equal(left, right)):
            return f"{_show(left, bound)} ≠ {_show(right, bound)}"
        case Not(body):
            return "¬" + _operand(body, bound)
        case ForAll(var, body) | Exists(var, body):
            return f"{'∀' if isinstance(node, ForAll) else '∃'}{var.name} {_operand(body, bound | {var.name})}"
        case And(parts) | Or(parts):
            return f" {_SIGNS[type(node)]} ".join(_operand(part, bound) for part in parts)
        case Implies(left, right) | Iff(left, right):
            sides = (_show(s, bound) if isinstance(s, And | Or) else _operand(s, bound) for s in (left, right))
            return f" {_SIGNS[type(node)]} ".join(sides)
        case Xor(left, right):
            return f"{_operand(left, bound)} ⊕ {_operand(right, bound)}"
    assert_never(node)


def spelled_sum(term: Arithmetic, spell: Callable[[Term], str]) -> str:
    """With brackets where the signs need them."""

    def binding(part: Term) -> int:
        if isinstance(part, Arithmetic):
            return int(part.sign in "*/")
        return 0 if isinstance(part, Number) and term.sign in "*/" and "/" in numeral(part.value) else 2

    left = f"({spell(term.left)})" if binding(term.left) < binding(term) else spell(term.left)
    right = f"({spell(term.right)})" if binding(term.right) <= binding(term) else spell(term.right)
    return f"{left} {term.sign} {right}"


def _operand(formula: Formula, bound: frozenset[str]) -> str:
    text = _show(formula, bound)
    return f"({text})" if type(formula) in _SIGNS else text


def _name(name: str, bound: frozenset[str], arity: int) -> str:
    """Quote a name that would otherwise read as a keyword or a variable."""
    truth_value = name.lower() in ("true", "false")
    reserved = _RESERVED.match(name) and not (arity and truth_value)
    is_an_operator = arity and name in _PREFIXES and (name, arity) != ("Exists", 1)
    if _PLAIN_NAME.fullmatch(name) and not (reserved or is_an_operator) and (arity or name not in bound):
        return name
    return '"' + re.sub(r'(["\\])', r"\\\1", name) + '"'
