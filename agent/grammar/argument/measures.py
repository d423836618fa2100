"""Which quantities of an argument are on one scale, and in which unit they are compared."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from datetime import date
from fractions import Fraction
from functools import partial
from typing import Any

from ...english.dates import CLOCK, DATE, HALF_DAY, YEAR
from ...english.inflection import inflected
from ...english.measures import Unit, converted, scales_of, table, units
from ...english.modifiers import Effect, is_kind_of
from ...english.quantities import Quantity
from ...logic.frames import OBJECT, Part
from ..meaning import Clause, Entity, Event, Form, Meaning, Quantifier, entities, rewritten, walk
from .choices import MAX_SPELLED_OUT
from .survey import Survey

DAYS_IN = {"months": "days in a month", "years": "days in a year"}
_HOLDING = ("have", "contain")


def quantities(meanings: Sequence[Meaning | None]) -> Iterator[Quantity]:
    nodes = (node for each in meanings if each for node in walk(each))
    return (node.quantity for node in nodes if isinstance(node, Entity | Event) and node.quantity)


def on_common_scales(meanings: Sequence[Meaning]) -> list[Meaning]:
    """Afterwards, two quantities can be compared exactly if they have the same unit, scale and rate."""
    # A noun that is also spoken of in another way has to stay a thing.
    kept = {noun.lemma for each in meanings for noun in entities(rewritten(each, _as_the_owners))}
    meanings = [rewritten(each, partial(_as_the_owners, kept=kept)) for each in meanings]
    meanings = _with_counts(meanings)
    if next(quantities(meanings), None) is None:
        return list(meanings)
    meanings = _with_ages(meanings)
    for change in (_in_a_known_unit, _in_one_unit, _on_a_named_scale):
        found = list(quantities(meanings))
        changed = {each: change(each, found) for each in found}
        meanings = [_with_changed(each, changed) for each in meanings]
    return list(meanings)


def scale_name(quantity: Quantity) -> str:
    """What is measured: "weight", "number of pages", "amount in dollars per hour"."""
    unit = quantity.unit
    if unit.dimension.startswith("number of"):
        name = f"number of {unit.name}"
    elif quantity.is_point:
        name = "time" if unit in (CLOCK, HALF_DAY) else "year" if unit == YEAR else "date"
    elif unit.is_duration and quantity.scale in ("", "length"):
        name = "duration"
    else:
        usual = {"length": "size", "volume": "volume", "area": "area", "share": "share", "times": "count"}
        name = quantity.scale or usual.get(unit.dimension, "amount" if unit.dimension else "value")
    return " ".join(filter(None, ["rough" * quantity.is_rough, name, quantity.per and f"per {quantity.per}"]))


def _with_changed(meaning: Meaning, changed: dict[Quantity, Quantity]) -> Meaning:
    def change(node: Any) -> Any:
        if not (isinstance(node, Entity | Event) and node.quantity):
            return node
        quantity = changed.get(node.quantity, node.quantity)
        node = replace(node, quantity=quantity)
        return replace(node, lemma=scale_name(quantity)) if isinstance(node, Event) else node

    return rewritten(meaning, change)


def _scale_of(noun: object, kept: Collection[str]) -> str:
    if not isinstance(noun, Entity) or noun.form is not Form.NOUN or noun.lemma in kept:
        return ""
    if noun.is_a("one_valued") and all(each.effect is not Effect.HEDGING for each in noun.modifiers):
        return " ".join([*(each.key for each in noun.modifiers), noun.lemma])
    return "" if noun.modifiers else next(iter(scales_of(noun.lemma, "nouns")), "")


def _as_the_owners(node: Any, kept: Collection[str] = ()) -> Any:
    """“Pia's weight is 9 kg” and “has a weight of 9 kg” say that she weighs 9 kg."""
    if isinstance(node, Clause) and (scale := _scale_of(node.subject, kept)) and isinstance(node.subject, Entity):
        own = [each for each in walk(node.predicate or node) if isinstance(each, Event)]
        if (
            node.subject.owner
            and node.predicate
            and not node.subject.properties
            and own
            and all(e.quantity for e in own)
        ):
            scaled = {e.quantity: replace(e.quantity, scale=scale) for e in own if e.quantity}
            return Clause(node.subject.owner, _with_changed(node.predicate, scaled))
    if (
        isinstance(node, Event)
        and node.lemma == "have"
        and len(node.roles) == 1
        and (scale := _scale_of(noun := node.role(OBJECT), kept))
    ):
        match getattr(noun, "properties", ()):
            case (Event(quantity=Quantity() as quantity) as measure,):
                return replace(
                    measure, time=node.time, modifiers=node.modifiers, quantity=replace(quantity, scale=scale)
                )
    return node


