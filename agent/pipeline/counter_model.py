"""Whether the clause reader's counter-model earns a `fallacy`."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations, product
from typing import NamedTuple

from ..clauses.alignment import aligned
from ..clauses.clause import Clause
from ..clauses.guards import changes_the_claim
from ..clauses.links import Links
from ..clauses.pairing import Pair
from ..clauses.roughness import hidden_rule, rough_clause
from ..english.negation import denials
from ..english.quantities import find_quantities
from ..english.words import among, content_stems, words
from ..explain.faults import formal_fault
from ..judges.judge import NliJudge
from ..logic.formula import Formula
from ..logic.translation import Argument
from ..solver import entails, satisfiable
from ..solver.finding import Finding
from .second_opinion import opinion_of

_MAX_LOOSE, _MAX_GUESSES = 4, 2
# NLI misses most inferences from a rule, so there a little belief is much.
_MAY_BE_RETOLD, _MAY_FOLLOW = 0.5, 0.05
_FEW = 3  # premises. Of more, a judge's no says nothing.
_NOT_READ = "The words “{}” hold a condition, a choice or a limit that could not be put into logic."
_UNMATCHED = "No proof was found, but the conclusion may follow from what the words mean."
Alike = Sequence[tuple[Pair, bool]]


class Outcome(NamedTuple):
    finding: Finding | None  # None leaves the argument to the grammar.
    turns_on: Sequence[Pair] = ()  # which a better judge might settle


@dataclass(frozen=True)
class CounterModel:
    finding: Finding
    links: Links
    known: list[Formula]  # beside the premises
    settled: Sequence[Clause]  # the clauses that need no partner

    def weighed(self) -> Outcome:
        """It counts if it shows a known fault, or if it stays whatever the unmatched clauses mean."""
        reading, links, finding = self.links.reading, self.links, self.finding
        has_rules, rough = bool(reading.rules - {self._last}), rough_clause(reading)
        if hidden := hidden_rule(reading) or (None if has_rules else rough):
            return Outcome(finding.undecided(_NOT_READ.format(hidden.text)))
        if not has_rules:
            return Outcome(self._without_rules())
        near = [each for each in links.alike if not links.are_apart(each[0])]
        if near and self._follows(near):
            doubted = [pair for pair, _ in reversed(near) if not links.is_granted(pair)]
            return self._turning_on(doubted or [near[-1][0]])
        if not self._follows(links.alike) and (fault := self._fault(links.alike)):
            return Outcome(replace(finding, fault=fault))
        if rough:
            return Outcome(finding.undecided(_NOT_READ.format(rough.text)))
        is_read = self._placed and not reading.unread
        if is_read and (guessed := self._guesses_for_a_proof(near)):
            return self._turning_on(guessed)
        if self._may_have_missed_a_link() and not (is_read and self._has_a_likely_fault()) and self._may_follow():
            return Outcome(finding.undecided(_UNMATCHED))
        return Outcome(finding if is_read else None)

    def _may_have_missed_a_link(self) -> bool:
        """A clause is left over, another may say the same, and no difference of form accounts for the gap."""
        links, is_short = self.links, self._last - self._argument.trusted <= 2 * _FEW
        is_left_over = is_short and set(links.unmatched) - set(self.settled) and links.has_a_loose_fact
        return bool(is_left_over and not links.differ_in_form) or self._is_open or self._is_long_and_loose

    def _without_rules(self) -> Finding | None:
        """The grammar knows more of such an argument, unless the judge believes it."""
        argument, clauses = self._argument, self.links.reading.atoms
        given = [each for each in clauses if each.sentence != self._last]
        if any(each.amounts for each in given) and find_quantities(argument.conclusion):
            return None  # The grammar has compared them, which no judge can.
        if not among(argument.conclusion, "causal"):  # A judge takes "after" for "because".
            least = _MAY_BE_RETOLD if self._is_in_their_words else _MAY_FOLLOW
            if len(argument.premises) > 1 and self._is_open and self._may_follow(least):
                return self.finding.undecided(_UNMATCHED)
            may_be_retold = not (self._is_in_their_words or self.links.apart)
            if may_be_retold and opinion_of(argument, NliJudge()) >= _MAY_BE_RETOLD:
                return self.finding.undecided(
                    "No proof was found, but the conclusion may only reword what the premises say."
                )
        is_denied = len(clauses) == 2 and any(not agree for _, agree in self.links.alike)
        return self.finding if is_denied and not denials(" ".join(argument.sentences)) else None

    def _guesses_for_a_proof(self, near: Alike) -> Sequence[Pair]:
        """The fewest loose pairs that would give one, if their clauses said the same or the opposite."""
        for count in range(1, min(len(self._loose), _MAX_GUESSES) + 1):
            for guessed, signs in product(combinations(self._loose, count), product((True, False), repeat=count)):
                guesses = list(zip(guessed, signs, strict=True))
                may_be = all(self.links.may_agree(pair) for pair, agree in guesses if agree)
                if may_be and self._follows([*near, *guesses]):
                    return guessed
        return ()

    def _has_a_likely_fault(self) -> bool:
        """If a missed link were granted, the argument would show a formal fault, which fools the judge too."""
        links = self.links
        missed = [each for each in (*self._loose, *links.apart) if each in links.asked and each.is_closest]
        likely = list(filter(links.may_agree, missed))[:_MAX_LOOSE]
        return any(self._fault([*links.alike, (each, True)]) for each in likely)

    def _may_follow(self, least: float = _MAY_FOLLOW) -> bool:
        """A judge may see in the whole a link that it missed between two clauses."""
        return self._is_long_and_loose or opinion_of(self._argument, NliJudge()) >= least

    def _turning_on(self, pairs: Sequence[Pair]) -> Outcome:
        one, other = (each.rstrip(".") for each in pairs[0].told)
        reason = f"It depends on how “{one}” relates to “{other}”, and that could not be verified."
        return Outcome(self.finding.undecided(reason), pairs[:_MAX_GUESSES])

    def _fault(self, alike: Alike) -> str | None:
        *premises, conclusion = aligned(self.links.reading, alike)
        premises += self.known
        return None if entails(premises, conclusion) else formal_fault(premises, conclusion)

    def _follows(self, alike: Alike) -> bool:
        *premises, conclusion = aligned(self.links.reading, alike, (each.rule.formula for each in self.links.found))
        return bool(entails([*premises, *self.known], conclusion) and satisfiable([*premises, *self.known]))

    @cached_property
    def _placed(self) -> set[Clause]:
        """The clauses that were matched with another, or told apart from one."""
        reading, pairs = self.links.reading, (*(pair for pair, _ in self.links.alike), *self.links.apart)
        compared = {each for pair in pairs for each in (pair.given, pair.then)}
        return {*compared, *self.settled, *filter(reading.is_repeated, reading.atoms)}

    @cached_property
    def _loose(self) -> list[Pair]:
        """The closest pairs of which the judge could say nothing."""
        links = self.links
        return [
            each
            for each in links.asked
            if each.is_closest
            and not {each.given, each.then} <= self._placed
            and (each.is_of_one_matter or not (each.given.is_kind or each.then.is_kind))
            and not (each in links.unrelated or links.are_apart(each) or changes_the_claim(each))
        ][:_MAX_LOOSE]

    @property
    def _is_open(self) -> bool:
        """Are a clause of the conclusion and one that the premises offer both without a match?"""
        links, unmatched = self.links, self.links.unmatched
        weaker = {each.then for each in links.asked if changes_the_claim(each) or _is_of_a_group(each.given)}
        claimed = [each for each in unmatched if each.sentence == self._last and not (each.is_kind or each in weaker)]
        offered = [each for each in unmatched if each.sentence != self._last and True in links.reading.signs[each]]
        return any(not other.stems < one.stems for one, other in product(claimed, offered))

    @property
    def _is_long_and_loose(self) -> bool:
        """It has clauses left over on both sides of a proof, and its conclusion has no word of its own."""
        sides = {sign for each in self.links.unmatched for sign in self.links.reading.signs[each]}
        return self._last - self._argument.trusted > _FEW and len(sides) == 2 and self._is_in_their_words

    @property
    def _is_in_their_words(self) -> bool:
        return set(content_stems(self._argument.conclusion)) <= set(content_stems(" ".join(self._argument.premises)))

    @property
    def _argument(self) -> Argument:
        return self.links.reading.translation.argument

    @property
    def _last(self) -> int:
        """The conclusion's place among the sentences."""
        return len(self._argument.premises)


def _is_of_a_group(clause: Clause) -> bool:
    """What holds of most, or of all together, is not said of each."""
    return "most" in words(clause.gloss) or bool(among(clause.gloss, "collective"))
