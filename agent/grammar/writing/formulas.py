"""Statements and predicates: connectives, modals and conditions."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from ...logic.formula import ForAll, Formula, Iff, Implies, Term, Truth, Var, bind, conjoin, disjoin, negate
from ...logic.frames import OBJECT, Direction, Frame, Part
from ..meaning import (
    Being,
    Clause,
    Conditional,
    Denied,
    Elided,
    Entity,
    Event,
    Joined,
    Meaning,
    Modal,
    Opaque,
    Quantifier,
    Relation,
    walk,
)  # fmt: skip
from ..syntax.tree import UnanalysableError
from . import predicates, quantifiers
from .sheet import Scope
from .vocabulary import Slot


def formula(meaning: Meaning, subject: Term | None, scope: Scope) -> Formula:
    """A statement's formula, or what a predicate says of `subject`."""
    scope.sheet.step()
    match meaning:
        case Clause(None, predicate) if predicate:
            return formula(predicate, None, scope)
        case Clause(whom, predicate) if whom:
            return quantifiers.nominal(
                whom, lambda term, inner: formula(predicate, term, inner) if predicate else Truth(True), scope
            )
        case Event():
            return predicates.event(meaning, subject, scope)
        case Being() if subject:
            return predicates.being(meaning, subject, scope)
        case Modal():
            return _modal(meaning, subject, scope)
        case Denied(body):
            return _denial(body, subject, scope)
        case Joined(word, parts):
            join = conjoin if word == "and" else disjoin
            return with_shared(parts, lambda inner: join(formula(part, subject, inner) for part in parts), scope)
        case Conditional():
            return _conditional(meaning, subject, scope)
        case Relation(word, first, second):
            terms = {
                role: scope.sheet.quoted(formula(side, subject, scope))
                for role, side in (("first", first), ("second", second))
            }
            return scope.sheet.vocabulary.atom(
                Frame(Part.OTHER, word, frozenset(terms)), [Slot("first"), word, Slot("second")], terms
            )
        case Opaque():
            return opaque(meaning, scope)
        case Elided(stand_in=event):
            return formula(event, subject, scope)
    raise UnanalysableError("a phrase lacks its subject")


def opaque(meaning: Opaque, scope: Scope) -> Formula:
    origins = dict.fromkeys(scope.choices.references.origin(each).place for each in meaning.pronouns)
    terms = {f"thing {number}": scope.bound[place] for number, place in enumerate(origins) if place in scope.bound}
    whom = predicates.referents(
        [each for each in meaning.pronouns if scope.choices.references.origin(each).place not in scope.bound],
        None,
        scope,
    )
    wording = [meaning.text, *(part for role in terms for part in ("as to", Slot(role)))]
    return scope.sheet.vocabulary.atom(Frame(Part.OTHER, f"{meaning.key}{whom}", frozenset(terms)), wording, terms)


def with_shared(parts: Sequence[Meaning], build: Callable[[Scope], Formula], scope: Scope) -> Formula:
    """Quantify, over all the parts, the entities that they share: "owns a dog and feeds it"."""
    shared = [
        e for e in scope.choices.shared(*parts) if e.place not in scope.bound and e.quantifier is not Quantifier.NO
    ]
    if not shared:
        return build(scope)
    return quantifiers.single(
        shared[0], lambda term, inner: with_shared(parts, build, inner.binding({shared[0].place: term})), scope
    )


def _denial(body: Meaning, subject: Term | None, scope: Scope) -> Formula:
    """“Does not like some dogs”: there are dogs that are not liked."""
    thing = body.role(OBJECT) if isinstance(body, Event) else None
    is_outside = isinstance(thing, Entity) and thing.article in ("some", "certain") and not scope.is_denied
    if isinstance(thing, Entity) and is_outside and thing.place not in scope.bound:
        return quantifiers.single(thing, lambda _, inner: negate(formula(body, subject, inner.denying())), scope)
    return negate(formula(body, subject, scope.denying()))


def _modal(modal: Modal, subject: Term | None, scope: Scope) -> Formula:
    """A modal over plain verbs joins each of them. Over anything else it has a formula in its scope."""
    word = scope.choices.modal(modal, scope.is_denied)
    if not word:
        return formula(modal.body, subject, replace(scope, modal="" if not modal.word else scope.modal))

    def is_plain(body: Meaning) -> bool:
        if isinstance(body, Joined):
            return all(map(is_plain, body.parts))
        # "Cannot leave without paying" is about paying, and "can leave without paying" is not.
        is_beside = isinstance(body, Modal) and not body.word and scope.is_denied
        return is_beside or (isinstance(body, Event) and body.part is not Part.OPERATOR and not body.quantity)

    if is_plain(modal.body) and not scope.modal:
        return formula(modal.body, subject, replace(scope, modal=word))
    operator = Event(modal.place, Part.OPERATOR, word, word, governed=modal.body, link="to", direction=Direction.UP)
    return formula(operator, subject, scope)


def _conditional(rule: Conditional, subject: Term | None, scope: Scope) -> Formula:
    """An indefinite that both sides speak of is universal."""
    shared = [each for each in scope.choices.shared(rule.condition, rule.consequence) if each.place not in scope.bound]
    told = {each.place for each in walk(rule.consequence) if isinstance(each, Entity)}
    if particular := next(
        (e for e in shared if e.place in told and (e.article == "some" or e.quantifier is Quantifier.VAGUE)), None
    ):
        return quantifiers.single(particular, lambda _, inner: _conditional(rule, subject, inner), scope)
    variables = {each.place: scope.sheet.variable(each) for each in shared}
    scope = scope.binding(variables)
    kinds = [predicates.description(each, variables[each.place], scope.supposing()) for each in shared]
    condition, consequence = (
        formula(rule.condition, subject, scope.supposing()),
        formula(rule.consequence, subject, scope.afresh()),
    )
    if rule.is_mutual:
        return for_all(list(variables.values()), conjoin(kinds), Iff(consequence, condition))
    return for_all(list(variables.values()), conjoin([*kinds, condition]), consequence)


def for_all(variables: Sequence[Var], condition: Formula, consequence: Formula) -> Formula:
    return bind(ForAll, variables, consequence if condition == Truth(True) else Implies(condition, consequence))
