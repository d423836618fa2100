"""Links between two predicates: a poodle is a dog, and who buys from you is sold to by you."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import permutations

from ..logic.formula import Atom, Not, Var, negate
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

Signed = tuple[str, bool]


def pair_links(translation: Translation, min_similarity: float = _MIN_SIMILARITY) -> list[Link]:
    """Verified links that bridge a gap: from something that is given, to something that is needed but never given."""
    given, needed = _supply_and_demand(translation)
    gaps = [
        (source, target)
        for target in needed
        if target not in given
        for source in given
        # "Not a dog" gives "not a poodle" by the link from poodle to dog, and no absence gives a presence.
        if source[0] != target[0] and (source[1] or not target[1])
    ]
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
            candidates |= dict.fromkeys(_arrangements(*ends, excludes=excludes))
    return verified([link for link in candidates if not wording_objection(link, translation)], translation)


def refuting_links(translation: Translation) -> list[Link]:
    """Links between near-synonyms that may show the conclusion to be false."""
    denial = replace(translation, formulas=(*translation.premises, negate(translation.conclusion)))
    return [link for link in pair_links(denial, SYNONYM_SIMILARITY) if isinstance(link.consequences[0], Atom)]


def _supply_and_demand(translation: Translation) -> tuple[dict[Signed, Atom], dict[Signed, Atom]]:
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
