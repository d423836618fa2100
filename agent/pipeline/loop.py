"""One candidate's way through checks, solver, audits and repairs."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

import dspy

from nl2fol.signatures import Relation

from ..english.words import content_stems
from ..explain.situation import describe
from ..knowledge.link import one_way, wording
from ..logic.formula import Atom, ForAll, Formula, Implies, LogicError, Var
from ..logic.translation import Argument, Flaw, Rule, Translation, gloss_phrase, uses
from ..logic.unicode import to_unicode
from ..models.failures import NoAnswerError
from ..runtime.concurrency import in_background, side_by_side
from ..solver import Status
from ..solver.finding import PROOFS, Finding, Gap, undecided
from ..translators.llm import CounterModelAuditor, Draft, LinkJudge, ProofAuditor, Repairer
from ..translators.llm.formulate import IllFormedError
from ..translators.llm.types import parsed
from .reasoning import Reasoner

_MAX_RELATIONS, _MAX_FACTS = 8, 40
_NOT_BY_MEANING = "it does not hold by the meaning of its words alone"

Outcome = tuple[Finding, list[str]]  # with the problems that a repair should mend


@dataclass
class _Candidate:
    argument: Argument
    draft: Draft
    relations: Sequence[Relation]
    reason: Reasoner
    links: list[Formula] = field(default_factory=list)

    def examined(self) -> Outcome:
        """The solver's finding, or the problems that keep the draft from having one."""
        try:
            translation = self.draft.translate(self.argument)
            finding = self.reason(translation, [*self.links, *_subset_rules(self.relations, translation)])
        except LogicError as error:
            problems = error.problems if isinstance(error, IllFormedError) else [str(error)]
            return undecided(f"The formulas are not well formed. {problems[0]}"), problems
        if blocking := finding.blocking(translation.flaws):
            return finding.blocked_by(blocking[0]), _messages(translation.flaws)
        return finding, []


