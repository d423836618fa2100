"""What an LLM wrote, as a translator."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from nl2fol import signatures

from ..english.words import content_stems
from ..logic.formula import Atom, ForAll, Formula, Func, Iff, Implies, LogicError, Var
from ..logic.glosses import default_gloss
from ..logic.parser import parse
from ..logic.translation import Argument, Symbol, Translation, gloss_phrase, uses
from .checks import checked
from .name_types import parsed, with_types
from .protocol import Translator

_MAX_RELATIONS = 8


class IllFormedError(LogicError):
    def __init__(self, problems: list[str]) -> None:
        super().__init__(problems[0])
        self.problems = problems


@dataclass(frozen=True)
class Draft(Translator):
    """What the model wrote for one argument, as it wrote it."""

    vocabulary: list[signatures.Symbol]
    formulas: list[str]
    links: tuple[str, ...] = ()  # of meaning, yet to be vetted
    types: tuple[str, ...] = ()  # what names are taken to be
    relations: tuple[signatures.Relation, ...] = ()  # between entities, from NL2FOL's step

    def revised(self, formulas: Sequence[str], new_symbols: Sequence[signatures.Symbol]) -> "Draft":
        by_name = {each.symbol.partition("(")[0].strip(): each for each in [*self.vocabulary, *new_symbols]}
        return replace(self, vocabulary=list(by_name.values()), formulas=list(formulas))

    def proposed_links(self, translation: Translation) -> Iterator[Formula]:
        """Its links, and its relations between classes as rules over the predicates that stand for them."""
        yield from parsed(self.links)
        classes = {
            tuple(content_stems(gloss_phrase(translation.gloss(use)))): Atom(name, (Var("x"),))
            for name, use in uses(translation.formulas).items()
            if isinstance(use, Atom) and len(use.args) == 1
        }
        for relation in self.relations[:_MAX_RELATIONS]:
            left, right = (classes.get(tuple(content_stems(phrase))) for phrase in (relation.left, relation.right))
            if left and right and left != right:
                yield ForAll(Var("x"), (Iff if relation.relation == "same" else Implies)(left, right))

    def translate(self, argument: Argument) -> Translation:
        """The checked translation. Raises IllFormedError with the exact messages."""
        if len(self.formulas) != len(argument.sentences):
            raise IllFormedError([f"There are {len(argument.sentences)} sentences but {len(self.formulas)} formulas."])
        formulas: list[Formula] = []
        problems = []
        for number, text in enumerate(self.formulas, 1):
            try:
                formulas.append(parse(text))
            except LogicError as error:
                problems.append(f"Sentence {number}: {error}")
        if problems:
            raise IllFormedError(problems)
        try:
            return with_types(
                checked(Translation(argument, tuple(formulas), glossed(self.vocabulary, uses(formulas)))), self.types
            )
        except LogicError as error:
            raise IllFormedError([str(error)]) from error


def glossed(vocabulary: Sequence[signatures.Symbol], used: dict[str, Atom | Func]) -> dict[str, Symbol]:
    """A gloss counts only if it mentions each argument, so that a read-back hides nothing."""
    symbols = {name: Symbol(default_gloss(use)) for name, use in used.items()}
    for entry in vocabulary:
        name, _, listed = (part.strip() for part in entry.symbol.partition("("))
        variables = re.findall(r"\w+", listed)
        slots = {variable: f"{{{index}}}" for index, variable in enumerate(variables)}
        pieces = re.split(r"(\w+)", re.sub(r"[{}]", "", entry.gloss).strip().rstrip("."))
        gloss = "".join(slots.get(piece, piece) for piece in pieces)
        fits = name not in used or len(used[name].args) == len(variables)
        if gloss and fits and all(slot in gloss for slot in slots.values()):
            symbols[name] = Symbol(gloss, tuple(entry.words))
    return symbols


def individuals(translation: Translation | None) -> list[signatures.Entity]:
    """Those that another translator has found."""
    if translation is None:
        return []
    constants = (use for use in uses(translation.formulas).values() if isinstance(use, Func) and not use.args)
    return [signatures.Entity(phrase=translation.gloss(constant), kind="individual") for constant in constants]
