"""A longer text as steps, each with the claims that it may build on."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, takewhile

from ..english.equations import find_equations
from .argument import judged_conclusion, marked_conclusion
from .centrality import argues, part_of
from .claim import Claim, Cue, Role
from .document import Document
from .labels import Label

_REFERS_BACK = r"(?i)\b(?:he|she|it|they|him|her|them|his|its|their|this|these|those|too)\b|^that\b"
_AMID_MARKED_STEPS = 0.8  # how likely a paragraph without markers must be an argument, where others have them


@dataclass(frozen=True)
class Step:
    claim: Claim
    reasons: tuple[Claim, ...] = ()  # those that the text gives after it
    is_inferred: bool = False  # nothing marks it
    is_tentative: bool = False  # it may be meant as a further premise


def steps(document: Document, claims: Sequence[Claim], *, guesses: bool) -> list[Step]:
    """The claims that have to be earned. Without `guesses`, only those that the text marks, and wrong sums."""
    said = [each for each in claims if each.asserts or (each.implied and each.is_derived)]
    main = marked_conclusion(claims)
    found = {}
    for at, claim in enumerate(said):
        is_hinted = claim.cue is Cue.HINTED and at and not claim.novelty(said[:at])
        if claim.cue > Cue.HINTED or is_hinted or (main and claim is main.claim):
            later = [each for each in said[at + 1 :] if not each.is_derived]
            reasons = takewhile(lambda each: each.is_reason, said[at + 1 :]) if at else later
            is_inferred = bool(main and claim is main.claim and main.is_inferred)
            found[claim] = Step(claim, tuple(reasons), is_inferred, claim.cue is Cue.STEP)
    sums = ((each, own) for each in claims if not each.says_nothing for own in find_equations(each.wording))
    found |= {each: Step(each) for each, own in sums if own.outcome == "wrong" or (guesses and own.result)}
    if guesses and not any(each.label in (Label.STEP, Label.ANSWER) for each in claims):
        found |= {step.claim: step for step in _unmarked(document, claims, set(found))}
    return sorted(found.values(), key=lambda step: step.claim.span)


def _unmarked(document: Document, claims: Sequence[Claim], marked: set[Claim]) -> Iterator[Step]:
    """The point of each paragraph that argues without saying so."""
    whole = document.text
    for _, group in groupby(claims, lambda each: each.paragraph):
        own = list(group)
        assertions = [each for each in own if each.role is Role.ASSERTION]
        if len(assertions) < 2 or marked.intersection(own) or any(each.label is not Label.NONE for each in own):
            continue
        text = whole[part_of(whole, (own[0].span[0], own[-1].span[1]))]
        point = judged_conclusion(text, own, None) if not marked or argues(text) > _AMID_MARKED_STEPS else None
        if point:
            claim = point.claim
            reasons = (each for each in assertions if each.span > claim.span and each.whole is not claim)
            yield Step(claim, tuple(reasons), is_inferred=True)


def relevant(earlier: Sequence[Claim], step: Step, most: int) -> list[Claim]:
    """The last claims, and those that words link to the step: the nearest links first, and among them the rarest."""
    if len(earlier) <= most:
        return list(earlier)
    uses = Counter(stem for each in earlier for stem in each.stems)
    chosen = {*range(len(earlier) - 2, len(earlier))}
    wanted = step.claim.stems.union(*(each.stems for each in step.reasons))
    while len(chosen) < most:
        weights = {at: sum(1 / uses[stem] for stem in each.stems & wanted) for at, each in enumerate(earlier)}
        linked = sorted((at for at in weights if weights[at] and at not in chosen), key=lambda at: (weights[at], at))
        chosen.update(linked[len(chosen) - most :])
        if (wider := wanted.union(*(earlier[at].stems for at in chosen))) == wanted:
            break
        wanted = wider
    return [earlier[at] for at in sorted(_with_what_they_refer_to(earlier, chosen))]


def _with_what_they_refer_to(earlier: Sequence[Claim], chosen: set[int]) -> set[int]:
    """Without the claims before it, a pronoun would be taken for someone else."""
    result = set(chosen)
    for at in chosen:
        start = at
        while start > max(at - 3, 0) and re.search(_REFERS_BACK, earlier[start].text):
            start -= 1
        result.update(range(start, at))
    return result
