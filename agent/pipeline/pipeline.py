"""Text to verdict."""

from collections.abc import Mapping, Sequence
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, Unpack

import dspy

from ..discourse.argument import split_argument
from ..errors import ModelError
from ..explain.assessment import assess
from ..explain.report import report
from ..logic.translation import Argument, NoArgument
from ..models.connection import Connection, connect, named_model
from ..models.failures import NoAnswerError
from ..models.meter import Meter
from ..models.program import Program, set_prompts
from ..models.step_settings import step_settings
from ..result import Result
from ..runtime.concurrency import in_background
from ..runtime.options import Options, Settings
from ..runtime.trace import Journal
from ..solver import Status, time_limit
from ..solver.finding import PROOFS, Finding, undecided
from ..translators.llm import Decomposer, Draft, EntityFinder, EntityRelater, Explainer, Formulator, PropertyFinder
from ..translators.tuned.model import TunedModel
from .corrections import Corrections
from .drafting import GrammarDraft, grammar_draft
from .inferences import failed_steps
from .inputs import read_input, unreadable
from .loop import RepairLoop
from .reasoning import Reasoner
from .sampling import cast_votes
from .translator import translator_finding
from .vote import Ballot

_DEFAULT_SAMPLES = 3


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
        self._translator = self.options.translator and TunedModel(self.options.translator, "translate")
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
        text: str | Argument | NoArgument | None = None,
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
        is_named = isinstance(text, str) and conclusion is not None and not premises
        if is_named:
            read_input(None, (), conclusion)
        given = (
            text
            if isinstance(text, Argument | NoArgument)
            else read_input(text, premises, None if is_named else conclusion)
        )
        wording = given if isinstance(given, str) else given.text if isinstance(given, Argument) else given.claim or ""
        if not (result := unreadable(wording)):
            result = self._result(split_argument(wording, conclusion) if is_named else given, reason)
            if self.options.explain:
                with suppress(ModelError), time_limit(options.solver_timeout):  # The verdict is worth more.
                    assess(result, wording)
            if isinstance(given, str) and result.passed:
                self._check_the_way(result, given, replace(reason, corrections=replace(corrections, formulas={})))
        result.usage.seconds = reason.journal.seconds
        return dspy.Prediction(result=result, verdict=result.verdict)

    def _result(self, given: str | Argument | NoArgument, reason: Reasoner) -> Result:
        given = given if isinstance(given, str) else reason.corrections.informed(given)
        # An LLM might choose other symbols than those in which the person's formulas are written.
        is_settled = isinstance(given, NoArgument) or bool(reason.corrections.formulas)
        draft = grammar_draft(given, reason) if self.options.grammar or is_settled else None
        if draft and (is_settled or not self._needs_llm(draft)):
            is_final = is_settled or draft.proves_as_stated
            return draft.result(explain=self.options.explain) if is_final else self._without_llm(draft, reason)
        return self._with_llm(given, draft, reason)

    def _check_the_way(self, result: Result, text: str, reason: Reasoner) -> None:
        """A valid conclusion does not excuse a false step before it."""

        def check(step: Argument | NoArgument) -> Result:
            found = self._result(step, replace(reason, objections={}))
            result.usage = result.usage.plus(found.usage)
            return found

        assert result.conclusion
        result.failed_steps = failed_steps(text, result.conclusion, check)

    def _needs_llm(self, draft: GrammarDraft) -> bool:
        if self.options.llm != "auto":
            return self.options.llm == "always"
        if self._connection and self._connection.is_embedded:  # It is less accurate than the grammar.
            return bool(draft.finding and draft.finding.status is Status.UNKNOWN)
        return bool(self._connection or dspy.settings.lm) and not draft.proves_as_stated

    def _without_llm(self, draft: GrammarDraft, reason: Reasoner) -> Result:
        draft = replace(draft, finding=draft.finding and reason.with_charity(draft.finding))
        if not (self._translator and draft.finding and draft.finding.written):
            return draft.result(explain=self.options.explain)
        ballot = Ballot(cautious=True)  # No LLM reads the translator's proof back.
        ballot.add_draft(draft.finding)
        ballot.add(translator_finding(self._translator, draft.finding.written, reason))
        return self._elected(draft.finding.written.argument, ballot, reason)

    def _elected(self, argument: Argument, ballot: Ballot, reason: Reasoner) -> Result:
        result = report(argument, ballot.outcome().unless(argument.doubts), explain=self.options.explain)
        result.agreement = ballot.agreement
        reason.journal.record("vote", **result.agreement.model_dump())
        return result

    def _step_settings(self, connection: Connection, meter: Meter, journal: Journal) -> dict[str, Any]:
        return step_settings(connection, meter, journal)

    def _with_llm(self, given: str | Argument | NoArgument, draft: GrammarDraft | None, reason: Reasoner) -> Result:
        connection, journal = self._connection or connect(dspy.settings.lm), reason.journal
        journal.model = connection.lm.model
        if connection.is_embedded:
            journal.announce("Loading the model")
            connection.lm.engine.load()
        meter = Meter(self.options)
        with closing(meter), dspy.context(**self._step_settings(connection, meter, journal)):
            try:
                argument = reason.corrections.informed(self._split(given, draft, connection.is_embedded, journal))
            except NoAnswerError as error:
                result = Result(verdict="undecided", reason=str(error))
            else:
                if draft and isinstance(argument, Argument) and not draft.is_of(argument):
                    draft = grammar_draft(argument, reason)
                result = self._decide(argument, draft, connection.is_embedded, reason)
        result.usage = meter.usage
        return result

    def _split(
        self, given: str | Argument | NoArgument, draft: GrammarDraft | None, is_weak: bool, journal: Journal
    ) -> Argument | NoArgument:
        """The LLM's premises and conclusion, or the grammar's where the LLM is weak or fails to give any."""
        if not isinstance(given, str):
            return given
        fallback = draft.argument if draft and isinstance(draft.argument, Argument) else None
        if fallback and is_weak:
            return fallback
        journal.announce("Finding the premises and the conclusion")
        try:
            argument: Argument | NoArgument = self.decompose(given).argument
        except NoAnswerError:
            if fallback is None:
                raise
            return fallback
        if draft and isinstance(argument, NoArgument) and fallback and len(fallback.premises) == fallback.trusted:
            return fallback  # a bare claim, to be checked against the user's knowledge
        return argument

    def _decide(
        self, argument: Argument | NoArgument, draft: GrammarDraft | None, is_weak: bool, reason: Reasoner
    ) -> Result:
        if isinstance(argument, NoArgument):
            return Result(verdict="no_argument", reason=argument.reason)
        ballot, drafted = Ballot(cautious=is_weak), draft and draft.finding
        is_read_back = drafted and drafted.status in PROOFS and not is_weak
        audit = in_background(lambda: self.loop.audited(drafted, reason)[0]) if drafted and is_read_back else None
        try:
            self._collect_votes(argument, draft, ballot, is_weak, reason)
        except NoAnswerError as error:
            ballot.add(undecided(str(error)))
        if drafted:
            try:
                ballot.add_draft(audit.result() if audit else drafted)
            except NoAnswerError:
                ballot.add_draft(drafted, audited=False)
            if self._translator and drafted.written:
                ballot.add(self._audited(translator_finding(self._translator, drafted.written, reason), reason))
        result = self._elected(argument, ballot, reason)
        if (example := result.counter_example) and not (is_weak and draft):
            reason.journal.announce("Wording the counter-example")
            with suppress(NoAnswerError, ModelError):  # The plain story will do.
                example.story = self.explain([fact.reading for fact in example.facts]).story or example.story
        return result

    def _audited(self, finding: Finding, reason: Reasoner) -> Finding:
        try:
            return self.loop.audited(finding, reason)[0] if finding.status in PROOFS else finding
        except NoAnswerError as error:
            return finding.undecided(str(error))

    def _collect_votes(
        self, argument: Argument, hint: GrammarDraft | None, ballot: Ballot, is_weak: bool, reason: Reasoner
    ) -> None:
        journal, sentences = reason.journal, argument.sentences
        samples = self.options.samples or (1 if is_weak else _DEFAULT_SAMPLES)
        journal.announce("Choosing a vocabulary")
        if hint and is_weak:  # The grammar knows the individuals, and the search for word meaning finds the relations.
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
