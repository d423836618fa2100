"""Fits the projection by which two uses of a word are compared. It depends on the NLI model.

Usage: python -m nl2fol.optimizers.sense_training agent/judges/senses.npz
"""

import json
import sys
from collections.abc import Sequence
from importlib.resources import files
from itertools import combinations

import numpy as np

from nl2fol.judges.senses import Projection, States, as_inside, shared_words
from nl2fol.runtime.batching import in_batches

from .data.loaders import starter

_DIRECTIONS = 32


def same_sense_texts() -> list[list[str]]:
    """In each, a word that recurs keeps its sense. They are model-written."""
    lines = files(__package__).joinpath("data/senses.jsonl").read_text("utf-8").splitlines()
    arguments = [[*row.premises, row.conclusion or ""] for row in starter() if row.label == "valid"]
    return [*map(json.loads, lines), *arguments]


def fit(texts: Sequence[Sequence[str]]) -> Projection:
    """The directions are those in which two uses in one sense differ most."""
    found = in_batches(lambda text: shared_words([*map(as_inside, text)], range(len(text))), texts)
    twins = (two for shared in found for uses in shared.values() for two in combinations(uses.values(), 2))
    pairs: States = np.array([(one[0], other[0]) for one, other in twins])
    mean, scale = pairs.mean(axis=(0, 1)), pairs.std(axis=(0, 1))
    directions = np.linalg.svd((pairs[:, 0] - pairs[:, 1]) / scale, full_matrices=False).Vh
    return Projection(mean, scale, directions[:_DIRECTIONS])


if __name__ == "__main__":
    weights = {name: each.astype(np.float16) for name, each in fit(same_sense_texts())._asdict().items()}
    np.savez_compressed(sys.argv[1], **weights)
