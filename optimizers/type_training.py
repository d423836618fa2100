"""Trains the linear models that judge a text by its wording: whether it argues, for what, how, and how well."""

import io
import logging
import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from scipy.special import softmax
from sklearn.linear_model import LogisticRegression

from nl2fol.discourse.centrality import candidates, claim_features
from nl2fol.discourse.claims import claims_of
from nl2fol.discourse.document import read_document
from nl2fol.errors import InputError
from nl2fol.explain.assessment import SOUND, fallacy_chance, judgement, rivals
from nl2fol.explain.schemes import schemes
from nl2fol.judges.encoders import Reader, read_tokens
from nl2fol.judges.wording import FORMAT_VERSION, features, hashed_words, mean_state, text_key
from nl2fol.models.downloads import NLI_MODEL
from nl2fol.runtime.formats import write_whole

from .data import loaders
from .data.derived import lists_of_facts, non_sequiturs
from .data.loaders import PEOPLES_TEXTS, TEXTBOOK_TEXTS
from .data.rows import Row, plain_text
from .data.suites import Files
from .ridge import Fit, Ridge, calibrated

log = logging.getLogger(__name__)

_READER = Reader(NLI_MODEL, layers=(8, 14, 18))  # The later layers keep little but what NLI needs.
_HASHED_WORDS, _BATCH = 2**14, 16
_CLAIM_REGULARISATION, _SIGN_WEIGHT = 0.2, 0.3
_SNLI_ROWS = 150
# Of the schemes that share one of LOGIC's types, the one that most of its rows have.
_USUAL_SCHEME = {
    "faulty generalization": "sample",
    "ad populum": "popularity",
    "fallacy of logic": "analogy",
    "fallacy of relevance": "distraction",
}
# How much a row counts, by its source. "own" stands for those of our texts that are not named.
_Weights = dict[str, float]
_TYPE_WEIGHTS: _Weights = {"logic": 1, "own": 0.5, "rarer": 1.5, "argotario": 0.5, "cocolofa": 0.2}
_DEDUCTIONS = ("deductions", "starter")
_FAULT_WEIGHTS: dict[str, _Weights] = {
    "comments": {"cocolofa": 1, "argotario": 0.05, "own": 0.02, "logic": 0.005},
    "everyday": {
        "cocolofa": 1,
        "argotario": 1,
        "rarer": 1.5,
        "replies": 0.5,
        "own": 0.3,
        "logic": 0.05,
        "snli": 0.2,
        "starter": 0.3,
    },
    "textbook": {"cocolofa": 0.1, "argotario": 1, "own": 1, "logic": 0.5, "snli": 0.2, "starter": 0.3},
}

Progress = Callable[[str], object]


@dataclass(frozen=True)
class Assessed:
    balanced_accuracy: float
    sound_accused: float


@dataclass(frozen=True)
class Figures:
    type_accuracy: float  # on LOGIC dev
    peoples_texts: dict[str, Assessed]  # with each text, or each topic, left out in turn


