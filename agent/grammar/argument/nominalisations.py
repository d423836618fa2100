"""“Made a complaint about it” is “complained about it”, where the argument also has the verb."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from ...english.kinship import verbs_behind
from ...english.lexicon import word_class
from ...english.modifiers import Effect
from ...logic.frames import OBJECT, SUBJECT, Part
from ..meaning import Clause, Denied, Entity, Event, Form, Meaning, Quantifier, Role, Time, members, rewritten, walk


def as_verbs(meanings: Sequence[Meaning]) -> list[Meaning]:
    verbs = {n.lemma: n for meaning in meanings for n in walk(meaning) if isinstance(n, Event) and n.part is Part.VERB}

    def changed(node: Any) -> Any:
        if isinstance(node, Event) and node.lemma in word_class("light_verb") and not (node.said or node.governed):
            return _after_a_light_verb(node, verbs) or node
        return (_as_a_happening(node, verbs) or node) if isinstance(node, Clause) else node

    return [rewritten(meaning, changed) for meaning in meanings]


def _as_event(noun: Meaning | None, time: Time | None, verbs: dict[str, Event]) -> Event | None:
    """The verb behind a noun, with the noun's prepositions as its roles. A possessor is left to the caller."""
    if not isinstance(noun, Entity) or noun.form is not Form.NOUN or noun.count or noun.is_only:
        return None
    model = next((verbs[each] for each in verbs_behind(noun.lemma) if each in verbs), None)
    places = [
        each for each in noun.properties if isinstance(each, Event) and each.part is Part.PLACE and len(each.roles) == 1
    ]
    if model is None or len(places) < len(noun.properties) or noun.quantifier is Quantifier.EVERY:
        return None
    roles = [replace(each.roles[0], effect=Effect.NARROWING) for each in places]
    roles += [Role("of", noun.owner)] if noun.owner and not noun.is_possessed else []
    takes_an_object = model.role(OBJECT) is not None or model.subject_role == OBJECT
    if takes_an_object and (
        first := next(
            (r for r in roles if r.name in ("of", "to", "for", "on") and not model.role(r.name) and not r.is_time), None
        )
    ):
        roles[roles.index(first)] = Role(OBJECT, first.filler)
    modifiers = tuple(replace(each, kind="adverb", is_before=False) for each in noun.modifiers)
    return Event(noun.place, Part.VERB, model.lemma, model.lemma, time, roles=tuple(roles), modifiers=modifiers)


def _after_a_light_verb(light: Event, verbs: dict[str, Event]) -> Meaning | None:
    noun = light.role(OBJECT)
    event = _as_event(noun, light.time, verbs)
    if not (event and isinstance(noun, Entity)) or light.subject_role != SUBJECT or event.lemma == light.lemma:
        return None
    is_others = noun.is_possessed and (light.lemma == "have" or getattr(noun.owner, "form", None) is not Form.PRONOUN)
    further = [each for each in light.roles if each.name != OBJECT]
    if is_others or {each.name for each in further} & {each.name for each in event.roles}:
        return None
    model = verbs[event.lemma]
    if model.role(OBJECT) and not event.role(OBJECT) and not model.role("to"):  # "paid a visit to Al"
        further = [Role(OBJECT, each.filler) if each.name == "to" else each for each in further]
    event = replace(event, roles=(*event.roles, *further), modifiers=(*event.modifiers, *light.modifiers))
    return Denied(event) if noun.quantifier is Quantifier.NO else event


def _as_a_happening(clause: Clause, verbs: dict[str, Event]) -> Meaning | None:
    """“Al's arrival took place”, “there was an eruption of the volcano”."""
    noun, verb = clause.subject, clause.predicate
    takes_place = (
        isinstance(verb, Event)
        and verb.lemma == "take"
        and getattr(verb.role(OBJECT), "lemma", "") in ("place", "effect")
    )
    happens = takes_place or (isinstance(verb, Event) and verb.lemma in word_class("occurring"))
    settings = [each for each in members(verb) if isinstance(each, Event) and (happens or each.part is Part.PLACE)]
    if not isinstance(noun, Entity) or not (happens or (clause.is_existential and len(settings) == len(members(verb)))):
        return None
    event = _as_event(noun, settings[0].time if settings else None, verbs)
    if event is None or noun.quantifier is Quantifier.NO:
        return None
    roles = [
        *event.roles,
        *(
            replace(r, effect=Effect.NARROWING) if not happens else r
            for each in settings
            for r in each.roles
            if r.name != OBJECT
        ),
    ]
    event = replace(event, modifiers=(*event.modifiers, *(each for setting in settings for each in setting.modifiers)))
    bearer = next((each for name in ("by", "of", OBJECT) for each in roles if each.name == name), None)
    if noun.is_possessed:
        is_undergone = verbs[event.lemma].subject_role == OBJECT and not event.role(OBJECT)
        return Clause(noun.owner, replace(event, roles=tuple(roles), subject_role=OBJECT if is_undergone else SUBJECT))
    if bearer is None:
        return None
    rest = tuple(each for each in roles if each is not bearer)
    return Clause(bearer.filler, replace(event, roles=rest, subject_role=OBJECT if bearer.name == OBJECT else SUBJECT))
