"""Small linear models that judge a text by its wording. They never give a verdict."""

import hashlib
import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np
import numpy.typing as npt

from ..models.downloads import cache_path
from ..runtime.migrations import upgraded
from .encoders import Reader, embeddings, read_tokens

log = logging.getLogger(__name__)

Vector = npt.NDArray[np.float32]
# A file names its features: the `encoder`, its `layers` (none for its sentence vector), and with the length of `rarity`
# the number of hashed words. It holds `NAME_coefficients` for each model that was trained on those.
# `seen` has the keys of texts that it was trained on, and `NAME_left_out` their scores by cross-validation.
Weights = dict[str, Any]

FORMAT_VERSION = 3
WEIGHTS_NAME = "fallacy_types.npz"
_is_leaving_out = ContextVar("is_leaving_out", default=False)


def own_weights() -> Path:
    """Where `agent train-types` writes. A model in that file takes the place of the shipped one."""
    return cache_path(WEIGHTS_NAME)


@cache
def weight_files() -> list[Weights]:
    """The user's own, if there is one, and the shipped one."""
    with files(__package__).joinpath(WEIGHTS_NAME).open("rb") as file:
        shipped = dict(np.load(file))
    if (path := own_weights()).exists():
        with suppress(OSError, ValueError, KeyError, TypeError, EOFError, BadZipFile), path.open("rb") as file:
            if (own := upgraded("weights", dict(np.load(file))))["version"] == FORMAT_VERSION:
                return [own, shipped]
        log.warning("%s is damaged or from a later release, so the shipped weights are used.", path)
    return [shipped]


def weights(model: str) -> Weights:
    """The file that holds a model."""
    return next(each for each in weight_files() if f"{model}_coefficients" in each)


def hashed_words(texts: Sequence[str], size: int) -> Any:
    """Which words and word pairs each text has, as a sparse matrix."""
    from sklearn.feature_extraction.text import HashingVectorizer

    pattern = r"\w+|[?!\"“]"
    return HashingVectorizer(
        n_features=size, ngram_range=(1, 2), token_pattern=pattern, binary=True, norm=None
    ).transform(texts)


def mean_state(file: Weights, text: str, part: slice = slice(0, None)) -> Vector:
    """What the file's encoder makes of a part of the text, in the context of all of it."""
    encoder, layers = str(file["encoder"]), tuple(map(int, file["layers"]))
    if not layers:
        return np.asarray(embeddings([text[part]], encoder)[0])
    places, states = read_tokens(Reader(encoder, layers), [text])[0]
    inside = states[(places >= part.start) & (places < (part.stop or len(text)))]
    mean: Vector = inside.mean(axis=0, dtype=np.float32) if len(inside) else np.zeros(states.shape[1], np.float32)
    return mean


def features(states: Vector, words: Any, file: Weights) -> Vector:
    """One row for each text. Its two halves, the encoder's and the words', have about the same length."""
    weighted = words.multiply(file["rarity"].astype(np.float32)).toarray()
    weighted /= np.maximum(np.linalg.norm(weighted, axis=1, keepdims=True), 1e-6)
    return np.hstack([(states - file["centre"]) / file["spread"], weighted], dtype=np.float32)


@contextmanager
def leaving_out() -> Iterator[None]:
    """For measuring and compiling: a text that the models were trained on is scored as if they had not seen it."""
    token = _is_leaving_out.set(True)
    try:
        yield
    finally:
        _is_leaving_out.reset(token)


def text_key(text: str) -> np.uint64:
    return np.uint64(int.from_bytes(hashlib.sha256(text.encode(errors="replace")).digest()[:8]))


def scores(model: str, text: str, part: slice = slice(0, None)) -> dict[str, float]:
    """A model's score for each of its classes."""
    file = weights(model)
    is_left_out = _is_leaving_out.get() and "seen" in file and text[part] == text
    if is_left_out and len(places := np.flatnonzero(file["seen"] == text_key(text))):
        found = file[f"{model}_left_out"][places[0]]
    else:
        row = features(mean_state(file, text, part)[None], hashed_words([text[part]], len(file["rarity"])), file)[0]
        found = file[f"{model}_coefficients"].astype(np.float32) @ row + file[f"{model}_intercepts"]
    return dict(zip(map(str, file[f"{model}_classes"]), map(float, found), strict=True))


def chances(found: dict[str, float]) -> dict[str, float]:
    odds = np.exp(np.array(list(found.values())) - max(found.values()))
    return dict(zip(found, map(float, odds / odds.sum()), strict=True))
