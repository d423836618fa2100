"""A meaning in English again, for the gloss of a predicate."""

from collections.abc import Callable, Iterator
from typing import Literal

from ...english.inflection import inflected
from ...logic.frames import SUBJECT, Part
from ..meaning import (
    Being,
    Clause,
    Conditional,
    Denied,
    Elided,
    Entity,
    Event,
    Joined,
    Meaning,
    Modal,
    Modifier,
    Opaque,
    Relation,
    Role,
)
from .vocabulary import Slot

Form = Literal["present", "past", "future", "under way", "base", "-ing", "bare"]
Naming = Callable[[Entity], str | Slot]
Words = Iterator[str | Slot]

_BE = {
    "present": "is",
    "past": "was",
    "future": "will be",
    "under way": "was",
    "base": "be",
    "-ing": "being",
    "bare": "",
}


def as_written(entity: Entity) -> str:
    text = entity.text or entity.word
    return (
        text
        if text.split()[0].lower() not in ("a", "an", "the", "some", "this", "that", "his", "her", "my")
        else text[0].lower() + text[1:]
    )


def modifier_text(modifier: Modifier) -> str:
    return " ".join([*(each.text for each in modifier.degree), modifier.text])


def be(form: Form) -> str:
    return _BE[form]


def head(event: Event, form: Form) -> Words:
    before = [modifier_text(each) for each in event.modifiers if each.is_before]
    if event.follows_be or not event.word:
        yield from (be(form) * event.follows_be, *before, event.word)
        return
    verb, _, particles = event.word.partition(" ")
    tags: dict[Form, Literal["VBZ", "VBD", "VBG"]] = {
        "present": "VBZ",
        "past": "VBD",
        "under way": "VBG",
        "-ing": "VBG",
    }
    yield {"future": "will", "under way": "was"}.get(form, "")
    yield from (*before, be(form) if verb == "be" else inflected(verb, tags[form]) if form in tags else verb, particles)


def predicate(event: Event, form: Form, role: Callable[[Role], Words], name: Naming) -> Words:
    if event.part is Part.OPERATOR and event.governed:
        yield event.word
        yield from words(event.governed, "base" if event.link else form, name)
        return
    yield from head(event, form)
    for each in sorted(event.roles, key=lambda each: bool(each.marker)):
        yield each.marker if each.name != SUBJECT else "by"
        yield from role(each)
    if inner := event.governed:
        inner = (
            inner.body if isinstance(inner, Denied) and event.effect.is_safe and event.link else inner
        )  # "forgets to"
        if isinstance(inner, Clause) and inner.subject and inner.predicate:
            yield from words(inner.subject, form, name)
            inner = inner.predicate
        yield event.link.removeprefix("-ing")
        yield from words(inner, "base" if event.link == "to" else "-ing" if event.link else "bare", name)
    yield from (modifier_text(each) for each in event.modifiers if not each.is_before)


def words(meaning: Meaning, form: Form, name: Naming = as_written) -> Words:
    """A predicate in the given form, or a whole statement."""
    match meaning:
        case Entity():
            yield name(meaning)
        case Event(said=said):
            yield from predicate(meaning, form, lambda role: words(role.filler, form, name), name)
            yield from ("that", *words(said, "present", name)) if said else ()
        case Being(entity):
            yield from (be(form), name(entity))
        case Modal(_, word, body):
            yield word.replace("able", "can")
            yield from words(body, "base" if word else form, name)
        case Denied(body):
            is_plain = form in ("base", "-ing", "bare") or isinstance(body, Entity)
            yield "not" if is_plain else "it is false that" if isinstance(body, Clause) else "does not"
            yield from words(body, form if is_plain else "base", name)
        case Joined(word, parts):
            for at, part in enumerate(parts):
                yield from (word * bool(at), *words(part, form, name))
        case Clause(subject, rest, is_existential):
            yield from (
                "there is" if is_existential else "" if subject else "it",
                *(words(subject, form, name) if subject else ()),
            )
            yield from words(rest, "present", name) if rest else ()
        case Conditional(first, second) | Relation(_, second, first):
            yield from (*words(second, form, name), getattr(meaning, "word", "if"), *words(first, "present", name))
        case Opaque(text=text) | Elided(stand_in=Event(word=text)):
            yield text
