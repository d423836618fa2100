"""What the loop does with an argument's formulas, whoever wrote them: solve, audit, and repair or link.

The checks have run when the Candidate was written, and the Reasoner adds the links of meaning that need no LLM.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

import dspy

from ..explain.plain_english import PlainEnglish
from ..explain.situation import describe
from ..judges.judge import LlmJudge
from ..judges.link import one_way, wording
from ..logic.arithmetic import quantifies_numbers
from ..logic.formula import Formula, LogicError
from ..logic.translation import Flaw, Rule, Translation
from ..logic.unicode import to_unicode
from ..models.failures import NoAnswerError
from ..modules import CounterModelAuditor, LinkJudge, ProofAuditor, Repairer
from ..modules.story import tells_the_model
from ..runtime.concurrency import in_background, side_by_side
from ..solver import Status
from ..solver.finding import Finding
from ..translators.by_clauses import ClauseTranslator
from ..translators.name_types import parsed
from .by_clauses import ClauseReasoner
from .case import ILL_FORMED, Candidate, Case
from .loop import settle
from .plan import Author
from .reasoning import Reasoner
from .second_opinion import with_second_opinion

_MAX_FACTS = 40
_REWORDINGS = 2  # sets of links that a small judge is shown
_NO_LINK = "The conclusion may follow by the meaning of its words, but that could not be verified."


class Reviewer(dspy.Module):
    def __init__(self) -> None:
        self.repair = Repairer()
        self.judge = LinkJudge()
        self.audit_proof = ProofAuditor()
        self.audit_counter_model = CounterModelAuditor()

    def forward(self, candidate: Candidate) -> dspy.Prediction:
        """Gives the settled `candidate`. Its finding is undecided unless it passed its checks and its audit."""
        if isinstance(candidate.translator, ClauseTranslator):
            linked = self._link_clauses(candidate, candidate.translator)
            if linked.finding.translation or candidate.author is Author.CLAUSES:
                return dspy.Prediction(candidate=linked)
        rounds = candidate.case.plan.options.rounds if candidate.draft else 0  # Only an LLM can be asked to do better.
        return dspy.Prediction(candidate=settle(candidate, rounds, self._solve, self._audit, repair=self._repair))

    def _link_clauses(self, candidate: Candidate, translator: ClauseTranslator) -> Candidate:
        try:
            finding = ClauseReasoner(translator.reading, candidate.case, self._small_judge(candidate.case))()
        except LogicError:  # The user's knowledge is in the grammar's symbols.
            return candidate
        return replace(candidate, finding=translator.vet(finding)) if finding else candidate

    def _small_judge(self, case: Case) -> LlmJudge | None:
        return LlmJudge(lambda question: self.judge(*question).holds) if case.plan.model_judges else None

    def reconsider(self, finding: Finding, case: Case) -> Finding:
        """A small model's opinion of the whole argument may withhold a verdict, and never gives one."""
        judge = self._small_judge(case)
        with suppress(NoAnswerError):
            return with_second_opinion(finding, judge) if judge else finding
        return finding

    def _solve(self, candidate: Candidate) -> Candidate:
        """The solver's finding with links of meaning, unless a flaw that the checks found could have caused it."""
        if not (candidate.translation and candidate.translator):
            return candidate
        reason, hints = Reasoner(candidate.case, candidate.rulings.refused), candidate.hints
        flaws = tuple(flaw for flaw in candidate.translation.flaws if flaw not in hints)
        try:
            solved = reason(replace(candidate.translation, flaws=flaws), candidate.links)
        except LogicError as error:
            if candidate.author is candidate.case.plan.opener:  # The user's knowledge does not fit.
                raise
            return replace(candidate, finding=ILL_FORMED, problems=[str(error)])
        finding = candidate.translator.vet(solved)
        if candidate.author is Author.GRAMMAR:
            return replace(candidate, finding=reason.with_charity(finding))
        problems = _messages(flaws) if solved.blocking(flaws) else _out_of_reach(solved)
        return replace(candidate, finding=finding, problems=problems if candidate.draft else ())

    def _audit(self, candidate: Candidate) -> Candidate:
        finding, plan = candidate.finding, candidate.case.plan
        if candidate.problems:
            return candidate
        if finding.is_proof and plan.audits_proof(candidate.author):
            return self._read_back(candidate)
        if finding.status is Status.NEITHER and candidate.draft and plan.options.rounds:
            return self._imagine(candidate)
        if plan.judges_rewordings(finding):
            return self._judge_rewordings(candidate)
        return replace(candidate, finding=finding.unless(candidate.hints))  # No audit has overruled them.

    def _read_back(self, candidate: Candidate) -> Candidate:
        """Audits a proof: its formulas against their sentences, and beside that each link away from the argument."""
        finding, case = candidate.finding, candidate.case
        written = finding.written  # The other reading of "either … or" is the user's choice, and no mistranslation.
        assert written
        case.journal.announce("Reading the proof back")
        assumed = [rule for rule in finding.used_rules if rule.source != "user" and case.plan.is_strong]
        flaws, refused = candidate.rulings.against(written), []
        if not finding.blocking(flaws):
            links = [rule for rule in assumed if rule.source != "grammar" and rule.formula not in written.postulates]
            judging = in_background(partial(self._refused, links, written))
            audit = self.audit_proof(written, finding.used_sentences, [r.formula for r in assumed], candidate.hints)
            flaws, refused = audit.flaws, [*audit.unsound, *judging.result()]
        case.journal.record("audit", subject="proof", problems=_messages(flaws))
        candidate = _with_rulings(candidate, written, flaws, refused)
        if blocking := finding.blocking(flaws):
            return replace(candidate, finding=finding.blocked_by(blocking[0]), problems=_messages(flaws))
        if refused:
            reason = (
                f"The proof needs an assumption that could not be verified: {PlainEnglish(written).reading(refused[0])}"
            )
            return replace(candidate, finding=finding.undecided(reason))
        return candidate

    def _imagine(self, candidate: Candidate) -> Candidate:
        """Audits a counter-model: could that situation occur? If not, a formula is wrong or a link is missing."""
        finding, written, case = candidate.finding, candidate.finding.written, candidate.case
        assert written
        case.journal.announce("Auditing the counter-example")
        situation = [fact.reading for fact in describe(finding).facts][:_MAX_FACTS]
        granted = {rule.formula for rule in finding.rules}
        refused = [to_unicode(way) for link in candidate.links for way in one_way(link) if way not in granted]
        audit = self.audit_counter_model(written.argument, candidate.draft, situation, refused, candidate.hints)
        case.journal.record("audit", subject="counter-model", situation=situation, **audit.toDict())
        if audit.mistranslation:
            finding = finding.undecided(f"The argument could not be put into logic reliably. {audit.mistranslation}")
            return replace(candidate, finding=finding, problems=[audit.mistranslation])
        if written.likely:  # That a judge finds one no matter of word meaning makes it no less likely.
            refusals = candidate.rulings.refused - set(map(written.reading, written.likely))
            finding = Reasoner(case, refusals).with_charity(finding)
        if audit.is_possible:
            is_told = finding.decision.model and tells_the_model(audit.story, audit.story_formula, finding)
            return replace(candidate, finding=replace(finding, story=audit.story) if is_told else finding)
        candidate = replace(candidate, finding=finding if finding.follows_if else finding.undecided(_NO_LINK))
        links = tuple(dict.fromkeys([*candidate.links, *parsed(audit.links)]))
        if links == candidate.links or not case.plan.takes_more_links(candidate.offers, after_a_refusal=bool(refused)):
            return candidate
        return replace(candidate, links=links, offers=candidate.offers + 1, has_other_links=True)

    def _judge_rewordings(self, candidate: Candidate) -> Candidate:
        """A proof if a small judge accepts the links in `follows_if`, or others. Its refusal earns no `fallacy`."""
        pending, plan = candidate.finding, candidate.case.plan
        for _ in range(min(plan.options.rounds + 1, _REWORDINGS)):
            if not (plan.judges_rewordings(pending) and pending.translation):
                break
            candidate.case.journal.announce("Judging the links of meaning")
            refused = self._refused(pending.follows_if, pending.translation)
            candidate = _with_rulings(candidate, pending.translation, (), refused)
            reason = Reasoner(candidate.case, candidate.rulings.refused)
            if not refused:
                links = [replace(rule, source="llm") for rule in pending.follows_if]
                return replace(candidate, finding=reason.assume(pending, links))
            pending = reason.with_charity(reason.assume(pending, []))
        return candidate

    def _refused(self, rules: Sequence[Rule], translation: Translation) -> list[Formula]:
        """The links that the judge does not accept."""
        verdicts = side_by_side(lambda rule: self.judge(*wording(rule.formula, translation)).holds, rules)
        return [rule.formula for rule, holds in zip(rules, verdicts, strict=True) if not holds]

    def _repair(self, candidate: Candidate) -> Candidate:
        assert candidate.draft
        journal, problems = candidate.case.journal, list(candidate.problems)
        journal.announce("Repairing the translation")
        draft = self.repair(candidate.argument.sentences, candidate.draft, problems).draft
        journal.record("repair", problems=problems, before=candidate.draft.formulas, after=draft.formulas)
        return candidate.written_by(draft)


def _out_of_reach(finding: Finding) -> list[str]:
    """Why the solver gave no answer, if other formulas for the same sentences might get one."""
    if finding.status is not Status.UNKNOWN:
        return []
    if any(map(quantifies_numbers, finding.problem.formulas)):
        return [
            "No variable may range over numbers or times. Say it of things or events, which have those as measures."
        ]
    return list(filter(None, [finding.problem.obstacle]))


def _with_rulings(
    candidate: Candidate, translation: Translation, flaws: Sequence[Flaw], refused: Sequence[Formula]
) -> Candidate:
    for link in refused:
        objection = "it does not hold by the meaning of its words alone"
        candidate.case.journal.record("assumption", source="judge", rule=translation.reading(link), objection=objection)
    rulings = candidate.rulings.plus(translation, flaws, refused)
    return replace(candidate, rulings=rulings, has_other_links=rulings.refused != candidate.rulings.refused)


def _messages(flaws: Sequence[Flaw]) -> list[str]:
    return [f"Sentence {flaw.sentence + 1}: {'. '.join(filter(None, [flaw.message, flaw.advice]))}" for flaw in flaws]
