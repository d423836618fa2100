"""Access to `lexicon.toml`."""

import re
import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

from .wordnet import Sense, named


@cache
def _lexicon() -> dict[str, Any]:
    source = files(__package__).joinpath("lexicon.toml").read_text("utf-8")
    named = tomllib.loads(source)["patterns"]
    return tomllib.loads(re.sub(r"\{([a-z_]+)\}", lambda found: named[found[1]], source))


@cache
def word_class(name: str) -> frozenset[str]:
    entries = _lexicon()["classes"][name].split()
    return frozenset(word for each in entries for word in (word_class(each[1:]) if each[0] == "+" else [each]))


@cache
def sense_class(name: str) -> frozenset[Sense]:
    return frozenset(map(named, _lexicon()["senses"][name].split()))


def pattern(name: str) -> str:
    return str(_lexicon()["patterns"][name])


def usual_spelling(preposition: str) -> str:
    return str(_lexicon()["spellings"].get(preposition, preposition))


def paraphrased(sentence: str) -> str:
    """The sentence with its set phrases in plain words."""
    sentence = " ".join(sentence.replace("’", "'").split())
    for entry in _lexicon()["paraphrases"]:
        sentence = re.sub(entry["pattern"], entry["plain"], sentence, flags=re.IGNORECASE)
    return sentence


@cache
def converse_prepositions() -> list[tuple[str, str]]:
    """Each with one that says the same from the other end. A symmetric one is its own."""
    relations = _lexicon()["relations"]
    listed = [*(f"{each}:{each}" for each in relations["symmetric"].split()), *relations["converse"].split()]
    pairs = [each.replace("_", " ").split(":") for each in listed]
    return list(dict.fromkeys(way for one, other in pairs for way in ((one, other), (other, one))))
