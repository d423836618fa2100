"""Rules that disagree on some case, as the judge sees it. One of the two becomes the other's exception."""

import re
from collections.abc import Callable, Iterator, Sequence

import numpy as np

from ..english.words import content_stems
from ..judges.encoders import embeddings, entailment, judge
from ..logic.formula import And, Atom, Formula, conjoin
from ..solver import entails, satisfiable
from .clause_texts import negated
from .drafts import Draft, Exemption
from .forms import as_sentence
from .rulebook import Remark
from .scopes import grants
from .simplifying import ALWAYS

_RIVALS = 3  # of one rule
_NEAR, _SAME_SECTION = 0.55, 0.45  # a cosine, and what a shared section adds to it
_SAME_MATTER, _SAME_CHARGE = 0.35, 0.55
_SURE, _LIKELY = 0.8, 0.3
_IT_IS_FREE = r"\b(?:it|them|this|that|these|they) (?:is |are |for )?free\b"


def settle_conflicts(
    drafts: Sequence[Draft], heading_as_case: Callable[[str], Formula], announce: Callable[[str], object]
) -> Iterator[Remark]:
    stated = [each for each in drafts if not each.duty]
    if not stated:
        return
    vectors = embeddings([each.outcome.description for each in stated])
    sections = np.unique([each.passage.heading for each in stated], return_inverse=True)[1]
    is_positive = np.array([grants(each) or (each.holds and each.outcome.role == "pays") for each in stated])
    seen: set[frozenset[int]] = set()
    for at, draft in enumerate(stated):
        announce(f"Comparing rule {at + 1} of {len(stated)}")
        if draft.is_implied or (draft.given == ALWAYS and not isinstance(draft.then, And)):
            continue
        nearness = (vectors @ vectors[at] + _SAME_SECTION * (sections == sections[at])) * is_positive
        nearest = (int(each) for each in np.argsort(-nearness, kind="stable")[: 8 * _RIVALS] if nearness[each] >= _NEAR)
        others = [each for each in nearest if _is_apart(draft, stated[each])][:_RIVALS]
        for other in others:
            if frozenset([at, other]) in seen or not _may_disagree(draft, stated[other], vectors[other] @ vectors[at]):
                continue
            if satisfiable([draft.applies, stated[other].applies]) and _disagree(draft, stated[other]):
                seen.add(frozenset([at, other]))
                first, second = (stated[each] for each in sorted((at, other)))
                yield from _settle(first, second, heading_as_case)


def _is_apart(one: Draft, other: Draft) -> bool:
    """One sentence agrees with itself, but for "it costs £3 and is free for members"."""
    is_let_off = " free" in one.outcome.description and other.outcome.role == "pays" and not one.passage.cells
    return one.passage is not other.passage or is_let_off


def _may_disagree(one: Draft, other: Draft, nearness: float) -> bool:
    """The judge is slow, and it sees conflicts between any two matters. So it is asked about few pairs."""
    if one.outcome == other.outcome or one.given == ALWAYS or " instead" in one.source:
        return one.outcome == other.outcome or one.given != ALWAYS
    is_of_a_class = bool(re.search(r" (?:is|are) ", one.outcome.description))  # "Maps are final sale."
    is_beside = one.passage.paragraph == other.passage.paragraph
    if other.passage.cells and not one.passage.cells:  # A table's "the price" names nothing.
        return other.outcome.role == "pays" and one.holds and " free" in one.outcome.description
    if nearness < _SAME_MATTER and not (is_of_a_class or re.search(_IT_IS_FREE, one.outcome.description)):
        return False
    if not one.holds:  # That we don't deliver abroad leaves the delivery fee as it is.
        return grants(other) or nearness >= _SAME_CHARGE
    if "pays" not in (one.outcome.role, other.outcome.role):
        return is_of_a_class or is_beside
    stems = (set(content_stems(each.outcome.description)) for each in (one, other))
    return is_beside or bool(set.intersection(*stems))  # Else one thing is free, and another is not.


def _disagree(one: Draft, other: Draft) -> bool:
    """The other is affirmed."""
    if one.outcome == other.outcome:
        return satisfiable([one.then, other.then]) is False
    is_beside = one.passage.paragraph == other.passage.paragraph
    if one.holds and is_beside and other.outcome.role == "pays" and re.search(_IT_IS_FREE, one.outcome.description):
        return True  # "Delivery costs £4. Members get it free." The judge cannot tell what "it" is.
    said = one.outcome.description if one.holds else negated(one.outcome.description)
    if one.holds and (thing := re.match(r"the (\w+) is ", said)) and re.search(rf"(?i)^{thing[1]}s are ", one.source):
        said = f"{thing[1]}s are {said[thing.end() :]}"  # as the page has it, since "the refund" may be another
    claim, opposite = other.outcome.description, negated(other.outcome.description)
    if one.holds and all(each.then != Atom(each.outcome.name) for each in (one, other)):  # Both give an amount.
        if re.search(r"\binstead\b", one.source) and one.passage.paragraph == other.passage.paragraph:
            return " instead" not in other.source
        is_narrower = entails([one.given], other.given) or one.passage.heading != other.passage.heading
        return bool(is_narrower) and min(entailment([(said, claim), (claim, said)])) >= _LIKELY
    if other.outcome.role == "pays":
        claim, opposite = f"{claim}, and you have to pay that", "you do not have to pay"
    if judge([(as_sentence(said), as_sentence(claim))])[0]["contradiction"] < _SURE:
        return False
    # NLI takes any other matter for a contradiction, so it is asked again from the other side.
    if not one.holds or (grants(other) and one.passage.paragraph == other.passage.paragraph):
        turned = negated(said) if one.holds else one.outcome.description
        if judge([(as_sentence(turned), as_sentence(claim))])[0]["contradiction"] < _LIKELY:
            return True
    return judge([(as_sentence(said), as_sentence(opposite))])[0]["entailment"] >= _LIKELY


def _settle(first: Draft, second: Draft, heading_as_case: Callable[[str], Formula]) -> Iterator[Remark]:
    """The exception is the narrower rule, else the refusal, else the later."""
    is_first_narrower, is_second_narrower = entails([first.given], second.given), entails([second.given], first.given)
    if is_first_narrower and is_second_narrower:
        if first.passage.heading != second.passage.heading:  # "Domestic orders" and "International orders"
            for each in (first, second):
                each.given = conjoin([each.given, heading_as_case(each.passage.heading)])
        return
    is_first = is_first_narrower or (not is_second_narrower and not first.holds)
    if bool(first.passage.cells) != bool(second.passage.cells):  # A table has the usual prices.
        is_first = bool(second.passage.cells)
    exception, rule = (first, second) if is_first else (second, first)
    is_lifted = exception.holds and exception.then == Atom(exception.outcome.name) and rule.outcome.role == "pays"
    rule.exemptions.append(Exemption(exception.applies, exception.source, denies=is_lifted))
    note = f"It was read as an exception to “{rule.source}”"
    yield Remark(kind="conflict", source=exception.source, section=exception.passage.heading, note=note)
