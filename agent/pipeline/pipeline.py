"""Text to verdict. Read it from the top: each step is defined below the one that calls it."""

from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Unpack, cast

import dspy

from .. import modules
from ..discourse.argument import split_argument, with_doubts
from ..discourse.inferences import check_the_way
from ..discourse.inputs import Claims, Request, unreadable
from ..errors import ModelError
from ..explain.diagnosis import add_diagnosis, text_to_diagnose
from ..explain.report import report
from ..explain.retelling import retell
from ..logic.translation import MAX_SENTENCES, Argument, NoArgument
from ..logic.unicode import to_unicode
from ..models.connection import Connection, connect, named_model, shared_connection
from ..models.consulting import consulting
from ..models.failures import NoAnswerError
from ..models.meter import Meter
from ..models.program import connect_for, load_program, set_prompts
from ..result import Result
from ..runtime.concurrency import side_by_side
from ..runtime.forking import checking
from ..runtime.options import WRITTEN, Options, Settings
from ..runtime.trace import Journal
from ..runtime.watching import cancellably
from ..solver import time_limit
from ..solver.finding import Finding, undecided
from ..translators.by_clauses import ClauseTranslator
from ..translators.corrections import Corrections
from ..translators.draft import Draft, individuals
from ..translators.rule_based import GrammarTranslator
from ..translators.tuned.model import TunedModel
from ..translators.tuned.translator import TunedTranslator
from ..translators.user import with_own_formulas
from .case import Candidate, Case
from .loop import Attempt, settle
from .looseness import unless_too_loose
from .plan import Author, Plan, Turn
from .review import Reviewer
from .vote import Ballot


@dataclass(frozen=True)
class _Quoting(Attempt):
    reply: dspy.Prediction


