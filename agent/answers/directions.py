"""Which way a rule runs, and whether a line runs the same way. The judge takes a converse for a restatement."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from ..discourse.clauses import parsed
from ..english.connectives import CONDITIONS, REASONS
from ..english.negation import denials, without_not
from ..english.quantities import find_quantities
from ..english.words import content_stems
from ..grammar.syntax.skeleton import Clause, Subordination, skeleton, words_of
from ..grammar.syntax.tree import SUBJECTS, UnanalysableError, Word, text_of
from ..judges.encoders import entailment, judge

Turn = Literal["same", "contrapositive", "converse", "inverse"]
_LEADING = CONDITIONS | REASONS | {"once", "after"}
_UNIVERSAL = r"(?i)\b(?:all|every\w*|each|any(?:one|body|thing)?|whoever|only|most|no(?:body|ne)?)\b"
_SHOWS = r"\bmust have \w"
_NOBODY = r"(?i)^no(?:body|ne)?\b"
_GUESSED = r"(?i)\b(?:might|could|may(?= (?:be|have|well)\b)|probably|perhaps|likely|necessarily|whether|or)\b"
_SURE, _LIKELY = 0.9, 0.5


@dataclass(frozen=True)
class Side:
    text: str
    is_denied: bool

    @classmethod
    def of(cls, text: str, *, is_turned: bool = False) -> "Side":
        return cls(text, bool(denials(text)) != is_turned)

    @property
    def affirmed(self) -> str:
        return re.sub(r"\balways ", "", without_not(self.text)[0])


@dataclass(frozen=True)
class Direction:
    """Where the condition holds, the consequence does."""

    condition: Side
    consequence: Side
    is_marked: bool = True  # by a word such as "if", "every" or "always". Otherwise the subject is its condition.
    is_generic: bool = False  # "Members get a card"
    is_a_reason: bool = False  # "It is wet because it rained" draws an inference, and sets no rule.
    is_a_limit: bool = False  # by "only". In one case, people often take that to run both ways.

    def as_a_limit(self) -> "Direction":
        return Direction(self.consequence, self.condition, is_a_limit=True)


@lru_cache(maxsize=256)
def direction(sentence: str) -> Direction | None:
    """None if it runs both ways, or joins several statements."""
    (root,) = parsed([re.sub(r"^[^:]{1,40}: (?=\w)", "", sentence)])
    if root is None:
        return None
    while root.is_a("attitude") and not root.first("neg") and (told := root.first("ccomp")):
        root = told.without(told.saying("that"))
    try:
        statement = skeleton(root)
    except UnanalysableError:
        return None
    if isinstance(statement, Clause):
        return _within(statement.verb)
    if not (isinstance(statement, Subordination) and statement.connective.removeprefix("only ") in _LEADING):
        return None
    side, main = (text_of(words_of(each)) for each in (statement.side, statement.main))
    condition = Side.of(side, is_turned=statement.connective == "unless")
    found = Direction(condition, Side.of(main), is_a_reason=statement.connective in REASONS)
    return found.as_a_limit() if statement.connective.startswith("only") else found


def _within(verb: Word) -> Direction | None:
    """ "Every oak has acorns", "Frost always means a delay" and "It always locks after three tries"."""
    subject, is_always = verb.first(*SUBJECTS), any(each.is_a("universal_adverb") for each in verb.children)
    if not subject or verb.saying("only") or verb.is_a("obliging"):
        return None
    condition = (verb.saying("after") if is_always else None) or subject
    given, rest = text_of(condition.subtree()), text_of(verb.without(condition).subtree())
    is_nobody = bool(re.match(_NOBODY, given))
    sides = Side.of(re.sub(_NOBODY, "", given)), Side.of(rest, is_turned=is_nobody)
    is_marked = is_always or bool(re.match(_UNIVERSAL, given) or re.search(_SHOWS, rest))
    is_bare = subject.tag in ("NN", "NNS", "VBG") and not subject.first("det", "poss", "nummod")
    found = Direction(*sides, is_marked, is_generic=is_bare or bool(subject.saying("a", "an")))
    return found.as_a_limit() if given.lower().startswith("only") else found


def turn(rule: Direction, claim: Direction) -> Turn | None:
    """How the claim lies to the rule, going by the words that their sides share. None if that is not clear."""
    along, across = _shared(rule, claim.condition, claim.consequence), _shared(rule, claim.consequence, claim.condition)
    one, other = ((all(each), sum(each)) for each in (along, across))
    is_crossed = other > one
    if one == other or not (one[0] or other[0]):
        return None
    turned = {one.is_denied != other.is_denied for one, other in _matched(rule, claim, is_crossed=is_crossed)}
    if len(turned) > 1:
        return None
    if is_crossed:
        return "contrapositive" if any(turned) else "converse"
    return "inverse" if any(turned) else "same"


def turns(rule: str, claim: str, facts: Sequence[str]) -> Iterator[tuple[Turn, Direction]]:
    """For the claim as a rule of its own, or else as what follows from each fact."""
    if not (given := direction(rule)) or given.is_a_reason:
        return
    if (own := direction(claim)) and (given.is_marked or own.is_marked) and (found := turn(given, own)):
        yield found, own
        return
    for applied in (Direction(Side.of(each), Side.of(claim), is_marked=False) for each in facts):
        if (given.is_marked or _gives_the_subject(given, own)) and (found := turn(given, applied)):
            yield found, applied


def _gives_the_subject(rule: Direction, claim: Direction | None) -> bool:
    """As "Tom is a member" does, of "Members get a card"."""
    if not (rule.is_generic and claim):
        return False
    of_the_subject, of_the_rest = _shared(rule, claim.consequence, claim.consequence)
    return bool(of_the_subject) and not of_the_rest


def runs_against(rule: str, claim: str, facts: Sequence[str]) -> bool:
    """Or does it tell of an event, where the rule only says what would bring it about?"""
    given, found = direction(rule), {each for each, _ in turns(rule, claim, facts)}
    if given and given.is_marked and not (facts or given.is_a_reason) and _is_past(claim) and not _is_past(rule):
        return True
    return bool(found) and found.isdisjoint(("same", "contrapositive"))


def is_about_others(rule: str, facts: str) -> bool:
    """A rule for "items bought online" is not for one that was bought in the shop."""
    given = direction(rule)
    if not (given and given.is_generic and len(content_stems(given.condition.text)) > 1):
        return False
    is_at_issue = not set(content_stems(given.condition.text)).isdisjoint(content_stems(facts))
    return is_at_issue and judge([(facts, given.condition.text)])[0]["contradiction"] >= _LIKELY


def _is_past(sentence: str) -> bool:
    (root,) = parsed([sentence])
    return root is not None and any(each.tag == "VBD" for each in (root, *root.all("aux", "auxpass")))


def keeps_its_condition(rule: str, claim: str) -> bool:
    """As "Frost always means a delay" does, of "If there is frost, the train is delayed"."""
    given, own = direction(rule), direction(claim)
    if not (given and own and turn(given, own) == "same") or given.is_a_limit or given.condition.is_denied:
        return False
    return entailment([(own.condition.text, given.condition.text)])[0] >= _SURE


def reversal(rule: str, claim: str, facts: Sequence[str]) -> tuple[Turn, Direction] | None:
    """Its converse or inverse, if the judge confirms the sides: "unlatched" and "latched" share their words too."""
    given = direction(rule)
    for found, own in turns(rule, claim, facts) if given and given.is_marked and not re.search(_GUESSED, claim) else ():
        assert given
        if found not in ("converse", "inverse") or (found == "inverse" and find_quantities(rule)):  # It sets a limit.
            continue
        pairs = [(one.affirmed, other.affirmed) for one, other in _matched(given, own, is_crossed=found == "converse")]
        is_a_rule = own.is_marked and not (given.is_a_limit and own.is_a_reason)
        if is_a_rule and all(each["contradiction"] < _LIKELY for each in judge(pairs)):
            return found, own
        if not given.is_a_limit and all(max(entailment([pair, pair[::-1]])) >= _LIKELY for pair in pairs):
            return found, own
    return None


def _matched(rule: Direction, claim: Direction, *, is_crossed: bool) -> Iterator[tuple[Side, Side]]:
    sides = [claim.condition, claim.consequence][:: -1 if is_crossed else 1]
    return zip((rule.condition, rule.consequence), sides, strict=True)


def _shared(rule: Direction, with_condition: Side, with_consequence: Side) -> tuple[int, int]:
    """The number of words of each side of the rule alone."""
    condition, consequence = (set(content_stems(each.text)) for each in (rule.condition, rule.consequence))
    return (
        len((condition - consequence).intersection(content_stems(with_condition.text))),
        len((consequence - condition).intersection(content_stems(with_consequence.text))),
    )