def _with_counts(meanings: Sequence[Meaning]) -> list[Meaning]:
    """Counts become numbers where a bound has to be compared with another count of the same noun."""
    extents = {each.unit.dimension for each in quantities(meanings)}
    shares = {each.scale: each for each in quantities(meanings)}
    nouns = defaultdict(list)
    for mention in Survey(meanings).mentions:
        nouns[mention.entity.lemma].append(mention.entity)

    def is_reckoned(noun: Entity) -> bool:
        counts = [each.count.quantity for each in nouns[noun.lemma] if each.count and each.count.quantity]
        is_small = all(value <= MAX_SPELLED_OUT for each in counts for value in each.values)
        differ = len({(each.low, each.high, each.is_strict) for each in counts}) > 1
        is_compared = differ and (any(each.is_bounded for each in counts) or any(max(e.values) > 12 for e in counts))
        is_spelled_out = is_small and len(counts) < len(nouns[noun.lemma])
        return f"number of {noun.lemma}" in extents or (is_compared and not is_spelled_out)

    def change(node: Any) -> Any:
        if isinstance(node, Entity) and node.count and node.count.quantity and node.quantifier is not Quantifier.THE:
            if node.count.whole and (share := shares.get(f"share of {node.lemma}")) and node.count.quantity.is_exact:
                value = 100 * node.count.quantity.values[0] / node.count.whole
                part = Quantity(node.text, value, value, share.unit, scale=share.scale)
                return replace(node, lemma="thing", count=None, quantifier=Quantifier.SOME, quantity=part)
            if not is_reckoned(node) or node.is_elided:
                return node
            unit = Unit(inflected(node.lemma, "NNS"), f"number of {node.lemma}")
            quantity = replace(node.count.quantity, unit=unit, scale="")
            return replace(node, count=None, quantifier=Quantifier.SOME, quantity=quantity)
        noun = node.role(OBJECT) if isinstance(node, Event) and node.lemma in _HOLDING else None
        if isinstance(noun, Entity) and noun.quantity and noun.quantity.unit.dimension in extents:
            is_plain = noun.quantity.unit.dimension.startswith("number of") and not (noun.modifiers or noun.properties)
            if is_plain and not noun.owner:  # It has 26 pages, and another is 25 pages long.
                roles = tuple(each for each in node.roles if each.name != OBJECT)
                return replace(node, part=Part.QUALITY, word=noun.text, roles=roles, quantity=noun.quantity)
        return node

    return [rewritten(each, change) for each in meanings]


def _with_ages(meanings: Sequence[Meaning]) -> list[Meaning]:
    """A bare number that is said of a person is an age."""
    survey, years = Survey(meanings), units()["years"]
    is_about_age = any(each.scale == "age" for each in quantities(meanings))
    changed = {}
    for use in survey.uses:
        quantity, whom = getattr(use.predicate, "quantity", None), use.at.subject
        if quantity and whom and quantity.unit in (Unit(), years) and quantity.scale in ("", "age"):
            is_person = (
                whom.category == "PERSON" or whom.is_a("person") or whom.lower in ("i", "you", "he", "she", "we")
            )
            is_about_age |= is_person or (whom.form is Form.NOUN and is_kind_of(whom.lemma, "person"))
            changed[quantity] = quantity if quantity.relation == "times" else replace(quantity, unit=years, scale="age")
    return [_with_changed(each, changed) for each in meanings] if is_about_age else list(meanings)


