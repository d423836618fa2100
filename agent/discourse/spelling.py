"""Text as it was typed, in the spelling that the parser knows."""

import re
from collections.abc import Sequence
from difflib import get_close_matches

from ..english.lexicon import word_class
from ..english.wordnet import senses
from ..english.words import is_content, is_english_word, lemma
from ..grammar.syntax.parsing import parse_sentences
from .text import Text

_LONG_MARKERS = ("therefore", "because", "consequently", "accordingly", "conclusion")
_CLIPPED_MARKERS = {"cuz": "because", "coz": "because", "hense": "hence", "therefor": "therefore"}
_WITHOUT_APOSTROPHE = (
    r"(?:do|does|did|is|are|was|were|has|have|had|ca|wo|could|would|should|must|need|ai)n(?=t\b)"
    r"|(?:that|there|he|she|who|what)(?=s\b)|(?:you|they)(?=re\b)|(?:i|you|we|they)(?=ve\b)|(?:you|they|it)(?=ll\b)"
    r"|i(?=m\b)|it(?=s (?:an?|the|not|no|been|going)\b)"
)
_LONE_ITS = r"(?i)\b(?:(\w+) )?it(?=s (\w*[^\Ws])(?:[.,;!]|$))"
_REFERENCES = r"\[(?:\^\w+|\d{1,3}(?: ?[,–-] ?\d{1,3})*|citation needed|sic)\]"
_AUTHOR_AND_YEAR = (
    r"\((?:see )?[A-Z][\w-]+(?: (?:and|&) [A-Z][\w-]+| et al\.)?, (?:19|20)\d\d[a-z]?(?:, pp?\. ?[\d–-]+)?\)"
)
_EARLIER_LINES = r"(?i:[(\[](?:from|by) (?:premises? |lines? |steps? )?P?\d+(?:(?:,| and|, and| &) ?P?\d+)*[)\]])"


def plain_characters(text: Text) -> Text:
    text = text.sub(r"\r\n?|[\u2028\u2029\x0b\x0c\x85]", "\n").sub(
        r"\xad\n?|[\u200b\u2060\ufeff\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]", ""
    )
    return text.sub(r"[^\S\n\t ]", " ").sub("[’ʼ]", "'").sub("\ufb01", "fi").sub("\ufb02", "fl")


def without_citations(text: Text) -> Text:
    """In "row [3] is empty" beside "row [4]", or in "it is [3]", the number is part of the claim."""
    indexes: dict[str, set[str]] = {}
    inside = set()
    for word, index, goes_on in re.findall(rf"\b(\w+) ?({_REFERENCES})(?=( \w)?)", text.value):
        indexes.setdefault(word.lower(), set()).add(index)
        inside.update([word.lower()] if goes_on else [])

    def removed(found: re.Match[str]) -> str:
        word = re.search(r"\w*$", text.value[max(found.start() - 30, 0) : found.start()].lower())
        is_meant = word and (word[0] in ("is", "are", "equals") or (word[0] in inside and len(indexes[word[0]]) > 1))
        return found[0] if is_meant else ""

    text = text.sub(rf"(?<=\S)(?: ?\^?{_REFERENCES})+", removed)
    return text.sub(rf"\s?(?:{_AUTHOR_AND_YEAR}|{_EARLIER_LINES})|(?<=[a-z]{{2}}[.,;])(?:\^\d+|[¹²³⁴-⁹⁰]+)", "")


def respelled(text: Text) -> Text:
    """With its apostrophes, its markers spelt right, and no space before punctuation."""
    text = text.sub(r"(?<=\w) ' (?=(?:s|t|re|ve|ll|d|m)\b)", "'").sub(r"(?<=\w) (?=[,;.!?](?: |$)|n't\b)", "")
    text = text.sub(rf"\b(?i:{_WITHOUT_APOSTROPHE})", r"\g<0>'").sub(_LONE_ITS, _with_its_apostrophe)
    text = text.sub(r"\b([Gg])onna\b", r"\1oing to").sub(r"\b([Gg])otta\b", r"\1ot to")
    return text.sub(r"∴\s*", " therefore ").sub(r"∵\s*", " because ").sub(r"\b[A-Za-z]{2,14}\b", _as_marker)


def _with_its_apostrophe(found: re.Match[str]) -> str:
    """Where a clause can begin or an adjective follows: "so its late", unlike "it wags its tail"."""
    before, after = (found[1] or "").lower(), found[2]
    opens = any(lemma(before) in word_class(each) for each in ("between_clauses", "attitude", "discourse"))
    is_said_of_it = after.istitle() or (after != "own" and bool(senses(after, "a")))
    return found[0] + "'" * (not before or opens or is_said_of_it)


def _as_marker(word: re.Match[str]) -> str:
    typed = word[0].lower()
    meant = _CLIPPED_MARKERS.get(typed)
    if not meant and len(typed) > 5 and typed[0] in "tbca" and not is_english_word(typed):
        meant = next(iter(get_close_matches(typed, _LONG_MARKERS, 1, 0.8)), None)
    if not meant:
        return word[0]
    return meant.upper() if word[0].isupper() else meant.capitalize() if word[0][0].isupper() else meant


def with_usual_capitals(sentences: Sequence[Text]) -> list[Text]:
    """Sentences in capitals, or a text without any, get them where the parser finds a name."""
    has_none = not any(re.search(r"[A-Z]", each.value[1:]) for each in sentences) and any(
        each.value[:1].islower() for each in sentences[:1]
    )
    is_unusual = [has_none or (each.value.isupper() and bool(re.search("[A-Z]{2} ", each.value))) for each in sentences]
    lowered = [
        each.sub(r"\w{2,}|A(?= (?!IS\b|ARE\b|AND\b|OR\b)\w\w)|(?<=')\w", lambda word: word[0].lower())
        if unusual
        else each.sub(r"(?<=\s)[A-Z]{3,}\b|^[A-Z]{3,}\b", _without_stress)
        for each, unusual in zip(sentences, is_unusual, strict=True)
    ]
    if not any(is_unusual):
        return lowered
    names = _names([each.value for each, unusual in zip(lowered, is_unusual, strict=True) if unusual])
    return [
        each.sub(r"\w+", lambda word: word[0].capitalize() if word[0] in names or not word.start() else word[0])
        if unusual
        else each
        for each, unusual in zip(lowered, is_unusual, strict=True)
    ]


def _without_stress(word: re.Match[str]) -> str:
    """ "NOT" is "not", while "NATO" and "WHO" stay."""
    is_stressed = not is_content(word[0].lower()) and word[0] != "WHO"
    return word[0] if not is_stressed else word[0].lower() if word.start() else word[0].capitalize()


def _names(sentences: list[str]) -> set[str]:
    """The words that the parser takes for names, or that stand bare and singular where only a name can."""
    words = [
        word for root in parse_sentences([each for each in sentences if len(each) < 1000]) for word in root.subtree()
    ]
    common = {lemma(word.lower) for word in words if word.first("det") or (word.tag == "NNS" and word.children)}
    named = (word.lower for word in words if word.tag.startswith("NNP") and lemma(word.lower) not in common)
    return {"i", *(part for name in named for part in re.findall(r"\w+", name) if is_content(part))}
