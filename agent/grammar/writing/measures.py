"""Quantities as comparisons: a measure is a function of its bearer, and an amount is a thing with a measure."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from fractions import Fraction

from ...english.lexicon import word_class
from ...english.quantities import Quantity
from ...logic.formula import (
    Arithmetic,
    Compare,
    Equal,
    Exists,
    ForAll,
    Formula,
    Func,
    Implies,
    Number,
    Term,
    conjoin,
    negate,
)
from ...logic.frames import OBJECT, SUBJECT
from ...logic.walk import free_variables
from ..argument.measures import scale_name
from ..argument.survey import Position
from ..meaning import AT, AWAY, Entity, Event, Time
from ..syntax.tree import UnanalysableError
from . import formulas, glossing, predicates
from .sheet import Rest, Scope
from .vocabulary import Measure


def bounds(value: Term, quantity: Quantity, scope: Scope, other: Term | None = None) -> Formula:
    """That the value lies within the quantity, or stands to the other value as the quantity says."""

    def limit(number: Fraction) -> Term:
        term: Term = Number(number)
        if quantity.factor:
            term = Arithmetic("*", term, scope.sheet.vocabulary.function(Measure(quantity.factor), ()))
        if other is None:
            return term
        if quantity.relation == "times":
            return Arithmetic("*", term, other)
        return Arithmetic("+" if quantity.relation == "above" else "-", other, term)

    return within(value, quantity, limit)


def within(value: Term, quantity: Quantity, limit: Callable[[Fraction], Term] = Number) -> Formula:
    low, high = quantity.low, quantity.high
    if low is not None and low == high:
        return Equal(value, limit(low))
    return conjoin(
        [
            *([] if low is None else [Compare(">" if quantity.is_strict else "≥", value, limit(low))]),
            *([] if high is None else [Compare("<" if quantity.is_strict else "≤", value, limit(high))]),
        ]
    )


def size(term: Term, quantity: Quantity, scope: Scope) -> Func:
    return scope.sheet.vocabulary.function(Measure(scale_name(quantity), quantity.unit), (term,))


def measure(said: Event, quantity: Quantity, terms: Mapping[str, Term], scope: Scope) -> Formula:
    """A time or a place picks out another function: the weight today, or on the moon."""
    subject = terms.get(SUBJECT) or scope.sheet.vocabulary.constant("it", "it")
    roles = [each for each in said.roles if each.name != "than"]
    setting = [*(each.marker for each in roles), *(predicates.key(each, subject, scope) for each in said.modifiers)]
    time = scope.choices.times.marks.get(said.place, "")
    wording = [
        *(f"{each.marker} {{{at}}}" for at, each in enumerate(roles, 1)),
        *map(glossing.modifier_text, said.modifiers),
    ]
    own = Measure(scale_name(quantity), quantity.unit, time, tuple(setting))

    def of(bearer: Term) -> Func:
        return scope.sheet.vocabulary.function(own, (bearer, *(terms[each.name] for each in roles)), " ".join(wording))

    if bool(quantity.relation) != ("than" in terms):
        raise UnanalysableError("the grammar does not cover this comparison")
    return bounds(of(subject), quantity, scope, of(terms["than"]) if quantity.relation else None)


def amount(entity: Entity, quantity: Quantity, rest: Rest, scope: Scope) -> Formula:
    """“At most $50” denies that there is more, and "free after 6 pm" speaks of every such time."""
    at = scope.choices.survey.mention_at[entity.place].at
    event = at.predicate if isinstance(at.predicate, Event) else None
    role = next((each for each in (event.roles if event else ()) if each.filler == entity), None)
    is_when = quantity.is_point or bool(role and (role.name in (AWAY, AT) or (role.is_time and role.name != "for")))
    variable = scope.sheet.variable(entity)

    def some(span: Quantity, inner: Scope = scope) -> Exists:
        inner = inner.binding({entity.place: variable})
        described = predicates.description(replace(entity, quantity=span), variable, inner.afresh())
        return Exists(variable, conjoin([described, rest(variable, inner)]))

    is_allowed = scope.modal in ("can", "may") and not (scope.is_denied or at.is_condition)
    is_state = bool(event and event.follows_be and event.time == Time() and not (scope.modal or scope.is_downward))
    is_state &= not (role and role.name in (AWAY, AT)) and _lasts(event, quantity)
    if is_when and quantity.low != quantity.high and (is_allowed or is_state):
        period = predicates.description(entity, variable, scope)
        scope.sheet.presupposed += [Exists(variable, period)] * (not free_variables(Exists(variable, period)))
        return formulas.for_all([variable], period, rest(variable, scope.binding({entity.place: variable})))
    if quantity.is_exact and is_when and not (entity.modifiers or entity.properties or entity.owner):
        moment = scope.sheet.vocabulary.constant(
            (scale_name(quantity), quantity.unit, quantity.low, quantity.factor), _named(quantity)
        )
        scope.sheet.presupposed.append(bounds(size(moment, quantity, scope), quantity, scope))
        written = rest(moment, scope)
    elif is_when or quantity.high is None or (quantity.is_exact and not quantity.is_bounded):
        written = some(replace(quantity, high=None) if is_allowed and quantity.is_exact else quantity)
    else:
        beyond = replace(quantity, low=quantity.high, high=None, is_strict=not quantity.is_strict)
        no_more = negate(some(beyond, scope.denying()))
        if is_allowed and not quantity.is_strict:
            return conjoin([some(replace(quantity, low=quantity.high)), no_more])
        is_a_ceiling = quantity.low is None and (role is None or role.name == OBJECT or role.name == "times")
        return no_more if is_a_ceiling else conjoin([some(quantity), no_more])
    if quantity.is_exact and _is_asserted(at, scope) and not free_variables(written):
        whole = rest(variable, scope.binding({entity.place: variable}))
        kind = predicates.description(replace(entity, quantity=None), variable, scope.afresh())
        limit = bounds(size(variable, quantity, scope), quantity if is_when else replace(quantity, low=None), scope)
        is_sure = _happens_once(event) if is_when else at.function != "subject"
        (scope.sheet.presupposed if is_sure else scope.sheet.likely).append(
            Implies(written, ForAll(variable, Implies(conjoin([kind, whole]), limit)))
        )
    return written


def _named(quantity: Quantity) -> str:
    kind = "time" if "clock" in quantity.unit.dimension else "date" if quantity.is_point else "span of"
    return f"the {kind} {quantity.text.removeprefix('after ').removeprefix('in ')}"


def _lasts(state: Event | None, span: Quantity) -> bool:
    """What is open before noon is open all that time, unlike what is due or ready by noon."""
    if state is None or state.word in ("open", "closed", "shut", "locked"):
        return state is not None
    is_a_deadline = span.text.lower().startswith(("by ", "within", "no later"))
    is_a_deed = state.lemma in word_class("happening_once") | word_class("ending") | word_class("starting")
    return (
        state.word.endswith(("able", "ible"))
        or state.lemma in word_class("permitting")
        or not (is_a_deadline or is_a_deed)
    )


def _happens_once(event: Event | None) -> bool:
    """A bus that leaves at nine may leave at ten too, unlike one that left."""
    is_told = event is not None and (event.time != Time() or event.lemma == "expire")
    return event is not None and is_told and event.lemma.split()[0] in word_class("happening_once")


def _is_asserted(at: Position, scope: Scope) -> bool:
    """Then a figure is all there is: who says that Pia has 30 shells does not mean 40."""
    is_open = at.in_rule or at.in_choice or at.is_denied or at.is_negative or at.is_embedded or scope.modal
    return not is_open and at.sentence != scope.choices.conclusion
