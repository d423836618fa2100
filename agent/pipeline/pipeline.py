"""Text to verdict."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, Unpack

import dspy

from nl2fol.signatures import Relation, Symbol

from ..errors import ModelError
from ..explain.assessment import assess
from ..explain.report import report
from ..logic.translation import Argument, NoArgument, Translation
from ..models.connection import Connection, connect, named_model
from ..models.failures import NoAnswerError
from ..models.meter import Meter
from ..models.program import Program, connect_for, set_prompts
from ..models.step_settings import step_settings
from ..result import Agreement, Result
from ..runtime.concurrency import in_background
from ..runtime.forking import checking
from ..runtime.options import Options, Settings
from ..runtime.trace import Journal
from ..solver import time_limit
from ..solver.finding import PROOFS, Finding, undecided
from ..translators.llm import (
    Decomposer,
    DirectTranslator,
    Draft,
    EntityFinder,
    EntityRelater,
    Explainer,
    Formulator,
    PropertyFinder,
)
from ..translators.tuned.model import TunedModel
from ..translators.tuned.translator import TunedTranslator, misread
from .corrections import Corrections
from .drafting import GrammarDraft, grammar_draft
from .inferences import failed_steps, unbacked_promises
from .inputs import Claims, Request, unreadable
from .judging import judged
from .loop import RepairLoop
from .reasoning import Reasoner
from .sampling import cast_votes
from .trust import Rank, Trust
from .vote import Ballot


class Pipeline(dspy.Module):
    """Checks arguments. Calling it gives a Prediction with `result` and `verdict`.

    With no `model` it uses NL2FOL_MODEL, then the LM that DSPy is given, then the embedded model.
    """

    def __init__(
        self,
        model: str | dspy.BaseLM | None = None,
        *,
        api_base: str | None = None,
        program: str | Path | None = None,
        **options: Unpack[Settings],
    ) -> None:
        self.options = Options.of(**options)
        compiled = Program.load(Path(program)) if program else None
        if compiled and program:
            self._connection: Connection | None = connect_for(compiled, Path(program), model, api_base)
            self.options = self.options.model_copy(update={"method": self.options.method or compiled.method})
        else:
            self._connection = connect(model, api_base) if named_model(model) or api_base else None
        self._tuned = TunedModel(self.options.translator, "translate") if self.options.translator else None
        self.translate = DirectTranslator()
        self.decompose = Decomposer()
        self.entities = EntityFinder()
        self.relations = EntityRelater()
        self.properties = PropertyFinder()
        self.formulate = Formulator()
        self.loop = RepairLoop()
        self.explain = Explainer()
        if compiled:
            set_prompts(self, compiled.steps)

    @checking()
    def forward(
        self,
        text: Claims | None = None,
        *,
        premises: Sequence[str] | None = None,
        conclusion: str | None = None,
        knowledge: str | Sequence[str] = (),
        formulas: Mapping[str, str] | None = None,
        reject: Sequence[str] = (),
        assumptions: bool = True,
        journal: Journal | None = None,
    ) -> dspy.Prediction:
        corrections = Corrections.read(formulas or {}, reject or (), knowledge or ())
        options = self.options if assumptions else self.options.model_copy(update={"assumptions": False})
        reason = Reasoner(options, journal or Journal(), corrections)
        request = Request.of(text, premises, conclusion)
        if not (result := unreadable(request.wording)):
            result = self._check(request.claims(), reason)
            if self.options.explain:
                with suppress(ModelError), time_limit(options.solver_timeout):  # The verdict is worth more.
                    assess(result, request.wording)
            if request.is_prose and result.passed:
                self._check_the_way(result, request.wording, reason)
        result.usage.seconds = reason.journal.seconds
        return dspy.Prediction(result=result, verdict=result.verdict)

    def _check(self, given: Claims, reason: Reasoner) -> Result:
        """Claims -> translate, check and repair -> word meaning -> cvc5 -> audit -> vote -> explain."""
        trust = Trust.of(self.options, self._connection, has_own_formulas=bool(reason.corrections.formulas))
        reason = replace(reason, has_a_judge=trust.model is Rank.LLM, refused={})
        given = given if isinstance(given, str) else reason.corrections.informed(given)
        draft = self._drafted(given, trust, reason) if trust.drafter else None
        if isinstance(given, NoArgument) or not trust.asks_model(draft.finding if draft else None):
            trust = replace(trust, connection=None)
        with self._consulting(trust.connection, reason.journal) as meter:
            draft, trust = self._with_short_answers(draft, trust, reason)
            claims, first = self._claims(given, draft, trust, reason)
            if isinstance(claims, Argument):
                draft = self._drafted(claims, trust, reason) if draft and not draft.is_of(claims) else draft
                finding, agreement = self._vote(claims, draft, first, trust, reason)
                result = self._explained(claims, finding, trust, reason.journal)
                result.agreement = agreement
            else:
                result = claims
        result.usage = meter.usage if meter else result.usage
        return result

    def _drafted(self, given: Claims, trust: Trust, reason: Reasoner) -> GrammarDraft:
        draft = grammar_draft(given, reason)
        if draft.finding is None or trust.is_final(draft.finding):
            return draft
        return replace(draft, finding=reason.with_charity(draft.finding))

    def _with_short_answers(
        self, draft: GrammarDraft | None, trust: Trust, reason: Reasoner
    ) -> tuple[GrammarDraft | None, Trust]:
        """The draft after an audit or a judgement. If that is all it takes, the model is asked no more."""
        finding = draft.finding if draft else None
        if not (draft and finding and trust.model):
            return draft, trust
        is_done = not trust.translates(finding)
        try:
            if trust.only_audits(finding):
                finding = self.loop.audited(finding, reason)[0]
                is_done = finding.status in PROOFS
            elif not trust.model_leads:
                finding = judged(finding, self.loop, reason)
        except NoAnswerError as error:
            finding = finding.undecided(f"The proof could not be audited. {error}") if trust.model_leads else finding
        return replace(draft, finding=finding), replace(trust, connection=None) if is_done else trust

    def _step_settings(self, connection: Connection, meter: Meter, journal: Journal) -> dict[str, Any]:
        return step_settings(connection, meter, journal, dspy.settings.adapter)

    @contextmanager
    def _consulting(self, connection: Connection | None, journal: Journal) -> Iterator[Meter | None]:
        """The LLM with its budget for one argument, if it is to be asked."""
        if connection is None:
            yield None
            return
        journal.model = connection.lm.model
        if connection.is_embedded:
            journal.announce("Loading the model")
            connection.lm.engine.load()
        with closing(Meter(self.options)) as meter, dspy.context(**self._step_settings(connection, meter, journal)):
            yield meter

    def _claims(
        self, given: Claims, draft: GrammarDraft | None, trust: Trust, reason: Reasoner
    ) -> tuple[Argument | Result, Draft | None]:
        """The claims with any translation that came with them, or the result for a text that has none."""
        by_rules = draft.argument if draft and isinstance(draft.argument, Argument) else None
        found, first = draft.argument if draft else given, None
        is_marked = by_rules and not (by_rules.is_inferred or by_rules.unused)
        # Knowledge joins the sentences later, so it would be missing from a translation made now.
        is_at_once = trust.is_direct and not reason.corrections.sentences
        is_needed = not by_rules or (trust.model_leads and not (trust.is_direct and is_marked))
        if isinstance(given, str) and trust.model and is_needed:
            reason.journal.announce("Finding the premises and the conclusion")
            try:
                reply = self.translate(given) if is_at_once else self.decompose(given)
            except NoAnswerError as error:
                return by_rules or Result(verdict="undecided", reason=str(error)), None
            found, first = reply.argument, reply.get("draft")
            if isinstance(found, NoArgument) and by_rules and len(by_rules.premises) == by_rules.trusted:
                return by_rules, None  # a bare claim, to be checked against the user's knowledge
        assert not isinstance(found, str)
        found = reason.corrections.informed(found)
        return found if isinstance(found, Argument) else Result(verdict="no_argument", reason=found.reason), first

    def _vote(
        self, argument: Argument, draft: GrammarDraft | None, first: Draft | None, trust: Trust, reason: Reasoner
    ) -> tuple[Finding, Agreement | None]:
        """There is no vote where the draft is the only candidate."""
        ballot, drafted = Ballot(trust), draft.finding if draft else None
        if drafted and not trust.model and trust.is_final(drafted):
            return drafted, None
        if drafted and not (trust.model or (self._tuned and drafted.written)):
            return drafted, None
        is_read_back = drafted and drafted.status in PROOFS and trust.model_leads
        audit = in_background(lambda: self.loop.audited(drafted, reason)[0]) if drafted and is_read_back else None
        if trust.model:
            try:
                self._ask_llm(argument, draft, first, ballot, trust, reason)
            except NoAnswerError as error:
                ballot.add(undecided(str(error)))
        if drafted:
            try:
                ballot.add_draft(audit.result() if audit else drafted)
            except NoAnswerError:
                ballot.add_draft(drafted, audited=False)
            if self._tuned and drafted.written:
                ballot.add(self._ask_tuned(self._tuned, drafted.written, trust, reason))
        reason.journal.record("vote", **ballot.agreement.model_dump())
        return ballot.outcome().unless(argument.doubts), ballot.agreement

    def _ask_tuned(self, model: TunedModel, draft: Translation, trust: Trust, reason: Reasoner) -> Finding:
        """NLI reads its proof back, and so does any LLM."""
        finding = reason.examine(TunedTranslator(model, reason.journal), draft.argument, draft)
        if finding.written and finding.status in PROOFS:
            finding = finding.unless(list(misread(finding.written, finding.used_sentences)))
        try:
            return self.loop.audited(finding, reason)[0] if trust.model and finding.status in PROOFS else finding
        except NoAnswerError as error:
            return finding.undecided(str(error))

    def _ask_llm(
        self,
        argument: Argument,
        hint: GrammarDraft | None,
        first: Draft | None,
        ballot: Ballot,
        trust: Trust,
        reason: Reasoner,
    ) -> None:
        journal, (at_first, at_most) = reason.journal, trust.samples
        vocabulary, relations = ([], []) if trust.is_direct else self._vocabulary(argument, hint, trust, journal)

        def write(sample: int) -> Draft:
            journal.announce(f"Writing formulas (candidate {sample + 1})")
            if not trust.is_direct:
                draft: Draft = self.formulate(
                    argument.sentences, vocabulary, sample, hint.formulas if hint else ()
                ).draft
            else:
                draft = first if first and not sample else self.translate(argument, sample).draft
            journal.record("candidate", source="llm", number=sample + 1, formulas=draft.formulas)
            return draft

        def examine(draft: Draft) -> Finding:
            finding: Finding = self.loop(argument, draft, relations, reason).finding
            return finding

        cast_votes(ballot, argument, range(at_first), write, examine)
        if at_first < at_most and ballot.needs_more(hint.finding if hint else None):
            cast_votes(ballot, argument, range(at_first, at_most), write, examine)

    def _vocabulary(
        self, argument: Argument, hint: GrammarDraft | None, trust: Trust, journal: Journal
    ) -> tuple[list[Symbol], list[Relation]]:
        """NL2FOL's steps before the formulas: the entities, their relations, and the properties."""
        journal.announce("Choosing a vocabulary")
        if hint and not trust.model_leads:  # The search for word meaning finds the relations.
            entities, relations = hint.individuals, []
        else:
            entities = self.entities(argument.sentences).entities
            relations = self.relations(argument.sentences, entities).relations
        return self.properties(argument.sentences, entities, relations).vocabulary, relations

    def _explained(self, argument: Argument, finding: Finding, trust: Trust, journal: Journal) -> Result:
        result = report(argument, finding, explain=self.options.explain)
        if (example := result.counter_example) and trust.model_leads and not trust.is_direct:
            journal.announce("Wording the counter-example")
            with suppress(NoAnswerError, ModelError):  # The plain story will do.
                example.story = self.explain([fact.reading for fact in example.facts]).story or example.story
        return result

    def _check_the_way(self, result: Result, text: str, reason: Reasoner) -> None:
        """A valid conclusion does not excuse a false step before it."""

        def check(step: Argument | NoArgument) -> Result:
            corrections = replace(reason.corrections, formulas={})
            found = self._check(step, replace(reason, corrections=corrections, objections={}))
            result.usage = result.usage.plus(found.usage)
            return found

        assert result.conclusion
        result.failed_steps = failed_steps(text, result.conclusion, check)
        if reason.corrections.has_knowledge:
            result.failed_steps += unbacked_promises(result, check)
