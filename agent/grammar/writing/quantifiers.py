"""Entities as arguments: each takes the rest of its clause as its scope."""

from dataclasses import replace
from itertools import combinations

from ...logic.formula import (
    Equal,
    Exists,
    ForAll,
    Formula,
    Implies,
    Not,
    Term,
    Truth,
    Var,
    bind,
    conjoin,
    disjoin,
    negate,
)
from ...logic.frames import SUBJECT, Direction, Frame, Part
from ...logic.glosses import to_english
from ...logic.walk import nodes, substitute, symbols
from ..argument.choices import Reading
from ..argument.references import SPEAKERS
from ..meaning import Being, Denied, Entity, Event, Form, Joined, Meaning, Modifier, Quantifier, entities, members, walk
from ..syntax.tree import UnanalysableError
from . import formulas, glossing, measures, predicates
from .sheet import Rest, Scope
from .vocabulary import Slot, Wording


def nominal(meaning: Meaning, rest: Rest, scope: Scope) -> Formula:
    scope.sheet.step()
    found = [each for each in members(meaning) if isinstance(each, Entity)]
    match meaning:
        case Entity() | Joined() if found and all(each.is_only and each.place not in scope.bound for each in found):
            return _exclusive(found, rest, scope)
        case Entity():
            return single(meaning, rest, scope)
        case Denied(body):
            return negate(nominal(body, rest, scope.denying()))
        case Joined(word, parts):
            is_free_choice = not scope.is_downward and all(each.quantifier is Quantifier.ANY for each in found)
            return (conjoin if word == "and" or is_free_choice else disjoin)(
                nominal(part, rest, scope) for part in parts
            )
    raise UnanalysableError("the grammar does not cover this noun phrase")


def single(entity: Entity, rest: Rest, scope: Scope) -> Formula:
    choices, origin = scope.choices, scope.choices.references.origin(entity)

    def go_on(term: Term, inner: Scope) -> Formula:
        scope.sheet.terms[entity.place] = term
        return rest(term, inner)

    if origin.place in scope.bound:
        is_negative = origin is entity and entity.quantifier is Quantifier.NO
        return (
            negate(go_on(scope.bound[origin.place], scope.denying()))
            if is_negative
            else go_on(scope.bound[origin.place], scope)
        )
    if origin is not entity:
        partners = choices.survey.mention_at[origin.place].at.partners
        if entity.is_plural and entity.form is Form.PRONOUN and partners and not origin.is_plural:
            return conjoin(go_on(individual(each, scope), scope) for each in partners)
        is_each = entity.is_plural and choices.reading(origin) is Reading.EACH
        return _every(origin, go_on, scope) if is_each else go_on(individual(origin, scope), scope)
    if entity.quantity:
        return measures.amount(entity, entity.quantity, go_on, scope)
    if entity.count and entity.quantifier is not Quantifier.THE:
        if choices.spells_out(entity):
            return _counted(entity, go_on, scope)
        if entity.count.direction is not Direction.UP:
            return _so_many(entity, go_on, scope)
    if entity.quantifier is Quantifier.NO:
        written = _every(entity, lambda term, inner: negate(go_on(term, inner.denying())), scope)
        return (
            Not(_some(entity, go_on, scope.denying())) if Not(Truth(True)) in nodes(written) else written
        )  # "There is no salt."
    reading = choices.reading(entity)
    if reading is Reading.EACH or (entity.quantifier is Quantifier.ANY and not scope.is_downward):
        return _every(entity, go_on, scope)
    if entity.quantifier is Quantifier.THE and (varying := _depends_on(entity, scope)):
        if (
            varying is entity.owner
            and choices.references.origin(varying) is varying
            and varying.place not in scope.bound
        ):
            return single(varying, lambda _, inner: _some(entity, go_on, inner), scope)  # "every child's mother"
        return _some(entity, go_on, scope)
    return go_on(individual(entity, scope), scope) if reading is Reading.ONE else _some(entity, go_on, scope)


def _depends_on(entity: Entity, scope: Scope) -> Entity | None:
    """What makes a description pick out another thing each time: "its" in "every child loves its mother"."""
    for each in (each for each in entities(entity) if each is not entity):
        origin = scope.choices.references.origin(each)
        is_variable = isinstance(scope.bound.get(origin.place), Var) and origin.place != entity.place
        if (
            is_variable
            or scope.choices.is_schematic(each)
            or (each is entity.owner and entity.is_possessed and scope.choices.varies(each))
        ):
            return each
    return None


