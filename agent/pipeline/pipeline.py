"""Text to verdict."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, Unpack

import dspy

from ..errors import ModelError
from ..explain.assessment import assess
from ..explain.report import report
from ..logic.translation import Argument, NoArgument, Translation
from ..models.connection import Connection, connect, named_model
from ..models.failures import NoAnswerError
from ..models.meter import Meter
from ..models.program import Program, set_prompts
from ..models.step_settings import step_settings
from ..result import Agreement, Result
from ..runtime.concurrency import in_background
from ..runtime.options import Options, Settings
from ..runtime.trace import Journal
from ..solver import time_limit
from ..solver.finding import PROOFS, Finding, undecided
from ..translators.llm import Decomposer, Draft, EntityFinder, EntityRelater, Explainer, Formulator, PropertyFinder
from ..translators.tuned.model import TunedModel
from ..translators.tuned.translator import TunedTranslator, misread
from .corrections import Corrections
from .drafting import GrammarDraft, grammar_draft
from .inferences import failed_steps
from .inputs import Claims, Request, unreadable
from .loop import RepairLoop
from .reasoning import Reasoner
from .sampling import cast_votes
from .trust import Trust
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
        self._connection = connect(model, api_base) if named_model(model) or api_base or program else None
        self._tuned = TunedModel(self.options.translator, "translate") if self.options.translator else None
        self.decompose = Decomposer()
        self.entities = EntityFinder()
        self.relations = EntityRelater()
        self.properties = PropertyFinder()
        self.formulate = Formulator()
        self.loop = RepairLoop()
        self.explain = Explainer()
        if program and self._connection:
            set_prompts(self, Program.load(Path(program), self._connection.lm.model).steps)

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
        given = given if isinstance(given, str) else reason.corrections.informed(given)
        is_settled = isinstance(given, NoArgument)
        draft = grammar_draft(given, reason) if trust.drafter else None
        if is_settled or not trust.asks_model(draft.finding if draft else None):
            trust = replace(trust, connection=None)
        with self._consulting(trust.connection, reason.journal) as meter:
            claims = self._claims(given, draft, trust, reason)
            if isinstance(claims, Argument):
                draft = grammar_draft(claims, reason) if draft and not draft.is_of(claims) else draft
                finding, agreement = self._vote(claims, draft, trust, reason)
                result = self._explained(claims, finding, trust, reason.journal)
                result.agreement = agreement
            else:
                result = claims
        result.usage = meter.usage if meter else result.usage
        return result

    def _step_settings(self, connection: Connection, meter: Meter, journal: Journal) -> dict[str, Any]:
        return step_settings(connection, meter, journal)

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

    def _claims(self, given: Claims, draft: GrammarDraft | None, trust: Trust, reason: Reasoner) -> Argument | Result:
        """The premises and the conclusion, or the result for a text in which none are found."""
        by_rules = draft.argument if draft and isinstance(draft.argument, Argument) else None
        found = draft.argument if draft else given
        if isinstance(given, str) and trust.model and (trust.model_leads or not by_rules):
            reason.journal.announce("Finding the premises and the conclusion")
            try:
                found = self.decompose(given).argument
            except NoAnswerError as error:
                return by_rules or Result(verdict="undecided", reason=str(error))
            if isinstance(found, NoArgument) and by_rules and len(by_rules.premises) == by_rules.trusted:
                return by_rules  # a bare claim, to be checked against the user's knowledge
        assert not isinstance(found, str)
        found = reason.corrections.informed(found)
        return found if isinstance(found, Argument) else Result(verdict="no_argument", reason=found.reason)

    def _vote(
        self, argument: Argument, draft: GrammarDraft | None, trust: Trust, reason: Reasoner
    ) -> tuple[Finding, Agreement | None]:
        """There is no vote where the draft is the only candidate."""
        ballot, drafted = Ballot(trust), draft.finding if draft else None
        if drafted and not trust.model and trust.is_final(drafted):
            return drafted, None
        drafted = reason.with_charity(drafted) if drafted and not trust.model_leads else drafted
        if drafted and not (trust.model or (self._tuned and drafted.written)):
            return drafted, None
        is_read_back = drafted and drafted.status in PROOFS and trust.model_leads
        audit = in_background(lambda: self.loop.audited(drafted, reason)[0]) if drafted and is_read_back else None
        if trust.model:
            try:
                self._ask_llm(argument, draft, ballot, trust, reason)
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
        self, argument: Argument, hint: GrammarDraft | None, ballot: Ballot, trust: Trust, reason: Reasoner
    ) -> None:
        journal, sentences, samples = reason.journal, argument.sentences, trust.samples
        journal.announce("Choosing a vocabulary")
        if hint and not trust.model_leads:  # The search for word meaning finds the relations.
            entities, relations = hint.individuals, []
        else:
            entities = self.entities(sentences).entities
            relations = self.relations(sentences, entities).relations
        vocabulary = self.properties(sentences, entities, relations).vocabulary

        def write(sample: int) -> Draft:
            journal.announce(f"Writing formulas ({sample + 1} of {samples})")
            draft: Draft = self.formulate(sentences, vocabulary, sample, hint.formulas if hint else ()).draft
            journal.record("candidate", source="llm", number=sample + 1, formulas=draft.formulas)
            return draft

        cast_votes(
            ballot, argument, samples, write, lambda draft: self.loop(argument, draft, relations, reason).finding
        )

    def _explained(self, argument: Argument, finding: Finding, trust: Trust, journal: Journal) -> Result:
        result = report(argument, finding, explain=self.options.explain)
        if (example := result.counter_example) and trust.model_leads:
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