def train(data: Path | None, target: Path, limit: int | None, on_progress: Progress) -> Figures:
    """`limit` caps the rows from each source."""

    def some(rows: list[Row]) -> list[Row]:
        return random.Random(0).sample(rows, limit) if limit and limit < len(rows) else rows

    files = Files(data, train=True)
    own, held_out = some([row.with_its_type() for row in loaders.own_texts()]), some(Files(data).logic())
    rows = [
        *own,
        *some(files.logic()),
        *(row for source in PEOPLES_TEXTS for row in some(_peoples_texts(files, source))),
        *some(files.snli()[:_SNLI_ROWS]),
        *some(loaders.starter()),
        *some(lists_of_facts(loaders.starter())),
    ]
    trainer = _Trainer(rows, held_out, on_progress)
    trainer.fit("argument", lambda r: "none" if r.label == "no_argument" else "argument", _argument_weight)
    trainer.fit("type", lambda r: r.fallacy_type, lambda r: _weight(r, _TYPE_WEIGHTS), calibrates=_is_public)
    trainer.fit("sound_scheme", lambda r: r.scheme if r.assessment == "reasonable" else None, lambda r: 1)
    trainer.fit("manner", _manner, lambda r: 3 if r.source in _DEDUCTIONS else 1)
    assessed = trainer.fit_faults(trainer.fit("genre", _genre, lambda r: 3 if r.source in PEOPLES_TEXTS else 1))
    claimed = [row for row in own if row.claim and row.source != "replies"]  # A reply's claim is often just "Yes".
    trainer.fit_bearing(non_sequiturs([*claimed, *some(loaders.starter())]))
    on_progress("Finding the claims")
    trainer.weights["claim_coefficients"] = _claim_model(claimed, trainer.weights)
    content = io.BytesIO()
    np.savez_compressed(content, version=FORMAT_VERSION, **trainer.weights)
    write_whole(target, content.getvalue())
    return Figures(trainer.held_out_accuracy("type", [row.fallacy_type for row in held_out]), assessed)


def _peoples_texts(files: Files, source: str) -> list[Row]:
    try:
        return files.peoples_texts(source)
    except InputError as error:
        log.warning("%s Training goes on without it, so people's own writing will be judged less well.", error)
        return []


def _is_public(row: Row) -> bool:
    return row.source in ("logic", *PEOPLES_TEXTS)


def _is_own(row: Row) -> bool:
    return not _is_public(row) and row.source not in ("snli", "starter")


def _weight(row: Row, weights: _Weights) -> float:
    return weights.get(row.source, weights["own"] if _is_own(row) and row.source not in _DEDUCTIONS else 0)


def _manner(row: Row) -> str | None:
    """A fallacy of logic may be either."""
    if row.source in _DEDUCTIONS:
        return None if row.label == "no_argument" else "deduction"
    return "informal" if row.needs_explaining and row.fallacy_type != "fallacy of logic" else None


def _fault(row: Row) -> str:
    if not row.fallacy_type:  # The starter set's pairs teach that the wording of a deduction says little.
        return "evidence" if row.source == "starter" and row.label == "fallacy" else SOUND
    of_type = (name for name, each in schemes().items() if each.type == row.fallacy_type)
    return row.scheme or _USUAL_SCHEME.get(row.fallacy_type) or next(of_type, "evidence")


def _genre(row: Row) -> str:
    """An example in a quiz is mostly a fallacy, and a comment without evidence is mostly none."""
    if row.source == "cocolofa":
        return "comments"
    return "textbook" if row.source in ("logic", *TEXTBOOK_TEXTS) and row.label != "no_argument" else "everyday"


def _argument_weight(row: Row) -> float:
    """Many of LOGIC's rows are bare claims, and a person's text without a fallacy may argue or not."""
    if row.label == "no_argument":
        return 1.5
    if _is_own(row):
        return 0.3 if row.source in _DEDUCTIONS else 1  # Without its marker, a deduction reads like a list of facts.
    return 0 if row.source in PEOPLES_TEXTS and row.is_sound else 0.3


