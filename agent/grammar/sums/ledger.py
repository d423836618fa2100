"""The figures of an argument, each with whose it is and what happens to it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from ...english.inflection import inflected
from ...english.lexicon import word_class
from ...english.measures import Unit
from ...english.quantities import Quantity
from ...english.words import lemma
from ...logic.formula import Func, Term
from ..sentence import Sentence
from ..syntax.tree import SUBJECTS, Word, text_of

_SPEAKERS = {"i": "I", "me": "I", "my": "I", "we": "we", "us": "we", "our": "we", "you": "you", "your": "you"}
_THIRD = ("he", "she", "him", "her", "his")


@dataclass(frozen=True)
class Line:
    """One figure. After a multiplication, `term` is the product."""

    term: Term
    quantity: Quantity
    sentence: int
    clause: str
    words: frozenset[str]  # of its clause, as written and in dictionary form
    verb: str  # with its particle, as in "give_away"
    subject: str  # its noun
    people: tuple[str, ...]  # that are the subject, or own it
    others: tuple[str, ...]  # the other people in its clause
    noun: str = ""  # what is counted or measured
    link: str = ""  # the preposition before it
    after: str = ""  # the next two words
    base: str = ""  # of a rate: "ticket" in "$8 a ticket"
    is_subject: bool = False
    kind: frozenset[str] = frozenset()  # the words before a counted noun: "red" in "3 red pens"

    @property
    def unit(self) -> Unit:
        return self.quantity.unit

    @property
    def value(self) -> Fraction:
        return self.quantity.values[0]

    @property
    def is_a_count(self) -> bool:
        return self.unit.dimension.startswith("number of") or not self.unit.dimension

    def says(self, words: str) -> bool:
        return not self.words.isdisjoint(words.split())

    def is_about(self, other: "Line") -> bool:
        """Does its clause go on about the other's subject?"""
        return (
            self.subject in ("it", "they", other.subject) or other.subject in self.words or self.subject in other.words
        )

    def does(self, name: str) -> bool:
        return self.verb in word_class(name) or self.verb.partition("_")[0] in word_class(name)


def lines(sentences: Sequence[Sentence]) -> list[Line]:
    """In the order of the text. A figure's term is a constant that is named by its place in this list."""
    found: list[Line] = []
    names: list[str] = []
    for at, sentence in enumerate(sentences):
        names += [each.text for each in sentence.words if _is_person(each) and each.text not in names]
        for line in _lines(sentence, at, names):
            found.append(replace(line, term=Func(f"#{len(found)}")))
    return found


def heads_of(sentence: Sentence) -> dict[Word, Word]:
    return {child: word for word in sentence.words for child in word.children}


def _is_person(word: Word) -> bool:
    return (
        word.tag in ("NNP", "NNPS")
        and word.entity not in ("DATE", "TIME", "GPE", "LOC", "FAC")
        and word.dep != "compound"
    )


def _people(words: Sequence[Word], names: Sequence[str]) -> tuple[str, ...]:
    """“She” is the one person who was named, and otherwise nobody that a figure belongs to."""
    found = (
        _SPEAKERS.get(w.lower)
        or (w.text if _is_person(w) else (names[0] if len(names) == 1 else w.lower) if w.lower in _THIRD else "")
        for w in words
    )
    return tuple(dict.fromkeys(filter(None, found)))


def _lines(sentence: Sentence, at: int, names: Sequence[str]) -> Iterator[Line]:
    heads, order = heads_of(sentence), sentence.words

    def verb_of(word: Word) -> Word:
        while word in heads and not (word.is_verb and word.dep not in ("amod", "acl", "oprd", "acomp", "xcomp")):
            word = heads[word]
        return word

    def subject_of(verb: Word) -> Word | None:
        own = verb.first(*SUBJECTS)
        return own if own or verb not in heads else subject_of(heads[verb])

    for place, word in enumerate(order):
        is_one = word.lower == "one" and word.dep == "nummod"
        quantity = word.quantity or (Quantity("one", Fraction(1), Fraction(1)) if is_one else None)
        if quantity is None:
            continue
        verb, head = verb_of(word), heads.get(word, word)
        clause, subject = [each for each in order if verb_of(each) == verb], subject_of(verb)
        counted = head if word.dep in ("nummod", "compound") and quantity.unit == Unit() and head.is_noun else None
        phrase = counted or (head if word.dep in ("nummod", "compound", "nmod", "amod") else word)
        stuff = of.first("pobj") if (of := word.saying("of")) else None
        if counted:
            quantity = replace(quantity, unit=Unit(inflected(counted.lemma, "NNS"), f"number of {counted.lemma}"))
        after = " ".join(each.lower for each in order[order.index(counted) if counted else place :][1:3])
        own = [each for each in subject.subtree() if not each.quantity] if subject else []
        people = _people(own, names)
        particle = verb.first("prt") or verb.saying("into", "up", "down", "out", "off", "away")
        yield Line(
            Func(""),
            quantity,
            at,
            text_of(clause),
            frozenset(form for each in clause for form in (each.lower, each.lemma)),
            f"{verb.lemma}_{particle.lower}" if particle else verb.lemma,
            subject.lemma if subject else "",
            people,
            tuple(each for each in _people(clause, names) if each not in people),
            (counted or stuff or phrase).lemma if counted or stuff or phrase != word else "",
            heads[phrase].lower if phrase.dep == "pobj" and phrase in heads else "",
            after,
            quantity.per or _base(phrase, after, [each for each in clause if each.place < word.place], subject, verb),
            phrase == subject,
            frozenset(each.lemma for each in (counted.all("amod", "compound") if counted else ()) if not each.quantity)
            - {"more", "fewer", "other", "new"},
        )


def _base(phrase: Word, after: str, before: Sequence[Word], subject: Word | None, verb: Word) -> str:
    """What a figure is given for each of."""
    if found := re.match(r"(?:per|an?) (\w+)", after):
        return lemma(found[1])
    counted = [each for each in before if each.is_noun and each.first("nummod") and each != phrase]
    is_each = re.search(r"\b(?:each|apiece)\b", after) or any(
        each.lower == "each" and each.dep != "det" for each in before
    )
    if counted and (
        is_each or (before[-1].lower in ("of", "at") and before[-2] == counted[-1] and before[-2].tag == "NNS")
    ):
        return counted[-1].lemma
    if led := next((each for each in before if each.is_noun and each.saying("each", "every") and each != phrase), None):
        return led.lemma
    if subject is None or subject == phrase:
        return ""
    is_generic = subject.saying("a", "an", "one") or (
        subject.tag == "NNS" and not subject.first("det", "poss", "nummod")
    )
    is_priced = verb.lemma in ("cost", "be", "sell", "weigh", "hold", "contain", "take") and is_generic
    return subject.lemma if is_each or is_priced else ""
