"""Axioms in the notation of description logic."""

from .expressions import UNIVERSAL_ROLE, Construct, Entity, Expression

_JOINED = {"ObjectIntersectionOf": " ⊓ ", "ObjectUnionOf": " ⊔ ", "ObjectPropertyChain": " ∘ "}
_EXPRESSIONS = {
    "ObjectComplementOf": "¬{0}",
    "ObjectSomeValuesFrom": "∃{0}.{1}",
    "ObjectAllValuesFrom": "∀{0}.{1}",
    "ObjectHasValue": "∃{0}.{{{1}}}",
    "ObjectHasSelf": "∃{0}.Self",
    "ObjectOneOf": "{{{0}}}",
    "InverseObjectProperty": "{0}⁻",
    "DisjointClasses": "{0} ⊑ ¬{1}",
}
_AXIOMS = {
    "ClassAssertion": "{1} : {0}",
    "ObjectPropertyAssertion": "({1}, {2}) : {0}",
    "SameIndividual": "{0} = {1}",
    "DifferentIndividuals": "{0} ≠ {1}",
    "SubClassOf": "{0} ⊑ {1}",
    "EquivalentClasses": "{0} ≡ {1}",
    "SubObjectPropertyOf": "{0} ⊑ {1}",
    "EquivalentObjectProperties": "{0} ≡ {1}",
    "InverseObjectProperties": "{0} ≡ {1}⁻",
    "DisjointObjectProperties": "Dis({0}, {1})",
    "TransitiveObjectProperty": "Trans({0})",
    "ReflexiveObjectProperty": "Ref({0})",
    "IrreflexiveObjectProperty": "Irr({0})",
    "SymmetricObjectProperty": "Sym({0})",
    "AsymmetricObjectProperty": "Asy({0})",
}


def to_dl(expression: Expression) -> str:
    if isinstance(expression, Entity):
        prefix = "_:" if expression.kind == "AnonymousIndividual" else ""
        return "⊤ᵣ" if expression == UNIVERSAL_ROLE else prefix + expression.name
    if expression.kind in _AXIOMS:
        return _AXIOMS[expression.kind].format(*map(to_dl, expression.parts))
    operands = [
        f"({to_dl(part)})" if isinstance(part, Construct) and part.kind in _JOINED else to_dl(part)
        for part in expression.parts
    ]
    if expression.kind in _JOINED:
        return _JOINED[expression.kind].join(operands)
    return _EXPRESSIONS[expression.kind].format(*operands)
