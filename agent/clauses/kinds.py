"""Which individuals are of the kinds that the rules are about."""

from dataclasses import dataclass, field

from ..english.words import content_stems
from ..logic.formula import Atom, ForAll, Implies
from ..logic.translation import Rule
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
    for kind in (each for each in reading.atoms if each.is_kind):
        is_narrowed = sum(each.sentence == kind.sentence and each.is_general for each in reading.atoms) > 2
        is_told = any(not each.is_kind and reading.repeats(each, kind) for each in reading.atoms)
        if kind.variable and kind.variable.entity and not kind.variable.is_a("person"):
            found.named.append(Rule(ForAll(X, Implies(reading.atom(kind), Atom(PERSON, (X,)))), "grammar"))
        for key, individual in individuals.items() if False in reading.signs[kind] else ():
            fact, own = Rule(reading.atom(kind, individual), "grammar"), set(content_stems(individual.text))
            if kind.stems <= own and kind.stems & set(content_stems(individual.kind)) and individual.is_plain:
                found.named.append(fact)
                found.settled.append(kind)
            elif is_narrowed and key in subjects and not is_told and len(kind.stems) <= 2:
                found.likely.append(fact)
    return found


def _gives_a_kind(clause: Clause) -> bool:
    """Who says that Rex is a dog has not left unsaid that he is a poodle."""
    return clause.verb.lemma == "be" and bool(clause.verb.first("attr"))
