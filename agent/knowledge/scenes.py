"""Links with several conditions: whoever sits on a park bench is in a park.

Where the premises describe a scene and the conclusion describes it in other words, the things
in the two are matched, and each part of the conclusion that is left over needs a link.
"""

from collections.abc import Iterator, Sequence
from itertools import islice, product

from ..logic.formula import Atom, Formula, Func, Term, Var
from ..logic.translation import Translation, gloss_phrase, uses
from ..logic.walk import free_variables, replace
from .encoders import entailment, similarity
from .link import Link, as_literal, open_up
from .verification import verified
from .vetting import operators, wording_objection

_MAX_PREMISES = 3
_MAX_FACTS = 40
_MAX_GAPS = 4
_WORTH_A_SEARCH = 0.02
_MAX_MATCHINGS = 2000
_MIN_SIMILARITY = 0.3
_ALIKE = 0.5

Matching = dict[Term, Term]


def scene_links(translation: Translation) -> list[Link]:
    """Verified links that together give the whole conclusion, or none."""
    if translation.argument.is_inferred:  # Such a text draws a lesson from the facts, which NLI takes for a retelling.
        return []
    if translation.is_scene is False:
        return []
    stated, presupposed = _facts(translation.premises, "p"), _facts(translation.postulates, "q")
    scene = _with_consequences([*stated, *presupposed], translation.postulates)
    goals = open_up(translation.conclusion, "c")
    wanted = [goal for goal in goals if isinstance(goal, Atom) and as_literal(goal)]
    if not stated or len(scene) > _MAX_FACTS or len(wanted) < len(goals):
        return []

    # NLI is not to judge an argument that has connectives or quantifiers in it.
    is_only_a_scene = all(as_literal(part) for premise in translation.premises for part in open_up(premise, ""))
    new = [goal for goal in wanted if goal.name not in uses(scene)]
    if (
        not is_only_a_scene
        or len(translation.premises) > _MAX_PREMISES
        or any(operators(goal, translation) for goal in new)
    ):
        return []

    if not new or any(_changes_roles(goal, scene) for goal in wanted):  # With no new word, it is a matter of logic.
        return []

    def conditions(gap: Sequence[Atom]) -> list[Atom]:
        # A description that the link does not carry over speaks for itself, through its gloss.
        described = [fact for fact in presupposed if set(fact.args) & set(_terms(gap))]
        return [fact for fact in dict.fromkeys([*described, *stated]) if not operators(fact, translation)]

    # One link from the whole scene is the last resort, and its score tells whether smaller ones can be found.
    rest = [goal for goal in wanted if goal not in scene]
    if not rest or not conditions(rest):
        return []
    whole = _generalised(conditions(rest), rest)
    if entailment([whole.wording(translation)])[0] < _WORTH_A_SEARCH:
        return []
    closeness = _Closeness([*scene, *wanted], translation)
    matching = max(_matchings(wanted, scene, closeness), key=lambda each: closeness.of_matching(each, wanted, scene))
    missing = [atom for atom in (replace(goal, matching) for goal in wanted) if atom not in scene]
    # NLI takes "a truck" in one sentence and "a truck" in the next to be the same.
    is_one_sentence = len(translation.premises) == 1
    if not is_one_sentence and any(atom.name in uses(scene) for atom in missing):
        return []
    links: list[Link] = []
    for gap in _groups(missing, known=set(_terms(scene))):
        if len(links) == _MAX_GAPS or (link := _bridge(gap, conditions(gap), closeness, translation)) is None:
            return (
                verified([whole], translation) if is_one_sentence and not wording_objection(whole, translation) else []
            )
        links.append(link)
    return [
        link for link in links if not wording_objection(link, translation) and (is_one_sentence or not _has_twins(link))
    ]


def retelling(translation: Translation) -> Link | None:
    """The one link from all that the premises describe to what the conclusion adds, if both are plain descriptions."""
    stated = [part for number, each in enumerate(translation.premises) for part in open_up(each, f"p{number}_")]
    goals = open_up(translation.conclusion, "c")
    if len(stated) > _MAX_FACTS or not all(isinstance(each, Atom) and as_literal(each) for each in (*stated, *goals)):
        return None
    facts = [*_facts(translation.postulates, "q"), *_facts(translation.premises, "p")]
    scene, wanted = _with_consequences(facts, translation.postulates), _facts([translation.conclusion], "c")
    if all(goal.name in uses(scene) for goal in wanted) or any(_changes_roles(goal, scene) for goal in wanted):
        return None
    rest = [goal for goal in wanted if goal not in scene]
    named = {*_terms(rest), *_terms(_facts(translation.premises, "p"))}
    return _generalised(list(dict.fromkeys(fact for fact in facts if named.issuperset(fact.args))), rest)


def _has_twins(link: Link) -> bool:
    """Do its conditions speak of two things of one kind?"""
    kinds = [each.name for each in link.conditions if isinstance(each, Atom) and len(each.args) == 1]
    return len(kinds) > len(set(kinds))


def _changes_roles(goal: Atom, scene: Sequence[Atom]) -> bool:
    """Does the goal move something that the scene says to another bearer? NLI is careless about who is who."""
    same = [fact for fact in scene if fact.name == goal.name]
    named = [(place, arg) for place, arg in enumerate(goal.args) if isinstance(arg, Func)]
    moved = [(place, arg) for place, arg in named if same and all(fact.args[place] != arg for fact in same)]
    return any(place == 0 or any(arg in fact.args for fact in same) for place, arg in moved)


def _facts(formulas: Sequence[Formula], tag: str) -> list[Atom]:
    parts = (part for number, formula in enumerate(formulas) for part in open_up(formula, f"{tag}{number}_"))
    return [part for part in parts if isinstance(part, Atom) and as_literal(part)]


def _with_consequences(facts: list[Atom], postulates: Sequence[Formula]) -> list[Atom]:
    """The facts, and what is left of each without its modifiers."""
    derived = []
    for link in filter(None, map(Link.of, postulates)):
        given, then = link.conditions[0], link.consequences[0]
        if isinstance(given, Atom) and isinstance(then, Atom) and set(then.args) <= set(given.args):
            derived += [
                replace(then, dict(zip(given.args, f.args, strict=True))) for f in facts if f.name == given.name
            ]
    return list(dict.fromkeys([*facts, *derived]))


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

    def are_alike(self, wanted: Sequence[Atom], new: Term, scene: Sequence[Atom], old: Term) -> bool:
        goals = [goal for goal in wanted if goal.args == (new,)]
        return not goals or any(self(g, fact) >= _ALIKE for g in goals for fact in scene if fact.args == (old,))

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
        is_subject = new in wanted[0].args[:1]
        choices.append(
            [*(old for old in ranked[:3] if is_subject or closeness.are_alike(wanted, new, scene, old)), None]
        )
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

    attempts = [related[:1], with_descriptions(related[:1]), scene]
    for conditions in dict.fromkeys(map(tuple, attempts)):
        if conditions and set(about) <= set(_terms(conditions)):
            link = _generalised(conditions, gap)
            if verified([link], translation):
                return link
    return None


def _generalised(conditions: Sequence[Atom], consequences: Sequence[Atom]) -> Link:
    """The link for any individuals in place of the named ones that it carries over."""
    carried = [t for t in _terms(conditions) if isinstance(t, Func) and t in _terms(consequences)]
    variables = {name: Var(f"vname{number}") for number, name in enumerate(carried)}
    return Link(*(tuple(replace(atom, variables) for atom in side) for side in (conditions, consequences)))
