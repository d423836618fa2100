"""Parsers give "no more than 20 kg" many shapes. Here it becomes one token that knows its bounds."""

import calendar
from dataclasses import replace
from itertools import accumulate

from ...english.dates import CLOCK, YEAR
from ...english.measures import Unit
from ...english.quantities import Quantity, find_quantities
from .tokens import Parse, above, attached, below

# The label of a counted noun that measures another: "a report over 25 pages", "is 800 words long".
EXTENT = "extent"
_LATER_BOUNDS = {"more": "≥", "over": "≥", "above": "≥", "longer": "≥", "fewer": "≤", "less": "≤", "under": "≤"}


def with_quantities(parse: Parse) -> Parse:
    for at in range(len(parse) - 4):
        parse = _part_of_a_number(parse, at)
    ends = list(accumulate(len(token.text + token.space) for token in parse))
    starts = [0, *ends[:-1]]
    for found in reversed(find_quantities("".join(token.text + token.space for token in parse))):
        own = [at for at, start in enumerate(starts) if found.start <= start < found.end]
        is_aligned = own and starts[own[0]] == found.start and starts[own[-1]] + len(parse[own[-1]].text) == found.end
        if is_aligned and own[-1] < len(parse) and not _is_a_label(parse, own, found.quantity):
            parse = _merged(parse, own, found.quantity)
    return parse


def _part_of_a_number(parse: Parse, at: int) -> Parse:
    """“36 of the 50 eels” has the shape of “some of the eels”, though the parser may hang it all on the noun."""
    part, of, article, whole = parse[at : at + 4]
    if (part.tag, of.lower, article.lower, whole.dep, of.dep) != ("CD", "of", "the", "nummod", "quantmod"):
        return parse
    noun, tokens = whole.head, list(parse)
    tokens[at] = part._replace(head=at if parse[noun].head == noun else parse[noun].head, dep=parse[noun].dep)
    tokens[at + 1], tokens[at + 2] = of._replace(head=at, dep="prep"), article._replace(head=noun, dep="det")
    tokens[noun] = parse[noun]._replace(head=at + 1, dep="pobj")
    return tuple(tokens) if noun > at + 3 and not at <= parse[noun].head < at + 4 else parse


def _is_a_label(parse: Parse, own: list[int], quantity: Quantity) -> bool:
    """“One” as a pronoun, and the number in "room 14"."""
    token = parse[own[0]]
    if len(own) > 1 or quantity.unit.dimension or quantity.is_bounded:
        return False
    is_after_its_noun = token.dep in ("nummod", "appos") and token.head == own[0] - 1
    return token.lower == "one" or is_after_its_noun or (token.tag != "CD" and token.lower != "zero")


def _merged(parse: Parse, own: list[int], quantity: Quantity) -> Parse:
    noun = _counted_noun(parse, own) if quantity.unit == Unit() and not quantity.relation else None
    if noun is None:
        return _reattached(_one_token(parse, own, own[0], quantity), own[0])
    rest = [token.lower for token in parse[noun + 1 : noun + 4]]
    is_long = rest[:1] == ["long"]
    later = list(range(noun + 1, noun + 1 + is_long))
    if rest[is_long : is_long + 1] == ["or"] and (sign := _LATER_BOUNDS.get("".join(rest[is_long + 1 : is_long + 2]))):
        quantity = replace(quantity.within(sign), text=f"{quantity.text} or {rest[is_long + 1]}")
        later += [noun + is_long + 1, noun + is_long + 2]
    top = _top(parse, [*own, noun, *later])
    is_extent = is_long or bool(quantity.scale) or (top != noun and parse[top].dep in ("prep", "acomp", "amod"))
    dep = "dobj" if top != noun and _takes_an_object(parse, top) else parse[top].dep
    dep = "attr" if is_extent and parse[parse[top].head].lemma == "be" else dep
    inside = {*own, *later}
    tokens = [
        token._replace(head=noun) if token.head in inside and at not in inside else token
        for at, token in enumerate(parse)
    ]
    head = noun if parse[top].head == top else parse[top].head
    tokens[noun] = parse[noun]._replace(head=head, dep=dep, entity=EXTENT * (is_extent and dep != "dobj"))
    for at in inside:
        tokens[at] = parse[at]._replace(head=noun, dep="nummod")
    return _one_token(tuple(tokens), sorted(inside), own[0], quantity)


