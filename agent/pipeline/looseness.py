"""A counter-model that may only show how differently a deduction's sentences are worded."""

from collections import Counter

from ..discourse.centrality import is_a_deduction
from ..discourse.document import read_document
from ..explain.faults import formal_fault
from ..logic.formula import Atom
from ..logic.walk import atoms
from ..solver import Status
from ..solver.finding import Finding

_TOO_LOOSE = 5  # predicates that only one sentence has. With so many, about every second such deduction is valid.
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
    named = ({each.name for each in atoms(formula) if isinstance(each, Atom)} for formula in translation.formulas)
    lone = sum(count == 1 for count in Counter(name for each in named for name in each).values())
    if lone < _TOO_LOOSE or len(translation.premises) > _MOST_PREMISES:
        return finding
    is_a_fault = formal_fault(translation.premises, translation.conclusion)
    text = read_document(translation.argument.text).text.value
    return finding.undecided(_UNLINKED) if text and not is_a_fault and is_a_deduction(text) else finding
