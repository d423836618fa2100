"""Ridge regression on one-hot classes, for which leaving a group of rows out has a closed form."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from scipy import linalg
from scipy.optimize import minimize_scalar
from scipy.special import log_softmax

_RIDGE = 0.8


class Fit(NamedTuple):
    classes: Any
    coefficients: Any
    intercepts: Any
    left_out: Any  # every row's scores, from a model that has not seen its group

    def scaled(self, factor: float) -> "Fit":
        return Fit(self.classes, factor * self.coefficients, factor * self.intercepts, factor * self.left_out)


class Ridge:
    """Fits any number of models to the same rows."""

    def __init__(self, features: Any, groups: Sequence[str]) -> None:
        self._features, self._groups, self._kernel = features, groups, features @ features.T

    def fit(self, labels: Sequence[str | None], weights: Sequence[float]) -> Fit:
        """A row with no label or no weight teaches nothing."""
        used = [at for at, label in enumerate(labels) if label and weights[at]]
        classes, truth = np.unique(np.array([labels[at] for at in used]), return_inverse=True)
        targets, weight = np.eye(len(classes))[truth], np.array(weights, float)[used]
        mean = np.average(targets, axis=0, weights=weight)
        inverse = linalg.inv(self._kernel[np.ix_(used, used)] + np.diag(_RIDGE / weight).astype(np.float32))
        dual = inverse @ (targets - mean).astype(np.float32)
        groups: dict[str, list[int]] = {}
        for place, at in enumerate(used):
            groups.setdefault(self._groups[at], []).append(place)
        left_out = self._kernel[:, used] @ dual + mean
        for group in groups.values():
            rows = [used[place] for place in group]
            left_out[rows] = targets[group] - np.linalg.solve(inverse[np.ix_(group, group)], dual[group])
        return Fit(classes, dual.T @ self._features[used], mean, left_out)


def calibrated(fit: Fit, labels: Sequence[str | None]) -> Fit:
    """Scaled so that the softmax of its scores gives the chances of the labels that are given."""
    rows = [at for at, label in enumerate(labels) if label in fit.classes.tolist()]
    truth = np.searchsorted(fit.classes, np.array([labels[at] for at in rows]))

    def loss(scale: float) -> float:
        return float(-log_softmax(scale * fit.left_out[rows], axis=1)[np.arange(len(rows)), truth].mean())

    return fit.scaled(float(minimize_scalar(loss, bounds=(0.1, 30)).x))
