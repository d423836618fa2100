"""How a model is trained."""

from dataclasses import dataclass, replace
from typing import Self

_LEARNING_RATE, _DECODER_LEARNING_RATE = 2e-3, 4e-4


@dataclass(frozen=True)
class Recipe:
    epochs: float
    batch: int
    rank: int
    learning_rate: float | None  # None for the default of the model's kind
    seed: int

    def for_model(self, *, is_decoder: bool) -> Self:
        default = _DECODER_LEARNING_RATE if is_decoder else _LEARNING_RATE
        return replace(self, learning_rate=self.learning_rate or default)
