"""Model-free checks that formulas say what their sentences say."""

import re
from dataclasses import replace

from ...logic.problem import Problem
from ...logic.translation import Translation
from .alignment import merge_synonymous_symbols
from .coverage import coverage_flaws
from .form import form_flaws
from .numbers import number_flaws

# A label before a sentence, and the "if not" that only repeats its "or".
_NO_CLAIM = r"^\s*[\[(][A-Z]{0,4}[0-9]{0,3}[\])]\s*|(?<=\bor),? if not,"


def checked(translation: Translation) -> Translation:
    """The translation with one name for each thing, and with its flaws. Raises LogicError if ill-formed."""
    translation = merge_synonymous_symbols(translation)
    Problem.of(translation.premises, translation.conclusion)
    *premises, conclusion = (re.sub(_NO_CLAIM, "", each) for each in translation.argument.sentences)
    plain = replace(
        translation, argument=replace(translation.argument, premises=tuple(premises), conclusion=conclusion)
    )
    return replace(translation, flaws=(*coverage_flaws(plain), *form_flaws(plain), *number_flaws(plain)))