class Pipeline(dspy.Module):
    """The checker as a DSPy module, for use inside your own program, where your optimizer can tune its prompts.

    Calling it with the arguments of `Checker.check`, less `question` and `context`, gives a `dspy.Prediction` with
    `result` and `verdict`.

    Args:
        model: The LLM, as for `Checker`. An LM from `set_lm` takes its place. Failing both, NL2FOL_MODEL is used, and
            then DSPy's own LM. With none at all no LLM is called, unless `llm="always"` asks for the embedded one.
        api_base, program, **options: As for `Checker`.

    Example:
        >>> Pipeline(llm="never")(text="No crow swims. Kit is a crow. So Kit does not swim.").verdict
        'valid'
    """

    def __init__(
        self,
        model: str | dspy.BaseLM | None = None,
        *,
        api_base: str | None = None,
        program: str | Path | None = None,
        **options: Unpack[Settings],
    ) -> None:
        self.decompose = modules.ClaimFinder()  # NL2FOL's steps, in the paper's order
        self.entities = modules.EntityFinder()
        self.relations = modules.EntityRelater()
        self.properties = modules.PropertyFinder()
        self.formulate = modules.Formulator()
        self.translate = modules.DirectTranslator()  # or those five in one call
        self.loop = Reviewer()  # cvc5 in the loop, with the link judge, the audits and repair
        self.explain = modules.Explainer()
        self.diagnose = modules.Diagnose()

        compiled, self._as_written = load_program(program), str(program) == WRITTEN
        self.options, self._named = Options.of(**compiled.settings(options) if compiled else options), None
        self._tuned = TunedModel(self.options.translator, "translate") if self.options.translator else None
        if program and compiled:
            self._named = connect_for(compiled, program, model, api_base)
            set_prompts(self, compiled.steps)
        elif named_model(model) or api_base:
            self._named = connect(model, api_base)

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
        diagnose: bool = True,
    ) -> dspy.Prediction:
        """Claims -> for each translator: translate -> settle in the loop -> vote -> explain -> diagnose."""
        corrections = Corrections.read(formulas or {}, reject or (), knowledge or ())
        request = Request.of(text, premises, conclusion)
        plan = self.plan(assumptions=assumptions, has_own_formulas=bool(corrections.formulas))
        case = Case(plan, journal or Journal(), corrections)
        if (refusal := unreadable(request.wording)) is not None:
            return dspy.Prediction(result=refusal, verdict=refusal.verdict)

        with self.consulting(case) as meter:
            argument, draft = self._find_claims(request.claims(), case)
            if isinstance(argument, Result):  # There is nothing to translate.
                result, finding = argument, None
            else:
                ballot = Ballot(plan)
                for turn in plan.turns:
                    if ballot.wants(turn):
                        for candidate in self._translate(turn, Candidate(case, argument, turn.author), draft, ballot):
                            ballot.add(candidate, self.loop)
                result, finding = self._explain(argument, ballot, case)
            if diagnose:
                self.add_diagnosis(result, request.wording, case, finding)
        result.usage = meter.usage

        def check_step(step: Claims) -> Result:
            given = {"knowledge": knowledge, "reject": reject, "assumptions": assumptions, "journal": case.journal}
            return cast("Result", self(step, **given, diagnose=False).result)

        if request.is_prose and result.passed:  # A valid conclusion does not excuse a false step before it.
            knows = corrections.has_knowledge
            check_the_way(result, request.wording, check_step, has_knowledge=knows, is_strong=plan.is_strong)
        result.usage.seconds = case.journal.seconds
        return dspy.Prediction(result=result, verdict=result.verdict)

    async def aforward(self, *text: Claims | None, **given: Any) -> dspy.Prediction:
        """On a thread, which stops if the task is cancelled."""
        with dspy.context(callbacks=[]):  # `acall` has told them of this call.
            return await cancellably(lambda: self(*text, **given))

    def load_state(self, state: dict[str, Any], **options: Any) -> None:
        """One that was saved before there was a diagnosis leaves those prompts as they are."""
        super().load_state(
            {name: each for name, each in self.dump_state().items() if name.startswith("diagnose.")} | state, **options
        )

    @property
    def has_a_model(self) -> bool:
        """Would a check that began now use an LLM?"""
        return self._model() is not None

    def plan(self, *, assumptions: bool = True, has_own_formulas: bool = False) -> Plan:
        options = self.options if assumptions else self.options.model_copy(update={"assumptions": False})
        return Plan.of(options, self._model(), has_own_formulas=has_own_formulas)

    def consulting(self, case: Case) -> AbstractContextManager[Meter]:
        return consulting(case.plan.model, case.plan.options, case.journal, as_written=self._as_written)

    def _model(self) -> Connection | None:
        offered = self.translate.predict.lm or self._named or dspy.settings.lm
        is_needed = self.options.llm == "always" or not self.options.grammar
        return shared_connection(offered) if is_needed or (offered and self.options.llm == "auto") else None

    def _find_claims(self, given: Claims, case: Case) -> tuple[Argument | Result, Draft | None]:
        """The argument with any translation that came in the same call, or the result for a text that has none."""
        try:
            found, draft = self._split(given, case) if isinstance(given, str) else (given, None)
        except NoAnswerError as error:
            return Result(verdict="undecided", reason=str(error)), None
        if isinstance(found := case.corrections.informed(found), NoArgument):
            return Result(verdict="no_argument", reason=found.reason), None
        if len(found.premises) - found.trusted > MAX_SENTENCES:
            return report(found, undecided(f"The text has more than {MAX_SENTENCES} premises.")), None
        return found, draft

    def _split(self, text: str, case: Case) -> tuple[Argument | NoArgument, Draft | None]:
        """By rules, and then by a model that leads. The rules' argument stays if the model gives no usable answer."""
        plan, has_knowledge = case.plan, case.corrections.has_knowledge
        case.journal.announce("Finding the premises and the conclusion")
        by_rules = split_argument(text, guesses=not has_knowledge) if plan.opener or has_knowledge else None
        # With knowledge, all of a text that marks no conclusion is checked against it, and no part is taken on trust.
        is_one_claim = has_knowledge and isinstance(by_rules, NoArgument) and by_rules.claim
        if by_rules and (is_one_claim or not plan.model_finds_claims(isinstance(by_rules, Argument))):
            return by_rules, None
        # Knowledge joins the sentences later, so it would be missing from a translation made now.
        finder = self.translate if plan.is_direct and not case.corrections.sentences else self.decompose

        def quote(problems: Sequence[str] = ()) -> _Quoting:
            reply = finder(text, problems=problems, is_strong=plan.is_strong)
            return _Quoting(reply, problems=reply.problems)

        try:
            reply = settle(quote(), 1, repair=lambda attempt: quote(attempt.problems)).reply
            if reply.problems:
                raise NoAnswerError("The model could not split the text into premises and a conclusion.")
        except NoAnswerError:
            if isinstance(by_rules, Argument):
                return by_rules, None
            raise
        found, draft = reply.argument, reply.get("draft")
        return with_doubts(found, text, by_rules) if by_rules and isinstance(found, Argument) else found, draft

    def _translate(self, turn: Turn, blank: Candidate, draft: Draft | None, ballot: Ballot) -> list[Candidate]:
        blank.case.journal.announce("Translating")
        match turn.author:
            case Author.USER:
                return [blank.written_by(with_own_formulas(blank.case.corrections.formulas, blank.argument))]
            case Author.GRAMMAR:
                return [blank.written_by(GrammarTranslator())]
            case Author.CLAUSES:
                assert ballot.opening_translation
                return [blank.written_by(ClauseTranslator.after(ballot.opening_translation))]
            case Author.TUNED:
                assert self._tuned
                assert ballot.opening_translation
                return [blank.written_by(TunedTranslator(self._tuned, ballot.opening_translation))]
        return self._sample(turn.samples, blank, draft, ballot)

    def _sample(self, numbers: range, blank: Candidate, first: Draft | None, ballot: Ballot) -> list[Candidate]:
        """The LLM's candidates, side by side. `first` came with the claims."""
        argument, case = blank.argument, blank.case
        try:
            shared = None if case.plan.is_direct else self._vocabulary(argument, ballot, case)
        except NoAnswerError as error:
            return [blank.unanswered(error)]
        by_grammar = ballot.opening_translation if case.plan.is_strong else None
        hint = list(map(to_unicode, by_grammar.formulas)) if by_grammar else []

        def sample(number: int) -> Candidate:
            case.journal.announce(f"Writing formulas (candidate {number + 1})")
            try:
                if shared:
                    draft = self.formulate(argument.sentences, shared.vocabulary, number, hint).draft
                    return blank.written_by(replace(draft, relations=shared.relations))
                return blank.written_by(first if first and not number else self.translate(argument, number).draft)
            except NoAnswerError as error:
                return blank.unanswered(error)

        return side_by_side(sample, numbers)

    def _vocabulary(self, argument: Argument, ballot: Ballot, case: Case) -> Draft:
        """NL2FOL's entities, relations and properties, as a draft with no formulas. All the samples share them."""
        if earlier := ballot.first_draft:
            return earlier
        case.journal.announce("Choosing a vocabulary")
        sentences = argument.sentences
        if case.plan.model_leads:
            entities = self.entities(sentences).entities
            relations = self.relations(sentences, entities).relations
        else:  # The grammar has found the individuals, and the search for word meaning finds the relations.
            entities, relations = individuals(ballot.opening_translation), []
        return Draft(self.properties(sentences, entities, relations).vocabulary, [], relations=tuple(relations))

    def _explain(self, argument: Argument, ballot: Ballot, case: Case) -> tuple[Result, Finding]:
        finding = ballot.outcome()
        if agreement := ballot.agreement:
            case.journal.record("vote", **agreement.model_dump())
            finding = finding if finding is ballot.opening else finding.unless(argument.doubts)
        finding = self.loop.reconsider(finding, case)
        is_by_rules = not (case.plan.model_leads or case.corrections.formulas or case.corrections.has_knowledge)
        if is_by_rules and case.plan.options.assumptions and any(argument.spans):
            finding = unless_too_loose(finding)
        result = report(argument, finding, explain=self.options.explain)
        result.agreement = agreement
        if not case.corrections.formulas:  # The user's own may say something else than the sentences.
            with time_limit(self.options.solver_timeout):
                retell(result, finding)
        if (example := result.counter_example) and case.plan.model_leads and not (case.plan.is_direct or finding.story):
            case.journal.announce("Wording the counter-example")
            with suppress(NoAnswerError, ModelError):  # The plain story will do.
                example.story = self.explain([fact.reading for fact in example.facts]).story or example.story
        return result, finding

    def add_diagnosis(self, result: Result, wording: str, case: Case, finding: Finding | None) -> None:
        """Fallacious or reasonable. Where the LLM has no answer, the trained model gives one."""
        rank = case.plan.rank
        if not (self.options.explain and (text := text_to_diagnose(result, wording, is_strong=rank == "strong"))):
            return
        case.journal.announce("Diagnosing")
        try:
            diagnosis = self.diagnose(text.value, result, rank).diagnosis
        except NoAnswerError as error:
            result.warnings.append(f"{error} So the built-in classifier made the assessment.")
            diagnosis = self.diagnose(text.value, result).diagnosis
        with time_limit(self.options.solver_timeout):
            add_diagnosis(result, diagnosis, text, finding)
