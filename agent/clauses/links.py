"""Links between whole clauses, each with a direction and with how sure the judge is."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import product

from ..english.words import as_a_clause, content_stems
from ..judges.judge import Judge, Opinion, Question
from ..logic.formula import ForAll, Formula, Implies, Not, negate
from ..logic.glosses import negated_gloss
from ..logic.translation import Rule
from ..solver import entails
from . import amounts
from .clause import Clause
from .guards import (
    are_opposed_in_meaning,
    can_exclude,
    changes_the_claim,
    changes_the_roles,
    describes_anew,
    has_the_same_words,
    is_beyond_the_judge,
    leaves_a_middle,
    narrows,
    rests_on_the_world,
    turns_on_logic,
)
from .pairing import Pair
from .reader import Reading, is_of_one_occasion, may_be_of_one_time
from .structure import X

_CERTAIN, SURE, LIKELY = 0.97, 0.8, 0.3
_SURE_IN_CONTEXT, _LIKELY_IN_CONTEXT = 0.9, 0.5
_SURE_OF_A_RETELLING = 0.9  # where the one premise is to give the conclusion
_MAY_EXCLUDE, _RULED_OUT = 0.2, 0.1
Signs = tuple[bool, bool]


@dataclass(frozen=True)
class ClauseLink:
    pair: Pair
    rule: Rule
    is_sure: bool
    question: Question | None  # for a better judge, if one may grant it


@dataclass
class Links:
    """What a judge has said so far of an argument's clauses."""

    reading: Reading
    judge: Judge
    asked: dict[Pair, Opinion] = field(default_factory=dict)  # with the first opinion
    found: list[ClauseLink] = field(default_factory=list)
    alike: list[tuple[Pair, bool]] = field(default_factory=list)  # about one matter, and whether they agree on it
    apart: list[Pair] = field(default_factory=list)  # which the judge, or their form, tells apart
    by_form: list[Pair] = field(default_factory=list)  # those of them whose difference a judge would overlook
    unrelated: list[Pair] = field(default_factory=list)  # with nothing in common, as an aside has with the rest
    referred: list[Pair] = field(default_factory=list)  # to a better judge
    _open: list[Pair] = field(default_factory=list)
    _opposed: list[Pair] = field(default_factory=list)

    def compare(self, pairs: Sequence[Pair]) -> None:
        """Each clause with the other, and nothing else."""
        for pair, opinion in zip(pairs, self.judge([self._shown(each).wording for each in pairs]), strict=True):
            self.asked[pair] = opinion
            self._set_apart(pair, opinion.follows < _RULED_OUT and _is_of_two_names(pair))
            if opinion.follows >= LIKELY:
                self._add(pair, is_sure=opinion.follows >= (SURE if self.reading.rules else _SURE_OF_A_RETELLING))
            elif opinion.is_excluded >= SURE and pair.is_closest and pair.is_of_one_matter:
                self.alike.append((pair, False))
            self._open += [pair] * (opinion.follows >= SURE and rests_on_the_world(self._shown(pair)))
            if opinion.follows < SURE and pair.is_closest:
                if (
                    opinion.is_excluded >= (_MAY_EXCLUDE if self.reading.rules else SURE)
                    and not amounts.differing(pair)
                    and can_exclude(pair)
                ):
                    self._opposed.append(pair)
                self._open += [pair] * (opinion.is_excluded < SURE and bool(self.reading.rules))

    def look_again(self) -> None:
        """At the closest pairs that gave no link. People leave out what was just said ("Raj got in", after a rule on
        getting into the vault), so one clause is now shown as the answer to the other."""
        denials = [(each, self._useful_signs(each)) for each in self._opposed]
        questions = [
            *(_as_an_answer(self._shown(each).wording) for each in self._open),
            *(self._shown(each).turned.wording for each in self._open),
            *(_denied(self._shown(pair), signs).wording for pair, signs in denials),
        ]
        opinions, count = self.judge(questions), len(self._open)
        for pair, forth, back in zip(self._open, opinions, opinions[count:], strict=False):
            self._weigh(pair, forth, back)
        for (pair, signs), opinion in zip(denials, opinions[2 * count :], strict=True):
            if opinion.follows >= LIKELY and _may_be_opposed(pair, signs):
                self.alike.append((pair, False))
                self.found.append(self._link(pair, signs, opinion.follows >= SURE, _denied(pair, signs).wording))
            elif opinion.follows < _SURE_IN_CONTEXT and not (pair.is_of_one_matter or is_beyond_the_judge(pair)):
                self.apart.append(pair)
        self.apart += [
            each
            for each, agree in self.alike
            if not agree and each.is_of_one_thing and (not can_exclude(each) or _is_a_matter_of_form(each))
        ]

    def _weigh(self, pair: Pair, forth: Opinion, back: Opinion) -> None:
        """`forth` is of the first clause as the answer to the second, and `back` of the two the other way round."""
        is_ruled_out, (said, claimed) = forth.follows < _RULED_OUT, pair.stems
        is_idle = is_ruled_out and back.follows < _RULED_OUT and not (pair.is_of_one_matter or pair.is_of_one_thing)
        self.unrelated += [pair] * (is_idle and forth.is_excluded < SURE)
        if is_ruled_out and self.asked[pair].follows < _LIKELY_IN_CONTEXT:
            self.found = [each for each in self.found if each.pair != pair]
        if forth.follows >= _LIKELY_IN_CONTEXT and (pair.given.stems & pair.then.stems or back.follows >= LIKELY):
            is_mutual = min(self.asked[pair].follows, back.follows) >= _CERTAIN
            self._add(pair, is_sure=is_mutual or forth.follows >= _SURE_IN_CONTEXT, is_mutual=is_mutual)
        elif any(pair == each.pair for each in self.found):
            return
        elif back.follows >= SURE:
            self._add(pair.turned, is_sure=True)
            is_plain = is_ruled_out and (pair.then.is_kind or not said <= claimed)
            self.apart += [pair] * is_plain
            self._set_apart(pair, narrows(pair) or changes_the_claim(self._shown(pair)))
        elif back.is_excluded >= SURE and (
            pair.is_of_one_matter or (forth.is_excluded >= SURE and _has_a_pronoun(pair))
        ):
            self.alike.append((pair, False))
        elif pair.is_of_one_matter and (pair.is_of_one_thing or (is_ruled_out and _differs_in_its_subject(pair))):
            self.apart.append(pair)
        elif is_ruled_out and forth.is_excluded < SURE:
            is_placed = any(map(self.reading.is_repeated, (pair.given, pair.then))) and not pair.is_of_one_matter
            is_near = pair.is_of_one_thing or len(said & claimed) > 1
            self.apart += [pair] * (is_placed or (is_near and back.follows < LIKELY))

    def refer(self, pairs: Sequence[Pair], better: Judge) -> None:
        """A better judge decides what this one has left open. Its no counts only for a link that it could grant."""
        self.referred += pairs
        for pair in pairs:
            doubtful = [each for each in self.found if each.pair == pair and not each.is_sure]
            if not doubtful and pair not in self._opposed:
                self._add(pair, is_sure=False)
                doubtful = [each for each in self.found if each.pair == pair and not each.is_sure]
            elif not doubtful and _may_be_opposed(pair, signs := self._useful_signs(pair)):
                doubtful = [self._link(pair, signs, False, _denied(pair, signs).wording)]
            for link in (each for each in doubtful if each.question):
                assert link.question
                holds = better([link.question])[0].follows >= SURE
                self.found = [each for each in self.found if each != link]
                if holds:
                    self.found.append(replace(link, rule=replace(link.rule, source=better.source), is_sure=True))
                else:
                    self.apart.append(pair)

    def is_granted(self, pair: Pair) -> bool:
        return any(each.is_sure and each.pair == pair for each in self.found)

    def may_agree(self, pair: Pair) -> bool:
        return self.asked[pair].is_excluded < SURE

    def are_apart(self, pair: Pair) -> bool:
        return pair in self.apart or pair.turned in self.apart

    @property
    def unmatched(self) -> list[Clause]:
        """The clauses that no other repeats, and that no link or difference of form reaches."""
        met = {
            each for pair in (*(link.pair for link in self.found), *self.by_form) for each in (pair.given, pair.then)
        }
        apart = self.reading.translation.argument.unrelated_knowledge
        related = (each for each in self.reading.atoms if each.sentence not in apart)
        return [each for each in related if each not in met and not self.reading.is_repeated(each)]

    @property
    def has_a_loose_fact(self) -> bool:
        """One that no other clause repeats, and that the judge has not plainly told from its partner."""
        linked = {each for link in self.found for each in (link.pair.given, link.pair.then)}
        refused = (pair for pair, opinion in self.asked.items() if opinion.follows < _RULED_OUT and pair.is_closest)
        told_apart = {each for pair in refused if pair.is_of_one_thing for each in (pair.given, pair.then)} - linked
        facts = (each for each in self.reading.atoms if each.sentence not in self.reading.rules)
        return any(not (self.reading.is_repeated(each) or each in told_apart) for each in facts)

    @property
    def differ_in_form(self) -> bool:
        """Do two clauses differ by a hedge or the like, or would a fact about the world be needed to link them?"""
        closest = ((self._shown(pair), opinion) for pair, opinion in self.asked.items() if pair.is_closest)
        return bool(self.by_form) or any(_is_a_plain_gap(*each) for each in closest)

    @property
    def has_compared_amounts(self) -> bool:
        return any(map(amounts.differing, self.apart))

    def _shown(self, pair: Pair) -> Pair:
        """A rule holds at any time, so its clause is put in the other's tense. Amounts are cvc5's to compare."""
        ruled = [each.sentence in self.reading.rules for each in (pair.given, pair.then)]
        if any(ruled) and may_be_of_one_time(pair.given, pair.then, self.reading.rules):
            tense = (pair.then if ruled[0] else pair.given).tense
            pair = replace(pair, given=pair.given.in_tense(tense), then=pair.then.in_tense(tense))
        covers_it = not pair.given.times and pair.given.days <= pair.then.days
        if ruled == [True, False] and covers_it and is_of_one_occasion(self.reading):
            pair = replace(pair, then=pair.then.without_times())
        two = amounts.differing(pair)
        return amounts.with_one_amount(pair, *two) if two else pair

    def _useful_signs(self, pair: Pair) -> Signs:
        """Opposites exclude each other, and some also leave no third case."""
        both_fail = all(False in self.reading.signs[each] for each in (pair.given, pair.then))
        return (False, True) if both_fail else (True, False)

    def _add(self, pair: Pair, *, is_sure: bool, is_mutual: bool = False) -> None:
        """What holds both ways is a paraphrase, and no fact about the world."""
        shown = self._shown(pair)
        is_a_fact = rests_on_the_world(shown) and not is_mutual
        if (is_a_fact and shown.given.verb.lemma == "be") or (
            not is_sure and turns_on_logic(shown) and not self.reading.rules
        ):
            return
        self.alike.append((pair, True))
        if changes_the_claim(shown) or not may_be_of_one_time(pair.given, pair.then, self.reading.rules, exactly=False):
            self._set_apart(pair, not is_sure or changes_the_roles(shown) or has_the_same_words(shown))
            return
        if _is_a_matter_of_form(shown) or (not is_sure and has_the_same_words(shown) and narrows(shown)):
            self._set_apart(pair)
            return
        argument = self.reading.translation.argument
        # From several facts, a judge takes a lesson for a retelling.
        is_a_lesson = not self.reading.rules if len(argument.premises) > 1 else argument.is_inferred
        if is_a_lesson and not (is_sure and _shares_words(shown)):
            return
        adds_a_time = pair.given.sentence in self.reading.rules and shown.then.times and not shown.given.times
        adds_a_thing = pair.given.sentence == len(argument.premises) and describes_anew(pair)
        is_open = not (is_a_fact or is_a_lesson or adds_a_time or adds_a_thing or is_beyond_the_judge(shown))
        self._set_apart(pair, bool(amounts.differing(pair)))
        for signs in _signs(pair):
            self.found.append(self._link(pair, signs, is_sure and is_open, shown.wording if is_open else None))

    def _set_apart(self, pair: Pair, by_form: bool = True) -> None:
        if by_form:
            self.apart.append(pair)
            self.by_form.append(pair)

    def _link(self, pair: Pair, signs: Signs, is_sure: bool, question: Question | None) -> ClauseLink:
        given, then = (self.reading.atom(each, pair.individual) for each in (pair.given, pair.then))
        formula: Formula = Implies(given if signs[0] else Not(given), then if signs[1] else Not(then))
        formula = ForAll(X, formula) if pair.given.is_general and pair.then.is_general else formula
        return ClauseLink(pair, Rule(formula, self.judge.source), is_sure, question)


