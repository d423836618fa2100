"""Whether an argument that is not proved is fallacious or reasonable. That is a model's judgement, and no verdict."""

from collections.abc import Sequence

import numpy as np

from ..discourse.centrality import argues
from ..discourse.document import read_document
from ..discourse.text import Text
from ..english.words import among, content_stems
from ..knowledge.wording import Vector, chances, scores, weights
from ..result import Assessment, Result, Statement
from .schemes import schemes

SOUND = "sound"
# Between these chances of a fallacy, the evidence is weak.
_FALLACIOUS, _REASONABLE = 0.5, 0.42
_MAX_GROUNDS = 12


def assess(result: Result, original: str, *, may_add_a_premise: bool = True) -> None:
    """Fills in the assessment, the fault's name, the critical question and the scheme's hidden premise."""
    if result.verdict in ("valid", "inconsistent") or result.assessment:
        return
    if result.verdict == "undecided" and (not result.conclusion or result.follows_if or _aims_at_a_proof(result)):
        return
    text = read_document(original).text
    if not text or (result.verdict == "no_argument" and argues(text) < 0.5):
        return
    result.assessment = judgement(
        sum(
            share
            * fallacy_chance(scores(f"{genre}_fault", text.value), weights(f"{genre}_fault")[f"{genre}_fault_scale"])
            for genre, share in chances(scores("genre", text.value)).items()
        )
    )
    if result.assessment == "reasonable" and (result.verdict == "no_argument" or _aims_at_a_proof(result)):
        result.assessment = None
    possible = schemes()
    if result.assessment == "fallacious":
        types = chances(scores("type", text.value))
        result.fallacy_type = max(types, key=types.__getitem__)
        result.fallacy_confidence = min(round(types[result.fallacy_type], 2), 0.99)
        possible = {name: each for name, each in possible.items() if each.type == result.fallacy_type} or possible
    if not (result.premises and result.conclusion):
        return
    is_plain = result.missing_premise and (_aims_at_a_proof(result) or _is_short_and_marked(result))
    if is_plain and not result.fallacy_type:
        return
    fit = scores("scheme" if result.assessment == "fallacious" else "sound_scheme", text.value)
    name = max(possible.keys() & fit.keys() or fit.keys(), key=lambda each: (fit[each], each))
    grounds = _grounds(name, text, result.premises)
    result.critical_question = schemes()[name].critical_question(grounds, result.conclusion)
    if result.verdict == "fallacy" and may_add_a_premise and not is_plain:
        result.missing_premise = schemes()[name].hidden_premise(grounds, result) or result.missing_premise


def rivals(found: dict[str, float]) -> tuple[float, float]:
    """A text is a fallacy of one kind, so the best kind is held against soundness, and not their sum."""
    return max(score for name, score in found.items() if name != SOUND), found[SOUND]


def fallacy_chance(found: dict[str, float], scale: Vector) -> float:
    return float(1 / (1 + np.exp(-scale @ np.array([*rivals(found), 1]))))


def judgement(chance: float) -> Assessment | None:
    return "fallacious" if chance >= _FALLACIOUS else "reasonable" if chance <= _REASONABLE else None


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
    fit = [scores("scheme", text.value, text.locate(each.text)).get(scheme, 0) for each in last]
    return [last[at] for at in sorted(np.argsort(fit)[-schemes()[scheme].grounds :])]
