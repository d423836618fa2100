"""Small changes to a clause's tree. Each gives a new tree."""

from collections.abc import Iterator
from dataclasses import replace

from ..english.lexicon import word_class
from ..english.modifiers import Effect, adjective_effect, compound_effect, is_kind_of
from ..english.numerals import whole_number
from ..english.words import content_stems
from ..grammar.syntax.tree import SUBJECTS, Word, text_of

SLOT = "{0}"  # stands for the individual of whom a clause is said
PEOPLE = frozenset(["i", "me", "you", "he", "him", "she", "her", "we", "us"])
OWNERS = {"mine": "my", "yours": "your", "his": "his", "hers": "her", "ours": "our", "theirs": "their"}
_INSIDE_A_CLAUSE = (*SUBJECTS, "dobj", "dative", "attr", "acomp", "oprd", "prep", "agent", "pobj", "xcomp")


def swapped(tree: Word, old: Word, new: Word) -> Word:
    """`new` takes the place and the role of `old`, with all that depends on it."""
    if tree == old:
        return replace(new, dep=old.dep)
    return replace(tree, children=tuple(swapped(child, old, new) for child in tree.children))


def as_one_word(phrase: Word, at: Word | None = None, text: str = "") -> Word:
    """A phrase that can be moved to where `at` stands, in any sentence."""
    at = at or phrase
    return replace(phrase, text=text or text_of(phrase.subtree()), place=at.place, dep=at.dep, space=" ", children=())


def moved(phrase: Word, start: float) -> Word:
    """Its words in their order, all before the place after `start`."""
    places = {word: start + at / 200 for at, word in enumerate(phrase.subtree())}

    def placed(word: Word) -> Word:
        return replace(word, place=places[word], children=tuple(map(placed, word.children)))

    return placed(phrase)


def said_of(subject: Word, verb: Word) -> Word:
    """A verb phrase with that subject in place of any that it has."""
    own = verb.first(*SUBJECTS)
    rest = verb.without(own, *(each for each in verb.all("aux", "mark") if each.lower in ("to", "for", "that")))
    start = rest.subtree()[0].place
    first = replace(as_one_word(subject), place=start - 0.5, dep=own.dep if own else "nsubj")
    return rest.with_children([first, *rest.children])


def with_verb(subject: Word, lemma: str, rest: Word, dep: str) -> Word:
    """A clause of that subject, "is" or "has", and the rest."""
    verb = Word({"be": "is", "have": "has"}[lemma], rest.subtree()[0].place - 0.25, lemma, "VBZ", "ROOT")
    return said_of(subject, verb.with_children([replace(rest, dep=dep)]))


def parts(verb: Word) -> Iterator[Word]:
    """The subject, objects and prepositional phrases of a clause, and not those of a clause inside it."""
    for child in verb.all(*_INSIDE_A_CLAUSE):
        yield child
        if child.dep not in ("csubj", "csubjpass"):
            yield from parts(child)


def noun_phrases(verb: Word) -> list[Word]:
    return [each for each in parts(verb) if each.dep in (*SUBJECTS, "dobj", "dative", "pobj") and each.dep != "expl"]


def determiner(noun: Word) -> str:
    return next((each.lower for each in noun.all("predet", "det")), "")


def is_plural(noun: Word) -> bool:
    return noun.tag in ("NNS", "NNPS") or noun.lower in ("they", "them", "we", "us") or bool(noun.first("conj"))


def is_person(noun: Word) -> bool:
    if noun.lower in PEOPLE or noun.entity == "PERSON" or noun.lemma in word_class("person"):
        return True
    return noun.tag in ("NN", "NNS") and is_kind_of(noun.lemma, "person")


def names_a_number(subject: Word, verb: Word) -> bool:
    """ "Six is even", unlike "six are here"."""
    return (
        subject.tag == "CD"
        and verb.lower == "is"
        and not subject.children
        and whole_number(subject.text) not in (None, 1)
    )


def effect_of(modifier: Word, noun: Word) -> Effect:
    return (compound_effect if modifier.dep == "compound" else adjective_effect)(modifier.lower, noun.lemma)


def hedges(noun: Word) -> list[Word]:
    """As in "a toy gun"."""
    return [each for each in noun.all("amod", "compound") if effect_of(each, noun) is Effect.HEDGING]


def is_idle(verb: Word) -> bool:
    """The "it" of "it is raining" and "it is safe to go"."""
    is_a_time = any(each.entity in ("DATE", "TIME") for each in verb.all("attr"))
    return (
        is_a_time
        or any(each.is_a("weather") for each in (verb, *verb.all("acomp")))
        or (verb.lemma == "be" and bool(verb.first("ccomp", "xcomp")))
    )


def stems_in(tree: Word) -> set[str]:
    return set(content_stems(text_of(tree.subtree()).replace(SLOT, "")))
