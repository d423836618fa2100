"""One variable for each fact and outcome, however often and in whatever words the policy has it."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import count

from ..english.measures import units
from ..english.quantities import Quantity
from ..english.words import lemma
from ..grammar.syntax.tree import UnanalysableError
from ..logic.formula import Arithmetic, Atom, Compare, Equal, Formula, Func, Implies, Number, Truth, conjoin, negate
from .amounts import Amount, amounts, bounds, in_unit, named_unit, unit_name
from .outcomes import Outcome
from .passages import Passage
from .reading import GAP
from .rulebook import Variable, identifier
from .wording import is_a_person, is_concrete, is_one_of, root, roots, shows, telling, terms

_COUNTED_PERIODS = ("hour", "day", "night", "week")
_OFTEN = 3  # passages


def subjects_of(title: str, passages: Sequence[Passage]) -> list[str]:
    """The people and things that the policy speaks of throughout, unless it also speaks of those who are none."""
    seen = Counter(word for each in passages for word in {lemma(t.word) for t in terms(each.source)})
    contrasted = {lemma(t.word) for each in passages for t in terms(each.source) if t.is_negative}
    contrasted |= {
        lemma(w) for p in passages for w in re.findall(r"(?i)(?:'re|\bare|\bis)(?: not)? an? (\w+)\b(?! \w)", p.source)
    }
    titled = {lemma(each.word) for each in terms(title)}
    usual = (word for word, times in seen.items() if times >= _OFTEN or word in titled)
    return sorted(
        word
        for word in usual
        if (is_a_person(word) or is_concrete(word))
        and word not in contrasted
        and not is_one_of(word, "idle", "providers")
    )


def facing(text: str) -> int:
    """Does a stretch of time lie before (-1) or after (1) what it is counted from, if its words say?"""
    is_before = re.search(r"(?i)\b(?:before|ahead|advance|notice|prior|early|earlier)\b|\bin (?:…|\d)", text)
    is_after = re.search(r"(?i)\b(?:after|ago|since|late|later|past|delay\w*)\b", text)
    return bool(is_after) - bool(is_before)


@dataclass
class Registry:
    subjects: Sequence[str]
    defined: list[frozenset[str]] = field(default_factory=list)  # the words of each defined term
    variables: dict[object, Variable] = field(default_factory=dict)

    def fact(self, clause: str) -> Formula:
        found = amounts(clause)
        if found:
            return conjoin(self._bound(clause, each, found) for each in found)
        words = telling(clause, self.subjects)
        if not words and not re.match(r"(?:it is|you are) (?:an? |for |to |on )", clause):  # "you're eligible"
            words = [each for each in terms(clause) if is_one_of(each.word, "getting")]
        if term := next((each for each in self.defined if each < roots(words) and len(roots(words) - each) == 1), None):
            words = [each for each in words if each.root in term]  # "works a long shift"
        is_general = roots(words) <= set(map(root, self.subjects))
        if not words or (is_general and re.match(r"(?:it is|you are) an? ", clause)):
            return Truth(True)
        order = frozenset(re.findall(r"\b(?:before|after)\b", clause))
        variable = self._variable(
            (roots(words), order), " ".join(t.spelling for t in words), description=self._as_a_clause(clause)
        )
        is_opposite = _is_negative(clause) != _is_negative(variable.description)
        return negate(Atom(variable.name)) if is_opposite else Atom(variable.name)

    def _bound(self, clause: str, amount: Amount, found: list[Amount]) -> Formula:
        quantity = amount.quantity
        if quantity.is_rough or quantity.relation or quantity.unit.dimension.startswith(("ambiguous", "clock without")):
            raise UnanalysableError(f"“{quantity.text}” is no exact bound")
        if quantity.is_exact and not quantity.is_bounded and "-" not in quantity.text:
            raise UnanalysableError(f"it is not clear whether “{quantity.text}” is a limit")
        for other in reversed(found):
            tail = " old" * (quantity.scale == "age")
            clause = other.taken_from(clause, f"{GAP}{tail}" if other is amount else "")
        if quantity.text.lower().startswith("within"):
            clause = re.sub(rf"{GAP} (?:of|from)\b", f"{GAP} after", clause)
        if quantity.scale not in ("", "age"):
            clause = clause.replace(GAP, f"{GAP} in {quantity.scale}" if quantity.scale != "delay" else f"{GAP} late")
        words = [each for each in telling(clause, self.subjects) if each.root not in set(map(root, self.subjects))]
        words = [each for each in words if each.root != "weigh" and each.root != root(quantity.unit.name or "-")]
        if quantity.scale == "age":
            words = [each for each in words if not is_a_person(each.word) or shows(each.word, "child")]
        key = roots(words), quantity.unit.dimension, quantity.scale == "age"
        name = " ".join([*(each.word for each in words[:3]), "age" if key[2] else quantity.unit.dimension])
        variable = self._variable(
            key, name, type="number", unit=unit_name(quantity.unit), description=self._as_a_clause(clause)
        )
        converted = in_unit(quantity, named_unit(variable.unit))
        assert converted
        return bounds(variable.name, converted)

    def outcome(self, outcome: Outcome, passage: str) -> Formula:
        words = outcome.terms
        if not words and outcome.role != "pays":
            raise UnanalysableError("it is not clear what it gives or denies")
        name = " ".join([outcome.role, *(each.spelling for each in words)])
        term = tuple(each.quantity.text for each in amounts(outcome.description))
        variable = self._variable(
            (frozenset((each.root, each.is_negative) for each in words), outcome.role, term),
            name,
            role=outcome.role,
            description=outcome.description,
        )
        parts: list[Formula] = [Atom(variable.name)]
        if quantity := outcome.amount:
            fields = {"type": "number", "unit": unit_name(quantity.unit), "role": outcome.role, "of": variable.name}
            key, rate = (variable.name, quantity.unit.dimension), f" per {quantity.per}" * bool(quantity.per)
            number = self._variable(
                key, f"{name} amount".partition(" ")[2], description=f"that comes to {GAP}{rate}", **fields
            )
            if (converted := in_unit(quantity, named_unit(number.unit))) is None:
                raise UnanalysableError(f"“{quantity.text}” is no exact amount")
            parts.append(bounds(number.name, converted))
            if quantity.per in _COUNTED_PERIODS and converted.is_exact and outcome.role == "pays":
                parts.append(self._total(outcome, number, converted, passage))
        return conjoin(parts) if outcome.holds else negate(conjoin(parts))

    def _total(self, outcome: Outcome, rate: Variable, amount: Quantity, passage: str) -> Formula:
        """A fine of £2 a day comes to £2 for each day, up to its cap."""
        matter = " ".join(each.word for each in outcome.terms)
        is_a_fine = re.search(r"\b(?:late|overdue|after)\b", passage)
        period, lasting = (
            "day" if amount.per == "night" else amount.per,
            f"it is {GAP} late" if is_a_fine else f"the {matter} is for {GAP}",
        )
        unit = "night" if amount.per == "night" else units()[period].name
        periods = self._variable(
            (lasting, unit),
            f"{amount.per}s {'late' if is_a_fine else matter}",
            type="number",
            unit=unit,
            description=lasting,
        )
        fields = {"type": "number", "unit": rate.unit, "role": rate.role, "of": rate.of}
        total = Func(
            self._variable(
                (rate.name, "total"), f"{matter} total", description=f"it comes to {GAP} in total", **fields
            ).name
        )
        product = Arithmetic("*", Number(amount.values[0]), Func(periods.name))
        if not (cap := outcome.cap and in_unit(outcome.cap, amount.unit)):
            return Equal(total, product)
        most = Number(cap.values[0])
        return conjoin(
            [
                Implies(Compare("≤", product, most), Equal(total, product)),
                Implies(Compare(">", product, most), Equal(total, most)),
            ]
        )

    def _as_a_clause(self, words: str) -> str:
        """A phrase gets a subject, and the party is "you"."""

        def party(found: re.Match[str]) -> str:
            noun = lemma(found[1].lower())
            is_party = is_one_of(noun, "parties") or (noun in self.subjects and is_a_person(noun))
            return found[0] if not is_party else "you are " if found[0].startswith("it is") else "you "

        words = re.sub(r"(?i)^(?:the|an?|any|it is an?) (\w+) (?=\S)", party, words)
        words = re.sub(r"^(?:they|You)\b", "you", words)
        for third, second in (("is", "are"), ("was", "were"), ("has", "have")):
            words = re.sub(rf"^you {third}\b", f"you {second}", words)
        words = re.sub(r"\ba (?=[aeiou])", "an ", re.sub(r"\btheir\b", "your", words))
        is_a_phrase = re.match(r"(?:on|in|at|for|with|to|from|during|after|before|upon) ", words)
        is_a_kind = len(words.split()) <= 2 and not re.match(r"(?i)you|it\b|the ", words) and GAP not in words
        return (
            f"it is {words}"
            if is_a_phrase
            else f"it is one of the {words}"
            if is_a_kind and words.endswith("s")
            else words
        )

    def _variable(self, key: object, words: str, **fields: str) -> Variable:
        if key not in self.variables:
            base, taken = (
                identifier(words, is_number=fields.get("type") == "number"),
                {v.name for v in self.variables.values()},
            )
            name = next(each for number in count(1) if (each := f"{base}{number if number > 1 else ''}") not in taken)
            self.variables[key] = Variable.model_validate({"name": name, **fields})
        return self.variables[key]


def _is_negative(clause: str) -> bool:
    return any(not each.holds for each in telling(clause))
