"""From a translation to a finding: the solver, with background knowledge where it is needed."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from ..knowledge.discovery import discover
from ..knowledge.vetting import objection
from ..logic.formula import ForAll, Formula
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
        rules = [Rule(postulate, "grammar") for postulate in translation.postulates]
        if finding.status is Status.NEITHER and rules:
            finding = self._with_postulates(finding, rules)
            rules = list(finding.rules)
        if finding.status is Status.NEITHER and self.options.assumptions:
            self.journal.announce("Looking for word meaning")
            if proposed := self._vetted(proposals, translation):
                rules += proposed
                finding = self._solve(translation, rules)
            if finding.status is Status.NEITHER and (found := discover(translation, rules, self.journal)):
                finding = self._solve(translation, [*rules, *found])
        return replace(finding, written=written, notes=tuple(other_readings(finding, written)))

    def _solve(self, translation: Translation, rules: Sequence[Rule]) -> Finding:
        return solve(translation, rules, self.options.solver_timeout, self.journal)

    def _with_postulates(self, plain: Finding, rules: Sequence[Rule]) -> Finding:
        """A conclusion cannot be proved by what its own wording takes for granted."""
        assert plain.translation
        finding = self._solve(plain.translation, rules)
        if finding.status is Status.INCONSISTENT and (
            general := [r for r in finding.used_rules if isinstance(r.formula, ForAll)]
        ):
            # "Sea lions are not lions": what the premises say outranks what the wording suggests.
            return self._with_postulates(plain, [rule for rule in rules if rule not in general])
        return plain if finding.status in (Status.VALID, Status.REFUTED) and not finding.used_premises else finding

    def _vetted(self, proposals: Sequence[Formula], translation: Translation) -> list[Rule]:
        accepted: list[Formula] = []
        for proposal in dict.fromkeys(proposals):
            fault = objection(proposal, translation, accepted)
            self.journal.record("assumption", source="llm", rule=translation.reading(proposal), objection=fault)
            if not fault:
                accepted.append(proposal)
        return [Rule(formula, "llm") for formula in accepted]
