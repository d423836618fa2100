"""Links between two predicates: a poodle is a dog, and who buys from you is sold to by you."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, permutations

from ..english.kinship import Kinship, are_degrees_of_one_scale, kinship
from ..english.modifiers import Effect
from ..english.wordnet import PartOfSpeech
from ..logic.formula import Atom, Not, Var, negate
from ..logic.frames import OBJECT, Frame, Part
from ..logic.translation import Translation, gloss_phrase
from ..logic.walk import signed_atoms
from .encoders import similarity
from .link import Link, as_literal, open_up
from .verification import SYNONYM_SIMILARITY, verified
from .vetting import wording_objection

_MIN_SIMILARITY = 0.35
_MAX_PAIRS = 6
# NLI finds a contradiction between almost any two qualities, while true opposites are close in meaning.
_MIN_SIMILARITY_OF_OPPOSITES = 0.6
_MAX_ARITY = 3
_PARTS: dict[Part, PartOfSpeech] = {Part.NOUN: "n", Part.VERB: "v", Part.QUALITY: "a"}

Signed = tuple[str, bool]


def pair_links(translation: Translation, min_similarity: float = _MIN_SIMILARITY) -> list[Link]:
    """Verified links that bridge a gap: from something that is given, to something that is needed but never given."""
    given, needed = supply_and_demand(translation)
    gaps = [(s, t) for s, t in open_gaps(given, needed) if _is_for_a_judge(s, t, translation)]
    if not gaps:
        return []
    atoms = {name: atom for (name, _), atom in (given | needed).items()}
    index = {name: number for number, name in enumerate(atoms)}
    cosine = similarity([gloss_phrase(translation.gloss(atom)).removeprefix("is ") for atom in atoms.values()])
    ranked = sorted(((cosine[index[s[0]], index[t[0]]], s, t) for s, t in gaps), reverse=True)

    candidates: dict[Link, None] = {}
    for score, (source, source_holds), (target, target_holds) in ranked[:_MAX_PAIRS]:
        excludes = source_holds and not target_holds
        if score >= (_MIN_SIMILARITY_OF_OPPOSITES if excludes else min_similarity):
            ends = (atoms[source], atoms[target]) if source_holds else (atoms[target], atoms[source])
            is_read = all(translation.entry(each.name) for each in ends)
            candidates |= dict.fromkeys(islice(_arrangements(*ends, excludes=excludes), 1 if is_read else None))
    return verified([link for link in candidates if not wording_objection(link, translation)], translation)


def refuting_links(translation: Translation) -> list[Link]:
    """Links between near-synonyms that may show the conclusion to be false."""
    denial = replace(translation, formulas=(*translation.premises, negate(translation.conclusion)))
    return [link for link in pair_links(denial, SYNONYM_SIMILARITY) if isinstance(link.consequences[0], Atom)]


def open_gaps(given: dict[Signed, Atom], needed: dict[Signed, Atom]) -> list[tuple[Signed, Signed]]:
    """“Not a dog” gives “not a poodle” by the link from poodle to dog, and no absence gives a presence."""
    missing = [target for target in needed if target not in given]
    return [(s, t) for t in missing for s in given if s[0] != t[0] and (s[1] or not t[1])]


def _is_for_a_judge(source: Signed, target: Signed, translation: Translation) -> bool:
    """What follows between two forms of one word is computed, and WordNet may know that a link runs the other way."""
    one, other = (translation.entry(name) for name, _ in ((source, target) if source[1] else (target, source)))
    if not (one and other):
        return True
    if (
        one.frame.content
        or other.frame.content
        or one.frame.head == other.frame.head != "be"
        or other.frame.head in one.frame.modifiers
    ):
        return False
    kin = kinship_of(one.frame, other.frame)
    if source[1] and not target[1]:
        return kin is Kinship.OPPOSITE or one.frame.part is Part.NOUN
    if one.frame.part is Part.QUALITY and are_degrees_of_one_scale(one.frame.head, other.frame.head):
        return False
    is_kept = len(other.order) == len(one.order) or all(
        one.effects.get(role, Effect.NARROWING).is_safe for role in one.order
    )
    is_in_order = len(other.order) < 2 or (OBJECT in one.order[:1]) == (OBJECT in other.order[:1])
    kin = Kinship.NONE if kin is Kinship.WIDER and one.frame.part is Part.QUALITY else kin  # "rich" is above "wealthy"
    return (
        is_kept
        and is_in_order
        and kin not in (Kinship.WIDER, Kinship.OPPOSITE)
        and other.frame.modifiers <= one.frame.modifiers
    )


def kinship_of(one: Frame, other: Frame) -> Kinship:
    part = _PARTS.get(one.part) if one.part is other.part else None
    if one.head == other.head or part is None:
        return Kinship.SAME if one.head == other.head else Kinship.NONE
    return kinship(one.head, other.head, part)


def supply_and_demand(translation: Translation) -> tuple[dict[Signed, Atom], dict[Signed, Atom]]:
    given: dict[Signed, Atom] = {}
    needed: dict[Signed, Atom] = {}
    statements = [
        part
        for formula in (*translation.premises, *filter(as_literal, translation.postulates))
        for part in open_up(formula, "")
    ]
    for statement in statements:
        for atom, positive in signed_atoms(statement):
            if isinstance(atom, Atom):
                given[atom.name, positive] = atom
                if not as_literal(statement):  # The opposite of a plain fact is of use to no proof.
                    needed[atom.name, not positive] = atom
    for atom, positive in signed_atoms(translation.conclusion):
        if isinstance(atom, Atom):
            needed[atom.name, positive] = atom
            if not positive:
                given[atom.name, True] = atom
    return given, needed


def _arrangements(source: Atom, target: Atom, *, excludes: bool) -> Iterator[Link]:
    """Each way to pass the source's arguments on to the target."""
    if len(source.args) > _MAX_ARITY or (source.args and not target.args):
        return
    variables = tuple(Var(f"v{number}") for number in range(len(source.args)))
    for chosen in permutations(variables, len(target.args)):
        consequence = Atom(target.name, chosen)
        yield Link((Atom(source.name, variables),), (Not(consequence) if excludes else consequence,))
