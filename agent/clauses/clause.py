"""A whole clause, as a judge reads it and as the solver names it."""

import re
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from ..english.modifiers import has_topic
from ..english.quantities import Found, find_quantities
from ..english.words import content_stems, lemma, signs, words
from ..grammar.syntax.tree import SUBJECTS, Word, text_of
from ..logic.glosses import as_sentence, fill
from .trees import PEOPLE, SLOT, determiner, hedges, is_person, names_a_number, noun_phrases, swapped
from .verbs import Tense, finite, in_simple_tense, leading, tense_of, without_do

_SUBJECT_FORMS = {"me": "I", "i": "I", "us": "we", "him": "he", "her": "she", "them": "they"}
_OWNERS = {"I": "my", "you": "your", "we": "our", "they": "their", "it": "its"}
_DEFINITE = frozenset(["the", "this", "that", "these", "those", "my", "your", "his", "her", "our", "their"])
_NOT_TELLING = frozenset(["a", "an", "the", "any", "some", "be"])


@dataclass(frozen=True)
class Individual:
    text: str
    kind: str = ""  # its noun
    is_person: bool = False
    is_plain: bool = True  # Unlike "the toy gun", it is what its noun says.
    is_a_name: bool = False

    @classmethod
    def of(cls, noun: Word, verb: Word | None = None) -> Self | None:
        """None for a phrase that names no one thing, as "a guest" and "most of us" do not."""
        text = text_of(each for each in noun.subtree() if each.dep != "punct")
        has_an_article = (words(text) or [""])[0] in _DEFINITE
        is_named = noun.tag in ("NNP", "NNPS", "PRP") and determiner(noun) in ("", "the")
        if re.fullmatch(r"[A-Za-z][a-z]+ (?:[0-9][0-9.]*|[A-Z])", text) and noun.dep in SUBJECTS:  # "Room 4"
            return cls(text.capitalize()[0] + text[1:], text.split()[0].lower(), is_a_name=True)
        if verb and names_a_number(noun, verb):
            return cls(text.lower(), "number", is_a_name=True)
        is_stuff = noun.tag == "NN" and noun.dep in SUBJECTS and text == noun.text and " " not in text
        is_definite = has_an_article or is_named or noun.first("poss") or is_stuff
        is_vague = noun.lower.startswith(("some", "any", "every", "no")) and (noun.is_a("person") or noun.is_a("thing"))
        if not is_definite or is_vague or SLOT in text or noun.quantity or noun.first("conj") or noun.dep == "expl":
            return None
        keeps_its_capital = (noun.subtree()[0].tag.startswith("NNP") and not has_an_article) or text[1:2].isupper()
        text = text if keeps_its_capital else text[:1].lower() + text[1:]
        return cls(_SUBJECT_FORMS.get(text, text), noun.lemma, is_person(noun), not hedges(noun), noun.tag == "NNP")

    @property
    def key(self) -> str:
        return self.text.lower().removeprefix("the ")

    @property
    def is_a_pronoun(self) -> bool:
        return self.key in ("it", "they", "that", "this", "he", "she")

    def may_stand_for(self, other: "Individual") -> bool:
        """Is this a pronoun that was not resolved, and that fits the other? Or "your yeast", after "the yeast"?"""
        if other.is_a_pronoun or other.key in PEOPLE or other.is_a_name:
            return self.key == "it" and other.is_a_name and not other.is_person
        if self.key == "they":
            return True
        if self.key in ("he", "she"):
            return has_topic(other.kind, "animal", "person", depth=2)
        is_its_case = other.key == other.kind and self.key.split()[1:] == [self.kind] == [other.kind]
        return (self.key == "it" and not other.is_person) or (is_its_case and self.key.split()[0] in _DEFINITE)


