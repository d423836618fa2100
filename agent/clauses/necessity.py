"""Necessary conditions inside one clause: “you need a ticket to enter”, “nobody enters without one”."""

from dataclasses import replace

from ..grammar.syntax.tree import SUBJECTS, Word
from .polarity import affirmed
from .trees import said_of, with_verb
from .verbs import finite, leading

Need = tuple[Word, Word]  # what is done or allowed, and what that takes


def need(verb: Word) -> Need | None:
    subject = verb.first("nsubj", "nsubjpass")
    if subject is None:
        return None
    return _not_without(verb, subject) or _needed_to(verb, subject) or _only_with(verb, subject)


def consequence(verb: Word) -> Need | None:
    """ "Missing the bus means walking": who does the one does the other."""
    deed, result = verb.first("csubj"), verb.first("xcomp", "ccomp")
    if not (deed and result and verb.is_a("guaranteeing")) or verb.first("neg", "advmod", "aux"):
        return None
    are_deeds = all(each.tag == "VBG" and not each.first(*SUBJECTS, "aux", "auxpass") for each in (deed, result))
    return (finite(deed, "VBZ"), finite(result, "VBZ")) if are_deeds else None


def _holder(verb: Word, *texts: str) -> Word | None:
    """A preposition of the clause, wherever the parser hung it."""
    below = (word for each in (verb, *verb.all("dobj", "xcomp", "acomp", "prep")) for word in (each, *each.all("pobj")))
    return next((each for word in below for each in word.all("prep") if each.lower in texts and each.children), None)


def _having(subject: Word, preposition: Word, verb: Word) -> Word | None:
    """What "with" or "without" says of the subject."""
    deed, thing = preposition.first("pcomp"), preposition.first("pobj")
    found = said_of(subject, deed) if deed and not deed.first(*SUBJECTS) else deed
    found = found or (thing and with_verb(subject, "have", thing, "dobj"))
    is_past = leading(verb).tag == "VBD"
    return found and finite(found, "VBD" if is_past else "VBZ")


def _not_without(verb: Word, subject: Word) -> Need | None:
    without = _holder(verb, "without")
    if without is None:
        return None
    deed, holds = affirmed(verb.without(without))
    having = _having(subject, without, verb)
    return (deed, having) if having and not holds else None


def _only_with(verb: Word, subject: Word) -> Need | None:
    """ "It opens only with a key", and "you can only pay by card"."""
    preposition = next((each for each in reversed(verb.all("prep")) if each.place > verb.place), None)
    only = preposition and (preposition.saying("only") or verb.saying("only"))
    if not (preposition and only) or verb.first("neg") or preposition.lower in ("of", "to", "than"):
        return None
    if only in verb.children and not (only.place > verb.place or verb.saying("can", "may") or verb.first("auxpass")):
        return None
    if verb.lemma == "be" and not verb.first("acomp", "attr"):
        return None
    deed = verb.without(preposition, only)
    having = _having(subject, preposition.without(only), verb) if preposition.lower == "with" else None
    return deed, having or verb.without(only)


def _needed_to(verb: Word, subject: Word) -> Need | None:
    duty = verb.first("xcomp") if verb.lemma == "have" or verb.is_a("obliging") else None
    thing = verb.first("dobj") if verb.is_a("obliging") else None
    duty = None if thing else duty
    takes_time = thing and (thing.entity in ("TIME", "DATE") or (thing.quantity and thing.quantity.unit.is_duration))
    takes_time = takes_time and not (thing and thing.quantity and thing.quantity.high is None)
    if verb.first("neg") or takes_time or not (duty or thing or verb.saying("must")):
        return None
    infinitives = (each for each in verb.subtree() if each.is_verb and each.saying("to") and each not in (verb, duty))
    purposes = [each for each in infinitives if each.dep != "xcomp" or (thing and each in verb.children)]
    purpose = next((each for each in purposes if not each.first(*SUBJECTS) and each.dep != "conj"), None)
    if purpose is None:
        return None
    allowed = said_of(subject, purpose.with_children(_can(each) for each in purpose.children))
    if thing:
        return allowed, with_verb(subject, "have", thing.without(purpose), "dobj")
    done = said_of(subject, duty) if duty else verb.without(verb.saying("must"))
    return allowed, finite(done.without(purpose), "VBZ")


def _can(word: Word) -> Word:
    return replace(word, text="can", lemma="can", tag="MD") if word.lower == "to" and word.dep == "aux" else word
