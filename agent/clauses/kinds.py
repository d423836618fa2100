"""Which individuals are of the kinds that the rules are about."""

from dataclasses import dataclass, field

from ..english.words import content_stems, words
from ..logic.formula import Atom, ForAll, Implies, Not
from ..logic.translation import Rule
from ..logic.walk import symbols
from .clause import Clause
from .reader import Reading
from .structure import PERSON, X


@dataclass
class Kinds:
    named: list[Rule] = field(default_factory=list)  # "Your bag" is a bag.
    likely: list[Rule] = field(default_factory=list)  # Kim is a guest, where a rule speaks of the late ones.
    settled: list[Clause] = field(default_factory=list)  # the kinds that something is named as


def kinds(reading: Reading) -> Kinds:
    found = Kinds()
    individuals = {each.key: each for clause in reading.atoms if not clause.is_general for each in clause.mentions}
    subjects = {each.subject.key for each in reading.atoms if each.subject}
    subjects -= {each.subject.key for each in reading.atoms if each.subject and _gives_a_kind(each)}
    for kind in (each for each in reading.atoms if each.is_kind and each.variable):
        assert kind.variable
        if kind.variable.entity and not kind.variable.is_a("person"):
            found.named.append(Rule(ForAll(X, Implies(reading.atom(kind), Atom(PERSON, (X,)))), "grammar"))
        others = [each for each in reading.atoms if each.sentence == kind.sentence and each.is_general]
        is_told = any(not each.is_kind and reading.repeats(each, kind) for each in reading.atoms)
        for key, individual in individuals.items() if False in reading.signs[kind] else ():
            fact, own = Rule(reading.atom(kind, individual), "grammar"), set(content_stems(individual.text))
            is_one = bool(kind.stems & set(content_stems(individual.kind))) and individual.is_plain
            if is_one and kind.stems <= own:
                (found.likely if individual.is_a_name else found.named).append(fact)
                found.settled.append(kind)
            elif len(others) > 2 and not is_told and ((key in subjects and len(kind.stems) <= 2) or is_one):
                found.likely.append(fact)
    for key in sorted(subjects.intersection(individuals)) if _speaks_of_people(reading) else ():
        one = individuals[key]  # The parser takes many a first name for a firm's.
        if one.is_a_name and one.text.istitle() and one.text.isalpha() and not one.is_person:
            found.likely.append(Rule(Atom(PERSON, (reading.individuals[key],)), "grammar"))
    for clause, name in ((each, _name_in(each)) for each in reading.atoms if each.is_general and _name_in(each)):
        found.settled.append(clause)
        for individual in (each for each in individuals.values() if each.is_a_name):
            is_it = reading.atom(clause, individual)
            if individual.text == name or set(words(individual.text)).isdisjoint(words(name)):
                found.named.append(Rule(is_it if individual.text == name else Not(is_it), "grammar"))
    return found


def _speaks_of_people(reading: Reading) -> bool:
    return any(PERSON in symbols(each) for each in reading.translation.formulas)


def _name_in(clause: Clause) -> str:
    """As in "everyone except Mr. Hale". Who has another name is someone else."""
    name = clause.verb.first("attr")
    return name.text if name and clause.verb.lemma == "be" and name.tag == "NNP" and not name.children else ""


def _gives_a_kind(clause: Clause) -> bool:
    """Who says that Rex is a dog has not left unsaid that he is a poodle."""
    return clause.verb.lemma == "be" and bool(clause.verb.first("attr"))
