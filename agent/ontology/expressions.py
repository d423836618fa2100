"""Axioms and their parts, as trees whose kinds have OWL 2's names."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass


class OutsideOwlError(Exception):
    """A formula for which there is no axiom. The message says why."""


@dataclass(frozen=True)
class Entity:
    kind: str  # Class, ObjectProperty, NamedIndividual or AnonymousIndividual
    name: str


@dataclass(frozen=True)
class Construct:
    kind: str
    parts: tuple["Expression", ...]


Expression = Entity | Construct

THING, NOTHING = Entity("Class", "⊤"), Entity("Class", "⊥")
UNIVERSAL_ROLE = Entity("ObjectProperty", "⊤")


def build(kind: str, *parts: Expression) -> Construct:
    return Construct(kind, parts)


def within(expression: Expression) -> Iterator[Expression]:
    yield expression
    for part in expression.parts if isinstance(expression, Construct) else ():
        yield from within(part)


def role(name: str, *, inverse: bool = False) -> Expression:
    named = Entity("ObjectProperty", name)
    return build("InverseObjectProperty", named) if inverse else named


def intersection(concepts: Iterable[Expression]) -> Expression:
    return _junction("ObjectIntersectionOf", concepts, THING)


def union(concepts: Iterable[Expression]) -> Expression:
    return _junction("ObjectUnionOf", concepts, NOTHING)


def _junction(kind: str, concepts: Iterable[Expression], neutral: Entity) -> Expression:
    nested = (each.parts if isinstance(each, Construct) and each.kind == kind else (each,) for each in concepts)
    flat = dict.fromkeys(part for parts in nested for part in parts if part != neutral)
    return build(kind, *flat) if len(flat) > 1 else next(iter(flat), neutral)


def complement(concept: Expression) -> Expression:
    match concept:
        case Construct("ObjectComplementOf", (inner,)):
            return inner
        case Construct("ObjectSomeValuesFrom", (relation, filler)):
            return build("ObjectAllValuesFrom", relation, complement(filler))
    if concept in (THING, NOTHING):
        return THING if concept == NOTHING else NOTHING
    return build("ObjectComplementOf", concept)
