"""A clause without its negation, and without the words that add nothing to it."""

from dataclasses import replace

from ..english.lexicon import word_class
from ..english.modifiers import adverb_effect
from ..english.negation import VERBAL
from ..grammar.reading.auxiliaries import negations
from ..grammar.reading.determiners import QUANTIFIERS
from ..grammar.syntax.tree import SUBJECTS, Word
from .trees import determiner, names_a_number, parts, said_of, swapped
from .verbs import finite

_SOME = {"nothing": "something", "nobody": "someone", "none": "one", "nowhere": "somewhere"}
_FOR_ANY = {"anything": "something", "anyone": "someone", "anybody": "someone", "anywhere": "somewhere"}
_LEAVE = {"must": "is allowed to", "should": "is right to"}  # what "must not" and "should not" deny
_ARTICLES = {"a", "an", "any", "the", "this", "that", "these", "those"}
_ONLY_WHEN_DENIED = ("ever", "yet", "either", "anymore")


def affirmed(verb: Word) -> tuple[Word, bool]:
    """The clause without a negation that governs all of it, and whether it had none."""
    if not has_a_plain_subject(verb):
        return verb, True
    denials = negations(verb) or [each for each in verb.children if each.lower in VERBAL]
    if not denials and (unsaid := _denied_by_its_verb(verb)):
        plain, holds = affirmed(unsaid)
        return plain, not holds
    duty = verb.saying("must", "should") if len(denials) == 1 and not verb.saying("have") else None
    if duty and not any(_stands_over(each, denials[0]) for each in verb.without(duty).children):
        return _without_any(swapped(verb.without(*denials), duty, replace(duty, text=_LEAVE[duty.lower]))), False
    denials = denials or [each for part in verb.all("acomp", "attr") for each in part.all("neg")]
    nouns = [each for each in parts(verb) if determiner(each) == "no" or each.lower in _SOME]
    nouns = [each for each in nouns if each.dep not in SUBJECTS and not each.first("conj")]
    if len(denials) + len(nouns) != 1 or any(_stands_over(each, (denials or nouns)[0]) for each in verb.children):
        return verb, True
    if denials:
        idle = [each for each in verb.children if each.lower in _ONLY_WHEN_DENIED]
        return _without_any(verb.without(*denials, *idle)), False
    (noun,) = nouns
    if not (noun in verb.children or any(noun in each.children for each in verb.all("prep"))):
        return verb, True
    if no := noun.saying("no"):
        return _without_any(swapped(verb, no, replace(no, text="any"))), False
    return swapped(verb, noun, replace(noun, text=_SOME[noun.lower])), False


def _denied_by_its_verb(verb: Word) -> Word | None:
    """ "She has a key" for "she lacks a key", and "she paid" for "she failed to pay"."""
    subject, deed = verb.first(*SUBJECTS), verb.first("xcomp")
    if verb.first("aux", "advmod", "conj") or verb.tag not in ("VBZ", "VBP", "VBD") or not subject:
        return None
    rest = verb.without(subject).subtree()
    if any(each.quantity or each.lower in QUANTIFIERS.keys() - _ARTICLES for each in rest):
        return None  # Who lacks some papers may have others.
    if verb.lemma == "lack" and verb.first("dobj"):
        plain = replace(verb, lemma="have")
    elif verb.is_a("failing") and deed and deed.saying("to") and not (deed.first("conj") or verb.first("dobj")):
        others = (each for each in verb.children if each not in (subject, deed))
        plain = said_of(subject, replace(deed, dep=verb.dep).with_children([*deed.children, *others]))
    else:
        return None
    return finite(plain, "VBD" if verb.tag == "VBD" else "VBZ")


def _without_any(verb: Word) -> Word:
    for noun in parts(verb):
        if noun.lower in _FOR_ANY:
            verb = swapped(verb, noun, replace(noun, text=_FOR_ANY[noun.lower]))
        elif article := noun.saying("any"):
            verb = verb.without(article)
    return verb


def has_a_plain_subject(verb: Word) -> bool:
    """ "A guest did not pay" is not the denial of "a guest paid"."""
    subject = verb.first(*SUBJECTS)
    if subject is None or subject.dep == "expl":
        return True
    is_counted = subject.first("nummod", "conj") or subject.saying("most", "many", "few", "several", "only")
    is_definite = determiner(subject) in ("", "the", "this", "that", "these", "those")
    is_vague = subject.tag in ("CD", "JJ", "JJS") and not names_a_number(subject, verb)
    is_vague |= subject.lower in ("some", "none", "all", "both", "each")
    is_vague |= subject.lower.startswith(("some", "every", "any", "no")) and subject.lower in word_class("function")
    return is_definite and not is_counted and not (is_vague and not subject.first("det"))


def _stands_over(word: Word, denial: Word) -> bool:
    """As in "must not" and "usually does not"."""
    if word.dep == "aux":
        return word.lower in ("must", "should", "might", "ought", "shall", "may")
    return word.place < denial.place and any(word.is_a(each) for each in ("uncertain", "frequency", "seldom"))


def _is_a_remark(word: Word) -> bool:
    """An adverb of manner or feeling, as in "it is late, annoyingly"."""
    return word.dep == "advmod" and not word.children and adverb_effect(word.lower, is_told=True).is_safe


def without_asides(verb: Word) -> Word:
    """Less "however", "poor thing" and the like. In "not necessarily" and "too old", the adverb stays."""
    denial, last = verb.first("neg"), verb.subtree()
    idle = word_class("discourse") | {"plus"}
    adverbs = [each for part in (verb, *verb.all("acomp")) for each in part.all("advmod") if each.lower in idle]
    is_scoped = [each for each in adverbs if denial and denial.place < each.place and each.is_a("emphatic")]
    degrees = (each for part in verb.all("acomp") for each in part.all("advmod") if each.place < part.place)
    is_scoped += [each for each in degrees if each.lower == "too"]
    set_off = [
        each
        for each in last
        if (each.dep in ("npadvmod", "appos", "intj") or _is_a_remark(each))
        and each.place > verb.place
        and each.entity not in ("DATE", "TIME")
        and not any(word.quantity or word.is_a("logical") or word.is_a("hedging") for word in each.subtree())
        and any(word.text == "," and word.place == each.subtree()[0].place - 1 for word in last)
    ]
    is_said = verb.lemma == "be" and not verb.first("acomp", "attr", "prep", "xcomp", "ccomp")  # "The lake is still."
    dropped = (
        each
        for each in adverbs
        if not each.children and each not in is_scoped and not (is_said and each.place > verb.place)
    )
    at_all = (each for each in last if each.lower == "all" and each.dep == "advmod" and each.saying("at"))
    return verb.without(*dropped, *at_all, *set_off, *verb.all("intj"))
