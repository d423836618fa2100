"""The one loop that settles a candidate, whoever translated it: solve, audit, and repair or link.

The checks have run when the Candidate was made, and the Reasoner adds the links of meaning that need no LLM.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

import dspy

from ..explain.situation import describe
from ..knowledge.link import one_way, wording
from ..logic.arithmetic import quantifies_numbers
from ..logic.formula import Formula, LogicError
from ..logic.translation import Argument, Flaw, Rule, Translation
from ..logic.unicode import to_unicode
from ..models.failures import NoAnswerError
from ..modules import CounterModelAuditor, LinkJudge, ProofAuditor, Repairer
from ..runtime.concurrency import in_background, side_by_side
from ..solver import Status
from ..solver.finding import Finding, undecided
from ..translators.name_types import parsed
from .case import Candidate, Case, Rulings
from .plan import Author
from .reasoning import Reasoner

_MAX_FACTS = 40
_REWORDINGS = 2  # sets of links that a small judge is shown
_NO_LINK = "The model holds the counter-example impossible, but no link of meaning that rules it out was verified."


@dataclass(frozen=True)
class _Review:
    """What one pass found, and what the next should do about it."""

    finding: Finding
    rulings: Rulings
    problems: Sequence[str] = ()  # to repair
    links: Sequence[Formula] = ()  # to try


class Loop(dspy.Module):
    def __init__(self) -> None:
        self.repair = Repairer()
        self.judge = LinkJudge()
        self.audit_proof = ProofAuditor()
        self.audit_counter_model = CounterModelAuditor()

    def forward(self, candidate: Candidate, argument: Argument, case: Case, rulings: Rulings) -> dspy.Prediction:
        """Gives the candidate's `finding`, undecided unless it passed its checks and its audit, and the `rulings`."""
        rounds, new_links = case.plan.options.rounds, 0
        review = _Review(undecided(candidate.reason), rulings)
        try:
            for _ in range(3 * rounds + 1):  # In each round: a repair, new links, and a refusal of one.
                refused = review.rulings.refused
                review = self._solve(candidate, case, review.rulings)
                if not review.problems:
                    review = self._audit(review, candidate, case)
                if not candidate.draft:  # Only an LLM can be asked to do better.
                    break
                if review.problems and candidate.repairs < rounds:
                    before, candidate = candidate, self._repair(candidate, argument, review.problems, case)
                    if candidate.draft == before.draft and _hints(candidate, case) == _hints(before, case):
                        break
                elif review.links and new_links < rounds:
                    candidate, new_links = candidate.with_links(review.links), new_links + 1
                elif review.problems or review.rulings.refused == refused:
                    break  # Otherwise a link was refused, and the next pass does without it.
        except NoAnswerError as error:
            finding = review.finding
            is_kept = finding.follows_if and not case.plan.model_leads  # It only lacks a small judge's word.
            review = replace(review, finding=finding if is_kept else finding.undecided(str(error)))
        return dspy.Prediction(finding=review.finding, rulings=review.rulings)

    def _solve(self, candidate: Candidate, case: Case, rulings: Rulings) -> _Review:
        """The solver's finding with links of meaning, unless a flaw that the checks found could have caused it."""
        if not (candidate.translation and candidate.translator):
            return _Review(undecided(candidate.reason), rulings, candidate.errors)
        reason, translation = Reasoner(case, rulings.refused), candidate.translation
        hints = _hints(candidate, case)
        translation = replace(translation, flaws=tuple(flaw for flaw in translation.flaws if flaw not in hints))
        try:
            solved = reason(translation, candidate.links)
        except LogicError as error:
            if candidate.author is case.plan.opener:  # The user's knowledge does not fit.
                raise
            return _Review(undecided(candidate.reason), rulings, [str(error)])
        finding = candidate.translator.vet(solved)
        if candidate.author is Author.GRAMMAR:
            finding = reason.with_charity(finding)
        if not candidate.draft:
            return _Review(finding, rulings)
        problems = _messages(translation.flaws) if solved.blocking(translation.flaws) else _out_of_reach(solved)
        return _Review(finding, rulings, problems)

    def _audit(self, review: _Review, candidate: Candidate, case: Case) -> _Review:
        finding, plan = review.finding, case.plan
        hints = _hints(candidate, case)
        if finding.is_proof and plan.audits_proof(candidate.author):
            return self._read_back(review, hints, case)
        if finding.status is Status.NEITHER and candidate.draft and plan.options.rounds:
            return self._imagine(review, candidate, hints, case)
        if plan.judges_rewordings(finding):
            return self._judge_rewordings(review, case)
        return replace(review, finding=finding.unless(hints))  # With no audit to overrule them, hints count.

    def _read_back(self, review: _Review, hints: Sequence[Flaw], case: Case) -> _Review:
        """Audits a proof: its formulas against their sentences, and beside that each link away from the argument."""
        finding, rulings = review.finding, review.rulings
        written = finding.written  # The other reading of "either … or" is the user's choice, and no mistranslation.
        assert written
        case.journal.announce("Reading the proof back")
        assumed = [rule for rule in finding.used_rules if rule.source != "user" and case.plan.is_strong]
        flaws, refused = rulings.against(written), []
        if not finding.blocking(flaws):
            links = [rule for rule in assumed if rule.source != "grammar" and rule.formula not in written.postulates]
            judging = in_background(partial(self._refused, links, written))
            audit = self.audit_proof(written, finding.used_sentences, [rule.formula for rule in assumed], hints)
            flaws, refused = audit.flaws, [*audit.unsound, *judging.result()]
        case.journal.record("audit", subject="proof", problems=_messages(flaws))
        rulings = _with_refusals(rulings.plus(written, flaws), refused, written, case)
        if blocking := finding.blocking(flaws):
            return _Review(finding.blocked_by(blocking[0]), rulings, _messages(flaws))
        if refused:
            finding = finding.undecided(
                f"The proof needs an assumption that was refused: {written.reading(refused[0])}"
            )
        return _Review(finding, rulings)

    def _imagine(self, review: _Review, candidate: Candidate, hints: Sequence[Flaw], case: Case) -> _Review:
        """Audits a counter-model: could that situation occur? If not, a formula is wrong or a link is missing."""
        finding, written = review.finding, review.finding.written
        assert written
        case.journal.announce("Auditing the counter-example")
        situation = [fact.reading for fact in describe(finding).facts][:_MAX_FACTS]
        granted = {rule.formula for rule in finding.rules}
        refused = [to_unicode(way) for link in candidate.links for way in one_way(link) if way not in granted]
        audit = self.audit_counter_model(written.argument, candidate.draft, situation, refused, hints)
        case.journal.record("audit", subject="counter-model", situation=situation, **audit.toDict())
        if audit.is_possible:
            finding = replace(finding, gap=audit.gap, lacks_no_premise=case.plan.is_strong and not audit.gap)
            if written.likely:  # That a judge finds one no matter of word meaning makes it no less likely.
                refusals = review.rulings.refused - set(map(written.reading, written.likely))
                finding = Reasoner(case, refusals).with_charity(finding, is_judged=True)
            return replace(review, finding=finding)
        if audit.mistranslation:
            finding = finding.undecided(f"The translation cannot be trusted. {audit.mistranslation}")
            return replace(review, finding=finding, problems=[audit.mistranslation])
        links = [link for link in parsed(audit.links) if link not in candidate.links]
        may_try_again = case.plan.is_strong or not refused
        return replace(review, finding=finding.undecided(_NO_LINK), links=links if may_try_again else ())

    def _judge_rewordings(self, review: _Review, case: Case) -> _Review:
        """A proof if a small judge accepts the links in `follows_if`, or others. Its refusal earns no `fallacy`."""
        pending, rulings = review.finding, review.rulings
        for _ in range(min(case.plan.options.rounds + 1, _REWORDINGS)):
            if not (case.plan.judges_rewordings(pending) and (translation := pending.translation)):
                break
            case.journal.announce("Judging the links of meaning")
            refused = self._refused(pending.follows_if, translation)
            reason = Reasoner(case, (rulings := _with_refusals(rulings, refused, translation, case)).refused)
            if not refused:
                return _Review(reason.assume(pending, [replace(r, source="llm") for r in pending.follows_if]), rulings)
            pending = reason.with_charity(reason.assume(pending, []), is_judged=True)
        return _Review(review.finding, rulings)

    def _refused(self, rules: Sequence[Rule], translation: Translation) -> list[Formula]:
        """The links that the judge does not accept."""
        verdicts = side_by_side(lambda rule: self.judge(*wording(rule.formula, translation)).holds, rules)
        return [rule.formula for rule, holds in zip(rules, verdicts, strict=True) if not holds]

    def _repair(self, candidate: Candidate, argument: Argument, problems: Sequence[str], case: Case) -> Candidate:
        assert candidate.draft
        case.journal.announce("Repairing the translation")
        draft = self.repair(argument.sentences, candidate.draft, list(problems)).draft
        case.journal.record("repair", problems=problems, before=candidate.draft.formulas, after=draft.formulas)
        repaired = Candidate.of(Author.LLM, draft, argument, case.journal)
        return replace(repaired.with_links(candidate.links), repairs=candidate.repairs + 1)


