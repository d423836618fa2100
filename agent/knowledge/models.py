"""The sentence encoder that shortlists, and the NLI cross-encoder that verifies."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
import numpy.typing as npt

from ..downloads import hub_folder, quiet_loading
from ..memory import remembered

NLI_MODEL = "cross-encoder/nli-deberta-v3-base"
EMBEDDING_MODEL = "sentence-transformers/all-MiniLM-L6-v2"
_REMEMBERED = 2048


@cache
def _cross_encoder() -> Any:
    from sentence_transformers import CrossEncoder

    folder = hub_folder(NLI_MODEL)
    with quiet_loading():
        model = CrossEncoder(str(folder))
    for module in model.modules():
        if hasattr(module, "pos_ebd_size"):
            module.register_forward_pre_hook(_with_needed_distances, with_kwargs=True)
    return model


def _with_needed_distances(attention: Any, args: Any, kwargs: dict[str, Any]) -> tuple[Any, dict[str, Any]]:
    """DeBERTa projects all 512 distances between tokens on every call, though a short pair has few of them."""
    table = kwargs["rel_embeddings"]
    middle = len(table) // 2
    attention.pos_ebd_size = span = min(args[0].shape[1], middle)
    return args, kwargs | {"rel_embeddings": table[middle - span : middle + span]}


@cache
def _encoder() -> Any:
    from sentence_transformers import SentenceTransformer

    folder = hub_folder(EMBEDDING_MODEL)
    with quiet_loading():
        return SentenceTransformer(str(folder))


@remembered(_REMEMBERED)
def judge(pairs: Sequence[tuple[str, str]]) -> list[dict[str, float]]:
    """For each (given, claimed) pair, the probability of entailment, neutral and contradiction."""
    model = _cross_encoder()
    rows = model.predict(pairs, apply_softmax=True, show_progress_bar=False)
    return [{label.lower(): float(row[index]) for index, label in model.config.id2label.items()} for row in rows]


def entailment(pairs: Sequence[tuple[str, str]]) -> list[float]:
    return [scores["entailment"] for scores in judge(pairs)]


@remembered(_REMEMBERED)
def _vectors(phrases: Sequence[str]) -> list[npt.NDArray[np.float32]]:
    return list(_encoder().encode(phrases, normalize_embeddings=True, show_progress_bar=False))


def embeddings(phrases: Sequence[str]) -> npt.NDArray[np.float32]:
    return np.asarray(_vectors(phrases), dtype=np.float32)


def similarity(phrases: Sequence[str]) -> npt.NDArray[np.float32]:
    """The cosine of every two phrases."""
    vectors = embeddings(phrases)
    return vectors @ vectors.T