def _every(entity: Entity, rest: Rest, scope: Scope) -> Formula:
    """Indefinites in the description that the rest refers to are universal too: "who owns a donkey beats it"."""
    choices, inside = scope.choices, {each.place for each in entities(entity)}
    later = (
        m.entity for m in choices.survey.mentions if m.at.sentence == scope.sentence and m.entity.place not in inside
    )
    origins = {o.place: o for each in later if (o := choices.references.origin(each)).place in inside - {entity.place}}
    donkeys = [
        each for each in origins.values() if choices.reading(each) is Reading.SOME and each.place not in scope.bound
    ]
    variables = {each.place: scope.sheet.variable(each) for each in (entity, *donkeys)}
    scope = scope.binding(variables)
    condition = conjoin(
        predicates.description(each, variables[each.place], scope.supposing()) for each in (entity, *donkeys)
    )
    return formulas.for_all(list(variables.values()), condition, rest(variables[entity.place], scope))


def _some(entity: Entity, rest: Rest, scope: Scope) -> Exists:
    variable = scope.sheet.variable(entity)
    scope = scope.binding({entity.place: variable})
    return Exists(variable, conjoin([predicates.description(entity, variable, scope.afresh()), rest(variable, scope)]))


def _exclusive(found: list[Entity], rest: Rest, scope: Scope) -> Formula:
    """“Only members vote.”"""
    variable = scope.sheet.variable(found[0])
    named = [individual(each, scope) for each in found if each.form is not Form.NOUN]
    kinds = [predicates.description(each, variable, scope.afresh()) for each in found if each.form is Form.NOUN]
    holds = rest(variable, replace(scope, is_downward=True).binding({each.place: variable for each in found}))
    limit = ForAll(variable, Implies(holds, disjoin([*kinds, *(Equal(variable, each) for each in named)])))
    return conjoin([*(rest(each, scope) for each in named), limit])


def _counted(entity: Entity, rest: Rest, scope: Scope) -> Formula:
    """“Exactly two keys fit.”"""
    assert entity.count
    one = _some(
        replace(entity, count=None),
        rest,
        replace(scope, is_downward=scope.is_downward or entity.count.most is not None),
    )

    def at_least(many: int) -> Formula:
        variables = [Var(f"{one.var.name}_{n}") for n in range(many)]
        differ = (Not(Equal(*pair)) for pair in combinations(variables, 2))
        return bind(
            Exists, variables, conjoin([*(substitute(one.body, {one.var.name: v}) for v in variables), *differ])
        )

    most = entity.count.most
    return conjoin([at_least(entity.count.least or 0), Truth(True) if most is None else Not(at_least(most + 1))])


def _so_many(entity: Entity, rest: Rest, scope: Scope) -> Formula:
    """“Few otters sprint” has no formula, so it is a predicate with one in its scope."""
    assert entity.count
    one = _some(replace(entity, count=None), rest, replace(scope, is_downward=True))
    content, terms = predicates.abstracted(substitute(one.body, {one.var.name: Var("x")}), None, keep=Var("x"))
    places = {role: Var(f"\0{role}\0") for role in terms}
    clause = to_english(substitute(content, places), scope.sheet.vocabulary.glosses).split("\0")
    wording = [
        f"for {entity.count.text} x,",
        *(Slot(part) if at % 2 else part.strip() for at, part in enumerate(clause)),
    ]
    frame = Frame(Part.OPERATOR, entity.count.text, frozenset(terms), content=content)
    atom = scope.sheet.vocabulary.atom(
        frame, wording, terms, direction=entity.count.direction, name=" ".join([entity.count.text, *symbols(content)])
    )
    is_exact = (
        entity.count.text.split()[0] in ("exactly", "only", "just", "precisely")
        and entity.quantifier is Quantifier.NUMBER
    )
    return conjoin([atom, one]) if is_exact else atom


