"""A line with a wrong figure: one that was copied wrongly, or that stands in place of a known one."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction

from ..discourse.figures import stated_figures, value_in
from ..english.expressions import Figure
from ..english.negation import is_negative
from ..english.quantities import find_quantities
from ..english.words import content_stems, stem
from ..grammar.sums import with_results
from ..judges.encoders import entailment, judge
from ..logic.formula import Equal, Formula, Func, Number
from ..pipeline.case import Case
from ..result import Result
from .evidence import Evidence, shown
from .provisos import is_held_back
from .restating import SURE, decided
from .sources import Premise, nearest
from .sums import is_a_bare_figure

_LIKELY = 0.5
_SWAPS = 3  # that are tried


def slip(claim: str, stray: Figure, evidence: Evidence, result: Figure | None, case: Case) -> Result | None:
    """A figure from nowhere is wrong if the line, with a known figure in its place, says what was said before."""
    if not _is_asserted(claim, stray, case, may_be_loose=result is not None and is_transposed(stray, result)):
        return None
    for premise, figure, is_the_result in [*_rivals(claim, stray, evidence, result)][:_SWAPS]:
        swapped = f"{claim[: stray.start]}{_like(figure, stray)}{claim[stray.end :]}"
        working = " ".join(with_results(each.text)[0] for each in (*evidence.facts, *evidence.earlier))
        given, least = (working, _LIKELY) if is_the_result else (shown([premise]), SURE)
        is_bare = is_the_result and (is_a_bare_figure(claim) or is_transposed(stray, figure))
        if is_bare or (
            entailment([(given, swapped)])[0] >= least and not is_held_back(premise.text * (not is_the_result))
        ):
            return _in_place_of(premise, figure, claim, stray, case)
    return None


def miscopied(claim: str, stray: Figure, unused: Sequence[tuple[Premise, Figure]], case: Case) -> Result | None:
    """The question has "28 cents", which the answer never uses, and the line has "23 cents"."""
    for premise, figure in unused if _is_asserted(claim, stray, case) else ():
        is_alike = not _kinds(premise.text, figure).isdisjoint(_kinds(claim, stray)) and _differs_by_a_digit(
            figure, stray
        )
        if is_alike and (is_transposed(figure, stray) or judge([(premise.text, claim)])[0]["contradiction"] >= _LIKELY):
            return _in_place_of(premise, figure, claim, stray, case)
    return None


def is_transposed(figure: Figure, other: Figure) -> bool:
    """As 729 is of 792."""
    return figure.number != other.number and figure.place == other.place and _digits(figure) == _digits(other)


def _digits(figure: Figure) -> Counter[str]:
    return Counter(re.findall("[0-9]", figure.text))


def _differs_by_a_digit(figure: Figure, other: Figure) -> bool:
    one, two = _digits(figure), _digits(other)
    return bool(one & two) and (one - two).total() <= 1 and (two - one).total() <= 1


def _kinds(text: str, figure: Figure) -> set[str]:
    """Its unit, or else what it counts."""
    following = re.match(r"(?: [a-z]+){0,2}", text[figure.end :])
    assert following
    return {stem(figure.unit.name)} if figure.unit.dimension else set(content_stems(following[0]))


def _is_asserted(claim: str, stray: Figure, case: Case, *, may_be_loose: bool = False) -> bool:
    is_loose = any(e.start <= stray.start < e.end and not e.quantity.is_exact for e in find_quantities(claim))
    is_loose &= not (may_be_loose and re.search(r"(?:about|around|roughly|approximately) $", claim[: stray.start]))
    return case.plan.options.assumptions and not (is_loose or is_negative(claim) or is_held_back(claim))


def _in_place_of(premise: Premise, figure: Figure, claim: str, stray: Figure, case: Case) -> Result:
    values: list[Fraction | None] = [value_in(figure, stray.unit), stray.number * stray.multiple]
    formulas: list[Formula] = [Equal(Func("figure"), Number(each or Fraction())) for each in values]
    found = decided([premise], claim, formulas, {"figure": "the figure"}, [], case)
    return found.model_copy(update={"reason": f"The figure there is {figure.text}, not {stray.text}."})


def _rivals(
    claim: str, stray: Figure, evidence: Evidence, result: Figure | None
) -> Iterator[tuple[Premise, Figure, bool]]:
    """The result of the last sum, and then the like figures of the nearest sentences."""
    worked = (each for each in reversed(evidence.earlier) if result and result.text in each.text)
    if result and value_in(result, stray.unit) is not None and (premise := next(worked, None)):
        yield premise, result, True
    for premise in (each for each in nearest(evidence.given, claim)[:2] if not each.doubt):
        for figure in stated_figures(premise.text):
            if figure.unit == stray.unit and figure.text not in claim:
                yield premise, figure, False


def _like(figure: Figure, stray: Figure) -> str:
    """With the stray one's unit, if it has none of its own."""
    return figure.text if figure.unit.dimension else re.sub(r"\d[\d,.]*(?<=\d)", figure.text, stray.text, count=1)
