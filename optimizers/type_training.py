"""Trains the linear models that judge a text by its wording: whether it argues, for what, how, and how well."""

import io
import logging
import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from scipy import linalg
from scipy.optimize import minimize_scalar
from scipy.special import log_softmax
from sklearn.linear_model import LogisticRegression

from nl2fol.discourse.centrality import candidates, claim_features
from nl2fol.discourse.claims import claims_of
from nl2fol.discourse.document import read_document
from nl2fol.errors import InputError
from nl2fol.explain.assessment import SOUND, fallacy_chance, judgement, rivals
from nl2fol.explain.schemes import schemes
from nl2fol.knowledge.encoders import NLI_MODEL, Reader, read_tokens
from nl2fol.knowledge.wording import FORMAT_VERSION, features, hashed_words, mean_state
from nl2fol.runtime.formats import write_whole

from .data import loaders
from .data.rows import Row
from .data.suites import Files

log = logging.getLogger(__name__)

_READER = Reader(NLI_MODEL, layers=(4, 9))  # The later layers keep little but what NLI needs.
_HASHED_WORDS = 2**14
_RIDGE, _BATCH = 1.2, 16
_CLAIM_REGULARISATION, _SIGN_WEIGHT = 0.2, 0.3
_SNLI_ROWS = 150
# Of the schemes that share one of LOGIC's types, the one that most of its rows have.
_USUAL_SCHEME = {
    "faulty generalization": "sample",
    "ad populum": "popularity",
    "fallacy of logic": "analogy",
    "fallacy of relevance": "distraction",
}

Progress = Callable[[str], object]


@dataclass(frozen=True)
class Figures:
    type_accuracy: float  # on LOGIC dev
    assessment_accuracy: float | None  # balanced, on CoCoLoFa, with each comment left out in turn


def train(data: Path | None, target: Path, limit: int | None, on_progress: Progress) -> Figures:
    """`limit` caps the rows from each source."""

    def some(rows: list[Row]) -> list[Row]:
        return random.Random(0).sample(rows, limit) if limit and limit < len(rows) else rows

    files = Files(data, train=True)
    own, held_out = some(loaders.own_texts()), some(Files(data).logic())
    rows = [
        *own,
        *some(files.logic()),
        *some(_comments(files)),
        *some(files.snli()[:_SNLI_ROWS]),
        *some(loaders.starter()),
    ]
    trainer = _Trainer(rows, held_out, on_progress)
    trainer.fit("argument", lambda r: "none" if r.label == "no_argument" else "argument", _argument_weight)
    trainer.fit("type", _type, lambda r: {"logic": 1, "texts": 0.5, "cocolofa": 0.2}.get(r.source, 0))
    trainer.fit("scheme", lambda r: _is_fallacious(r) and _scheme(r), lambda r: 1 if r.source == "texts" else 0.3)
    trainer.fit("sound_scheme", lambda r: r.assessment == "reasonable" and r.scheme, lambda r: 1)
    trainer.fit("genre", _genre, lambda r: 3 if r.source == "cocolofa" else 1)
    accuracy = trainer.fit_faults()
    on_progress("Finding the claims")
    trainer.weights["claim_coefficients"] = _claim_model([row for row in own if row.claim], trainer.weights)
    content = io.BytesIO()
    np.savez_compressed(content, version=FORMAT_VERSION, **trainer.weights)
    write_whole(target, content.getvalue())
    return Figures(trainer.held_out_accuracy("type", [row.fallacy_type for row in held_out]), accuracy)


def _comments(files: Files) -> list[Row]:
    try:
        return files.cocolofa()
    except InputError as error:
        log.warning("%s Training goes on without it, so comments on the news will be judged less well.", error)
        return []


def _is_fallacious(row: Row) -> bool:
    return row.assessment == "fallacious" or row.source == "logic"


def _scheme(row: Row) -> str | None:
    of_type = (name for name, each in schemes().items() if each.type == row.fallacy_type)
    return row.scheme or _USUAL_SCHEME.get(row.fallacy_type or "") or next(of_type, None)


def _type(row: Row) -> str | None:
    return row.fallacy_type or (schemes()[row.scheme].type if row.scheme and _is_fallacious(row) else None)


def _genre(row: Row) -> str:
    """An opinion without evidence is no fallacy under the news, and is one where a case is being made."""
    return "comments" if row.source == "cocolofa" else "everyday"


def _argument_weight(row: Row) -> float:
    """Many of LOGIC's rows are bare claims, and a comment without a fallacy may argue or not."""
    if row.source == "texts":
        return 1.5 if row.label == "no_argument" else 1
    return 0 if row.source == "cocolofa" and not _is_fallacious(row) else 0.3


