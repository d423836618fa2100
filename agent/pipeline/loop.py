"""One candidate's way through checks, solver, audits and repairs."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

import dspy

from nl2fol.signatures import Relation

from ..english.words import content_stems
from ..explain.situation import describe
from ..logic.formula import Atom, ForAll, Formula, Implies, LogicError, Var
from ..logic.parser import parse
from ..logic.translation import Argument, Flaw, Translation, gloss_phrase, uses
from ..models.failures import NoAnswerError
from ..solver import Status
from ..solver.finding import PROOFS, Finding, undecided
from ..translators.llm import CounterModelAuditor, Draft, ProofAuditor, Repairer
from ..translators.llm.formulate import IllFormedError
from .reasoning import Reasoner

_MAX_LINKS = 8


class RepairLoop(dspy.Module):
    def __init__(self) -> None:
        self.repair = Repairer()
        self.audit_proof = ProofAuditor()
        self.audit_counter_model = CounterModelAuditor()

    def forward(self, argument: Argument, draft: Draft, relations: list[Relation], reason: Reasoner) -> dspy.Prediction:
        """Gives the candidate's `finding`, which is undecided unless it passed its checks and its audit."""
        journal = reason.journal
        links: list[Formula] = []
        finding = undecided("The model wrote no usable formulas.")
        try:
            for rounds_left in range(reason.options.rounds, -1, -1):
                finding, problems = self._examine(argument, draft, relations, links, reason)
                if not problems and finding.status is Status.NEITHER and reason.options.rounds:
                    finding, problems = self._audit_counter_model(finding, draft, relations, links, reason)
                if not problems and finding.status in PROOFS:
                    finding, problems = self.audited(finding, reason)
                if not problems or not rounds_left:
                    break
                journal.announce("Repairing the translation")
                repaired = self.repair(argument.sentences, draft, problems).draft
                journal.record("repair", problems=problems, before=draft.formulas, after=repaired.formulas)
                if repaired == draft:
                    break
                draft = repaired
        except NoAnswerError as error:
            finding = finding.undecided(str(error))
        return dspy.Prediction(finding=finding)

    def _examine(
        self,
        argument: Argument,
        draft: Draft,
        relations: list[Relation],
        links: list[Formula],
        reason: Reasoner,
    ) -> tuple[Finding, list[str]]:
        """The solver's finding, or the problems that keep the draft from having one."""
        try:
            translation = draft.translate(argument)
            finding = reason(translation, [*links, *_subset_rules(relations, translation)])
        except LogicError as error:
            problems = error.problems if isinstance(error, IllFormedError) else [str(error)]
            return undecided(f"The formulas are not well formed. {problems[0]}"), problems
        if blocking := finding.blocking(translation.flaws):
            return finding.blocked_by(blocking[0]), _messages(translation.flaws)
        return finding, []

    def audited(self, finding: Finding, reason: Reasoner) -> tuple[Finding, list[str]]:
        """A proof as it stands after its formulas have been read back, and the problems that this showed."""
        assert finding.translation
        reason.journal.announce("Reading the proof back")
        # The other reading of "either … or" is the user's choice, and no mistranslation.
        written, indexes = finding.written or finding.translation, finding.used_sentences
        keys = {index: (index, written.reading(written.formulas[index])) for index in indexes}
        # An objection stands for every candidate, or a wrong formula could be audited until it passed.
        flaws = [reason.objections[key] for key in keys.values() if key in reason.objections]
        if not finding.blocking(flaws):
            flaws = self.audit_proof(written, indexes).flaws
            reason.objections.update({keys[flaw.sentence]: flaw for flaw in flaws})
        reason.journal.record("audit", subject="proof", problems=_messages(flaws))
        if blocking := finding.blocking(flaws):
            return finding.blocked_by(blocking[0]), _messages(flaws)
        return finding, []

    def _audit_counter_model(
        self,
        finding: Finding,
        draft: Draft,
        relations: list[Relation],
        links: list[Formula],
        reason: Reasoner,
    ) -> tuple[Finding, list[str]]:
        """Ask until a counter-model is possible, or none is left. New links are added to `links`."""
        translation = finding.written or finding.translation
        assert translation
        for _ in range(reason.options.rounds):
            reason.journal.announce("Auditing the counter-example")
            situation = [fact.reading for fact in describe(finding).facts]
            audit = self.audit_counter_model(translation.argument.sentences, draft, situation)
            reason.journal.record("audit", subject="counter-model", situation=situation, **audit.toDict())
            if audit.mistranslation:
                return finding.undecided(f"The translation cannot be trusted. {audit.mistranslation}"), [
                    audit.mistranslation
                ]
            proposed = [link for link in _parsed(audit.links[:_MAX_LINKS]) if link not in links]
            if not proposed:
                return finding, []
            links += proposed
            before, finding = finding, reason(translation, [*links, *_subset_rules(relations, translation)])
            if blocking := finding.blocking(translation.flaws):
                return finding.blocked_by(blocking[0]), _messages(translation.flaws)
            if finding.status is not Status.NEITHER:
                return finding, []
            if set(finding.rules) <= set(before.rules):
                refused = (
                    f"The model suggested a link that did not pass as word meaning: {translation.reading(proposed[0])}"
                )
                return replace(finding, notes=(*finding.notes, refused)), []
        return finding.undecided("The rounds ran out while the counter-examples were still spurious."), []


def _messages(flaws: Sequence[Flaw]) -> list[str]:
    return [f"Sentence {flaw.sentence + 1}: {flaw.message}" for flaw in flaws]


def _parsed(texts: Sequence[str]) -> Iterator[Formula]:
    for text in texts:
        with suppress(LogicError):
            yield parse(text)


def _subset_rules(relations: Sequence[Relation], translation: Translation) -> Iterator[Formula]:
    """The relations between classes, as rules over the predicates that stand for them."""
    classes = {
        tuple(content_stems(gloss_phrase(translation.gloss(use)))): Atom(name, (Var("x"),))
        for name, use in uses(translation.formulas).items()
        if isinstance(use, Atom) and len(use.args) == 1
    }
    for relation in relations[:_MAX_LINKS]:
        left, right = (classes.get(tuple(content_stems(phrase))) for phrase in (relation.left, relation.right))
        if left and right and left != right:
            yield ForAll(Var("x"), Implies(left, right))
            if relation.relation == "same":
                yield ForAll(Var("x"), Implies(right, left))
