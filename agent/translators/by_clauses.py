"""The clause reader as a translator."""

from dataclasses import dataclass, replace
from typing import Self

from ..clauses.reader import Reading, read
from ..logic.translation import Argument, Translation
from ..solver.finding import Finding
from .protocol import Translator
from .rule_based import vet_senses

MAX_PREMISES = 30


@dataclass(frozen=True, eq=False)
class ClauseTranslator(Translator):
    reading: Reading

    @classmethod
    def after(cls, grammar: Translation) -> Self:
        """What the grammar has found to lie beyond logic does so for this reading too."""
        reading = read(grammar.argument)
        known = [each for each in grammar.flaws if each.is_beyond_logic]
        flaws = (*reading.translation.flaws, *known)
        return cls(replace(reading, translation=replace(reading.translation, flaws=flaws)))

    def translate(self, argument: Argument) -> Translation:
        return self.reading.translation

    def vet(self, finding: Finding) -> Finding:
        """A formal fault is one whatever the numbers come to."""
        return finding if finding.fault else vet_senses(super().vet(finding))
