"""A fine-tuned translator's candidate, and what the solver makes of it."""

from collections.abc import Iterator
from dataclasses import replace

from ..knowledge.encoders import entailment
from ..logic.formula import LogicError
from ..logic.translation import Flaw, Translation
from ..solver.finding import PROOFS, Finding, undecided
from ..translators.checks import checked
from ..translators.tuned.ascii import read_spelling
from ..translators.tuned.model import TunedModel
from .reasoning import Reasoner

_ENTAILED = 0.5
_CAUTION = "These formulas come from the fine-tuned translator. Compare each reading with its sentence."


def translator_finding(translator: TunedModel, draft: Translation, reason: Reasoner) -> Finding:
    """It passes the checks that an LLM's candidate passes, and NLI may veto a proof."""
    argument = draft.argument
    reason.journal.announce("Asking the fine-tuned translator")
    answers = translator.answers(argument.sentences, lambda: draft.formulas)
    reason.journal.record("candidate", source="translator", formulas=answers)
    try:
        translation = checked(Translation(argument, tuple(map(read_spelling, answers))))
        translation = replace(translation, flaws=(*translation.flaws, *(f for f in draft.flaws if f.is_beyond_logic)))
        finding = reason(translation).unless(translation.flaws)
    except LogicError as error:
        return undecided(f"The translator's formulas are not well formed. {error}")
    if finding.status in PROOFS:
        finding = finding.unless(list(_read_back(finding, translation)))
    return replace(finding, notes=(_CAUTION, *finding.notes))


def _read_back(finding: Finding, translation: Translation) -> Iterator[Flaw]:
    for index in finding.used_sentences:
        sentence, reading = translation.argument.sentences[index], translation.reading(translation.formulas[index])
        stronger, weaker = (chance < _ENTAILED for chance in entailment([(sentence, reading), (reading, sentence)]))
        if stronger or weaker:
            yield Flaw(index, f"the formula reads “{reading}”, which differs from the sentence", stronger, weaker)
