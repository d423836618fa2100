"""Whether a line says again what its sources say, or the opposite. The judge gives the link, and cvc5 the verdict."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from ..discourse.figures import stated_figures, value_in
from ..english.expressions import Figure
from ..english.negation import is_negative
from ..english.quantities import find_quantities
from ..english.words import are_word_for_word
from ..explain.report import report
from ..grammar.sums import with_results
from ..judges.encoders import entailment, judge
from ..logic.formula import Atom, Equal, Formula, Func, Implies, Not, Number, conjoin
from ..logic.translation import Argument, Rule, Symbol, Translation
from ..pipeline.case import Case
from ..policies.matching import opposite
from ..policies.rulebook import identifier
from ..result import Result, Source
from ..solver.finding import solve
from .differences import Comparison, ordering
from .evidence import Evidence, doubts, shown
from .provisos import is_held_back
from .sources import Premise, nearest
from .sums import is_a_bare_figure
from .trust import is_trusted

SURE, _PROBABLE, _ENOUGH, _LIKELY = 0.9, 0.7, 0.55, 0.5
_SINGLES, _SWAPS = 4, 3  # that are tried


@dataclass(frozen=True)
class Support:
    premises: Sequence[Premise]
    is_applied: bool = False  # It joins a rule to a case, which the judge may do the wrong way round.
    arithmetic: str = ""  # that the judge was told


def opinion(claim: str, evidence: Evidence) -> dict[str, float]:
    """Of the claim beside all that bears on it, so that an exception nearby counts."""
    given = shown(evidence.given, claim)
    topic = evidence.topic * bool(re.match(r"(?i)(?:it|its|they|their|that|this|he|she|his|her)\b", claim))
    whole = " ".join(filter(None, [given, ordering(claim, evidence), topic]))
    return judge([(whole, claim)])[0] if given else {"entailment": 0.0, "contradiction": 0.0}


def word_for_word(claim: str, evidence: Evidence) -> Support | None:
    same = (each for each in evidence.premises if are_word_for_word(each.text, claim) and not each.heading)
    return next((Support([each]) for each in same if is_trusted([each], claim, evidence)), None)


def support(claim: str, evidence: Evidence) -> Support | None:
    """The fewest sentences of the sources that give the claim, if the judge may be trusted on them."""
    if opinion(claim, evidence)["entailment"] < SURE:
        return None
    ranked = nearest(evidence.given, claim)
    for tried in _candidates(ranked, evidence):
        scores = entailment([(shown(each, claim), claim) for each in tried])
        found = [
            each for score, each in sorted(zip(scores, tried, strict=True), key=lambda e: -e[0]) if score >= _ENOUGH
        ]
        if trusted := next((each for each in found if is_trusted(each, claim, evidence)), None):
            has_facts = any(each in evidence.facts for each in trusted)
            return Support(trusted, has_facts and (len(trusted) > 1 or trusted[0].states_a_rule))
        if found:  # More sentences would only hide what is amiss.
            return None
    return None


def _candidates(ranked: Sequence[Premise], evidence: Evidence) -> Iterator[list[list[Premise]]]:
    """One sentence, else a few of the context, else those with the question's facts."""
    yield [[each] for each in ranked[:_SINGLES]]
    context = [each for each in ranked if each in evidence.context]
    pairs = [*(evidence.with_its_antecedent(each) for each in ranked[:2]), evidence.in_order(context[:2])]
    yield [each for each in pairs if len(each) > 1]
    cases = evidence.cases
    rules = context[:3] or [each for each in ranked if each not in cases][:2]
    yield [evidence.in_order([each, *cases]) for each in rules if cases]
    yield [evidence.in_order([*context[:count], *cases]) for count in (3, len(context)) if context]


def worked_out(claim: str, comparison: Comparison, evidence: Evidence) -> Support | None:
    """The judge is told what the amounts differ by, and says only whether the claim puts that in other words."""
    premises = evidence.in_order([own for each in comparison.premises for own in evidence.with_its_antecedent(each)])
    premises = evidence.in_order([*premises, *evidence.cases])
    texts = (" ".join([*(each.text for each in own), comparison.arithmetic]) for own in (evidence.given, premises))
    whole, alone = entailment([(each, claim) for each in texts])
    is_given = whole >= SURE and alone >= _ENOUGH and is_trusted(premises, claim, evidence, comparison.arithmetic)
    return Support(premises, arithmetic=comparison.arithmetic) if is_given else None


def denial(claim: str, evidence: Evidence) -> Support | None:
    """NLI takes any other matter for a contradiction, so the sources have to give the opposite too."""
    if is_held_back(claim) or re.search(r": | or ", claim):  # One "not" does not give its opposite.
        return None
    return support(opposite(claim), evidence) if opinion(claim, evidence)["contradiction"] >= SURE else None


