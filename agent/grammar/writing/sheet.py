"""Where a formula is being written, and what is noted beside it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace

from ...english.modifiers import Effect
from ...logic.formula import Formula, Quote, Term, Var
from ...logic.frames import Frame
from ...logic.glosses import to_english
from ...logic.walk import canonical
from ..argument.choices import Choices
from ..meaning import Entity, Place
from ..syntax.tree import UnanalysableError
from .vocabulary import Vocabulary

_MAX_STEPS = 600


@dataclass
class Sheet:
    """What the writing of one argument gathers."""

    choices: Choices
    quotes_are_terms: bool
    vocabulary: Vocabulary = field(default_factory=Vocabulary)
    presupposed: list[Formula] = field(default_factory=list)  # "the tall man" is a man, and is tall
    likely: list[Formula] = field(default_factory=list)  # who called at nine did not call again
    asides: list[Formula] = field(default_factory=list)  # asserted in passing: "Al, who sings, …"
    # A noun with an adjective in it, the adjective's key, the adjective on its own, and its effect.
    adjectives: dict[tuple[Frame, str], tuple[Frame, Effect]] = field(default_factory=dict)
    terms: dict[Place, Term] = field(default_factory=dict)  # the latest for each entity
    signatures: dict[tuple[str, str], object] = field(default_factory=dict)  # of descriptions, by noun and wording
    variables: dict[Var, Entity] = field(default_factory=dict)
    steps: int = 0

    def step(self) -> None:
        """Each coordination repeats its scope, so a sentence full of them would explode."""
        self.steps += 1
        if self.steps > _MAX_STEPS:
            raise UnanalysableError("it has too many coordinations")

    def variable(self, entity: Entity) -> Var:
        variable = Var("v" + "_".join(map(str, entity.place)))
        self.variables[variable] = entity
        return variable

    def quoted(self, content: Formula) -> Term:
        """What is said or believed, as a term."""
        if self.quotes_are_terms:
            return Quote(content)
        content = canonical(content)
        return self.vocabulary.constant(content, f"“{to_english(content, self.vocabulary.glosses)}”")


@dataclass(frozen=True)
class Scope:
    """What stands over the phrase that is being written."""

    sheet: Sheet
    sentence: int
    bound: Mapping[Place, Term] = field(default_factory=dict)
    modal: str = ""
    is_denied: bool = False
    is_downward: bool = False  # under a denial or in a condition, where "any" means "some"

    @property
    def choices(self) -> Choices:
        return self.sheet.choices

    def binding(self, terms: Mapping[Place, Term]) -> "Scope":
        return replace(self, bound={**self.bound, **terms})

    def denying(self) -> "Scope":
        return replace(self, is_denied=not self.is_denied, is_downward=True)

    def supposing(self) -> "Scope":
        return replace(self, modal="", is_denied=False, is_downward=True)

    def afresh(self) -> "Scope":
        return replace(self, modal="", is_denied=False)


Rest = Callable[[Term, Scope], Formula]  # the rest of a clause, given the term for one of its entities
