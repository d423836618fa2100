"""Trains the classifier that guesses a fallacy's type."""

import io
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression

from nl2fol.formats import write_whole
from nl2fol.knowledge.fallacy_types import FORMAT_VERSION, NO_FALLACY, features

from .data import loaders
from .data.suites import Files

_INVERSE_REGULARISATION = 10
_PLAIN_TEXTS = 120  # from each source


def train(data: Path | None, target: Path) -> float:
    """Writes the weights, and gives their accuracy on LOGIC dev. Sound arguments teach it what is no fallacy."""
    files = Files(data, train=True)
    examples = [(row.wording, row.fallacy_type) for row in files.logic()]
    sound = (files.snli(), [row for row in loaders.starter() if row.label == "valid"])
    examples += [(row.wording, NO_FALLACY) for rows in sound for row in rows[:_PLAIN_TEXTS]]
    examples += [(row.premises[0], NO_FALLACY) for row in files.folio()[:: 1000 // _PLAIN_TEXTS]]
    texts, types = zip(*examples, strict=True)
    model = LogisticRegression(C=_INVERSE_REGULARISATION, max_iter=1000).fit(features(texts), types)
    content = io.BytesIO()
    np.savez_compressed(
        content,
        version=FORMAT_VERSION,
        types=model.classes_,
        coefficients=model.coef_.astype(np.float16),
        intercepts=model.intercept_,
    )
    write_whole(target, content.getvalue())
    dev = Files(data).logic()
    return float(model.score(features([row.wording for row in dev]), [row.fallacy_type for row in dev]))
