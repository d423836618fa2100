"""A guess at the kind of fallacy, from the wording alone. It never bears on the verdict."""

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

from ..downloads import cache_path
from ..result import Result
from .models import embeddings

log = logging.getLogger(__name__)

FORMAT_VERSION = 1
NO_FALLACY = "none"
WEIGHTS_NAME = "fallacy_types.npz"
_HASHED_FEATURES = 2**12


def features(texts: Sequence[str]) -> npt.NDArray[np.float32]:
    """What a text is about (its embedding) and how it is put (its words and word pairs, hashed)."""
    from sklearn.feature_extraction.text import HashingVectorizer

    hasher = HashingVectorizer(
        n_features=_HASHED_FEATURES, ngram_range=(1, 2), token_pattern=r"\w+|[?!\"“]", binary=True
    )
    return np.hstack([embeddings(texts), hasher.transform(texts).toarray()], dtype=np.float32)


def own_weights() -> Path:
    """Where `agent train-types` writes. A file there takes the place of the shipped one."""
    return cache_path(WEIGHTS_NAME)


@cache
def _weights() -> dict[str, Any]:
    if (own := own_weights()).exists():
        with suppress(OSError, ValueError, EOFError, BadZipFile), own.open("rb") as file:
            if (weights := dict(np.load(file))).get("version") == FORMAT_VERSION:
                return weights
        log.warning("%s is damaged or from a later release, so the shipped weights are used.", own)
    with files(__package__).joinpath(WEIGHTS_NAME).open("rb") as shipped:
        return dict(np.load(shipped))


def probabilities(text: str) -> dict[str, float]:
    weights = _weights()
    logits = weights["coefficients"].astype(np.float32) @ features([text])[0] + weights["intercepts"]
    odds = np.exp(logits - logits.max())
    return dict(zip(map(str, weights["types"]), map(float, odds / odds.sum()), strict=True))


def suggest_type(result: Result, text: str) -> None:
    """A fallacy always gets a guess. An unproved text gets one unless it reads like ordinary prose."""
    if result.fallacy_type or result.refuted or result.verdict in ("valid", "inconsistent"):
        return
    chances = probabilities(text)
    if result.verdict == "fallacy" or max(chances, key=chances.__getitem__) != NO_FALLACY:
        result.fallacy_type = max(chances.keys() - {NO_FALLACY}, key=chances.__getitem__)
        result.fallacy_confidence = min(round(chances[result.fallacy_type], 2), 0.99)
