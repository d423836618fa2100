"""Fills in what a sentence leaves out because it was said before."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from ...english.lexicon import word_class
from ...logic.frames import Part
from ..meaning import (
    Being,
    Clause,
    Denied,
    Elided,
    Entity,
    Event,
    Form,
    Joined,
    Meaning,
    Modal,
    Node,
    Place,
    Quantifier,
    Role,
    entities,
    members,
    parts,
    rewritten,
    walk,
)  # fmt: skip


def filled(meanings: Sequence[Meaning]) -> list[Meaning]:
    done: list[Meaning] = []
    for meaning in meanings:
        gaps = [
            each for each in walk(meaning) if isinstance(each, Elided) or (isinstance(each, Entity) and each.is_elided)
        ]
        for gap in sorted(gaps, key=lambda each: each.place):
            told = [*done[-4:], meaning]
            meaning = rewritten(meaning, partial(_fill, gap=gap, told=told))
        done.append(rewritten(meaning, partial(_with_place, told=[*done[-4:], meaning])))
    return done


def _with_place(node: Any, told: list[Meaning]) -> Any:
    """“Parks there” is “parks behind the mill”, if that is where the same verb was last said to happen."""
    if not isinstance(node, Event) or all(each.key != "there" for each in node.modifiers):
        return node
    earlier = (e for m in told for e in walk(m) if isinstance(e, Event) and e.place < node.place)
    places = [role for e in earlier if e.lemma == node.lemma for role in e.roles if _is_a_place(role)]
    if not places or node.role(places[-1].name):
        return node
    modifiers = tuple(each for each in node.modifiers if each.key != "there")
    return replace(node, roles=(*node.roles, _copy(places[-1], node.place)), modifiers=modifiers)


def _is_a_place(role: Role) -> bool:
    is_definite = all(each.form is Form.NAME or each.quantifier is Quantifier.THE for each in entities(role))
    return is_definite and not role.is_time and role.name.split()[0] in word_class("place_preposition") | {"to"}


def _fill(node: Any, gap: Elided | Entity, told: list[Meaning]) -> Any:
    if type(node) is not type(gap) or node.place != gap.place:
        return node
    return _predicate(node, told) if isinstance(node, Elided) else _noun(node, told)


def _copy(model: Any, gap: Place) -> Any:
    """It gets places of its own, so that its pronouns are resolved afresh."""
    own = {each.place for each in entities(model)}

    def moved(node: Any) -> Any:
        if isinstance(node, Entity) and node.gap_for in own:
            node = replace(node, gap_for=(*gap, *node.gap_for))
        return replace(node, place=(*gap, *node.place)) if hasattr(node, "place") else node

    return rewritten(model, moved)


def _candidates(node: Node, depth: int = 0) -> Iterator[tuple[Meaning, int]]:
    """Each predicate without its negation and modal, and how deep it lies."""
    if isinstance(node, Clause) and node.predicate:
        predicate = node.predicate
        while isinstance(predicate, Denied | Modal) or (
            isinstance(predicate, Event) and predicate.part is Part.OPERATOR
        ):
            predicate = predicate.governed or predicate if isinstance(predicate, Event) else predicate.body
        yield predicate, depth
    if isinstance(node, Joined):
        yield from ((each, depth + 1) for each in members(node) if isinstance(each, Event | Being))
    for part in parts(node):
        yield from _candidates(part, depth + isinstance(node, Entity | Event))


def _predicate(gap: Elided, told: list[Meaning]) -> Meaning:
    """“Hana didn't sign the deed. Victor did.” takes the rest from the latest clause that fits."""
    found = []
    for candidate, depth in (each for meaning in told for each in _candidates(meaning)):
        head = next((each for each in walk(candidate) if isinstance(each, Event | Being | Elided)), None)
        if isinstance(head, Event | Being) and not any(isinstance(each, Elided) for each in walk(candidate)):
            place = head.place if isinstance(head, Event) else head.entity.place
            with_be = isinstance(head, Being) or head.follows_be
            if place < gap.place and (
                with_be == gap.with_be or (isinstance(head, Event) and head.part is Part.VERB and not gap.with_be)
            ):
                found.append((place[0], with_be == gap.with_be, -depth, place, candidate))
    if not found:
        return gap.stand_in
    model: Any = max(found, key=lambda each: each[:4])[4]
    while isinstance(model, Event) and _is_a_request(model):  # "Al was asked to sign, and he did."
        model = model.governed.predicate if isinstance(model.governed, Clause) else model.governed
    model = _copy(model, gap.place)
    if not isinstance(model, Event):
        return replace(model, time=gap.stand_in.time) if isinstance(model, Being) else model
    own = gap.stand_in
    kept = tuple(each for each in model.roles if not own.role(each.name) and not (each.is_time and own.modifiers))
    modifiers = tuple(each for each in model.modifiers if each.kind != "time" or not (own.modifiers or own.roles))
    time = own.time and replace(own.time, is_ongoing=gap.with_be and bool(model.time and model.time.is_ongoing))
    time = model.time if own.lemma == "have" and model.time and model.time.is_perfect else time
    return replace(model, time=time or model.time, roles=(*kept, *own.roles), modifiers=(*modifiers, *own.modifiers))


