"""A finding that two things go together, and a claim that one acts on the other. NLI takes them for the same."""

from collections.abc import Iterator, Sequence

from ..english.sentences import split_sentences
from ..english.wordnet import common_senses
from ..english.words import among
from ..grammar.syntax.parsing import parse_sentences
from ..grammar.syntax.tree import SUBJECTS, Word
from ..judges.encoders import entailment
from .trees import stems_in

A_CAUSE = "One thing causes another."
_AN_EFFECT, _A_COMPARISON = "One thing has an effect on another.", "Two groups are compared."
_SURE, _UNLIKELY = 0.85, 0.15
_LONGEST = 2400  # characters that are parsed


def takes_a_finding_for_an_effect(finding: str, claim: str) -> bool:
    """True for "Naps lower stress", said of "People who nap have lower stress"."""
    if max(len(finding), len(claim)) > _LONGEST or among(finding, "causal"):
        return False
    claimed, *found = parse_sentences([claim, *split_sentences(finding)])
    known = {word.lemma for each in found for word in each.subtree() if word.is_verb}
    new = [each for each in _acting(claimed) if each.lemma not in known and not each.is_a("function")]
    is_changed = any(_is_a_change(verb) for each in found for verb in _acting(each) if verb.first("dobj"))
    is_compared = new and any(map(_compares, found)) and not is_changed
    is_joined = any(_joins_two_reports(each, found) for each in new)
    if not (is_compared or is_joined):
        return False
    effect, comparison, cause = entailment([(claim, _AN_EFFECT), (claim, _A_COMPARISON), (finding, A_CAUSE)])
    return effect >= _SURE and (is_joined or comparison < _SURE) and cause < _UNLIKELY


def _joins_two_reports(verb: Word, sentences: Sequence[Word]) -> bool:
    """As "The new sign raised sales" does with "The sign was replaced" and "Sales rose"."""
    actor, thing = verb.first(*SUBJECTS, "csubj"), verb.first("dobj")
    if not (actor and thing and len(sentences) > 1):
        return False
    about_it = [each for each in sentences if (own := each.first(*SUBJECTS)) and own.lemma == thing.lemma]
    return bool(about_it) and all(stems_in(each).isdisjoint(stems_in(actor)) for each in about_it)


def _compares(root: Word) -> bool:
    """By a comparative, by a sequence, or by a passive such as "is associated with"."""
    return any(
        each.tag in ("JJR", "RBR")
        or each.lower in ("after", "between")
        or (each.is_verb and _is_a_relation(each) and each.saying("with", "to"))
        for each in root.subtree()
    )


def _acting(root: Word) -> Iterator[Word]:
    """The active verbs that have a complement, apart from those that only describe a noun or a time."""
    if root.is_verb and root.first("dobj", "prep", "ccomp") and not root.first("auxpass"):
        yield root
    for child in root.children:
        if child.dep not in ("relcl", "acl", "csubj", "csubjpass") and not child.saying("after"):
            yield from _acting(child)


def _is_a_change(verb: Word) -> bool:
    return any(each.topic == "change" for each in common_senses(verb.lemma, "v")[:2])


def _is_a_relation(verb: Word) -> bool:
    first = common_senses(verb.lemma, "v")[:1]
    return verb.tag in ("VBN", "VBD") and any(each.topic in ("cognition", "stative") for each in first)