def _is_a_plain_gap(pair: Pair, opinion: Opinion) -> bool:
    if opinion.follows >= LIKELY and rests_on_the_world(pair):
        return True
    return pair.is_of_one_matter and (changes_the_claim(pair) or (pair.is_of_one_thing and narrows(pair)))


def _is_a_matter_of_form(pair: Pair) -> bool:
    """The two differ in little, and turn on a negation, a quantifier or the like."""
    return has_the_same_words(pair) and turns_on_logic(pair)


def _may_be_opposed(pair: Pair, signs: Signs) -> bool:
    is_a_leap = (signs == (False, True) and leaves_a_middle(pair)) or not are_opposed_in_meaning(pair)
    return not (is_a_leap or changes_the_claim(pair) or is_beyond_the_judge(pair) or rests_on_the_world(pair))


def _differs_in_its_subject(pair: Pair) -> bool:
    """The same is said of two things, and neither is a pronoun."""
    return pair.given.key == pair.then.key and not _has_a_pronoun(pair)


def _is_of_two_names(pair: Pair) -> bool:
    return _differs_in_its_subject(pair) and all(each and each.is_a_name for each in pair.subjects)


def _has_a_pronoun(pair: Pair) -> bool:
    return any(each.subject and each.subject.is_a_pronoun for each in (pair.given, pair.then))


def _shares_words(pair: Pair) -> bool:
    own = content_stems(pair.given.subject.text) if pair.given.subject else []
    return bool((pair.given.stems & pair.then.stems).difference(own))


def _signs(pair: Pair) -> Iterator[Signs]:
    """Of two clauses about one measure, cvc5 says which way of the first settles the second."""
    if not (two := amounts.differing(pair)):
        yield True, True
        return
    given, then = amounts.bounds(two[0].quantity, two[1].quantity)
    if all(each.quantity.is_exact for each in two):  # What leaves at nine may leave at ten too.
        yield from [(True, True)] * bool(entails([given], then))
        return
    for holds, follows in product((True, False), repeat=2):
        if entails([given if holds else negate(given)], then if follows else negate(then)):
            yield holds, follows


def _as_an_answer(question: Question) -> Question:
    given, then = question
    return f"The question was whether {as_a_clause(then)}. {given}", then


def _denied(pair: Pair, signs: Signs) -> Pair:
    clauses = zip((pair.given, pair.then), signs, strict=True)
    given, then = (each if holds else replace(each, gloss=negated_gloss(each.gloss)) for each, holds in clauses)
    return replace(pair, given=given, then=then)
