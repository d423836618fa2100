"""When one outcome is a case of another, going by their words."""

from collections.abc import Collection

from .amounts import amounts
from .outcomes import outcome_terms
from .rulebook import Variable
from .wording import Term, root, roots, terms


def _own_words(variable: Variable, subjects: Collection[str]) -> list[Term]:
    general = set(map(root, subjects))
    return [each for each in outcome_terms(variable.description) if each.root not in general]


def gives(one: Variable, other: Variable, context: str, subjects: Collection[str]) -> bool:
    """`context` is the passage that grants `one`, whose words may describe it too."""
    own, wanted = roots(_own_words(one, subjects)), roots(_own_words(other, subjects))
    is_comparable = one.role == other.role and bool(own & wanted) and not amounts(other.description)
    return is_comparable and wanted <= own | roots(terms(context))


def beyond(refused: Variable, granted: Variable, subjects: Collection[str]) -> list[Term] | None:
    """If a refusal has all the words of what is granted, its further words: "vans" in "vans are taken abroad"."""
    own, wanted = _own_words(refused, subjects), roots(_own_words(granted, subjects))
    if refused.role != granted.role or not wanted or not wanted <= roots(own):
        return None
    return [each for each in own if each.root not in wanted]
