"""The hidden premise and the question for an everyday argument, tied to the sentence that carries it."""

import re
from collections.abc import Sequence

from ..discourse.text import Text
from ..english.sentences import split_sentences
from ..english.words import among, content_stems
from ..result import Result, Statement
from .assessment import clear_sound_scheme, likeliest_scheme, scheme_scores
from .own_clauses import OwnClause
from .schemes import ADVICE, ANY_REASON, FORECAST, Scheme, Wording, schemes

_MAX_GROUNDS = 12  # sentences that are weighed
_QUOTABLE = 40  # words
_CARRIES_THE_SCHEME = 0.45
_THE_SAME = 0.8  # of a claim's words
_ADVISES = (
    r"(?i)^(?:[^,]+, |for (?:\w+ ){1,4})?(?:I|we)(?:'d|'ll| would(?:n't)?| will|(?:'m|'re| am| are) going to) "
    r"(?!be\b|say\b)|\b(?:should(?:n't)?|ought to|needs? to|had better|'d better) (?!be\b|have\b)"
    r"|\b(?:I|we|you) (?:should|need)\b|\blet's\b"
)
_FORETELLS = r"(?i)\b(?:will|won't|going to)\b|'ll\b"


def scheme_of(result: Result, text: str) -> Scheme:
    """Evidence and causes bear on what is so. Advice and forecasts are tested in other ways."""
    if result.fallacy_type and result.names_a_fallacy:
        likeliest = likeliest_scheme(text, result.fallacy_type)
        return ANY_REASON if likeliest == "evidence" else schemes()[likeliest]  # "Non sequitur" names no scheme.
    claim = result.conclusion.text.replace("’", "'") if result.conclusion else ""
    if result.assessment == "reasonable":
        if re.search(_ADVISES, claim):
            return ADVICE
        if re.search(_FORETELLS, claim):
            return FORECAST
        if name := clear_sound_scheme(text):
            return ADVICE if name == "consequences" else schemes()[name]
    return schemes()["cause"] if among(claim, "causal") else ANY_REASON


def add_the_scheme(result: Result, scheme: Scheme, text: str) -> None:
    name = scheme.key
    reason = _carrier(name, text, result) if name and result.names_a_fallacy else _main_reason(text, result)
    wording = _wording(result, text, reason)
    result.critical_question = scheme.critical_question(wording)
    if result.verdict == "fallacy" and (reason or scheme is not ANY_REASON):
        within = [each for each in result.premises if _holds(reason, each.text)]
        grounds = within or _likest_last(name, text, result.premises)[-scheme.grounds :]
        result.missing_premise = scheme.hidden_premise(grounds, wording, result) or result.missing_premise


def _wording(result: Result, text: str, reason: str) -> Wording:
    conclusion = result.conclusion.text.rstrip(".!") if result.conclusion else ""
    if own := OwnClause.of(conclusion, text):
        return Wording(reason, conclusion, own.text)
    is_short = 0 < len(conclusion.split()) <= _QUOTABLE / 2
    return Wording(reason, conclusion, f"it is right to say “{conclusion}”" if is_short else "the claim is right")


def _carrier(scheme: str, text: str, result: Result) -> str:
    """The sentence that is most like the scheme, if one stands out. It may be a question, an order or a step."""
    claim = result.conclusion.text if result.conclusion else ""
    sentences = split_sentences(text)
    others = [each for each in sentences[-_MAX_GROUNDS:] if _is_quotable(each) and not _holds(claim, each)]
    is_in_one = len(sentences) > 1 and scheme != "circular"
    fit = {each: _fit(scheme, text, each) for each in others if is_in_one}
    return max((each for each in fit if fit[each] >= _CARRIES_THE_SCHEME), key=fit.__getitem__, default="")


def _main_reason(text: str, result: Result) -> str:
    """The longest sentence that has a premise and not the conclusion, or else the longest premise."""
    claim, premises = result.conclusion.text if result.conclusion else "", [each.text for each in result.premises]
    apart = (each for each in split_sentences(text)[-_MAX_GROUNDS:] if not (_holds(each, claim) or each.endswith("?")))
    reasons = [each for each in apart if any(_holds(each, premise) for premise in premises[-_MAX_GROUNDS:])]
    spoken = (each for each in premises if each[1:-1] in text)  # unlike one that was reworded
    return max(filter(_is_quotable, [*reasons, *spoken]), key=len, default="")


def _holds(sentence: str, claim: str) -> bool:
    stems = set(content_stems(claim))
    return bool(stems) and len(stems.intersection(content_stems(sentence))) >= _THE_SAME * len(stems)


def _is_quotable(sentence: str) -> bool:
    return 2 < len(sentence.split()) <= _QUOTABLE


def _fit(scheme: str, text: str, part: str) -> float:
    return scheme_scores(text, Text.of(text).locate(part)).get(scheme, 0)


def _likest_last(scheme: str, text: str, premises: Sequence[Statement]) -> list[Statement]:
    last = list(premises[-_MAX_GROUNDS:])
    return sorted(last, key=lambda each: _fit(scheme, text, each.text)) if scheme else last
