"""Recognises the axiom that a formula amounts to."""

from contextlib import suppress

from ..logic.arithmetic import has_numbers, numerals_as_names
from ..logic.formula import (
    Arithmetic,
    Atom,
    Compare,
    Equal,
    Exists,
    ForAll,
    Formula,
    Func,
    Iff,
    Implies,
    Not,
    Quote,
    Var,
    bind,
    negate,
    unbind,
)
from ..logic.unicode import to_unicode
from ..logic.walk import free_variables, nodes, replace
from .concepts import concept, demands, individual, tree
from .expressions import THING, Construct, Entity, Expression, OutsideOwlError, build, complement, intersection, role


def axiom(formula: Formula, witness: str) -> Construct:
    """An axiom with the same meaning. `witness` names the anonymous individual of a formula that begins with ∃."""
    _check_symbols(formula)
    match formula := numerals_as_names(formula):
        case Not(Exists(variable, body)):
            return axiom(ForAll(variable, negate(body)), witness)
        case Not(ForAll(variable, body)):
            return axiom(Exists(variable, negate(body)), witness)
        case ForAll():
            variables, body = unbind(ForAll, formula)
            return _about_relations(variables, body) or _about_classes(variables, body)
        case Exists(variable, body):
            return build("ClassAssertion", concept(body, variable), Entity("AnonymousIndividual", witness))
        case Atom(name, (first, second)):
            return build("ObjectPropertyAssertion", role(name), individual(first), individual(second))
        case Equal(first, second) | Not(Equal(first, second)) if first != second:
            kind = "SameIndividual" if isinstance(formula, Equal) else "DifferentIndividuals"
            return build(kind, individual(first), individual(second))
    subject = Var("subject")
    if constant := next((node for node in nodes(formula) if isinstance(node, Func)), None):
        with suppress(OutsideOwlError):
            return build(
                "ClassAssertion", concept(replace(formula, {constant: subject}), subject), individual(constant)
            )
    return build("SubClassOf", THING, concept(formula, subject))


def _check_symbols(formula: Formula) -> None:
    for node in nodes(formula):
        if isinstance(node, Quote):
            raise OutsideOwlError("it is about a statement, and OWL speaks only of individuals")
        if isinstance(node, Compare | Arithmetic) or (isinstance(node, Equal) and has_numbers([node])):
            raise OutsideOwlError("it reckons with numbers, which these axioms do not")
        if isinstance(node, Func) and node.args:
            raise OutsideOwlError(f"{node.name} is a function, and OWL has none")
        if isinstance(node, Atom) and len(node.args) not in (1, 2):
            raise OutsideOwlError(f"{to_unicode(node)} has {len(node.args)} arguments, and OWL allows one or two")


def _about_relations(variables: list[Var], body: Formula) -> Construct | None:
    match body:
        case Atom(name, (Var() as x, y)) | Not(Atom(name, (Var() as x, y))) if x == y:
            kind = "ReflexiveObjectProperty" if isinstance(body, Atom) else "IrreflexiveObjectProperty"
            return build(kind, role(name))
        case Iff(Atom(one, (Var() as x, Var() as y)), Atom(other, pair)) if x != y and set(pair) == {x, y}:
            if one != other:
                kind = "EquivalentObjectProperties" if pair == (x, y) else "InverseObjectProperties"
                return build(kind, role(one), role(other))
            return build("SymmetricObjectProperty", role(one)) if pair == (y, x) else None
    # What an exception to the rule would look like.
    exception = list(dict.fromkeys(demands(negate(body), list(variables))))
    held = [each for each in exception if isinstance(each, Atom)]
    denied = [each.body for each in exception if isinstance(each, Not) and isinstance(each.body, Atom)]
    if len(held + denied) < len(exception) or any(len(free_variables(each)) != 2 for each in held + denied):
        return None
    match held, denied:
        case [first, second], [] if set(first.args) == set(second.args):
            if first.name == second.name:
                return build("AsymmetricObjectProperty", role(first.name))
            is_reversed = first.args != second.args
            return build("DisjointObjectProperties", role(first.name), role(second.name, inverse=is_reversed))
        case [_, *_], [then] if path := _path(held, then):
            if path == [role(then.name, inverse=True)]:
                return build("SymmetricObjectProperty", role(then.name))
            if path == [role(then.name)] * 2:
                return build("TransitiveObjectProperty", role(then.name))
            chain = build("ObjectPropertyChain", *path) if len(path) > 1 else path[0]
            return build("SubObjectPropertyOf", chain, role(then.name))
    return None


def _path(links: list[Atom], shortcut: Atom) -> list[Expression]:
    """The relations that lead from the shortcut's first argument to its second, if all the links form one path."""
    visited, remaining, path = [shortcut.args[0]], list(links), []
    while remaining:
        onward = [link for link in remaining if visited[-1] in link.args]
        if len(onward) != 1:
            return []
        remaining.remove(link := onward[0])
        path.append(role(link.name, inverse=link.args[0] != visited[-1]))
        visited.append(next(each for each in link.args if each != visited[-1]))
    return path if visited[-1] == shortcut.args[1] else []


def _about_classes(variables: list[Var], body: Formula) -> Construct:
    match body, variables:
        case Iff(left, right), [subject] if concept(left, subject) != concept(right, subject):
            return build("EquivalentClasses", concept(left, subject), concept(right, subject))
        case Implies(left, right), _ if len(free_variables(right)) < 2:
            subject = (free_variables(right) or variables)[0]
            others = [each for each in variables if each != subject]
            return _inclusion(concept(bind(Exists, others, left), subject), concept(right, subject))
    match tree(demands(negate(body), list(variables)), variables[0]):
        case Construct("ObjectIntersectionOf", (first, *rest)):
            return _inclusion(first, complement(intersection(rest)))
        case exception:
            return _inclusion(THING, complement(exception))


def _inclusion(narrower: Expression, wider: Expression) -> Construct:
    match wider:
        case Construct("ObjectComplementOf", (other,)) if narrower not in (other, THING):
            return build("DisjointClasses", narrower, other)
    return build("SubClassOf", narrower, wider)
