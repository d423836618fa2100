"""The formulas of all the sentences, with what they take for granted."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice

from ...logic.formula import And, Exists, ForAll, Formula, Func, Truth, Var, bind, conjoin, conjuncts
from ...logic.frames import Entry
from ...logic.translation import Symbol
from ...logic.walk import canonical, free_variables, map_children, nodes, substitute, symbols
from ..argument.choices import Choices
from ..meaning import Meaning, Opaque
from ..syntax.tree import UnanalysableError
from . import formulas, postulates, predicates, scales
from .sheet import Scope, Sheet

_MAX_FORMULA_NODES = 1000


@dataclass(frozen=True)
class Written:
    formulas: list[Formula]
    failures: dict[int, Opaque]  # the sentences that stand as one proposition after all
    vocabulary: dict[str, Symbol]
    postulates: tuple[Formula, ...]
    likely: tuple[Formula, ...]


def written(
    meanings: Sequence[Meaning | None], fallbacks: Sequence[Opaque], choices: Choices, *, quotes_are_terms: bool
) -> Written:
    sheet, found, failures = Sheet(choices, quotes_are_terms), [], {}
    for at, meaning in enumerate(meanings):
        try:
            found.append(_sentence(meaning, Scope(sheet, at)) if meaning else Truth(True))
        except (UnanalysableError, RecursionError) as error:
            why = str(error) if isinstance(error, UnanalysableError) else "its phrases nest too deeply"
            failures[at] = replace(fallbacks[at], why=why)
            found.append(formulas.opaque(failures[at], Scope(sheet, at)))
    found = _with_discourse_referents(found, sheet)
    presupposed = [canonical(part) for each in sheet.presupposed for part in conjuncts(each) if symbols(part)]
    used = {name for each in (*found, *presupposed) for name in symbols(each)}
    entries = _entries(used, sheet)
    steps = list(postulates.steps(sheet, entries))
    sure = [
        *presupposed,
        *(each.formula for each in steps if each.effect.is_safe),
        *postulates.names_apart(sheet, found, used),
        *postulates.people(sheet, entries),
        *postulates.possessions(sheet, entries),
        *scales.scale_postulates(sheet, entries),
    ]
    likely = (
        *dict.fromkeys(each.formula for each in steps if each.is_charitable),
        *postulates.same_things(sheet, used),
        *scales.same_measures(sheet),
        *map(canonical, sheet.likely),
    )
    used |= {name for each in sure for name in symbols(each)} | {entry.name for entry in entries}
    vocabulary = {name: symbol for name, symbol in sheet.vocabulary.symbols.items() if name in used}
    return Written(found, failures, vocabulary, tuple(dict.fromkeys(sure)), likely)


def _sentence(meaning: Meaning, scope: Scope) -> Formula:
    scope.sheet.asides, scope.sheet.steps = [], 0
    formula = formulas.formula(meaning, None, scope)
    if next(islice(nodes(formula), _MAX_FORMULA_NODES, None), None):
        raise UnanalysableError("it has too many coordinations")
    formula = conjoin([*scope.sheet.asides, formula])
    return bind(ForAll, [each for each in free_variables(formula) if each not in scope.sheet.variables], formula)


def _entries(used: set[str], sheet: Sheet) -> list[Entry]:
    """Those of the formulas, and of the formulas in their scope."""
    names, entries = set(used), list(sheet.vocabulary.entries.values())
    for entry in reversed(entries):  # What is in a scope was written first.
        if entry.name in names and entry.frame.content:
            names.update(symbols(entry.frame.content))
    return [entry for entry in entries if entry.name in names]


def _with_discourse_referents(found: list[Formula], sheet: Sheet) -> list[Formula]:
    """“A man came. He sang.”: what one sentence brings up and another refers to gets a constant."""
    while loose := [var for each in (*found, *sheet.presupposed) for var in free_variables(each)]:
        variable, noun = loose[0], sheet.variables.get(loose[0])
        constant = sheet.vocabulary.constant(
            variable, f"the {noun.lower if noun and not noun.is_dummy else noun.lemma if noun else 'person'}"
        )
        opened = [_instantiated(each, variable, constant) for each in found]
        if noun and opened == found:  # It was only supposed, so this is a new individual of that kind.
            sheet.steps = 0
            with suppress(UnanalysableError):
                sheet.presupposed.append(predicates.description(noun, constant, Scope(sheet, -1)))
        found = [substitute(each, {variable.name: constant}) for each in opened]
        sheet.presupposed = [substitute(each, {variable.name: constant}) for each in sheet.presupposed]
    return found


def _instantiated(formula: Formula, variable: Var, constant: Func) -> Formula:
    """Put `constant` for `variable`, if the formula plainly asserts that there is such a thing."""
    if isinstance(formula, Exists) and formula.var == variable:
        return substitute(formula.body, {variable.name: constant})
    if isinstance(formula, Exists | And):
        changed = map_children(formula, lambda part: _instantiated(part, variable, constant))
        return conjoin([changed]) if changed != formula else formula
    return formula
