"""Formulas to axioms. cvc5 confirms that each axiom means what its formula does."""

from itertools import count, pairwise

import pytest
from hypothesis import given, settings

from nl2fol.logic.formula import (
    And,
    Atom,
    Equal,
    Exists,
    ForAll,
    Func,
    Iff,
    Implies,
    Not,
    Or,
    Truth,
    Var,
    bind,
    conjoin,
)
from nl2fol.logic.parser import parse
from nl2fol.logic.walk import map_children
from nl2fol.ontology.axioms import axiom
from nl2fol.ontology.decidability import check_decidable
from nl2fol.ontology.expressions import NOTHING, THING, UNIVERSAL_ROLE, Entity, OutsideOwlError
from nl2fol.ontology.notation import to_dl
from nl2fol.solver import entails, equivalent
from tests.support.axioms import AXIOMS
from tests.support.formulas import formulas

_numbers = count()
x, y = Var("first"), Var("second")


def linked(role, one, other):
    if isinstance(role, Entity):
        return Truth(True) if role == UNIVERSAL_ROLE else Atom(role.name, (one, other))
    if role.kind == "InverseObjectProperty":
        return linked(role.parts[0], other, one)
    between = [Var(f"v{next(_numbers)}") for _ in role.parts[1:]]
    steps = zip(role.parts, pairwise([one, *between, other]), strict=True)
    return bind(Exists, between, conjoin(linked(part, *ends) for part, ends in steps))


def member(concept, term):
    if isinstance(concept, Entity):
        return Truth(concept == THING) if concept in (THING, NOTHING) else Atom(concept.name, (term,))
    first, last, other = concept.parts[0], concept.parts[-1], Var(f"v{next(_numbers)}")
    return {
        "ObjectIntersectionOf": lambda: And(tuple(member(part, term) for part in concept.parts)),
        "ObjectUnionOf": lambda: Or(tuple(member(part, term) for part in concept.parts)),
        "ObjectComplementOf": lambda: Not(member(first, term)),
        "ObjectSomeValuesFrom": lambda: Exists(other, And((linked(first, term, other), member(last, other)))),
        "ObjectAllValuesFrom": lambda: ForAll(other, Implies(linked(first, term, other), member(last, other))),
        "ObjectHasValue": lambda: linked(first, term, Func(last.name)),
        "ObjectHasSelf": lambda: linked(first, term, term),
        "ObjectOneOf": lambda: Equal(term, Func(first.name)),
    }[concept.kind]()


def meaning(axiom):
    """OWL 2's direct semantics."""
    first, last = axiom.parts[0], axiom.parts[-1]
    named = [Func(part.name) for part in axiom.parts if isinstance(part, Entity) and part.kind == "NamedIndividual"]
    z = Var("third")
    body = {
        "ClassAssertion": lambda: member(first, named[0]) if named else Exists(z, member(first, z)),
        "ObjectPropertyAssertion": lambda: linked(first, *named),
        "SameIndividual": lambda: Equal(*named),
        "DifferentIndividuals": lambda: Not(Equal(*named)),
        "SubClassOf": lambda: Implies(member(first, x), member(last, x)),
        "EquivalentClasses": lambda: Iff(member(first, x), member(last, x)),
        "DisjointClasses": lambda: Not(And((member(first, x), member(last, x)))),
        "SubObjectPropertyOf": lambda: Implies(linked(first, x, y), linked(last, x, y)),
        "EquivalentObjectProperties": lambda: Iff(linked(first, x, y), linked(last, x, y)),
        "InverseObjectProperties": lambda: Iff(linked(first, x, y), linked(last, y, x)),
        "DisjointObjectProperties": lambda: Not(And((linked(first, x, y), linked(last, x, y)))),
        "SymmetricObjectProperty": lambda: Implies(linked(first, x, y), linked(first, y, x)),
        "AsymmetricObjectProperty": lambda: Implies(linked(first, x, y), Not(linked(first, y, x))),
        "ReflexiveObjectProperty": lambda: linked(first, x, x),
        "IrreflexiveObjectProperty": lambda: Not(linked(first, x, x)),
        "TransitiveObjectProperty": lambda: ForAll(
            z, Implies(And((linked(first, x, y), linked(first, y, z))), linked(first, x, z))
        ),
    }[axiom.kind]()
    return bind(ForAll, [x, y], body)


@pytest.mark.parametrize(("formula", "expected"), AXIOMS)
def test_each_kind_of_axiom(formula, expected):
    found = axiom(parse(formula), "one")
    assert to_dl(found) == expected
    assert equivalent(meaning(found), parse(formula))


@pytest.mark.parametrize(
    ("formula", "reason"),
    [
        ("Sells(ugo, boat, pia)", "3 arguments"),
        ("Snows", "0 arguments"),
        ("Says(ugo, ¬Otter(pia))", "about a statement"),
        ("Tame(mother(pia))", "function"),
        ("∀x (Otter(x) → ∃y (Catches(x, y) ∧ Eats(x, y)))", "linked twice"),
        ("∀x (Otter(x) → ∀y (Fish(y) → Chases(x, y)))", "two quantified things"),
    ],
)
def test_a_formula_outside_owl_gets_its_reason(formula, reason):
    with pytest.raises(OutsideOwlError, match=reason):
        axiom(parse(formula), "one")


@pytest.mark.parametrize(
    "rules",
    [
        ["∀x ∀y ∀z (R(x, y) ∧ R(y, z) → R(x, z))", "∀x ∀y (R(x, y) → ¬R(y, x))"],
        ["∀x ∀y ∀z (R(x, y) ∧ R(y, z) → R(x, z))", "∀x ¬S(x, x)", "∀x ∀y (R(x, y) → S(y, x))"],
        ["∀x ∀y ∀z (R(x, y) ∧ S(y, z) → T(x, z))", "∀x ∀y ∀z (T(x, y) ∧ Q(y, z) → S(x, z))"],
    ],
)
def test_axioms_that_owl_allows_only_apart(rules):
    axioms = [axiom(parse(rule), "one") for rule in rules]
    check_decidable(axioms[:-1])
    with pytest.raises(OutsideOwlError, match="OWL 2 DL"):
        check_decidable(axioms)


def within_the_signature(node):
    """Without the function and the propositions, which OWL lacks."""
    if isinstance(node, Func) and node.args:
        return node.args[0]
    if isinstance(node, Atom) and not node.args:
        return Atom(node.name, (Func("a"),))
    return map_children(node, within_the_signature)


@settings(max_examples=200)
@given(formulas(depth=4).map(within_the_signature))
def test_any_formula_is_refused_or_keeps_its_meaning(formula):
    try:
        found = meaning(axiom(formula, "one"))
    except OutsideOwlError:
        return
    assert entails([found], formula) is not False
    assert entails([formula], found) is not False
