"""Self-consistency: candidates are grouped by equivalence, and the groups vote."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, replace

from ..logic.formula import LogicError
from ..logic.translation import Translation
from ..result import Agreement
from ..solver import Status, equivalent
from ..solver.finding import PROOFS, Finding
from .case import Candidate, Rulings
from .plan import Plan, Source, Turn, proves_as_stated


@dataclass
class _Group:
    candidate: Candidate
    finding: Finding
    size: int = 1


class Ballot:
    """All that is known of one argument's candidates. Only the pipeline's own thread changes it."""

    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._groups: list[_Group] = []
        self.first: Finding | None = None  # the grammar's, or the user's
        self.rulings = Rulings()

    def wants(self, turn: Turn) -> bool:
        """Could that turn still change the outcome?"""
        if turn.source is Source.TUNED:
            return bool(self.first and self.first.written and not proves_as_stated(self.first))
        if turn.source is not Source.LLM:
            return True
        if not self._plan.model_translates(self.first):
            return False
        return not turn.samples.start or (self._is_in_doubt() if self._plan.draws_on_demand else not self._is_settled())

    def join(self, candidate: Candidate) -> bool:
        """Count a sample with the same one, or with an equivalent one that was decided and had its links."""
        for group in (each for each in self._groups if each.candidate.source is candidate.source):
            is_covered = group.finding.status is not Status.UNKNOWN and {*candidate.links} <= {*group.candidate.links}
            is_the_same = candidate.draft and candidate.draft == group.candidate.draft
            if is_the_same or (is_covered and _are_equivalent(candidate.translation, group.finding.written)):
                group.size += 1
                return True
        return False

    def add(self, candidate: Candidate, finding: Finding, rulings: Rulings) -> None:
        self.rulings = rulings
        if candidate.source is self._plan.first:
            self.first = finding
        for group in self._decided(candidate.source):
            if group.finding.status is finding.status and _are_equivalent(finding.written, group.finding.written):
                group.size += 1
                return
        self._groups.append(_Group(candidate, finding))

    @property
    def samples(self) -> list[Candidate]:
        return [group.candidate for group in self._groups if group.candidate.source is Source.LLM]

    @property
    def agreement(self) -> Agreement | None:
        """None where the grammar decided alone."""
        if self.first and len(self._groups) == 1:
            return None
        votes = _count(self._groups)
        return Agreement(
            candidates=votes.total(), distinct=len(self._groups), votes={str(k): n for k, n in votes.items()}
        )

    def outcome(self) -> Finding:
        """Mistranslation mostly loses proofs, so a proof that passed its audit outvotes "does not follow"."""
        groups = [group for group in self._groups if self._counts(group)]
        votes = _count(groups)
        proofs = sorted((status for status in PROOFS if votes[status]), key=lambda status: -votes[status])
        status = proofs[0] if proofs else Status.NEITHER if votes[Status.NEITHER] else Status.UNKNOWN
        contenders = (group for group in groups if group.finding.status is status)
        finding = max(contenders, key=self._merit).finding
        if (votes[Status.VALID] and votes[Status.REFUTED]) or (proofs[1:] and votes[proofs[0]] == votes[proofs[1]]):
            return finding.undecided(f"The translations disagree: the solver found {' and '.join(proofs)}.")
        if instead := self._plan.objection(finding, self.first):
            return instead
        if proofs and (others := votes[Status.NEITHER]):
            note = f"In {others} of {votes.total()} translations, the premises leave the conclusion open."
            return replace(finding, notes=(*finding.notes, note))
        return finding

    def _counts(self, group: _Group) -> bool:
        """Beside a strong model, only its own counter-models are audited, and so only those give a verdict."""
        is_unaudited = group.finding.status is Status.NEITHER and group.candidate.source is not Source.LLM
        return not (self._plan.is_strong and is_unaudited)

    def _merit(self, group: _Group) -> tuple[int, ...]:
        """Which of the candidates with the winning answer is shown."""
        finding, leader = group.finding, Source.LLM if self._plan.model_leads else self._plan.first
        return (
            group.candidate.source is leader,
            group.size,
            bool(finding.gap),
            bool(finding.translation),
            -len(finding.used_rules),
        )

    def _decided(self, source: Source) -> list[_Group]:
        return [g for g in self._groups if g.candidate.source is source and g.finding.status is not Status.UNKNOWN]

    def _is_settled(self) -> bool:
        """Two samples agree on a proof, or one reading has the majority of all the samples."""
        decided = self._decided(Source.LLM)
        has_a_majority = any(2 * group.size > self._plan.samples for group in decided)
        return has_a_majority or any(_count(decided)[status] >= 2 for status in PROOFS)

    def _is_in_doubt(self) -> bool:
        """After one sample: it settled nothing, or the grammar disagrees in a way that a vote could change."""
        statuses = set(_count(self._decided(Source.LLM)))
        if not (statuses and self.first):
            return not statuses
        if statuses == {Status.NEITHER}:
            return bool(self.first.follows_if)
        return self.first.is_proof and self.first.status not in statuses


def _count(groups: list[_Group]) -> Counter[Status]:
    return Counter(group.finding.status for group in groups for _ in range(group.size))


def _are_equivalent(one: Translation | None, other: Translation | None) -> bool:
    with suppress(LogicError):  # One name with two arities: different vocabularies.
        if one and other:
            return len(one.formulas) == len(other.formulas) and all(map(equivalent, one.formulas, other.formulas))
    return False
