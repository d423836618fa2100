"""The condition of a rule as a formula whose atoms are plain clauses, still in words."""

import re
from collections.abc import Iterator
from dataclasses import replace

from ..grammar.syntax.parsing import parse_sentences
from ..grammar.syntax.tree import SUBJECTS, UnanalysableError, Word, text_of
from ..logic.formula import Atom, Formula, Truth, conjoin, disjoin, negate
from ..logic.walk import atoms
from .wording import is_a_person, is_one_of, phrase

OTHERWISE = Atom("#otherwise")  # the rule before does not apply
PAST_THE_LIMIT = Atom("#past the limit")  # by its amounts
_MAX_WORDS = 120
_MAX_CONJUNCTS, _MAX_PARTS = 8, 6
_RELATIVES = ("who", "which", "that", "whom")


def tree(text: str) -> Word:
    if len(text.split()) > _MAX_WORDS:
        raise UnanalysableError(f"it has more than {_MAX_WORDS} words")
    text = re.sub(r"(?i)\ba(?= second \w)", "any", text)  # It is no stretch of time.
    text = re.sub(
        r"(\d+ \w+'s? \w+) or (more|less)\b",
        lambda found: f"at {'least' if found[2] == 'more' else 'most'} {found[1]}",
        text,
    )
    return parse_sentences([text[:1].upper() + text[1:]], quantities=True)[0]


def spelled(root: Word) -> str:
    text = text_of(root.subtree())
    text = re.sub(r"^It\b", "it", text)
    text = re.sub(r"(?i)\b(wo|ca)\b", lambda found: "will" if found[1].lower() == "wo" else "can", text)
    text = re.sub(r" (?='\w)", "", re.sub(r"[\"“”]", "", text))
    first = text.split(" ")[0]
    return text[:1].lower() + text[1:] if first.istitle() and root.subtree()[0].tag != "NNP" else text


def swapped(root: Word, old: Word, new: Word) -> Word:
    return new if root == old else replace(root, children=tuple(swapped(each, old, new) for each in root.children))


def denials(verb: Word) -> list[Word]:
    """Those of the clause itself, its subject and its object."""
    own = [
        each
        for each in verb.children
        if (each.dep == "neg" and not each.quantity) or each.lower in ("never", "neither")
    ]
    own += [each for each in verb.all("advmod") if each.lower == "longer" and each.saying("no")]
    nouns = verb.all(*SUBJECTS, "dobj", "attr")
    return [*own, *(each for noun in nouns for each in noun.all("det") if each.lower == "no")]


def condition_of(text: str) -> Formula:
    """Of a clause, or of a phrase that stands for one."""
    text = re.sub(r"(?i)\bhe or she\b", "the person", text.strip(" ,.;:"))
    if re.fullmatch(phrase("otherwise"), text, re.IGNORECASE):
        return OTHERWISE
    if found := re.fullmatch(rf"(?i)(.+?),? \b{phrase('excepting')}\b (.+)", text):
        return conjoin([condition_of(found[1]), negate(condition_of(found[2]))])
    if found := re.fullmatch(
        r"(?i)(.+?),? (?:(and|or) (?:if|where|when)|(?<=, )(or)(?= for )|provided(?: that)?|as long as) (.+)", text
    ):
        return (disjoin if "or" in found.groups() else conjoin)([condition_of(found[1]), condition_of(found[4])])
    condition = split(tree(text))
    if len(list(atoms(condition))) > _MAX_PARTS:
        raise UnanalysableError("its condition has too many parts to be sure of")
    return condition


def split(root: Word) -> Formula:
    """Each conjunct, relative clause and denial becomes a part of the formula."""
    if sum(each.dep == "conj" for each in root.subtree()) > _MAX_CONJUNCTS:
        raise UnanalysableError("it lists too many things")
    if root.is_verb and root.first("conj") and any(each.is_verb for each in root.all("conj")):
        return _joined(root, [split(each) for each in clauses(root)])
    if negatives := denials(root):
        inner = split(root.without(*negatives, *(each for each in root.all("aux") if each.lemma == "do")))
        return negate(inner) if len(negatives) % 2 else inner
    if root.lower == "without" and root.first("pobj"):
        return negate(split(replace(root, text="with", lemma="with")))
    for host in _downward(root):
        if relative := next((each for each in host.all("relcl") if each.is_verb), None):
            return conjoin([split(root.without(relative)), split(with_subject(relative, host))])
        if host.first("conj"):
            return _joined(host, [split(swapped(root, host, each)) for each in conjuncts(host)])
        if host.lower == "without" and host.first("pcomp"):
            raise UnanalysableError(f"it is not clear how “{spelled(host)}” bears on it")
        if lacking := next((each for each in host.all("prep") if each.lower == "without" and each.first("pobj")), None):
            having = replace(lacking, text="with", lemma="with")
            return conjoin([split(root.without(lacking)), negate(split(having))])
    text = spelled(root.without(*root.all("mark", "punct")))
    return Atom(text) if text else Truth(True)


def _downward(root: Word) -> Iterator[Word]:
    yield root
    for child in root.children:
        yield from _downward(child)


def _chain(first: Word) -> list[Word]:
    return [first, *(each for other in first.all("conj") for each in _chain(other))]


def _joined(first: Word, parts: list[Formula]) -> Formula:
    signs = {each.lower for word in _chain(first) for each in word.all("cc")}
    if signs & {"or", "nor"} and signs & {"and", "but"}:
        raise UnanalysableError("it mixes “and” with “or”")
    return (disjoin if signs & {"or", "nor"} else conjoin)(parts)


def _alone(word: Word) -> Word:
    return word.without(*word.all("conj"), *(each for each in word.all("cc", "preconj", "punct") if not each.quantity))


def conjuncts(first: Word) -> list[Word]:
    return [replace(_alone(each), dep=first.dep) for each in _chain(first)]


def clauses(first: Word) -> list[Word]:
    """Coordinated verbs, each with the subject and the auxiliaries that it shares."""
    found = [_alone(first)]
    for verb in map(_alone, _chain(first)[1:]):
        if not verb.first(*SUBJECTS):
            shares_auxiliaries = not verb.first("aux", "auxpass") and verb.tag in ("VB", "VBN")
            shared = found[-1].all(*SUBJECTS, *["aux", "auxpass", "neg"] * shares_auxiliaries)
            verb = verb.with_children([*shared, *verb.children])
        found.append(verb)
    return found


def with_subject(clause: Word, noun: Word) -> Word:
    """A relative clause or a participle, with its noun before it."""
    is_party = is_a_person(noun.lemma) and is_one_of(noun.lemma, "parties")
    called = Word(f"the {'person' if is_party else noun.lemma}", noun.place - 0.5, noun.lemma, "NN", "nsubj")
    pronouns = [each for each in clause.children if each.lower in _RELATIVES]
    return clause.with_children([called, *clause.without(*pronouns).children])
