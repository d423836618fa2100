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
_FOR_A_VERB, _FOR_A_CONCLUSION = 0.09, 0.15


class Shift(NamedTuple):
    likeness: float  # the cosine of the word's two uses
    word: str
    sentences: tuple[int, int]


def greatest_shift(
    sentences: Sequence[str], among: Sequence[int], tags: Callable[[str], Mapping[str, str]]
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

    def states(index: int, starts: list[int]) -> "np.ndarray":
        found = tokens[index].states[np.searchsorted(tokens[index].places - len(_OPENING), starts)].astype(np.float32)
        return np.asarray(found / np.linalg.norm(found, axis=1, keepdims=True))

    def likeness(word: str, one: int, other: int) -> float:
        cosines = states(one, shared[word][one]) @ states(other, shared[word][other]).T
        is_a_verb = any(parts[at].get(word) == "VB" for at in (one, other))
        return float(cosines.max()) + _FOR_A_VERB * is_a_verb + _FOR_A_CONCLUSION * (other == len(sentences) - 1)

    return min(
        (
            Shift(likeness(word, one, other), word, (one, other))
            for word, uses in shared.items()
            for one, other in combinations(uses, 2)
            if {parts[one].get(word), parts[other].get(word)} != {"NN", "VB"}
        ),
        default=None,
    )


def _as_inside(sentence: str) -> str:
    return sentence[:1].lower()[:1] + sentence[1:]
