"""A small model as the judge of the links that the grammar's draft lacks."""

from collections.abc import Sequence
from dataclasses import replace

from ..knowledge.link import Link
from ..knowledge.narrator import Literal, atom_of
from ..logic.frames import Part
from ..logic.translation import Rule, Translation
from ..solver.finding import Finding
from .loop import RepairLoop
from .reasoning import Reasoner

_TRIES = 2


def awaits_a_judge(finding: Finding) -> bool:
    """It follows if some links hold. That a name is of some class is a fact, and no judge's to grant.

    Outside the description of a scene, a small model takes what comes next for a paraphrase ("decides to", "does").
    """
    translation = finding.translation

    def is_in_reach(rule: Rule) -> bool:
        link = Link.of(rule.formula)
        return bool(translation and link and (translation.is_scene or _keeps_its_verbs(link, translation)))

    return bool(finding.follows_if) and all(map(is_in_reach, finding.follows_if))


def _keeps_its_verbs(link: Link, translation: Translation) -> bool:
    def verbs(side: Sequence[Literal]) -> set[str]:
        entries = (translation.entry(atom_of(each).name) for each in side)
        return {each.frame.head for each in entries if each and each.frame.part is Part.VERB}

    return verbs(link.consequences) <= verbs(link.conditions)


def judged(finding: Finding, loop: RepairLoop, reason: Reasoner) -> Finding:
    """A proof if the judge accepts the links, or others in their place. Its refusal earns no `fallacy`."""
    pending = finding
    for _ in range(min(reason.options.rounds + 1, _TRIES)):
        if not (awaits_a_judge(pending) and pending.translation):
            break
        reason.journal.announce("Judging the links of meaning")
        links, strict = pending.follows_if, replace(pending, follows_if=())
        if loop.verify(links, pending.translation, reason):
            return reason.granting(strict, [replace(rule, source="llm") for rule in links])
        pending = reason.with_charity(reason.granting(strict, []), is_judged=True)
    return finding
