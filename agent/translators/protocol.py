"""What the grammar, an LLM, a fine-tuned model and the user have in common."""

from collections.abc import Iterator
from typing import Protocol

from ..logic.formula import Formula
from ..logic.translation import Argument, Translation
from ..solver.finding import Finding


class Translator(Protocol):
    def translate(self, argument: Argument) -> Translation:
        """The formulas, with every flaw that the translator's own checks find.

        Raises LogicError if they are not well formed.
        """

    def proposed_links(self, translation: Translation) -> Iterator[Formula]:
        """Links of meaning that are yet to be vetted."""
        return iter(())

    def vet(self, finding: Finding) -> Finding:
        """The solver's finding, or undecided if this translator's known weaknesses could have caused it."""
        assert finding.written
        return finding.unless(finding.written.flaws)
