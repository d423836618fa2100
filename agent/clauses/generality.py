"""Which noun phrase of a statement is a variable: "anyone who", "all members", "if a guest … they"."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import Self

from ..english.inflection import dictionary_forms
from ..english.lexicon import word_class
from ..english.words import content_stems
from ..grammar.syntax.tree import SUBJECTS, Word, text_of
from .trees import (
    OWNERS,
    SLOT,
    as_one_word,
    determiner,
    hedges,
    is_person,
    is_plural,
    moved,
    noun_phrases,
    said_of,
    swapped,
    with_verb,
)
from .verbs import leading


class Force(Enum):
    ALL = auto()
    NONE = auto()
    ONLY = auto()
    SOME = auto()
    NOT_ALL = auto()


_PART_OF_THEM = ("most", "many", "few", "several", "other", "more", "fewer", "less", "various", "multiple", "certain")
_FORCES = {
    **dict.fromkeys(["all", "every", "each", "any", "whoever", "whatever"], Force.ALL),
    **dict.fromkeys(["everyone", "everybody", "everything", "anyone", "anybody", "anything"], Force.ALL),
    **dict.fromkeys(["no", "none", "nobody", "nothing", "neither"], Force.NONE),
    **dict.fromkeys(["some", "someone", "somebody", "something"], Force.SOME),
}
_FOR_A_PERSON = frozenset(["they", "them", "their", "he", "him", "his", "she", "her"])
_FOR_A_THING = frozenset(["it", "its", "they", "them", "their"])
_NO_PLACE = ("with", "without", "except", "but")
_RELATIVE = ("who", "whom", "which", "that", "whoever", "whatever")


@dataclass(frozen=True)
class Binder:
    phrase: Word  # all of "none of our plans"
    noun: Word  # "plans"
    force: Force

    @property
    def variable(self) -> Word:
        """It keeps what the noun says of its kind."""
        entity = "PERSON" if is_person(self.noun) or self.noun.lower == "one" else ""
        return Word(SLOT, self.phrase.place, self.noun.lemma, "NN", self.phrase.dep, entity)

    def is_meant_by(self, word: Word) -> bool:
        if self.noun.lower == "you":
            return word.lower in ("you", "your")
        if word.lemma == self.noun.lemma and word.is_noun:
            return word != self.noun and determiner(word) in ("the", "that", "this") and len(word.children) == 1
        pronouns = _FOR_A_PERSON if self.variable.entity else _FOR_A_THING
        is_alike = is_plural(self.noun) <= word.lower.startswith("the")
        return word.lower in pronouns and is_alike and word.dep != "expl"

    def bound_in(self, tree: Word) -> Word:
        """With the variable for the phrase, and for the words that refer to it."""
        for word in tree.subtree():
            if word == self.phrase or (word not in self.phrase.subtree() and self.is_meant_by(word)):
                text = f"{SLOT}'s" if word.dep == "poss" else SLOT
                tree = swapped(tree, word, replace(self.variable, text=text, place=word.place))
        subject, kind = tree.first(*SUBJECTS), tree.first("attr")
        if subject and subject.text == SLOT:
            tree = tree.with_children(replace(each, dep=each.dep.replace("csubj", "nsubj")) for each in tree.children)
        if subject and kind and subject.text == SLOT and kind.tag == "NNS" and not kind.first("det", "nummod", "conj"):
            return swapped(tree, kind, _one_of(kind))
        return tree


def quantified(phrase: Word, *, is_told: bool = False) -> Binder | None:
    """By a word such as "every", "no" or "only". What `is_told` of several is so of some."""
    if phrase.dep.startswith("csubj"):
        who = phrase.first(*SUBJECTS)
        return Binder(phrase, who, Force.ALL) if who and who.lower in ("whoever", "whatever") else None
    if phrase.lower in ("whoever", "whatever") and phrase.dep in SUBJECTS and not phrase.children:
        return None  # The parser has missed the second verb.
    partitive = next((each.first("pobj") for each in phrase.all("prep") if each.lower == "of"), None)
    is_a_part = phrase.lower == "one" and len(phrase.children) == 1
    is_a_part |= is_told and (phrase.lower == "several" or (phrase.lower == "few" and bool(phrase.saying("a"))))
    if partitive and partitive.tag == "NNS" and is_a_part and not partitive.first("nummod"):
        return Binder(phrase, partitive, Force.SOME)
    noun = partitive if partitive and phrase.lower in ("all", "each", "any", "none", "some", "neither") else phrase
    words = [each.lower for each in phrase.subtree() if each.place <= phrase.place]
    if phrase.first("poss") and not phrase.first("det", "predet"):  # "Everyone's surprise" is one thing.
        return None
    if words[0] == "only" and not phrase.first("nummod"):
        return Binder(phrase, noun, Force.ONLY) if not determiner(noun) and noun.tag in ("NNS", "DT") else None
    is_denied = words[0] == "not" and len(words) > 1
    force = _FORCES.get(words[is_denied])
    is_set = phrase.first("nummod") or noun.lower in ("us", "them", "you", "these", "it") or phrase.quantity
    is_a_pair = words[0] == "neither" and (phrase.first("conj") or not (partitive or phrase.is_noun))
    if force is None or is_set or is_a_pair or (is_denied and force is not Force.ALL):
        return None
    return Binder(phrase, noun, Force.NOT_ALL if is_denied else force)


def existential(verb: Word) -> Binder | None:
    """ "There is a laptop whose battery is dead"."""
    noun = verb.first("attr") if verb.first("expl") and not verb.first("neg", "prep", "advmod", "aux") else None
    is_one = noun and noun.is_noun and determiner(noun) in ("a", "an", "some") and noun.first("relcl")
    return Binder(noun, noun, Force.SOME) if noun and is_one else None


def with_its_exception(verb: Word, subject: Word) -> tuple[Word, Word]:
    """In "Except the PDFs, every file was wiped", the exception belongs to the subject."""
    exception = next((each for each in verb.all("prep") if each.lower == "except" and each.place < subject.place), None)
    if not (exception and exception.first("pobj") and quantified(subject)):
        return verb, subject
    narrowed = subject.with_children([*subject.children, moved(exception, subject.subtree()[-1].place + 0.3)])
    return swapped(verb.without(exception, *verb.all("punct")), subject, narrowed), narrowed


def generic(verb: Word) -> Binder | None:
    """The subject of a standing rule: "Members park free", "A guest who is late loses the table"."""
    subject = verb.first("nsubj", "nsubjpass")
    if subject is None or subject.first("nummod", "poss") or subject.quantity or subject.text == SLOT:
        return None
    if subject.saying(*_PART_OF_THEM):
        return None
    first = leading(verb)
    is_standing = first.tag in ("VBZ", "VBP", "VB", "MD") and verb.tag != "VBG"
    is_standing &= not (first.lemma == "have" and first is not verb)
    is_standing &= not any(each.is_a("collective") for each in (verb, *verb.all("acomp")))
    is_bare = subject.tag == "NNS" and subject.lower not in OWNERS and not determiner(subject)
    is_picked = (determiner(subject) in ("a", "an") or subject.lower == "those") and bool(subject.first("relcl"))
    return Binder(subject, subject, Force.ALL) if is_standing and (is_bare or is_picked) else None


def taken_up(verbs: list[Word], others: list[Word], *, are_conditions: bool) -> Binder | None:
    """A phrase in one side of a conditional that a pronoun in the other refers to."""
    later = [word for each in others for word in each.subtree()]
    lacks_a_subject = not all(each.first(*SUBJECTS) for each in others)
    phrases = [each for verb in verbs for each in noun_phrases(verb)]
    for phrase in sorted(phrases, key=lambda each: each.dep not in SUBJECTS):
        is_open = (determiner(phrase) in ("a", "an") and phrase.is_noun) or phrase.lower in ("one", "those")
        is_open |= phrase.tag == "NNS" and not phrase.first("det", "poss", "nummod") and not phrase.quantity
        found = quantified(phrase)
        if found and are_conditions:
            is_open, found = found.force is Force.SOME or phrase.subtree()[0].lower.startswith("any"), None
        elif found and found.force not in (Force.ALL, Force.NONE):
            continue
        binder = found or (Binder(phrase, phrase, Force.ALL) if is_open and phrase.dep in SUBJECTS else None)
        if binder and (lacks_a_subject or any(map(binder.is_meant_by, later))):
            return binder
    return None


@dataclass(frozen=True)
class Condition:
    clause: Word
    holds: bool = True
    has_a_tense: bool = False  # Unlike the "on the desk" of "everything on the desk was wet".


@dataclass(frozen=True)
class Usage:
    """How the argument uses its words elsewhere."""

    predicated: frozenset[str]  # the adjectives that some clause says by themselves of its subject
    compounds: frozenset[tuple[str, str]]  # each noun with the stems before it: "top-floor room"

    @classmethod
    def of(cls, roots: Sequence[Word]) -> Self:
        words = [word for root in roots for word in root.subtree()]
        before = ((noun, each) for noun in words for each in noun.all("compound", "poss", "nmod", "amod"))
        return cls(
            frozenset(word.lemma for word in words if word.dep == "acomp"),
            frozenset((noun.lemma, stem) for noun, each in before for stem in content_stems(text_of(each.subtree()))),
        )

    def completes(self, noun: Word, word: Word) -> bool:
        """As in "friends of Ann", or "rooms on the top floor" beside "a top-floor room". Unlike "a bill of $50"."""
        inner = word.first("pobj")
        if inner is None or any(each.quantity for each in word.subtree()) or word.lower in _NO_PLACE:
            return False
        return word.lower == "of" or any((noun.lemma, each) in self.compounds for each in content_stems(inner.text))


def conditions(binder: Binder, usage: Usage) -> list[Condition]:
    """What the variable must be. An adjective that the argument also uses by itself becomes a condition of its own."""
    noun, variable = binder.noun, binder.variable
    if binder.phrase.dep.startswith("csubj"):
        return [Condition(said_of(variable, binder.phrase), has_a_tense=True)]
    beside = [each for each in binder.phrase.children if binder.phrase != noun and noun not in each.children]
    after = [each for each in (*noun.children, *beside) if each.place > noun.place and not each.is_punctuation]
    after = [
        each
        for each in after
        if each.lower not in ("else", "all", "each")
        and each.dep not in ("cc", "conj")
        and not usage.completes(noun, each)
    ]
    apart = [each for each in noun.all("amod") if each.lemma in usage.predicated and each not in after]
    apart = [each for each in apart if each not in hedges(noun)]
    kind = noun.without(*after, *apart)
    found = [Condition(with_verb(variable, "be", _one_of(kind), "attr"))] if _names_a_kind(kind) else []
    return found + [_condition(each, variable) for each in (*apart, *after)]


def indefinite(binder: Binder) -> Word:
    """ "Someone" for "nobody", and "a manager" for "no manager"."""
    noun = binder.noun
    if noun.lower not in _FORCES:
        return replace(as_one_word(_one_of(noun), binder.phrase), tag="DT")  # No pronoun can refer to it.
    word = "something" if noun.lower.endswith("thing") else "someone"
    return replace(noun, text=word, lemma=word)


def _names_a_kind(noun: Word) -> bool:
    is_general = (
        noun.lower in _FORCES or noun.lower in ("you", "one", "ones", "those") or noun.lemma in word_class("thing")
    )
    return bool(noun.first("amod", "compound")) or not (is_general or noun.lemma in word_class("person"))


def _one_of(kind: Word) -> Word:
    """ "All our basic plans" becomes "a basic plan of ours", and "cats and dogs" "a cat or a dog"."""
    others = [replace(_one_of(each), dep="conj") for each in kind.all("conj")]
    joining = [replace(each, text="or", lemma="or") for each in kind.all("cc")]
    lost = [
        each for each in kind.children if each.dep in ("det", "predet", "neg", "conj", "cc") or each.lower == "only"
    ]
    own, owner = kind.without(*lost), kind.first("poss")
    if not owner:
        singular = next(iter(dictionary_forms(own.lower, "NOUN")), own.lemma) if own.tag == "NNS" else own.text
        own = replace(own, text=own.lemma if own.tag == "NNS" and singular == own.lower else singular, tag="NN")
    text = text_of(own.subtree())
    text = text if own.subtree()[0].tag.startswith("NNP") or text[1:2].isupper() else text[:1].lower() + text[1:]
    article = "one of" if owner else "an" if text[:1].lower() in "aeio" else "a"
    return as_one_word(own, text=f"{article} {text}").with_children([*joining, *others])


def _condition(modifier: Word, variable: Word) -> Condition:
    inner = modifier.first("pobj")
    if modifier.dep == "relcl" and modifier.is_finite:
        return Condition(_relative_clause(modifier, variable), has_a_tense=True)
    if inner and modifier.lower in ("with", "without"):
        return Condition(with_verb(variable, "have", inner, "dobj"), modifier.lower == "with")
    if inner and modifier.lower in ("except", "but"):
        if inner.lower == "those" and len(inner.children) == 1:
            return replace(_condition(inner.children[0], variable), holds=False)
        excepted = _one_of(inner) if inner.tag == "NNS" else inner
        return Condition(with_verb(variable, "be", excepted, "attr"), holds=False)
    if modifier.tag in ("VBN", "VBG"):
        passive = Word("is", modifier.subtree()[0].place - 0.25, "be", "VBZ", "auxpass")
        return Condition(said_of(variable, modifier.with_children([passive, *modifier.children])))
    rest = inner if inner and modifier.lower == "of" else modifier
    return Condition(with_verb(variable, "be", rest, "prep" if rest.tag == "IN" else "acomp"))


def _relative_clause(verb: Word, variable: Word) -> Word:
    opening = verb.subtree()[0]
    if opening.lower == "whose":
        return swapped(verb, opening, replace(variable, text=f"{SLOT}'s", place=opening.place))
    if opening.lower in _RELATIVE and opening.dep in SUBJECTS:
        return swapped(verb, opening, replace(variable, place=opening.place))
    rest = verb.without(opening) if opening.lower in _RELATIVE else verb
    stranded = next((each for each in rest.all("prep") if not each.children), None)
    gap = replace(variable, place=(stranded or rest).place + 0.5, dep="pobj" if stranded else "dobj")
    return (
        swapped(rest, stranded, stranded.with_children([gap]))
        if stranded
        else rest.with_children([*rest.children, gap])
    )
