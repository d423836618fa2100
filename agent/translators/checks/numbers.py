"""Are a formula's numbers and comparisons those of its sentence?"""

import re
from collections.abc import Iterator
from datetime import date
from fractions import Fraction

from ...english.dates import DATE, DAY_OF_YEAR
from ...english.lexicon import pattern
from ...english.measures import converted, units
from ...english.numerals import ORDINAL, rank
from ...english.quantities import Quantity, find_quantities
from ...english.words import among, words
from ...logic.arithmetic import numeral
from ...logic.formula import INTEGER_PREDICATE, Arithmetic, Compare, Equal, Formula, Func, Not, Number
from ...logic.translation import Flaw, Translation
from ...logic.walk import nodes

_STRUCTURAL = {Fraction(each) for each in (0, 1, 2, 12, 24, 60, 100, 1000)}  # as in "twice", "next to" or a conversion


def measures(formula: Formula) -> set[str]:
    """Its numeric functions. "Is 21" has no word for an age."""
    relations = (n for n in nodes(formula) if isinstance(n, Compare | Arithmetic) or _is_an_equation(n))
    sides = (
        side for each in relations if isinstance(each, Compare | Arithmetic | Equal) for side in (each.left, each.right)
    )
    return {INTEGER_PREDICATE, *(side.name for side in sides if isinstance(side, Func))}


def _is_an_equation(node: object) -> bool:
    return isinstance(node, Equal) and any(isinstance(each, Number | Arithmetic) for each in (node.left, node.right))


def reckoned_words(translation: Translation, index: int) -> frozenset[str]:
    """The words of a sentence that its formula has as numbers and signs."""
    text, formula = translation.argument.sentences[index], translation.formulas[index]
    written = _numbers(formula)
    kept = [each.quantity.text for each in find_quantities(text) if _is_written(each.quantity, written)]
    kept += [each for each in re.findall(ORDINAL, text) if rank(each) in written]
    if any(isinstance(node, Compare) for node in nodes(formula)):
        kept += [*re.findall(pattern("order"), text), *re.findall(r"\w+(?= than)", text)]
    return frozenset(words(" ".join(kept)))


def number_flaws(translation: Translation) -> Iterator[Flaw]:
    for index, (text, formula) in enumerate(zip(translation.argument.sentences, translation.formulas, strict=True)):
        quantities, written = [each.quantity for each in find_quantities(text)], _numbers(formula)
        meant = {each for quantity in quantities for value in quantity.values for each in _spellings(value, quantity)}
        meant |= {Fraction(rank(each)) for each in re.findall(ORDINAL, text)}
        if quantities and (invented := sorted(written - meant - _STRUCTURAL)):
            advice = "Write its own figures, and leave the sums to the solver"
            yield Flaw(index, f"the sentence has no {numeral(invented[0])}", is_a_count=True, advice=advice)
        for quantity in quantities:
            rest = text.replace(quantity.text, "")
            equated = (node.right for node in nodes(formula) if isinstance(node, Equal))
            if quantity.is_rough and Number(quantity.values[0]) in equated:
                yield Flaw(index, f"“{quantity.text}” is no exact figure", advice="Keep it inside a predicate")
            elif problem := _boundary(quantity, formula, may_turn=bool(among(rest, "negation", "implies_negation"))):
                yield Flaw(index, problem, is_technical=True)


def _numbers(formula: Formula) -> set[Fraction]:
    return {node.value for node in nodes(formula) if isinstance(node, Number)}


def _is_written(quantity: Quantity, written: set[Fraction]) -> bool:
    return not quantity.is_rough and all(written & _spellings(value, quantity) for value in quantity.values)


def _spellings(value: Fraction, quantity: Quantity) -> set[Fraction]:
    """The numbers that may stand for it: in any unit of its kind, as a share, or as a date."""
    if quantity.unit == DATE:
        return {Fraction(date.fromordinal(int(value)).strftime("%Y%m%d"))}
    if quantity.is_point:
        return {value} if quantity.unit == DAY_OF_YEAR else {value, value / 60, value + 12 * 60}
    kin = {each for each in units().values() if each.dimension == quantity.unit.dimension}
    shares = {value / 100, 1 - value / 100, 1 + value / 100} if quantity.unit.dimension == "share" else set()
    return {value, abs(value), *shares, *(converted(value, quantity.unit, each) for each in kin)}


def _boundary(quantity: Quantity, formula: Formula, *, may_turn: bool) -> str | None:
    """“Over 18” is neither ≥ 18 nor < 18."""
    if quantity.is_rough or len(quantity.values) != 1 or quantity.is_exact:
        return None
    own, is_denied = _spellings(quantity.values[0], quantity), any(isinstance(node, Not) for node in nodes(formula))
    wanted = {(True, True): ">≤", (True, False): "≥<", (False, True): "<≥", (False, False): "≤>"}[
        quantity.high is None, quantity.is_strict
    ]
    found = [
        n.sign
        for n in nodes(formula)
        if isinstance(n, Compare) and isinstance(n.right, Number) and n.right.value in own
    ]
    if found and not set(found) & set(wanted if may_turn or is_denied else wanted[0]):
        return f"“{quantity.text}” is {wanted[0]}, but the formula has {found[0]}"
    return None
