"""A diagnosis in a result: the assessment, the fault's name, the hidden premise and the question to ask."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..discourse.centrality import argues
from ..discourse.document import read_document
from ..discourse.text import Text
from ..english.words import among, content_stems
from ..result import Assessment, Result, Statement
from ..solver.finding import Finding
from .assessment import likeliest_scheme, scheme_scores
from .gaps import confirmed_gap
from .schemes import schemes

_MAX_GROUNDS = 12
_ARGUES = 0.5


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
    gives_no_reason = result.verdict == "no_argument" or _aims_at_a_proof(result)
    if not is_formal and not (diagnosis.assessment == "reasonable" and gives_no_reason):
        result.assessment, result.fallacy_type = diagnosis.assessment, diagnosis.fallacy_type
        result.fallacy_name, result.fallacy_confidence = diagnosis.name, diagnosis.confidence
    if not (result.premises and result.conclusion):
        return
    if diagnosis.premise == "":
        result.missing_premise = result.critical_question = None
    stated = None
    if diagnosis.premise and finding and result.verdict == "fallacy":
        stated = confirmed_gap(finding, diagnosis.premise, diagnosis.formula)
    if stated:
        result.missing_premise, result.critical_question = stated, None
    elif not is_formal and diagnosis.premise != "":
        _add_a_scheme(result, text)
    result.critical_question = diagnosis.question or result.critical_question


def _add_a_scheme(result: Result, text: Text) -> None:
    assert result.conclusion
    is_plain = result.missing_premise and (_aims_at_a_proof(result) or _is_short_and_marked(result))
    if is_plain and not result.fallacy_type:
        return
    name = likeliest_scheme(text.value, result.fallacy_type)
    grounds = _grounds(name, text, result.premises)
    result.critical_question = schemes()[name].critical_question(grounds, result.conclusion)
    if result.verdict == "fallacy" and not is_plain:
        result.missing_premise = schemes()[name].hidden_premise(grounds, result) or result.missing_premise


def _aims_at_a_proof(result: Result) -> bool:
    """It applies a rule and brings in no word of its own, so it stands or falls as a deduction."""
    given = " ".join(each.text for each in result.premises)
    is_closed = result.conclusion and set(content_stems(result.conclusion.text)) <= set(content_stems(given))
    return bool(is_closed and (among(given, "general") or len(result.premises) == 1))


def _is_short_and_marked(result: Result) -> bool:
    """Then a premise in its own symbols says more than a scheme's."""
    return (
        len(result.premises) <= 2 and not result.conclusion_inferred and all(len(p.text) < 60 for p in result.premises)
    )


def _grounds(scheme: str, text: Text, premises: Sequence[Statement]) -> list[Statement]:
    """The premises that are most like the scheme, in their order."""
    last = premises[-_MAX_GROUNDS:]
    fit = [scheme_scores(text.value, text.locate(each.text)).get(scheme, 0) for each in last]
    return [last[at] for at in sorted(np.argsort(fit)[-schemes()[scheme].grounds :])]
