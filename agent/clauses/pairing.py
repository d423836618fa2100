"""Which clauses to show a judge: each that no other sentence repeats, beside those that are most like it."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace

from ..english.words import content_stems, words
from ..judges.encoders import similarity
from .clause import Clause, Individual
from .reader import Reading
from .trees import SLOT, is_idle

_PARTNERS, _MAX_PAIRS = 2, 24
_BEHIND = 0.25  # how much less alike than the closest partner a further one may be
_ANYONE, _ANYTHING = Individual("Alex", is_person=True), Individual("it")


@dataclass(frozen=True)
class Pair:
    """The question whether one clause gives the other."""

    given: Clause
    then: Clause
    individual: Individual | None = None  # on whom a general clause is tried
    is_closest: bool = True  # for one of the two

    @property
    def turned(self) -> "Pair":
        return replace(self, given=self.then, then=self.given)

    @property
    def bearer(self) -> Individual:
        """Two general clauses are compared for nobody in particular."""
        is_person = any(each.variable and each.variable.entity for each in (self.given, self.then))
        return self.individual or (_ANYONE if is_person else _ANYTHING)

    @property
    def stems(self) -> tuple[frozenset[str], frozenset[str]]:
        """Those of each clause, less the individual's on whom it is tried."""
        own = content_stems(self.individual.text) if self.individual else []
        return self.given.stems.difference(own), self.then.stems.difference(own)

    @property
    def subjects(self) -> tuple[Individual | None, Individual | None]:
        """A pronoun that found nothing to stand for is taken for the other clause's subject."""
        one, other = (each.subject or (self.bearer if each.is_general else None) for each in (self.given, self.then))
        later = max(self.given, self.then, key=lambda each: each.sentence)
        meant = other if later is self.given else one
        if not (later.subject and meant and later.subject.may_stand_for(meant)) or is_idle(later.verb):
            return one, other
        # "They" may be a shop or a client, but only where the two speak of one matter.
        is_likely = later.subject.key != "they" or meant.is_person or self.is_of_one_matter
        return (meant, meant) if is_likely else (one, other)

    @property
    def is_of_one_thing(self) -> bool:
        """Have both the same subject?"""
        one, other = self.subjects
        return one.key == other.key if one and other else not (one or other) and self.is_of_one_matter

    @property
    def is_of_one_matter(self) -> bool:
        """Have they a word in common, or one subject with "be"?"""
        are_qualities = all(each.verb.lemma == "be" and each.verb.first("acomp") for each in (self.given, self.then))
        return bool(self.stems[0] & self.stems[1]) or bool(are_qualities and self.individual)

    @property
    def told(self) -> tuple[str, str]:
        """For a reader, who has not met the name that stands for anyone."""
        one, other = (replace(_ANYONE, text="someone") if each is _ANYONE else each for each in self.subjects)
        return self.given.said_of(one), self.then.said_of(other)

    @property
    def wording(self) -> tuple[str, str]:
        one, other = self.subjects
        return self.given.said_of(one), self.then.said_of(other)


def pairs(reading: Reading, settled: Collection[Clause]) -> list[Pair]:
    """In the direction in which a link could serve a proof, the closest first. The `settled` ones need no partner."""
    clauses = [each for each in reading.atoms if each not in settled]
    lonely = [each for each in clauses if not reading.is_repeated(each)]
    partners = {
        one: list({reading.atoms[each]: each for each in clauses if _may_be_linked(one, each, reading)}.values())
        for one in lonely
    }
    if not any(partners.values()):
        return []
    place = {clause: at for at, clause in enumerate(clauses)}
    cosines = similarity([each.gloss.replace(SLOT, "").strip() or "it" for each in clauses])

    def closeness(one: Clause, other: Clause) -> float:
        shared = len(one.stems & other.stems) / max(1, min(len(one.stems), len(other.stems)))
        signs = 0.3 * shared + 0.3 * bool(one.amounts and other.amounts) + 0.15 * (other in lonely)
        return float(cosines[place[one], place[other]]) + signs

    ranked: dict[frozenset[Clause], tuple[int, float]] = {}
    for clause in lonely:
        scores = sorted(((closeness(clause, each), place[each]) for each in partners[clause]), reverse=True)
        for rank, (score, at) in enumerate(scores[:_PARTNERS]):
            if score >= scores[0][0] - _BEHIND:
                key = frozenset([clause, clauses[at]])
                ranked[key] = min(ranked.get(key, (rank, -score)), (rank, -score))
    found = (
        Pair(given, then, individual, is_closest=not ranked[key][0])
        for key in sorted(ranked, key=ranked.__getitem__)
        for given, then in _directions(min(key, key=place.__getitem__), max(key, key=place.__getitem__), reading)
        for individual in _individuals(given, then, reading)
    )
    return [each for each in found if not _takes_you_for_another(each)][:_MAX_PAIRS]


def _takes_you_for_another(pair: Pair) -> bool:
    """A judge hears "you get in" in "Raj has a ticket"."""
    sides = list(zip((pair.given, pair.then), pair.subjects, strict=True))
    is_of_you = any(subject and subject.key == "you" for _, subject in sides)
    named = (clause for clause, subject in sides if subject and subject.is_a_name and subject.is_person)
    return is_of_you and any({"you", "your"}.isdisjoint(words(each.gloss)) for each in named)


def _may_be_linked(one: Clause, other: Clause, reading: Reading) -> bool:
    """Beside a rule, a fact is not held against the conclusion: the judge would draw the inference itself."""
    if one.sentence == other.sentence or reading.repeats(one, other):
        return False
    last, sentences = len(reading.translation.premises), {one.sentence, other.sentence}
    return (
        bool(sentences & reading.rules)
        or (one.is_general and other.is_general)
        or (last in sentences and not reading.rules - {last})
    )


def _directions(one: Clause, other: Clause, reading: Reading) -> Iterator[tuple[Clause, Clause]]:
    """From what can be shown to what is needed. With like signs, one question tells if they exclude each other."""
    ways = [(a, b) for a, b in ((one, other), (other, one)) if True in reading.signs[a] and False in reading.signs[b]]
    is_fact_last = (other.sentence not in reading.rules) == (True in reading.signs[other])
    yield from ways or [(other, one) if is_fact_last else (one, other)]


def _individuals(one: Clause, other: Clause, reading: Reading) -> list[Individual | None]:
    """Those at hand that best fit the variable."""
    if one.is_general == other.is_general:
        return [None]
    general, ground = (one, other) if one.is_general else (other, one)
    variable = general.variable
    assert variable
    cases = [each for each in reading.atoms if not each.is_general]
    subjects = {each.subject.key for each in cases if each.subject and each.sentence not in reading.rules}
    own = {each.key for each in ground.mentions}
    ruled = {stem for each in reading.atoms if each.sentence == general.sentence for stem in each.stems}

    def fit(individual: Individual) -> float:
        is_its_kind = individual.kind == variable.lemma
        is_a_part = set(content_stems(individual.text) or ["?"]) <= ruled and not is_its_kind
        return (
            2 * is_its_kind
            + 2 * (individual.is_person == bool(variable.entity))
            + (individual.key in own)
            + 0.5 * bool(ground.subject and ground.subject.key == individual.key)
            + 0.5 * (individual.key in subjects)
            - 2.5 * individual.is_a_pronoun
            - 4 * is_a_part
        )

    at_hand = {each.key: each for clause in cases for each in clause.mentions}.values()
    best = sorted(at_hand, key=fit, reverse=True)[:2]
    return [each for each in best if fit(each) > fit(best[0]) - 1]