def _counted_noun(parse: Parse, own: list[int]) -> int | None:
    heads = (parse[at].head for at in reversed(own) if parse[at].dep in ("nummod", "compound"))
    noun = next((head for head in heads if head > own[-1]), None)
    return noun if noun is not None and parse[noun].tag.startswith("NN") else None


def _top(parse: Parse, places: list[int]) -> int:
    return min(places, key=lambda at: sum(1 for _ in above(parse, at)))


def _takes_an_object(parse: Parse, top: int) -> bool:
    """In "spends over $50", "over" is no preposition."""
    verb = parse[parse[top].head]
    is_open = verb.tag.startswith("VB") and verb.lemma != "be" and not below(parse, parse[top].head, "dobj")
    return is_open and parse[top].dep == "prep" and parse[top].lower not in ("within", "by", "after", "before")


def _one_token(parse: Parse, own: list[int], place: int, quantity: Quantity) -> Parse:
    top = parse[_top(parse, own)]
    is_object = not quantity.is_point and _takes_an_object(parse, _top(parse, own))
    kept = [at for at in range(len(parse)) if at == place or at not in own]
    moved = {old: new for new, old in enumerate(kept)} | dict.fromkeys(own, kept.index(place))
    entity = "DATE" if quantity.is_point else "TIME" if quantity.unit.is_duration and quantity.scale != "age" else ""
    merged = top._replace(
        text=quantity.text,
        tag="CD",
        dep="dobj" if is_object else top.dep,
        entity=entity,
        space=parse[own[-1]].space if own[-1] - own[0] < len(own) else " ",
        quantity=quantity,
    )
    tokens = (merged if at == place else parse[at] for at in kept)
    return tuple(token._replace(head=moved[token.head]) for token in tokens)


def _reattached(parse: Parse, at: int) -> Parse:
    """A time belongs to the verb and not to its object, and an amount after the object to that."""
    token, quantity = parse[at], parse[at].quantity
    assert quantity
    phrase = token.head if token.dep == "pobj" else at
    host = parse[phrase].head
    if quantity.unit.dimension == CLOCK.dimension and parse[host].tag.startswith("VB"):  # "before 10 a.m. on Monday"
        for day in (each for each in below(parse, at, "prep", "appos") if _is_a_day(parse, each)):
            parse = attached(parse, day, host, "prep" if parse[day].dep == "prep" else "npadvmod")
    is_time = (quantity.is_point and quantity.unit != YEAR) or (
        token.lower.startswith("within") and quantity.unit.is_duration
    )
    if is_time and phrase > host and parse[phrase].dep == "prep" and parse[host].dep in ("dobj", "pobj"):
        verb = next((each for each in above(parse, host) if parse[each].tag.startswith("VB")), None)
        is_its_own = parse[phrase].lower == "of" or parse[host].quantity or verb is None or verb > host
        return parse if is_its_own or verb is None else attached(parse, phrase, verb, "prep")
    follows_a_noun = at > 0 and parse[at - 1].dep in ("dobj", "pobj") and token.head in above(parse, at - 1)
    if not is_time and token.dep == "prep" and follows_a_noun and not quantity.unit.is_duration:
        return attached(parse, at, at - 1, "prep")
    return parse


def _is_a_day(parse: Parse, at: int) -> bool:
    return any(parse[each].text in calendar.day_name for each in (at, *below(parse, at, "pobj")))