def _hints(candidate: Candidate, case: Case) -> list[Flaw]:
    """The flaws that a strong model's audit may overrule: mere counts, and after one repair any that a check found."""
    if not (case.plan.is_strong and candidate.draft and candidate.translation):
        return []
    return [flaw for flaw in candidate.translation.flaws if flaw.is_a_count or candidate.repairs]


def _out_of_reach(finding: Finding) -> list[str]:
    """Why the solver gave no answer, if other formulas for the same sentences might get one."""
    if finding.status is not Status.UNKNOWN:
        return []
    if any(map(quantifies_numbers, finding.problem.formulas)):
        return [
            "No variable may range over numbers or times. Say it of things or events, which have those as measures."
        ]
    return list(filter(None, [finding.problem.obstacle]))


def _with_refusals(rulings: Rulings, links: Sequence[Formula], translation: Translation, case: Case) -> Rulings:
    for link in links:
        objection = "it does not hold by the meaning of its words alone"
        case.journal.record("assumption", source="judge", rule=translation.reading(link), objection=objection)
    return rulings.plus(translation, links=links)


def _messages(flaws: Sequence[Flaw]) -> list[str]:
    return [f"Sentence {flaw.sentence + 1}: {'. '.join(filter(None, [flaw.message, flaw.advice]))}" for flaw in flaws]
