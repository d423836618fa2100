"""The charitable reading. It may keep an argument from being called a fallacy, and never proves one.

It mends wording and never reasoning: it adds no converse or fact, and removes no hedge or condition.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from difflib import SequenceMatcher
from itertools import combinations, permutations

from ..english.words import words
from ..logic.formula import Atom, Equal, ForAll, Formula, Func, Implies, LogicError, conjuncts, unbind
from ..logic.frames import Part
from ..logic.problem import Problem
from ..logic.translation import Rule, Translation, uses
from ..logic.walk import atoms, free_variables, signed_atoms
from ..solver import Status, decide

_SECONDS = 1.0
_ROUNDS = 5
_ONE_NAME = 0.9  # the share of letters from which two spellings may be of one name


def charitable_proof(
    translation: Translation, known: Sequence[Formula], is_rejected: Callable[[Formula], bool]
) -> list[Rule]:
    """The likely assumptions under which the conclusion follows, or none."""
    likely = (*translation.likely, *_memberships(translation), *_by_spelling(translation))
    guesses, given = [each for each in likely if not is_rejected(each)], [*translation.premises, *known]
    with suppress(LogicError):
        for _ in range(_ROUNDS if guesses else 0):
            decision = decide(Problem.of([*given, *guesses], translation.conclusion), _SECONDS)
            used = [guesses[index - len(given)] for index in decision.core if index >= len(given)]
            if decision.status not in (Status.VALID, Status.INCONSISTENT) or not used:
                return []
            if decision.status is Status.VALID and min(decision.core) < len(translation.premises):
                return [Rule(each, "grammar") for each in used]
            guesses.remove(used[-1])
    return []


def _memberships(translation: Translation) -> Iterator[Formula]:
    """A name belongs to the class under discussion: one that the rules narrow down, and that nothing is said to be."""

    def is_noun(atom: Atom) -> bool:
        entry = translation.entry(atom.name)
        return entry is not None and entry.frame.part is Part.NOUN

    rules = [unbind(ForAll, part) for premise in translation.premises for part in conjuncts(premise)]
    conditions = [(names[0], conjuncts(body.left)) for names, body in rules if names and isinstance(body, Implies)]
    told = [a for f in (*translation.premises, *translation.postulates) for a in _brought_about(f)]
    classified = {atom.args[0] for atom in told if is_noun(atom) and len(atom.args) == 1 and atom.name != "Person"}
    subjects = dict.fromkeys(
        atom.args[0] for f in translation.premises for atom in atoms(f) if atom.args and isinstance(atom.args[0], Func)
    )
    for variable, parts in conditions:
        for atom in (each for each in parts if isinstance(each, Atom) and each.args[:1] == (variable,)):
            narrowed = (others for _, others in conditions if len(others) > 1)
            count = sum(atom.name in (getattr(p, "name", "") for p in others) for others in narrowed)
            is_common = count > 1
            if not (is_common or (count and atom in parts[:-1])):
                continue
            entry = translation.entry(atom.name)
            is_a_class = is_noun(atom) or (is_common and entry is not None and entry.frame.part is Part.PLACE)
            if is_a_class and all(each.name != atom.name for each in told) and free_variables(atom) == [variable]:
                yield from (
                    Atom(atom.name, (name, *atom.args[1:])) for name in subjects if is_common or name not in classified
                )


def _by_spelling(translation: Translation) -> Iterator[Formula]:
    """Jesse may be Jessee, Fort Bragg a fort, and "conscious about" "conscious of"."""
    used = uses((*translation.formulas, *translation.postulates)).values()
    names = {each: translation.gloss(each) for each in used if isinstance(each, Func) and not each.args}
    names = {name: text for name, text in names.items() if text[:1].isupper()}
    for (one, text), (other, spelling) in combinations(names.items(), 2):
        is_numbered = any(char.isdigit() for char in text + spelling) or len(text.split()[-1]) == 1
        if not is_numbered and SequenceMatcher(None, text, spelling).ratio() >= _ONE_NAME:
            yield Equal(one, other)
    entries = [entry for each in used if (entry := translation.entry(each.name))]
    for entry in (each for each in entries if each.frame.part is Part.NOUN and len(each.order) == 1):
        own = {entry.frame.head, *entry.frame.modifiers}
        yield from (Atom(entry.name, (name,)) for name, text in names.items() if own < set(words(text)))
    for entry, twin in permutations(entries, 2):
        for turn in ({"of": "about"}, {"about": "of"}, {"in": "within"}, {"within": "in"}, {"in": "at"}, {"at": "in"}):
            is_turned = entry.frame.head == twin.frame.head and turn.keys() <= entry.frame.roles - twin.frame.roles
            if is_turned and len(entry.order) == len(twin.order) and (step := entry.step_to(twin, turn)):
                yield from [step.formula] * step.effect.is_safe


def _brought_about(formula: Formula) -> list[Atom]:
    """What it says of something, and does not also ask of it."""
    signed = [(atom, holds) for atom, holds in signed_atoms(formula) if isinstance(atom, Atom)]
    return [atom for atom, holds in signed if holds and (atom, False) not in signed]
