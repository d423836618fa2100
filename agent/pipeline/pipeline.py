"""Text to verdict. Read it from the top: each step is defined below the one that calls it."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, Unpack

import dspy

from .. import modules
from ..discourse.argument import split_argument, with_doubts_of
from ..discourse.inferences import failed_steps, unbacked_promises
from ..discourse.inputs import Claims, Request, unreadable
from ..errors import ModelError
from ..explain.assessment import assess
from ..explain.report import report
from ..logic.translation import MAX_SENTENCES, Argument, NoArgument
from ..logic.unicode import to_unicode
from ..models.connection import Connection, connect, named_model, shared_connection
from ..models.consulting import consulting
from ..models.failures import NoAnswerError
from ..models.program import Program, connect_for, set_prompts
from ..result import Result
from ..runtime.concurrency import side_by_side
from ..runtime.forking import checking
from ..runtime.options import Options, Settings
from ..runtime.trace import Journal
from ..runtime.watching import cancellably
from ..solver import time_limit
from ..solver.finding import Finding, undecided
from ..translators.draft import Draft, individuals
from ..translators.rule_based import GrammarTranslator
from ..translators.tuned.model import TunedModel
from ..translators.tuned.translator import TunedTranslator
from ..translators.user import UserTranslator
from .case import Candidate, Case
from ..translators.corrections import Corrections
from .loop import Loop
from .plan import Plan, Source, Turn
from .vote import Ballot


class Pipeline(dspy.Module):
    """Checks arguments. Calling it gives a Prediction with `result` and `verdict`.

    Its model is that of `set_lm`, or else `model`, NL2FOL_MODEL, or the LM that DSPy is given. With none of those it
    calls no LLM, unless the options ask for one: then it runs the embedded model.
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
        self.loop = Loop()  # cvc5, with the link judge, the audits and repair
        self.explain = modules.Explainer()

        self.options, self._named = Options.of(**options), None
        self._tuned = TunedModel(self.options.translator, "translate") if self.options.translator else None
        if program:
            compiled = Program.load(Path(program))
            self._named = connect_for(compiled, Path(program), model, api_base)
            self.options = self.options.model_copy(update={"method": self.options.method or compiled.method})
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
    ) -> dspy.Prediction:
        """The arguments are those of `Checker.check`."""
        corrections = Corrections.read(formulas or {}, reject or (), knowledge or ())
        request = Request.of(text, premises, conclusion)
        options = self.options if assumptions else self.options.model_copy(update={"assumptions": False})
        plan = Plan.of(options, self._model(), has_own_formulas=bool(corrections.formulas))
        case = Case(plan, journal or Journal(), corrections)
        result = unreadable(request.wording) or self._decide(request.claims(), case, request.wording)
        if request.is_prose and result.passed:
            self._check_the_way(result, request.wording, case)
        result.usage.seconds = case.journal.seconds
        return dspy.Prediction(result=result, verdict=result.verdict)

    async def aforward(self, *text: Claims | None, **given: Any) -> dspy.Prediction:
        """On a thread, which stops if the task is cancelled."""
        with dspy.context(callbacks=[]):  # `acall` has told them of this call.
            return await cancellably(lambda: self(*text, **given))

    def _model(self) -> Connection | None:
        offered = self.translate.predict.lm or self._named or dspy.settings.lm
        is_needed = self.options.llm == "always" or not self.options.grammar
        return shared_connection(offered) if is_needed or (offered and self.options.llm == "auto") else None

    def _decide(self, given: Claims, case: Case, wording: str = "") -> Result:
        """Claims -> for each translator: translate -> settle in the loop -> vote -> explain."""
        with consulting(case.plan.model, case.plan.options, case.journal) as meter:
            argument, draft = self._find_claims(given, case)
            if isinstance(argument, Result):
                return self._assess(argument.model_copy(update={"usage": meter.usage}), None, wording, case)
            ballot = Ballot(case.plan)
            for turn in case.plan.turns:
                for candidate in self._translate(turn, argument, draft, ballot, case) if ballot.wants(turn) else ():
                    if not ballot.join(candidate):
                        settled = self.loop(candidate, argument, case, ballot.rulings)
                        ballot.add(candidate, settled.finding, settled.rulings)
            finding = ballot.outcome()
            result = self._explain(argument, finding, ballot, case)
        return self._assess(result.model_copy(update={"usage": meter.usage}), finding, wording, case)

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
        # With knowledge, all of a text that marks no conclusion is checked against it, and no part is taken on trust.
        by_rules = split_argument(text, guesses=not has_knowledge) if plan.first else NoArgument("")
        is_checkable = isinstance(by_rules, Argument) or bool(by_rules.claim and has_knowledge)
        if not plan.finds_claims(rules_found_them=is_checkable):
            return by_rules, None
        # Knowledge joins the sentences later, so it would be missing from a translation made now.
        finder = self.translate if plan.is_direct and not case.corrections.sentences else self.decompose
        try:
            reply = finder(text, is_strong=plan.is_strong)
        except NoAnswerError:
            if not is_checkable:
                raise
            return by_rules, None
        if isinstance(reply.argument, NoArgument):
            return by_rules if is_checkable and isinstance(by_rules, NoArgument) else reply.argument, None
        return with_doubts_of(by_rules, reply.argument), reply.get("draft")

    def _translate(
        self, turn: Turn, argument: Argument, draft: Draft | None, ballot: Ballot, case: Case
    ) -> list[Candidate]:
        """`draft` came with the claims, and is the LLM's first sample."""
        case.journal.announce("Translating")
        match turn.source:
            case Source.USER:
                return [Candidate.of(turn.source, UserTranslator(case.corrections.formulas), argument, case.journal)]
            case Source.GRAMMAR:
                return [Candidate.of(turn.source, GrammarTranslator(), argument, case.journal)]
            case Source.TUNED if self._tuned and ballot.first and ballot.first.written:
                return [
                    Candidate.of(
                        turn.source, TunedTranslator(self._tuned, ballot.first.written), argument, case.journal
                    )
                ]
        try:
            groundwork = None if case.plan.is_direct else self._vocabulary(argument, ballot, case)
        except NoAnswerError as error:
            return [Candidate(Source.LLM, reason=str(error))]
        drafted = ballot.first.written if ballot.first and case.plan.is_strong else None
        hint = list(map(to_unicode, drafted.formulas)) if drafted else []

        def sample(number: int) -> Candidate:
            try:
                if groundwork:
                    written = self.formulate(argument.sentences, groundwork.vocabulary, number, hint).draft
                    written = replace(written, relations=groundwork.relations)
                else:
                    written = draft if draft and not number else self.translate(argument, number).draft
            except NoAnswerError as error:
                return Candidate(Source.LLM, reason=str(error))
            return Candidate.of(Source.LLM, written, argument, case.journal)

        return side_by_side(sample, turn.samples)

    def _vocabulary(self, argument: Argument, ballot: Ballot, case: Case) -> Draft:
        """NL2FOL's entities, relations and properties, as a draft with no formulas. All the samples share them."""
        if earlier := next((each.draft for each in ballot.samples if each.draft), None):
            return earlier
        sentences = argument.sentences
        if not case.plan.model_leads and ballot.first:  # The search for word meaning finds the relations.
            entities, relations = individuals(ballot.first.written), []
        else:
            entities = self.entities(sentences).entities
            relations = self.relations(sentences, entities).relations
        return Draft(self.properties(sentences, entities, relations).vocabulary, [], relations=tuple(relations))

    def _explain(self, argument: Argument, finding: Finding, ballot: Ballot, case: Case) -> Result:
        if agreement := ballot.agreement:
            case.journal.record("vote", **agreement.model_dump())
            finding = finding if finding is ballot.first else finding.unless(argument.doubts)
        result = report(argument, finding, explain=self.options.explain)
        result.agreement = agreement
        if (example := result.counter_example) and case.plan.model_leads and not case.plan.is_direct:
            case.journal.announce("Wording the counter-example")
            with suppress(NoAnswerError, ModelError):  # The plain story will do.
                example.story = self.explain([fact.reading for fact in example.facts]).story or example.story
        return result

    def _assess(self, result: Result, finding: Finding | None, wording: str, case: Case) -> Result:
        """Fallacious or reasonable, by the wording of the whole text."""
        if self.options.explain and wording:
            with suppress(ModelError), time_limit(self.options.solver_timeout):  # The verdict is worth more.
                assess(result, wording, may_add_a_premise=not (finding and finding.lacks_no_premise))
        return result

    def _check_the_way(self, result: Result, text: str, case: Case) -> None:
        """A valid conclusion does not excuse a false step before it. Each is checked as an argument of its own."""
        plan = Plan.of(case.plan.options, self._model())
        case = Case(plan, case.journal, replace(case.corrections, formulas={}))

        def check(step: Argument | NoArgument) -> Result:
            found = self._decide(step, case)
            result.usage = result.usage.plus(found.usage)
            return found

        assert result.conclusion
        result.failed_steps = failed_steps(text, result.conclusion, check)
        if case.corrections.has_knowledge:
            result.failed_steps += unbacked_promises(result, check)
