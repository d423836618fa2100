"""Two conventions on which readers differ: "or", and whether "all" implies "some"."""

import re
from collections.abc import Iterator
from dataclasses import replace

from ..logic.problem import Problem
from ..logic.translation import Translation
from ..logic.walk import exclusive_or
from ..solver import Status, decide, entails, instances, satisfiable
from ..solver.finding import Finding

_SECONDS = 1.0
_SETTLED = re.compile(r"\b(?:or|maybe|perhaps|possibly|be|not) both\b|\bat least\b|\band/or\b", re.IGNORECASE)
_OUTCOMES = {
    Status.VALID: "the conclusion would follow",
    Status.REFUTED: "the premises would prove the conclusion false",
    Status.NEITHER: "the conclusion would not follow",
    Status.INCONSISTENT: "the premises would contradict each other",
}


def with_exclusive_or(translation: Translation, cue: str = r"\beither\b.*\bor\b") -> Translation:
    """Read "or" as "exactly one" in the sentences that match `cue` and leave the matter open."""
    pairs = zip(translation.argument.sentences, translation.formulas, strict=True)
    formulas = (
        exclusive_or(f, spare_denials="neither" in text.lower())
        if re.search(cue, text, re.IGNORECASE) and not _SETTLED.search(text)
        else f
        for text, f in pairs
    )
    return replace(translation, formulas=tuple(formulas))


def other_readings(finding: Finding, inclusive: Translation) -> Iterator[str]:
    """A warning for each convention that decides the verdict. `inclusive` is the translation as written."""
    translation = finding.translation
    if translation is None or finding.status is Status.UNKNOWN:
        return
    rules = [rule.formula for rule in finding.rules]
    is_exclusive = translation.formulas != inclusive.formulas
    other = inclusive if is_exclusive else with_exclusive_or(inclusive, cue=r"\bor\b")
    if other.formulas != translation.formulas:
        status = decide(Problem.of([*other.premises, *rules], other.conclusion), _SECONDS).status
        if status not in (finding.status, Status.UNKNOWN):
            meaning = "allowed both" if is_exclusive else "ruled out both"
            yield f"If “or” {meaning}, {_OUTCOMES[status]}."

    if finding.status is Status.NEITHER and (examples := list(instances(translation.premises))):
        premises = [*translation.premises, *rules, *examples]
        if entails(premises, translation.conclusion) and satisfiable(premises):
            yield "If “all” implied that there are some, the conclusion would follow."
