"""How a model is trained."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Recipe:
    epochs: float
    batch: int
    rank: int
    learning_rate: float | None  # None for the default of the model's kind
    seed: int
