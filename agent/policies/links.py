"""When one outcome is a case of another, going by their words."""

import re
from collections.abc import Collection

from .amounts import amounts
from .outcomes import deeds, outcome_terms
from .rulebook import Variable
from .wording import Term, is_one_of, root, roots, terms


def _own_words(variable: Variable, subjects: Collection[str]) -> list[Term]:
    general = set(map(root, subjects))
    return [each for each in outcome_terms(variable.description) if each.root not in general]


def gives(one: Variable, other: Variable, context: str, subjects: Collection[str]) -> bool:
    """`context` is the passage that grants `one`, whose words may describe it too."""
    own, wanted = roots(_own_words(one, subjects)), roots(_own_words(other, subjects))
    is_comparable = one.role == other.role and bool(own & wanted) and not amounts(other.description)
    return is_comparable and wanted <= own | roots(terms(context)) and not _withheld(one, subjects)


def withholds(one: Variable, other: Variable, subjects: Collection[str]) -> bool:
    """“Refunds are suspended” takes back “we refund your ticket”."""
    withheld = _withheld(one, subjects)
    is_granted = other.role == "gets" and not _withheld(other, subjects)
    return bool(withheld) and is_granted and withheld <= roots(_own_words(other, subjects))


def _withheld(variable: Variable, subjects: Collection[str]) -> frozenset[str]:
    """The words of what is taken away. "You can cancel" takes nothing."""
    words = _own_words(variable, subjects)
    if variable.role != "gets" or re.search(r"^you (?!are|will be)|\b(?:can|may)\b", variable.description):
        return frozenset()
    taking = {each.word for each in words if is_one_of(each.word, "withholding")}
    is_taken = taking and taking.intersection(deeds(variable.description))
    return roots(each for each in words if is_taken and each.word not in taking)


def beyond(refused: Variable, granted: Variable, subjects: Collection[str]) -> list[Term] | None:
    """If a refusal has all the words of what is granted, its further words: "vans" in "vans are taken abroad"."""
    own, wanted = _own_words(refused, subjects), roots(_own_words(granted, subjects))
    if refused.role != granted.role or not wanted or not wanted <= roots(own):
        return None
    return [each for each in own if each.root not in wanted]
