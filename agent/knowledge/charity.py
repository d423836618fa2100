"""The charitable reading. It may keep an argument from being called a fallacy, and never proves one.

It mends wording and never reasoning: it adds no converse or fact, and removes no hedge or condition.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import combinations, permutations

from ..english.kinship import Kinship, kinship
from ..english.measures import directions
from ..english.wordnet import PartOfSpeech
from ..english.words import among, words
from ..logic.formula import Atom, Equal, ForAll, Formula, Func, Implies, LogicError, bind, conjuncts, unbind
from ..logic.frames import Part
from ..logic.problem import Problem
from ..logic.translation import Phrase, Rule, Translation, uses
from ..logic.walk import atoms, canonical, free_variables, nodes, signed_atoms
from ..solver import Status, decide
from .encoders import entailment, similarity
from .link import Link
from .scenes import retelling
from .vetting import logical_objection

_SECONDS = 1.0
_ROUNDS = 5
_MAX_PREMISES_TO_RETELL = 3
_MAX_PHRASES, _MAX_PARAPHRASES = 80, 24
_NEAR = 0.35  # the cosine from which two phrases may say the same
_ALIKE = 0.6  # the same, for two single words that WordNet does not relate
_PARTS: tuple[PartOfSpeech, ...] = ("n", "v", "a")
_LIKELY = 0.4
_ONE_NAME = 0.9  # the share of letters from which two spellings may be of one name


@dataclass(frozen=True)
class _Guess:
    rule: Rule
    wording: tuple[str, str] | None = None  # for NLI, which is asked only if a proof needs the rule


def charitable_proof(
    translation: Translation, known: Sequence[Formula], is_rejected: Callable[[Formula], bool]
) -> list[Rule]:
    """The likely assumptions under which the conclusion follows, or none."""
    likely = [
        _Guess(Rule(each, "grammar"))
        for each in (*translation.likely, *_memberships(translation), *_by_spelling(translation))
    ]
    for guesses in ([*likely, *_paraphrases(translation)], [*likely, *_retelling(translation)]):
        with suppress(LogicError):
            if needed := _needed([g for g in guesses if not is_rejected(g.rule.formula)], translation, known):
                return needed
    return []


def _needed(guesses: list[_Guess], translation: Translation, known: Sequence[Formula]) -> list[Rule]:
    given = [*translation.premises, *known]
    for _ in range(_ROUNDS if guesses else 0):
        decision = decide(
            Problem.of([*given, *(each.rule.formula for each in guesses)], translation.conclusion), _SECONDS
        )
        used = [guesses[index - len(given)] for index in decision.core if index >= len(given)]
        if decision.status not in (Status.VALID, Status.INCONSISTENT) or not used:
            return []
        worded = [each for each in used if each.wording]
        refused = [each for each in worded if each.wording and entailment([each.wording])[0] < _LIKELY]
        refused += [
            each
            for each in worded
            if (link := Link.of(each.rule.formula)) and logical_objection(link, translation, known)
        ]
        if not refused and decision.status is Status.VALID and min(decision.core) < len(translation.premises):
            return [each.rule for each in used]
        guesses = [each for each in guesses if each not in (refused or used[-1:])]
    return []


def _paraphrases(translation: Translation) -> Iterator[_Guess]:
    phrases = translation.phrases[-_MAX_PHRASES:]
    # Whoever says both in one sentence means two things.
    apart = {(a.words, b.words) for a, b in permutations(phrases, 2) if a.sentence == b.sentence and a.words != b.words}
    pairs = [
        (i, j)
        for (i, one), (j, other) in permutations(enumerate(phrases), 2)
        if (one.words, other.words) not in apart and _may_reword(one, other)
    ]
    if not pairs:
        return
    cosine = similarity([each.text.removeprefix("someone ") for each in phrases])
    rules: dict[Formula, tuple[str, str]] = {}
    near = [(i, j) for i, j in pairs if cosine[i, j] >= (_NEAR if _may_differ(phrases[i], phrases[j]) else _ALIKE)]
    for i, j in sorted(near, key=lambda pair: -cosine[pair]):
        given, then = phrases[i], phrases[j]
        rule = canonical(bind(ForAll, free_variables(given.formula), Implies(given.formula, then.formula)))
        rules.setdefault(rule, (f"{given.text.capitalize()}.", f"{then.text.capitalize()}."))
    yield from (_Guess(Rule(rule, "nli"), wording) for rule, wording in list(rules.items())[:_MAX_PARAPHRASES])


def _may_differ(given: Phrase, then: Phrase) -> bool:
    """NLI takes two single words of one field, such as "trot" and "gallop", to say the same."""
    if len(given.words) > 1 or len(then.words) > 1 or not given.words:
        return True
    return any(kinship(min(given.words), min(then.words), part) is not Kinship.NONE for part in _PARTS)


def _may_reword(given: Phrase, then: Phrase) -> bool:
    if given.sentence == then.sentence or given.formula == then.formula or not then.words:
        return False
    is_open = [bool(free_variables(each.formula)) for each in (given, then)]
    if is_open[0] != is_open[1] or given.reservations != then.reservations or given.words < then.words:
        return False
    if given.words == then.words:  # With the same symbols, the roles are what differs.
        return _predicates(given) != _predicates(then)
    if given.relative & then.relative and not then.words < given.words:
        return False
    old, new = given.words - then.words, then.words - given.words
    scales = [{scale for word in each for scale in directions(word)} for each in (old, new)]
    if all(scales) and scales[0].isdisjoint(scales[1]):  # Shorter is not younger.
        return False
    if not (given.is_upward and then.is_upward):
        return bool(new) and all(any(kinship(a, b, p) is Kinship.SAME for a in old for p in _PARTS) for b in new)
    kin = {word: {kinship(each, word, part) for each in old for part in _PARTS} for word in new}
    return not any(
        found & {Kinship.WIDER, Kinship.OPPOSITE} and not found & {Kinship.SAME, Kinship.NARROWER}
        for found in kin.values()
    )


def _predicates(phrase: Phrase) -> set[str]:
    return {each.name for each in nodes(phrase.formula) if isinstance(each, Atom)}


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


def _retelling(translation: Translation) -> Iterator[_Guess]:
    """The conclusion may only retell a part of what the premises describe."""
    argument = translation.argument
    told = " ".join(argument.premises)
    hedges = [set(among(each, "non_factive", "qualifying", "logical")) for each in (told, argument.conclusion)]
    is_short = 0 < len(argument.premises) <= _MAX_PREMISES_TO_RETELL
    if (
        is_short
        and translation.is_scene is not False
        and not argument.is_inferred
        and hedges[0] == hedges[1]
        and not among(told, "scarce")
        and (link := retelling(translation))
    ):
        yield _Guess(Rule(link.formula, "nli"), (told, argument.conclusion))
