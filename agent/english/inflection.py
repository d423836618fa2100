"""The forms of a word, from lemminflect. Its import loads spaCy, so it waits until a form is needed."""

from functools import lru_cache
from typing import Literal


@lru_cache(maxsize=20_000)
def inflected(phrase: str, tag: Literal["VBZ", "VBD", "VBG", "VBN", "NNS"]) -> str:
    """A verb in the form that a Penn tag names, or a noun phrase with its last word in the plural."""
    from lemminflect import getInflection

    before, space, word = phrase.rpartition(" ")
    forms = ("people",) if word == "person" else getInflection(word, tag) if word else ()
    return f"{before}{space}{forms[0] if forms else word}"


@lru_cache(maxsize=20_000)
def dictionary_forms(word: str, part: Literal["NOUN", "VERB", "ADJ"]) -> tuple[str, ...]:
    """The likeliest first, and none for a word that the dictionary lacks."""
    from lemminflect import getAllLemmas

    return tuple(getAllLemmas(word, part).get(part, ()))
