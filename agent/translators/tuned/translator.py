"""A fine-tuned model as a translator."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from ...knowledge.encoders import entailment
from ...logic.translation import Argument, Flaw, Translation
from ...runtime.trace import Journal
from ..checks import checked
from ..rule_based import GrammarTranslator
from .ascii import read_spelling
from .model import TunedModel

_ENTAILED = 0.5
_CAUTION = "These formulas come from the fine-tuned translator. Compare each reading with its sentence."


@dataclass(frozen=True)
class TunedTranslator:
    model: TunedModel
    journal: Journal

    def translate(self, argument: Argument, draft: Translation | None = None) -> Translation:
        """It passes the checks that an LLM's formulas pass."""
        drafted = GrammarTranslator().translate(argument, draft)
        self.journal.announce("Asking the fine-tuned translator")
        answers = self.model.answers(argument.sentences, lambda: drafted.formulas)
        self.journal.record("candidate", source="translator", formulas=answers)
        translation = checked(Translation(argument, tuple(map(read_spelling, answers))))
        flaws = (*translation.flaws, *(each for each in drafted.flaws if each.is_beyond_logic))
        return replace(translation, flaws=flaws, notes=(_CAUTION,))


def misread(translation: Translation, sentences: Sequence[int]) -> Iterator[Flaw]:
    """Where NLI finds that a formula, read back, differs from its sentence."""
    for index in sentences:
        sentence, reading = translation.argument.sentences[index], translation.reading(translation.formulas[index])
        stronger, weaker = (chance < _ENTAILED for chance in entailment([(sentence, reading), (reading, sentence)]))
        if stronger or weaker:
            yield Flaw(index, f"the formula reads “{reading}”, which differs from the sentence", stronger, weaker)
