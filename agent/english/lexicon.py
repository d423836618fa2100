"""Access to `lexicon.toml`."""

import re
import tomllib
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

from .wordnet import Sense, named


@cache
def _lexicon() -> dict[str, Any]:
    return tomllib.loads(files(__package__).joinpath("lexicon.toml").read_text("utf-8"))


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


class Turn(NamedTuple):
    """What one word says of its roles, `word` says of the same things in other roles."""

    word: str
    roles: dict[str, str]


@cache
def turns(word: str) -> list[Turn]:
    """The converses of a word. A symmetric relation is its own."""
    relations = _lexicon()["relations"]
    mutual = (each.replace("_", " ").split(":") for each in relations["symmetric"].split())
    found = [Turn(word, {"subject": role, role: "subject"}) for head, role in mutual if head == word]
    found += [
        Turn(word, {"object": role, role: "object"})
        for turn in found
        for role in turn.roles
        if role not in ("subject", "object")
    ]  # "is married to"
    for line in relations["converse"]:
        left, sign, right = re.split(" ([=<>]) ", line)
        sides = [[each.replace("_", " ") for each in side.split()] for side in (left, right)]
        for (head, *roles), (other, *turned) in [sides] * (sign != "<") + [sides[::-1]] * (sign != ">"):
            if head == word:
                found.append(Turn(other, dict(zip(roles, turned, strict=True))))
    return found
