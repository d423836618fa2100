"""A counter-model that may only show how differently a deduction's sentences are worded."""

from collections import Counter

from ..discourse.centrality import is_a_deduction
from ..discourse.document import read_document
from ..english.words import content_stems
from ..explain.faults import formal_fault
from ..logic.formula import Atom, Formula
from ..logic.walk import atoms
from ..solver import Status
from ..solver.finding import Finding

_TOO_LOOSE = 5  # predicates that link to nothing. With so many, about every second unproved deduction is valid.
_MOST_PREMISES = 5  # A longer text has many that no proof would need.
_UNLINKED = (
    "It reads as a deduction, but too much of its wording could not be matched between the sentences. "
    "Say each idea in the same words throughout, and check it again."
)


def unless_too_loose(finding: Finding) -> Finding:
    """For formulas that follow the wording, as the rules' do. A formal fault stands."""
    translation = finding.translation
    if not translation or finding.status is not Status.NEITHER or finding.fault or translation.is_exact:
        return finding
    counts = Counter(name for each in translation.formulas for name in _predicates(each))
    linked = {name for rule in finding.rules if len(names := _predicates(rule.formula)) > 1 for name in names}
    lone, argument = [name for name in counts if counts[name] == 1 and name not in linked], translation.argument
    is_in_their_words = set(content_stems(argument.conclusion)) <= set(content_stems(" ".join(argument.premises)))
    if len(lone) < _TOO_LOOSE or len(argument.premises) > _MOST_PREMISES or is_in_their_words:
        return finding
    is_a_fault = formal_fault(translation.premises, translation.conclusion)
    text = read_document(argument.text).text.value
    return finding.undecided(_UNLINKED) if text and not is_a_fault and is_a_deduction(text) else finding


def _predicates(formula: Formula) -> set[str]:
    return {each.name for each in atoms(formula) if isinstance(each, Atom)}
