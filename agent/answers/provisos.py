"""What a sentence of the sources holds back: its conditions and exceptions. The judge overlooks these."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from ..discourse.markers import marker
from ..english.lexicon import paraphrased
from ..english.negation import denials, is_negative
from ..english.quantities import find_quantities
from ..english.words import content_stems
from ..judges.encoders import entailment, judge
from ..policies.forms import as_sentence
from .comparing import compared

Kind = Literal["if", "only if", "unless"]
_SURE = 0.6
_KINDS: dict[str, Kind] = {"only if": "only if", "only when": "only if", "only after": "only if", "until": "only if"}
_KINDS |= {"unless": "unless", "except": "unless"}
_PROVISO = (
    r"(?i)(?<!\beven )(?<!\bas )\b(only (?:if|when|after)|if|whenever|when|unless|except|subject to"
    r"|(?:once(?! an? (?:hour|day|week|month|year)\b)|until)(?= (?:you|it|we|they|the|your|an?|\w+ed)\b))\b,? "
    r"((?:[^,;:.]|[.,:](?=\d)|, (?=[^,]*,? (?:and|or) ))+)"
)
_TAKES_BACK = r"(?i)^(?:however|but|except|the (?:only )?exception)\b|\b(?:this|that|it) (?:does not|doesn't) \w+"
_LIMITING = r"(?i)\b(?:only|unless|except|must|needs?|require[sd]?|otherwise|exclu\w+)\b"
_UNIVERSAL = r"(?i)\b(?:every\w*|all|always|any(?:one|body|thing|where)?|whatever|regardless|no matter)\b"


@dataclass(frozen=True)
class Proviso:
    kind: Kind
    clause: str


def provisos(sentence: str) -> Iterator[Proviso]:
    text = paraphrased(sentence)
    for found in re.finditer(_PROVISO, text):
        is_only = found[1].lower() in ("if", "when") and re.search(r"\bonly\b", text[: found.start()])
        yield Proviso("only if" if is_only else _KINDS.get(found[1].lower(), "if"), found[2].strip())


def is_held_back(sentence: str) -> bool:
    return any(provisos(sentence))


def meets_its_provisos(sentence: str, claim: str, facts: str) -> bool:
    """Does the claim keep each one, or do the facts settle it the way that the claim needs?"""
    own = list(provisos(claim))
    for proviso in provisos(sentence):
        kept = (each.clause for each in own if _are_alike(each.kind, proviso.kind, claim, sentence))
        known = " ".join([compared(facts, proviso.clause), *map(as_sentence, kept)]).strip()
        if not known:
            return False
        (opinion,) = judge([(known, as_sentence(proviso.clause))])
        is_met = opinion["entailment"] >= _SURE or _meets_an_option(known, proviso.clause)
        is_kept = is_met and known != compared(facts, proviso.clause)
        is_failed = opinion["contradiction"] >= _SURE
        settled = {
            "if": is_met,
            "unless": is_failed or (is_met and is_negative(claim) != is_negative(sentence)),
            "only if": is_failed and is_negative(claim),
        }
        if not (is_kept or settled[proviso.kind]):
            return False
    return True


def adds_a_limit(given: str, claim: str) -> bool:
    """An "unless" or an "only if" says more than sources that hold nothing back."""
    return any(each.kind != "if" for each in provisos(claim)) and not (is_held_back(given) or "only" in given)


def _meets_an_option(known: str, clause: str) -> bool:
    """The judge takes "your hip or knee aches" for a claim about both."""
    choice = re.search(r"(\w+) or (\w+)", clause)
    options = [clause.replace(choice[0], each) for each in choice.groups()] if choice and not denials(clause) else []
    return any(each >= _SURE for each in entailment([(known, as_sentence(each)) for each in options]))


def _are_alike(own: Kind, theirs: Kind, claim: str, sentence: str) -> bool:
    """ "Not unless" and "not until" say what "only if" does."""

    def plain(kind: Kind, text: str) -> Kind:
        return "only if" if kind == "unless" and is_negative(text) else kind

    return plain(own, claim) == plain(theirs, sentence)


def may_be_limited(support: str, claim: str, others: Sequence[str], following: str, facts: str) -> bool:
    """By the sentence after it, or, where the claim adds an "all", by any case that its section sets apart."""
    is_about_it = re.match(r"(?:This|That|These)\b", following) and (is_held_back(following) or denials(following))
    if is_about_it or re.search(_TAKES_BACK, following) or re.search(marker("overriding"), following):
        return not facts or entailment([(f"{following} {facts}", claim)])[0] < _SURE
    if not (widened := re.search(rf"{_UNIVERSAL}(?: \w+){{0,2}}", claim)) or re.search(_UNIVERSAL, support):
        return False
    named = set(content_stems(widened[0]))
    return any(is_held_back(each) or is_negative(each) or named.intersection(content_stems(each)) for each in others)


def is_an_inverse(rules: Sequence[str], facts: Sequence[str], claim: str) -> bool:
    """ "Members park free" says nothing of someone who is no member, unless some word makes it a limit."""
    is_a_limit = any(denials(each) or re.search(_LIMITING, each) or find_quantities(each) for each in rules)
    is_denied = denials(claim) or any(map(denials, facts))
    return bool(rules and facts and is_denied) and not is_a_limit
