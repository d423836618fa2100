"""Training rows that are put together from others."""

import random
import re
from collections.abc import Sequence
from itertools import pairwise

from .rows import Row

_MAX_WORDS, _FROM_EACH_SOURCE = 35, 200


def lists_of_facts(arguments: Sequence[Row]) -> list[Row]:
    """Premises that lead nowhere, lest every short text with a rule be taken for an argument."""
    firsts = list({row.group: row for row in arguments}.values())
    return [
        Row(text=" ".join([*row.premises, other.premises[-1]]), label="no_argument", source="starter", group=row.group)
        for row, other in zip(firsts, reversed(firsts), strict=True)
    ]


def non_sequiturs(rows: Sequence[Row]) -> list[Row]:
    """Short arguments, each with the conclusion of another one from its source. Each stays in its group."""
    by_source: dict[str, list[Row]] = {}
    for row in random.Random(0).sample(rows, len(rows)):
        if not row.fallacy_type and _conclusion(row) and len(row.wording.split()) <= _MAX_WORDS:
            by_source.setdefault(row.source, []).append(row)
    return [
        row.model_copy(update={"text": _concluding(row, _conclusion(other)), "group": row.group or row.wording.lower()})
        for each in by_source.values()
        for row, other in pairwise(each[:_FROM_EACH_SOURCE])
        if not row.group or row.group != other.group
    ]


def _conclusion(row: Row) -> str:
    """As it stands in the text, if it does."""
    found = re.findall(re.escape((row.claim or row.conclusion or "").rstrip(".")), row.wording, re.IGNORECASE)
    return str(found[-1]) if found else ""


def _concluding(row: Row, other: str) -> str:
    before, own, after = row.wording.rpartition(_conclusion(row))
    return before + (other[0].upper() if own[0].isupper() else other[0].lower()) + other[1:] + after
