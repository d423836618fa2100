"""Whether a compound names a kind of its last word: a race horse is a horse, and a snow angel is no angel."""

from collections.abc import Sequence

from ..logic.translation import Rule, Translation
from ..logic.walk import atoms
from .encoders import entailment
from .link import Link, is_noun_subclass_rule

_SURE = 0.98  # NLI leans to yes for any compound, but is all but certain of a true one.


def doubtful_compounds(rules: Sequence[Rule], translation: Translation) -> list[Rule]:
    """Those of the grammar's rules that take a compound for such a kind, and that NLI does not confirm."""
    links = {
        rule: link
        for rule in rules
        if rule.source == "grammar" and _drops_a_word(rule, translation) and (link := Link.of(rule.formula))
    }
    scores = entailment([link.wording(translation) for link in links.values()]) if links else []
    return [rule for rule, score in zip(links, scores, strict=True) if score < _SURE]


def _drops_a_word(rule: Rule, translation: Translation) -> bool:
    entries = (translation.entry(each.name) for each in atoms(rule.formula))
    is_of_one_noun = len({each.frame.head for each in entries if each}) == 1
    return is_of_one_noun and is_noun_subclass_rule(rule.formula, translation)
