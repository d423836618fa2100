"""Negation in a text: the one place that says which words deny, and how to take "not" out or put it in."""

import re

from .words import among, with_not_spelled_out

VERBAL = frozenset(["not", "n't", "never"])  # These deny a verb. The lexicon's class "negation" has all the others too.
_VERBAL = r"(?i) ?\b(?:not|never)\b"
_DENIES_NOTHING = r"(?i)\bnot only\b|\bnot both\W*$|\bno matter\b|\bno\.? \d"


def denials(text: str) -> list[str]:
    """Its words of negation. "Not only" and "No. 5" have none."""
    return among(re.sub(_DENIES_NOTHING, "", text), "negation")


def is_negative(text: str) -> bool:
    return len(denials(text)) % 2 == 1


def without_not(text: str) -> tuple[str, int]:
    """The text with its verbs affirmed, and how many were denied: "can't go" gives "can go" and 1."""
    plain, count = re.subn(_VERBAL, "", with_not_spelled_out(text))
    return plain.strip(), count


def denies_a_verb(text: str) -> bool:
    return without_not(text)[1] > 0
