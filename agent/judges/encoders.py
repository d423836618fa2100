"""The sentence encoder that shortlists, and the NLI cross-encoder that verifies."""

import copy
from collections.abc import Sequence
from functools import cache, partial
from typing import Any, NamedTuple

import numpy as np
import numpy.typing as npt

from ..models.downloads import EMBEDDING_MODEL, NLI_MODEL, hub_folder, quiet_loading
from ..runtime.memory import Batch, remembered
from .deberta import streamline

_REMEMBERED = 2048
_SENSE_LAYER = 12
_WINDOW_TOKENS, _AT_ONCE = 256, 8


@cache
def _cross_encoder(name: str) -> Any:
    import torch
    from sentence_transformers import CrossEncoder

    folder = hub_folder(name)
    with quiet_loading():
        model = CrossEncoder(str(folder), model_kwargs={"dtype": torch.float32})  # A CPU is slow at fp16.
    if model.config.model_type == "deberta-v2":
        streamline(model.model.base_model.encoder)
    return model


@cache
def _encoder(name: str) -> Any:
    from sentence_transformers import SentenceTransformer

    folder = hub_folder(name)
    with quiet_loading():
        return SentenceTransformer(str(folder))


@remembered(_REMEMBERED)
def judge(pairs: Sequence[tuple[str, str]]) -> list[dict[str, float]]:
    """For each (given, claimed) pair, the probability of entailment, neutral and contradiction."""
    model = _cross_encoder(NLI_MODEL)
    rows = model.predict(pairs, batch_size=_AT_ONCE, apply_softmax=True, show_progress_bar=False)
    return [{label.lower(): float(row[index]) for index, label in model.config.id2label.items()} for row in rows]


def entailment(pairs: Sequence[tuple[str, str]]) -> list[float]:
    return [scores["entailment"] for scores in judge(pairs)]


@cache
def _vectors(encoder: str) -> Batch[str, npt.NDArray[np.float32]]:
    def encode(phrases: Sequence[str]) -> list[npt.NDArray[np.float32]]:
        return list(_encoder(encoder).encode(phrases, normalize_embeddings=True, show_progress_bar=False))

    return remembered(_REMEMBERED)(encode)


def embeddings(phrases: Sequence[str], encoder: str = EMBEDDING_MODEL) -> npt.NDArray[np.float32]:
    return np.asarray(_vectors(encoder)(phrases), dtype=np.float32)


def similarity(phrases: Sequence[str]) -> npt.NDArray[np.float32]:
    """The cosine of every two phrases."""
    vectors = embeddings(phrases)
    return vectors @ vectors.T


class Tokens(NamedTuple):
    places: npt.NDArray[np.int64]  # of each token's last character
    states: npt.NDArray[np.float16]  # what it means there


class Reader(NamedTuple):
    encoder: str  # a cross-encoder on the hub
    layers: tuple[int, ...]


@cache
def _first_layers(name: str, layers: int) -> Any:
    """They share their weights with the whole model."""
    reader = copy.copy(_cross_encoder(name).model.base_model)
    encoder = copy.copy(reader.encoder)
    encoder._modules = encoder._modules | {"layer": encoder.layer[:layers]}
    reader._modules = reader._modules | {"encoder": encoder}
    return reader


def read_tokens(reader: Reader, texts: Sequence[str]) -> list[Tokens]:
    return _reading(reader, 16)(texts)


def read_words(sentences: Sequence[str]) -> list[Tokens]:
    """At the layer that tells a word's senses apart best."""
    return _reading(Reader(NLI_MODEL, (_SENSE_LAYER,)), 256)(sentences)


@cache
def _reading(reader: Reader, texts_to_keep: int) -> Batch[str, Tokens]:
    return remembered(texts_to_keep)(partial(_read, *reader))


def _read(name: str, kept: tuple[int, ...], texts: Sequence[str]) -> list[Tokens]:
    """A long text is read in windows, so that the time grows with its length and no faster."""
    import torch

    tokenizer, reader = _cross_encoder(name).tokenizer, _first_layers(name, max(kept))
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
    for first in range(0, len(windows), _AT_ONCE):
        batch = windows[first : first + _AT_ONCE]
        padded = tokenizer.pad({"input_ids": [ids for *_, ids in batch]}, return_tensors="pt").to(reader.device)
        with torch.inference_mode():
            layers = reader(**padded, output_hidden_states=True).hidden_states
        states = torch.cat([layers[each] for each in kept], dim=-1).cpu().numpy()
        for (number, start, ids), own in zip(batch, states, strict=True):
            found[number].states[start : start + len(ids) - 2] = own[1 : len(ids) - 1]
    return found
