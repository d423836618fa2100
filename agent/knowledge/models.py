"""The sentence encoder that shortlists, and the NLI cross-encoder that verifies."""

import threading
from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
import numpy.typing as npt

from ..downloads import hub_folder, quiet_loading

NLI_MODEL = "cross-encoder/nli-deberta-v3-base"
EMBEDDING_MODEL = "sentence-transformers/all-MiniLM-L6-v2"

# The tokenizers are not safe in threads, and one call already uses every core.
_lock = threading.Lock()


@cache
def _cross_encoder() -> Any:
    from sentence_transformers import CrossEncoder

    folder = hub_folder(NLI_MODEL)
    with quiet_loading():
        return CrossEncoder(str(folder))


@cache
def _encoder() -> Any:
    from sentence_transformers import SentenceTransformer

    folder = hub_folder(EMBEDDING_MODEL)
    with quiet_loading():
        return SentenceTransformer(str(folder))


def judge(pairs: Sequence[tuple[str, str]]) -> list[dict[str, float]]:
    """For each (given, claimed) pair, the probability of entailment, neutral and contradiction."""
    if not pairs:
        return []
    with _lock:
        model = _cross_encoder()
        rows = model.predict(list(pairs), apply_softmax=True, show_progress_bar=False)
    return [{label.lower(): float(row[index]) for index, label in model.config.id2label.items()} for row in rows]


def entailment(pairs: Sequence[tuple[str, str]]) -> list[float]:
    return [scores["entailment"] for scores in judge(pairs)]


def embeddings(phrases: Sequence[str]) -> npt.NDArray[np.float32]:
    with _lock:
        vectors = _encoder().encode(list(phrases), normalize_embeddings=True, show_progress_bar=False)
    return np.asarray(vectors, dtype=np.float32)


def similarity(phrases: Sequence[str]) -> npt.NDArray[np.float32]:
    """The cosine of every two phrases."""
    vectors = embeddings(phrases)
    return vectors @ vectors.T
