"""English words: splitting, stemming, and the closed classes in `wordlists.toml`."""

import re
import tomllib
import unicodedata
from functools import cache, lru_cache
from importlib.resources import files

import simplemma
import snowballstemmer

_CONTRACTIONS = (
    (r"\b(?:can't|cannot)\b", "can not"),
    (r"\bwon't\b", "will not"),
    (r"\bshan't\b", "shall not"),
    (r"n't\b", " not"),
    (r"'(?:s|re|ve|ll|d|m)\b", ""),
)


@cache
def word_class(name: str) -> frozenset[str]:
    lists = tomllib.loads(files(__package__).joinpath("wordlists.toml").read_text("utf-8"))
    return frozenset(lists[name].split())


def words(text: str, *, commas: bool = False) -> list[str]:
    """The lower-case words of a text, with "n't" spelled out and accents removed."""
    plain = "".join(char for char in unicodedata.normalize("NFKD", text) if not unicodedata.combining(char))
    plain = plain.lower().replace("’", "'")
    for contraction, spelled_out in _CONTRACTIONS:
        plain = re.sub(contraction, spelled_out, plain)
    return re.findall(r"[^\W_]+|[,;:]" if commas else r"[^\W_]+", plain)


@lru_cache(maxsize=50_000)
def lemma(word: str) -> str:
    return simplemma.lemmatize(word, lang="en").lower()


@lru_cache(maxsize=50_000)
def stem(word: str) -> str:
    return str(snowballstemmer.stemmer("english").stemWord(lemma(word)))


def third_person(verb: str) -> str:
    if verb in ("be", "have"):
        return "is" if verb == "be" else "has"
    if re.search(r"[^aeiou]y$", verb):
        return verb[:-1] + "ies"
    return verb + ("es" if re.search(r"(?:s|sh|ch|x|z|[^o]o)$", verb) else "s")


def is_content(word: str) -> bool:
    return word[0].isalnum() and word not in word_class("function")


def content_stems(text: str) -> list[str]:
    return [stem(word) for word in words(text) if is_content(word)]


def among(text: str, *classes: str) -> list[str]:
    """The words of `text` that belong to one of the classes, in their dictionary form."""
    members = frozenset().union(*map(word_class, classes))
    return [word if word in members else lemma(word) for word in words(text) if members & {word, lemma(word)}]
