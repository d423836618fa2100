"""Conditions worded as a need or a guarantee. What is needed follows from the goal, and not the goal from it."""

from dataclasses import replace

from ...english.modifiers import is_kind_of
from ..meaning import Clause, Conditional, Entity, Form, Meaning, Modal, Quantifier, Time
from ..syntax.tree import SUBJECTS, Word
from . import adjuncts, complements, noun_phrases, statements, verb_phrases
from .auxiliaries import Mood, mood_of, operators


def _infinitives(word: Word, *deps: str) -> list[Word]:
    return [
        each for each in word.all(*deps) if each.tag in ("VB", "VBN") and any(a.lower == "to" for a in each.all("aux"))
    ]


def _goal(verb: Word) -> Meaning:
    """It may be said as the deed or as the ability."""
    goal: Meaning = Modal((verb.place - 0.1,), "able", verb_phrases.verb_phrase(verb, Time()))
    subject = verb.first("nsubj", "nsubjpass")
    return Clause(noun_phrases.nominal(subject), goal) if subject else goal


def requirement(verb: Word, mood: Mood) -> Meaning | None:
    """“Must show a pass to board”, “needs a pass to board”."""
    if not mood.time or mood.time.tense == "past" or mood.modal not in ("", "must"):
        return None
    is_obliging = verb.lemma in ("need", "have") or verb.is_a("obliging")
    inner = next(iter(_infinitives(verb, "xcomp")), None) if is_obliging and not verb.first("dobj") else None
    deed = inner or verb
    is_need = inner is None and verb.lemma in ("need", "require") and bool(verb.first("dobj"))
    if not (inner or is_need or mood.modal == "must"):
        return None
    goals = [*_infinitives(verb, "advcl"), *_infinitives(deed, "advcl")]
    if is_need or deed.lemma in ("have", "be", "hold"):
        below = [each for child in deed.all("dobj", "attr", "acomp") for each in child.subtree()]
        goals += [goal for word in (deed, *below) for goal in _infinitives(word, "xcomp", "relcl", "acl", "advcl")]
    shown = (
        each for each in deed.all("dobj") if deed.lemma in ("show", "present", "bring", "buy", "get", "pay", "wear")
    )
    goals += [goal for each in shown for goal in _infinitives(each, "relcl", "acl") if goal.first("dobj")]
    if not goals or (inner and len(verb.without(*goals).children) > 1):
        return None
    deed = deed.without(goals[0])
    if inner:
        return Conditional(_goal(goals[0]), verb_phrases.verb_phrase(deed, Time()))
    deed = replace(deed, lemma="have", text="have") if is_need else deed
    return Conditional(_goal(goals[0]), verb_phrases.VERBS(deed, Mood(Time(), mood.is_passive)))


def stated_condition(verb: Word) -> Meaning | None:
    """“Having a pass is enough to board”, “a pass is required to board”, “boarding requires a pass”."""
    subject, word = verb.first(*SUBJECTS), verb.first("acomp", "attr") if verb.lemma == "be" else verb
    mood = mood_of(verb, verb.all("aux", "auxpass"))
    if not (subject and word) or operators(verb) or word.first("neg") or mood.modal or verb.first("conj"):
        return None
    is_deed = subject.tag == "VBG" and not subject.first("det", *SUBJECTS)
    is_demand = word is verb and verb.lemma == "require" and not mood.is_passive and is_deed
    is_guarantee = word is verb and verb.is_a("guaranteeing") and is_deed
    is_a_duty = not is_deed and is_kind_of(subject.lemma, "person")  # "A guest is required to sign."
    is_needed = word.is_a("necessary") and (word is not verb or (mood.is_passive and not is_a_duty))
    if not (is_needed or is_demand or is_guarantee or word.is_a("sufficient")):
        return None
    hosts = dict.fromkeys([verb_phrases.bare(verb), word])
    rest = [
        c
        for host in hosts
        for c in host.children
        if c != word and not adjuncts.is_idle(c) and c.dep not in ("det", "aux", "auxpass", *SUBJECTS)
    ]
    if (
        len(rest) != 1
        or subject.lower in ("it", "that", "this")
        or not (other := _other_side(rest[0], is_deed, "have" if is_demand else "get"))
    ):
        return None
    first = (
        verb_phrases.verb_phrase(subject, Time())
        if is_deed
        else complements.having(noun_phrases.nominal(subject), verb, Mood(Time()))
    )
    anyone = Entity((verb.place + 0.1,), Form.NOUN, "thing", "anything", quantifier=Quantifier.EVERY)
    whom, goal = (other.subject, other.predicate or other) if isinstance(other, Clause) else (anyone, other)
    if isinstance(whom, Entity) and whom.lower == "you":
        whom = anyone
    if is_demand and isinstance(goal, Modal):
        goal = goal.body
    return Clause(whom, Conditional(goal, first) if is_needed else Conditional(first, goal))


def _other_side(word: Word, is_deed: bool, verb: str) -> Meaning | None:
    inner = word.first("pcomp", "pobj") if word.lower in ("for", "to") else word
    if inner is None:
        return None
    if inner.is_verb:
        return statements.embedded(inner) if inner.is_finite else _goal(inner)
    if not (is_deed and inner.is_noun):
        return None
    return replace(complements.having(noun_phrases.nominal(inner), word, Mood(Time())), lemma=verb, word=verb)
