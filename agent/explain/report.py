"""A finding as a Result."""

from collections.abc import Iterator, Sequence

from ..logic.formula import And, ForAll, Formula, Or, Xor, conjuncts, unbind
from ..logic.translation import Argument, Rule, Translation
from ..logic.unicode import to_unicode
from ..logic.walk import canonical, idle_quantifiers, map_children
from ..result import Assumption, Proof, Result, Statement, Verdict
from ..solver import Status, time_limit
from ..solver.finding import Finding
from .faults import FAULTS, formal_fault
from .gaps import missing_premise, question_on
from .plain_english import PlainEnglish
from .situation import describe

_LEAST_SECONDS_TO_EXPLAIN = 1.0
_VERDICTS: dict[Status, Verdict] = {
    Status.VALID: "valid",
    Status.REFUTED: "fallacy",
    Status.NEITHER: "fallacy",
    Status.INCONSISTENT: "inconsistent",
    Status.UNKNOWN: "undecided",
}


def statements(argument: Argument, translation: Translation | None) -> list[Statement]:
    found = [Statement(text=text) for text in argument.sentences]
    for statement, formula in zip(found, translation.formulas if translation else (), strict=bool(translation)):
        assert translation
        statement.formula, statement.reading = to_unicode(formula), translation.reading(formula)
    own = [*found[: len(argument.premises) - argument.trusted], found[-1]]
    for statement, span in zip(own, argument.spans, strict=False):
        statement.start, statement.end = span or (None, None)
    return found


def report(argument: Argument, finding: Finding, *, explain: bool = True) -> Result:
    """Without `explain`, a fallacy comes without its counter-example, its name and the missing premise."""
    translation = finding.translation
    *premises, conclusion = statements(argument, translation)
    own = len(premises) - argument.trusted
    result = Result(
        verdict=_VERDICTS[finding.status],
        refuted=finding.status is Status.REFUTED,
        reason=finding.decision.reason,
        premises=premises[:own],
        conclusion=conclusion,
        drawn=[Statement(text=text, start=start, end=end) for text, (start, end) in argument.drawn],
        conclusion_inferred=argument.is_inferred,
        warnings=[
            *finding.notes,
            *argument.notes,
            *(f"Not used as a premise: “{text}”" for text in argument.unused),
        ],
    )
    if translation is None:
        return result
    result.warnings += _idle_quantifiers(finding, translation)
    result.follows_if = _assumptions(finding.follows_if, translation)
    if finding.is_proof:
        used = [Rule(translation.premises[index], "user") for index in finding.used_premises if index >= own]
        result.assumptions = _assumptions([*used, *finding.used_rules], translation)
        needed = [index for index in finding.used_premises if index < own]
        result.proof = Proof(premises=needed, assumptions=list(range(len(result.assumptions))))
        if finding.status is Status.VALID:
            _add_cautions(result, translation, needed)
    if explain and finding.decision.model:
        with time_limit(max(finding.seconds, _LEAST_SECONDS_TO_EXPLAIN)):
            result.counter_example = describe(finding)
            if finding.status is Status.NEITHER:
                _add_the_gap(result, finding, translation)
            else:
                result.assessment = "fallacious"
    return result


def _idle_quantifiers(finding: Finding, translation: Translation) -> Iterator[str]:
    places = [(translation.argument.label(index), formula) for index, formula in enumerate(translation.formulas)]
    places += [("the knowledge", rule.formula) for rule in finding.rules if rule.source == "user"]
    for place, formula in places:
        for idle in idle_quantifiers(formula)[:1]:
            yield f"In {place}, {'∀' if isinstance(idle, ForAll) else '∃'}{idle.var.name} binds nothing."


def _assumptions(rules: Sequence[Rule], translation: Translation) -> list[Assumption]:
    plain = PlainEnglish(translation)

    def reading(rule: Rule) -> str:
        return (None if rule.source == "user" else plain.link(rule.formula)) or plain.reading(rule.formula)

    return [Assumption(formula=to_unicode(each.formula), reading=reading(each), source=each.source) for each in rules]


def _add_the_gap(result: Result, finding: Finding, translation: Translation) -> None:
    own = translation.premises[: len(result.premises)]
    if not finding.is_coarse and (fault := finding.fault or formal_fault(own, translation.conclusion)):
        _name_the_fault(result, fault)
    has_none = finding.is_coarse or translation.is_exact
    result.missing_premise = missing = None if has_none else missing_premise(finding)
    if result.fallacy_type in FAULTS:
        result.critical_question = FAULTS[result.fallacy_type].question
    elif missing:
        result.critical_question = question_on(missing)


def _name_the_fault(result: Result, name: str) -> None:
    result.assessment, result.fallacy_type, result.fallacy_name, result.fallacy_confidence = (
        "fallacious",
        name,
        name,
        1.0,
    )


def _add_cautions(result: Result, translation: Translation, needed: list[int]) -> None:
    """What a reader of a valid argument should still look at."""
    own = translation.premises[: len(result.premises)]
    if restated := [n for n, premise in enumerate(own, 1) if _shape(premise) == _shape(translation.conclusion)]:
        result.circular = True
        _name_the_fault(result, "circular reasoning")
        result.warnings.append(f"The argument is circular: the conclusion repeats premise {restated[0]}.")
        return
    if own and not needed and not result.assumptions:
        result.warnings.append("The conclusion is true by its form alone, whatever the premises say.")
    elif unused := [str(index + 1) for index in range(len(own)) if index not in needed]:
        result.warnings.append(f"The proof does not need premise{'s' * (len(unused) > 1)} {', '.join(unused)}.")
    if choices := [index + 1 for index in needed if _offers_a_choice(own[index])]:
        result.dilemma = True
        result.warnings.append(f"The proof rests on the either/or in premise {choices[0]}. Is there no other option?")


def _offers_a_choice(premise: Formula) -> bool:
    return any(isinstance(unbind(ForAll, part)[1], Or | Xor) for part in conjuncts(premise))


def _shape(formula: Formula) -> Formula:
    """Equal for formulas that differ only in variable names, and in the order within ∧ and ∨."""

    def ordered(node: Formula) -> Formula:
        node = map_children(node, ordered)
        return type(node)(tuple(sorted(node.parts, key=repr))) if isinstance(node, And | Or) else node

    return ordered(canonical(formula))
