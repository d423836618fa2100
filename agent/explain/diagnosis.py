"""A diagnosis in a result: the assessment, the fault's name, the hidden premise and the question to ask."""

import re
from dataclasses import dataclass

from ..discourse.centrality import argues, is_a_deduction
from ..discourse.document import read_document
from ..discourse.text import Text
from ..english.quantities import find_quantities
from ..english.words import among, content_stems
from ..result import Assessment, Result
from ..solver.finding import Finding
from .everyday import add_the_scheme, scheme_of
from .gaps import confirmed_gap
from .own_clauses import OwnClause
from .schemes import ANY_REASON, schemes

_FEW = 3  # premises
_ARGUES = 0.5
_RULE = r"(?i)\b(?:if|unless|whenever|only|without|must|both|either|at least one)\b"
_OF_A_CLASS = r"(?i)(?:some|all|no|none|every)\b"


@dataclass(frozen=True)
class Diagnosis:
    """A model's judgement, and no verdict."""

    assessment: Assessment | None = None
    fallacy_type: str | None = None
    name: str | None = None
    confidence: float | None = None
    # Only a strong model writes these. An empty premise says that none is missing.
    premise: str | None = None
    formula: str = ""
    question: str = ""


def text_to_diagnose(result: Result, original: str, *, is_strong: bool) -> Text | None:
    """None if the solver has said all there is, or if the argument may well be valid."""
    if result.verdict in ("valid", "inconsistent") or result.refuted or (result.assessment and not is_strong):
        return None
    if result.verdict == "undecided" and (not result.conclusion or result.follows_if or _aims_at_a_proof(result)):
        return None
    text = read_document(original).text
    return text if text and (result.verdict != "no_argument" or argues(text) >= _ARGUES) else None


def add_diagnosis(result: Result, diagnosis: Diagnosis, text: Text, finding: Finding | None) -> None:
    """A fault that was read from the formulas stays. What a model has not written comes from the likeliest scheme."""
    is_formal = bool(result.assessment)
    is_guessed = diagnosis.premise is None  # The trained models cannot tell whether a deduction holds.
    deduces = is_guessed and bool(result.conclusion) and is_a_deduction(text.value)
    gives_no_reason = result.verdict == "no_argument" or _aims_at_a_proof(result) or deduces
    gives_no_reason |= is_guessed and (_applies_a_rule(result) or _only_recombines(result))
    is_misnamed = deduces and diagnosis.fallacy_type not in (None, "circular reasoning", "equivocation")
    is_misnamed &= result.verdict == "undecided" or diagnosis.name != schemes()["evidence"].name
    if not (is_formal or is_misnamed or (diagnosis.assessment == "reasonable" and gives_no_reason)):
        result.assessment, result.fallacy_type = diagnosis.assessment, diagnosis.fallacy_type
        result.fallacy_name, result.fallacy_confidence = diagnosis.name, diagnosis.confidence
    if not (result.premises and result.conclusion):
        if result.names_a_fallacy:
            add_the_scheme(result, scheme_of(result, text.value), text.value)
            result.critical_question = diagnosis.question or result.critical_question
        return
    if diagnosis.premise == "":
        result.missing_premise, result.critical_question = None, result.critical_question if is_formal else None
    stated = None
    if diagnosis.premise and finding and result.verdict == "fallacy":
        stated = confirmed_gap(finding, diagnosis.premise, diagnosis.formula)
    if stated:
        result.missing_premise, result.critical_question = stated, None
    elif not is_formal and diagnosis.premise != "":
        _add_a_scheme(result, text, deduces=deduces)
    result.critical_question = diagnosis.question or result.critical_question


def _add_a_scheme(result: Result, text: Text, *, deduces: bool) -> None:
    """An attempt at a deduction keeps the premise that it lacks, unless an informal fallacy was named."""
    assert result.conclusion
    is_deductive = deduces or _aims_at_a_proof(result) or _is_short_and_marked(result) or _applies_a_rule(result)
    is_informal = result.names_a_fallacy and result.fallacy_type != "fallacy of logic" and not _aims_at_a_proof(result)
    if (
        is_deductive
        and not is_informal
        and (result.missing_premise or _applies_a_rule(result) or not result.assessment)
    ):
        if result.verdict == "fallacy":
            result.critical_question = result.critical_question or _what_rules_it_out(result, text)
        return
    scheme = scheme_of(result, text.value)
    if result.counter_example and not (scheme.has_counter_examples or (is_deductive and not is_informal)):
        result.counter_example.story = ""  # It would only say that the conclusion may be false.
    # A premise in the text's own words says more than a scheme for any reason, and so does why it is undecided.
    is_unexplained = result.verdict == "fallacy" and not result.missing_premise
    if scheme is not ANY_REASON or is_unexplained or result.assessment == "reasonable":
        add_the_scheme(result, scheme, text.value)


def _what_rules_it_out(result: Result, text: Text) -> str:
    assert result.conclusion
    if (own := OwnClause.of(result.conclusion.text, text.value)) and not own.denial.startswith("it is not true"):
        return f"For all that the premises say, it may be that {own.denial}. What rules that out?"
    return f"For all that the premises say, “{result.conclusion.text.rstrip('.!')}” may be false. What rules that out?"


def _applies_a_rule(result: Result) -> bool:
    """A short argument that draws a firm conclusion from a rule, a limit, or what holds of some or all."""
    conclusion = result.conclusion
    if not conclusion or result.conclusion_inferred or len(result.premises) > _FEW:
        return False
    claimed = set(content_stems(conclusion.text))
    for premise in result.premises:
        own, others = set(content_stems(premise.text)), (each.text for each in result.premises if each is not premise)
        is_a_rule = "→" in (premise.formula or "") or re.search(_RULE, premise.text)
        is_applied = 2 * len(claimed & own) >= len(claimed) > 0
        has_a_limit = any(each.quantity.is_bounded for each in find_quantities(premise.text))
        is_of_a_class = re.match(_OF_A_CLASS, premise.text) and own.intersection(content_stems(" ".join(others)))
        if (is_a_rule and (is_applied or has_a_limit)) or is_of_a_class:
            return not among(conclusion.text, "uncertain")
    return False


def _aims_at_a_proof(result: Result) -> bool:
    """It applies a rule and brings in no word of its own, so it stands or falls as a deduction."""
    given = " ".join(each.text for each in result.premises)
    if result.conclusion and result.conclusion_inferred and result.conclusion.text[1:-1] in given:
        return False  # It only takes up what someone is said to say.
    is_closed = result.conclusion and set(content_stems(result.conclusion.text)) <= set(content_stems(given))
    is_closed = is_closed and result.conclusion and len(result.conclusion.text.split()) > 2  # unlike "No retakes."
    return bool(is_closed and (among(given, "general") or len(result.premises) == 1))


def _only_recombines(result: Result) -> bool:
    """A firm conclusion that is made of words from each of its few premises."""
    if not result.conclusion or not 1 < len(result.premises) <= _FEW or among(result.conclusion.text, "uncertain"):
        return False
    claimed, *given = (set(content_stems(each.text)) for each in (result.conclusion, *result.premises))
    return all(claimed & each for each in given) and 3 * len(claimed.difference(*given)) <= len(claimed)


def _is_short_and_marked(result: Result) -> bool:
    """Then a premise in its own symbols says more than a scheme's."""
    is_short = len(result.premises) <= (1 if result.assessment == "reasonable" else 2)
    return is_short and not result.conclusion_inferred and all(len(each.text) < 60 for each in result.premises)
