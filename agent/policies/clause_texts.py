"""A clause's tree as English about the case at hand."""

import re
from collections.abc import Collection
from dataclasses import replace

from ..clauses.trees import SLOT, is_person, swapped
from ..clauses.verbs import finite, leading, without_do
from ..english.inflection import inflected
from ..english.wordnet import senses
from ..grammar.syntax.parsing import parse_sentences
from ..grammar.syntax.tree import SUBJECTS, Word, text_of
from ..judges.encoders import entailment
from .reading import denied


def people_in(root: Word) -> set[str]:
    """The nouns that name a person here. The judge knows that a card holder is one, and a voucher is none."""
    nouns = [
        each
        for each in root.subtree()
        if each.tag in ("NN", "NNS", "NNPS") and each.dep != "compound" and _may_be_people(each.lemma)
    ]
    phrases = (
        inflected(text_of([*each.all("compound", "amod"), replace(each, text=each.lemma)]), "NNS") for each in nouns
    )
    scores = entailment([(f"The {each} are here.", "Some people are here.") for each in phrases]) if nouns else []
    others = (each for each in root.subtree() if each not in nouns and is_person(each))
    return {each.lemma for each in others} | {
        each.lemma for each, score in zip(nouns, scores, strict=True) if score > 0.5
    }


def _may_be_people(noun: str) -> bool:
    return any(each.topic == "person" for each in senses(noun, "n")[:3])


def clause_text(verb: Word, people: Collection[str] = (), *, is_kind: bool = False) -> str:
    """A variable becomes "you" or "the item", and an order "you should"."""
    is_an_order = verb.tag == "VB" and not verb.first(*SUBJECTS) and leading(verb).lemma in (verb.lemma, "do")
    verb = (
        verb.without(*verb.all("aux"))
        if is_an_order
        else _agreeing(verb if verb.first("neg") else without_do(verb), people)
    )

    def spelled(word: Word) -> str:
        if SLOT not in word.text:
            return word.text
        is_plain = is_kind or word.lemma.endswith("thing")
        name = "you" if word.lemma in (*people, "anyone") else "it" if is_plain else f"the {word.lemma}"
        owner = "your" if name == "you" else f"{name}'s" if word == verb.subtree()[0] and not is_plain else "its"
        return word.text.replace(f"{SLOT}'s", owner).replace(SLOT, name)

    text = " ".join(spelled(each) for each in verb.subtree() if each.text)
    text = re.sub(r" (?=[,;:.!?)%]|'s\b|'re\b|n't\b|' )|(?<=[($£€]) ", "", text)
    text = re.sub(r",(?: ?,)+", ",", text).strip(" ,;:.!—–")
    text = re.sub(r"(?i)\b(you|we) is allowed to\b", r"\1 can", text)
    text = re.sub(r"^you may (?!be\b|have\b|need\b)", "you can ", text).replace("you can not ", "you cannot ")
    text = text.replace(" and ", " or ") if is_kind else text  # "Gold and Silver members"
    opening = next((each for each in verb.subtree() if each.text), verb)
    text = text if opening.tag.startswith("NNP") or text[1:2].isupper() else text[:1].lower() + text[1:]
    return f"you should {text}" if is_an_order else text


def _agreeing(verb: Word, people: Collection[str]) -> Word:
    subject, first = verb.first(*SUBJECTS), leading(verb)
    if subject is None:
        return verb
    if subject.lower in ("you", "we", "they") or (subject.text == SLOT and subject.lemma in (*people, "anyone")):
        text = {"is": "are", "was": "were"}.get(first.lower, first.lemma if first.tag == "VBZ" else first.lower)
        return replace(verb, text=text) if first is verb else swapped(verb, first, replace(first, text=text))
    return finite(verb, "VBZ") if subject.text == SLOT and first.tag == "VBP" else verb


def topic_of(verb: Word) -> str:
    """What a later "it" refers to: the subject, or if that is a person, the object."""
    phrases = (*verb.all("nsubj", "nsubjpass", "csubj"), *verb.all("dobj", "attr"))
    noun = next((each for each in phrases if each.tag != "PRP" and not is_person(each)), None)
    if noun is None or SLOT in noun.text:
        return f"the {noun.lemma}" if noun else ""
    named = [each for each in noun.all("amod", "compound") if not each.quantity and not re.search(r"\d", each.text)]
    return text_of(noun.subtree()).lower() if noun.is_verb else f"the {text_of([*named, noun])}"


def negated(clause: str) -> str:
    """As the judge reads a denial best. It makes little of "it is not so that"."""
    if not (plain := denied(clause)).startswith("it is not so that"):
        return plain
    (root,) = parse_sentences([clause])
    first, subject = leading(root), root.first(*SUBJECTS)
    if not (subject and root.is_verb) or root.first("neg"):
        return plain
    if first.lower in ("must", "should"):
        text = "need not"
    elif first is not root or root.lemma == "be":
        text = f"{first.text} not"
    else:
        text = f"{ {'VBZ': 'does', 'VBD': 'did'}.get(root.tag, 'do') } not {root.lemma}"
    return text_of(replace(each, text=text) if each == first else each for each in root.subtree())
