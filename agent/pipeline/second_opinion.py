"""A judge's opinion of a whole argument. It may withhold a verdict, and never gives one."""

from ..explain.faults import formal_fault
from ..judges.judge import Judge
from ..solver import Status
from ..solver.finding import Finding

_MAX_TOLD = 1200  # characters of the premises
_SURE = 0.9


def with_second_opinion(finding: Finding, judge: Judge) -> Finding:
    """It is asked about a counter-model that shows no formal fault, and about a proof that rests on its own links."""
    translation = finding.translation
    if translation is None or translation.is_exact or len(told := " ".join(translation.argument.premises)) > _MAX_TOLD:
        return finding
    question = [(told, translation.argument.conclusion)]
    if finding.status is Status.VALID and any(rule.source == judge.source for rule in finding.used_rules):
        is_doubted = judge(question)[0].follows < _SURE
        return (
            finding.undecided("The proof rests on a link of meaning that the judge doubts.") if is_doubted else finding
        )
    if finding.status is not Status.NEITHER or finding.fault:
        return finding
    if formal_fault(translation.premises, translation.conclusion) or judge(question)[0].follows < _SURE:
        return finding
    return finding.undecided("The formulas give no proof, but the judge holds that the conclusion follows.")