def _in_a_known_unit(quantity: Quantity, others: Sequence[Quantity]) -> Quantity:
    """“Pounds”, “degrees” and a year take their sense from the quantities around them."""
    present = {each.unit for each in others}
    dimensions = {each.dimension for each in present}
    match quantity.unit.dimension:
        case "pounds" if "mass" in dimensions or any(each.scale == "weight" for each in others):
            return replace(quantity, unit=units()["lb"]) if quantity.scale != "price" else quantity
        case "pounds" if "sterling" in dimensions:
            return replace(quantity, unit=units()["£"])
        case "degrees" if len(scales := [each for each in present if each.dimension == "temperature"]) == 1:
            return replace(quantity, unit=scales[0])
        case "dollars" if quantity.unit.name == "cents" and "euros" in dimensions and units()["$"] not in present:
            return replace(quantity.to(units()["$"]), unit=units()["€"])
        case "year" if DATE in present:
            month_and_day = [(12, 31), (1, 1)] if quantity.is_strict else [(1, 1), (12, 31)]
            low, high = (
                year and Fraction(date(int(year), *rest).toordinal())
                for year, rest in zip((quantity.low, quantity.high), month_and_day, strict=True)
            )
            return replace(quantity, low=low, high=high, unit=DATE)
        case "months" if any(each.unit.dimension == "time" and _may_meet(quantity, each) for each in others):
            lengths = [each.unit for each in others if each.unit.dimension == "months"]
            unit = units()["years" if all(each.name != "months" for each in lengths) else "months"]
            return replace(quantity.to(unit), unit=units()["days"], factor=DAYS_IN[unit.name])
        case "" if quantity.relation == "times" or quantity.values == [0]:  # They need no unit of their own.
            alike = (each for each in others if each.unit.dimension and quantity.scale in ("", each.scale))
            return replace(quantity, unit=next((each.unit for each in alike if not each.is_point), Unit()))
    return quantity


def _may_meet(one: Quantity, other: Quantity) -> bool:
    return (one.scale == "age") == (other.scale == "age") and one.per == other.per


def _in_one_unit(quantity: Quantity, others: Sequence[Quantity]) -> Quantity:
    """The first in which every value is a short decimal."""
    alike = [each for each in others if each.unit.dimension == quantity.unit.dimension]
    if quantity.unit.dimension.startswith("number of"):
        return replace(quantity, unit=max((each.unit for each in alike), key=lambda unit: len(unit.name)))
    if quantity.unit.dimension == "temperature" and any(each.relation for each in alike):  # A difference has no zero.
        return quantity

    def is_neat(unit: Unit) -> bool:
        return all((1000 * converted(v, each.unit, unit)).denominator == 1 for each in alike for v in each.values)

    present = list(dict.fromkeys(each.unit for each in alike))
    unit = next(filter(is_neat, present), present[0])
    return replace(quantity.to(unit), unit=unit)


def _on_a_named_scale(quantity: Quantity, others: Sequence[Quantity]) -> Quantity:
    """“Under 120 cm” is a height, if the argument speaks of no other length."""
    named = {each.scale for each in others if each.unit == quantity.unit and each.scale}
    named -= {each for each in named if each.startswith("share of")}
    if not (quantity.is_bounded or any(each.is_bounded or each.relation for each in others if each.scale in named)):
        named = set()  # Two plain figures are two measures.
    scale = table("usual_scale").get(quantity.unit.dimension) or (named.pop() if len(named) == 1 else "")
    return replace(quantity, scale=quantity.scale or scale)
