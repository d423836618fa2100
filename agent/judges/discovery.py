"""Looks for the word meaning that an argument takes for granted."""

from collections.abc import Sequence
from contextlib import suppress

from ..logic.formula import Formula, LogicError, negate
from ..logic.translation import Rule, Source, Translation
from ..runtime.trace import Journal
from ..solver import entails
from .comparatives import comparison_links, scale_links
from .lexical import lexical_links
from .link import Link
from .monotonicity import scope_rules
from .pairs import pair_links
from .verification import verified
from .vetting import logical_objection


def discover(translation: Translation, accepted: Sequence[Rule], journal: Journal) -> list[Rule]:
    """Rules to add to the `accepted` ones. The search ends as soon as the conclusion follows."""
    known = [rule.formula for rule in accepted]
    found: list[Rule] = []

    def admit(link: Link, source: Source) -> None:
        if link.formula not in known:
            fault = logical_objection(link, translation, known)
            journal.record("assumption", source=source, rule=translation.reading(link.formula), objection=fault)
            if not fault:
                found.append(Rule(link.formula, source))
                known.append(link.formula)

    def follows() -> bool:
        return bool(found and entails([*translation.premises, *known], translation.conclusion))

    for link in (*comparison_links(translation), *scale_links(translation)):
        admit(link, "grammar")
    for link, source in lexical_links(translation):
        admit(link, source)
    for rule in scope_rules(translation, list(known)):
        found.append(Rule(rule, "grammar"))
        known.append(rule)
    if not follows():
        offered, given = pair_links(translation), [*translation.premises, *known]
        if translation.is_by_grammar:  # The clause reader finds the links that only work together.
            offered = [each for each in offered if _settles([*given, each.formula], translation)]
        for link in verified(offered, translation):
            admit(link, "nli")
    return found


def _settles(given: Sequence[Formula], translation: Translation) -> bool:
    with suppress(LogicError):  # A turned link may put a statement in the place of a thing.
        return bool(entails(given, translation.conclusion) or entails(given, negate(translation.conclusion)))
    return False
