"""A sentence, cut at its markers and without its framing."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache

from ..english.lexicon import pattern, word_class
from ..english.wordnet import senses
from ..english.words import EMOJI, lemma
from .clauses import is_a_statement
from .markers import marker
from .questions import AUXILIARY
from .text import Text

_LEAD_IN = "(?i:(?:and|but|well|then),? )"
_IS = {"him": "he is", "her": "she is", "it": "it is", "them": "they are", "me": "I am", "us": "we are"}
_ASKS = rf"(?i:(?:(?:but|so|and) )?(?:wh(?:o|at|y|ere|ich)|how|{AUXILIARY}(?:n?'t)?)\b)"
_WHAT_IS_LEFT = (
    r"(?:^That|, which) (?:only )?leaves (?:only )?((?:the|my|your|our|his|her|their) [a-z]+|[A-Z][a-z]+)(?=[.!]*$)"
)
_MAKES = r"^(?:That|This) makes (?:(him|her|it|them|me|us|[A-Z]\w+) (?=an? )|([A-Z]\w+|the [a-z]+) (?=\w+er than ))"
_BEFORE_A_PRONOUN = r"^[A-Z][a-z]+(?= (?:I|you|he|she|it|we|they|there|that)\b(?! or ))"
_INNER_MARKER = r",? (?:therefore|consequently|thus(?! far|,))\b,?|, (?:thus|then(?=,|\.|$)),?"


@dataclass(frozen=True)
class Piece:
    text: Text
    concluded_by: str = ""  # the marker, with a comma before it if it stood in mid-sentence
    backs_up: bool = False  # it gives the reason for what came before
    says_nothing: bool = False


@cache
def _boundary() -> str:
    # Without a comma, "so" marks a conclusion only before a new subject, and not a purpose ("so he can rest").
    subject = r"(?:I|he|she|it|we|they|you|the|all|no|some|every|[A-Z]\w+)"
    not_after = "".join(f"(?<! {word})" for word in ("or", "and", "even", "is", "are", "was", "were"))
    bare = rf"{not_after}\s+(?=(?:and )?(?:therefore|hence|so(?![^,]*\b(?:can|could|would)\b)) {subject} )"
    opening = f"(?:(?:and )?{marker('conclusion')}|{marker('premise')})"
    return rf"\s*(?:[,;:—–]|--| - )\s*(?={opening}[,:]? (?<!, therefore, )(?<!, thus, )\S)|{bare}"


def pieces(sentence: Text, *, is_worked: bool) -> Iterator[Piece]:
    """`is_worked` says that the text is a worked answer to a question."""
    if len(re.findall('["“”]', sentence.value)) == 1 or re.fullmatch(r'["“][^"“”]+["”]', sentence.value):
        sentence = sentence.strip('"“” ') or sentence
    if re.fullmatch(marker("asks_for_reasons"), sentence.value):
        yield Piece(sentence, backs_up=True, says_nothing=True)
        return
    sentence = sentence.sub(_MAKES, _what_it_makes)
    sentence = sentence.sub(_BEFORE_A_PRONOUN, _with_its_speaker)
    sentence = sentence.sub(rf"(?<=\b[Ss]o),? {marker('settling')}[,:](?= )", "")
    sentence = sentence.sub(_WHAT_IS_LEFT, _what_is_left)
    framing = f"(?:{marker('framing')}|{marker('recalling')})" if is_worked else marker("framing")
    parts = [part for each in _unframed(sentence, framing).split(_boundary()) if (part := each.strip(" ,;"))]
    if (
        parts and parts[-1].value.endswith("?") and not re.match(_ASKS, parts[-1].value)
    ):  # "It is cheap, but is it safe?"
        parts[-1:] = parts[-1].split(rf"(?:,(?= (?:but|so|and) )|[;:—–]) ?(?={_ASKS})")
    listed = (
        re.fullmatch(r"(?=(?i:.*\b(?:if|all|every|no)\b))((?:\S+ ){2,}\S+): (.+)", parts[0].value) if parts else None
    )
    if listed and len(parts) == 1 and not re.match(f"{_LEAD_IN}?(?:{marker('conclusion')}|{framing})", listed[1] + ":"):
        # "We will lose: if we stay, …"
        claim, reason = (_piece(parts[0][slice(*listed.span(n))], framing, is_first=True) for n in (1, 2))
        yield from (claim, replace(reason, backs_up=not claim.says_nothing))
        return
    found = [_piece(part, framing, is_first=not at) for at, part in enumerate(parts)]
    yield from [each for each in found if each.text] or [Piece(sentence, says_nothing=True)]


def _with_its_speaker(found: re.Match[str]) -> str:
    """ "Guess it is late" lacks its "I"."""
    verb = found[0].lower()
    is_a_view = verb in word_class("own_view") and not re.match(marker("supposing"), verb)
    return f"I {verb}" if is_a_view and is_a_statement(found.string[found.end() + 1 :]) else found[0]


def _what_it_makes(found: re.Match[str]) -> str:
    subject = found[1] or found[2]
    is_plural = subject.startswith("the ") and lemma(subject[4:]) != subject[4:]
    opening = _IS.get(subject, f"{subject} {'are' if is_plural else 'is'}")
    return f"So {opening} "


def _what_is_left(found: re.Match[str]) -> str:
    """ "That leaves her stranded" names no option."""
    owner, _, thing = found[1].partition(" ")
    if owner == "her" and (senses(thing, "a") or not senses(thing, "n")):
        return found[0]
    return f"{', so' if found.start() else 'So'} it is {found[1]}"


def _unframed(text: Text, framing: str) -> Text:
    while opening := re.match(rf"{_LEAD_IN}?{framing} (?=\S)", text.value):
        text = text[opening.end() :]
        if opening[0].endswith("that "):  # "We know that A, that B, and that C."
            text = text.sub(r"(?:(?<=[,;] )|(?<=, and ))that (?!is\b|was\b)", "")
    return text


def _piece(text: Text, framing: str, *, is_first: bool) -> Piece:
    concluded_by, backs_up = "", False
    no_adverb = "(?i:(?<!so)(?<!fore)(?<!thus)(?<!hence)(?<!ly))"  # In "so that vase is old", the word is the claim's.
    conclusion = rf"({marker('conclusion')})(?:{no_adverb},? that\b(?! (?:is|was|means|must)\b)(?!'s))?"
    while opening := re.match(rf"{_LEAD_IN}?(?:{conclusion}|{marker('premise')})[,:]? (?=\S)", text.value):
        concluded_by = f"{'' if is_first else ', '}{opening[1].lower()}" if opening[1] else concluded_by
        backs_up, text = not opening[1], _unframed(text[opening.end() :], framing)
    if concluded_by:
        text = text.sub(rf"(?i)^{pattern('regretting')}(?: that)?(?! (?:of|to|for|that)\b),? (?=\S+ \S)", "")
    if "if " not in text.value.lower() and re.search(_INNER_MARKER, text.value):
        concluded_by, text = concluded_by or "therefore", text.sub(_INNER_MARKER, "")
    backs_up |= bool(re.search(r", (?:you see|after all)\b", text.value) or re.match(r"(?i)because [^,]+$", text.value))
    text = text.sub(r"(?i)^because (?=[^,]+$)", "")
    is_empty = not re.search(rf"\w|{EMOJI}", text.value)
    return Piece(text, concluded_by, backs_up, is_empty or _is_pleasantry(text.value))


def _is_pleasantry(words: str) -> bool:
    """One, or several in a row: "Sure, happy to help!"."""
    words = words.rstrip(" .!:…")
    parts = re.split(r"[,!;]\s+(?:and )?|\s[-–—]\s", words)
    return any(all(re.fullmatch(marker("pleasantry"), each) for each in tried) for tried in ([words], parts))
