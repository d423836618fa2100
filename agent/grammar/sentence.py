"""One grammatical sentence, as the later stages get it."""

from dataclasses import dataclass

from ..logic.formula import Formula
from .meaning import Meaning
from .syntax.tree import Word


@dataclass(frozen=True)
class Sentence:
    """A premise may hold several."""

    index: int  # of its premise, or of the conclusion
    text: str
    words: list[Word]
    meaning: Meaning
    sums: tuple[Formula, ...] = ()  # that it wrote out. `text` has their results in their place.
