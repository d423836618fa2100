"""What the figures of a line settle, with no strong model."""

import re
from collections.abc import Sequence
from functools import cached_property

from ..discourse.figures import ARITHMETIC_HOLDS, Ledger, are_equal, stated_figures, unexplained
from ..discourse.inferences import as_a_summary
from ..english.calculation import figures_in
from ..english.equations import find_equations
from ..english.expressions import Figure, find_figures
from ..pipeline.case import Case
from ..result import Result, Source
from .differences import difference
from .evidence import Evidence
from .restating import linked, word_for_word, worked_out
from .slips import is_transposed, miscopied, slip
from .sources import Premise, Sources
from .sums import asked_sum, bare_comparison, wrong_sum
from .unsigned import wrong_comparison, wrong_result
from .working import Line

_ALGEBRA = r"(?<![\w'’])\d*[b-zB-HJ-Z] ?(?:[+*×=]|[-−/] )[ ($]*\d|\d ?[+*×=] ?\(?[b-wyzB-HJ-Z]\b"


class FigureChecker:
    def __init__(self, answer: str, sources: Sources, case: Case) -> None:
        self.answer, self.sources, self.case = answer, sources, case
        self.given = Ledger()  # by the sources
        self.known = Ledger()  # by them or the answer's earlier lines
        self._read: set[Premise] = set()
        self._note([*sources.facts, *sources.asked])

    def __call__(self, line: Line, evidence: Evidence) -> Result | None:
        """None if the sources give each figure, and it writes out no sum."""
        self._note(evidence.context)
        text, asked = line.text, self.sources.asked
        if (settled := wrong_sum(text)) is not None:
            return settled
        if (settled := asked_sum(text, [each.text for each in asked])) is not None:
            return settled.model_copy(update={"sources": [asked[-1].source]})
        strays = self.known.strays(text)
        if not strays and (settled := bare_comparison(text)) is not None:
            return settled
        found = self._faulted(text, strays)
        found = self._unproved(line, strays, evidence) if found is None else found
        if found is not None and not found.passed:
            found.stray_numbers = [each.text for each in strays]
        return found

    def _note(self, premises: Sequence[Premise]) -> None:
        for premise in (each for each in premises if each not in self._read):
            self._read.add(premise)
            for ledger in (self.given, self.known):
                ledger.add(f"{premise.heading} {premise.text}", is_working=False)

    @cached_property
    def _unused(self) -> list[tuple[Premise, Figure]]:
        """The question's figures that the answer never has."""
        used = {each.number for each in find_figures(self.answer)}
        stated = ((premise, each) for premise in self.sources.facts for each in stated_figures(premise.text))
        return [(premise, each) for premise, each in stated if each.number not in used and not premise.doubt]

    def _faulted(self, text: str, strays: Sequence[Figure]) -> Result | None:
        results = [each.result for each in find_equations(text)]
        for figure in (each for each in stated_figures(text) if each not in results and not self.known.has(each)):
            unused = [each for each in self._unused if figure in strays or is_transposed(figure, each[1])]
            if (found := miscopied(text, figure, unused, self.case)) is not None:
                return found
        return wrong_result(text, self.known)

    def _unproved(self, line: Line, strays: Sequence[Figure], evidence: Evidence) -> Result | None:
        text, names = line.text, [each.text for each in strays]
        if any(each.result for each in find_equations(text)) and not word_for_word(text, evidence):
            reason = f"{ARITHMETIC_HOLDS} {unexplained(names) * bool(names)}".strip()
            giving = _giving_its_operands(text, [*evidence.premises, *self.sources.asked])
            return Result(verdict="undecided", reason=reason, arithmetic="holds", sources=giving)
        if re.search(_ALGEBRA, text) and not word_for_word(text, evidence):
            return Result(verdict="undecided", reason="A sum with an unknown in it is not checked.")
        if not (new := [each for each in stated_figures(text) if not self.given.has(each)]):
            return None
        last = self.known.result
        comparison = difference(text, new[0], evidence) if len(new) == 1 and last is None else None
        gap = worked_out(text, comparison, evidence) if comparison else None
        if gap and (settled := linked(gap, text, self.case)) is not None:
            return as_a_summary(settled)
        doubted = strays or [each for each in new if line.is_final and self._leaves_the_working(each)]
        found = slip(text, doubted[0], evidence, last, self.case) if len(doubted) == 1 else None
        found = wrong_comparison(text, evidence.given) if found is None else found
        is_copied = evidence.context and last is None and not names  # It shows no working, so it should quote.
        reason = f"The sources do not state “{new[0].text}”." if is_copied else unexplained(names)
        return Result(verdict="undecided", reason=reason) if found is None else found

    def _leaves_the_working(self, figure: Figure) -> bool:
        last = self.known.result
        is_garbled = last is not None and is_transposed(figure, last) and not self.known.has(figure)
        return is_garbled or self.known.leaves_the_working(figure)


def _giving_its_operands(text: str, premises: Sequence[Premise]) -> list[Source]:
    operands = [each for equation in find_equations(text) for each in figures_in(equation.left)]
    return [
        each.source
        for each in premises
        if any(are_equal(own, other) for own in operands for other in stated_figures(each.text))
    ]
