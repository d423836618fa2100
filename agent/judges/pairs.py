"""Links between two predicates that the clause reader cannot see: opposites, and a relation from its other end."""

from collections.abc import Iterator
from itertools import permutations, product

from ..english.kinship import Kinship, kinship
from ..english.lexicon import word_class
from ..english.wordnet import PartOfSpeech
from ..english.words import is_content, lemma, words
from ..logic.formula import Atom, Not, Var
from ..logic.frames import Frame, Part
from ..logic.translation import Translation, gloss_phrase
from ..logic.walk import atoms, signed_atoms
from .encoders import similarity
from .link import Link, as_literal, open_up
from .narrator import atom_of
from .vetting import wording_objection

_MAX_PAIRS = 6
_MAX_ARITY = 3
_PARTS: dict[Part, PartOfSpeech] = {Part.NOUN: "n", Part.VERB: "v", Part.QUALITY: "a"}

Signed = tuple[str, bool]


def pair_links(translation: Translation) -> list[Link]:
    """Those that might bridge a gap, between the predicates that are most alike. None is verified yet."""
    given, needed = supply_and_demand(translation)
    by_name = {name: atom for (name, _), atom in (given | needed).items()}
    gaps = [*((each, each) for each in needed if each in given), *open_gaps(given, needed)]
    offers = {gap: links for gap in gaps if (links := list(_bridges(*gap, by_name, translation)))}
    if len(offers) > _MAX_PAIRS:
        at = {name: number for number, name in enumerate(by_name)}
        cosine = similarity([gloss_phrase(translation.gloss(atom)).removeprefix("is ") for atom in by_name.values()])
        closest = sorted(offers, key=lambda gap: -cosine[at[gap[0][0]], at[gap[1][0]]])
        offers = {gap: offers[gap] for gap in closest[:_MAX_PAIRS]}
    found = dict.fromkeys(link for links in offers.values() for link in links)
    return [link for link in found if not wording_objection(link, translation)]


def _bridges(source: Signed, target: Signed, by_name: dict[str, Atom], translation: Translation) -> Iterator[Link]:
    """Of the grammar's predicates, a judge is asked about WordNet's opposites and about other orders of the roles."""
    excludes = source[1] and not target[1]
    given, then = (by_name[name] for name, _ in ((source, target) if source[1] else (target, source)))
    one, other = (translation.entry(each.name) for each in (given, then))
    links = list(_arrangements(given, then, excludes=excludes))
    if not links or (one and one.frame.content) or (other and other.frame.content):
        return
    in_order, *turned = links
    if not (one and other) and excludes:
        yield from [in_order] * _has_opposites(*(translation.gloss(each) for each in (given, then)))
    elif not (one and other):
        yield from turned if given.name == then.name else links
    elif excludes:
        yield from [in_order] * (kinship_of(one.frame, other.frame) is Kinship.OPPOSITE)
    elif len(given.args) == len(then.args) and other.frame.modifiers <= one.frame.modifiers:
        has_a_sex = other.frame.head in word_class("male") | word_class("female")  # Ada's brother is no sister.
        is_another = (given.name == then.name or one.frame.head != other.frame.head) and not has_a_sex
        yield from (_with_its_object(each, translation) for each in turned if is_another)


def _has_opposites(gloss: str, other: str) -> bool:
    """NLI finds a contradiction between almost any two qualities, so WordNet has to propose one."""
    pairs = product(*(filter(is_content, words(each)) for each in (gloss, other)))
    return any(Kinship.OPPOSITE in (kinship(a, b, "a"), kinship(lemma(a), lemma(b), "v")) for a, b in pairs)


def _with_its_object(link: Link, translation: Translation) -> Link:
    """A judge makes more of "X shares a tent with Z" than of "X shares Y with Z"."""
    (given,), (then,) = map(atom_of, link.conditions), map(atom_of, link.consequences)
    for premise in translation.premises if len(given.args) == _MAX_ARITY and given.args[1] == then.args[1] else ():
        objects = {each.args[1:2] for each in atoms(premise) if each.name == given.name}
        if noun := next((each for each in atoms(premise) if each.args in objects), None):
            return Link((Atom(noun.name, given.args[1:2]), given), link.consequences)
    return link


def open_gaps(given: dict[Signed, Atom], needed: dict[Signed, Atom]) -> list[tuple[Signed, Signed]]:
    """“Not a dog” gives “not a poodle” by the link from poodle to dog, and no absence gives a presence."""
    missing = [target for target in needed if target not in given]
    return [(s, t) for t in missing for s in given if s[0] != t[0] and (s[1] or not t[1])]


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
