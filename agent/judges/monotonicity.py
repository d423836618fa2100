"""What follows inside the scope of "wants to", "seldom" or "few". The solver computes it, and no model is asked."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import permutations

from ..logic.formula import Atom, ForAll, Formula, Func, Implies, Term, Var, bind, conjoin, conjuncts
from ..logic.frames import Direction, Entry, Part, is_inner
from ..logic.translation import Translation
from ..logic.walk import atoms, canonical, free_variables, substitute
from ..solver import entails

_MAX_PAIRS = 24


def scope_rules(translation: Translation, known: Sequence[Formula]) -> Iterator[Formula]:
    """Who wants to read old books wants to read books. `known` are the rules of word meaning so far."""
    known = list(known)
    definitions = [
        each for each in translation.premises if isinstance(each, ForAll) and _is_of_nouns(each, translation)
    ]
    stated = [
        part
        for each in translation.premises
        for part in conjuncts(each)
        if isinstance(part, Atom) and _is_of_nouns(part, translation)
    ]
    pairs = [(one, other) for one, other in permutations(_scoping(translation), 2) if _are_alike(one[0], other[0])]
    for (entry, given), (other, then) in pairs[:_MAX_PAIRS]:
        if not set(free_variables(then)) <= set(free_variables(given)):
            continue
        inner = _content(entry, given), _content(other, then)
        directions = {Direction.UP: [inner], Direction.DOWN: [inner[::-1]], Direction.NONE: [inner, inner[::-1]]}
        rule = canonical(bind(ForAll, free_variables(given), Implies(given, then)))
        facts: list[Formula] = (
            [*stated] if entry.direction is Direction.DOWN else []
        )  # Who refuses any tea refuses this tea.
        grounds: list[Sequence[Formula]] = [[], *(each for each in (definitions, facts) if each)]
        for granted in grounds:
            if all(entails([*known, *granted, first], second) for first, second in directions[entry.direction]):
                known.append(Implies(conjoin(granted), rule) if granted else rule)
                yield known[-1]
                break


def _scoping(translation: Translation) -> list[tuple[Entry, Atom]]:
    """Each use of a predicate with a formula in its scope, the innermost first. Only its names are kept."""
    entries = [each.entry for each in translation.vocabulary.values() if each.entry and each.entry.frame.content]
    formulas = [*translation.formulas, *(each.frame.content for each in entries if each.frame.content)]
    found = []
    for entry in entries:
        for atom in (atom for formula in formulas for atom in atoms(formula) if atom.name == entry.name):
            terms = zip(entry.order, atom.args, strict=True)
            found.append(
                (
                    entry,
                    Atom(
                        atom.name,
                        tuple(t if isinstance(t, Func) and is_inner(role) else Var(role) for role, t in terms),
                    ),
                )
            )
    return [pair for at, pair in enumerate(found) if pair[1] not in (atom for _, atom in found[:at])]


def _are_alike(one: Entry, other: Entry) -> bool:
    """But for what is in their scope, does the one give the other?"""

    def outer(entry: Entry) -> Entry:
        order = tuple(role for role in entry.order if not is_inner(role))
        return replace(entry, order=order, frame=replace(entry.frame, roles=frozenset(order), content=None))

    is_same = (one.frame.head, one.frame.part, one.direction) == (other.frame.head, other.frame.part, other.direction)
    step = is_same and one is not other and outer(one).step_to(outer(other))
    return bool(step and step.effect.is_safe)


def _content(entry: Entry, atom: Atom) -> Formula:
    """With an arbitrary individual for each variable."""
    assert entry.frame.content
    content = substitute(entry.frame.content, dict(zip(entry.order, atom.args, strict=True)))
    arbitrary: dict[str, Term] = {each.name: Func(f"#{each.name}") for each in free_variables(content)}
    return substitute(content, arbitrary)


def _is_of_nouns(formula: Formula, translation: Translation) -> bool:
    return all((entry := translation.entry(atom.name)) and entry.frame.part is Part.NOUN for atom in atoms(formula))
