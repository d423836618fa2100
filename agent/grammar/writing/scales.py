"""What holds of a scale by the meaning of its words: the taller has the greater height."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import combinations

from ...english.inflection import dictionary_forms
from ...english.kinship import are_antonyms
from ...english.measures import Unit, directions, scales_of, units
from ...logic.formula import (
    INTEGER_PREDICATE,
    Atom,
    Compare,
    Equal,
    ForAll,
    Formula,
    Func,
    Iff,
    Implies,
    Not,
    Number,
    Term,
    Var,
    conjoin,
)
from ...logic.frames import SUBJECT, Entry, Frame, Part, closed
from ..argument.measures import DAYS_IN
from .sheet import Sheet
from .vocabulary import Measure

_X, _Y = Var("x"), Var("y")
_DAYS = {DAYS_IN["months"]: (28, 31), DAYS_IN["years"]: (365, 366)}
_TEENS = 13, 20


def scale_postulates(sheet: Sheet, entries: Sequence[Entry]) -> Iterator[Formula]:
    for measure, name in list(sheet.vocabulary.measures.items()):
        if measure.scale in _DAYS:
            least, most = (Number(Fraction(each)) for each in _DAYS[measure.scale])
            yield from (Compare("≥", Func(name), least), Compare("≤", Func(name), most))
        elif measure.unit.dimension.startswith(("number of", "times")) and not measure.setting:
            yield ForAll(_X, Atom(INTEGER_PREDICATE, (Func(name, (_X,)),)))
    yield from _teenagers(sheet, entries)
    yield from _comparisons(sheet, entries)


def same_measures(sheet: Sheet) -> Iterator[Formula]:
    """What it weighed, or weighs today, may be what it weighs."""
    plain = {m: name for m, name in sheet.vocabulary.measures.items() if "{1}" not in sheet.vocabulary.glosses[name]}
    for (one, name), (other, other_name) in combinations(plain.items(), 2):
        is_now = {*one.setting, *other.setting} <= {"today"}
        if (one.scale, one.unit) == (other.scale, other.unit) and is_now and "future" not in (one.time, other.time):
            yield ForAll(_X, Equal(Func(name, (_X,)), Func(other_name, (_X,))))


def _teenagers(sheet: Sheet, entries: Sequence[Entry]) -> Iterator[Formula]:
    for entry in entries:
        age = sheet.vocabulary.measures.get(Measure("age", units()["years"], entry.frame.time))
        if age and entry.frame == Frame(Part.NOUN, "teenager", frozenset([SUBJECT]), time=entry.frame.time):
            years, (first, past) = Func(age, (Var(SUBJECT),)), (Number(Fraction(each)) for each in _TEENS)
            yield closed(Iff(entry.atom, conjoin([Compare("≥", years, first), Compare("<", years, past)])), entry)


def _degree(frame: Frame) -> tuple[str, int, str] | None:
    """The adjective or verb that a comparison is by, which way it goes, and its sign."""
    if frame.content or frame.modal or not frame.head.strip():
        return None
    word, *rest = frame.head.split()
    if frame.part is Part.VERB and frame.roles == {SUBJECT, "than"} and rest and not frame.modifiers:
        sign = -1 if rest[0] in ("less", "fewer") else 1
        return " ".join([word, *rest[rest[0] in ("more", "less", "fewer") :]]), sign, ">"
    base = next((each for each in dictionary_forms(word, "ADJ") if each != word), word)
    is_comparative = frame.modifiers in ({"more"}, {"less"}) if base == word else not frame.modifiers
    if frame.part is Part.QUALITY and frame.roles == {SUBJECT, "than"} and not rest and is_comparative:
        return base, -1 if "less" in frame.modifiers else 1, ">"
    is_as_much = frame.part is Part.QUALITY and frame.roles == {SUBJECT, "as"} and frame.modifiers == {"as"}
    return (word, 1, "≥") if is_as_much else None


def _comparisons(sheet: Sheet, entries: Sequence[Entry]) -> Iterator[Formula]:
    """Each is a strict order, since it compares numbers. Opposites share their scale."""
    found = {entry.name: (entry, degree) for entry in entries if (degree := _degree(entry.frame))}
    superlatives = list(_superlatives(entries))
    words = [*(word for _, (word, _, _) in found.values()), *(word for *_, word in superlatives)]

    def compared(word: str, sign: int, time: str, one: Term, other: Term, *, is_strict: bool = True) -> Formula:
        measure, direction = _scale(word, words, sheet)
        left, right = (sheet.vocabulary.function(replace(measure, time=time), (each,)) for each in (one, other))
        left, right = (left, right) if sign * direction > 0 else (right, left)
        return Compare(">" if is_strict else "≥", left, right)

    for entry, (word, sign, relation) in found.values():
        other = Var("than" if relation == ">" else "as")
        yield closed(
            Iff(entry.atom, compared(word, sign, entry.frame.time, Var(SUBJECT), other, is_strict=relation == ">")),
            entry,
        )
    for entry, plain, word in superlatives if found else ():
        rival = Atom(plain.name, tuple(_Y if role == SUBJECT else Var(role) for role in plain.order))
        beats = Implies(
            conjoin([rival, Not(Equal(_Y, Var(SUBJECT)))]), compared(word, 1, entry.frame.time, Var(SUBJECT), _Y)
        )
        yield closed(Implies(entry.atom, ForAll(_Y, beats)), entry)


def _superlatives(entries: Sequence[Entry]) -> Iterator[tuple[Entry, Entry, str]]:
    """“The tallest otter”, with “otter” and “tall”."""
    by_frame = {entry.frame: entry for entry in entries}
    for entry in entries:
        for key in entry.frame.modifiers if len(entry.frame.modifiers) == 1 else ():
            base = next((each for each in dictionary_forms(key, "ADJ") if each != key), None)
            if base and key.endswith("st") and (plain := by_frame.get(replace(entry.frame, modifiers=frozenset()))):
                yield entry, plain, base


def _scale(word: str, words: Sequence[str], sheet: Sheet) -> tuple[Measure, int]:
    """A scale that the argument gives numbers on, or else one for this word and its opposite."""
    own = directions(word) or dict.fromkeys(scales_of(word, "verbs"), 1)
    for measure in sheet.vocabulary.measures:
        scale = "length" if measure.scale == "duration" else measure.scale
        if scale in own and not measure.setting:
            return measure, own[scale]
    named = [scale for each in words if len(scales := directions(each)) == 1 for scale in scales]
    if own and word not in ("high", "low", "late", "early"):
        scale = next((each for each in own if each in named), next(iter(own)))
        return Measure(scale), own[scale]
    first = next((each for each in words if each == word or are_antonyms(each, word)), word)
    return Measure(f"“{first}” rank", Unit()), 1 if first == word else -1
