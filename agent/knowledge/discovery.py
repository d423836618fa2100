"""Looks for the word meaning that an argument takes for granted."""

from collections.abc import Sequence

from ..logic.formula import Formula
from ..solver import entails
from ..trace import Journal
from ..translation import Translation
from .pairs import pair_links
from .scenes import scene_links
from .vetting import holds_by_meaning, logical_objection


def discover(translation: Translation, accepted: Sequence[Formula], journal: Journal) -> list[Formula]:
    """Verified rules to add to the `accepted` ones."""
    found: list[Formula] = []
    for search in (pair_links, scene_links):
        for link in search(translation):
            if link.formula in found or link.formula in accepted:
                continue
            fault = logical_objection(link, translation, [*accepted, *found])
            if not fault and not link.carried_over and not holds_by_meaning(link, translation):
                fault = "its consequence is believed whatever the conditions"
            journal.record(
                "assumption", source="nli", rule=translation.reading(link.formula), objection=fault
            )
            if not fault:
                found.append(link.formula)
        if found and entails([*translation.premises, *accepted, *found], translation.conclusion):
            break
    return found
