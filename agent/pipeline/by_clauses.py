"""The clause reader's finding: the solver, with the links between whole clauses that a judge grants."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from ..clauses.kinds import kinds
from ..clauses.links import Links
from ..clauses.pairing import Pair, pairs
from ..clauses.reader import Reading
from ..clauses.roughness import rough_clause
from ..judges.judge import Judge, NliJudge
from ..logic.translation import Rule
from ..models.failures import NoAnswerError
from ..solver import Status
from ..solver.finding import Finding, solve
from .case import Case
from .counter_model import CounterModel
from .reasoning import CHARITABLE

_REFERRALS = 2


class ClauseReasoner:
    """NLI is asked first, being quick. A `better` judge gets the questions that NLI leaves open."""

    def __init__(self, reading: Reading, case: Case, better: Judge | None = None) -> None:
        self._reading, self._case, self._better, self._kinds = reading, case, better, kinds(reading)
        self._links = Links(reading, NliJudge())
        self._undecided: Sequence[Pair] = []  # those on which the last outcome turned
        self._has_lost_a_link = False
        self._given = [
            *(Rule(each, "user") for each in case.corrections.aligned_facts(reading.translation)),
            *(Rule(each, "grammar") for each in reading.translation.postulates),
            *self._kinds.named,
        ]

    def __call__(self) -> Finding | None:
        """None if it has nothing to add to the grammar's."""
        links, finding = self._links, self._solve()
        if not self._reading.rules and sum(bool(each.amounts) for each in self._reading.atoms) > 2:
            return None  # It may be a sum.
        steps = [lambda: links.compare(pairs(self._reading, self._kinds.settled)), links.look_again]
        for step in steps if self._case.plan.options.assumptions else ():
            if finding.status is Status.NEITHER:
                self._case.journal.announce("Comparing the clauses")
                step()
                finding = self._solve()
        outcome = self._outcome(finding)
        for _ in range(_REFERRALS if self._better else 0):
            if self._better and (fresh := [each for each in self._undecided if each not in links.referred]):
                self._case.journal.announce("Judging the links of meaning")
                with suppress(NoAnswerError):
                    links.refer(fresh, self._better)
                outcome = self._outcome(self._solve())
        return outcome

    def _outcome(self, finding: Finding) -> Finding | None:
        self._undecided = []
        if finding.status is not Status.NEITHER:
            is_earned = finding.status in (Status.VALID, Status.REFUTED) and finding.used_premises
            is_ruled = self._reading.rules != {len(self._reading.translation.premises)}  # Facts give no standing rule.
            is_excluded = finding.status is Status.REFUTED and rough_clause(self._reading)
            return finding if is_earned and is_ruled and not is_excluded else None
        if not self._case.plan.options.assumptions:
            return None
        links = [each for each in self._links.found if not each.is_sure]
        doubtful = [*(each.rule for each in links), *self._kinds.likely]
        charitable = self._solve(doubtful) if doubtful else finding
        if charitable.status is Status.VALID and charitable.used_premises:
            needed = tuple(each for each in charitable.used_rules if each in doubtful)
            self._undecided = [each.pair for each in links if each.rule in needed]
            return replace(finding.undecided(CHARITABLE), follows_if=needed)
        if self._has_lost_a_link:
            return None
        known = [each.formula for each in (*self._given, *self._kinds.likely)]
        outcome, self._undecided = CounterModel(finding, self._links, known, self._kinds.settled).weighed()
        return outcome

    def _solve(self, further: Sequence[Rule] = ()) -> Finding:
        translation, sure = self._reading.translation, (each.rule for each in self._links.found if each.is_sure)
        rules = dict.fromkeys([*self._given, *sure, *further])
        allowed = [each for each in rules if not self._is_rejected(each)]
        self._has_lost_a_link |= len(allowed) < len(rules)
        finding = solve(translation, allowed, self._case.plan.options.solver_timeout, self._case.journal)
        if self._links.has_compared_amounts and finding.status is Status.NEITHER:  # which the grammar could not
            translation = replace(
                translation, flaws=tuple(each for each in translation.flaws if not each.is_beyond_logic)
            )
        return replace(finding, written=translation)

    def _is_rejected(self, rule: Rule) -> bool:
        """The user may have met it in the grammar's symbols."""
        corrections = self._case.corrections
        is_assumed = corrections.rejected and rule.source != "user"
        return bool(is_assumed) and corrections.rejects_in_words(rule.formula, self._reading.translation)
