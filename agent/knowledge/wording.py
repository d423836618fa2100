"""Small linear models that judge a text by its wording. They never give a verdict."""

import logging
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np
import numpy.typing as npt

from ..models.downloads import cache_path
from .encoders import embeddings, read_tokens

log = logging.getLogger(__name__)

Vector = npt.NDArray[np.float32]

FORMAT_VERSION = 2
WEIGHTS_NAME = "fallacy_types.npz"
_HASHED_FEATURES, _VERSION_1_HASHED_FEATURES = 2**14, 2**12


def own_weights() -> Path:
    """Where `agent train-types` writes. A file there takes the place of the shipped one."""
    return cache_path(WEIGHTS_NAME)


@cache
def weights() -> dict[str, Any]:
    """A version 1 file holds only the model that names types, so the others come from the shipped one."""
    with files(__package__).joinpath(WEIGHTS_NAME).open("rb") as file:
        shipped = dict(np.load(file))
    if (path := own_weights()).exists():
        with suppress(OSError, ValueError, EOFError, BadZipFile), path.open("rb") as file:
            if (own := dict(np.load(file))).get("version") in range(1, FORMAT_VERSION + 1):
                return shipped | own
        log.warning("%s is damaged or from a later release, so the shipped weights are used.", path)
    return shipped


def hashed_words(texts: Sequence[str], size: int = _HASHED_FEATURES, norm: str | None = None) -> Any:
    """Which words and word pairs each text has, as a sparse matrix."""
    from sklearn.feature_extraction.text import HashingVectorizer

    pattern = r"\w+|[?!\"“]"
    return HashingVectorizer(
        n_features=size, ngram_range=(1, 2), token_pattern=pattern, binary=True, norm=norm
    ).transform(texts)


def mean_state(text: str, part: slice = slice(0, None)) -> Vector:
    """What the NLI model's encoder makes of a part of the text, in the context of all of it."""
    places, states = read_tokens([text])[0]
    inside = states[(places >= part.start) & (places < (part.stop or len(text)))]
    mean: Vector = inside.mean(axis=0, dtype=np.float32) if len(inside) else np.zeros(states.shape[1], np.float32)
    return mean


def features(states: Vector, words: Any, scales: dict[str, Any]) -> Vector:
    """One row for each text. Its two halves, the encoder's and the words', have about the same length."""
    weighted = words.multiply(scales["rarity"].astype(np.float32)).toarray()
    weighted /= np.maximum(np.linalg.norm(weighted, axis=1, keepdims=True), 1e-6)
    return np.hstack([(states - scales["centre"]) / scales["spread"], weighted], dtype=np.float32)


def scores(head: str, text: str, part: slice = slice(0, None)) -> dict[str, float]:
    """A model's score for each of its classes."""
    known = weights()
    row = features(mean_state(text, part)[None], hashed_words([text[part]]), known)[0]
    found = known[f"{head}_coefficients"].astype(np.float32) @ row + known[f"{head}_intercepts"]
    return dict(zip(map(str, known[f"{head}_classes"]), map(float, found), strict=True))


def type_scores(text: str) -> dict[str, float]:
    if (known := weights())["version"] > 1:
        return scores("type", text)
    row = np.hstack([embeddings([text]), hashed_words([text], _VERSION_1_HASHED_FEATURES, "l2").toarray()])[0]
    found = known["coefficients"].astype(np.float32) @ row + known["intercepts"]
    return {str(name): float(score) for name, score in zip(known["types"], found, strict=True) if name != "none"}


def chances(found: dict[str, float]) -> dict[str, float]:
    odds = np.exp(np.array(list(found.values())) - max(found.values()))
    return dict(zip(found, map(float, odds / odds.sum()), strict=True))
