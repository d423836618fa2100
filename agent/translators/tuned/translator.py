"""A fine-tuned model as a translator."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from ...judges.encoders import entailment
from ...logic.translation import Argument, Flaw, Translation
from ...solver.finding import Finding
from ..checks import checked
from ..protocol import Translator
from .ascii import read_spelling
from .model import TunedModel

_ENTAILED = 0.5
_CAUTION = "These formulas come from the fine-tuned translator. Compare each reading with its sentence."


@dataclass(frozen=True)
class TunedTranslator(Translator):
    model: TunedModel
    drafted: Translation  # the grammar's

    def translate(self, argument: Argument) -> Translation:
        """It passes the checks that an LLM's formulas pass."""
        answers = self.model.answers(argument.sentences, lambda: self.drafted.formulas)
        translation = checked(Translation(argument, tuple(map(read_spelling, answers))))
        flaws = (*translation.flaws, *(each for each in self.drafted.flaws if each.is_beyond_logic))
        return replace(translation, flaws=flaws, notes=(_CAUTION,))

    def vet(self, finding: Finding) -> Finding:
        """NLI reads its proof back."""
        written = finding.written
        assert written
        finding = finding.unless(written.flaws)
        return finding.unless(list(_misread(written, finding.used_sentences))) if finding.is_proof else finding


def _misread(translation: Translation, sentences: Sequence[int]) -> Iterator[Flaw]:
    """Where NLI finds that a formula, read back, differs from its sentence."""
    for index in sentences:
        sentence, reading = translation.argument.sentences[index], translation.reading(translation.formulas[index])
        stronger, weaker = (chance < _ENTAILED for chance in entailment([(sentence, reading), (reading, sentence)]))
        if stronger or weaker:
            yield Flaw(index, f"the formula reads “{reading}”, which differs from the sentence", stronger, weaker)