def spelled_out(claim: str, evidence: Evidence, proved: Mapping[Premise, Sequence[Source]]) -> Support | None:
    """A yes or a no rests on what the rest of the answer was `proved` from, with the question's facts."""
    cited = [each for each in evidence.given if any(each.source in sources for sources in proved.values())]
    if not cited or (whole := opinion(claim, evidence))["contradiction"] >= _LIKELY:
        return None
    if whole["entailment"] < _PROBABLE and entailment([(shown([*evidence.cases, *proved], claim), claim)])[0] < SURE:
        return None
    premises = evidence.in_order([*cited, *evidence.cases])
    return Support(premises, is_applied=True) if is_trusted(premises, claim, evidence) else None


def linked(found: Support, claim: str, case: Case, *, holds: bool = True) -> Result | None:
    """None if the user has ruled the link out."""
    said = [Atom(f"Source{number}") for number in range(1, len(found.premises) + 1)]
    is_the_same = holds and len(said) == 1 and are_word_for_word(found.premises[0].text, claim)
    claimed = said[0] if is_the_same else Atom(identifier(claim, is_number=False))
    rules = [] if is_the_same else [Rule(Implies(conjoin(said), claimed if holds else Not(claimed)), "nli")]
    if any(not case.plan.options.assumptions or case.corrections.rejects(each.formula) for each in rules):
        return None
    glosses = {atom.name: each.text for atom, each in zip(said, found.premises, strict=True)} | {claimed.name: claim}
    result = _decided(found.premises, claim, [*said, claimed], glosses, rules, case)
    return result.model_copy(update={"reason": found.arithmetic, "arithmetic": "holds"}) if found.arithmetic else result


def slip(claim: str, stray: Figure, evidence: Evidence, result: Figure | None, case: Case) -> Result | None:
    """A figure from nowhere is wrong if the line, with a known figure in its place, says what was said before."""
    is_loose = any(e.start <= stray.start < e.end and not e.quantity.is_exact for e in find_quantities(claim))
    if is_loose or is_negative(claim) or is_held_back(claim) or not case.plan.options.assumptions:
        return None
    for premise, figure, is_the_result in [*_rivals(claim, stray, evidence, result)][:_SWAPS]:
        swapped = f"{claim[: stray.start]}{_like(figure, stray)}{claim[stray.end :]}"
        working = " ".join(with_results(each.text)[0] for each in (*evidence.facts, *evidence.earlier))
        given, least = (working, _LIKELY) if is_the_result else (shown([premise]), SURE)
        is_bare = is_the_result and is_a_bare_figure(claim)
        if is_bare or (
            entailment([(given, swapped)])[0] >= least and not is_held_back(premise.text * (not is_the_result))
        ):
            values: list[Fraction | None] = [value_in(figure, stray.unit), stray.number * stray.multiple]
            formulas: list[Formula] = [Equal(Func("figure"), Number(each or Fraction())) for each in values]
            found = _decided([premise], claim, formulas, {"figure": "the figure"}, [], case)
            return found.model_copy(update={"reason": f"The figure there is {figure.text}, not {stray.text}."})
    return None


def _rivals(
    claim: str, stray: Figure, evidence: Evidence, result: Figure | None
) -> Iterator[tuple[Premise, Figure, bool]]:
    """The result of the last sum, and then the like figures of the nearest sentences."""
    worked = (each for each in reversed(evidence.earlier) if result and result.text in each.text)
    if result and value_in(result, stray.unit) is not None and (premise := next(worked, None)):
        yield premise, result, True
    for premise in (each for each in nearest(evidence.given, claim)[:2] if not each.doubt):
        for figure in stated_figures(premise.text):
            if figure.unit.dimension == stray.unit.dimension and figure.text not in claim:
                yield premise, figure, False


def _like(figure: Figure, stray: Figure) -> str:
    """With the stray one's unit, if it has none of its own."""
    return figure.text if figure.unit.dimension else re.sub(r"\d[\d,.]*(?<=\d)", figure.text, stray.text, count=1)


def _decided(
    premises: Sequence[Premise],
    claim: str,
    formulas: Sequence[Formula],
    glosses: dict[str, str],
    rules: Sequence[Rule],
    case: Case,
) -> Result:
    argument = Argument(claim, tuple(each.text for each in premises), claim)
    vocabulary = {name: Symbol(re.sub("[{}]", "", text).rstrip(".")) for name, text in glosses.items()}
    translation = Translation(argument, tuple(formulas), vocabulary, doubts(premises), is_exact=True)
    finding = solve(translation, rules, case.plan.options.solver_timeout, case.journal).unless(translation.flaws)
    result = report(argument, finding, explain=False)
    result.sources = [each.source for each in premises]
    return result
