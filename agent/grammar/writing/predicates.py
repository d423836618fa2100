"""The atoms for nouns, verbs and adjectives."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import cast

from ...english.lexicon import word_class
from ...english.modifiers import Effect
from ...logic import walk
from ...logic.formula import (
    TRUTH_PREDICATE,
    Atom,
    Equal,
    ForAll,
    Formula,
    Func,
    Implies,
    Term,
    Truth,
    Var,
    conjoin,
    negate,
)
from ...logic.frames import HEAD, OBJECT, SUBJECT, Frame, Part
from ..meaning import Being, Entity, Event, Form, Modifier, Quantifier, Role, quality
from ..syntax.tree import UnanalysableError
from . import formulas, glossing, measures, quantifiers
from .sheet import Scope
from .vocabulary import Slot, Wording

_MAX_ROLES = 5
_MAX_LISTED = 12


def referents(pronouns: Sequence[Entity], subject: Term | None, scope: Scope) -> str:
    """Whom the pronouns of an unanalysed phrase mean. One for the subject is the same whoever that is."""
    terms = (quantifiers.individual(each, scope) for each in pronouns)
    return "".join(f" @{'own' if term == subject else getattr(term, 'name', '')}" for term in terms)


def key(modifier: Modifier, subject: Term | None, scope: Scope) -> str:
    return modifier.key + referents(modifier.pronouns, subject, scope)


def _effects(modifiers: Iterable[Modifier], subject: Term | None, scope: Scope) -> dict[str, Effect]:
    """“Very tall” counts as two modifiers, so that the first may go."""
    found: dict[str, Effect] = {}
    for each in modifiers:
        own, degree = key(each, subject, scope), max((word.effect for word in each.degree), default=Effect.ABSOLUTE)
        found |= {own: each.effect} if degree.is_safe else {}
        found |= {" ".join([*(word.key for word in each.degree), own]): max(degree, each.effect)} if each.degree else {}
    return found


def abstracted(body: Formula, subject: Term | None, keep: Var | None = None) -> tuple[Formula, dict[str, Term]]:
    """The formula with a variable for each thing that it speaks of, and those things by role."""
    free = set(walk.free_variables(body)) - {keep}
    things = dict.fromkeys(n for n in walk.nodes(body) if n in free or (isinstance(n, Func) and not n.args))
    terms = {SUBJECT: subject} if subject else {}
    terms |= {f"thing{number}": cast(Term, each) for number, each in enumerate(t for t in things if t != subject)}
    return walk.canonical(walk.replace(body, {term: Var(role) for role, term in terms.items()})), terms


def event(said: Event, subject: Term | None, scope: Scope) -> Formula:
    """Its arguments take scope in the order in which they are spoken."""
    if len(said.roles) > _MAX_ROLES:
        raise UnanalysableError("a word has too many arguments")
    if (
        said.part is Part.QUALITY
        and said.lemma in ("true", "false")
        and subject
        and said.time
        and not said.roles
        and not said.modifiers
    ):
        return Atom(TRUTH_PREDICATE, (subject,)) if said.lemma == "true" else negate(Atom(TRUTH_PREDICATE, (subject,)))
    if said.said and scope.choices.is_own_view(said):
        return formulas.formula(said.said, None, scope)

    def quantified(pending: Sequence[Role], terms: dict[str, Term], inner: Scope) -> Formula:
        if not pending and said.quantity:
            return measures.measure(said, said.quantity, terms, inner)
        if not pending:
            return _atom(said, subject, terms, inner)
        first, *rest = pending
        return quantifiers.nominal(
            first.filler, lambda term, below: quantified(rest, terms | {first.name: term}, below), inner
        )

    return quantified(said.roles, {said.subject_role: subject} if subject else {}, scope)


def _atom(said: Event, subject: Term | None, terms: dict[str, Term], scope: Scope) -> Formula:
    sheet, content, implied = scope.sheet, None, cast(Formula, Truth(True))
    effects = _effects(said.modifiers, subject, scope) | {role.name: role.effect for role in said.roles}
    modifiers = frozenset(_effects(said.modifiers, subject, scope))
    inner: dict[str, Term] = {}
    if said.governed:
        below = replace(scope.afresh(), is_downward=scope.is_downward or said.direction.name == "DOWN")
        content, inner = abstracted(formulas.formula(said.governed, subject, below), subject)
        terms = terms | {role: term for role, term in inner.items() if role != SUBJECT}
        content = walk.replace(content, {Var(SUBJECT): Var(said.subject_role)})
        effects |= dict.fromkeys(terms, Effect.HEDGING) | effects | {HEAD: said.effect}
    tail = []
    if said.said:
        statement = formulas.formula(said.said, None, scope.afresh())
        role = "that" if OBJECT in terms else OBJECT
        terms, tail = terms | {role: sheet.quoted(statement)}, [Slot(role)]
        is_sure = (
            not scope.modal
            and all(each.is_safe for each in effects.values())
            and not (said.time and said.time.tense == "future")
        )
        implied = statement if said.lemma in word_class("factive") and is_sure else implied
    time = scope.choices.times.marks.get(said.place, "")
    is_a_noun = said.part is Part.QUALITY and terms.keys() == {SUBJECT} and scope.choices.is_also_a_noun(said.lemma)
    frame = Frame(
        Part.NOUN if is_a_noun else said.part, said.lemma, frozenset(terms), modifiers, scope.modal, time, content
    )
    roles = {term: role for role, term in reversed(inner.items()) if role != SUBJECT}

    def name(entity: Entity) -> str | Slot:
        term = sheet.terms.get(entity.place)
        return Slot(roles[term]) if term in roles else glossing.as_written(entity)

    def slot(role: Role) -> Iterator[Slot]:
        yield Slot(role.name)

    form = cast(glossing.Form, "base" if scope.modal else time or "present")
    opening = Slot(said.subject_role) if subject else "" if said.part is Part.OPERATOR else "it"
    wording = [opening, scope.modal, *glossing.predicate(said, form, slot, name), *tail]
    return conjoin(
        [sheet.vocabulary.atom(frame, wording, terms, effects, said.direction, is_denied=scope.is_denied), implied]
    )


def being(said: Being, subject: Term, scope: Scope) -> Formula:
    entity, scope = said.entity, scope.afresh()
    if entity.quantifier in (Quantifier.EVERY, Quantifier.FEW) or (entity.count and entity.count.most is not None):
        raise UnanalysableError("the grammar does not cover what follows “is”")
    if entity.is_only:  # "is only a child" says that, and something more that stays unanalysed
        more = Modifier("only", "only", Effect.NARROWING, "noun", True)
        entity = replace(entity, modifiers=(more, *entity.modifiers))
    if entity.is_unique:
        other = scope.sheet.variable(entity)
        fits = description(entity, other, scope)
        return conjoin(
            [walk.substitute(fits, {other.name: subject}), ForAll(other, Implies(fits, Equal(other, subject)))]
        )
    if scope.choices.is_identity(entity):
        scope.sheet.terms[entity.place] = other_term = quantifiers.individual(entity, scope)
        return Equal(subject, other_term)
    written = description(entity, subject, scope)
    return negate(written) if entity.quantifier is Quantifier.NO else written


def description(entity: Entity, term: Term, scope: Scope) -> Formula:
    """The noun with its modifiers, but not its determiner."""
    scope = scope.binding({entity.place: term})
    alone = [each for each in entity.modifiers if scope.choices.stands_alone(each, entity)]
    inside = [each for each in entity.modifiers if each not in alone]
    is_empty = (
        entity.lemma == "thing"
        or entity.is_a("thing")
        or (entity.lemma == "person" and scope.choices.people_are_the_domain)
    )
    qualities = [replace(quality(entity.place + (1,), each.text), modifiers=each.degree) for each in alone]  # noqa: RUF005
    return conjoin(
        [
            *(event(each, term, scope) for each in qualities),
            *_quantity(entity, term, scope),
            *([] if is_empty and not (inside or entity.owner) else [_noun(entity, inside, term, scope)]),
            *(formulas.formula(each, term, scope) for each in entity.properties),
            *(negate(_excepted(each, term, scope)) for each in entity.exceptions),
        ]
    )


def _excepted(meaning: object, term: Term, scope: Scope) -> Formula:
    if isinstance(meaning, Being) and meaning.entity.form is not Form.NOUN and not meaning.entity.is_plural:
        return Equal(term, quantifiers.individual(meaning.entity, scope))
    return formulas.formula(meaning, term, scope)  # type: ignore[arg-type]


def _noun(entity: Entity, modifiers: list[Modifier], term: Term, scope: Scope) -> Formula:
    effects, time = _effects(modifiers, term, scope), scope.choices.times.marks.get(entity.place, "")
    word = (
        entity.text
        if entity.form is Form.NAME
        else entity.word
        if entity.word.lower() == entity.lemma and entity.category
        else entity.lemma
    )
    text = " ".join([*(glossing.modifier_text(each) for each in modifiers if each.is_before), word])
    opening: Wording = [
        Slot(SUBJECT),
        glossing.be(cast(glossing.Form, time or "present")),
        "an" if text[:1].lower() in "aeiou" else "a",
        text,
    ]
    after = [glossing.modifier_text(each) for each in modifiers if not each.is_before]
    head = entity.text.lower() if entity.form is Form.NAME and entity.text != entity.word else entity.lemma

    def atom(terms: dict[str, Term]) -> Atom:
        frame = Frame(Part.NOUN, head, frozenset(terms), frozenset(effects), time=time)
        for each in modifiers:
            others = (m for m in (*modifiers, *each.degree) if m is not each)
            if each.kind == "adjective" and all(m.effect is not Effect.HEDGING for m in others):
                bare = quality((), each.text)
                scope.sheet.adjectives[frame, each.key] = (
                    Frame(bare.part, bare.lemma, frozenset([bare.subject_role])),
                    each.effect,
                )
        whose: Wording = ["of", Slot("of")] if "of" in terms else []
        return scope.sheet.vocabulary.atom(frame, [*opening, *whose, *after], terms, effects)

    if entity.owner is None:
        return atom({SUBJECT: term})
    return quantifiers.nominal(entity.owner, lambda owner, _: atom({SUBJECT: term, "of": owner}), scope)


def _quantity(entity: Entity, term: Term, scope: Scope) -> list[Formula]:
    """“Three dogs bark” is: some dog barks that is one of three."""
    if quantity := entity.quantity:
        return [measures.bounds(measures.size(term, quantity, scope), quantity, scope)]
    count = entity.count
    if count is None or count.least == 1:
        return []
    head, text, levels = count.text, count.text, frozenset[str]()
    if count.least and count.least <= _MAX_LISTED:
        head, levels = "several", frozenset(f"at least {n}" for n in range(2, count.least + 1))
    elif count.text == "most" or not {"all", "every"}.isdisjoint(
        count.text.split()
    ):  # Most of what matters, unlike with "many".
        head, text = " ".join(["most", entity.lemma, *sorted(entity.narrowed_by)]), f"{count.text} {entity.lower}"
        levels = frozenset({count.text} - {"most"})
    frame = Frame(Part.OTHER, head, frozenset([SUBJECT]), levels)
    return [scope.sheet.vocabulary.atom(frame, [Slot(SUBJECT), f"is one of {text}"], {SUBJECT: term})]
