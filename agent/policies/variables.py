"""Clauses as variables. A clause with an amount is a number, and one with the same words is the same variable."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from ..english.measures import units
from ..english.words import content_stems, is_content, words
from ..logic.formula import Arithmetic, Atom, Compare, Equal, Formula, Func, Implies, Number, conjoin, disjoin
from ..logic.walk import atoms
from ..logic.walk import replace as with_atoms
from .amounts import Amount, amounts, bounds, in_unit, named_unit, unit_name
from .reading import GAP
from .rulebook import Role, Variable, identifier
from .simplifying import simplified

COUNT = f"it is for {GAP}"  # what a rate is multiplied by
_UNTIL = r" ?(?:to|and|through|until|[-–]) ?"
ANCHOR = rf"{GAP} (after|before) (.+)"


def _key(description: str, role: Role, unit: str | None, of: str) -> tuple[object, ...]:
    dimension = None if unit is None else named_unit(unit).dimension
    telling = [each for each in words(description) if each in ("we", "no", "not", "must", "can")]
    return role == "fact", dimension, of, *(content_stems(description) or [description]), *telling


@dataclass
class Variables:
    names: Mapping[str, str] = field(default_factory=dict)  # The reader may have put one in lower case.
    by_name: dict[str, Variable] = field(default_factory=dict)
    _known: dict[tuple[object, ...], Variable] = field(default_factory=dict)
    _taken: dict[str, int] = field(default_factory=dict)
    last_deadline: Variable | None = None  # of the section. A later "after 60 days" counts from the same event.

    def adopt(self, variable: Variable) -> None:
        """One of an existing policy, which a further rule may share."""
        unit = variable.unit if variable.type == "number" else None
        self._known.setdefault(_key(variable.description, variable.role, unit, variable.of), variable)
        self.by_name[variable.name] = variable

    def named(self, description: str, role: Role = "fact", unit: str | None = None, of: str = "") -> Variable:
        key = _key(description, role, unit, of)
        if key not in self._known:
            description = re.sub(r"\b[a-z]+\b", lambda word: self.names.get(word[0], word[0]), description)
            own = " ".join(filter(is_content, words(description)))
            own = (unit or "") if description == COUNT else re.sub(r"\bold\b", "age", own)
            name = base = identifier(own, is_number=unit is not None)
            while name in self.by_name:
                self._taken[base] = self._taken.get(base, 1) + 1
                name = f"{base}{self._taken[base]}"
            kind = "boolean" if unit is None else "number"
            variable = Variable(name=name, type=kind, unit=unit or "", role=role, description=description, of=of)  # type: ignore[arg-type]
            self._known[key] = self.by_name[name] = variable
        return self._known[key]

    def condition(self, formula: Formula) -> Formula:
        """Of a formula whose atoms are named by their clauses."""
        return simplified(with_atoms(formula, {each: self._fact(each.name) for each in atoms(formula)}))

    def _fact(self, clause: str) -> Formula:
        found = comparable_amounts(clause, is_a_rule=True)
        found = [_at_least(each, clause) for each in found]
        found = [each for each in found if each.quantity.is_bounded] or found
        if not found or not in_unit(found[0].quantity, named_unit(unit_name(found[0].quantity.unit))):
            return Atom(self.named(clause).name)
        first = found[0]
        if len(found) == 2 and first.quantity.is_point and re.fullmatch(_UNTIL, clause[first.end : found[1].start]):
            return self._during(clause, *found)
        joined = [
            each
            for each in found[1:2]
            if in_unit(each.quantity, first.quantity.unit)
            and re.fullmatch(r",? (?:(?:and|but) )?", clause[first.end : each.start])
        ]
        description = _with_a_gap(clause, replace(first, end=(first, *joined)[-1].end))
        is_a_deadline = first.quantity.unit.is_duration and re.search(rf"after {GAP}\W*(?:,|$)", description)
        if is_a_deadline and self.last_deadline and in_unit(first.quantity, named_unit(self.last_deadline.unit)):
            variable = self.last_deadline
        else:
            variable = self.named(description, unit=unit_name(first.quantity.unit))
        if f"{GAP} after " in variable.description:
            self.last_deadline = variable
        converted = (in_unit(each.quantity, named_unit(variable.unit)) for each in (first, *joined))
        return conjoin(bounds(variable.name, each) for each in converted if each)

    def _during(self, clause: str, start: Amount, end: Amount) -> Formula:
        """ "1 November to 31 March" runs over the end of the year."""
        if not (last := in_unit(end.quantity, start.quantity.unit)):
            return Atom(self.named(clause).name)
        name = self.named(
            f"{re.sub('(?:between|from) $', 'at ', clause[: start.start])}{GAP}{clause[end.end :]}",
            unit=unit_name(last.unit),
        ).name
        limits = bounds(name, start.quantity.within("≥")), bounds(name, last.within("≤"))
        return (conjoin if start.quantity.values <= last.values else disjoin)(limits)

    def outcome(self, clause: str, role: Role) -> tuple[Variable, Formula]:
        """Its variable, and all that it says: that it happens, and with which amounts."""
        found = comparable_amounts(clause)
        whether = self.named(without_amounts(clause), role)
        said: list[Formula] = [Atom(whether.name)]
        capped = len(found) == 2 and found[0].quantity.per and found[1].quantity.low is None
        for amount in found[: 1 if capped else None]:
            quantity = amount.quantity
            rate = f" per {quantity.per}" * bool(quantity.per)
            own = amount.taken_from(clause[: found[1].start].rstrip(" ,") if capped else clause, GAP + rate)
            own = re.sub(rf"{GAP} (?:of|from) ", f"{GAP} after ", own) if quantity.text.startswith("within") else own
            own = re.sub(r",? up to(?= …|$)", "", own).replace(" ,", ",").strip()
            number = self.named(own, role, unit_name(quantity.unit), whether.name)
            said.append(bounds(number.name, in_unit(quantity, named_unit(number.unit)) or quantity))
            if quantity.per in units() and quantity.is_exact and quantity.unit.is_money:
                said.append(self._total(whether, amount, found[1] if capped else None))
        return whether, conjoin(said)

    def _total(self, whether: Variable, rate: Amount, cap: Amount | None) -> Formula:
        unit = unit_name(rate.quantity.unit)
        total = Func(self.named(f"that comes to {GAP} in total", whether.role, unit, whether.name).name)
        count = Func(self.named(COUNT, unit=units()[rate.quantity.per].name).name)
        product = Arithmetic("*", Number(rate.quantity.values[0]), count)
        most = cap and in_unit(cap.quantity, rate.quantity.unit)
        if not most:
            return Equal(total, product)
        limit = Number(most.values[0])
        below, above = Compare("≤", product, limit), Compare(">", product, limit)
        return conjoin([Implies(below, Equal(total, product)), Implies(above, Equal(total, limit))])


def _at_least(amount: Amount, clause: str) -> Amount:
    """Whoever gives ten days' notice has given a week's, and so it is with "you have been here for a week"."""
    is_a_span = re.match(r"'s? \w", clause[amount.end :]) or re.search(r"\bha(?:ve|s) .* for $", clause[: amount.start])
    return replace(amount, quantity=amount.quantity.within("≥")) if is_a_span and amount.quantity.is_exact else amount


def comparable_amounts(clause: str, *, is_a_rule: bool = False) -> list[Amount]:
    """Those that the solver can compare. "One" is mostly an article."""
    found = (each for each in amounts(clause, is_a_rule=is_a_rule) if each.quantity.text.lower() != "one")
    return [each for each in found if in_unit(each.quantity, each.quantity.unit) and each.quantity.values]


def without_amounts(clause: str) -> str:
    """ "There is a fee" for "there is a £5 fee", and "it costs something" for "it costs £5"."""
    for amount in reversed(comparable_amounts(clause)):
        before, after, unit = clause[: amount.start], clause[amount.end :], amount.quantity.unit
        if re.search(r"(?:\b(?:an?|the|your) |, )$", before):
            before, filler = re.sub(r"\ban? $", "an " if re.match(" ?[aeio]", after) else "a ", before), ""
        elif unit.is_money and re.search(r" (?:of|up to) $", before):
            before, filler = re.sub(r",? (?:of|up to) $", "", before), ""
        elif amount.quantity.scale == "age":
            filler = "of a certain age"
        elif amount.quantity.text.startswith("within"):
            filler = "within some time"
        elif unit.is_money:
            filler = "something"
        else:
            filler = "some time" if unit.is_duration else "a set time" if amount.quantity.is_point else "some"
        clause = " ".join(f"{before} {filler} {after}".split()).strip(" ,").replace(" ,", ",")
    return clause


def _with_a_gap(clause: str, amount: Amount) -> str:
    before, after, quantity = clause[: amount.start], clause[amount.end :], amount.quantity
    if quantity.text.lower().startswith("within") and quantity.unit.is_duration:
        counted_from = re.match(r" (?:of|from|after) ", after)
        before, after = (
            (before, f" after {after[counted_from.end() :]}") if counted_from else (f"{before}after ", after)
        )
    elif quantity.scale == "age":
        after = f" old{after.removeprefix(' of age')}"
    elif quantity.is_point and quantity.is_bounded:
        before += "at "
    elif scale := re.search(r"^(\w+er) than| (late|long|tall|high|wide|overdue)\b", quantity.text):
        after = f" {scale[2] or f'in {quantity.scale}'}{after}" if quantity.scale else after
    before = re.sub(r"(?i)\bafter (?:th[eo]se|the first) $", "after ", before)
    return f"{before}{GAP}{after}"
