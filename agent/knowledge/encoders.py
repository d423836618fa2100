"""The sentence encoder that shortlists, and the NLI cross-encoder that verifies."""

import copy
from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

import numpy as np
import numpy.typing as npt

from ..models.downloads import hub_folder, quiet_loading
from ..runtime.memory import remembered

NLI_MODEL = "cross-encoder/nli-deberta-v3-base"
EMBEDDING_MODEL = "sentence-transformers/all-MiniLM-L6-v2"
_REMEMBERED = 2048
# The NLI model's later layers keep little but what NLI needs.
_READING_LAYERS = (4, 9)
_SENSE_LAYER = 4
_WINDOW_TOKENS, _WINDOWS_AT_ONCE = 256, 8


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


class Tokens(NamedTuple):
    places: npt.NDArray[np.int64]  # of each token's last character
    states: npt.NDArray[np.float16]  # what it means there


@cache
def _reader(layers: int) -> Any:
    """The NLI model's first layers, which share their weights with it."""
    reader = copy.copy(_cross_encoder().model.base_model)
    encoder = copy.copy(reader.encoder)
    encoder._modules = encoder._modules | {"layer": encoder.layer[:layers]}
    reader._modules = reader._modules | {"encoder": encoder}
    return reader


@remembered(16)
def read_tokens(texts: Sequence[str]) -> list[Tokens]:
    return _read(texts, _READING_LAYERS)


@remembered(256)
def read_words(sentences: Sequence[str]) -> list[Tokens]:
    """At the layer that tells a word's senses apart best."""
    return _read(sentences, (_SENSE_LAYER,))


def _read(texts: Sequence[str], kept: tuple[int, ...]) -> list[Tokens]:
    """A long text is read in windows, so that the time grows with its length and no faster."""
    import torch

    tokenizer, reader = _cross_encoder().tokenizer, _reader(max(kept))
    encoded = tokenizer(list(texts), add_special_tokens=False, return_offsets_mapping=True, verbose=False)
    windows = [
        (number, start, [tokenizer.cls_token_id, *ids[start : start + _WINDOW_TOKENS], tokenizer.sep_token_id])
        for number, ids in enumerate(encoded["input_ids"])
        for start in range(0, len(ids), _WINDOW_TOKENS)
    ]
    width = len(kept) * reader.config.hidden_size
    found = [
        Tokens(np.array([end - 1 for _, end in places], np.int64), np.empty((len(places), width), np.float16))
        for places in encoded["offset_mapping"]
    ]
    windows.sort(key=lambda window: len(window[2]))
    for first in range(0, len(windows), _WINDOWS_AT_ONCE):
        batch = windows[first : first + _WINDOWS_AT_ONCE]
        padded = tokenizer.pad({"input_ids": [ids for *_, ids in batch]}, return_tensors="pt").to(reader.device)
        with torch.inference_mode():
            layers = reader(**padded, output_hidden_states=True).hidden_states
        states = torch.cat([layers[each] for each in kept], dim=-1).cpu().numpy()
        for (number, start, ids), own in zip(batch, states, strict=True):
            found[number].states[start : start + len(ids) - 2] = own[1 : len(ids) - 1]
    return found
