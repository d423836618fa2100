"""The grammar's draft of an argument, and what the solver makes of it."""

from dataclasses import dataclass, replace

from nl2fol.signatures import Entity

from ..discourse.argument import split_argument
from ..discourse.document import read_document
from ..errors import InputError
from ..explain.report import statements
from ..grammar.stages import translate
from ..knowledge.novelty import new_idea
from ..knowledge.senses import greatest_shift
from ..logic.formula import Func
from ..logic.translation import MAX_SENTENCES, Argument, NoArgument, Translation, uses
from ..logic.unicode import to_unicode
from ..result import Translated
from ..solver import Status
from ..solver.finding import PROOFS, Finding, undecided
from ..translators.protocol import Translator
from ..translators.rule_based import GrammarTranslator
from ..translators.user import UserTranslator
from .inputs import read_input
from .reasoning import Reasoner

_UNLIKE, _DOUBTFUL_LIKENESS = 0.5, 0.55  # cosines
_SHORT_PROOF = 4  # sentences


@dataclass(frozen=True)
class GrammarDraft:
    argument: Argument | NoArgument
    finding: Finding | None = None

    @property
    def formulas(self) -> list[str]:
        translation = self.finding and self.finding.written
        return list(map(to_unicode, translation.formulas)) if translation else []

    @property
    def individuals(self) -> list[Entity]:
        if not (translation := self.finding and self.finding.written):
            return []
        constants = [use for use in uses(translation.formulas).values() if isinstance(use, Func) and not use.args]
        return [Entity(phrase=translation.gloss(constant), kind="individual") for constant in constants]

    def is_of(self, argument: Argument) -> bool:
        return isinstance(self.argument, Argument) and self.argument.sentences == argument.sentences


def grammar_draft(given: str | Argument | NoArgument, reason: Reasoner) -> GrammarDraft:
    reason.journal.announce("Parsing")
    # With knowledge, all of a text that marks no conclusion is checked against it, and no part is taken on trust.
    split = split_argument(given, guesses=not reason.corrections.has_knowledge) if isinstance(given, str) else given
    argument = reason.corrections.informed(split)
    if isinstance(argument, NoArgument):
        return GrammarDraft(argument)
    if len(argument.premises) - argument.trusted > MAX_SENTENCES:
        return GrammarDraft(argument, undecided(f"The text has more than {MAX_SENTENCES} premises."))
    own = reason.corrections.formulas
    translator: Translator = UserTranslator(own) if own else GrammarTranslator()
    translation = translator.translate(argument)
    formulas, flaws = list(map(to_unicode, translation.formulas)), [flaw.message for flaw in translation.flaws]
    reason.journal.record("candidate", source="grammar", sentences=argument.sentences, formulas=formulas, flaws=flaws)
    finding = _despite_flaws(reason(translation), translation)
    return GrammarDraft(argument, finding if own or translation.is_exact else _in_one_sense(finding, argument))


def _in_one_sense(finding: Finding, argument: Argument) -> Finding:
    """A proof gives a word one meaning throughout. In a long one, some word differs by chance, so it only warns."""
    used = finding.used_sentences if finding.status in PROOFS else []
    shift = greatest_shift(argument.sentences, used)
    if shift is None or shift.likeness >= _DOUBTFUL_LIKENESS:
        return finding
    where = " and ".join(map(argument.label, shift.sentences))
    if shift.likeness < _UNLIKE and len(used) <= _SHORT_PROOF:
        return finding.undecided(f"The proof needs “{shift.word}” to mean the same in {where}, and it seems not to.")
    return replace(finding, notes=(*finding.notes, f"The proof takes “{shift.word}” in one sense in {where}. Is it?"))


def _despite_flaws(finding: Finding, translation: Translation) -> Finding:
    """A conclusion that brings in a new idea fails however coarsely the sentences were translated."""
    blocking = finding.blocking(translation.flaws)
    is_coarse = blocking and finding.status is Status.NEITHER and not any(each.is_beyond_logic for each in blocking)
    if is_coarse and (word := new_idea(translation)):
        note = f"The formulas are coarse, but no premise speaks of “{word}”, so the conclusion fails on any reading."
        return replace(finding, notes=(*finding.notes, note), is_coarse=True)
    return finding.unless(translation.flaws)


def translate_text(text: str) -> Translation:
    """The formulas of any sentences, none of which is a conclusion."""
    read_input(text, None, None)
    found = [each.text for each in read_document(text).sentences]
    *sentences, last = [each.value for each in found] or [text.strip()]
    if len(sentences) >= MAX_SENTENCES:
        raise InputError(f"The text has {len(sentences) + 1} sentences, and the limit is {MAX_SENTENCES}.")
    argument = Argument(text, tuple(sentences), last, spans=tuple(each.span for each in found))
    return translate(argument, has_conclusion=False)


def translate_sentences(text: str) -> list[Translated]:
    return described(translate_text(text))


def described(translation: Translation) -> list[Translated]:
    """Each sentence with its formula, and what the formula may have lost."""
    return [
        Translated(**dict(statement), warnings=translation.warnings(index))
        for index, statement in enumerate(statements(translation.argument, translation))
    ]
