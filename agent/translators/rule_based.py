"""The grammar as a translator."""

from dataclasses import replace

from ..english.lexicon import paraphrased
from ..english.words import lemma, words
from ..grammar.stages import obstacle, translate
from ..grammar.syntax.parsing import parse_sentences
from ..judges.compounds import doubtful_compounds
from ..judges.novelty import new_idea
from ..judges.senses import greatest_shift
from ..logic.formula import Exists, ForAll
from ..logic.translation import Argument, Translation
from ..logic.walk import nodes
from ..solver import Status
from ..solver.finding import Finding
from .protocol import Translator
from .referents import with_referents

_UNLIKE, _DOUBTFUL_LIKENESS = 0.53, 0.6  # cosines
_SHORT_PROOF = 4  # sentences


class GrammarTranslator(Translator):
    def translate(self, argument: Argument) -> Translation:
        """A doubt about a premise is over once the sentence that caused it has become part of its rule."""
        translation = translate(argument := with_referents(argument))
        doubts = (each for each in argument.doubts if each.limit not in translation.limits)
        return replace(translation, flaws=(*doubts, *translation.flaws))

    def vet(self, finding: Finding) -> Finding:
        finding = vet_flaws(finding)
        return finding if finding.written and finding.written.is_exact else vet_senses(vet_compounds(finding))


def vet_flaws(finding: Finding) -> Finding:
    """A conclusion that brings in a new idea fails however coarsely the sentences were translated."""
    translation = finding.written
    assert translation
    blocking = finding.blocking(translation.flaws)
    is_coarse = blocking and finding.status is Status.NEITHER and not any(each.is_beyond_logic for each in blocking)
    if is_coarse and new_idea(translation):
        note = "The formulas are rough, but on any reading the conclusion goes beyond what the premises mention."
        return replace(finding, notes=(*finding.notes, note), is_coarse=True)
    return finding.unless(translation.flaws)


def vet_compounds(finding: Finding) -> Finding:
    if finding.status is not Status.VALID or not finding.translation:
        return finding
    doubtful = tuple(doubtful_compounds(finding.used_rules, finding.translation))
    reason = "The proof needs an assumption about a compound noun, which could not be verified."
    return replace(finding.undecided(reason), follows_if=doubtful) if doubtful else finding


def vet_senses(finding: Finding) -> Finding:
    """A proof gives a word one meaning throughout.

    In a long proof, or among the many uses of a text's own term, two differ by chance. Then it only warns.
    """
    assert finding.written
    if not (finding.is_proof and (finding.used_rules or _applies_a_generality(finding))):
        return finding
    argument, used = finding.written.argument, finding.used_sentences
    shift = greatest_shift(argument.sentences, used, _tags)
    if shift is None or shift.likeness >= _DOUBTFUL_LIKENESS:
        return finding
    where = " and ".join(map(argument.label, shift.sentences))
    is_a_term = sum(shift.word in map(lemma, words(each)) for each in argument.sentences) > _SHORT_PROOF
    if shift.likeness < _UNLIKE and len(used) <= _SHORT_PROOF and not is_a_term:
        return finding.undecided(f"The proof needs “{shift.word}” to mean the same in {where}, and it seems not to.")
    return replace(finding, notes=(*finding.notes, f"The proof needs “{shift.word}” to mean the same in {where}."))


def _applies_a_generality(finding: Finding) -> bool:
    """Without that or a link, a proof only repeats whole statements, which fixes the sense of their words."""
    assert finding.translation
    formulas = (finding.translation.formulas[index] for index in finding.used_sentences)
    return any(isinstance(node, ForAll | Exists) for formula in formulas for node in nodes(formula))


def _tags(sentence: str) -> dict[str, str]:
    """Each word's dictionary form, in order, with the first two letters of its tag. A name has "NNP"."""
    plain = paraphrased(sentence)
    found = [] if obstacle(plain) else parse_sentences([plain])[0].subtree()
    tags = {lemma(each.lower): each.tag if each.tag == "NNP" else each.tag[:2] for each in found}
    return {word: tag for word, tag in tags.items() if word.isalpha()}
