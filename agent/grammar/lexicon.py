"""Access to `lexicon.toml`."""

import re
import tomllib
from functools import cache
from importlib.resources import files
from typing import Any


@cache
def _lexicon() -> dict[str, Any]:
    return tomllib.loads(files(__package__).joinpath("lexicon.toml").read_text("utf-8"))


@cache
def members(name: str) -> frozenset[str]:
    return frozenset(_lexicon()["classes"][name].split())


def number(text: str) -> int | None:
    return int(text) if re.fullmatch(r"[0-9]{1,9}", text) else _lexicon()["numbers"].get(text)


def paraphrased(sentence: str) -> str:
    """The sentence with its set phrases in plain words."""
    sentence = " ".join(sentence.replace("’", "'").split())
    for entry in _lexicon()["paraphrases"]:
        sentence = re.sub(entry["pattern"], entry["plain"], sentence, flags=re.IGNORECASE)
    return sentence
