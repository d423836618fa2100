"""The trained models' word on whether a text argues, and for which of its claims."""

import re
from collections.abc import Sequence

import numpy as np

from ..judges.wording import Vector, Weights, chances, mean_state, scores, weights
from ..logic.translation import Span
from .claim import Claim, Cue, Role
from .text import Text

_DEDUCTION = 0.15  # It is low, since the model gives an informal argument next to none.
_SIGNS = (
    r"\b(?:should|ought)(?:n't)?\b",
    r"\b(?:must|needs? to|ha(?:s|ve) to|time to)\b",
    r"\b(?:probably|likely|surely|certainly|clearly|obviously|definitely)\b",
    r"\bi (?:think|believe|reckon|suspect|say|am (?:for|against|convinced))\b",
    r"^(?:yes|no)\b",
    r"^(?:but|yet|however|still|nevertheless|nonetheless)\b",
    r"^(?:and|also|besides|moreover|furthermore|plus|in addition|for)\b",
    r"\b(?:if|unless)\b",
    r"\d",
)


def argues(text: Text) -> float:
    """The chance that it is an argument, and no story, question or complaint."""
    return chances(scores("argument", text.value))["argument"]


def is_a_deduction(text: str) -> bool:
    """Is it meant as a proof, sound or not? Other arguments rest on cases, causes, sources, feelings and the like."""
    return chances(scores("manner", text))["deduction"] > _DEDUCTION


def part_of(text: Text, span: Span) -> slice:
    """Where a span of the original lies in the text."""
    inside = [at for at, (start, end) in enumerate(text.origins) if span[0] <= start < end <= span[1]]
    return slice(inside[0], inside[-1] + 1) if inside else slice(0, len(text))


def candidates(claims: Sequence[Claim]) -> list[Claim]:
    return [each for each in claims if each.role is Role.ASSERTION or each.implied]


def claim_features(file: Weights, text: Text, claims: Sequence[Claim]) -> tuple[Vector, Vector]:
    """For each claim, what the encoder makes of it, and its place and its markers."""
    states = np.array([mean_state(file, text.value, part_of(text, claim.span)) for claim in claims])
    last = len(claims) - 1
    signs = [
        [
            *(at == place for place in (0, 1, last - 1, last)),
            *(claim.cue is cue for cue in (Cue.HINTED, Cue.SUPPORTED)),
            *(claim.is_derived and claim.marker.startswith(",") == inside for inside in (True, False)),
            claim.is_derived and at == last,
            claim.is_reason,
            claim.role is Role.ORDER,
            claim.role is Role.QUESTION,
            sum(each.sentence == claim.sentence for each in claims) == 1,
            claim.novelty(claims),
            claim.sentence == claims[0].sentence,
            claim.sentence == claims[-1].sentence,
            claim is next((each for each in claims if re.search(_SIGNS[0], each.text.lower())), None),
            *(bool(re.search(sign, claim.text.lower())) for sign in _SIGNS),
        ]
        for at, claim in enumerate(claims)
    ]
    return states, np.array(signs, np.float32)


def central_claim(text: Text, claims: Sequence[Claim]) -> Claim:
    file = weights("claim")
    found = np.hstack(claim_features(file, text, claims)) @ file["claim_coefficients"]
    return claims[int(found.argmax())]
