"""From a translation to a finding: the solver, with background knowledge where it is needed."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from ..english.words import words
from ..explain.conventions import other_readings, with_exclusive_or
from ..judges.charity import charitable_proof
from ..judges.discovery import discover
from ..judges.link import facts_about, is_noun_subclass_rule, one_way
from ..judges.novelty import new_idea
from ..judges.vetting import objection
from ..logic.formula import Atom, ForAll, Formula, Implies
from ..logic.translation import Rule, Source, Translation
from ..logic.walk import symbols
from ..solver import Status, time_limit
from ..solver.finding import Finding, solve
from .case import Case

CHARITABLE = "The conclusion follows only with an assumption about the wording, which could not be verified."
_LONG = 3  # premises
_LEAST_SECONDS_TO_VET = 2.0


class Reasoner:
    """`refused` has the readings of the links that a judge has turned down."""

    def __init__(self, case: Case, refused: Collection[str] = ()) -> None:
        self.options, self.journal, self.corrections = case.plan.options, case.journal, case.corrections
        self._has_a_judge, self._refused = case.plan.is_strong, refused

    def __call__(self, written: Translation, proposals: Sequence[Formula] = ()) -> Finding:
        """`proposals` are rules from an LLM, which count only if they pass the vetting."""
        translation = self._read_exclusively(written) if self.options.either_or == "exclusive" else written
        facts = self.corrections.aligned_facts(translation)
        self.journal.announce("Solving")
        finding = self._solve(translation, [Rule(fact, "user") for fact in facts])
        granted = [
            p for p in translation.postulates if self.options.assumptions or not is_noun_subclass_rule(p, translation)
        ]
        source: Source = "grammar" if translation.is_by_grammar or translation.is_exact else "llm"
        postulates = self._allowed([Rule(postulate, source) for postulate in granted], translation)
        if finding.status is Status.NEITHER and postulates:
            finding = self._with_postulates(finding, postulates)
        if translation.is_exact:
            return replace(finding, written=written, notes=written.notes)
        # In a longer text, no link of meaning reaches a conclusion that has several ideas of its own.
        is_long = len(translation.premises) >= _LONG and not (proposals or facts)
        if finding.status is Status.NEITHER and is_long and new_idea(translation, least_words=2):
            finding = replace(finding, is_coarse=True)
        elif finding.status is Status.NEITHER and self.options.assumptions:
            # Trusted facts count as premises when an assumption is vetted.
            informed = replace(translation, formulas=(*translation.premises, *facts, translation.conclusion))
            finding = self._with_word_meaning(finding, informed, proposals)
        return replace(finding, written=written, notes=(*written.notes, *other_readings(finding, written)))

    def _with_word_meaning(self, finding: Finding, informed: Translation, proposals: Sequence[Formula]) -> Finding:
        translation = finding.translation
        assert translation
        self.journal.announce("Looking for word meaning")
        seconds = max(self.options.solver_timeout, _LEAST_SECONDS_TO_VET)
        with time_limit(seconds):
            proposed = self._allowed(self._vetted(proposals, informed), translation)
        if proposed and (finding := self._solve(translation, [*finding.rules, *proposed])).status is not Status.NEITHER:
            return finding
        with time_limit(seconds) as allowance:
            assumed = [rule for rule in finding.rules if rule.source != "user"]
            found = self._allowed(discover(informed, assumed, self.journal), translation)
        finding = self._solve(translation, [*finding.rules, *found]) if found else finding
        if finding.status is Status.NEITHER and allowance.left <= 0:
            return finding.undecided(
                f"The solver could not check the assumptions about word meaning within {seconds:g} s."
            )
        return finding

    def with_charity(self, finding: Finding) -> Finding:
        """A counter-model that a likely reading would rule out earns no verdict."""
        translation = finding.translation
        if not (translation and finding.status is Status.NEITHER and self.options.assumptions) or finding.is_coarse:
            return finding
        known = [rule.formula for rule in finding.rules]
        with time_limit(max(self.options.solver_timeout, _LEAST_SECONDS_TO_VET)):
            needed = charitable_proof(translation, known, lambda rule: self._is_barred(rule, translation))
        return replace(finding.undecided(CHARITABLE), follows_if=tuple(needed)) if needed else finding

    def _read_exclusively(self, written: Translation) -> Translation:
        """A person's own formulas stay as they are."""
        pairs = zip(written.formulas, with_exclusive_or(written).formulas, strict=True)
        own = self.corrections.formulas.values()
        return replace(written, formulas=tuple(plain if plain in own else other for plain, other in pairs))

    def _allowed(self, rules: Sequence[Rule], translation: Translation) -> list[Rule]:
        return [rule for rule in rules if not self._is_barred(rule.formula, translation)]

    def _is_barred(self, rule: Formula, translation: Translation) -> bool:
        return self.corrections.rejects(rule) or (bool(self._refused) and translation.reading(rule) in self._refused)

    def assume(self, finding: Finding, rules: Sequence[Rule]) -> Finding:
        """The finding with further rules, which a judge has verified."""
        assert finding.translation
        solved = self._solve(finding.translation, [*finding.rules, *rules])
        return replace(solved, written=finding.written, notes=finding.notes).unless(finding.translation.flaws)

    def _solve(self, translation: Translation, rules: Sequence[Rule]) -> Finding:
        return solve(translation, rules, self.options.solver_timeout, self.journal)

    def _with_postulates(self, plain: Finding, rules: Sequence[Rule]) -> Finding:
        """A conclusion cannot be proved by what its own wording takes for granted."""
        assert plain.translation
        finding = self._solve(plain.translation, [*plain.rules, *rules])
        if finding.status is Status.INCONSISTENT and (
            general := [r for r in rules if r in finding.used_rules and isinstance(r.formula, ForAll | Implies)]
        ):
            # "Sea lions are not lions": what the premises say outranks what the wording suggests.
            return self._with_postulates(plain, [rule for rule in rules if rule not in general])
        given = set().union(*map(symbols, plain.translation.premises)) - set(symbols(plain.translation.conclusion))
        facts = (rule.formula for rule in finding.used_rules if isinstance(rule.formula, Atom))
        is_presupposed = any(given.intersection(symbols(term)) for fact in facts for term in fact.args)  # by a premise
        # To speak of the fireworks says nothing of whether there will be any.
        is_presupposed &= finding.status is Status.VALID and "will" not in words(plain.translation.argument.conclusion)
        is_earned = finding.used_premises or is_presupposed or any(r.source == "user" for r in finding.used_rules)
        return plain if finding.status in (Status.VALID, Status.REFUTED) and not is_earned else finding

    def _vetted(self, proposals: Sequence[Formula], translation: Translation) -> list[Rule]:
        accepted: list[Formula] = []
        for proposal in dict.fromkeys(way for each in proposals for way in one_way(each)):
            if self._is_barred(proposal, translation):
                continue
            fault = objection(proposal, translation, accepted, has_a_judge=self._has_a_judge)
            self.journal.record("assumption", source="llm", rule=translation.reading(proposal), objection=fault)
            if not fault:
                accepted.append(proposal)
        return [Rule(each, "llm", tuple(at for at, _ in facts_about(each, translation))) for each in accepted]
