"""Access to `measures.toml`: units and their conversion, scales, and the words for bounds."""

import tomllib
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from importlib.resources import files
from typing import Any, Literal

from .inflection import dictionary_forms

CURRENCIES = "$£€¥₹"


@dataclass(frozen=True)
class Unit:
    name: str = ""  # as a reading spells it. A counted noun is a unit too.
    dimension: str = ""
    definition: str = "1"  # for pint

    @property
    def is_money(self) -> bool:
        return self.dimension in ("dollars", "sterling", "euros", "yen", "rupees", "francs")

    @property
    def is_duration(self) -> bool:
        return self.dimension in ("time", "months", "working days")


VERSION = Unit("version", "version")  # 4.10.2 is 4.010002


@cache
def table(name: str) -> dict[str, Any]:
    return dict(tomllib.loads(files(__package__).joinpath("measures.toml").read_text("utf-8"))[name])


def phrases(text: str) -> list[str]:
    return [each.replace("_", " ") for each in text.split()]


@cache
def units() -> dict[str, Unit]:
    """By each spelling, in lower case."""
    found: dict[str, Unit] = {}
    for dimension, lines in table("units").items():
        for name, definition, others in (line.split("|") for line in lines):
            unit = Unit(phrases(name)[0], dimension.replace("_", " "), definition.strip())
            found |= {spelling.lower(): unit for spelling in phrases(f"{name} {others}")}
    return found


@cache
def _registry() -> Any:
    from pint import UnitRegistry

    return UnitRegistry(non_int_type=Fraction)


def converted(value: Fraction, unit: Unit, target: Unit) -> Fraction:
    """Exactly. The units are of one dimension."""
    if unit.definition == target.definition:
        return value
    if unit.dimension == "temperature":  # Its scales do not share their zero.
        return Fraction(_registry().Quantity(value, unit.definition).to(target.definition).magnitude)
    size, other = (_registry().Quantity(each.definition).to_base_units().magnitude for each in (unit, target))
    return value * Fraction(size) / Fraction(other)


@cache
def size(unit: Unit) -> Fraction:
    """In seconds, metres, kilograms or the main unit of a currency. A time of day counts minutes."""
    if unit.dimension.startswith("clock"):
        return Fraction(60)
    if unit.is_money:
        return Fraction(1, 100) if unit.name in ("cents", "pence") else Fraction(1)
    if unit.definition == "1" or unit.dimension == "temperature":
        return Fraction(1)
    return Fraction(_registry().Quantity(unit.definition).to_base_units().magnitude)


def scales_of(word: str, kind: Literal["verbs", "nouns"]) -> list[str]:
    return [name for name, scale in table("scales").items() if word in scale.get(kind, "").split()]


def directions(adjective: str) -> dict[str, int]:
    """The scales that an adjective in any degree is on, each with 1 or -1: "shorter" is down in height or length."""
    forms = {adjective, *dictionary_forms(adjective, "ADJ"), *["far"] * (adjective in ("further", "farther"))}
    return {
        name: sign
        for name, scale in table("scales").items()
        for key, sign in (("more", 1), ("less", -1))
        if forms.intersection(scale.get(key, "").split())
    }
