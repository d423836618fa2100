"""What the grammar, an LLM, a fine-tuned model and the user have in common."""

from typing import Protocol

from ..logic.translation import Argument, Translation


class Translator(Protocol):
    def translate(self, argument: Argument, draft: Translation | None = None) -> Translation:
        """The formulas, with every flaw that the translator's own checks find. `draft` is the grammar's.

        Raises LogicError if they are not well formed.
        """
