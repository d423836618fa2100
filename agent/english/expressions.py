"""Stretches of a text that are made of figures and signs, such as "3 boxes × $4 each = $12"."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache

from .dates import CALENDAR_DAY, MONTH, TIME_OF_DAY, period, zone_of
from .measures import CURRENCIES, Unit, size, table, units
from .numerals import IN_WORDS, any_of, value_of

OPERATORS = {"+": "+", "plus": "+", "/": "/", "÷": "/", "divided by": "/", "^": "^", "**": "^"}
OPERATORS |= dict.fromkeys(["-", "−", "–", "minus"], "-")
OPERATORS |= dict.fromkeys(["*", "×", "·", "x", "times", "multiplied by", "of", "at"], "*")
OPERATORS |= {each: each for each in ("off", "after", "before", "to")}  # "10% off $50", "an hour after 2 pm"
RELATIONS = dict.fromkeys(["=", "is", "equals", "is equal to", "makes", "gives", "comes to", "leaves"], "=")
RELATIONS |= dict.fromkeys([", which is", ", which equals", ", which gives", ", which comes to", ", that's"], "=")
RELATIONS |= dict.fromkeys(["≈", "~"], "≈") | {each: each for each in "<>≤≥"} | {"<=": "≤", ">=": "≥"}
RELATIONS |= {f"{verb} {word}": "≈" for verb in ("is", "=") for word in ("about", "roughly", "approximately", "around")}
RELATIONS |= {f"rounds {way}to": "≈" for way in ("", "up ", "down ")}
RELATIONS |= {f"is {word}": ">" for word in ("more than", "greater than", "over", "above")}
RELATIONS |= {f"is {word}": "<" for word in ("less than", "fewer than", "under", "below")}
RELATIONS |= {"is at least": "≥", "is at most": "≤", "is higher than": ">", "is lower than": "<"}
OF_SPEEDS = {"is faster than": ">", "is slower than": "<"}  # and the other way round of times
RELATIONS |= OF_SPEEDS
RELATIONS |= {f", which {words}": sign for words, sign in RELATIONS.items() if words[:3] == "is " and sign in "<>"}
_DIGITS = (
    r"(?:[0-9]{1,9} [1-9]/[2-9]|[0-9]{0,9}[½¼¾]|[0-9]{1,3}(?:(?:,[0-9]{3}){1,8}|(?: 000){1,8})(?:\.[0-9]{1,24})?"
    r"|[0-9]{1,24}(?:\.[0-9]{1,24}|,[0-9]{2})?|\.[0-9]{1,24})(?![0-9]|[.:][0-9])"
)
# Unlike other dates, "1500" and "20/10" may be.
_MAY_BE_A_NUMBER = rf"[0-9]+(?:/[0-9]+)?(?![0-9/]|-[0-9]{{2}}-|\.[0-9]+\.|[a-z]{{2}}| (?:of )?{MONTH})"
# "10% of the $45 fare", "is below the limit of 100"
_BEFORE_A_FIGURE = re.compile(
    r"(?i)(?<= of)(?: the| your| that)? $"
    r"|(?:(?<=than|over)|(?<=under|above|below)) (?:the|your)(?:(?: [a-z]+){1,2} of)? $| ?$"
)
_POWERS = {"²": 2, "³": 3, " squared": 2, " cubed": 3}
_LABEL_WORDS = 7


@dataclass(frozen=True)
class Figure:
    text: str
    start: int
    end: int
    number: Fraction  # as written. A time of day counts minutes from midnight.
    place: Fraction = Fraction(1)  # of its last digit
    multiple: int = 1  # "million", "dozen"
    unit: Unit = Unit()  # noqa: RUF009
    per: Unit = Unit()  # noqa: RUF009
    is_compound: bool = False  # "1 hour 50 minutes" is 110 minutes

    @property
    def is_a_share(self) -> bool:
        return self.unit.dimension == "share"

    @property
    def is_a_time(self) -> bool:
        return self.unit.dimension.startswith("clock")


@dataclass(frozen=True)
class Sign:
    text: str  # as written, in lower case
    start: int
    end: int


Piece = Figure | Sign


@cache
def _figure() -> re.Pattern[str]:
    unit = rf"{any_of(units().keys() - {'times'})}(?!\w)"
    return re.compile(
        rf"(?<![0-9:#])(?<![0-9]\.)(?:\b(?P<date>(?!{_MAY_BE_A_NUMBER}){CALENDAR_DAY}\b)"
        rf"|\b(?P<time>{TIME_OF_DAY})(?![\w:])"
        rf"|(?:(?P<currency>[{CURRENCIES}]) ?|(?<![^\W\dx]))(?P<number>{_DIGITS}|\b{IN_WORDS}|\bhalf(?= of\b))"
        rf"(?P<multiple>k\b| (?:thousand|million|billion|dozen)\b)?(?:[ -]?(?P<unit>{unit}))?"
        rf"(?:(?: per | an? | ?/ ?)(?P<per>{unit}))?)",
        re.IGNORECASE,
    )


def find_figures(text: str) -> list[Figure]:
    """Numbers and times of day, with no regard to the bounds that words set. A date is none."""
    found: list[Figure] = []
    for figure in filter(None, map(_read, _figure().finditer(text))):
        last = found[-1] if found else None
        if last and re.fullmatch(r",? (?:and )?", text[last.end : figure.start]) and _is_a_part_of(figure, last):
            number = last.number * size(last.unit) / size(figure.unit) + figure.number
            whole = text[last.start : figure.end]
            found[-1] = replace(figure, text=whole, start=last.start, number=number, is_compound=True)
        else:
            found.append(figure)
    return found


def _read(found: re.Match[str]) -> Figure | None:
    if found["time"]:
        time = None if zone_of(found[0]) else period(found[0])
        return time and Figure(found[0], *found.span(), time[1], unit=time[0])
    written = (found["number"] or "").lower()
    if (number := Fraction(1, 2) if written == "half" else value_of(written)) is None:
        return None
    decimals = re.search(r"(?:\.|,(?=[0-9]{2}$))([0-9]+)$", written)
    unit, per = (
        units().get((each or "").lower(), Unit()) for each in (found["currency"] or found["unit"], found["per"])
    )
    multiple = table("multiples").get((found["multiple"] or "").strip().lower(), 1)
    place = Fraction(1, 10 ** len(decimals[1])) if decimals else Fraction(1, number.denominator)
    return Figure(found[0], *found.span(), number, place, multiple, unit, per)


def _is_a_part_of(part: Figure, whole: Figure) -> bool:
    is_alike = part.unit.dimension == whole.unit.dimension not in ("", "temperature") and not part.is_a_time
    return is_alike and part.number * size(part.unit) < size(whole.unit) > size(part.unit)


@cache
def _sign() -> str:
    spelled = sorted({*OPERATORS, *RELATIONS, *_POWERS, "(", ")", "√"}, key=len, reverse=True)
    return "|".join(re.escape(each.strip()) + "(?![a-z'])" * each[-1].isalpha() for each in spelled)


@cache
def _gap() -> re.Pattern[str]:
    """Between two pieces: what the figure before counts, and then signs."""
    ends = any_of({*OPERATORS, *RELATIONS, "so", "but", "because"} - {"of", "at", "to", "after", "before"})
    word = rf"(?!{ends} )(?:a|[a-z][a-z'’-]*[a-z])[²³]?\b"
    label = rf"(?:(?:(?: |-|/){word}){{1,{_LABEL_WORDS}}}?)??(?: ?\([a-z][a-z' ,-]+\))?"
    return re.compile(rf"{label}(?P<signs>(?: ?(?<![a-z]{{2}}(?=[a-z]))(?:{_sign()}))+)", re.IGNORECASE)


def runs(text: str) -> Iterator[list[Piece]]:
    """Each has a figure, and may begin or end with a sign that leads to something else."""
    run: list[Piece] = []
    figures = find_figures(text)
    for at, figure in enumerate(figures):
        run = [*(run or _opening(text, figures[at - 1].end if at else 0, figure.start)), figure]
        following = figures[at + 1] if at + 1 < len(figures) else None
        signs = _joining(text, figure, following) if following else None
        if signs:
            run += signs
        else:
            yield [*run, *_closing(text, figure, following.start if following else len(text))]
            run = []


def _signs(text: str, start: int, end: int) -> list[Piece]:
    found: list[Piece] = []
    for sign in re.compile(_sign(), re.IGNORECASE).finditer(text, start, end):
        if power := _POWERS.get(sign[0].lower()) or _POWERS.get(f" {sign[0].lower()}"):
            found += [Sign("^", *sign.span()), Figure(sign[0], *sign.span(), Fraction(power))]
        else:
            found.append(Sign(sign[0].lower(), *sign.span()))
    return found


def _joining(text: str, figure: Figure, following: Figure) -> list[Piece] | None:
    article = _BEFORE_A_FIGURE.search(text, max(figure.end, following.start - 60), following.start)
    assert article
    if not (gap := _gap().fullmatch(text, figure.end, article.start())):
        return None
    signs, is_labelled = _signs(text, *gap.span("signs")), gap.start("signs") > figure.end
    words = [each.text for each in signs]
    is_a_part = figure.is_a_share or figure.number < 1 or text[: figure.start].endswith("/")
    needs = {
        "of": is_a_part and not is_labelled,
        "at": bool(following.per.dimension or re.match(r" each\b", text[following.end :])) and not figure.unit.is_money,
        "off": figure.is_a_share and not is_labelled,
        "to": figure.is_a_time and following.is_a_time,
        "after": figure.unit.is_duration and following.is_a_time,
        "before": figure.unit.is_duration and following.is_a_time,
        "x": len(words) == 1 or words[-1] in ("(", "x"),  # "2x + 3"
    }
    if words[0] == "(" and signs[0].start == figure.end:  # "2(3 + 4)"
        return [Sign("*", figure.end, figure.end), *signs]
    return signs if words[0] not in ("(", "√") and all(needs.get(each, True) for each in words) else None


def _opening(text: str, start: int, end: int) -> list[Piece]:
    found = re.compile(r"(?:[-−–+*×÷/·^(√] ?){1,8}$").search(text, max(start, end - 16), end)
    return _signs(text, *found.span()) if found else []


def _closing(text: str, figure: Figure, end: int) -> list[Piece]:
    """Its brackets and powers, and an operator that leads on."""
    found = _gap().match(text, figure.end, min(end, figure.end + 120))
    signs = _signs(text, *found.span("signs")) if found else []
    own = next((at for at, each in enumerate(signs) if isinstance(each, Sign) and each.text not in ")^"), len(signs))
    leads_on = signs[own:] and OPERATORS.get(signs[own].text) and not signs[own].text[0].isalpha()
    is_in_a_word = leads_on and re.fullmatch(r"\w[-/][a-z]", text[signs[own].start - 1 : signs[own].end + 1])
    return signs[: own + bool(leads_on and not is_in_a_word)]
