"""Self-consistency: candidates are grouped by equivalence, and the groups vote."""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace

import dspy

from ..logic.formula import LogicError
from ..logic.translation import Translation
from ..result import Agreement
from ..solver import Status, equivalent
from ..solver.finding import PROOFS, Finding
from ..translators.draft import Draft
from .case import Candidate, Rulings
from .plan import Author, Plan, Turn, between, needs_the_clause_reader, proves_as_stated


@dataclass
class _Group:
    candidate: Candidate  # as it was first written
    finding: Finding
    size: int = 1

    def covers(self, other: Candidate) -> bool:
        """Is it the same sample, or equivalent to this one, which was decided and had its links?"""
        if other.author is not self.candidate.author:
            return False
        is_the_same = bool(other.draft and other.draft == self.candidate.draft)
        has_its_links = self.finding.status is not Status.UNKNOWN and {*other.links} <= {*self.candidate.links}
        return is_the_same or (has_its_links and _are_equivalent(other.translation, self.finding.written))


class Ballot:
    """All that is known of one argument's candidates. Only the pipeline's own thread changes it."""

    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._groups: list[_Group] = []
        self.opening: Finding | None = None  # by rules, or the user's
        self.opening_translation: Translation | None = None
        self._rulings = Rulings()

    def wants(self, turn: Turn) -> bool:
        """Could that turn still change the outcome?"""
        if turn.author is Author.TUNED:
            return bool(self.opening and self.opening.written and not proves_as_stated(self.opening))
        if turn.author is Author.CLAUSES:
            return bool(self.opening and needs_the_clause_reader(self.opening))
        if turn.author is not Author.LLM:
            return True
        if not self._plan.model_translates(self.opening):
            return False
        return not turn.samples.start or (self._is_in_doubt() if self._plan.draws_on_demand else not self._is_settled())

    def add(self, candidate: Candidate, loop: Callable[[Candidate], dspy.Prediction]) -> None:
        """Settles it in the loop. One that only repeats an earlier one shares its finding, and costs no audit."""
        if candidate.author is Author.CLAUSES:  # It has no vote, but may take the grammar's.
            if self.opening and (finding := loop(candidate).candidate.finding).translation:
                self.opening = self._groups[0].finding = between(self.opening, finding)
            return
        if not (group := next((each for each in self._groups if each.covers(candidate)), None)):
            settled = loop(replace(candidate, rulings=self._rulings)).candidate
            finding, self._rulings = settled.finding, settled.rulings
            if candidate.author is self._plan.opener:
                self.opening, self.opening_translation = finding, finding.written
            alike = (each for each in self._decided(candidate.author) if each.finding.status is finding.status)
            group = next((each for each in alike if _are_equivalent(finding.written, each.finding.written)), None)
        if group:
            group.size += 1
        else:
            self._groups.append(_Group(candidate, finding))

    @property
    def first_draft(self) -> Draft | None:
        return next((group.candidate.draft for group in self._groups if group.candidate.draft), None)

    @property
    def agreement(self) -> Agreement | None:
        """None where the grammar decided alone."""
        if self.opening and len(self._groups) == 1:
            return None
        votes = _count(self._groups)
        return Agreement(
            candidates=votes.total(), distinct=len(self._groups), votes={str(k): n for k, n in votes.items()}
        )

    def outcome(self) -> Finding:
        """Mistranslation mostly loses proofs, so a proof that passed its audit outvotes "does not follow"."""
        groups = [group for group in self._groups if self._plan.counts(group.finding, group.candidate.author)]
        votes = _count(groups)
        proofs = sorted((status for status in PROOFS if votes[status]), key=lambda status: -votes[status])
        status = proofs[0] if proofs else Status.NEITHER if votes[Status.NEITHER] else Status.UNKNOWN
        contenders = (group for group in groups if group.finding.status is status)
        finding = max(contenders, key=self._merit).finding
        if (votes[Status.VALID] and votes[Status.REFUTED]) or (proofs[1:] and votes[proofs[0]] == votes[proofs[1]]):
            return finding.undecided("The translations into logic disagree about what the premises prove.")
        if instead := self._plan.objection(finding, self.opening):
            return instead
        if proofs and (others := votes[Status.NEITHER]):
            note = f"In {others} of {votes.total()} translations, the premises leave the conclusion open."
            return replace(finding, notes=(*finding.notes, note))
        return finding

    def _merit(self, group: _Group) -> tuple[int, ...]:
        """Which of the candidates with the winning answer is shown."""
        finding, leader = group.finding, Author.LLM if self._plan.model_leads else self._plan.opener
        return (
            group.candidate.author is leader,
            group.size,
            bool(finding.translation),
            -len(finding.used_rules),
        )

    def _decided(self, author: Author) -> list[_Group]:
        return [g for g in self._groups if g.candidate.author is author and g.finding.status is not Status.UNKNOWN]

    def _is_settled(self) -> bool:
        """Two samples agree on a proof, or one reading has the majority of all the samples."""
        decided = self._decided(Author.LLM)
        has_a_majority = any(2 * group.size > self._plan.samples for group in decided)
        return has_a_majority or any(_count(decided)[status] >= 2 for status in PROOFS)

    def _is_in_doubt(self) -> bool:
        """After one sample: it settled nothing, or the grammar disagrees in a way that a vote could change."""
        if any(group.candidate.draft and group.finding.follows_if for group in self._groups):
            return False  # It was audited. Another sample would only ask the judge until it gives in.
        statuses = set(_count(self._decided(Author.LLM)))
        if not (statuses and self.opening):
            return not statuses
        if statuses == {Status.NEITHER}:
            return bool(self.opening.follows_if)
        return self.opening.is_proof and self.opening.status not in statuses


def _count(groups: list[_Group]) -> Counter[Status]:
    return Counter(group.finding.status for group in groups for _ in range(group.size))


def _are_equivalent(one: Translation | None, other: Translation | None) -> bool:
    with suppress(LogicError):  # One name with two arities: different vocabularies.
        if one and other:
            return len(one.formulas) == len(other.formulas) and all(map(equivalent, one.formulas, other.formulas))
    return False
