"""Self-consistency: candidates are grouped by equivalence, and the groups vote."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, replace

from ..logic.formula import LogicError
from ..logic.translation import Translation
from ..result import Agreement
from ..solver import Status, equivalent
from ..solver.finding import PROOFS, Finding
from .trust import Trust


@dataclass
class _Group:
    finding: Finding
    translation: Translation | None
    size: int = 1


class Ballot:
    """Without a policy of `trust`, all votes count alike."""

    def __init__(self, trust: Trust | None = None) -> None:
        self._trust = trust
        self._draft: Finding | None = None
        self._groups: list[_Group] = []

    def join(self, translation: Translation | None, status: Status | None = None) -> bool:
        """Count a candidate with an equivalent one that has been decided, and as `status` if that is given."""
        for group in self._groups:
            decided = group.finding.status is not Status.UNKNOWN and status in (None, group.finding.status)
            if decided and are_equivalent(translation, group.translation):
                group.size += 1
                return True
        return False

    def add(self, finding: Finding) -> None:
        translation = finding.written or finding.translation
        if finding.status is Status.UNKNOWN or not self.join(translation, finding.status):
            self._groups.append(_Group(finding, translation))

    def add_draft(self, finding: Finding, *, audited: bool = True) -> None:
        """The grammar's vote. A proof that was not read back counts only if nothing speaks against it."""
        if finding.status in PROOFS and not audited and self._votes[Status.NEITHER]:
            finding = finding.undecided("The grammar's proof could not be read back.")
        self._draft = finding
        self._groups.append(_Group(finding, finding.translation))

    def is_settled(self, samples: int) -> bool:
        """Two candidates agree on a proof, or one reading has the majority of all the samples."""
        decided = [group for group in self._groups if group.finding.status is not Status.UNKNOWN]
        return any(self._votes[status] >= 2 for status in PROOFS) or any(2 * g.size > samples for g in decided)

    def needs_more(self, draft: Finding | None) -> bool:
        """After one candidate: it settled nothing, or the draft disagrees in a way that a vote could change."""
        statuses = {group.finding.status for group in self._groups}
        is_doubted = draft is not None and bool(draft.follows_if) and statuses == {Status.NEITHER}
        is_opposed = draft is not None and draft.status in PROOFS and draft.status not in statuses
        return statuses == {Status.UNKNOWN} or is_doubted or is_opposed

    @property
    def _votes(self) -> Counter[Status]:
        return Counter(group.finding.status for group in self._groups for _ in range(group.size))

    @property
    def agreement(self) -> Agreement:
        votes = {str(status): count for status, count in self._votes.items()}
        return Agreement(candidates=self._votes.total(), distinct=len(self._groups), votes=votes)

    def outcome(self) -> Finding:
        """Mistranslation mostly loses proofs, so a proof that passed its audit outvotes "does not follow"."""
        votes = self._votes
        proofs = sorted((status for status in PROOFS if votes[status]), key=lambda status: -votes[status])
        winner = proofs[0] if proofs else Status.NEITHER if votes[Status.NEITHER] else Status.UNKNOWN
        spurious = [group.finding for group in self._groups if group.finding.is_spurious]
        is_audited = any(g.finding.status is Status.NEITHER and g.finding is not self._draft for g in self._groups)
        if spurious and not proofs and not is_audited and self._trust and self._trust.model_leads:
            return spurious[0]  # The draft's counter-model is no better than the one that was rejected.
        contenders = [group for group in self._groups if group.finding.status is winner]
        if self._trust and not self._trust.model_leads and self._draft and self._draft.status is winner:
            contenders = [group for group in contenders if group.finding is self._draft]
        finding = max(
            contenders, key=lambda g: (g.size, bool(g.finding.gap), bool(g.translation), -len(g.finding.used_rules))
        ).finding
        if (votes[Status.VALID] and votes[Status.REFUTED]) or (
            len(proofs) > 1 and votes[proofs[0]] == votes[proofs[1]]
        ):
            return finding.undecided(f"The translations disagree: the solver found {' and '.join(proofs)}.")
        if self._trust and (instead := self._trust.objection(finding, self._draft)):
            return instead
        if proofs and votes[Status.NEITHER]:
            note = (
                f"In {votes[Status.NEITHER]} of {votes.total()} translations, the premises leave the conclusion open."
            )
            return replace(finding, notes=(*finding.notes, note))
        return finding


def are_equivalent(one: Translation | None, other: Translation | None) -> bool:
    if not (one and other):
        return False
    with suppress(LogicError):  # One name with two arities: different vocabularies.
        return len(one.formulas) == len(other.formulas) and all(map(equivalent, one.formulas, other.formulas))
    return False
