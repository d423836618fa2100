"""What the sums of a line come to, with no model."""

import re
from collections.abc import Sequence

from ..discourse.figures import stated_figures
from ..english.equations import find_equations
from ..english.expressions import OPERATORS
from ..explain.report import report
from ..grammar.sums import as_a_written_sum, has_a_wrong_sum
from ..logic.translation import Argument
from ..result import Result
from ..runtime.trace import Journal
from ..solver import DEFAULT_SECONDS
from ..solver.finding import solve

_ASKS_FOR = r"(?i)(?:what(?:'s| is)|how much is|calculate|compute|work out) (.+?)[\s?.!]*"
_ANSWER = r"(?i)(?:(?:so,? )?(?:the (?:final )?(?:answer|result)|it|that)(?: is|'s|:) )?"


def wrong_sum(text: str) -> Result | None:
    if not has_a_wrong_sum(text):
        return None
    result = _decided(text)
    assert result is not None
    return result.model_copy(update={"arithmetic": "wrong", "reason": " ".join(result.warnings)})


def _decided(text: str) -> Result | None:
    if not (translation := as_a_written_sum(Argument(text, (), text))):
        return None
    result = report(translation.argument, solve(translation, [], DEFAULT_SECONDS, Journal()))
    return result.model_copy(update={"warnings": list(translation.notes)})


def bare_comparison(text: str) -> Result | None:
    """ "14 is more than 12" and "2 hours is 120 minutes" need no set-up."""
    return _decided(text) if all(len(each.left) == 1 for each in find_equations(text)) else None


def is_a_bare_figure(text: str) -> bool:
    """As "The answer is 26." is."""
    figures = stated_figures(text)
    return len(figures) == 1 and bool(re.fullmatch(rf"{_ANSWER}{re.escape(figures[0].text)}\W*", text))


def asked_sum(text: str, questions: Sequence[str]) -> Result | None:
    """To "What is 25% of £80?", that sum needs no set-up, and a bare figure is its result."""
    asked = next(filter(None, (re.fullmatch(_ASKS_FOR, each) for each in questions[-1:])), None)
    if not asked:
        return None
    if is_a_bare_figure(text):
        text = f"{asked[1]} = {stated_figures(text)[0].text}"
    first = next(find_equations(text), None)
    if not first or _spelled(text[first.start : first.left[-1].end]) != _spelled(asked[1]):
        return None
    if has_a_wrong_sum(text):
        return wrong_sum(text)
    result = _decided(text)
    return None if result is None else result.model_copy(update={"arithmetic": "holds"})


def _spelled(expression: str) -> list[str]:
    """The same for "3 x (2+1)" and "3×(2 + 1)"."""
    return [OPERATORS.get(each, each) for each in re.findall(r"\d[\d.,]*|[a-z]+|\S", expression.lower())]
