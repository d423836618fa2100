"""A conclusion that writes out its own sum is false if the sum is, whatever else it says."""

import re
from contextlib import suppress
from fractions import Fraction

from ..english.calculation import figures_in
from ..english.equations import Equation, find_equations
from ..english.modifiers import is_kind_of
from ..english.numerals import whole_number
from ..english.words import is_content, lemma, words
from ..logic.arithmetic import INEQUALITIES, constant, numeral
from ..logic.formula import Atom, Compare, Equal, Formula, LogicError, Number, Term, conjoin
from ..logic.parser import parse
from ..logic.translation import Argument, Symbol, Translation

_SO_MANY_OF_A_VALUE = r"(?<![\w-])([\w-]+) ([$£€])([0-9]{1,6}) ([a-z]+s)\b"
_ANY_SENSE, _SHOWN_DECIMALS = 12, 4


def has_a_wrong_sum(text: str) -> bool:
    return any(each.outcome == "wrong" for each in find_equations(text))


def is_settled_by_its_sums(text: str) -> bool:
    return as_a_written_sum(Argument(text, (), text)) is not None


def as_a_written_sum(argument: Argument) -> Translation | None:
    """For a conclusion with a wrong sum, or with nothing but exact ones. The premises then play no part."""
    text, equations = argument.conclusion, list(find_equations(argument.conclusion))
    wrong, exact = ([each for each in equations if each.outcome == outcome] for outcome in ("wrong", "exact"))
    rest = "".join(char for at, char in enumerate(text) if not any(each.start <= at < each.end for each in exact))
    if not (wrong or (exact and not any(map(is_content, words(rest))) and not re.search(r"(?i)\bnot\b|n't", rest))):
        return None
    given = {
        f"Premise{number}": Symbol(re.sub("[{}]", "", each).rstrip("."))
        for number, each in enumerate(argument.premises, 1)
    }
    conclusion = conjoin(map(_formula, wrong or exact))
    notes = tuple(correction(text, each) for each in wrong)
    return Translation(argument, (*map(Atom, given), conclusion), given, notes=notes, is_exact=True)


def with_results(text: str) -> tuple[str, tuple[Formula, ...]]:
    """“It costs 3 × $4 = $12” says that it costs $12, and that 3 × 4 is 12."""
    text = re.sub(_SO_MANY_OF_A_VALUE, _as_a_sum_of_money, text)
    exact = [each for each in find_equations(text) if each.outcome == "exact" and len(each.left) > 1]
    end = len(text)
    for equation in reversed(exact):
        if equation.relation == "=" and (equation.result or equation.right[0].start == end):
            text, end = f"{text[: equation.start]}{text[equation.right[0].start :]}", equation.start
    return text, tuple(map(_formula, exact))


def _as_a_sum_of_money(found: re.Match[str]) -> str:
    """Three $20 notes are $60 in notes. Three $20 shirts are no money."""
    count, sign, value, noun = found.groups()
    if not (times := whole_number(count)) or not is_kind_of(lemma(noun), "money", depth=_ANY_SENSE):
        return found[0]
    return f"{sign}{times * int(value)} in {noun}"


def correction(text: str, equation: Equation) -> str:
    """ "6 × 14 is 84, not 82." """
    left, right = (text[side[0].start : side[-1].end] for side in (equation.left, equation.right))
    value, result = equation.values[0], equation.result
    if equation.relation not in "=≈":
        return f"It is false that {text[equation.start : equation.end]}."
    if result is None:
        return f"{left} is {_decimal(value)}, and {right} is {_decimal(equation.values[1])}."
    if result.is_a_time:
        hours, minutes = divmod(int(value), 60)
        half = f" {'am' if hours < 12 else 'pm'}" * bool(re.search(r"(?i)[ap]\.?m", right))
        shown = f"{hours if result.unit.dimension == 'clock' and not half else hours % 12 or 12}:{minutes:02}{half}"
    elif result.is_compound or not re.search("[0-9]", right):
        shown = f"{_decimal(value)} {result.unit.name}".strip()
    else:
        number = f"{float(value):.2f}" if result.unit.is_money and (value * 100).denominator == 1 else ""
        number = number.removesuffix(".00") or _decimal(value)
        shown = re.sub(r"[0-9][0-9,./ ]*(?<=[0-9])", number, figures_in(equation.right)[0].text, count=1)
    return f"{left} is {'about ' * ((value * 10**_SHOWN_DECIMALS).denominator > 1)}{shown}, not {right}."


def _decimal(value: Fraction) -> str:
    return numeral(round(value, _SHOWN_DECIMALS))


def _formula(equation: Equation) -> Formula:
    left, right = _term(equation), Number(equation.values[1])
    sign = next((each for each in INEQUALITIES if each == equation.relation), None)
    return Compare(sign, left, right) if sign else Equal(left, right)


def _term(equation: Equation) -> Term:
    """The left side as it was written, or else its value."""
    with suppress(LogicError, ZeroDivisionError):
        found = parse(f"{equation.plain or numeral(equation.values[0])} < 0")
        if isinstance(found, Compare) and constant(found.left) == equation.values[0]:
            return found.left
    return Number(equation.values[0])
