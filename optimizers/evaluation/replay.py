"""An LLM's recorded translations, through our checks, vocabulary alignment, solver and vote."""

import re

from nl2fol.explain.report import report
from nl2fol.logic.formula import LogicError
from nl2fol.logic.parser import parse
from nl2fol.logic.translation import Argument, Translation
from nl2fol.pipeline.reasoning import Reasoner
from nl2fol.pipeline.vote import Ballot
from nl2fol.result import Result
from nl2fol.runtime.options import Options
from nl2fol.runtime.trace import Journal
from nl2fol.solver.finding import undecided
from nl2fol.translators.checks import checked

from ..data.rows import Row


def replay(options: Options, row: Row) -> Result:
    """No LLM is at hand, so nothing is repaired or read back."""
    reason, ballot = Reasoner(options, Journal()), Ballot()
    for sample in row.recorded[: options.samples]:
        try:
            translation = _translation(sample)
            if not ballot.join(translation):
                ballot.add(reason(translation).unless(translation.flaws))
        except LogicError as error:
            ballot.add(undecided(f"The formulas are not well formed. {error}"))
    finding = ballot.outcome()
    argument = finding.translation.argument if finding.translation else Argument("", (), row.wording)
    return report(argument, finding, explain=False).model_copy(update={"agreement": ballot.agreement})


def _translation(sample: str) -> Translation:
    pairs = re.findall(r"^TEXT:\s*(.*)\n+FOL:\s*(.*)", sample, re.MULTILINE)
    if len(pairs) < 2:
        raise LogicError("There is no premise.")
    *premises, conclusion = (sentence for sentence, _ in pairs)
    argument = Argument(" ".join([*premises, conclusion]), tuple(premises), conclusion)
    return checked(Translation(argument, tuple(parse(formula) for _, formula in pairs)))
