"""A small model as the judge of the links that the grammar's draft lacks."""

from dataclasses import replace

from ..knowledge.link import Link
from ..solver.finding import Finding
from .loop import RepairLoop
from .reasoning import Reasoner


def awaits_a_judge(finding: Finding) -> bool:
    """It follows if some links hold. That a name is of some class is a fact, and no judge's to grant."""
    return bool(finding.follows_if) and all(Link.of(rule.formula) for rule in finding.follows_if)


def judged(finding: Finding, loop: RepairLoop, reason: Reasoner) -> Finding:
    """A proof if the judge accepts the links. One that it refuses no longer stands in the way of a counter-model."""
    for _ in range(reason.options.rounds + 1):
        if not (awaits_a_judge(finding) and finding.translation):
            break
        reason.journal.announce("Judging the links of meaning")
        links, strict = finding.follows_if, replace(finding, follows_if=())
        if loop.verify(links, finding.translation, reason):
            return reason.granting(strict, [replace(rule, source="llm") for rule in links])
        finding = reason.with_charity(reason.granting(strict, []), is_judged=True)
    return finding