class _Trainer:
    """Scores on rows that were left out turn each model's scores into chances."""

    def __init__(self, rows: list[Row], held_out: list[Row], on_progress: Progress) -> None:
        self._rows, self._on_progress = rows, on_progress
        texts = list(map(plain_text, (*rows, *held_out)))
        states, words = _states(texts, on_progress), hashed_words(texts, _HASHED_WORDS)
        own = slice(len(rows))
        self._scored = [at for at, row in enumerate(rows) if _is_public(row) or row.source in TEXTBOOK_TEXTS]
        self.weights: dict[str, Any] = {
            **_READER._asdict(),
            "centre": states[own].mean(axis=0),
            "spread": (states[own].std(axis=0) + 1e-3) * np.sqrt(states.shape[1], dtype=np.float32),
            "rarity": np.log((2 + len(rows)) / (1 + np.asarray(words[own].sum(axis=0)).ravel())).astype(np.float16),
            "seen": np.array([text_key(texts[at]) for at in self._scored]),
        }
        on_progress("Fitting")
        self._known, self._held_out = np.split(features(states, words, self.weights), [len(rows)])
        self._groups = [row.group or text.lower() for row, text in zip(rows, texts, strict=False)]
        self._ridge = Ridge(self._known, self._groups)

    def fit(
        self,
        name: str,
        class_of: Callable[[Row], str | None],
        weight_of: Callable[[Row], float],
        calibrates: Callable[[Row], bool] = lambda _: True,
    ) -> Fit:
        labels = [class_of(row) if weight_of(row) else None for row in self._rows]
        fit = self._ridge.fit(labels, list(map(weight_of, self._rows)))
        fit = calibrated(
            fit, [label if calibrates(row) else None for row, label in zip(self._rows, labels, strict=True)]
        )
        self._keep(name, fit)
        return fit

    def _keep(self, name: str, fit: Fit) -> None:
        self.weights |= {
            f"{name}_classes": fit.classes,
            f"{name}_coefficients": fit.coefficients.astype(np.float16),
            f"{name}_intercepts": fit.intercepts,
            f"{name}_left_out": fit.left_out[self._scored].astype(np.float16),
        }

    def fit_faults(self, genres: Fit) -> dict[str, Assessed]:
        """A model for each genre, which also learns from the others."""
        rows, chance = self._rows, np.zeros(len(self._rows))
        is_fallacious = np.array([bool(row.fallacy_type) for row in rows])
        for genre, share in zip(genres.classes, softmax(genres.left_out, axis=1).T, strict=True):
            weights = [_weight(row, _FAULT_WEIGHTS[genre]) for row in rows]
            self._keep(f"{genre}_fault", fit := self._ridge.fit(list(map(_fault, rows)), weights))
            found = [dict(zip(fit.classes, each, strict=True)) for each in fit.left_out]
            judged = self._where_the_line_lies(genre)
            line = LogisticRegression(C=100, class_weight=None if genre == "textbook" else "balanced")
            line.fit(np.array(list(map(rivals, found)))[judged], is_fallacious[judged])
            self.weights[f"{genre}_fault_scale"] = scale = np.append(line.coef_[0], line.intercept_)
            chance += share * [fallacy_chance(each, scale) for each in found]
        accused, assessed = np.array([judgement(each) == "fallacious" for each in chance]), {}
        for source in PEOPLES_TEXTS:
            if (among := np.array([row.source == source for row in rows])).any():
                found_faults, wrongly = accused[among & is_fallacious].mean(), accused[among & ~is_fallacious].mean()
                assessed[source] = Assessed(float(found_faults + 1 - wrongly) / 2, float(wrongly))
        return assessed

    def fit_bearing(self, unrelated: list[Row]) -> None:
        """Whether the reasons bear on the conclusion at all. No other model learns from these rows."""
        texts = list(map(plain_text, unrelated))
        added = features(_states(texts, self._on_progress), hashed_words(texts, _HASHED_WORDS), self.weights)
        ridge = Ridge(np.vstack([self._known, added]), [*self._groups, *(str(row.group) for row in unrelated)])
        labels = [None if row.label == "no_argument" or row.fallacy_type else "related" for row in self._rows]
        labels += ["unrelated"] * len(unrelated)
        self._keep("bearing", calibrated(ridge.fit(labels, [1] * len(labels)), labels))

    def _where_the_line_lies(self, genre: str) -> Any:
        """The rows that say so. A model's sound texts are too plainly sound, so people's are used if there are any."""
        of_the_genre = np.array([_genre(row) == genre and row.needs_explaining for row in self._rows])
        by_people = np.array([row.source in PEOPLES_TEXTS for row in self._rows])
        return by_people if genre == "everyday" and by_people.any() else of_the_genre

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
