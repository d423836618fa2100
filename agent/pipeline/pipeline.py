"""Text to verdict."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import dspy
from dspy.dsp.utils.settings import main_thread_config

from ..lm.adapter import StepAdapter
from ..lm.connection import Connection, connect, named_model
from ..lm.failures import BudgetError, NoAnswerError
from ..lm.local.adapter import CompactAdapter
from ..lm.meter import Meter
from ..logic.formula import LogicError
from ..options import Options
from ..result import Result
from ..steps import Decomposer, Draft, EntityFinder, EntityRelater, Explainer, Formulator, PropertyFinder
from ..trace import Journal
from ..translation import Argument, NoArgument, Translation
from ..verdict.finding import undecided
from ..verdict.report import report
from .inputs import read_input
from .loop import RepairLoop
from .reasoning import Reasoner
from .vote import Ballot

_DEFAULT_SAMPLES = 3


class Pipeline(dspy.Module):
    """Checks arguments. Calling it gives a Prediction with `result` and `verdict`.

    With no `model` it uses NL2FOL_MODEL, then the LM that DSPy is given, then the embedded model.
    """

    def __init__(self, model: str | dspy.BaseLM | None = None, *, api_base: str | None = None, **options: Any) -> None:
        self.options = Options.of(**options)
        self._connection = connect(model, api_base) if named_model(model) or api_base else None
        self.decompose = Decomposer()
        self.entities = EntityFinder()
        self.relations = EntityRelater()
        self.properties = PropertyFinder()
        self.formulate = Formulator()
        self.loop = RepairLoop()
        self.explain = Explainer()

    def forward(
        self,
        text: str | None = None,
        premises: Sequence[str] | None = None,
        conclusion: str | None = None,
        journal: Journal | None = None,
    ) -> dspy.Prediction:
        given = read_input(text, premises, conclusion)
        journal = journal or Journal()
        connection = self.connection()
        if connection.is_embedded and not isinstance(given, NoArgument):
            journal.announce("Loading the model")
            connection.lm.engine.load()
        meter = Meter(self.options)
        with dspy.context(**step_settings(connection, meter, journal)):
            samples = self.options.samples or (1 if connection.is_embedded else _DEFAULT_SAMPLES)
            result = self._check(given, samples, Reasoner(self.options, journal))
        result.usage = meter.usage.model_copy(update={"seconds": journal.seconds})
        return dspy.Prediction(result=result, verdict=result.verdict)

    def connection(self) -> Connection:
        return self._connection or connect(dspy.settings.lm)

    def _check(self, given: str | Argument | NoArgument, samples: int, reason: Reasoner) -> Result:
        journal = reason.journal
        try:
            journal.announce("Finding the premises and the conclusion")
            argument = self.decompose(given).argument if isinstance(given, str) else given
        except NoAnswerError as error:
            return Result(verdict="undecided", reason=str(error))
        if isinstance(argument, NoArgument):
            return Result(verdict="no_argument", reason=argument.reason)

        ballot = Ballot()
        try:
            self._collect_votes(argument, ballot, samples, reason)
        except NoAnswerError as error:
            ballot.add(undecided(str(error)))
        result = report(argument, ballot.outcome())
        result.agreement = ballot.agreement
        journal.record("vote", **result.agreement.model_dump())
        if example := result.counter_example:
            journal.announce("Wording the counter-example")
            with suppress(NoAnswerError):
                example.story = self.explain([fact.reading for fact in example.facts]).story or example.story
        return result

    def _collect_votes(self, argument: Argument, ballot: Ballot, samples: int, reason: Reasoner) -> None:
        journal, sentences = reason.journal, argument.sentences
        journal.announce("Choosing a vocabulary")
        entities = self.entities(sentences).entities
        relations = self.relations(sentences, entities).relations
        vocabulary = self.properties(sentences, entities, relations).vocabulary
        for sample in range(samples):
            journal.announce(f"Writing formulas ({sample + 1} of {samples})")
            try:
                draft = self.formulate(sentences, vocabulary, sample).draft
            except BudgetError:
                raise
            except NoAnswerError as error:
                ballot.add(undecided(str(error)))
                continue
            journal.record("candidate", number=sample + 1, formulas=draft.formulas)
            if not ballot.join(_well_formed(draft, argument)):
                ballot.add(self.loop(argument, draft, relations, reason).finding)
            if ballot.is_settled(samples):
                break


def step_settings(connection: Connection, meter: Meter, journal: Journal) -> dict[str, Any]:
    """The DSPy context for the steps. It keeps the user's text out of DSPy's global history."""
    adapter = (CompactAdapter if connection.is_embedded else StepAdapter)(connection, meter, journal)
    settings = {
        "lm": connection.lm,
        "adapter": adapter,
        "disable_history": True,
        "warn_on_type_mismatch": False,
    }
    # An optimizer watches through a trace of its own, which must stay.
    is_watched = dspy.settings.trace is not main_thread_config["trace"]
    return settings if is_watched else settings | {"trace": None}


def _well_formed(draft: Draft, argument: Argument) -> Translation | None:
    with suppress(LogicError):
        return draft.read(argument)
    return None
