"""Whether a word keeps its sense from one sentence to the next."""

import re
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np

from ..english.kinship import is_ambiguous
from ..english.quantities import find_quantities
from ..english.words import is_content, lemma
from .encoders import read_words

_IN_A_SET_PHRASE = r"[0-9] \w+ (long)\b|\bas (long|well|soon) as\b|\b(going) to\b"
_AUXILIARIES = ("be", "have", "do", "get")  # They take their sense from what follows them.
_OPENING = "And "  # The model reads a sentence's first word unlike any other.
# In one sense, the encodings of a verb differ by this much more, and so do those of a word in the conclusion.
_FOR_A_VERB, _FOR_A_BARE_VERB, _FOR_A_CONCLUSION = 0.09, 0.3, 0.15


class Shift(NamedTuple):
    likeness: float  # the cosine of the word's two uses
    word: str
    sentences: tuple[int, int]


class Use(NamedTuple):
    tag: str  # its first two letters
    has_an_object: bool


def greatest_shift(
    sentences: Sequence[str], among: Sequence[int], tags: Callable[[str], Mapping[str, Use]]
) -> Shift | None:
    """Of the words that these sentences share, and for which the dictionary has unrelated senses.

    `tags` gives the part of speech of each word in a sentence. A noun is not compared with a verb.
    """
    places: dict[str, dict[int, list[int]]] = defaultdict(lambda: defaultdict(list))
    for index in among:
        is_measured = {found.start(found.lastindex or 0) for found in re.finditer(_IN_A_SET_PHRASE, sentences[index])}
        measures = is_measured | {
            at for each in find_quantities(sentences[index]) for at in range(each.start, each.end)
        }
        for found in re.finditer(r"(?<![\w'’-])[A-Za-z][a-z]+(?![\w-])", sentences[index]):
            is_name = found[0].istitle() and found.start() > 0
            if is_content(word := found[0].lower()) and not is_name and found.start() not in measures:
                places[lemma(word)][index].append(found.start())
    shared = {word: uses for word, uses in places.items() if len(uses) > 1 and is_ambiguous(word)}
    shared = {word: uses for word, uses in shared.items() if word not in _AUXILIARIES}
    indexes = sorted({index for uses in shared.values() for index in uses})
    tokens = dict(zip(indexes, read_words([_OPENING + _as_inside(sentences[index]) for index in indexes]), strict=True))
    parts = {index: tags(sentences[index]) for index in indexes}

    def uses_of(word: str, *where: int) -> list[Use]:
        return [parts[at][word] for at in where if word in parts[at]]

    def states(index: int, starts: list[int]) -> "np.ndarray":
        found = tokens[index].states[np.searchsorted(tokens[index].places - len(_OPENING), starts)].astype(np.float32)
        return np.asarray(found / np.linalg.norm(found, axis=1, keepdims=True))

    def likeness(word: str, one: int, other: int) -> float:
        cosines = states(one, shared[word][one]) @ states(other, shared[word][other]).T
        verbs = [each for each in uses_of(word, one, other) if each.tag == "VB"]
        allowance = _FOR_A_VERB if any(each.has_an_object for each in verbs) else _FOR_A_BARE_VERB * bool(verbs)
        return float(cosines.max()) + allowance + _FOR_A_CONCLUSION * (other == len(sentences) - 1)

    shifts = (
        Shift(likeness(word, *two), word, two)
        for word, uses in shared.items()
        for two in combinations(uses, 2)
        if {each.tag for each in uses_of(word, *two)} != {"NN", "VB"}
    )
    return min(shifts, default=None)


def _as_inside(sentence: str) -> str:
    return sentence[:1].lower()[:1] + sentence[1:]
