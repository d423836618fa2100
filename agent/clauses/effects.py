"""A finding that two things go together, and a claim that one acts on the other. NLI takes them for the same."""

import re
from collections.abc import Iterator

from ..english.wordnet import common_senses
from ..english.words import among
from ..grammar.syntax.parsing import parse_sentences
from ..grammar.syntax.tree import Word
from ..judges.encoders import entailment

A_CAUSE = "One thing causes another."
_AN_EFFECT, _A_COMPARISON = "One thing has an effect on another.", "Two groups are compared."
_SURE, _UNLIKELY = 0.85, 0.15
_LONGEST = 2400  # characters that are parsed
_MAY_COMPARE = r"(?i)\b(?:more|less|fewer|\w+er|as \w+ as|with|to|between|among)\b"


def takes_a_comparison_for_an_effect(finding: str, claim: str) -> bool:
    """True for "Naps lower stress", said of "People who nap have lower stress"."""
    if max(len(finding), len(claim)) > _LONGEST or not re.search(_MAY_COMPARE, finding) or among(finding, "causal"):
        return False
    found, claimed = parse_sentences([finding, claim])
    verbs = {each.lemma for each in found.subtree() if each.is_verb}
    is_new = any(each.lemma not in verbs and not each.is_a("function") for each in _acting(claimed))
    if not (is_new and _compares(found)) or any(map(_is_a_change, _acting(found))):
        return False
    effect, comparison, cause = entailment([(claim, _AN_EFFECT), (claim, _A_COMPARISON), (finding, A_CAUSE)])
    return effect >= _SURE and comparison < _SURE and cause < _UNLIKELY


def _compares(root: Word) -> bool:
    """By a comparative, by a sequence, or by a passive such as "is associated with"."""
    return any(
        each.tag in ("JJR", "RBR")
        or each.lower in ("after", "between")
        or (each.is_verb and _is_a_relation(each) and each.saying("with", "to"))
        for each in root.subtree()
    )


def _acting(root: Word) -> Iterator[Word]:
    """The verbs that have an object, apart from those that only describe a noun or a time."""
    if root.is_verb and root.first("dobj"):
        yield root
    for child in root.children:
        if child.dep not in ("relcl", "acl", "csubj", "csubjpass") and not child.saying("after"):
            yield from _acting(child)


def _is_a_change(verb: Word) -> bool:
    return any(each.topic == "change" for each in common_senses(verb.lemma, "v")[:2])


def _is_a_relation(verb: Word) -> bool:
    first = common_senses(verb.lemma, "v")[:1]
    return verb.tag in ("VBN", "VBD") and any(each.topic in ("cognition", "stative") for each in first)
