"""OWL 2 DL's conditions on a whole ontology, without which a reasoner refuses it.

py-horned-owl has such a check, but it lets chains pass that feed each other.
"""

from collections.abc import Sequence

from .expressions import Construct, Entity, Expression, OutsideOwlError, within

_NEED_SIMPLE_RELATIONS = (
    "AsymmetricObjectProperty",
    "IrreflexiveObjectProperty",
    "DisjointObjectProperties",
    "ObjectHasSelf",
)


def check_decidable(axioms: Sequence[Construct]) -> None:
    """A relation that follows from a chain may not feed that chain, nor be used where OWL needs a simple one."""
    feeds: dict[str, set[str]] = {}
    chains: list[tuple[list[str], str]] = []
    composite: set[str] = set()
    for axiom in axioms:
        names = _relations(axiom)
        if axiom.kind == "TransitiveObjectProperty":
            composite.add(names[0])
        elif axiom.kind in ("SubObjectPropertyOf", "EquivalentObjectProperties", "InverseObjectProperties"):
            *sources, target = names
            for source in sources:
                feeds.setdefault(source, set()).add(target)
            if axiom.kind != "SubObjectPropertyOf":
                feeds.setdefault(target, set()).update(sources)
            elif len(sources) > 1:
                composite.add(target)
                chains.append((_beside_itself(axiom), target))

    for sources, target in chains:
        if not _reached({target}, feeds).isdisjoint(sources):
            raise OutsideOwlError(f"{target} would follow from a chain that it feeds, which OWL 2 DL forbids")
    composite = _reached(composite, feeds)
    for part in (part for axiom in axioms for part in within(axiom)):
        is_restricted = isinstance(part, Construct) and part.kind in _NEED_SIMPLE_RELATIONS
        if is_restricted and (clashing := composite.intersection(_relations(part))):
            raise OutsideOwlError(
                f"OWL 2 DL does not let {min(clashing)} be transitive or follow from a chain, "
                "and also be asymmetric, irreflexive, disjoint or said of a thing and itself"
            )


def _relations(expression: Expression) -> list[str]:
    return [part.name for part in within(expression) if isinstance(part, Entity) and part.kind == "ObjectProperty"]


def _beside_itself(axiom: Construct) -> list[str]:
    """A chain's relations, less the one that it implies, which may stand at one of its ends."""
    chain, target = axiom.parts
    assert isinstance(chain, Construct)
    parts = (
        chain.parts[1:] if chain.parts[0] == target else chain.parts[:-1] if chain.parts[-1] == target else chain.parts
    )
    return [name for part in parts for name in _relations(part)]


def _reached(start: set[str], feeds: dict[str, set[str]]) -> set[str]:
    wider = start.union(*(feeds.get(name, ()) for name in start))
    return start if wider == start else _reached(wider, feeds)