def _is_a_request(event: Event) -> bool:
    return event.link == "to" and event.lemma in word_class("directing") and bool(event.governed)


def _noun(gap: Entity, told: list[Meaning]) -> Entity:
    """“Mine” is “my laptop”, “a red one” is “a red car”, and “some of them” are some of the latest plural."""
    nouns = [
        e
        for m in told
        for e in entities(m)
        if e.form is Form.NOUN and not e.is_elided and e.place < gap.place and not e.is_dummy
    ]
    subjects = {
        e.place
        for m in told
        for c in walk(m)
        if isinstance(c, Clause)
        for e in members(c.subject)
        if isinstance(e, Entity)
    }
    objects = {
        e.place
        for m in told
        for v in walk(m)
        if isinstance(v, Event)
        for e in members(v.role("object"))
        if isinstance(e, Entity)
    }
    attributes = {each.entity.place for m in told for each in walk(m) if isinstance(each, Being)}
    is_part = gap.lower in ("them", "these", "those", "neither", "both", "none")
    if is_part:
        fitting = [each for each in nouns if each.is_plural and each.place not in attributes]
        fitting = [each for each in fitting if each.place in subjects] or fitting
    else:
        fitting = [each for each in nouns if gap.is_possessed and each.is_possessed]
        is_a_place = gap.is_possessed and gap.place not in attributes and getattr(gap.owner, "form", 0) is Form.NOUN
        others = [] if is_a_place else [each for each in nouns if each.place in subjects | objects | attributes]
        fitting = fitting or others  # "The baker's" is a shop.
    clauses = (each for each in walk(told[-1]) if isinstance(each, Clause) and each.subject == gap)
    kinds = {each.entity.lemma for c in clauses for each in members(c.predicate) if isinstance(each, Being)}
    # "The one in the case is a toy gun" does not take for granted that it is a gun.
    if not fitting or max(fitting, key=lambda each: each.place).lemma in kinds:
        return replace(gap, is_elided=False, lemma=gap.lower if is_part else gap.lemma)
    model: Entity = _copy(max(fitting, key=lambda each: each.place), gap.place)
    is_bare = not (gap.modifiers or gap.properties or gap.owner or gap.quantifier is Quantifier.THE)
    kept = tuple(
        each for each in model.modifiers if is_part or is_bare or each.kind == "noun" or not each.effect.is_safe
    )
    gap = replace(gap, lemma=model.lemma, word=model.lemma, modifiers=(*gap.modifiers, *kept), is_elided=False)
    if is_part or is_bare:
        owner = model.owner if is_part or not model.is_possessed else None
        return replace(
            gap,
            properties=(*gap.properties, *(rewritten(p, _regapped(model, gap)) for p in model.properties)),
            owner=owner,
        )
    return gap


def _regapped(old: Entity, new: Entity) -> Any:
    return lambda node: (
        replace(node, gap_for=new.place) if isinstance(node, Entity) and node.gap_for == old.place else node
    )
