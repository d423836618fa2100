"""Which rules a sentence narrows, going by where it stands on the page."""

import re
from collections.abc import Iterator, Sequence

from ..english.words import content_stems
from ..logic.formula import And
from .drafts import Draft
from .passages import Passage
from .simplifying import ALWAYS

GRANTS = r"\b(?:can|may|will|gets?|free|entitled|eligible|allowed|permitted|available)\b|^we "
_ONLY_DESCRIBES = r"\b(?:is|are) (?:non\S+|pre\S+|un\S+|final\b|some time|valid\b)"
_NEARBY = 40  # rules on each side


def grants(draft: Draft) -> bool:
    """Unlike a charge, a duty, or "refunds take a week"."""
    description = draft.outcome.description
    is_given = draft.given != ALWAYS or (re.search(GRANTS, description) and "some time" not in description)
    is_given = is_given and not re.search(rf"{_ONLY_DESCRIBES}|\b(?:never|not) (?:allowed|permitted)", description)
    return draft.holds and draft.outcome.role in ("gets", "may get") and bool(is_given)


def _names(draft: Draft, phrase: str) -> bool:
    stems = set(content_stems(phrase))
    return bool(stems) and stems <= set(content_stems(f"{draft.passage.heading} {draft.source}"))


def excepted_by(passage: Passage, drafts: Sequence[Draft], count: int) -> list[Draft]:
    """The last rule before it, of the first `count`. With none in its section, whatever the page grants nearby."""
    earlier = drafts[max(count - _NEARBY, 0) : count]
    own = [each for each in earlier if each.passage.heading == passage.heading and not each.is_implied]
    if re.search(r"\bbelow\b", passage.text):
        return [each for each in drafts[count : count + _NEARBY] if grants(each)]
    if named := re.match(r"The ((?:\w+ ){1,2}?)(?:does|do|is)(?: not|n't)", passage.text):  # and no other rule
        head = [each for each in earlier if each.holds and _names(each, named[1].split()[-1])]
        if head and not any(each in head for each in own):
            return head
        if not head and (granting := [each.passage for each in earlier if grants(each)]):
            return [each for each in earlier if each.passage is granting[-1] and each.holds]
    if not own:
        nearby = [each for each in (*earlier, *drafts[count : count + _NEARBY]) if grants(each)]
        return [each for each in nearby if _names(each, " ".join(passage.text.split()[:2]))] or nearby
    if (
        re.match(r"(?i)(?:this|that|it|the exception)\b", passage.text)
        or passage.paragraph == own[-1].passage.paragraph
    ):
        last = [each for each in own if each.passage is own[-1].passage]
        if any(each.duty for each in last) and not re.search(r"(?i)\brequirement|\bexempt", passage.text):
            return [each for each in own if grants(each) and not each.passage.cells] or last
        return [each for each in last if each.holds] or last
    if passage.text.startswith("Neither"):
        return [each for each in own if each.outcome.role == "pays"] or own[-2:]
    return [each for each in own if grants(each)] or own[-1:]


def required_by(drafts: Sequence[Draft]) -> Iterator[tuple[Draft, list[Draft]]]:
    """Each "must", with what is granted before it in its paragraph, else in its section, else under its words."""
    for at, duty in enumerate(drafts):
        if not duty.duty:
            continue
        before, after = (
            [each for each in side if grants(each) and not each.passage.cells]
            for side in (drafts[max(at - _NEARBY, 0) : at], drafts[at : at + _NEARBY])
        )
        if duty.given != ALWAYS:  # That toddlers must wear armbands does not make goggles a must.
            before, after = ([e for e in side if re.search(GRANTS, e.outcome.description)] for side in (before, after))
        place, nearby = duty.passage, [*before, *after]
        stands_alone = all(
            each.duty for each in drafts[max(at - _NEARBY, 0) : at + _NEARBY] if each.passage.heading == place.heading
        )
        names = place.heading * stands_alone, duty.outcome.description.partition("must")[0].rpartition(",")[2]
        choices = (
            [
                *(each for each in before if each.passage.paragraph == place.paragraph),
                *(each for each in _offered_before(duty, drafts[max(at - _NEARBY, 0) : at]) if each not in before),
            ],
            [each for each in nearby if each.passage.heading == place.heading],
            [each for each in nearby if any(_names(each, name) for name in names)],
            nearby if stands_alone and len({each.passage.heading for each in nearby}) == 1 else [],
        )
        yield duty, next(filter(None, choices), [])


def _offered_before(duty: Draft, earlier: Sequence[Draft]) -> list[Draft]:
    """ "Express costs £9. You must order by noon" says when it is to be had."""
    last = [each.passage for each in earlier if not each.duty and each.passage.paragraph == duty.passage.paragraph][-1:]
    priced = [each for each in earlier if [each.passage] == last and isinstance(each.then, And)]
    return [each for each in priced if each.given == ALWAYS and not re.match("we |you ", each.outcome.description)]


def reserved_by(drafts: Sequence[Draft]) -> Iterator[tuple[Draft, list[Draft]]]:
    """Each refusal from "X is for Y only", with the grants of its paragraph that speak of the same thing."""
    for at, refusal in enumerate(drafts):
        if refusal.holds or not (thing := re.fullmatch(r"(.+) (?:is|are) for you", refusal.outcome.description)):
            continue
        nearby = (each for each in drafts[max(at - _NEARBY, 0) : at + _NEARBY] if each.passage is not refusal.passage)
        beside = (each for each in nearby if each.passage.paragraph == refusal.passage.paragraph and grants(each))
        stems = set(content_stems(thing[1]))
        yield refusal, [each for each in beside if stems.intersection(content_stems(each.outcome.description))]
