"""English words: splitting and stemming."""

import re
import unicodedata
from functools import lru_cache

import simplemma
import snowballstemmer

from .lexicon import word_class

_SHORTENED = {"ca": "can", "wo": "will", "sha": "shall"}
EMOJI = r"[\U0001f000-\U0001faff\u2600-\u27bf\u2b50][\ufe0f\u200d]*"


def without_accents(text: str) -> str:
    """The apostrophe is made plain too."""
    return "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c)).replace("’", "'")


def with_not_spelled_out(text: str) -> str:
    """ "Won't" becomes "will not", and "cannot" "can not"."""
    full = re.sub(r"(?i)\b(ca|wo|sha)(?=n['’]t\b)", lambda found: _SHORTENED[found[1].lower()], text)
    return re.sub(r"(?i)n['’]t\b|(?<=\bcan)not\b", " not", full)


def words(text: str, *, commas: bool = False) -> list[str]:
    """The lower-case words of a text, with "n't" spelled out and accents removed."""
    plain = re.sub(r"'(?:s|re|ve|ll|d|m)\b", "", with_not_spelled_out(without_accents(text).lower()))
    return re.findall(r"[^\W_]+|[,;:]" if commas else r"[^\W_]+", plain)


def signs(text: str) -> list[str]:
    """What `words` loses and may matter: C++ is not C#, -5 is not 5, and 1.5 is not 15."""
    found = re.findall(r"\d+(?:[.,]\d+)*|(?<!\w)[-–](?= ?[$€£]?\d)|(?<=\w)-(?!\w)|[^\w\s–-]", text.replace("−", "-"))
    return [each.replace("–", "-") for each in found if each[0].isdigit() or each in "#%*/-–" or _is_symbol(each)]


def are_word_for_word(text: str, other: str) -> bool:
    return words(text) == words(other) and signs(text) == signs(other)


def _is_symbol(character: str) -> bool:
    return unicodedata.category(character) in ("Sm", "Sc", "So")


@lru_cache(maxsize=50_000)
def lemma(word: str) -> str:
    return simplemma.lemmatize(word, lang="en").lower() if word else ""


@lru_cache(maxsize=50_000)
def stem(word: str) -> str:
    return str(snowballstemmer.stemmer("english").stemWord(lemma(word)))


def is_english_word(word: str) -> bool:
    return simplemma.is_known(word, lang="en")


def is_content(word: str) -> bool:
    return word[0].isalnum() and word not in word_class("function")


def content_stems(text: str) -> list[str]:
    return [stem(word) for word in words(text) if is_content(word)]


def occurrences(quote: list[str], text: list[str]) -> list[int]:
    """Where the words of a quote start among those of a text."""
    return [at for at in range(len(text)) if quote and text[at : at + len(quote)] == quote]


def among(text: str, *classes: str) -> list[str]:
    """The words of `text` that belong to one of the classes, in their dictionary form."""
    members = frozenset().union(*map(word_class, classes))
    return [word if word in members else lemma(word) for word in words(text) if members & {word, lemma(word)}]


def as_a_clause(sentence: str) -> str:
    """For use inside another sentence."""
    words = re.sub(r"(?i)^(?:and|but|yet|however|still|well|nevertheless),? ", "", sentence.rstrip(".!? "))
    first = re.split(r"\W", words)[0]
    return words[:1].lower() + words[1:] if first and first != "I" and not is_content(first.lower()) else words
