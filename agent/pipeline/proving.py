"""Formulas in, result out."""

from collections.abc import Collection, Sequence

from ..errors import InputError
from ..explain.report import report
from ..logic.formula import LogicError
from ..logic.parser import parse
from ..logic.translation import Argument, Translation, require_text, sentence_label
from ..result import Result
from ..runtime.options import Options
from ..runtime.trace import Journal
from ..solver.finding import solve

MAX_PREMISES = 2_000


def read_formulas(premises: Sequence[str], conclusion: str) -> Translation:
    is_listed = isinstance(premises, Collection) and not isinstance(premises, str)
    if not is_listed or not all(isinstance(text, str) for text in [*premises, conclusion]):
        raise InputError("The premises must be a list of strings, and the conclusion a string.")
    texts = [*premises, conclusion]
    if len(premises) > MAX_PREMISES:
        raise InputError(f"There are {len(premises):,} premises, and the limit is {MAX_PREMISES:,}.")
    require_text("".join(texts), "A formula")
    formulas = []
    for index, text in enumerate(texts):
        try:
            formulas.append(parse(text))
        except LogicError as error:
            raise LogicError(f"In {sentence_label(index, len(texts))}, {error}") from error
    return Translation(Argument("", tuple(premises), conclusion), tuple(formulas))


def prove(premises: Sequence[str], conclusion: str, *, solver_timeout: float = 5) -> Result:
    """Decide whether a formula follows from others. No model is loaded.

    Raises InputError if a formula is not well formed.
    """
    journal = Journal()
    translation = read_formulas(premises, conclusion)
    seconds = Options.of(solver_timeout=solver_timeout).solver_timeout
    result = report(translation.argument, solve(translation, [], seconds, journal))
    result.usage.seconds = journal.seconds
    return result