def individual(entity: Entity, scope: Scope) -> Term:
    """The term for a name, a speaker, a kind or a definite description."""
    choices, vocabulary = scope.choices, scope.sheet.vocabulary
    entity = choices.references.origin(entity)
    if entity.place in scope.bound:
        return scope.bound[entity.place]
    if choices.is_schematic(entity):
        return Var(f"any_{choices.references.identity(entity)}")
    if entity.form in (Form.PRONOUN, Form.GAP):
        text = SPEAKERS.get(entity.lower) or {
            "him": "he",
            "his": "he",
            "her": "she",
            "its": "it",
            "them": "they",
            "their": "they",
        }.get(entity.lower, entity.lower)
        return vocabulary.constant(text, text)
    if entity.form is Form.ACTIVITY:
        return vocabulary.constant(predicates.key(entity.modifiers[0], None, scope), entity.text)
    if entity.form is Form.NAME or choices.is_a_name_elsewhere(entity):
        return _named(entity, scope)
    if choices.reading(entity) is not Reading.ONE and entity.quantifier is not Quantifier.THE:
        return scope.sheet.variable(entity)  # Another sentence brought it up.
    titles = (each.entity for each in entity.properties if isinstance(each, Being) and each.entity.form is Form.NAME)
    if title := next(titles, None):  # "the band Gong"
        constant = _named(title, scope)
        entity = replace(entity, properties=tuple(each for each in entity.properties if each != Being(title)))
    else:
        signature = _signature(entity, scope)
        if all(each.form is not Form.PRONOUN for each in entities(entity)):  # The same words, however they were parsed.
            signature = scope.sheet.signatures.setdefault((entity.lemma, entity.text.lower()), signature)
        constant = vocabulary.constant(signature, glossing.as_written(entity))
    outside = replace(scope.afresh(), is_downward=False).binding({entity.place: constant})
    scope.sheet.presupposed.append(predicates.description(entity, constant, outside))
    return constant


def _signature(entity: Entity, scope: Scope) -> object:
    """Two descriptions with the same one are of the same thing."""
    references = scope.choices.references

    def spelled(node: object) -> object:
        if isinstance(node, Entity):
            origin = references.origin(node)
            if node.quantity:
                return node.lemma, node.quantity.text
            is_described = origin.form is Form.NOUN and (origin is node or origin.quantifier is Quantifier.THE)
            return (
                "it" if origin.place == entity.place else origin.lemma if is_described else references.identity(origin)
            )
        return (
            node.key
            if isinstance(node, Modifier)
            else (node.lemma, node.quantity and (node.quantity.low, node.quantity.high))
            if isinstance(node, Event)
            else getattr(node, "name", type(node).__name__)
        )

    restricting = [each for each in entity.properties if not isinstance(each, Being)]
    owner = entity.owner
    whose = (
        individual(owner, scope)
        if isinstance(owner, Entity) and entity.is_possessed
        else owner and tuple(map(spelled, walk(owner)))
    )
    if isinstance(owner, Entity) and not entity.is_possessed and scope.choices.reading(owner) is Reading.ONE:
        whose = individual(owner, scope)
    others = (m.entity.article for m in scope.choices.survey.mentions_of[entity.lemma])
    is_the_other = entity.article in ("that", "those") and not {"this", "these"}.isdisjoint(others)
    words = tuple(spelled(node) for part in (*entity.modifiers, *restricting) for node in walk(part))
    return entity.lemma, words, whose, is_the_other


def _named(entity: Entity, scope: Scope) -> Term:
    text, mentions = entity.text, scope.choices.survey.mentions
    if entity.category == "PERSON":  # "Volk" is "Mr. Volk", if the premises have only one.
        people = (
            m.entity.text.split()
            for m in mentions
            if m.entity.form is Form.NAME
            and m.entity.category == "PERSON"
            and m.at.sentence != scope.choices.conclusion
        )
        fuller = {" ".join(parts) for parts in people if len(parts) > 1 and text in (parts[0], parts[-1])}
        fuller = {each for each in fuller if not each.split()[-1].islower()}
        text = fuller.pop() if len(fuller) == 1 else text
    constant = scope.sheet.vocabulary.constant((text.lower(), *(each.key for each in entity.modifiers)), text)
    kind, _, label = text.lower().partition(" ")
    is_labelled = (len(label) == 1 or label.isdigit()) and any(
        m.entity.form is Form.NOUN for m in scope.choices.survey.mentions_of.get(kind, ())
    )
    outside = replace(scope.afresh(), is_downward=False).binding({entity.place: constant})
    if is_labelled:  # "Flask C" is a flask.
        scope.sheet.presupposed.append(predicates.description(Entity((), Form.NOUN, kind, kind), constant, outside))
    for each in entity.properties:
        if isinstance(each, Being) and each.entity.category == "GPE":  # "Leeds, England"
            terms = {SUBJECT: constant, "in": _named(each.entity, scope)}
            wording: Wording = [Slot(SUBJECT), "is in", Slot("in")]
            scope.sheet.asides.append(
                scope.sheet.vocabulary.atom(Frame(Part.PLACE, "be", frozenset(terms)), wording, terms)
            )
        else:
            scope.sheet.asides.append(formulas.formula(each, constant, outside))
    return constant
