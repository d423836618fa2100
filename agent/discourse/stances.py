"""What the author says without standing by it: a supposition, a concession, a slip that is then corrected."""

import re
from dataclasses import replace
from itertools import takewhile

from ..english.words import as_a_clause
from .claim import Claim, Cue, Role
from .markers import marker

_THEN = r"(?i:(?:but |and )?(?:then|in (?:that|this) case|if so),? )"
FOR_CONTRADICTION = "for contradiction"
_SAME_MATTER = 0.5
_REACH = 30  # how many claims back a correction may go


def with_suppositions_discharged(claims: list[Claim]) -> list[Claim]:
    """One that is refuted, or is one case of several, is no premise. What it leads to becomes a conditional."""
    result = list(claims)
    supposed = [at for at, claim in enumerate(claims) if claim.role is Role.SUPPOSITION]
    scopes = {at: _scope(claims, at) for at in supposed}
    are_cases = sum(map(bool, scopes.values())) > 1
    for at, scope in scopes.items():
        supposition, later = claims[at], claims[at + 1 :]
        is_refuted = any(_denies(each, supposition) or re.fullmatch(_absurd(), each.text) for each in later)
        is_left = bool(scope) and any(each.is_derived for each in later[len(scope) :]) and _turns(later[len(scope) :])
        if is_refuted or supposition.marker == FOR_CONTRADICTION or (are_cases and scope) or is_left:
            result[at] = replace(supposition, role=Role.WITHDRAWN)
            for place in scope:
                result[place] = _under(supposition, claims[place])
    return [
        replace(each, role=Role.PLEASANTRY) if supposed and re.fullmatch(_absurd(), each.text) else each
        for each in result
    ]


def _absurd() -> str:
    return rf"{marker('absurdity')}[.!]*"


def _scope(claims: list[Claim], at: int) -> list[int]:
    """The claims drawn from a supposition, up to the first that speaks against it."""

    def is_open(place: int) -> bool:
        claim = claims[place]
        is_over = claim.role is Role.SUPPOSITION or claim.marker.endswith(("either way", "case", "cases", "event"))
        return not (is_over or _denies(claim, claims[at]) or re.fullmatch(_absurd(), claim.text) or _turns([claim]))

    # The text's last word is claimed outright, unless it says "then".
    last = max((n for n, each in enumerate(claims) if each.asserts), default=0)
    places = takewhile(is_open, range(at + 1, last + bool(re.match(_THEN, claims[last].text))))
    return [n for n in places if claims[n].asserts and _follows_on(claims[n])]


def _follows_on(claim: Claim) -> bool:
    is_rule = re.search(r"(?i)\bif (?!so\b)", claim.text)
    return bool(
        re.match(_THEN, claim.text) or (not is_rule and (claim.is_derived or re.search(r"\bwould", claim.text)))
    )


def _turns(claims: list[Claim]) -> bool:
    return any(re.match(marker("contrast"), each.text) and not re.match(_THEN, each.text) for each in claims)


def _denies(claim: Claim, supposition: Claim) -> bool:
    is_conditional = re.search(r"(?i)\b(?:if|unless|or)\b", claim.text)
    is_same = claim.overlap(supposition) > 0.7 and not is_conditional
    return is_same and claim.is_negative != supposition.is_negative


def _under(supposition: Claim, claim: Claim) -> Claim:
    condition, consequence = map(as_a_clause, [supposition.text, re.sub(f"^{_THEN}", "", claim.text)])
    return replace(claim, text=f"If {condition}, then {consequence}", cue=min(claim.cue, Cue.STEP), whole=None)


def with_concessions(claims: list[Claim]) -> list[Claim]:
    """One that the rest of the text builds on, or that qualifies it, is a premise all the same."""
    result: list[Claim] = []
    for claim, following in zip(claims, [*claims[1:], None], strict=False):
        is_rebutted = following and _turns([following])
        opener = marker("conceding") + (f"|{marker('conceding_before_but')}" if is_rebutted else "")
        if claim.asserts and not claim.is_derived and (found := re.match(rf"(?:{opener}) (?=\S)", claim.text)):
            claim = replace(claim, text=claim.text[found.end() :], role=Role.CONCESSION, cue=Cue.NONE, whole=None)
        qualifies = claim.is_negative and re.match(r"(?i)(?:that|this)\b", claim.text)
        if claim.role is Role.CONCESSION and (
            qualifies or claim.novelty(claims[: len(result)] + claims[len(result) + 1 :]) < 0.5
        ):
            claim = replace(claim, role=Role.ASSERTION)
        result.append(claim)
    return result


def with_corrections(claims: list[Claim], retractions: dict[int, bool]) -> list[Claim]:
    """`retractions` has the sentences that may open a correction, and whether each says outright that it does.

    The new claim takes the place of the old, and has to be earned as that had.
    """
    result = list(claims)
    for sentence, is_outright in retractions.items():
        earlier = [at for at, each in enumerate(result) if each.sentence < sentence and each.asserts][-_REACH:]
        new = [at for at, each in enumerate(result) if sentence <= each.sentence <= sentence + 1 and each.asserts]
        pairs = [(old, at) for old in earlier for at in new if _revises(result[at], result[old])]
        if pairs:
            old, at = max(pairs, key=lambda pair: (result[pair[0]].overlap(result[pair[1]]), pair))
            result[at] = replace(result[at], cue=max(result[at].cue, result[old].cue))
            taken_back = [old]
        elif is_outright and earlier:
            last = result[earlier[-1]]
            taken_back = [
                at for at in earlier if result[at].sentence == last.sentence and (not last.cue or result[at].cue)
            ]
        else:
            continue
        for at in taken_back:
            result[at] = replace(result[at], role=Role.WITHDRAWN)
    return result


def _revises(new: Claim, old: Claim) -> bool:
    numbers = [set(re.findall(r"\d+", each.text)) for each in (new, old)]
    is_changed = new.is_negative != old.is_negative or (all(numbers) and numbers[0] != numbers[1])
    return is_changed and new.overlap(old) >= _SAME_MATTER and not re.search(r"(?i)\b(?:if|unless)\b", old.text)
