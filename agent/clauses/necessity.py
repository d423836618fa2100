"""Necessary conditions inside one clause: “you need a ticket to enter”, “nobody enters without one”."""

from dataclasses import replace

from ..grammar.syntax.tree import SUBJECTS, Word
from .polarity import affirmed, has_a_plain_subject
from .trees import determiner, is_person, said_of, with_verb
from .verbs import finite, leading, without_modal

Need = tuple[Word, Word]  # what is done or allowed, and what that takes
_DOERS = {
    **dict.fromkeys(["you", "your"], "you"),
    **dict.fromkeys(["we", "us", "our"], "we"),
    **dict.fromkeys(["i", "me", "my"], "I"),
    **dict.fromkeys(["she", "her"], "she"),
    **dict.fromkeys(["he", "him", "his"], "he"),
}


def need(verb: Word) -> Need | None:
    subject = verb.first("nsubj", "nsubjpass")
    if subject is None:
        return None
    return _not_without(verb, subject) or _needed_to(verb, subject) or _only_with(verb, subject)


def consequence(verb: Word) -> Need | None:
    """A deed as the subject is a condition: "missing the bus means walking", "winning puts her through".

    If neither of the two has a subject, both are said of anyone.
    """
    deed, result = verb.first("csubj"), verb.first("xcomp", "ccomp", "dobj")
    thing = verb.first("nsubj")
    if thing and result and verb.is_a("guaranteeing") and determiner(thing) in ("a", "an") and _is_standing(verb):
        is_strict = not (verb.first("neg", "advmod") or result.tag == "VBG")  # "A full disk means a page for Sam."
        return (_there_is(thing), _stated(result)) if is_strict and _stated(result).first(*SUBJECTS) else None
    if found := _suffices_or_is_needed(verb):
        return found
    if not (deed and result and deed.tag == "VBG") or deed.first("aux", "auxpass", "conj") or not _is_standing(verb):
        return None
    is_guaranteed = verb.is_a("guaranteeing")
    if is_guaranteed and any(not each.is_a("universal_adverb") for each in verb.all("neg", "advmod")):
        return None
    if is_guaranteed and result.tag == "VBG" and not any(each.first(*SUBJECTS, "aux") for each in (deed, result)):
        return finite(deed, "VBZ"), finite(result, "VBZ")
    doing = Word("doing so", 0, "doing", "VBG")
    then = _stated(result) if is_guaranteed else said_of(doing, without_modal(verb, "would"))
    meant = (_DOERS[each.lower] for each in verb.without(deed).subtree() if each.lower in _DOERS)
    doer = deed.first(*SUBJECTS) or Word(name := next(meant, "someone"), 0, name, "PRP")
    return (finite(said_of(doer, deed), "VBZ"), then) if then.first(*SUBJECTS) else None


def _suffices_or_is_needed(verb: Word) -> Need | None:
    """ "Being a member is necessary for voting", "paying is enough to get in"."""
    deed, quality = verb.first("csubj", "csubjpass"), verb.first("acomp") or verb
    if not (deed and leading(deed).tag == "VBG" and leading(verb).lower == "is"):
        return None
    below = {*verb.children, *quality.children} - {deed, quality, leading(verb), *verb.all("punct")}
    if len(below) != 1 or deed.first(*SUBJECTS):  # Any further phrase may be a condition.
        return None
    (rest,) = below
    aim = rest.first("pcomp") if rest.lower == "for" else rest if rest.saying("to") else None
    if not (aim and aim.is_verb) or aim.first(*SUBJECTS):
        return None
    doing, achieving = (finite(each.without(each.saying("to")), "VBZ") for each in (deed, aim))
    return (
        (achieving, doing) if quality.is_a("necessary") else (doing, achieving) if quality.is_a("sufficient") else None
    )


def _there_is(thing: Word) -> Word:
    return with_verb(Word("there", 0, "there", "EX"), "be", thing, "attr")


def _stated(result: Word) -> Word:
    return _there_is(result) if result.is_noun else result.without(result.saying("that"))


def requirement(verb: Word) -> Need | None:
    """ "A permit is required to park": whoever can park has one. Neither has a subject yet."""
    thing, quality = verb.first("nsubjpass", "nsubj"), verb.first("acomp") or verb
    purpose = next((each for each in (*verb.children, *quality.children) if each.is_verb and each.saying("to")), None)
    if not (thing and purpose and quality.is_a("necessary") and determiner(thing) in ("a", "an")):
        return None
    is_a_duty = is_person(thing) and quality is verb  # "A guest is required to sign."
    if is_a_duty or verb.first("neg", "advmod") or purpose.first(*SUBJECTS) or leading(verb).tag != "VBZ":
        return None
    return purpose.with_children(map(_can, purpose.children)), with_verb(thing, "have", thing, "dobj")


def done_without(verb: Word) -> Need | None:
    """ "She came without paying": what was done, and what was not."""
    subject, without = verb.first("nsubj"), verb.saying("without")
    if not (subject and without and without.first("pcomp") and verb.tag == "VBD" and has_a_plain_subject(verb)):
        return None
    undone = _having(subject, without, verb)
    return (verb.without(without), undone) if undone and affirmed(verb)[1] else None


def _is_standing(verb: Word) -> bool:
    is_plain = verb.tag == "VBZ" or (verb.tag == "VB" and bool(verb.saying("will", "would")))
    return is_plain and verb.lemma != "be" and not verb.first("conj")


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
    is_a_means = preposition.lower == "with" or (preposition.lower == "by" and preposition.first("pcomp"))
    having = _having(subject, preposition.without(only), verb) if is_a_means else None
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
