"""Links with several conditions: whoever sits on a park bench is in a park.

Where the premises describe a scene and the conclusion describes it in other words, the things
in the two are matched, and each part of the conclusion that is left over needs a link.
"""

from collections.abc import Iterator, Sequence
from itertools import islice, product

from ..logic.formula import Atom, Func, Term, Var
from ..logic.walk import free_variables, replace
from ..translation import Translation, gloss_phrase
from .link import Link, as_literal, open_up
from .models import similarity
from .verification import verified
from .vetting import operators

_MAX_FACTS = 40
_MAX_GAPS = 6
_MAX_MATCHINGS = 2000
_MIN_SIMILARITY = 0.3

Matching = dict[Term, Term]


def scene_links(translation: Translation) -> list[Link]:
    """Verified links that together give the whole conclusion, or none."""
    facts = [part for n, premise in enumerate(translation.premises) for part in open_up(premise, f"p{n}_")]
    scene = [fact for fact in facts if isinstance(fact, Atom) and as_literal(fact)]
    goals = open_up(translation.conclusion, "c")
    wanted = [goal for goal in goals if isinstance(goal, Atom) and as_literal(goal)]
    if not scene or len(scene) > _MAX_FACTS or len(wanted) < len(goals):
        return []

    closeness = _Closeness([*scene, *wanted], translation)
    matching = max(_matchings(wanted, scene, closeness), key=lambda each: closeness.of_matching(each, wanted, scene))
    missing = [atom for atom in (replace(goal, matching) for goal in wanted) if atom not in scene]
    usable = [fact for fact in scene if not operators(fact, translation)]
    gaps = _groups(missing, known=set(_terms(scene)))
    if not usable or len(gaps) > _MAX_GAPS or any(operators(atom, translation) for atom in missing):
        return []
    links = []
    for gap in gaps:
        if (link := _bridge(gap, usable, closeness, translation)) is None:
            return []
        links.append(link)
    return links


class _Closeness:
    """How near in meaning the predicates are."""

    def __init__(self, atoms: Sequence[Atom], translation: Translation) -> None:
        phrases = {atom.name: gloss_phrase(translation.gloss(atom)).removeprefix("is ") for atom in atoms}
        self._index = {name: number for number, name in enumerate(phrases)}
        self._cosine = similarity(list(phrases.values()))

    def __call__(self, one: Atom, other: Atom) -> float:
        return float(self._cosine[self._index[one.name], self._index[other.name]])

    def of_things(self, wanted: Sequence[Atom], new: Term, scene: Sequence[Atom], old: Term) -> float:
        """How well what is said of `new` is matched by what is known of `old`, in the same role."""
        return sum(
            max((self(goal, fact) for fact in scene if _same_role(goal, new, fact, old)), default=0) ** 2
            for goal in wanted
            if new in goal.args
        )

    def of_matching(self, matching: Matching, wanted: Sequence[Atom], scene: Sequence[Atom]) -> float:
        total = 0.0
        for goal in wanted:
            args = tuple(matching.get(arg, arg) for arg in goal.args)
            near = max((self(goal, fact) for fact in scene if fact.args == args), default=0)
            total += 1.5 if Atom(goal.name, args) in scene else near - _MIN_SIMILARITY if near else 0
        subject = wanted[0].args[:1]
        return (
            total
            + 0.3 * any(term in matching for term in subject)
            - 0.5 * (len(matching) - len(set(matching.values())))
        )


def _same_role(goal: Atom, new: Term, fact: Atom, old: Term) -> bool:
    return old in fact.args and (fact.args.index(old) == 0) == (goal.args.index(new) == 0)


def _terms(atoms: Sequence[Atom]) -> list[Term]:
    return list(dict.fromkeys(arg for atom in atoms for arg in atom.args))


def _matchings(wanted: Sequence[Atom], scene: Sequence[Atom], closeness: _Closeness) -> Iterator[Matching]:
    """Ways to identify the conclusion's unnamed things with things in the scene, or with none."""
    unnamed = [term for term in _terms(wanted) if isinstance(term, Var)]
    choices: list[list[Term | None]] = []
    for new in unnamed:
        ranked = sorted(_terms(scene), key=lambda old: -closeness.of_things(wanted, new, scene, old))
        choices.append([*ranked[:3], None])
    for chosen in islice(product(*choices), _MAX_MATCHINGS):
        yield {new: old for new, old in zip(unnamed, chosen, strict=True) if old is not None}


def _groups(missing: Sequence[Atom], known: set[Term]) -> list[list[Atom]]:
    """Atoms that share a thing that is not in the scene must be supplied together."""
    groups: list[list[Atom]] = []
    for atom in missing:
        new = set(free_variables(atom)) - known
        joined = [group for group in groups if new.intersection(_terms(group))]
        groups = [group for group in groups if group not in joined] + [[*(a for g in joined for a in g), atom]]
    return groups


def _bridge(gap: list[Atom], scene: list[Atom], closeness: _Closeness, translation: Translation) -> Link | None:
    """The first link to `gap` that NLI confirms, trying fewer conditions before more."""
    about = [term for term in _terms(gap) if term in _terms(scene)]
    nearest = sorted(scene, key=lambda fact: -max(closeness(fact, goal) for goal in gap))
    related = [fact for fact in nearest if set(fact.args) & set(about)] or nearest

    def with_descriptions(facts: Sequence[Atom]) -> list[Atom]:
        things = {*_terms(facts), *about}
        return [fact for fact in scene if fact in facts or (len(fact.args) == 1 and fact.args[0] in things)]

    attempts = [related[:1], with_descriptions(related[:1]), with_descriptions(related), scene]
    for conditions in dict.fromkeys(map(tuple, attempts)):
        if set(about) <= set(_terms(conditions)):
            link = _generalised(conditions, gap)
            if verified([link], translation):
                return link
    return None


def _generalised(conditions: Sequence[Atom], consequences: Sequence[Atom]) -> Link:
    """The link for any individuals in place of the named ones that it carries over."""
    carried = [t for t in _terms(conditions) if isinstance(t, Func) and t in _terms(consequences)]
    variables = {name: Var(f"vname{number}") for number, name in enumerate(carried)}
    return Link(*(tuple(replace(atom, variables) for atom in side) for side in (conditions, consequences)))
