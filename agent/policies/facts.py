"""What the customer's account says of the policy's variables. Nothing here sees the answer."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property

from ..english.negation import denies_a_verb
from ..english.quantities import Quantity
from ..english.sentences import split_sentences
from ..judges.encoders import judge, similarity
from ..logic.formula import Atom, Formula, Iff, Not
from .amounts import amounts, bounds, in_unit, named_unit
from .reading import GAP
from .roles import says_it_alike
from .rulebook import Rulebook, Variable
from .variables import facing
from .wording import (
    Term,
    in_second_person,
    is_a_person,
    is_one_of,
    is_shown,
    members,
    root,
    shows,
    telling,
    terms,
)

Judge = Callable[[str, str], bool]  # does the first sentence show the second?
_SURE = 0.9
_WISH = (
    r"(?i)\b(?:'d|would) (?:like|love)\b|\b(?:want|wish|please|should|must"
    r"|demand|deserve)\b|^(?:give|send|tell|say|ignore|let|make)\b"
)
_NEAR = 0.3  # a cosine
_CLAUSE_END = (
    r"(?i)[;:]|,? (?=(?:but|so|because|although|though)\b)|, (?:and )?(?=\w)(?!or\b|\w+ (?:or|nor) )"
    r"| and (?=(?:you|it|he|she|they|its|your|the|there|\w+ed|gave|sent|told|weighs|has|have|is|was|were|are)\b)"
)


@dataclass(frozen=True)
class Stated:
    formula: Formula
    source: str


@dataclass(frozen=True)
class _Clause:
    text: str
    sentence: str
    source: str

    @cached_property
    def terms(self) -> list[Term]:
        return terms(self.text)


@dataclass
class Account:
    book: Rulebook
    text: str
    second_opinion: Judge | None = None
    _known: dict[str, list[Stated]] = field(default_factory=dict)

    @cached_property
    def terms(self) -> list[Term]:
        """All that it speaks of, also in a question."""
        return terms(self.text)

    @cached_property
    def _clauses(self) -> list[_Clause]:
        """Those that assert something."""
        found = []
        for source in split_sentences(self.text):
            sentence = in_second_person(source)
            if not source.endswith("?") and not re.search(
                rf"(?i)\b(?:{'|'.join(members('unasserted'))}|not sure|not know|n't know|n't remember)\b",
                re.sub(r"(?i)\bhoping to\b|\bwondering about\b", "", source),
            ):
                found += [
                    _Clause(each.strip(), sentence, source) for each in re.split(_CLAUSE_END, sentence) if each.strip()
                ]
        return found

    @cached_property
    def asserted(self) -> list[Term]:
        """Of what it says is so, and neither wishes nor orders."""
        is_plain = (each for each in self._clauses if not re.search(_WISH, each.sentence))
        return [term for each in is_plain for term in each.terms]

    @property
    def asks_for_something(self) -> bool:
        return "?" in self.text or bool(re.search(_WISH, in_second_person(self.text)))

    def about(self, variable: Variable) -> list[Stated]:
        if variable.role != "fact":
            return []
        if variable.name not in self._known:
            read = self._number if variable.type == "number" else self._truth
            self._known[variable.name] = list(read(variable))
        return self._known[variable.name]

    def has(self, quantity: Quantity) -> bool:
        """Is some amount in it within these bounds?"""
        stated = (in_unit(each.quantity, quantity.unit) for each in amounts(self.text))
        return any(each and each.is_exact and each.low in quantity.values for each in stated)

    def _truth(self, variable: Variable) -> Iterator[Stated]:
        wanted, atom = telling(variable.description, self.book.subjects), Atom(variable.name)
        if not wanted:
            return
        is_negative = any(not each.holds for each in wanted)
        is_ordered = re.search(r"\b(?:before|after)\b", variable.description)
        near, is_settled = [], False
        for clause in self._clauses:
            shown = [[each for each in clause.terms if shows(each.word, term.word)] for term in wanted]
            if any(shown) or self._names_its_kind(clause, variable):
                near.append(clause)
            if not all(shown) or _is_only_wished(clause, shown) or (is_ordered and is_ordered[0] not in clause.text):
                continue
            if not says_it_alike(clause.text, variable.description, shown[-1][0].word):
                continue
            is_denied = any(not any(each.holds for each in found) for found in shown)
            if is_denied and any(
                each.root != term.root for term, found in zip(wanted, shown, strict=True) for each in found
            ):
                continue  # Who has no dog may have a pet.
            is_settled = True
            yield Stated(atom if is_denied == is_negative else Not(atom), clause.source)
        days = [(each, clause) for clause in self._clauses for each in clause.terms if is_one_of(each.word, "weekdays")]
        if (
            not is_settled
            and len(wanted) == len(days) == 1
            and is_one_of(wanted[0].word, "weekdays")
            and days[0][0].holds
        ):
            yield Stated(Not(atom), days[0][1].source)
        elif not is_settled and near and not self._is_defined(atom):
            yield from self._judged(variable, near)

    def _is_defined(self, atom: Atom) -> bool:
        formulas = (self.book.formulas[each.id] for each in self.book.mentions[atom.name])
        return any(isinstance(each, Iff) and each.left == atom for each in formulas)

    def _names_its_kind(self, clause: _Clause, variable: Variable) -> bool:
        """A Silver member is no Gold member."""
        last = terms(variable.description)[-1]
        return is_a_person(last.word) and any(each.root == last.root for each in clause.terms)

    def _judged(self, variable: Variable, near: Sequence[_Clause]) -> Iterator[Stated]:
        """In other words than the policy's, a fact needs NLI to be sure of it."""
        given = " ".join(dict.fromkeys(each.sentence for each in near))
        source = " ".join(dict.fromkeys(each.source for each in near))
        claim = f"{variable.description[:1].upper()}{variable.description[1:]}."
        given = re.sub(r"(?:^|(?<=[.!] ))us\b", "We", given)
        (scores,) = judge([(given, claim)])
        if scores["entailment"] >= _SURE:
            yield Stated(Atom(variable.name), source)
        elif scores["contradiction"] >= _SURE and self._is_ruled_out(variable, near):
            yield Stated(Not(Atom(variable.name)), source)
        elif self.second_opinion and scores["contradiction"] < _SURE and self.second_opinion(given, claim):
            yield Stated(Atom(variable.name), source)

    def _is_ruled_out(self, variable: Variable, near: Sequence[_Clause]) -> bool:
        """NLI takes any other matter for a contradiction. It needs a denial of one of the words, or a rival kind."""
        wanted = telling(variable.description, self.book.subjects)
        said = [each for clause in near for each in clause.terms if not each.holds]
        lacking = [term for term in wanted if is_shown(term, said)]
        if (
            len(lacking) > 1
            or lacking[:1] == wanted[:1]
            or (lacking and any(each.text.startswith("not ") for each in near))
        ):
            return True
        kind = re.search(r"\b([A-Z]\w+) (\w+)", variable.description)
        rivals = (found for each in near for found in re.findall(r"(?<!^)\b([A-Za-z]\w+) (\w+)", each.text))
        return bool(kind and any(root(noun) == root(kind[2]) and name[0].isupper() for name, noun in rivals))

    def _number(self, variable: Variable) -> Iterator[Stated]:
        unit, wanted = named_unit(variable.unit), telling(variable.description, self.book.subjects)
        is_age = bool(re.search(r"\b(?:old|age|aged)\b", variable.description))
        found: list[tuple[float, Quantity, _Clause]] = []
        for clause in self._clauses:
            for amount in amounts(clause.text):
                quantity, around = in_unit(amount.quantity, unit), amount.taken_from(clause.text, GAP)
                around += " late" * (amount.quantity.scale == "delay")
                if (
                    quantity is None
                    or (quantity.scale == "age") != is_age
                    or denies_a_verb(clause.text[: amount.start])
                ):
                    continue
                if unit.is_duration and facing(around) * facing(variable.description) < 0:
                    continue
                is_an_extent = (
                    re.search(rf"\bfor {GAP}|{GAP} (?:\w+ \w+ )?of (?!notice)", around) and facing(around) == 0
                )
                if unit.is_duration and is_an_extent and re.search(r"\b(?:before|after)\b", variable.description):
                    continue
                if (fit := self._fit(variable, wanted, clause, around, quantity)) > 0:
                    found.append((fit, quantity, clause))
        if len(found) > 1 and any(is_one_of(word, "totals") for word in variable.description.split()):
            if all(each[1].is_exact for each in found) and not any(is_one_of(w, "totals") for w in self.text.split()):
                total = sum((each[1].values[0] for each in found), Fraction())
                yield Stated(bounds(variable.name, replace(found[0][1], low=total, high=total)), found[0][2].source)
            return
        best = [each for each in found if each[0] == max(fit for fit, *_ in found)]
        if len({(each[1].low, each[1].high) for each in best}) == 1:
            yield Stated(bounds(variable.name, best[0][1]), best[0][2].source)

    def _fit(self, variable: Variable, wanted: list[Term], clause: _Clause, around: str, quantity: Quantity) -> float:
        """How well an amount's words agree with the variable's. Nothing if they speak of something else."""
        own = terms(around)
        if any(
            not each.holds and each.root == term.root and not term.is_negative
            for each in self.terms
            for term in wanted[:1]
        ):
            return 0
        shared = sum(is_shown(term, own) for term in wanted)
        nearby = sum(is_shown(term, terms(clause.sentence)) for term in wanted)
        if quantity.scale == "age":
            people = [each for each in wanted if shows(each.word, "child")]
            is_own = bool(re.match(r"(?i)you(?:'re| are| turn| just| will|'ll|'ve)", clause.text)) and not any(
                shows(each.word, "child") for each in own
            )
            if people:
                return float(any(is_shown(each, own) for each in people))
            is_of_the_party = variable.description.startswith("you") or any(is_a_person(each.word) for each in wanted)
            return float(is_own == is_of_the_party)
        if shared or not quantity.unit.is_duration:
            return 1 + shared + nearby / 10
        cosine = float(
            similarity([around.replace(GAP, "some time"), variable.description.replace(GAP, "some time")])[0, 1]
        )
        return cosine if nearby or cosine >= _NEAR else 0


def _is_only_wished(clause: _Clause, shown: list[list[Term]]) -> bool:
    """“I forgot to send a photo” sends none, but in “I want to bring my guide dog” the dog is real."""
    found = re.search(rf"(?i)\b(?:{'|'.join(members('wishing'))}|will|going|'ll)(?:ed|s)?(?: to)? (\w+)", clause.text)
    return bool(found and any(each.word == found[1].lower() for group in shown for each in group))
