"""The things that a puzzle puts in order, and what its opening says of them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ...english.measures import units
from ...english.numerals import NUMERAL, any_of, whole_number
from ..sentence import Sentence
from ..syntax.tree import Word, text_of

MAX_THINGS = 12
THING = r"<\d+>"
LIST = rf"{THING}(?:, {THING})*,? and {THING}"

_SETTING = frozenset(
    [
        "left",
        "right",
        "end",
        "row",
        "line",
        "queue",
        "front",
        "back",
        "top",
        "bottom",
        "middle",
        "centre",
        "center",
        "place",
        "position",
        "race",
        "shelf",
        "floor",
        "seat",
        "spot",
        "other",
        "rest",
        "finish",
        "group",
        "tie",
        "side",
        "order",
        "slot",
        "stack",
        "pile",
    ]
)
_LINKS = frozenset(
    ["than", "of", "before", "after", "behind", "above", "below", "to", "between", "beside", "under", "beneath"]
)
_NAME = r"[A-Z][\w'-]*(?: [A-Z0-9][\w'-]*)?"


@dataclass(frozen=True)
class Cast:
    names: tuple[str, ...]

    def marked(self, text: str) -> str:
        """In lower case, with <0>, <1>, … for the things."""
        places = {_key(name): at for at, name in enumerate(self.names)}
        letters, others = ([key for key in places if (len(key) == 1) == wanted] for wanted in (True, False))
        patterns = [rf"(?i:(?:the |an? )?(?P<name>{any_of(others)}))"] * bool(others)
        patterns += [rf"(?P<letter>{any_of(map(str.upper, letters))})"] * bool(letters)
        pattern = rf"(?<![\w'])(?:{'|'.join(patterns)})(?![\w'])"
        return (
            re.sub(pattern, lambda found: f"<{places[found[found.lastgroup or 0].lower()]}>", text)
            .lower()
            .rstrip(" .!")
        )


def cast_of(sentences: Sequence[Sentence]) -> Cast | None:
    """Those of a list, and those that are a subject or are compared with one."""
    listed = next((found for each in sentences[:3] if len(found := _listed(each.text)) > 2), [])
    if listed:
        return Cast(tuple(listed)) if len(set(map(_key, listed))) == len(listed) <= MAX_THINGS else None
    compared = [name for each in sentences for name in _compared(each)]
    names = {_key(name): name for name in reversed(compared)}
    return Cast(tuple(reversed(names.values()))) if 1 < len(names) <= MAX_THINGS else None


def stated_count(text: str) -> int | None:
    """How many things an opening speaks of. The "two" of "no two" counts nothing."""
    found = (
        whole_number(each[1])
        for each in re.finditer(rf"(?<!no )(?<!to )(?<![<\w])({NUMERAL})(?![>\w]| of the | ?{any_of(units())}\b)", text)
    )
    return next((each for each in found if each and each > 1), None)


def _key(name: str) -> str:
    return re.sub(r"^(?:the|an?) ", "", name.lower())


def _listed(text: str) -> list[str]:
    text = text.rstrip(" .")
    item = r"(?:(?:[Tt]he|[Aa]n?) )?[\w'-]+(?: [\w'-]+){0,2}?"
    described = r"(?:[Tt]he|[Aa]n?) [\w'-]+(?: [\w'-]+)??"
    closing = r"(?=$|[,;)]| ?[—–]| - | (?:are|were|sit|stand|have|all|each|in|on)\b)"
    for pattern in (
        rf"(?:: |namely |[—–] ?| - |\()({item}(?:, {item})+,? and {item})(?=$|[,;)]| ?[—–]| - )",
        rf"({_NAME}(?:, {_NAME})+,? and {_NAME})",
        rf"({described}(?:, {described})+,? and {described}){closing}",
    ):
        if found := re.search(pattern, text):
            return re.split(r",? and |, ", re.sub(r"^(?:Only|Just) ", "", found[1]))
    return []


def _compared(sentence: Sentence) -> Iterator[str]:
    heads = {child: word for word in sentence.words for child in word.children}

    def is_one(word: Word) -> bool:
        head = heads.get(word)
        if head and word.dep == "conj":
            return is_one(head)
        return bool(
            head and (word.dep in ("nsubj", "nsubjpass", "dobj") or (word.dep == "pobj" and head.lower in _LINKS))
        )

    for word in filter(is_one, sentence.words):
        is_particular = word.tag == "NNP" or (word.is_noun and (word.saying("the") or word.first("poss")))
        own = [each for child in word.all("det", "compound", "amod", "nummod", "poss") for each in child.subtree()]
        if (
            is_particular
            and word.lemma not in _SETTING
            and not any(each.tag == "JJS" or each.is_a("selecting") for each in own)
        ):
            yield text_of([word, *own])
