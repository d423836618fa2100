"""What the steps of one check pass on. None of it can be changed, so no candidate can disturb another."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Self

from ..logic.formula import Formula, LogicError
from ..logic.translation import Argument, Flaw, Translation
from ..logic.unicode import to_unicode
from ..runtime.trace import Journal
from ..translators.corrections import Corrections
from ..translators.draft import Draft, IllFormedError
from ..translators.protocol import Translator
from .plan import Author, Plan


@dataclass(frozen=True)
class Case:
    plan: Plan
    journal: Journal = field(default_factory=Journal)  # It is only added to.
    corrections: Corrections = field(default_factory=Corrections)


@dataclass(frozen=True)
class Candidate:
    """One translator's formulas for the argument, or the `errors` that kept it from having any."""

    author: Author
    translator: Translator | None = None
    translation: Translation | None = None
    errors: tuple[str, ...] = ()
    links: tuple[Formula, ...] = ()  # of meaning, which a model has proposed
    repairs: int = 0  # that it has had
    reason: str = "The model's formulas were not well formed."  # for the user, where there is no translation

    @classmethod
    def of(cls, author: Author, translator: Translator, argument: Argument, journal: Journal) -> Self:
        try:
            translation = translator.translate(argument)
        except LogicError as error:
            if author in (Author.USER, Author.GRAMMAR):
                raise
            errors = tuple(error.problems if isinstance(error, IllFormedError) else [str(error)])
            journal.record("candidate", source=author.value, errors=errors)
            return cls(author, translator, errors=errors)
        formulas, flaws = list(map(to_unicode, translation.formulas)), [flaw.message for flaw in translation.flaws]
        journal.record("candidate", source=author.value, sentences=argument.sentences, formulas=formulas, flaws=flaws)
        return cls(author, translator, translation, links=tuple(translator.proposed_links(translation)))

    @property
    def draft(self) -> Draft | None:
        """What the LLM wrote. Only that can be repaired."""
        return self.translator if isinstance(self.translator, Draft) else None

    def with_links(self, links: Iterable[Formula]) -> Self:
        return replace(self, links=tuple(dict.fromkeys([*self.links, *links])))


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
