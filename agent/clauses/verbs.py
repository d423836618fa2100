"""A clause's auxiliaries and tense."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from ..english.inflection import inflected
from ..grammar.syntax.tree import SUBJECTS, Word
from .trees import is_plural, said_of, swapped

Tense = Literal["past", "perfect", "present", "future"]
_IN_FULL = {"ca": "can", "wo": "will", "sha": "shall", "'ll": "will", "'ve": "have", "'re": "are", "'m": "am"}


def leading(verb: Word) -> Word:
    """The word that carries the tense."""
    return next(iter(verb.all("aux", "auxpass")), verb)


def spelled_out(verb: Word) -> Word:
    """With its contractions in full, and "has got" as "has"."""
    text = _IN_FULL.get(verb.lower, "not" if verb.lower == "n't" else verb.text)
    text = text.lower() if verb.dep in ("aux", "auxpass") else text
    done = replace(verb, text=text, children=tuple(map(spelled_out, verb.children)))
    auxiliaries = done.all("aux", "auxpass")
    for each, following in zip(auxiliaries, [*auxiliaries[1:], done], strict=False):
        is_done = each.dep == "aux" or following.first("dobj", "prt") or following.lower in ("got", "been")
        is_perfect = following.tag in ("VBN", "VBD") and is_done
        if each.lower == "'s":
            full = replace(each, text="has", lemma="have", dep="aux") if is_perfect else replace(each, text="is")
            done = done.with_children(full if child == each else child for child in done.children)
        elif each.lower == "'d":
            word, base, tag = ("had", "have", "VBD") if is_perfect else ("would", "would", "MD")
            done = swapped(done, each, replace(each, text=word, lemma=base, tag=tag))
    if verb.lower == "'s" and verb.dep not in ("case", "aux", "auxpass", *SUBJECTS):
        return replace(done, text="is")
    first = leading(done)
    if done.lower == "got" and first.lower in ("has", "have") and done.first("dobj"):
        return replace(done.without(first), text=first.text, lemma="have", tag=first.tag)
    return replace(done, lemma="have") if text == "have" else done


def with_perfects_spelled_out(roots: Sequence[Word]) -> list[Word]:
    """ "She's signed" is "she has signed" where the other clauses only speak of one who signs."""
    verbs = [each for root in roots for each in root.subtree() if each.is_verb and not each.saying("'s")]
    active = {each.lemma for each in verbs if each.first("nsubj") and not each.first("dobj", "auxpass")}
    active -= {each.lemma for each in verbs if each.first("dobj", "auxpass")}

    def spelled(verb: Word) -> Word:
        short, children = verb.saying("'s"), list(map(spelled, verb.children))
        if short and short.dep == "auxpass" and verb.lemma in active and not verb.first("agent"):
            children = [replace(each, dep="nsubj") if each.dep == "nsubjpass" else each for each in children]
            children = [replace(each, dep="aux") if each.place == short.place else each for each in children]
        return replace(verb, children=tuple(children))

    return list(map(spelled, roots))


def finite(verb: Word, tag: Literal["VBZ", "VBD"]) -> Word:
    """With its first verb in the present or the past, to agree with the subject."""
    first = leading(verb)
    if first.tag == "MD" or not first.is_verb:
        return verb
    subject = verb.first("attr") if verb.first("expl") else verb.first(*SUBJECTS)
    are_several = bool(subject and is_plural(subject) and subject.lower not in ("they", "we"))
    if first.lemma == "be":
        text = ("were" if are_several else "was") if tag == "VBD" else "are" if are_several else "is"
    else:
        text = first.lemma if are_several and tag == "VBZ" else inflected(first.lemma, tag)
    changed = replace(first, text=text, tag=tag)
    return changed if first is verb else swapped(verb, first, changed)


def without_modal(verb: Word, *modals: str) -> Word:
    """ "Would have left" becomes "left", and "must be" becomes "is"."""
    modal = next((each for each in verb.all("aux") if each.lower in modals), None)
    if modal is None:
        return verb
    perfect = next((each for each in verb.all("aux") if each.lemma == "have"), None)
    return finite(verb.without(modal, perfect), "VBD" if perfect else "VBZ")


def without_do(verb: Word) -> Word:
    """ "Did leave" becomes "left"."""
    support = next((each for each in verb.all("aux") if each.lemma == "do"), None)
    return finite(verb.without(support), "VBD" if support.lower == "did" else "VBZ") if support else verb


def tense_of(verb: Word) -> Tense:
    first = leading(verb)
    if first.lemma in ("will", "shall") or (_planned(verb) and first.tag != "VBD"):
        return "future"
    return "past" if first.tag == "VBD" else "perfect" if first.lemma == "have" and first is not verb else "present"


def _planned(verb: Word) -> Word | None:
    return verb.first("xcomp") if verb.lower == "going" else None


def in_simple_tense(verb: Word, tense: Tense) -> Word:
    """The simple past or present. What was only under way ("was crossing"), or has a modal, stays as it is."""
    first, subject = leading(verb), verb.first(*SUBJECTS)
    is_unfinished = verb.tag == "VBG" and first.tag == "VBD"
    if (first.tag == "MD" and first.lemma not in ("will", "shall")) or is_unfinished or not subject:
        return verb
    if planned := _planned(verb):
        others = (each for each in verb.children if each not in (planned, subject) and each.dep != "aux")
        verb = said_of(subject, planned.with_children([*planned.children, *others]))
    return finite(verb.without(*verb.all("aux")), "VBD" if tense in ("past", "perfect") else "VBZ")
