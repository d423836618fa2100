"""A judge's opinion of a whole argument. It may withhold a verdict, and never gives one."""

from ..explain.faults import formal_fault
from ..judges.judge import Judge
from ..logic.translation import Argument
from ..solver import Status
from ..solver.finding import Finding

_MAX_TOLD = 1200  # characters of the premises
_SURE = 0.9


def opinion_of(argument: Argument, judge: Judge) -> float:
    """How likely the conclusion is to follow. Of long premises, the judge is shown the end."""
    return judge([(" ".join(argument.premises)[-_MAX_TOLD:], argument.conclusion)])[0].follows


def with_second_opinion(finding: Finding, judge: Judge) -> Finding:
    """It is asked about a counter-model that shows no formal fault, and about a proof that rests on its own links."""
    translation = finding.translation
    if translation is None or translation.is_exact or len(" ".join(translation.argument.premises)) > _MAX_TOLD:
        return finding
    if finding.status is Status.VALID and any(rule.source == judge.source for rule in finding.used_rules):
        is_doubted = opinion_of(translation.argument, judge) < _SURE
        return (
            finding.undecided("The proof needs an assumption about word meaning that the LLM doubts.")
            if is_doubted
            else finding
        )
    if finding.status is not Status.NEITHER or finding.fault:
        return finding
    if formal_fault(translation.premises, translation.conclusion) or opinion_of(translation.argument, judge) < _SURE:
        return finding
    return finding.undecided("No proof was found, but the LLM thinks that the conclusion follows.")