class RepairLoop(dspy.Module):
    def __init__(self) -> None:
        self.repair = Repairer()
        self.judge = LinkJudge()
        self.audit_proof = ProofAuditor()
        self.audit_counter_model = CounterModelAuditor()

    def forward(self, argument: Argument, draft: Draft, relations: list[Relation], reason: Reasoner) -> dspy.Prediction:
        """Gives the candidate's `finding`, which is undecided unless it passed its checks and its audit."""
        candidate = _Candidate(argument, draft, relations, reason, list(parsed(draft.links)))
        finding = undecided("The model wrote no usable formulas.")
        try:
            for rounds_left in range(reason.options.rounds, -1, -1):
                finding, problems = candidate.examined()
                finding, problems = (finding, problems) if problems else self._settled(finding, candidate)
                if not problems or not rounds_left:
                    break
                reason.journal.announce("Repairing the translation")
                repaired = self.repair(argument.sentences, candidate.draft, problems).draft
                reason.journal.record(
                    "repair", problems=problems, before=candidate.draft.formulas, after=repaired.formulas
                )
                if repaired == candidate.draft:
                    break
                candidate.draft = repaired
        except NoAnswerError as error:
            finding = finding.undecided(str(error))
        return dspy.Prediction(finding=finding)

    def _settled(self, finding: Finding, candidate: _Candidate) -> Outcome:
        """Audits in turn: a spurious counter-model brings a link, and a link that is refused takes its proof away."""
        reason, was_told = candidate.reason, False
        for _ in range(2 * reason.options.rounds + 1):
            if finding.status in PROOFS:
                refusals = len(reason.refused)
                finding, problems = self.audited(finding, reason)
                if problems or finding.status in PROOFS or len(reason.refused) == refusals:
                    return finding, problems
            elif finding.status is Status.NEITHER and reason.options.rounds:
                refused = _refused(candidate, finding)
                audit = self._audit_counter_model(finding, candidate, refused)
                if audit.is_possible:
                    finding = replace(finding, gap=Gap(**audit.gap) if audit.gap else None)
                    has_likely_types = finding.translation and finding.translation.likely
                    return reason.with_charity(finding, is_judged=True) if has_likely_types else finding, []
                if audit.mistranslation:
                    why = f"The translation cannot be trusted. {audit.mistranslation}"
                    return replace(finding.undecided(why), is_spurious=True), [audit.mistranslation]
                proposed = [link for link in parsed(audit.links) if link not in candidate.links]
                if was_told or not proposed or (refused and not reason.has_a_judge):
                    break
                candidate.links += proposed
                was_told = bool(refused)
            else:
                return finding, []
            finding, problems = candidate.examined()
            if problems:
                return finding, problems
        why = "The model holds the counter-example impossible, but no link of meaning that rules it out was verified."
        return replace(finding.undecided(why), is_spurious=True), []

    def audited(self, finding: Finding, reason: Reasoner) -> Outcome:
        """A proof as it stands after its formulas have been read back, and its assumptions judged."""
        assert finding.translation
        reason.journal.announce("Reading the proof back")
        # The other reading of "either … or" is the user's choice, and no mistranslation.
        written, indexes = finding.written or finding.translation, finding.used_sentences
        assumed = [rule for rule in finding.used_rules if rule.source != "user" and reason.has_a_judge]
        keys = {index: (index, written.reading(written.formulas[index])) for index in indexes}
        # An objection stands for every candidate, or a wrong formula could be audited until it passed.
        flaws = [reason.objections[key] for key in keys.values() if key in reason.objections]
        if not finding.blocking(flaws):
            judging = in_background(lambda: self.verify([r for r in assumed if r.source != "grammar"], written, reason))
            review = self.audit_proof(written, indexes, [rule.formula for rule in assumed])
            flaws = review.flaws
            reason.objections.update({keys[flaw.sentence]: flaw for flaw in flaws})
            for formula in review.unsound:
                reason.refuse(formula, written, "the audit of the proof rejected it")
            judging.result()
        reason.journal.record("audit", subject="proof", problems=_messages(flaws))
        if blocking := finding.blocking(flaws):
            return finding.blocked_by(blocking[0]), _messages(flaws)
        if refused := [each for rule in assumed if (each := written.reading(rule.formula)) in reason.refused]:
            return finding.undecided(f"The proof needs an assumption that was refused: {refused[0]}"), []
        return finding, []

    def verify(self, rules: Sequence[Rule], translation: Translation, reason: Reasoner) -> bool:
        """Has the model accepted each link, away from the argument? What is no link is not put to it."""
        links = [(rule.formula, said) for rule in rules if (said := wording(rule.formula, translation))]
        verdicts = side_by_side(lambda link: self.judge(*link[1]).holds, links)
        for (formula, _), holds in zip(links, verdicts, strict=True):
            if not holds:
                reason.refuse(formula, translation, _NOT_BY_MEANING)
        return all(verdicts)

    def _audit_counter_model(self, finding: Finding, candidate: _Candidate, refused: list[str]) -> dspy.Prediction:
        journal = candidate.reason.journal
        journal.announce("Auditing the counter-example")
        situation = [fact.reading for fact in describe(finding).facts][:_MAX_FACTS]
        audit = self.audit_counter_model(candidate.argument.sentences, candidate.draft, situation, refused)
        journal.record("audit", subject="counter-model", situation=situation, **audit.toDict())
        return audit


def _refused(candidate: _Candidate, finding: Finding) -> list[str]:
    """The proposed links that the solver was not given."""
    given = {rule.formula for rule in finding.rules}
    return [to_unicode(way) for link in candidate.links for way in one_way(link) if way not in given]


def _messages(flaws: Sequence[Flaw]) -> list[str]:
    return [f"Sentence {flaw.sentence + 1}: {flaw.message}" for flaw in flaws]


def _subset_rules(relations: Sequence[Relation], translation: Translation) -> Iterator[Formula]:
    """The relations between classes, as rules over the predicates that stand for them."""
    classes = {
        tuple(content_stems(gloss_phrase(translation.gloss(use)))): Atom(name, (Var("x"),))
        for name, use in uses(translation.formulas).items()
        if isinstance(use, Atom) and len(use.args) == 1
    }
    for relation in relations[:_MAX_RELATIONS]:
        left, right = (classes.get(tuple(content_stems(phrase))) for phrase in (relation.left, relation.right))
        if left and right and left != right:
            yield ForAll(Var("x"), Implies(left, right))
            if relation.relation == "same":
                yield ForAll(Var("x"), Implies(right, left))