class _Trainer:
    """Ridge regression on one-hot classes. Predictions on rows left out turn its scores into chances."""

    def __init__(self, rows: list[Row], held_out: list[Row], on_progress: Progress) -> None:
        self._rows = rows
        texts = [read_document(row.wording).text.value or "." for row in (*rows, *held_out)]
        states, words = _states(texts, on_progress), hashed_words(texts, _HASHED_WORDS)
        own = slice(len(rows))
        self.weights: dict[str, Any] = {
            **_READER._asdict(),
            "centre": states[own].mean(axis=0),
            "spread": (states[own].std(axis=0) + 1e-3) * np.sqrt(states.shape[1], dtype=np.float32),
            "rarity": np.log((2 + len(rows)) / (1 + np.asarray(words[own].sum(axis=0)).ravel())).astype(np.float16),
        }
        on_progress("Fitting")
        self._features, self._held_out = np.split(features(states, words, self.weights), [len(rows)])
        self._kernel = self._features @ self._features.T

    def _ridge(
        self, name: str, class_of: Callable[[Row], Any], weight_of: Callable[[Row], float]
    ) -> tuple[Any, Any, Any]:
        """Stores the model. Gives the rows that it used, their classes, and their scores when they were left out."""
        used = np.array([at for at, row in enumerate(self._rows) if class_of(row) and weight_of(row)])
        classes, truth = np.unique([class_of(self._rows[at]) for at in used], return_inverse=True)
        targets, weights = np.eye(len(classes))[truth], np.array([weight_of(self._rows[at]) for at in used], float)
        mean = np.average(targets, axis=0, weights=weights)

        inverse = linalg.inv(self._kernel[np.ix_(used, used)] + np.diag(_RIDGE / weights).astype(np.float32))
        dual = inverse @ (targets - mean).astype(np.float32)
        groups: dict[str, list[int]] = {}
        for place, at in enumerate(used):
            groups.setdefault(self._rows[at].group or self._rows[at].wording, []).append(place)
        left_out = np.zeros_like(targets)
        for group in groups.values():  # For ridge regression, leaving a group out has a closed form.
            left_out[group] = targets[group] - np.linalg.solve(inverse[np.ix_(group, group)], dual[group])
        self.weights |= {
            f"{name}_classes": classes,
            f"{name}_coefficients": (dual.T @ self._features[used]).astype(np.float16),
            f"{name}_intercepts": mean,
        }
        return used, truth, left_out

    def fit(self, name: str, class_of: Callable[[Row], Any], weight_of: Callable[[Row], float]) -> None:
        _, truth, left_out = self._ridge(name, class_of, weight_of)

        def loss(scale: float) -> float:
            return float(-log_softmax(scale * left_out, axis=1)[np.arange(len(truth)), truth].mean())

        scale = float(minimize_scalar(loss, bounds=(0.1, 30)).x)
        self.weights[f"{name}_coefficients"] *= scale
        self.weights[f"{name}_intercepts"] *= scale
        if name == "genre":
            chances = np.exp(log_softmax(scale * left_out, axis=1))
            self._genres = dict(zip(self.weights["genre_classes"], chances.T, strict=True))

    def fit_faults(self) -> float | None:
        """A model for each genre, which learns a little from the other. Gives the balanced accuracy on the comments."""
        sources = {"texts": 1.0, "cocolofa": 1.0, "logic": 0.3, "snli": 0.2}
        chance = np.zeros(len(self._rows))
        is_fallacious = np.array(list(map(_is_fallacious, self._rows)))
        for genre, share in self._genres.items():

            def weight_of(row: Row, genre: str = genre) -> float:
                is_control = row.label == "no_argument"
                return sources.get(row.source, 0) * (1 if _genre(row) == genre else 0.01) * (0.3 if is_control else 1)

            name = f"{genre}_fault"
            used, _, left_out = self._ridge(name, lambda r: _scheme(r) if _is_fallacious(r) else SOUND, weight_of)
            found = [dict(zip(self.weights[f"{name}_classes"], each, strict=True)) for each in left_out]
            # Only sources that have both kinds in one style can say where the line lies.
            matched = np.array([_genre(r := self._rows[at]) == genre and r.assessment is not None for at in used])
            margins = np.array(list(map(rivals, found)))
            line = LogisticRegression(C=100, class_weight="balanced").fit(
                margins[matched], is_fallacious[used][matched]
            )
            self.weights[f"{name}_scale"] = scale = np.append(line.coef_[0], line.intercept_)
            chance[used] += share[used] * [fallacy_chance(each, scale) for each in found]
        comments = np.array([row.source == "cocolofa" for row in self._rows])
        accused = np.array([judgement(each) == "fallacious" for each in chance])
        if not comments.any():
            return None
        return float(accused[comments & is_fallacious].mean() + 1 - accused[comments & ~is_fallacious].mean()) / 2

    def held_out_accuracy(self, name: str, truth: Sequence[str | None]) -> float:
        found = self._held_out @ self.weights[f"{name}_coefficients"].T + self.weights[f"{name}_intercepts"]
        return float(np.mean(self.weights[f"{name}_classes"][found.argmax(axis=1)] == np.array(truth)))


def _states(texts: list[str], on_progress: Progress) -> Any:
    """Texts of like length are read together."""
    ordered, found = sorted(dict.fromkeys(texts), key=len), dict[str, Any]()
    for start in range(0, len(ordered), _BATCH):
        on_progress(f"Reading text {start + 1:,} of {len(ordered):,}")
        read_tokens(_READER, batch := ordered[start : start + _BATCH])
        found |= {text: mean_state(_READER._asdict(), text) for text in batch}
    return np.array([found[text] for text in texts])


def _claim_model(rows: list[Row], scales: dict[str, Any]) -> Any:
    """Learns to score the conclusion above each other claim of its text."""
    differences = []
    for row in rows:
        document = read_document(row.wording)
        claims = candidates(claims_of(document))
        if right := [at for at, each in enumerate(claims) if row.is_its_claim(*each.span)]:
            states, signs = claim_features(_READER._asdict(), document.text, claims)
            found = np.hstack([states / scales["spread"], signs * _SIGN_WEIGHT])
            differences += [found[right[0]] - other for at, other in enumerate(found) if at not in right]
    pairs = np.array(differences)
    model = LogisticRegression(C=_CLAIM_REGULARISATION, fit_intercept=False, max_iter=1000)
    model.fit(np.vstack([pairs, -pairs]), np.repeat([1, 0], len(pairs)))
    states, signs = np.split(model.coef_[0], [len(scales["spread"])])
    return np.hstack([states / scales["spread"], signs * _SIGN_WEIGHT]).astype(np.float32)
