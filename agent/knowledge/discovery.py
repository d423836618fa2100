"""Looks for the word meaning that an argument takes for granted."""

from collections.abc import Sequence

from ..logic.translation import Rule, Translation
from ..runtime.trace import Journal
from ..solver import entails
from .comparatives import comparison_links
from .pairs import pair_links, refuting_links
from .scenes import scene_links
from .vetting import logical_objection


def discover(translation: Translation, accepted: Sequence[Rule], journal: Journal) -> list[Rule]:
    """Rules to add to the `accepted` ones. The search ends as soon as the conclusion follows."""
    known = [rule.formula for rule in accepted]
    found: list[Rule] = []
    for search in (comparison_links, pair_links, scene_links, refuting_links):
        before = len(found)
        for link in search(translation):
            if link.formula not in known:
                rule = Rule(link.formula, "grammar" if search is comparison_links else "nli")
                fault = logical_objection(link, translation, known)
                journal.record(
                    "assumption", source=rule.source, rule=translation.reading(rule.formula), objection=fault
                )
                if not fault:
                    found.append(rule)
                    known.append(rule.formula)
        if len(found) > before and entails([*translation.premises, *known], translation.conclusion):
            break
    return found
