"""The clause reader as a translator."""

from dataclasses import dataclass, replace
from typing import Self

from ..clauses.reader import Reading, read
from ..logic.translation import Argument, Flaw, Translation
from ..solver.finding import Finding
from .protocol import Translator
from .rule_based import vet_senses


@dataclass(frozen=True, eq=False)
class ClauseTranslator(Translator):
    reading: Reading

    @classmethod
    def after(cls, grammar: Translation) -> Self:
        """What the grammar has found to limit a rule, or to lie beyond logic, holds for this reading too."""
        reading = read(grammar.argument)
        known = [each for each in grammar.flaws if each.is_beyond_logic]
        limits = (grammar.argument.sentences[each] for each in sorted(grammar.limits))
        known += [Flaw(at, f"“{each}” may limit it", is_beyond_logic=True) for each in limits for at in reading.rules]
        flaws = (*reading.translation.flaws, *known)
        return cls(replace(reading, translation=replace(reading.translation, flaws=flaws)))

    def translate(self, argument: Argument) -> Translation:
        return self.reading.translation

    def vet(self, finding: Finding) -> Finding:
        """A formal fault is one whatever the numbers come to."""
        return finding if finding.fault else vet_senses(super().vet(finding))
