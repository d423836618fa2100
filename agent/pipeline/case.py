"""What the steps of one check pass on. None of it can be changed, so no candidate can disturb another."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Self

from ..logic.formula import Formula, LogicError
from ..logic.translation import Argument, Flaw, Translation
from ..logic.unicode import to_unicode
from ..models.failures import NoAnswerError
from ..runtime.trace import Journal
from ..solver.finding import Finding, undecided
from ..translators.corrections import Corrections
from ..translators.draft import Draft, IllFormedError
from ..translators.protocol import Translator
from .loop import Attempt
from .plan import Author, Plan

ILL_FORMED = undecided("The model's formulas were not well formed.")


@dataclass(frozen=True)
class Case:
    plan: Plan
    journal: Journal = field(default_factory=Journal)  # It is only added to.
    corrections: Corrections = field(default_factory=Corrections)


@dataclass(frozen=True)
class Rulings:
    """What the audits and the judge have rejected. It binds later candidates, lest one be audited until it passes."""

    objections: frozenset[tuple[str, Flaw]] = frozenset()  # each with the reading that it was raised against
    refused: frozenset[str] = frozenset()  # the readings of links

    def against(self, translation: Translation) -> list[Flaw]:
        standing = (flaw for reading, flaw in self.objections if reading == _reading(translation, flaw))
        return sorted(standing, key=lambda flaw: (flaw.sentence, flaw.message))

    def plus(self, translation: Translation, flaws: Iterable[Flaw] = (), links: Iterable[Formula] = ()) -> "Rulings":
        objections = {(_reading(translation, flaw), flaw) for flaw in flaws}
        return Rulings(self.objections | objections, self.refused | set(map(translation.reading, links)))


def _reading(translation: Translation, flaw: Flaw) -> str:
    return translation.reading(translation.formulas[flaw.sentence])


@dataclass(frozen=True)
class Candidate(Attempt):
    """One translator's formulas for the argument, and what the loop has found so far."""

    case: Case
    argument: Argument
    author: Author
    translator: Translator | None = None
    translation: Translation | None = None  # None if `problems` kept it from having any
    links: tuple[Formula, ...] = ()  # of meaning, which a model has proposed
    finding: Finding = ILL_FORMED
    rulings: Rulings = field(default_factory=Rulings)
    offers: int = 0  # how often an audit has added links

    def written_by(self, translator: Translator) -> Self:
        """With that translator's formulas, as its checks leave them."""
        journal, source = self.case.journal, self.author.value
        blank = replace(self, translator=translator, translation=None, finding=ILL_FORMED, problems=())
        try:
            translation = translator.translate(self.argument)
        except LogicError as error:
            if self.author in (Author.USER, Author.GRAMMAR):
                raise
            errors = error.problems if isinstance(error, IllFormedError) else [str(error)]
            journal.record("candidate", source=source, errors=errors)
            return replace(blank, problems=errors)
        formulas, flaws = list(map(to_unicode, translation.formulas)), [flaw.message for flaw in translation.flaws]
        journal.record("candidate", source=source, sentences=self.argument.sentences, formulas=formulas, flaws=flaws)
        kinds = translation.likely if self.author is Author.LLM and self.case.plan.is_strong else ()  # for its judge
        links = dict.fromkeys([*translator.proposed_links(translation), *kinds, *self.links])
        return replace(blank, translation=translation, links=tuple(links))

    @property
    def draft(self) -> Draft | None:
        """What the LLM wrote. Only that can be repaired."""
        return self.translator if isinstance(self.translator, Draft) else None

    @property
    def hints(self) -> Sequence[Flaw]:
        flaws = self.translation.flaws if self.draft and self.translation else ()
        return [flaw for flaw in flaws if self.case.plan.audit_overrules(flaw, self.repairs)]

    @property
    def content(self) -> object:
        return self.draft, self.hints

    def unanswered(self, error: NoAnswerError) -> Self:
        is_kept = self.finding.follows_if and not self.case.plan.model_leads  # It only lacks a small judge's word.
        return self if is_kept else replace(self, finding=self.finding.undecided(str(error)))
