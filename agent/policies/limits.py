"""The conditions that stand inside an outcome: "you can return it within 30 days of delivery"."""

import re
from dataclasses import dataclass

from .amounts import Amount, amounts
from .events import without_events

_PERMITS = r"(?i)\b(?:can|may|allowed|permitted|entitled to [a-z]+ (?!of))\b|\bfree\b|\bwithout\b"
_LEAD = r"(?i),? ?\b(?:(?:for (?:an? )?\w+ of|for|with|on|by|after|after th[eo]se|after the first|until|made) )?$"
# What a time is counted from: "of delivery", "before the start", "' notice".
_FROM = (
    r"(?i)(?: (?:\w+ )?(?:day|night|hour)s\b)?'?(?: (?:of|after|from|before|ahead of|prior to|since)\b.*?(?=,"
    r"| (?:for|and|or|with|without|to get|costs?|is|are|will)\b|$)"
    r"| in advance| ahead| notice| at a time| late)?"
)


@dataclass(frozen=True)
class Limited:
    outcome: str
    limits: tuple[str, ...] = ()  # as clauses
    events: tuple[str, ...] = ()  # those of them that have no figure


def limited(outcome: str, *, holds: bool, is_claimed: bool = False) -> Limited:
    """What "we" do within 10 days is a promise. What you can do within 10 days has a limit, and so has a refusal."""
    found = [each for each in amounts(outcome, is_a_rule=True) if _is_a_limit(each, outcome, holds=holds)]
    if is_claimed and not found and re.search(r"(?i)\bcan\b", outcome):  # "You can pause for 2 months."
        found = [
            each
            for each in amounts(outcome)
            if each.quantity.unit.is_duration and outcome[: each.start].endswith(" for ")
        ]
    rest, limits = outcome, []
    for amount in reversed(found):
        lead, tail = re.search(_LEAD, rest[: amount.start]), re.match(_FROM, rest[amount.end :])
        start, end = lead.start() if lead else amount.start, amount.end + (tail.end() if tail else 0)
        noun = re.match(rf"(?: [a-z-]+){{0,2}}? {re.escape(amount.quantity.unit.name)}s\b", outcome[end:])
        limits.append(_as_a_fact(outcome[: end + len(noun[0] if noun else "")] if start else outcome, amount, end))
        is_the_object = re.search(r"\bcan \w+(?: over| back| out)? $", rest[: amount.start]) and _counts(amount, rest)
        gap = " some " if is_the_object else " "
        rest = f"{rest[:start].rstrip()}{gap}{rest[end:].lstrip()}".strip(" ,").replace(" ,", ",")
    rest, events = without_events(rest)
    if not (limits or events) or len(rest.split()) < 2:
        return Limited(outcome)
    return Limited(rest, (*limits, *events), tuple(events))


def _counts(amount: Amount, clause: str) -> bool:
    """As in "up to two dogs" and "up to 9 GB of data", where the words after it are still needed."""
    is_a_time = amount.quantity.unit.is_duration and re.match(rf"{_FROM}\W*$", clause[amount.end :])
    return amount.quantity.text.startswith(("up to", "at most")) and not is_a_time


def _as_a_fact(clause: str, amount: Amount, end: int) -> str:
    """ "You return it within 30 days of delivery", "there is a day's notice", "it is over 8 miles from us"."""
    before, limit = clause[: amount.start], clause[amount.start : end]
    if amount.quantity.scale == "age":
        return f"you are {limit.removeprefix('aged ')}"
    if re.search(r"(?i)\b(?:after|after th[eo]se) $", before):
        return f"it is after {limit}"
    if before.endswith("with "):
        return f"there is {limit}"
    if measured := re.search(r"(\w+?)s? of $", before):
        return f"the {measured[1]} is {limit}"
    if not re.match(r"(?i)you\b|.* can be\b", before):
        return f"it is {limit}"
    return re.sub(
        r"(?i)\b(?:can(?:not|'t)?|may|will|are entitled to) ", "", re.sub(r"\b(?:can|may) be\b", "is", clause)
    )


def _is_a_limit(amount: Amount, outcome: str, *, holds: bool) -> bool:
    quantity, before, after = amount.quantity, outcome[: amount.start], outcome[amount.end :]
    if (
        not quantity.is_bounded
        or quantity.is_exact
        or re.search(r"\b(?:must|should)\b|\b(?:is|are|was)(?: not|n't)? $", before)
    ):
        return False
    if (
        not holds
        or re.search(r"(?i)\bafter (?:th[eo]se )?$", before)
        or re.match(r"'? (?:notice|in advance|ahead|before)\b", after)
    ):
        return True
    if quantity.unit.is_money:
        return quantity.high is None
    return bool(re.search(_PERMITS, outcome)) and not re.search(r"(?i)\b(?:we|take) ", before)
