"""The claims of a longer text, each with its place."""

import re
from dataclasses import dataclass
from itertools import takewhile

from ..logic.english import as_sentence
from .structure import Cue, claims_of


@dataclass(frozen=True)
class Step:
    """A claim of a longer text, and where it stands."""

    text: str
    span: tuple[int, int]
    is_inferred: bool
    reasons: tuple[str, ...]  # those that the text gives after it


def steps(text: str) -> list[Step]:
    """Each assertion, in order."""
    claims = [claim for claim in claims_of(text) if claim.asserts]
    found, sentence, start = [], (0, 0), 0
    for at, claim in enumerate(claims):
        if not at or claim.sentence is not claims[at - 1].sentence:
            sentence = _find(claim.sentence, text, sentence[1], len(text)) or (sentence[1], len(text))
            start = sentence[0]
        span = _find(claim.text, text, start, sentence[1])
        start = span[1] if span else start
        reasons = tuple(as_sentence(each.text) for each in takewhile(lambda each: each.is_reason, claims[at + 1 :]))
        found.append(Step(as_sentence(claim.text), span or sentence, claim.cue is not Cue.NONE, reasons))
    return found


def _find(phrase: str, text: str, start: int, end: int) -> tuple[int, int] | None:
    pattern = r"\s+".join(map(re.escape, phrase.replace("’", "'").split()))
    found = re.compile(pattern).search(text.replace("’", "'"), start, end)
    return found.span() if found else None
