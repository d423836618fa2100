"""Where the numbers of an argument may say more, or less, than its formulas do."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import combinations, permutations

from ...english.dates import AMBIGUOUS_DATE, CLOCK, DAY_OF_YEAR, HALF_DAY
from ...english.lexicon import pattern, word_class
from ...english.quantities import Quantity, find_quantities
from ...logic.translation import Flaw
from ..meaning import Entity, Event, Form, Joined, Meaning, walk
from .choices import Choices
from .survey import Position

_HOUR = 60
_CLOSE = 0.15  # how far "about" may stretch, as a share of the value
_DERIVING = re.compile(
    r"(?i)\b(?:each|apiece|per|total|together|altogether|combined|in all"
    r"|left|remain\w*|enough|afford|change|twice|double\w*"
    r"|half|later|earlier|discount\w*|off|average|sum|difference|extra|another|both|out of)\b|%|percent"
)


@dataclass(frozen=True)
class Figure:
    """A quantity as the formulas have it, with where it stands."""

    node: Entity | Event
    quantity: Quantity
    at: Position

    @property
    def is_a_fact(self) -> bool:
        return not self.at.in_rule

    @property
    def changes(self) -> bool:
        verb = self.at.predicate.lemma.replace(" ", "_") if isinstance(self.at.predicate, Event) else ""
        return isinstance(self.node, Entity) and verb in word_class("adding") | word_class("removing")


def figures(choices: Choices) -> list[Figure]:
    survey = choices.survey
    found = [Figure(m.entity, m.entity.quantity, m.at) for m in survey.mentions if m.entity.quantity]
    events = ((use.predicate, use.at) for use in survey.uses if isinstance(use.predicate, Event))
    return found + [Figure(event, event.quantity, at) for event, at in events if event.quantity]


def doubts(choices: Choices, meanings: Sequence[Meaning | None], texts: Sequence[str]) -> Iterator[Flaw]:
    """By grammatical sentence."""
    read = figures(choices)
    for one, other in permutations(read, 2):
        if one.at.sentence != other.at.sentence and (doubt := uneasy_pair(one.quantity, other.quantity)):
            message, may_prove = doubt
            yield _flaw(one.at.sentence, message, choices, may_prove=may_prove)
    for one, other in combinations(read, 2):  # "The load is a 2 kg bag and a 3 kg box."
        are_said_of_one = one.at.hosts and other.at.hosts and one.at.hosts[0] != other.at.hosts[0]
        if are_said_of_one and one.at.sentence == other.at.sentence and one.quantity.unit == other.quantity.unit:
            functions = {choices.survey.mention_at[each.at.hosts[0].place].at.function for each in (one, other)}
            if functions == {"attribute"}:
                yield _flaw(one.at.sentence, "it lists the parts of a whole", choices, may_prove=True)
    for each in read:
        is_counted = isinstance(each.node, Entity) and each.quantity.unit.dimension.startswith(("number of", "share"))
        meaning = meanings[each.at.sentence]
        has_choice = meaning and any(isinstance(node, Joined) and node.word == "or" for node in walk(meaning))
        is_concluded = each.at.sentence == choices.conclusion
        if is_counted and each.at.function == "subject" and (has_choice or (each.at.is_negative and is_concluded)):
            yield _flaw(each.at.sentence, f"“{each.quantity.text}” may have to be split up", choices, may_prove=True)
    vague = (m for m in choices.survey.mentions if m.entity.count and m.entity.count.text == "most")
    for mention in vague if any(each.quantity.unit.dimension == "share" for each in read) else ():
        yield _flaw(mention.at.sentence, "“most” is not compared with a percentage", choices, may_prove=False)
    if choices.conclusion is not None:
        yield from _order(choices, choices.conclusion, texts)
        yield from _arithmetic(choices, choices.conclusion, read, texts)


def notes(choices: Choices) -> Iterator[str]:
    """Conventions that a verdict may turn on."""
    read = [each.quantity for each in figures(choices)]
    if len({each.unit.dimension for each in read if each.unit.is_money}) > 1:
        yield "Amounts in different currencies are not compared."
    if any(each.zone not in ("", "UTC", "GMT") for each in read):
        yield "Times with a zone are given in UTC."
    if any(each.factor for each in read):
        yield "A month is taken to have 28 to 31 days, and a year 365 or 366."
    for span, other in permutations(read, 2):
        is_open = span.text.lower().startswith("between") and not re.search("clusive|strictly", span.text)
        if is_open and other.is_exact and other.unit == span.unit and other.low in span.values:
            yield f"“{span.text}” is taken to include its ends."


def _flaw(sentence: int, message: str, choices: Choices, *, may_prove: bool) -> Flaw:
    """It casts doubt on a counter-model, and with `may_prove` on a proof or a refutation too."""
    is_concluded = sentence == choices.conclusion
    return Flaw(sentence, message, may_prove or is_concluded, may_prove or not is_concluded, is_beyond_logic=True)


def uneasy_pair(one: Quantity, other: Quantity) -> tuple[str, bool] | None:
    """Why the two cannot simply be compared, and whether a proof may be wrong for it."""
    if one.text == other.text:
        return None
    values = [*one.values, *other.values]
    if one.unit == AMBIGUOUS_DATE and other.is_point:
        return f"“{one.text}” is ambiguous, since either number may be the month", True
    if one.unit == other.unit == DAY_OF_YEAR and max(values) - min(values) > 800:
        return f"“{one.text}” and “{other.text}” may lie in different years", "year" not in one.text + other.text
    if one.zone and other.is_point and not other.zone and other.unit in (CLOCK, HALF_DAY):
        return f"“{other.text}” has no time zone to compare it with “{one.text}”", True
    if one.unit == other.unit == CLOCK and not one.zone and min(values) < 5 * _HOUR and max(values) > 19 * _HOUR:
        return f"“{one.text}” and “{other.text}” may lie on different days", True
    if one.unit == HALF_DAY and (
        other.unit == CLOCK or (other.unit == HALF_DAY and max(values) - min(values) > 5 * _HOUR)
    ):
        return f"“{one.text}” does not say whether it is am or pm", True
    if (
        one.is_point
        and other.is_point
        and one.unit != other.unit
        and {one.unit, other.unit}.isdisjoint((CLOCK, HALF_DAY))
    ):
        return f"“{one.text}” and “{other.text}” are not both full dates", False
    if one.is_rough and one.unit == other.unit and not other.is_rough:
        is_close = any(abs(each - one.values[0]) <= _CLOSE * abs(one.values[0]) for each in other.values)
        return None if is_close else (f"it is not known how far “{one.text}” may stretch", False)
    if not one.unit.dimension and other.unit.dimension and not other.is_point and one.is_bounded != other.is_bounded:
        return f"“{one.text}” has no unit, so it is not clear how it relates to the other numbers", False
    if (
        one.unit.dimension in ("pounds", "degrees", "gallons", "tons")
        and other.unit != one.unit
        and not other.unit.is_money
    ):
        is_kin = other.unit.dimension in ("temperature", "volume", "mass")
        return (f"it is not clear which “{one.unit.name}” are meant", False) if is_kin else None
    if one.unit == other.unit and one.per != other.per:
        return f"it may take arithmetic to compare “{one.text}” with “{other.text}”", False
    if one.is_point and one.unit != CLOCK and other.scale == "age":
        return f"an age is not worked out from “{one.text}”", False
    return None


def _order(choices: Choices, conclusion: int, texts: Sequence[str]) -> Iterator[Flaw]:
    """A puzzle that its own reader could not take. Only plain comparisons on one scale are fully known here."""
    speaks = [bool(re.search(pattern("order"), text)) for text in texts]
    uses = [use.predicate for use in choices.survey.uses]
    is_ruled = any(speaks[at] for at in choices.survey.rules if at) or len(choices.survey.rules) > 2
    is_plain = all(isinstance(each, Event) and each.role("than") for each in uses)
    is_plain &= len({each.part for each in uses if isinstance(each, Event)}) == 1 and all(
        len(getattr(each, "lemma", "").split()) == 1 for each in uses
    )
    if speaks[conclusion] and sum(speaks) > max(2, len(texts) / 2) and not is_plain and not is_ruled:
        yield _flaw(conclusion, "it turns on comparisons that could not all be lined up", choices, may_prove=False)


def _arithmetic(choices: Choices, conclusion: int, read: Sequence[Figure], texts: Sequence[str]) -> Iterator[Flaw]:
    """Sums are not worked out here, so a counter-model shows nothing where one may be needed."""
    written = [(at, each.quantity) for at, text in enumerate(texts) for each in find_quantities(text)]
    written = [(at, each) for at, each in written if each.text.lower() != "one"]
    names = {m.entity.text for m in choices.survey.mentions if m.entity.form is Form.NAME and " " in m.entity.text}
    written = [(at, each) for at, each in written if not any(name.endswith(f" {each.text}") for name in names)]
    currencies = {each.unit.dimension for _, each in written if each.unit.is_money}
    if len({tuple(each.values) for _, each in written}) < 2 or (len(currencies) > 1 and len(written) < 4):
        return
    kept = [(each.at.sentence, each.quantity.text.lower()) for each in read]
    counts = {
        (m.at.sentence, m.entity.count.text)
        for m in choices.survey.mentions
        if m.entity.count and m.entity.count.least is not None
    }
    loose = [(at, q) for at, q in written if not any(at == place and q.text.lower() in text for place, text in kept)]
    unread = [(at, q) for at, q in loose if not any(at == place and q.text.lower() in text for place, text in counts)]
    for (at, one), (place, other) in permutations(written, 2):
        is_compared = one.is_bounded and not one.is_exact and at != place and one.values != other.values
        if is_compared and ((at, one) in unread or (place, other) in unread):
            yield _flaw(at, f"“{one.text}” could not be compared with “{other.text}”", choices, may_prove=False)
            return
    rules = {each.at.sentence for each in read if not each.is_a_fact}
    given = [(at, each) for at, each in written if at != conclusion and at not in rules]
    facts = [each for each in read if each.is_a_fact and each.at.sentence != conclusion]
    is_changed = any(
        later.changes
        and (isinstance(first.node, Entity) or first.quantity.unit.dimension != "length")
        and later.node.place > first.node.place
        and _may_add_up(first.quantity, later.quantity)
        and not (first.changes or first.quantity.is_point)
        for first, later in permutations(facts, 2)
    )
    is_repeated = any(
        _may_add_up(one.quantity, other.quantity)
        and _bearer(one, choices) == _bearer(other, choices)
        and isinstance(one.node, Entity)
        and isinstance(other.node, Entity)
        for one, other in combinations(facts, 2)
    )
    is_timed = any(each.is_point for _, each in given) and len(given) > 1
    is_timed &= any(each.unit.is_duration for _, each in written)
    is_compared = (
        len(given) > 1
        and not all(isinstance(each.node, Event) and not each.quantity.is_point for each in facts)
        and bool(re.search(r"\b(?:than|before|after)\b", texts[conclusion]))
        and all(at != conclusion for at, _ in written)
        and not rules
    )
    plain = (
        reduce(lambda rest, q: rest.replace(q.text, ""), (q for _, q in written if q.unit.dimension != "share"), text)
        for at, text in enumerate(texts)
        if at not in rules
    )
    is_deriving = any(map(_DERIVING.search, plain))
    is_repeated |= bool(rules) and any(
        one.at.hosts
        and other.at.hosts
        and one.at.sentence == other.at.sentence
        and one.quantity.unit == other.quantity.unit
        for one, other in combinations(facts, 2)
    )
    is_timed |= any(
        each.quantity.is_point
        and isinstance(each.node, Event)
        and (not each.at.subject or each.at.subject.lower in ("it", "today", "time", "date"))
        for each in facts
    )
    is_timed |= any(each.scale == "age" for _, each in written) and any(
        each.quantity.unit.is_duration
        and isinstance(each.node, Entity)
        and each.at.predicate
        and getattr(each.at.predicate, "quantity", None)
        for each in read
    )  # "will be 83 in five years"
    is_new = any(
        at == conclusion and all(q.values != each.values for _, each in given) for at, q in written if q.is_exact
    )
    is_related = any(each.quantity.relation for each in facts) and not loose
    is_plain = is_related or (all(isinstance(each.node, Event) for each in facts) and not (loose or is_deriving))
    is_worked_out = (
        (is_deriving or is_new) and not is_plain and (len(given) > 1 or (is_new and given and (loose or is_deriving)))
    )
    is_a_remainder = is_new and len(given) > 1 and not read  # "Has 7" is then no "at least 7".
    if is_changed or is_repeated or is_timed or is_compared or is_worked_out:
        yield _flaw(
            conclusion,
            "the numbers in the text may matter, and they were not worked out",
            choices,
            may_prove=is_changed or is_a_remainder,
        )


def _may_add_up(one: Quantity, other: Quantity) -> bool:
    return not one.is_point and (one.unit == other.unit or "share" in (one.unit.dimension, other.unit.dimension))


def _bearer(figure: Figure, choices: Choices) -> object:
    return figure.at.subject and choices.references.identity(figure.at.subject)
