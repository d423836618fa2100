"""A finding as a Result."""

from ..logic.formula import And, Formula, Or
from ..logic.unicode import to_unicode
from ..logic.walk import canonical, map_children
from ..result import Assumption, Proof, Result, Statement, Verdict
from ..solver import Status
from ..translation import Argument, Translation
from .finding import PROOFS, Finding
from .situation import describe

_VERDICTS: dict[Status, Verdict] = {
    Status.VALID: "valid",
    Status.REFUTED: "fallacy",
    Status.NEITHER: "fallacy",
    Status.INCONSISTENT: "inconsistent",
    Status.UNKNOWN: "undecided",
}


def statements(argument: Argument, translation: Translation | None) -> list[Statement]:
    if translation is None:
        return [Statement(text=text) for text in argument.sentences]
    return [
        Statement(text=text, formula=to_unicode(formula), reading=translation.reading(formula))
        for text, formula in zip(argument.sentences, translation.formulas, strict=True)
    ]


def report(argument: Argument, finding: Finding) -> Result:
    translation = finding.translation
    *premises, conclusion = statements(argument, translation)
    result = Result(
        verdict=_VERDICTS[finding.status],
        refuted=finding.status is Status.REFUTED,
        reason=finding.decision.reason,
        premises=premises,
        conclusion=conclusion,
        warnings=[
            *finding.notes,
            *(f"Not taken as part of the argument: “{text}”" for text in argument.unused),
        ],
    )
    if translation is None:
        return result
    if finding.status in PROOFS:
        result.assumptions = [
            Assumption(
                formula=to_unicode(rule.formula),
                reading=translation.reading(rule.formula),
                source=rule.source,
            )
            for rule in finding.used_rules
        ]
        result.proof = Proof(premises=finding.used_premises, assumptions=list(range(len(result.assumptions))))
    if finding.decision.model:
        result.counter_example = describe(finding)
    if finding.status is Status.VALID:
        restated = [n for n, p in enumerate(translation.premises, 1) if _shape(p) == _shape(translation.conclusion)]
        result.circular = bool(restated)
        if restated:
            result.warnings.append(f"The argument is circular: the conclusion repeats premise {restated[0]}.")
        elif premises and not finding.decision.core:
            result.warnings.append("The conclusion is true by its form alone, whatever the premises say.")
    return result


def _shape(formula: Formula) -> Formula:
    """Equal for formulas that differ only in variable names, and in the order within ∧ and ∨."""

    def ordered(node: Formula) -> Formula:
        node = map_children(node, ordered)
        return type(node)(tuple(sorted(node.parts, key=repr))) if isinstance(node, And | Or) else node

    return ordered(canonical(formula))
