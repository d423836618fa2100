"""Whether a line says again what its sources say, or the opposite. The judge gives the link, and cvc5 the verdict."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from ..english.words import are_word_for_word
from ..explain.report import report
from ..judges.encoders import entailment, judge
from ..logic.formula import Atom, Formula, Implies, Not, conjoin
from ..logic.translation import Argument, Rule, Symbol, Translation
from ..pipeline.case import Case
from ..policies.rulebook import identifier
from ..result import Result, Source
from ..solver.finding import solve
from .differences import Comparison, ordering
from .evidence import Evidence, doubts, shown
from .sources import Premise, nearest
from .trust import is_trusted

SURE, _PROBABLE, _ENOUGH, _LIKELY = 0.9, 0.7, 0.55, 0.5
_SINGLES = 4  # that are tried


@dataclass(frozen=True)
class Support:
    premises: Sequence[Premise]
    is_applied: bool = False  # It joins a rule to a case, which the judge may do the wrong way round.
    arithmetic: str = ""  # that the judge was told


@lru_cache(maxsize=4)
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
            ways = (has_facts, len(trusted) > 1, any(each.states_a_rule for each in trusted))
            return Support(trusted, is_applied=sum(ways) > 1)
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
    result = decided(found.premises, claim, [*said, claimed], glosses, rules, case)
    for assumption in result.assumptions:
        quoted = " ".join(each.text for each in found.premises)
        assumption.reading = f"“{quoted}” {'supports' if holds else 'rules out'} “{claim}”"
    return result.model_copy(update={"reason": found.arithmetic, "arithmetic": "holds"}) if found.arithmetic else result


def decided(
    premises: Sequence[Premise],
    claim: str,
    formulas: Sequence[Formula],
    glosses: dict[str, str],
    rules: Sequence[Rule],
    case: Case,
) -> Result:
    """By cvc5, with one formula for each premise and one for the claim."""
    argument = Argument(claim, tuple(each.text for each in premises), claim)
    vocabulary = {name: Symbol(re.sub("[{}]", "", text).rstrip(".")) for name, text in glosses.items()}
    translation = Translation(argument, tuple(formulas), vocabulary, doubts(premises), is_exact=True)
    finding = solve(translation, rules, case.plan.options.solver_timeout, case.journal).unless(translation.flaws)
    result = report(argument, finding, explain=False)
    result.sources = [each.source for each in premises]
    return result
