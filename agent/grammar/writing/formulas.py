"""Statements and predicates: connectives, modals and conditions."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from ...english.lexicon import word_class
from ...english.modifiers import Effect
from ...logic import walk as formula_walk
from ...logic.formula import ForAll, Formula, Iff, Implies, Term, Truth, Var, bind, conjoin, disjoin, negate
from ...logic.frames import OBJECT, SUBJECT, Direction, Frame, Part
from ...logic.translation import Phrase
from ..argument.measures import quantities
from ..meaning import (
    Being,
    Clause,
    Conditional,
    Denied,
    Elided,
    Entity,
    Event,
    Form,
    Joined,
    Meaning,
    Modal,
    Modifier,
    Node,
    Opaque,
    Quantifier,
    Relation,
    walk,
)  # fmt: skip
from ..syntax.tree import UnanalysableError
from . import glossing, predicates, quantifiers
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
            return _noted(meaning, subject, predicates.event(meaning, subject, scope), scope)
        case Being() if subject:
            return _noted(meaning, subject, predicates.being(meaning, subject, scope), scope)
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


def _noted(meaning: Meaning, subject: Term | None, written: Formula, scope: Scope) -> Formula:
    """Keeps a clause's words with its formula, for whoever looks for paraphrases."""
    general = formula_walk.replace(written, {subject: Var(SUBJECT)}) if subject else written
    if set(formula_walk.free_variables(general)) <= {Var(SUBJECT)} and not any(quantities([meaning])):
        nodes = list(walk(meaning))
        said = [
            n.key if isinstance(n, Modifier) else n.lemma
            for n in nodes
            if isinstance(n, Modifier | Event | Entity) and getattr(n, "form", None) not in (Form.PRONOUN, Form.GAP)
        ]
        hedges = [n.key for n in nodes if isinstance(n, Modifier) and n.effect in (Effect.HEDGING, Effect.LIMITING)]
        hedges += [
            n.lemma
            for n in nodes
            if isinstance(n, Event)
            and (n.said or n.governed)
            and (not n.effect.is_safe or n.lemma in word_class("emphatic"))
            and n.lemma not in word_class("deciding")
        ]
        hedges += [n.word for n in nodes if isinstance(n, Modal)] + ["not" for n in nodes if isinstance(n, Denied)]
        hedges += [
            n.name
            for e in nodes
            if isinstance(e, Event)
            for n in e.roles
            if n.effect is Effect.LIMITING or n.name.split()[0] in word_class("hedging")
        ]
        times = scope.choices.times
        hedges += [
            times.marks.get(n.place, "")
            for n in nodes
            if isinstance(n, Event | Entity) and n.lemma not in times.blurred
        ] + [scope.modal]
        text = " ".join(
            filter(None, [scope.modal, *map(str, glossing.words(meaning, "base" if scope.modal else "present"))])
        )
        content = frozenset(word for each in said for word in each.split()) - word_class("function")
        scope.sheet.phrases.append(
            Phrase(
                scope.sentence,
                general,
                f"someone {text}" if subject else text,
                content,
                frozenset(filter(None, hedges)),
                frozenset(n.key for n in nodes if isinstance(n, Modifier) and n.effect is Effect.RELATIVE),
                not any(map(_turns_downward, nodes)),
            )
        )
    return written


def _turns_downward(node: Node) -> bool:
    if isinstance(node, Entity):
        is_general = node.quantifier in (Quantifier.EVERY, Quantifier.ANY, Quantifier.NO) or node.is_only
        return is_general or bool(node.count and node.count.direction is not Direction.UP)
    return isinstance(node, Denied) or (isinstance(node, Event) and node.direction is Direction.DOWN)
