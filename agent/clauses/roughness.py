"""Clauses that stand whole, though they have structure inside. No counter-model that they bear on is earned."""

import re

from ..english.connectives import HIDES_A_RULE, MAY_HIDE_A_RULE
from ..english.words import among, content_stems, words
from .clause import Clause
from .reader import Reading
from .trees import determiner

_IN_SEVERAL_WORDS = r"(?i)\b(?:all|every|any)\b.* but\b|\bone of [^,]+, .* (?:and|or)\b"


def hidden_rule(reading: Reading) -> Clause | None:
    """A premise with a condition or a choice inside it, which speaks of most that the conclusion does."""
    last, claimed = len(reading.translation.premises), _claimed(reading)
    hidden = (each for each in reading.atoms if each.sentence != last and HIDES_A_RULE.intersection(words(each.gloss)))
    return next((each for each in hidden if 2 * len(claimed & each.stems) > len(claimed)), None)


def rough_clause(reading: Reading) -> Clause | None:
    """One that no other repeats, and that speaks of what a rule or the conclusion does."""
    last, claimed = len(reading.translation.premises), _claimed(reading)
    ruled = {stem for each in reading.atoms if each.sentence in reading.rules - {last} for stem in each.stems}
    given = {stem for each in reading.atoms if each.sentence != last for stem in each.stems}
    subjects = (each.subject.text for each in reading.atoms if each.sentence == last and each.subject)
    about = set(content_stems(" ".join(subjects)))
    if 3 * len(claimed & given) < len(claimed):
        return None
    related = (each for each in reading.atoms if each.sentence not in reading.translation.argument.unrelated_knowledge)
    for clause in (each for each in related if _has_structure(each) and not reading.is_repeated(each)):
        if ruled and (clause.stems & (ruled | claimed) or len(clause.stems) < 2):
            return clause
        is_a_step = clause.sentence != last and len(reading.translation.premises) > 1
        if (
            is_a_step
            and (claimed - about) & clause.stems
            and any(_bears_on(each, clause, last) for each in reading.atoms)
        ):
            return clause
    return None


def _claimed(reading: Reading) -> set[str]:
    return {stem for each in reading.atoms if each.sentence == len(reading.translation.premises) for stem in each.stems}


def _bears_on(fact: Clause, rule: Clause, last: int) -> bool:
    return fact.sentence not in (rule.sentence, last) and len(fact.stems) <= len(rule.stems)


def _has_structure(clause: Clause) -> bool:
    verb, text = clause.verb, clause.without_amounts
    subject = verb.first("nsubj")
    is_for_any = subject and determiner(subject) in ("a", "an") and among(text, "universal_adverb", "sufficient")
    is_a_need = any(each.is_a("necessary") or each.is_a("obliging") for each in (verb, *verb.all("acomp")))
    return bool(
        (HIDES_A_RULE | MAY_HIDE_A_RULE).intersection(words(text))
        or re.search(_IN_SEVERAL_WORDS, text)
        or verb.first("csubj")
        or is_for_any
        or any(each.lower == "until" and each.dep == "mark" for each in verb.subtree())
        or (verb.is_a("guaranteeing") and not (clause.subject and clause.subject.is_person))
        or (is_a_need and verb.first("advcl"))
    )