@dataclass(frozen=True, eq=False)
class Clause:
    verb: Word
    sentence: int
    gloss: str  # with a slot for its subject or its variable
    subject: Individual | None  # None if it has a variable, or is about no one thing
    is_kind: bool = False  # It only names the kind of thing that a rule is about.

    @classmethod
    def of(cls, verb: Word, sentence: int, *, is_kind: bool = False) -> Self:
        verb, phrase = without_do(verb), verb.first("nsubj", "nsubjpass")
        is_general = any(SLOT in each.text for each in verb.subtree())
        subject = Individual.of(phrase, verb) if phrase and not is_general else None
        if phrase and (phrase.text == SLOT or (subject and phrase.lower in (*PEOPLE, "they"))):
            verb = finite(verb, "VBD" if leading(verb).tag == "VBD" else "VBZ")
        shown = swapped(verb, phrase, Word(SLOT, phrase.place)) if phrase and subject else verb
        return cls(verb, sentence, _words(shown), subject, is_kind)

    @property
    def is_general(self) -> bool:
        return SLOT in self.gloss and not self.subject

    def said_of(self, individual: Individual | None = None) -> str:
        """As a sentence, with that individual for its subject or its variable."""
        bearer = individual or self.subject
        if bearer is None:
            return as_sentence(self.gloss)
        return as_sentence(fill(self.gloss.replace(f"{SLOT}'s", _OWNERS.get(bearer.text, f"{SLOT}'s")), [bearer.text]))

    def in_tense(self, tense: Tense) -> "Clause":
        return Clause.of(in_simple_tense(self.verb, tense), self.sentence, is_kind=self.is_kind)

    def without_times(self) -> "Clause":
        return Clause.of(self.verb.without(*self.times), self.sentence, is_kind=self.is_kind)

    @cached_property
    def times(self) -> list[Word]:
        """The phrases that say when: "on Tuesday", "this morning"."""
        adjuncts = self.verb.all("npadvmod", "advmod", "prep")
        phrases = (each for each in adjuncts if each.dep != "prep" or each.lower == "on")
        heads = {each: each.first("pobj") or each for each in phrases}
        return [each for each, head in heads.items() if head.entity in ("DATE", "TIME") or head.is_a("deictic_time")]

    @cached_property
    def days(self) -> set[str]:
        """The names in the phrases that say when or how often: "on Monday", "every Friday"."""
        phrases = (*self.times, *self.verb.all("npadvmod"))
        return {word.lemma for each in phrases for word in each.subtree() if word.tag.startswith("NNP")}

    @cached_property
    def tense(self) -> Tense:
        return tense_of(self.verb)

    @cached_property
    def key(self) -> tuple[str, ...]:
        """The same for two clauses that differ only in their subject, tense, number or articles."""
        gloss = self.in_tense("present").gloss
        telling = (each for each in map(lemma, words(gloss)) if each not in _NOT_TELLING)
        return *telling, *signs(gloss.replace(SLOT, "")), *["passive"] * bool(self.verb.first("auxpass"))

    @cached_property
    def text(self) -> str:
        """With nothing for a variable."""
        return self.gloss.replace(f"{SLOT}'s", "").replace(SLOT, self.subject.text if self.subject else "").strip()

    @cached_property
    def stems(self) -> frozenset[str]:
        return frozenset(content_stems(self.text))

    @cached_property
    def variable(self) -> Word | None:
        return next((each for each in self.verb.subtree() if SLOT in each.text), None)

    @cached_property
    def amounts(self) -> list[Found]:
        found = find_quantities(self.gloss.replace(SLOT, "x" * len(SLOT)))
        named = f"the {self.variable.lemma} {self.text}" if self.variable else self.text  # "The rise is 3 °C."
        whole = {each.quantity.text: each.quantity for each in find_quantities(named)}
        in_context = (replace(each, quantity=whole.get(each.quantity.text, each.quantity)) for each in found)
        return [each for each in in_context if each.quantity.text.lower() != "one"]

    @cached_property
    def without_amounts(self) -> str:
        """The "or" of "5 kg or more" is no connective."""
        gloss = self.gloss
        for each in reversed(self.amounts):
            limits = " ".join(word for word in words(gloss[each.start : each.end]) if word in ("only", "exactly"))
            gloss = gloss[: each.start] + limits + gloss[each.end :] if each.quantity.is_bounded else gloss
        return gloss

    @cached_property
    def mentions(self) -> list[Individual]:
        """ "Ada is one of the partners" and "Ada is on the staff" mention only Ada."""
        is_classed = self.verb.lemma == "be" and self.subject and (self.subject.is_person or self.verb.first("attr"))
        others = () if is_classed else map(Individual.of, noun_phrases(self.verb))
        return list(dict.fromkeys(filter(None, [self.subject, *others])))


def _words(verb: Word) -> str:
    own = [each for each in verb.subtree() if each.text]
    text = re.sub(r" (?=[,;:.!?)%]|'s\b|' )|(?<=[($£€]) ", "", " ".join(each.text for each in own))
    text = re.sub(r",(?: ?,)+", ",", text).strip(" ,;:.!—–") or "it"
    keeps_its_capital = (own and own[0].tag.startswith("NNP")) or re.match(r"I\b|.[A-Z]", text)
    return text if keeps_its_capital else text[:1].lower() + text[1:]
