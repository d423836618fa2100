"""Whether a word keeps its sense from one sentence to the next."""

import re
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from importlib.resources import files
from itertools import combinations
from typing import NamedTuple, Self

import numpy as np
import numpy.typing as npt

from ..english.kinship import is_ambiguous
from ..english.quantities import find_quantities
from ..english.words import is_content, lemma
from .encoders import read_words

_IN_A_SET_PHRASE = r"[0-9] \w+ (long)\b|\bas (long|well|soon) as\b|\b(going) to\b"
_AUXILIARIES = ("be", "have", "do", "get")  # They take their sense from what follows them.
_FUNCTION_WORDS = frozenset(["IN", "MD", "RP"])  # by their tags
_OPENING = "And "  # The model reads a sentence's first word unlike any other.
# In one sense, the encodings of a verb differ by this much more, and so do those of a word in the conclusion.
_FOR_A_VERB, _FOR_A_CONCLUSION = 0.1, 0.2
_FOR_A_BARE_USE = 0.15  # "Ugo is a member" gives the model next to nothing to go by.
States = npt.NDArray[np.float32]  # a row for each use of a word


class Shift(NamedTuple):
    likeness: float  # the cosine of the word's two uses
    word: str
    sentences: tuple[int, int]


class Projection(NamedTuple):
    """It takes out of a word's encoding what varies within one sense, such as its number and its place in a clause."""

    mean: States
    scale: States
    directions: States  # orthonormal rows

    @classmethod
    @cache
    def shipped(cls) -> Self:
        with files(__package__).joinpath("senses.npz").open("rb") as file:
            return cls(**{name: each.astype(np.float32) for name, each in np.load(file).items()})

    def likeness(self, one: States, other: States) -> float:
        """The cosine of the closest two uses."""
        return float((self._sense(one) @ self._sense(other).T).max())

    def _sense(self, states: States) -> States:
        scaled = (states - self.mean) / self.scale
        rest = scaled - scaled @ self.directions.T @ self.directions
        return np.asarray(rest / np.linalg.norm(rest, axis=1, keepdims=True))


def greatest_shift(
    sentences: Sequence[str], among: Sequence[int], tags: Callable[[str], Mapping[str, str]]
) -> Shift | None:
    """`tags` gives the part of speech of each word in a sentence."""
    parts = {index: tags(sentences[index]) for index in among}
    named = {at for at, own in parts.items() if next(iter(own.values()), "") == "NNP"}
    bare = {at for at, own in parts.items() if sum(tag != "NNP" and is_content(word) for word, tag in own.items()) == 1}
    shared = shared_words([each if at in named else as_inside(each) for at, each in enumerate(sentences)], among)

    def tags_of(word: str, *where: int) -> set[str]:
        return {parts[at][word] for at in where if word in parts[at]}

    def is_comparable(word: str, one: int, other: int) -> bool:
        """A noun is not compared with a verb, nor is the verb of "Bo trains", which the model may take for a noun."""
        found = tags_of(word, one, other)
        if "VB" in found and ("NN" in found or bare & {one, other}):
            return False
        return not (found and found <= _FUNCTION_WORDS)

    def likeness(word: str, one: int, other: int) -> float:
        cosine = Projection.shipped().likeness(shared[word][one], shared[word][other])
        is_a_verb, is_concluded = "VB" in tags_of(word, one, other), other == len(sentences) - 1
        allowance = max(_FOR_A_CONCLUSION * is_concluded, _FOR_A_BARE_USE * (one in bare or other in bare))
        return cosine + _FOR_A_VERB * is_a_verb + allowance

    shifts = (
        Shift(likeness(word, *two), word, two)
        for word, uses in shared.items()
        for two in combinations(uses, 2)
        if is_comparable(word, *two)
    )
    return min(shifts, default=None)


def shared_words(sentences: Sequence[str], among: Sequence[int]) -> dict[str, dict[int, States]]:
    """Those that stand in several of these sentences, and for which the dictionary has unrelated senses.

    A word with a capital is taken for a name.
    """
    places: dict[str, dict[int, list[int]]] = defaultdict(lambda: defaultdict(list))
    for index in among:
        is_measured = {found.start(found.lastindex or 0) for found in re.finditer(_IN_A_SET_PHRASE, sentences[index])}
        measures = is_measured | {
            at for each in find_quantities(sentences[index]) for at in range(each.start, each.end)
        }
        for found in re.finditer(r"(?<![\w'’-])[a-z]{2,}(?![\w-])", sentences[index]):
            if is_content(found[0]) and found.start() not in measures:
                places[lemma(found[0])][index].append(found.start())
    shared = {word: uses for word, uses in places.items() if len(uses) > 1 and is_ambiguous(word)}
    shared = {word: uses for word, uses in shared.items() if word not in _AUXILIARIES}
    indexes = sorted({index for uses in shared.values() for index in uses})
    tokens = dict(zip(indexes, read_words([_OPENING + sentences[index] for index in indexes]), strict=True))

    def states(index: int, starts: list[int]) -> States:
        return tokens[index].states[np.searchsorted(tokens[index].places - len(_OPENING), starts)].astype(np.float32)

    return {word: {index: states(index, starts) for index, starts in uses.items()} for word, uses in shared.items()}


def as_inside(sentence: str) -> str:
    return sentence[:1].lower()[:1] + sentence[1:]
