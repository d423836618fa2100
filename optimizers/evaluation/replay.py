"""An LLM's recorded translations, through our checks, vocabulary alignment, solver and vote."""

import re
from dataclasses import dataclass

from nl2fol.explain.report import report
from nl2fol.logic.formula import LogicError
from nl2fol.logic.parser import parse
from nl2fol.logic.translation import Argument, Translation
from nl2fol.pipeline.case import Candidate, Case
from nl2fol.pipeline.plan import Author, Plan
from nl2fol.pipeline.review import Reviewer
from nl2fol.pipeline.vote import Ballot
from nl2fol.result import Result
from nl2fol.runtime.options import Options
from nl2fol.translators.checks import checked
from nl2fol.translators.protocol import Translator

from ..data.rows import Row


def replay(options: Options, row: Row) -> Result:
    """No LLM is at hand, so nothing is repaired or read back, and every flaw that the checks find counts."""
    case, whole = Case(Plan(options, opener=None)), Argument("", (), row.wording)
    ballot, loop = Ballot(case.plan), Reviewer()
    for sample in row.recorded[: options.samples]:
        ballot.add(Candidate(case, whole, Author.LLM).written_by(_Recorded(sample)), loop)
    finding = ballot.outcome()
    argument = finding.translation.argument if finding.translation else whole
    return report(argument, finding, explain=False).model_copy(update={"agreement": ballot.agreement})


@dataclass(frozen=True)
class _Recorded(Translator):
    sample: str

    def translate(self, argument: Argument) -> Translation:
        """Each sample has its own copy of the sentences."""
        pairs = re.findall(r"^TEXT:\s*(.*)\n+FOL:\s*(.*)", self.sample, re.MULTILINE)
        if len(pairs) < 2:
            raise LogicError("There is no premise.")
        *premises, conclusion = (sentence for sentence, _ in pairs)
        argument = Argument(" ".join([*premises, conclusion]), tuple(premises), conclusion)
        return checked(Translation(argument, tuple(parse(formula) for _, formula in pairs)))
