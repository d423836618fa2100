"""From a translation to a finding: the solver, with background knowledge where it is needed."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from ..knowledge.discovery import discover
from ..knowledge.vetting import objection
from ..logic.formula import Formula
from ..options import Options
from ..solver import Status
from ..trace import Journal
from ..translation import Rule, Translation
from ..verdict.finding import Finding, solve
from ..verdict.readings import other_readings, with_exclusive_or


@dataclass(frozen=True)
class Reasoner:
    options: Options
    journal: Journal

    def __call__(self, written: Translation, proposals: Sequence[Formula] = ()) -> Finding:
        """`proposals` are rules from an LLM, which count only if they pass the vetting."""
        translation = with_exclusive_or(written) if self.options.either_or == "exclusive" else written
        self.journal.announce("Solving")
        finding = self._solve(translation, [])
        if finding.status is Status.NEITHER and self.options.assumptions:
            self.journal.announce("Looking for word meaning")
            rules = self._vetted(proposals, translation)
            finding = self._solve(translation, rules) if rules else finding
            if finding.status is Status.NEITHER:
                found = discover(translation, rules, self.journal)
                finding = self._solve(translation, [*rules, *found]) if found else finding
        return replace(finding, written=written, notes=tuple(other_readings(finding, written)))

    def _solve(self, translation: Translation, rules: Sequence[Rule]) -> Finding:
        return solve(translation, rules, self.options.solver_timeout, self.journal)

    def _vetted(self, proposals: Sequence[Formula], translation: Translation) -> list[Rule]:
        accepted: list[Formula] = []
        for proposal in dict.fromkeys(proposals):
            fault = objection(proposal, translation, accepted)
            self.journal.record("assumption", source="llm", rule=translation.reading(proposal), objection=fault)
            if not fault:
                accepted.append(proposal)
        return [Rule(formula, "llm") for formula in accepted]
