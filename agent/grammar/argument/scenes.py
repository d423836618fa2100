"""A text that tells what is going on at one moment, as a caption does, states no rule."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from ...english.lexicon import word_class
from ...english.modifiers import Effect, has_topic
from ...logic.frames import Part
from ..meaning import (
    Ambiguous,
    Conditional,
    Entity,
    Event,
    Form,
    Meaning,
    Modifier,
    Quantifier,
    Role,
    joined,
    rewritten,
    walk,
)
from .survey import Mention, Survey

_PARTICULAR = (Quantifier.BARE, Quantifier.SOME, Quantifier.THE, Quantifier.NUMBER, Quantifier.VAGUE)


def settled(meanings: Sequence[Meaning], conclusion: int | None) -> tuple[list[Meaning], bool]:
    """The meanings as a scene or as standing claims, and whether they are a scene."""
    momentary = [rewritten(each, _momentary) for each in meanings]
    if _is_scene(momentary, conclusion):
        return momentary, True
    return [rewritten(m, lambda node: node.standing if isinstance(node, Ambiguous) else node) for m in meanings], False


def _momentary(node: Any) -> Any:
    """A setting is then no condition."""
    match node:
        case Ambiguous():
            return node.momentary
        case Conditional(condition, consequence, word="while"):
            return joined("and", [consequence, condition])
        case Modifier(effect=Effect.SETTING) | Role(effect=Effect.SETTING):
            return replace(node, effect=Effect.NARROWING)
        case Event(part=Part.OPERATOR, lemma="together", governed=Event(part=Part.VERB) as deed):
            return replace(deed, modifiers=(*deed.modifiers, Modifier(node.word, node.word, Effect.NARROWING)))
    return node


def _is_scene(meanings: Sequence[Meaning], conclusion: int | None) -> bool:
    """Only the premises that bear on the conclusion count."""
    survey = Survey(meanings)
    said = [{n.lemma for n in walk(m) if isinstance(n, Entity | Event)} - word_class("function") for m in meanings]
    premises = {at for at in range(len(said)) if at != conclusion}
    related, words = set[int](), set() if conclusion is None else said[conclusion]
    while found := {at for at in premises - related if words & said[at]}:
        related |= found
        words = words.union(*(said[at] for at in found))
    related = related or premises
    uses = [use for use in survey.uses if use.at.sentence in related]
    subjects = [m for m in survey.mentions if m.at.sentence in related and m.at.function == "subject"]
    is_told = any(u.predicate.time and u.predicate.time.tense != "present" and not u.at.hosts for u in uses)
    # Beside what is going on, a bare plural in the same sentence means some and not all.
    is_loose = len(related) == 1 and all(m.entity.quantifier in _PARTICULAR for m in subjects)
    is_argued = any(u.at.in_conditional or u.at.in_choice or u.modal or u.at.is_denied for u in uses)
    if is_told or is_argued or (not is_loose and any(use.at.in_rule for use in uses)):
        return False
    verbs = (use.predicate for use in uses if isinstance(use.predicate, Event) and use.predicate.part is Part.VERB)
    is_ongoing = any(verb.follows_be and verb.word.split()[0].endswith("ing") for verb in verbs)
    return is_ongoing or any(_is_pointed_at(each) for each in subjects if not each.at.hosts)


def _is_pointed_at(subject: Mention) -> bool:
    noun = subject.entity
    lacks_its_article = noun.form is Form.NOUN and noun.quantifier is Quantifier.BARE and not noun.is_plural
    is_clipped = lacks_its_article and not noun.is_dummy and has_topic(noun.lemma, "person", "animal")
    return subject.at.predicate is None or noun.article in ("a", "an") or bool(noun.count) or is_clipped
