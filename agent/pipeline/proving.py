"""Formulas in, result out."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import get_args

from ..errors import InputError
from ..explain.report import report
from ..logic.formula import Formula, LogicError
from ..logic.parser import parse
from ..logic.syntax import MAX_LENGTH, sequent
from ..logic.textbook import Notation, needs_textbook_reading, standard_note, textbook_note
from ..logic.translation import Argument, Translation, require_text, sentence_label
from ..result import Result
from ..runtime.options import Options
from ..runtime.trace import Journal
from ..solver.finding import solve

MAX_PREMISES = 2_000


def read_formulas(premises: Sequence[str], conclusion: str, notation: Notation = "auto") -> Translation:
    """The conclusion may bring premises of its own, before ⊢ or ∴."""
    is_listed = isinstance(premises, Collection) and not isinstance(premises, str)
    if not is_listed or not all(isinstance(text, str) for text in [*premises, conclusion]):
        raise InputError("The premises must be a list of strings, and the conclusion a string.")
    if notation not in get_args(Notation):
        raise InputError(f"The notation must be one of {', '.join(get_args(Notation))}.")
    further, conclusion = (len(conclusion) <= MAX_LENGTH and sequent(conclusion)) or ([], conclusion)
    texts = [*premises, *further, conclusion]
    if len(texts) > MAX_PREMISES + 1:
        raise InputError(f"There are {len(texts) - 1:,} premises, and the limit is {MAX_PREMISES:,}.")
    require_text("".join(texts), "A formula")
    formulas = _parsed(texts, textbook=notation == "textbook")
    note = standard_note(formulas) if notation == "auto" else None
    if notation == "auto" and needs_textbook_reading(formulas):
        note, formulas = textbook_note(formulas), _parsed(texts, textbook=True)
    return Translation(Argument("", tuple(texts[:-1]), conclusion), formulas, notes=(note,) if note else ())


def _parsed(texts: Sequence[str], *, textbook: bool) -> tuple[Formula, ...]:
    formulas = []
    for index, text in enumerate(texts):
        try:
            formulas.append(parse(text, textbook=textbook))
        except LogicError as error:
            raise LogicError(f"In {sentence_label(index, len(texts))}, {error}") from error
    return tuple(formulas)


def prove(
    premises: Sequence[str], conclusion: str, *, solver_timeout: float = 5, notation: Notation = "auto"
) -> Result:
    """Decides whether a formula follows from others. No model is loaded.

    Args:
        premises, conclusion: Formulas of first-order logic, in Unicode, ASCII, LaTeX or another supported notation.
        solver_timeout: The seconds after which the verdict is `undecided`.
        notation: Whether `Gx` is a proposition ("standard") or `G(x)` ("textbook"). "auto" tells from the formulas.

    Raises:
        InputError: A formula cannot be read. The message points at the place.

    Example:
        >>> prove(["all x (Heron(x) -> Wades(x))", "Heron(kit)"], "Wades(kit)").verdict
        'valid'
    """
    journal = Journal()
    translation = read_formulas(premises, conclusion, notation)
    seconds = Options.of(solver_timeout=solver_timeout).solver_timeout
    result = report(translation.argument, replace(solve(translation, [], seconds, journal), notes=translation.notes))
    result.usage.seconds = journal.seconds
    return result
