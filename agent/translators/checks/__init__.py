"""Model-free checks that formulas say what their sentences say."""

from dataclasses import replace

from ...logic.problem import Problem
from ...logic.translation import Translation
from .alignment import merge_synonymous_symbols
from .coverage import coverage_flaws
from .form import form_flaws
from .numbers import number_flaws


def checked(translation: Translation) -> Translation:
    """The translation with one name for each thing, and with its flaws. Raises LogicError if ill-formed."""
    translation = merge_synonymous_symbols(translation)
    Problem.of(translation.premises, translation.conclusion)
    return replace(
        translation, flaws=(*coverage_flaws(translation), *form_flaws(translation), *number_flaws(translation))
    )
