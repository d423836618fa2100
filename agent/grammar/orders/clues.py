"""What one sentence of a puzzle says of the places, which are numbered from 1."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import pairwise

from ...english.inflection import dictionary_forms
from ...english.kinship import are_antonyms
from ...english.measures import directions, scales_of
from ...english.negation import denies_a_verb, without_not
from ...english.numerals import NUMERAL, ORDINAL, any_of, rank, whole_number
from ...logic.formula import Arithmetic, Compare, Equal, Formula, Func, Implies, Not, Number, Term, conjoin, disjoin
from ..syntax.tree import UnanalysableError
from .cast import LIST, THING

PLACE, COUNT = "place", Func("places")
ROW, TURN, STACK, NUMBERED = "from the left", "in the order", "from the bottom", "by number"


def _axes(*words: tuple[str, str, str]) -> dict[str, tuple[str, int]]:
    return {
        word: (axis, sign)
        for axis, low, high in words
        for sign, side in ((1, low), (-1, high))
        for word in side.split("|")
    }


# Each with its axis, and 1 if it puts its subject nearer to place 1.
_RELATIONS = _axes(
    (ROW, "left of", "right of"),
    (
        TURN,
        "before|ahead of|in front of|earlier than|sooner than|prior to|beat|beats|precedes|preceded|precede|followed by"
        "|closer to the front than|nearer the front than|nearer to the front than|further forward than",
        "after|behind|later than|follows|followed|follow|lost to|trailed|beaten by|preceded by|further back than"
        "|farther back than|closer to the back than|nearer the back than|nearer to the back than",
    ),
    (
        STACK,
        "below|under|beneath|underneath|lower than|lower down than|further down than",
        "above|on top of|higher than|higher up than|further up than",
    ),
)
_ENDS = _axes(
    (
        ROW,
        "leftmost|left-most|far left|left end|left-hand end|furthest left"
        "|farthest left|furthest to the left|farthest to the left",
        "rightmost|right-most|far right|right end|right-hand end|furthest right"
        "|farthest right|furthest to the right|farthest to the right",
    ),
    (TURN, "won|wins|win|winner|earliest|front|head", "last|latest|back|rear|final"),
    (STACK, "bottom|lowest|bottommost", "top|highest|topmost"),
)
_ORIGINS = _ENDS | _axes((ROW, "left", "right"), (TURN, "start|beginning", "end"))
_CLOSE = r"(?P<close>(?:immediately|directly|just|right|straight) )?"
_STEPS = rf"(?:(?:exactly )?(?P<steps>{NUMERAL}) (?:place|seat|position|spot|floor|slot|space|door|level)s? )?"
_OTHERS = r"(?:every(?:one|body|thing) else|all (?:of )?the (?:others?|rest)(?: \w+)?|(?:every|any) other \w+)"
_MAX_DEPTH = 8


def _number(value: int) -> Number:
    return Number(Fraction(value))


def place(thing: str) -> Term:
    return Func(PLACE, (Func(thing),))


@dataclass
class Clues:
    """Reads marked sentences, and notes what they take for granted."""

    things: list[str]
    is_strict: bool  # no two share a place
    is_closed: bool  # there are no others
    axes: set[str] = field(default_factory=set)
    fillers: list[list[str]] = field(default_factory=list)  # for each clause, the words beside its cue
    counts_places: bool = False
    _adjectives: list[str] = field(default_factory=list)

    def sentence(self, text: str, depth: int = 0) -> Formula:
        if depth > _MAX_DEPTH:
            raise UnanalysableError("it has too many clauses")
        if found := re.fullmatch(
            rf"([^<]*)\border(?: is| was)?:? ({THING}(?:,(?: and| then| and then)? {THING}| and {THING})+)", text
        ):
            self.axes.add(NUMBERED)
            self.fillers.append(found[1].replace("gives", "").split())
            return conjoin(self._nearer(one, other, 1) for one, other in pairwise(re.findall(THING, found[2])))
        if found := re.fullmatch(r"if (.+?), (?:then )?(.+)", text):
            return Implies(self.sentence(found[1], depth + 1), self.sentence(found[2], depth + 1))
        if found := re.fullmatch(rf"(.*({THING})), (?:who|which) (.+)", text):
            return conjoin(self.sentence(each, depth + 1) for each in (found[1], f"{found[2]} {found[3]}"))
        is_parted = rf"(?<!between <\d>)(?:;|,? (?P<word>and|but|while|whereas|or)|,) (?={THING} (?!and |or )\w)"
        for found in re.finditer(is_parted, text):
            left, right = text[: found.start()], text[found.end() :]
            if self._has_cue(left) and self._has_cue(right):
                parts = [self.sentence(left.removeprefix("either "), depth + 1), self.sentence(right, depth + 1)]
                return disjoin(parts) if found["word"] == "or" else conjoin(parts)
        return self._counting(text) or self._clause(text)

    def _has_cue(self, text: str) -> bool:
        return bool(re.search(rf"{THING}.* \w|\w.* {THING} .*{THING}", text)) and not re.fullmatch(
            rf"(?:\w+ )?{THING}(?:, {THING})*", text
        )

    def _counting(self, text: str) -> Formula | None:
        """“Exactly two runners finished between A and B”, “nobody is taller than A”, “only A beat B”."""
        found = re.fullmatch(
            rf"(?:there (?:is|are|was|were) )?(?:(?:exactly|only|just) ({NUMERAL})|(no one|nobody|nothing|no "
            rf"other|no))\b(?: \w+(?= (?:is|are|was|were|between|\w+ed|came|sits?|stands?|lives?) ))? ?(.+)",
            text,
        )
        if not found:
            return None
        many, rest = whole_number(found[1] or "0") or 0, found[3].removeprefix("else ")
        if between := re.fullmatch(rf"(.*?) ?(?:in )?between ({THING}) and ({THING})(.*)", rest):
            self.fillers.append(f"{between[1]} {between[4]}".split())
            return self._apart(between[2], between[3], many + 1)
        before, sign, after = self._relation(rest) or ("", 0, "")
        if not (other := re.fullmatch(rf"({THING})([^<]*)", after)):
            raise UnanalysableError("the grammar does not cover this count")
        self.fillers.append(f"{before} {other[2]}".split())
        if many == 0 and not self.is_strict:
            return conjoin(Not(self._nearer(each, other[1], sign)) for each in self._others(other[1]))
        return self._nth(other[1], many + 1, sign)

    def _clause(self, text: str) -> Formula:
        if found := re.fullmatch(rf"(the [^<]+) (is|was) ({THING})", text):  # "The tallest is A."
            text = f"{found[3]} {found[2]} {found[1]}"
        if found := re.fullmatch(
            rf"({THING}) and ({THING}) (.*?)(?:(?:next to|beside|adjacent to) (?:each other|one "
            rf"another)|side by side|(?:next-door )?neighbou?rs|adjacent)(.*)",
            text,
        ):
            text = f"{found[1]} {found[3]}next to {found[2]}{found[4]}"
        if found := re.fullmatch(rf"({THING}) and ({THING}) (\w+) (?:exactly )?({NUMERAL}) \w+ apart", text):
            self.fillers.append([found[3]])
            return self._apart(found[1], found[2], whole_number(found[4]) or 0)
        found = re.fullmatch(rf"(?:(both|either|neither) )?({THING}(?:(?:, |,? (?:and|or|nor) ){THING})*) (.+)", text)
        if not found:
            raise UnanalysableError("a clause has no subject")
        parts = [self._predicates(each, found[3]) for each in re.findall(THING, found[2])]
        return (
            Not(disjoin(parts)) if found[1] == "neither" else disjoin(parts) if " or " in found[2] else conjoin(parts)
        )

    def _predicates(self, thing: str, text: str) -> Formula:
        """“Is taller than B but shorter than C”, “is neither first nor last”."""
        pieces = re.split(r",? (and|but|or|nor) (?!<)", text)
        if len(pieces) == 1:
            return self._predicate(thing, text)
        is_denied = denies_a_verb(pieces[0]) and "or" in pieces
        if len(set(pieces[1::2]) - {"but"}) > 1 or (denies_a_verb(pieces[0]) and {"and", "nor"} & {*pieces}):
            raise UnanalysableError("the scope of its connectives is not clear")
        first = re.sub(r"\b(?:n?either|both) ", "", without_not(pieces[0])[0] if is_denied else pieces[0])
        parts = [self._predicate(thing, each) for each in (first, *pieces[2::2])]
        return (
            Not(disjoin(parts))
            if is_denied or "nor" in pieces
            else disjoin(parts)
            if "or" in pieces
            else conjoin(parts)
        )

    def _predicate(self, thing: str, text: str) -> Formula:
        text, denials = without_not(re.sub(r"\bcan(?: ?not|'t)\b", "not", text))
        text = " ".join(text.split())
        rules: tuple[Callable[[str, str], tuple[Formula, str] | None], ...] = (
            self._beside,
            self._compared,
            self._ranked,
        )
        for rule in rules:
            if found := rule(thing, text):
                if denials > 1 or "<" in found[1] or (denials and " and <" in text and "between" not in text):
                    break
                self.fillers.append(found[1].split())
                return Not(found[0]) if denials else found[0]
        raise UnanalysableError("the grammar does not cover this clue")

    def _beside(self, thing: str, text: str) -> tuple[Formula, str] | None:
        if found := re.search(rf"{_CLOSE}(?:next (?:door )?to|beside|adjacent to|a neighbou?r of) ({THING})", text):
            return self._apart(thing, found[2], 1), _without(found)
        if found := re.search(rf"{_CLOSE}(?:in )?between ({THING}) and ({THING})", text):
            gap = 1 if found["close"] else None
            ways = (
                conjoin([self._nearer(found[2], thing, way, gap), self._nearer(thing, found[3], way, gap)])
                for way in (1, -1)
            )
            return disjoin(ways), _without(found).replace("in some order", "").replace("in either order", "").replace(
                ",", ""
            )
        if found := re.search(r"\b(?:at|on) (?:one|either|an) (?:of the (?:two )?)?ends?\b", text):
            return disjoin(self._nth(thing, 1, way) for way in (1, -1)), _without(found)
        if (
            (found := re.search(r"\b(?:exact |very )?(?:middle|centre|center)\b", text))
            and self.is_closed
            and len(self.things) % 2
        ):
            return self._nth(thing, (len(self.things) + 1) // 2, 1), _without(found)
        return None

    def _compared(self, thing: str, text: str) -> tuple[Formula, str] | None:
        text = re.sub(
            rf"(?:to|on) ({THING})'s (immediate )?(left|right)",
            lambda m: f"{'directly ' * bool(m[2])}{m[3]} of {m[1]}",
            text,
        )
        text = re.sub(r"(?:to|on) the (immediate )?(?=(?:left|right) of)", lambda m: "directly " * bool(m[1]), text)
        text = re.sub(r"(?:further|farther) (?:to the )?(left|right) than", r"\1 of", text)
        text = re.sub(
            r"\b(on an? )?(higher|lower|earlier|later) (floor|level|slot|day|position|place) than", r"\2 than", text
        )
        if not (relation := self._relation(text)):
            return None
        before, sign, after = relation
        if found := re.match(_OTHERS, after):
            return self._nth(thing, 1, sign), f"{before} {after[found.end() :]}"
        others = re.match(rf"(?:both )?({LIST}|{THING})", after)
        distance = re.search(rf"(?:(?:on )?the (?P<next>floor|seat) )?{_STEPS}{_CLOSE}$", before)
        if not (others and distance):
            return None
        is_next = distance["close"] or distance["next"] or "on top of" in text
        gap = whole_number(distance["steps"]) if distance["steps"] else 1 if is_next else None
        parts = (self._nearer(thing, each, sign, gap) for each in re.findall(THING, others[1]))
        return conjoin(parts), f"{before[: distance.start()]} {after[others.end() :]}"

    def _relation(self, text: str) -> tuple[str, int, str] | None:
        """The words before a comparison, its direction, and the words after it."""
        if found := re.search(rf"\b({any_of(_RELATIONS)}) (?=<|both|every|all|any)", text):
            axis, sign = _RELATIONS[found[1]]
            self.axes.add(axis)
        elif found := re.search(r"\b(?:(more|less|fewer)(?: ([a-z]+))?|([a-z]+er|worse)) than ", text):
            verb = (text[: found.start()].split() or [""])[-1]
            sign = self._scale(found[2] or found[3] or verb) * (-1 if found[1] in ("less", "fewer") else 1)
        else:
            return None
        return text[: found.start()], sign, text[found.end() :]

    def _scale(self, word: str) -> int:
        """Notes the axis of an adjective, or of a verb such as "costs". Place 1 has the most."""
        base = next((each for each in dictionary_forms(word, "ADJ") if each != word), word)
        known = directions(word) or next(
            ({s: 1} for v in dictionary_forms(word, "VERB") for s in scales_of(v, "verbs")), {}
        )
        if known:
            scale = next((each for each in known if f"by {each}" in self.axes), next(iter(known)))
            self.axes.add(f"by {scale}")
            return known[scale]
        self._adjectives.append(base)
        first = next(each for each in self._adjectives if each == base or are_antonyms(each, base))
        self.axes.add(f"by “{first}”")
        return 1 if first == base else -1

    def _ranked(self, thing: str, text: str) -> tuple[Formula, str] | None:
        nth, origins = rf"(?P<nth>{ORDINAL}|next)", any_of(_ORIGINS)
        text = re.sub(r"\bpenultimate\b|\blast but one\b", "second last", text.replace("runner-up", "second")).replace(
            "very ", ""
        )
        found = re.search(rf"\b{nth}(?: \w+)? (?:counting )?from the (?P<end>{origins})\b", text)
        found = found or re.search(rf"\b(?:{nth}(?:[ -](?:to|from))?[ -])?(?P<end>{any_of(_ENDS)})\b", text)
        if found:
            axis, sign = _ORIGINS[found["end"]]
            self.axes.add(axis)
        elif found := re.search(
            rf"\b(?:{nth}[ -])?(?:(?P<most>most|least)(?: (?P<word>(?!of"
            rf"|in)[a-z]+))?|(?P<est>{any_of(_superlatives(text))}))\b",
            text,
        ):
            verb = next((each for each in text.split() if each != "the"), "")
            sign = self._scale(found["word"] or found["est"] or verb) * (-1 if found["most"] == "least" else 1)
        elif found := re.search(
            rf"\b{nth}\b|\b(?:floor|seat|position|place|slot|spot|number|space) (?:number )?(?P<at>{NUMERAL})", text
        ):
            self.axes.add(STACK if "floor" in text.split() else NUMBERED)
            self.counts_places |= found["nth"] != "first"
            at = whole_number(found["at"]) if found["at"] else rank(found["nth"]) if found["nth"] != "next" else None
            return (self._nth(thing, at, 1), _without(found)) if at else None
        else:
            return None
        at = 2 if found["nth"] == "next" else rank(found["nth"] or "first")
        return self._nth(thing, at, sign), _without(found)

    def _others(self, thing: str) -> Iterator[str]:
        return (each for each in self.things if each != thing)

    def _nth(self, thing: str, at: int, sign: int) -> Formula:
        """Where places can be shared, the first is ahead of all others."""
        self.counts_places |= at > 1
        from_the_end: Term = Arithmetic("-", COUNT, _number(at - 1)) if at > 1 else COUNT
        stands = Equal(place(thing), _number(at) if sign > 0 else from_the_end)
        if at > 1 or self.is_strict:
            return stands
        return conjoin(
            [*[stands] * (not self.is_closed), *(self._nearer(thing, each, sign) for each in self._others(thing))]
        )

    def _nearer(self, one: str, other: str, sign: int, gap: int | None = None) -> Formula:
        first, second = (place(one), place(other)) if sign > 0 else (place(other), place(one))
        self.counts_places |= gap is not None
        return Compare("<", first, second) if gap is None else Equal(Arithmetic("+", first, _number(gap)), second)

    def _apart(self, one: str, other: str, gap: int) -> Formula:
        return disjoin(self._nearer(one, other, way, gap) for way in (1, -1))


def _superlatives(text: str) -> list[str]:
    """Never empty, so that it makes a pattern."""
    found = re.findall(r"[a-z]+est\b", text)
    return ["worst", *(each for each in found if set(dictionary_forms(each, "ADJ")) - {each})]


def _without(found: re.Match[str]) -> str:
    return f"{found.string[: found.start()]} {found.string[found.end() :]}"
