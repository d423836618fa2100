"""The clause reader's finding: the solver, with the links between whole clauses that a judge grants."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import combinations, product

from ..clauses.alignment import aligned
from ..clauses.guards import changes_the_claim
from ..clauses.kinds import kinds
from ..clauses.links import Links
from ..clauses.pairing import Pair, pairs
from ..clauses.reader import Reading
from ..clauses.roughness import hidden_rule, rough_clause
from ..english.negation import denials
from ..english.quantities import find_quantities
from ..english.words import among, content_stems
from ..explain.faults import formal_fault
from ..judges.judge import Judge, NliJudge
from ..logic.formula import Formula
from ..logic.translation import Rule
from ..models.failures import NoAnswerError
from ..solver import Status, entails, satisfiable
from ..solver.finding import Finding, solve
from .case import Case
from .reasoning import CHARITABLE
from .second_opinion import opinion_of

_MAX_LOOSE, _MAX_GUESSES, _REFERRALS = 4, 2, 2
# NLI misses most inferences from a rule, so there a little belief is much.
_MAY_BE_RETOLD, _MAY_FOLLOW = 0.5, 0.05
_FEW = 3  # premises. Of more, a judge's no says nothing.
_NOT_READ = "The condition or choice inside “{}” was not read."


class ClauseReasoner:
    """NLI is asked first, being quick. A `better` judge gets the questions that NLI leaves open."""

    def __init__(self, reading: Reading, case: Case, better: Judge | None = None) -> None:
        self._reading, self._case, self._better, self._kinds = reading, case, better, kinds(reading)
        self._links = Links(reading, NliJudge())
        self._undecided: list[Pair] = []  # those on which the last outcome turned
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
        return self._earned(finding)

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

    def _earned(self, finding: Finding) -> Finding | None:
        """A counter-model counts if it shows a known fault, or if it stays whatever the unmatched clauses mean."""
        reading, links = self._reading, self._links
        if self._has_lost_a_link:
            return None
        has_rules, rough = bool(reading.rules - {len(reading.translation.premises)}), rough_clause(reading)
        if hidden := hidden_rule(reading) or (None if has_rules else rough):
            return finding.undecided(_NOT_READ.format(hidden.text))
        if not has_rules:
            return self._without_rules(finding)
        near = [each for each in links.alike if not links.are_apart(each[0])]
        if near and self._follows(near):
            return self._turning_on(
                [pair for pair, _ in reversed(near) if not links.is_granted(pair)] or [near[-1][0]], finding
            )
        *premises, conclusion = aligned(reading, links.alike)
        premises += self._known
        is_open = not (self._follows(links.alike) or entails(premises, conclusion))
        if is_open and (fault := formal_fault(premises, conclusion)):
            return replace(finding, fault=fault)
        if rough:
            return finding.undecided(_NOT_READ.format(rough.text))
        placed = {
            each for pair in (*(pair for pair, _ in links.alike), *links.apart) for each in (pair.given, pair.then)
        }
        placed |= {*self._kinds.settled, *filter(reading.is_repeated, reading.atoms)}
        if not placed or reading.unread:
            return self._doubted(finding) if self._is_open or links.may_have_missed_one else None
        loose = [each for each in links.asked if each.is_closest and not {each.given, each.then} <= placed]
        loose = [each for each in loose if each.is_of_one_matter or not (each.given.is_kind or each.then.is_kind)]
        loose = [each for each in loose if each not in links.unrelated]
        loose = [each for each in loose if not (links.are_apart(each) or changes_the_claim(each))][:_MAX_LOOSE]
        for count in range(1, min(len(loose), _MAX_GUESSES) + 1):
            for guessed, signs in product(combinations(loose, count), product((True, False), repeat=count)):
                guesses = list(zip(guessed, signs, strict=True))
                is_open = all(links.may_agree(pair) for pair, agree in guesses if agree)
                if is_open and self._follows([*near, *guesses]):
                    return self._turning_on(guessed, finding)
        may_be_missed = links.may_have_missed_one and not links.by_form
        is_earned = not (may_be_missed or self._is_open or self._is_long_and_loose) or self._has_a_likely_fault(loose)
        return finding if is_earned else self._doubted(finding) or finding

    @property
    def _is_open(self) -> bool:
        """Are a clause of the conclusion and one that the premises offer both without a match?"""
        last, unmatched = len(self._reading.translation.premises), self._links.unmatched
        claimed = [each for each in unmatched if each.sentence == last and not each.is_kind]
        offered = [each for each in unmatched if each.sentence != last and True in self._reading.signs[each]]
        return any(not other.stems < one.stems for one, other in product(claimed, offered))

    @property
    def _is_long_and_loose(self) -> bool:
        """It has clauses left over on both sides of a proof, and its conclusion has no word of its own."""
        argument = self._reading.translation.argument
        sides = {sign for each in self._links.unmatched for sign in self._reading.signs[each]}
        is_in_their_words = set(content_stems(argument.conclusion)) <= set(content_stems(" ".join(argument.premises)))
        return len(argument.premises) > _FEW and len(sides) == 2 and is_in_their_words

    def _has_a_likely_fault(self, loose: Sequence[Pair]) -> bool:
        """If a missed link were granted, the argument would show a formal fault, which fools the judge too."""
        links = self._links
        missed = [each for each in (*loose, *links.apart) if each in links.asked and each.is_closest]
        for pair in [each for each in missed if links.may_agree(each)][:_MAX_LOOSE]:
            *premises, conclusion = aligned(self._reading, [*links.alike, (pair, True)])
            if not entails(premises + self._known, conclusion) and formal_fault(premises + self._known, conclusion):
                return True
        return False

    def _doubted(self, finding: Finding) -> Finding | None:
        """A counter-model may rest on a link that the judge missed between two clauses, and sees in the whole."""
        if not self._is_long_and_loose and opinion_of(self._reading.translation.argument, NliJudge()) < _MAY_FOLLOW:
            return None
        return finding.undecided("Some clauses could not be matched, and the conclusion may follow by their meaning.")

    def _turning_on(self, open_pairs: Sequence[Pair], finding: Finding) -> Finding:
        self._undecided = list(open_pairs[:_MAX_GUESSES])
        one, other = (each.rstrip(".") for each in open_pairs[0].wording)
        return finding.undecided(f"It turns on whether “{one}” settles whether “{other}”. That could not be verified.")

    def _without_rules(self, finding: Finding) -> Finding | None:
        """The grammar knows more of such an argument, unless the judge is sure of it."""
        argument = self._reading.translation.argument
        told = " ".join(argument.premises)
        given = [each for each in self._reading.atoms if each.sentence < len(argument.premises)]
        if any(len(each.amounts) == 1 for each in given) and find_quantities(argument.conclusion):
            return None  # The grammar has compared them, which no judge can.
        if "cause" not in among(argument.conclusion, "logical"):  # A judge takes "after" for "because".
            is_reworded = not set(content_stems(argument.conclusion)) <= set(content_stems(told))
            if len(argument.premises) > 1 and self._is_open and (doubted := self._doubted(finding)):
                return doubted
            if is_reworded and not self._links.apart and opinion_of(argument, NliJudge()) >= _MAY_BE_RETOLD:
                return finding.undecided("The conclusion may only say in other words what the premises say.")
        is_denied = len(self._reading.atoms) == 2 and any(not agree for _, agree in self._links.alike)
        return finding if is_denied and not denials(f"{told} {argument.conclusion}") else None

    @property
    def _known(self) -> list[Formula]:
        return [each.formula for each in (*self._given, *self._kinds.likely)]

    def _follows(self, alike: Sequence[tuple[Pair, bool]]) -> bool:
        *premises, conclusion = aligned(self._reading, alike, (each.rule.formula for each in self._links.found))
        return bool(entails([*premises, *self._known], conclusion) and satisfiable([*premises, *self._known]))
