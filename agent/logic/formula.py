"""The immutable formula tree."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum
from fractions import Fraction
from typing import Literal

from ..errors import InputError

# The predicate that links a quoted statement to its content.
TRUTH_PREDICATE = "True"
# Of a number, this predicate has its usual meaning.
INTEGER_PREDICATE = "Integer"

Operator = Literal["+", "-", "*", "/"]
Inequality = Literal["<", "≤", ">", "≥"]


class LogicError(InputError):
    """A formula that is not well formed."""


class Sort(StrEnum):
    INDIVIDUAL = "Individual"
    STATEMENT = "Statement"
    NUMBER = "Real"


@dataclass(frozen=True, slots=True)
class Var:
    name: str
    sort: Sort = Sort.INDIVIDUAL


@dataclass(frozen=True, slots=True)
class Func:
    """A function applied to terms. With no arguments it is a constant."""

    name: str
    args: tuple["Term", ...] = ()


@dataclass(frozen=True, slots=True)
class Quote:
    """A formula used as a term: what is said or believed, opaque to the logic."""

    body: "Formula"


@dataclass(frozen=True, slots=True)
class Number:
    value: Fraction
    spelling: str = field(default="", compare=False)  # if unusual. As names, 1.10 and 1.1 differ.


@dataclass(frozen=True, slots=True)
class Arithmetic:
    sign: Operator
    left: "Term"
    right: "Term"


@dataclass(frozen=True, slots=True)
class Compare:
    sign: Inequality
    left: "Term"
    right: "Term"


@dataclass(frozen=True, slots=True)
class Atom:
    name: str
    args: tuple["Term", ...] = ()


@dataclass(frozen=True, slots=True)
class Equal:
    left: "Term"
    right: "Term"


@dataclass(frozen=True, slots=True)
class Truth:
    value: bool


@dataclass(frozen=True, slots=True)
class Not:
    body: "Formula"


@dataclass(frozen=True, slots=True)
class _Junction:
    parts: tuple["Formula", ...]

    def __post_init__(self) -> None:
        if len(self.parts) < 2:
            raise LogicError(f"{type(self).__name__} needs at least two parts")


@dataclass(frozen=True, slots=True)
class And(_Junction):
    pass


@dataclass(frozen=True, slots=True)
class Or(_Junction):
    pass


@dataclass(frozen=True, slots=True)
class Xor:
    left: "Formula"
    right: "Formula"


@dataclass(frozen=True, slots=True)
class Implies:
    left: "Formula"
    right: "Formula"


@dataclass(frozen=True, slots=True)
class Iff:
    left: "Formula"
    right: "Formula"


@dataclass(frozen=True, slots=True)
class ForAll:
    var: Var
    body: "Formula"


@dataclass(frozen=True, slots=True)
class Exists:
    var: Var
    body: "Formula"


Term = Var | Func | Quote | Number | Arithmetic
Formula = Atom | Equal | Compare | Truth | Not | And | Or | Xor | Implies | Iff | ForAll | Exists
Node = Term | Formula


def conjoin(parts: Iterable[Formula]) -> Formula:
    """The flat conjunction of any number of formulas, without repeats."""
    flat = dict.fromkeys(piece for part in parts for piece in conjuncts(part) if piece != Truth(True))
    return And(tuple(flat)) if len(flat) > 1 else next(iter(flat), Truth(True))


def disjoin(parts: Iterable[Formula]) -> Formula:
    """The flat disjunction of any number of formulas, without repeats."""
    flat = dict.fromkeys(piece for part in parts for piece in (part.parts if isinstance(part, Or) else (part,)))
    return Or(tuple(flat)) if len(flat) > 1 else next(iter(flat), Truth(False))


def conjuncts(formula: Formula) -> list[Formula]:
    if isinstance(formula, And):
        return [piece for part in formula.parts for piece in conjuncts(part)]
    return [formula]


def negate(formula: Formula) -> Formula:
    return formula.body if isinstance(formula, Not) else Not(formula)


def bind(quantifier: type[ForAll] | type[Exists], variables: Iterable[Var], body: Formula) -> Formula:
    for var in reversed(list(variables)):
        body = quantifier(var, body)
    return body


def unbind(quantifier: type[ForAll] | type[Exists], formula: Formula) -> tuple[list[Var], Formula]:
    """The leading variables that `quantifier` binds, and what is left under them."""
    variables = []
    while isinstance(formula, ForAll | Exists) and isinstance(formula, quantifier):
        variables.append(formula.var)
        formula = formula.body
    return variables, formula
