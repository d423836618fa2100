"""A conclusion that writes out its own sum is false if the sum is, whatever else it says."""

import re
from collections.abc import Iterator
from fractions import Fraction
from itertools import pairwise

from ...english.equations import Equation, find_equations
from ...english.modifiers import is_kind_of
from ...english.numerals import whole_number
from ...english.words import among, is_content, lemma, words
from ...logic.arithmetic import INEQUALITIES, constant, numeral
from ...logic.formula import Atom, Compare, Equal, Formula, LogicError, Term, conjoin
from ...logic.parser import parse
from ...logic.translation import Argument, Symbol, Translation
from ...logic.unicode import to_unicode

_SO_MANY_OF_A_VALUE = r"(?<![\w-])([\w-]+) ([$£€])([0-9]{1,6}) ([a-z]+s)\b"
_ANY_SENSE = 12
_NOT_CLAIMED = (
    r"(?i)\b(?:if|whether|unless|wrong|false|mistake\w*|error|incorrect\w*"
    r"|modul\w+|base|binary|round\w*|about|approx\w*|roughly)\b"
)


def has_a_wrong_sum(text: str) -> bool:
    return any(not holds for _, _, holds in _claims(text))


def is_settled_by_its_sums(text: str) -> bool:
    return as_a_written_sum(Argument(text, (), text)) is not None


def as_a_written_sum(argument: Argument) -> Translation | None:
    """For a conclusion with a wrong sum, or with nothing but right ones. The premises then play no part."""
    text, claims = argument.conclusion, list(_claims(argument.conclusion))
    wrong = [formula for _, formula, holds in claims if not holds]
    rest = "".join(char for at, char in enumerate(text) if not any(e.start <= at < e.end for e, _, _ in claims))
    if not (wrong or (claims and not any(map(is_content, words(rest))))):
        return None
    given = {
        f"Premise{number}": Symbol(re.sub("[{}]", "", each).rstrip("."))
        for number, each in enumerate(argument.premises, 1)
    }
    conclusion = conjoin(wrong or [formula for _, formula, _ in claims])
    sides = (each.left for each in wrong if isinstance(each, Equal))
    notes = tuple(f"{to_unicode(each)} is {numeral(constant(each) or Fraction())}." for each in sides)
    return Translation(argument, (*map(Atom, given), conclusion), given, notes=notes, is_exact=True)


def with_results(text: str) -> tuple[str, tuple[Formula, ...]]:
    """“It costs 3 × $4 = $12” says that it costs $12, and that 3 × 4 is 12."""
    text = re.sub(_SO_MANY_OF_A_VALUE, _as_a_sum_of_money, text)
    claims = [(equation, formula) for equation, formula, holds in _claims(text) if holds]
    for equation in reversed(dict.fromkeys(each for each, _ in claims)):
        if set(equation.relations) == {"="} and len(equation.sides[-1]) == 1:
            text = f"{text[: equation.start]}{equation.result}{text[equation.end :]}"
    return text, tuple(formula for _, formula in claims)


def _as_a_sum_of_money(found: re.Match[str]) -> str:
    """Three $20 notes are $60 in notes. Three $20 shirts are no money."""
    count, sign, value, noun = found.groups()
    if not (times := whole_number(count)) or not is_kind_of(lemma(noun), "money", depth=_ANY_SENSE):
        return found[0]
    return f"{sign}{times * int(value)} in {noun}"


def _claims(text: str) -> Iterator[tuple[Equation, Formula, bool]]:
    """Each relation that the text asserts, and whether it holds. One that is only rounded is left out."""
    equations = list(find_equations(text))
    if not equations or re.search(_NOT_CLAIMED, text) or among(text, "negation", "non_factive"):
        return
    for equation in equations:
        try:
            terms = [_term(side) for side in equation.sides]
            values = [constant(each) or Fraction() for each in terms]
        except (LogicError, ZeroDivisionError):
            continue
        pairs = zip(equation.relations, pairwise(terms), pairwise(values), equation.sides[1:], strict=True)
        for relation, (left, right), (one, other), written in pairs:
            is_rounded = (
                equation.decimals and abs(one - other) < Fraction(1, 10**equation.decimals) and not _ends(one, equation)
            )
            is_running = len(written) > 1 and written[0] == one  # 3 + 4 = 7 + 2 = 9
            if relation != "=":
                sign = next(each for each in INEQUALITIES if each == relation)
                yield equation, Compare(sign, left, right), INEQUALITIES[sign](one, other)
            elif one == other or not (
                is_rounded or is_running or (one.denominator > 1 and "/" in numeral(one) and abs(one - other) < 1)
            ):
                yield equation, Equal(left, right), one == other


def _ends(value: Fraction, equation: Equation) -> bool:
    """Within the decimals that the result shows."""
    return bool((value * 10**equation.decimals).denominator == 1)


def _term(side: tuple[Fraction | str, ...]) -> Term:
    found = parse(" ".join(each if isinstance(each, str) else f"({numeral(each)})" for each in side) + " < 0")
    assert isinstance(found, Compare)
    return found.left
