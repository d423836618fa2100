"""One line of an answer with no strong model: sums by rule, a restatement by the judge, the rest as an argument."""

import re
from dataclasses import dataclass, field, replace

from ..discourse.clauses import is_a_statement
from ..discourse.figures import stated_figures
from ..discourse.inferences import Check, as_a_summary, withheld
from ..english.words import content_stems
from ..logic.translation import Argument, NoArgument
from ..pipeline.case import Case
from ..result import Result, Source
from .by_figures import FigureChecker
from .evidence import Evidence, doubts
from .fragments import completed
from .opposing import denial, turned_round
from .restating import linked, opinion, spelled_out, support, word_for_word
from .sources import Premise, Sources, nearest
from .trust import holds_in_its_place, may_be_linked
from .unsigned import wrong_comparison
from .working import Line

_UNSUPPORTED = "No support for it was found in the question, the context or an earlier step."
# The judge may take such a pronoun for another thing.
_VAGUE = r"(?i)^(?:it|its|he|she|they|that|this)\b|\b(?:it|them|one|that|this)\W*$"
_POSSIBLE = 0.1  # Below it, the judge withholds a proof that needs links of meaning.
_LIKELY = 0.5  # Below it, the judge withholds a refutation.
_OF_THE_CONTEXT = 3  # sentences in an argument
_MOSTLY_KNOWN = 0.5  # the share of a line's words that may be new, if it is to be argued


@dataclass
class LineChecker:
    """It is called with each line in turn, and keeps those that later ones may build on."""

    sources: Sources
    check: Check
    case: Case
    figures: FigureChecker
    _earlier: list[Premise] = field(default_factory=list)
    _proved: dict[Premise, list[Source]] = field(default_factory=dict)

    def __call__(self, line: Line, premise: Premise) -> Result:
        evidence = Evidence.on(line.text, self.sources, self._earlier)
        evidence = replace(evidence, topic="".join(each.text for each in self._earlier[-1:] if each in self._proved))
        result = self.figures(line, evidence)
        result = self._by_its_words(line, evidence) if result is None else result
        if result.verdict == "undecided" and evidence.context and not result.arithmetic:
            closest = " ".join(nearest(evidence.context, line.text)[0].source.text.split())
            result.reason = f"{result.reason} The closest passage says: “{closest}”"
        self.figures.known.add(line.text)
        self._proved |= {premise: result.sources} if result.passed else {}
        if not result.refuted or result.arithmetic:  # Later steps go on from a wrong sum, so that it counts once.
            self._earlier.append(premise)
        return result

    def _by_its_words(self, line: Line, evidence: Evidence) -> Result:
        """Where a rule is applied, the clause reader goes first, and the judge gets what that leaves open."""
        question = "".join(each.text for each in self.sources.asked[-1:])
        if not (text := completed(line.text, question, is_first=not self._earlier)):
            return Result(verdict="undecided", reason="It does not say what it is about.")
        found = word_for_word(text, evidence) or support(text, evidence)
        found = found or (spelled_out(text, evidence, self._proved) if line.is_short else None)
        argued = self._argued(line, evidence) if text == line.text and (not found or found.is_applied) else None
        if argued is not None and (argued.passed or argued.refuted or self._is_a_formal_fault(argued, line, evidence)):
            return argued
        is_doubted = argued is not None and argued.verdict == "fallacy" and not _novelty(text, evidence)
        if found and not is_doubted and (result := linked(found, text, self.case)) is not None:
            return as_a_summary(result)
        if not found and (result := self._opposed(text, line, evidence)) is not None:
            return result
        return Result(verdict="undecided", reason=_UNSUPPORTED) if argued is None else withheld(argued, _UNSUPPORTED)

    def _is_a_formal_fault(self, argued: Result, line: Line, evidence: Evidence) -> bool:
        """Not if it may rest on a sum, or on rules that were read as single cases."""
        has_a_rule = any(each.states_a_rule for each in evidence.given)
        is_in_doubt = self.figures.known.result or (argued.fallacy_type == "hasty generalisation" and has_a_rule)
        return argued.fallacy_confidence == 1 and line.is_derived and not is_in_doubt

    def _opposed(self, text: str, line: Line, evidence: Evidence) -> Result | None:
        result = wrong_comparison(text, evidence.given)
        if result is None and not re.search(_VAGUE, text):
            result = denial(text, evidence, self.case)
        return turned_round(text, evidence, self.case, is_derived=line.is_derived) if result is None else result

    def _argued(self, line: Line, evidence: Evidence) -> Result | None:
        """None where no rule bears on it."""
        context = [each for each in nearest(evidence.context, line.text) if each.source.origin != "knowledge"]
        premises = evidence.in_order([*context[:_OF_THE_CONTEXT], *evidence.facts, *evidence.earlier])
        texts = tuple(each.text for each in premises)
        has_a_rule = any(each.states_a_rule for each in premises)
        is_near = _novelty(line.text, evidence) <= _MOSTLY_KNOWN * has_a_rule
        is_working = self.figures.known.result is not None and not (line.is_derived and not stated_figures(line.text))
        if not self.case.corrections.has_knowledge and (is_working or not (premises and is_near)):
            return None
        if not is_a_statement(line.text):
            return None
        argument = Argument(" ".join([*texts, line.text]), texts, line.text, doubts=doubts(premises))
        result = self.check(argument if texts else NoArgument("", line.text))
        used = [premises[at] for at in (result.proof.premises if result.proof else ())]
        result.sources = [each.source for each in used]
        is_linked = result.assumptions and any(each in evidence.context for each in used)
        if result.verdict == "valid" and is_linked and opinion(line.text, evidence)["entailment"] < _POSSIBLE:
            return withheld(result, _UNSUPPORTED)
        is_unfounded = not (used or result.assumptions)  # "It is not the bulb", with "it" taken for the bulb
        if result.refuted and (is_unfounded or opinion(line.text, evidence)["contradiction"] < _LIKELY):
            return withheld(result, _UNSUPPORTED)
        is_stretched = result.assumptions and not may_be_linked(used, line.text)
        if is_stretched or not holds_in_its_place(used, line.text, evidence):
            return withheld(result, _UNSUPPORTED)
        return as_a_summary(result) if result.verdict == "valid" else result


def _novelty(claim: str, evidence: Evidence) -> float:
    """The share of its words that no premise has."""
    stems = set(content_stems(claim))
    return len(stems.difference(*(each.stems for each in evidence.premises))) / max(len(stems), 1)
