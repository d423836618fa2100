"""A list whose items complete the words before it is one sentence."""

import re
from collections.abc import Sequence

from .labels import named
from .lines import is_a_clause
from .markers import marker
from .text import Text

_POINTER = (
    r"(?i)\b(?:(?:all|both|each|(any|(?:at least )?one|either)(?: one)?) of )?(?:the following|these)(?: \w+s)?"
    r"(?: (?:appl(?:y|ies)|holds?|(?:is|are) (?:true|met)))?$"
)


def completed(lead: Text, items: Sequence[Text]) -> Text | None:
    """The lead-in with its items, or None if each item is a statement of its own."""
    lead = lead.strip(": ")
    is_scoped = re.search(rf"\b{marker('scoping')}\b", lead.value)
    pointer = re.search(_POINTER, lead.value)
    framing = "|".join(map(marker, ("pleasantry", "framing", "asks_for_reasons")))
    is_framing = named(lead.value) or re.fullmatch(framing, lead.value)
    if not is_scoped and (is_framing or (pointer and _disowns(lead.value)) or all(map(_stands_alone, items))):
        return None
    is_choice = bool(pointer and pointer[1]) or bool(re.search(r"(?i)\b(?:either|(?:one|any) of)$", lead.value))
    is_choice |= any(re.search(r"(?i)^or\b|\bor$", item.value) for item in items)
    parts = [item.sub(r"(?i)^(?:and|or) |[.,;]?(?: (?:and|or))?[.,;]?$(?<=.)", "") for item in items]
    parts = [part.sub(r"^(?:A|An|The|You|Your|It|They|We)\b", lambda word: word[0].lower()) for part in parts]
    whole = Text.joined(parts, " or " if is_choice else " and ")
    return Text.joined([lead[: pointer.start()].strip() if pointer else lead, whole], " ")


def _stands_alone(item: Text) -> bool:
    return bool(re.fullmatch(r"[A-Z]\S* .*[.!?]", item.value)) or is_a_clause(item.value)


def governs(lead: str, *, is_open: bool) -> bool:
    """Is what comes next only a condition's consequence, an option, or somebody else's word?"""
    if re.fullmatch(rf"(?:{marker('recalling')}|{marker('pleasantry')})\W*", lead):
        return False
    points_ahead = re.search(r"(?i)\b(?:the following|of these|below)\b", lead)
    is_qualified = _disowns(lead) or re.search(rf"\b{marker('scoping')}\b", lead)
    return bool(((is_open or points_ahead) and is_qualified) or re.match(r"(?i)which\b.*\?$", lead))


def _disowns(lead: str) -> bool:
    """Are the items after it denied, or only put forward?"""
    return bool(re.search(rf"\b{marker('disowning')}\b", lead))
