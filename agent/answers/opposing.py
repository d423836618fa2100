"""A line that says the opposite of its sources, or turns one of their rules round."""

import re
from collections.abc import Iterator

from ..judges.encoders import entailment
from ..logic.formula import Atom, Formula, Implies, Not
from ..pipeline.case import Case
from ..policies.matching import opposite
from ..result import Result
from .directions import Side, direction, reversal, turns
from .evidence import Evidence, shown
from .provisos import is_held_back
from .restating import SURE, decided, linked, opinion, support
from .sources import Premise

_OPPOSITES = [("before", "after"), ("more", "less"), ("above", "below"), ("over", "under"), ("both", "one of the")]


def denial(claim: str, evidence: Evidence, case: Case) -> Result | None:
    """NLI takes any other matter for a contradiction, so the sources have to give the opposite too."""
    if is_held_back(claim) or re.search(r" or ", claim) or opinion(claim, evidence)["contradiction"] < SURE:
        return None
    found = support(opposite(claim), evidence) if ": " not in claim else None  # The "not" would go into a label.
    if not found or any(" or " in each.text for each in found.premises):  # A choice denies no option.
        found = next(filter(None, (support(each, evidence) for each in _turned(claim))), None)
    return linked(found, claim, case, holds=False) if found else None


def _turned(claim: str) -> Iterator[str]:
    """With the opposite of one word of structure."""
    for word, other in (each for pair in _OPPOSITES for each in (pair, pair[::-1])):
        if len(re.findall(rf"\b{word}\b", claim)) == 1:
            yield re.sub(rf"\b{word}\b", other, claim)


def turned_round(claim: str, evidence: Evidence, case: Case, *, is_derived: bool) -> Result | None:
    """The converse or the inverse of a rule, which no other rule gives. Applied to a case, it must be an inference."""
    rules = [each for each in evidence.given if not each.doubt]
    ways = (way for rule in rules for way, _ in turns(rule.text, claim, evidence.cases_beside(rule)))
    if not case.plan.options.assumptions or {"same", "contrapositive"}.intersection(ways):
        return None
    for rule in rules:
        found = reversal(rule.text, claim, evidence.cases_beside(rule) * (is_derived and not evidence.context))
        if found and (found[1].is_marked or is_derived) and not _may_hold_both_ways(rule, claim, evidence):
            return _does_not_follow(rule, claim, case, is_a_converse=found[0] == "converse")
    return None


def _may_hold_both_ways(rule: Premise, claim: str, evidence: Evidence) -> bool:
    """By an "only" on a help page, or by another sentence."""
    others, given = [each for each in evidence.given if each is not rule], direction(rule.text)
    is_a_plain_limit = given is not None and given.is_a_limit and rule in evidence.facts
    if re.search(
        r"(?i)\b(?:only|exactly|alone|else|otherwise)\b", shown(others if is_a_plain_limit else evidence.given)
    ):
        return True
    return bool(others) and entailment([(shown(others), claim)])[0] >= SURE


def _does_not_follow(rule: Premise, claim: str, case: Case, *, is_a_converse: bool) -> Result:
    given = direction(rule.text)
    assert given
    one, other = Atom("Condition"), Atom("Consequence")
    claimed: Formula = Implies(other, one) if is_a_converse else Implies(Not(one), Not(other))
    glosses = {"Condition": _gloss(given.condition), "Consequence": _gloss(given.consequence)}
    result = decided([rule], claim, [Implies(one, other), claimed], glosses, [], case)
    name = "affirming the consequent" if is_a_converse else "denying the antecedent"
    misuse = "turns it round" if is_a_converse else "assumes that nothing else leads to the same"
    reason = f"“{rule.source.text}” holds one way only, and this {misuse}."
    fault = {"assessment": "fallacious", "fallacy_type": name, "fallacy_name": name, "fallacy_confidence": 1.0}
    return result.model_copy(update={"reason": reason, **fault} if result.verdict == "fallacy" else {})


def _gloss(side: Side) -> str:
    return f"“{side.text.strip()}” applies"
