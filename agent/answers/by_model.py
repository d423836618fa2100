"""With a strong model: one call translates the sources and all the steps, cvc5 checks each, and one call audits."""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Self

import dspy

from ..explain.report import report
from ..explain.retelling import retell
from ..logic.formula import Formula, LogicError, Truth
from ..logic.parser import parse
from ..logic.problem import Problem
from ..logic.products import with_linear_products
from ..logic.translation import Argument, Flaw, Rule, Span, Translation, uses
from ..models.failures import NoAnswerError
from ..models.step import Step
from ..pipeline.case import Case
from ..pipeline.loop import Attempt, settle
from ..result import Result
from ..solver import Status
from ..solver.finding import Finding, solve, undecided
from ..translators.draft import glossed

_NOTHING = Truth(True)
_DOES_NOT_FOLLOW, _IS_OPEN = "⊬", "?"
_REMARKS = {_DOES_NOT_FOLLOW: "This does not follow", _IS_OPEN: "Neither this nor its denial follows"}
_BY_LINKS_ALONE = "Only the model's own assumptions give it."
_MOST_REPAIRS = 1  # So an answer takes at most four calls.


@dataclass(frozen=True)
class Script:
    """What the model reads: the sources, and then the answer's sentences in the order in which they are checked."""

    question: str
    sentences: Sequence[str]
    sources: int  # how many of them
    steps: Sequence[int]  # those that have to be earned. Any other is taken as given.
    flaws: Sequence[Flaw] = ()  # that are known beforehand, by the index of the sentence

    @property
    def inputs(self) -> dict[str, object]:
        sources, steps = self.sentences[: self.sources], self.sentences[self.sources :]
        return {"question": self.question, "sources": list(sources), "steps": list(steps)}


@dataclass(frozen=True)
class Checked:
    finding: Finding
    premises: Sequence[int] = ()  # the sentences that stand as its premises
    sign: str = ""  # if the step only says that its formula does not follow, or is left open

    def result(self, spans: Sequence[Span | None] = (), *, explain: bool = True) -> Result:
        """`spans` are those of the premises and the step."""
        finding = self.finding
        if finding.translation is None:
            return Result(verdict="undecided", reason=finding.decision.reason)
        found = report(replace(finding.translation.argument, spans=tuple(spans)), finding, explain=explain)
        retell(found, finding)
        if not self.sign or found.verdict not in ("valid", "fallacy"):
            return found
        assert found.conclusion
        kept = found.model_dump(include={"premises", "conclusion", "assumptions", "proof"})
        if found.verdict == "valid" or (found.refuted and self.sign == _IS_OPEN):
            reason = f"It {'is ruled out' if found.refuted else 'does follow'}: {found.conclusion.reading}"
            return Result(verdict="fallacy", refuted=True, reason=reason, **kept)
        return Result(verdict="valid", reason=f"This indeed does not follow: {found.conclusion.reading}", **kept)


Reader = Callable[[Script], dict[int, Checked | None]]


@dataclass(frozen=True)
class _Reading(Attempt):
    reply: dspy.Prediction
    whole: Translation | None = None  # of all the sentences
    links: Sequence[Formula] = ()
    signs: Mapping[int, str] = field(default_factory=dict)  # of the steps that have one
    checked: dict[int, Checked | None] = field(default_factory=dict)  # None for a step that claims nothing
    # What an audit has rejected stays rejected, lest it be audited until it passes.
    objections: frozenset[tuple[str, Flaw]] = frozenset()
    refused: frozenset[str] = frozenset()
    gaps: frozenset[str] = frozenset()  # the steps whose counter-model is no real one

    @property
    def content(self) -> object:
        return self.reply.toDict()

    def read_back(self, at: int) -> str:
        assert self.whole
        text = self.whole.reading(formula := self.whole.formulas[at])
        if formula == _NOTHING:
            return "(nothing)"
        return f"{_REMARKS[self.signs[at]]}: {text}" if at in self.signs else text

    def unanswered(self, error: NoAnswerError) -> Self:
        """What has passed an audit stands."""
        if self.problems and self.checked:
            return self
        raise error


class AnswerReader(dspy.Module):
    def __init__(self) -> None:
        self.translate = Step("translate_answer")
        self.audit = Step("audit_answer")
        self.repair = Step("repair_answer")

    def forward(self, script: Script, case: Case) -> dspy.Prediction:
        """Gives `checked`: for each step its finding, or None if it claims nothing."""

        def repair(reading: _Reading) -> _Reading:
            case.journal.announce("Repairing the translation")
            attempt = json.dumps(reading.content, default=lambda each: each.model_dump(), ensure_ascii=False)
            return replace(reading, reply=self.repair(**script.inputs, attempt=attempt, problems=reading.problems))

        case.journal.announce("Translating the answer")
        try:
            reading = settle(
                _Reading(self.translate(**script.inputs)),
                min(case.plan.options.rounds, _MOST_REPAIRS),
                lambda each: _parsed(each, script, case),
                lambda each: self._audited(each, script, case) if each.whole else each,
                repair=repair,
            )
            reason = "The model's formulas were not well formed."
            checked = reading.checked
        except NoAnswerError as error:
            reason, checked = str(error), {}
        return dspy.Prediction(checked={at: checked.get(at, Checked(undecided(reason))) for at in script.steps})

    def _audited(self, reading: _Reading, script: Script, case: Case) -> _Reading:
        whole, found = reading.whole, dict(_solved(reading, script, case))
        assert whole
        findings = {at: each.finding for at, each in found.items() if each}
        gaps = [at for at, each in findings.items() if each.status is Status.NEITHER]
        assumed = list(dict.fromkeys(whole.reading(each) for each in reading.links))
        readings = [reading.read_back(at) for at in range(len(script.sentences))]
        case.journal.announce("Auditing the steps")
        audit = self.audit(
            question=script.question,
            sentences=list(script.sentences),
            readings=readings,
            assumptions=assumed,
            gaps=[f"Sentence {at + 1}, with the claim: {whole.reading(whole.formulas[at])}" for at in gaps],
        )
        if len(audit.reviews) != len(readings) or len(audit.gaps_are_real) != len(gaps):
            raise NoAnswerError("The model did not review each step.")
        objections = {
            (
                text,
                Flaw(
                    at,
                    f"it reads “{text}”. {each.difference}",
                    each.reading_says != "less",
                    each.reading_says != "more",
                ),
            )
            for at, (text, each) in enumerate(zip(readings, audit.reviews, strict=True))
            if each.reading_says != "same"
        }
        unsound = [each for number, each in enumerate(assumed, 1) if number in audit.unsound_assumptions]
        unreal = [at for at, is_real in zip(gaps, audit.gaps_are_real, strict=True) if not is_real]
        problems = [
            *(f"Sentence {flaw.sentence + 1}: {flaw.message}" for _, flaw in sorted(objections, key=repr)),
            *(f"This link is unsound: {each}" for each in unsound),
            *(
                f"Sentence {at + 1}: the formulas allow a case that the English rules out. {audit.reasoning}"
                for at in unreal
            ),
        ]
        problems += [
            f"Sentence {at + 1}: the links alone state it. A link leads from one thing that the sources say to another."
            for at, each in findings.items()
            if each.decision.reason == _BY_LINKS_ALONE
        ]
        case.journal.record("audit", subject="answer", problems=problems)
        reading = replace(
            reading,
            objections=reading.objections | objections,
            refused=reading.refused.union(unsound),
            gaps=frozenset(script.sentences[at] for at in unreal),
        )
        checked = dict(_solved(reading, script, case, audited=gaps)) if problems else found
        obstacles = (each.problem.obstacle for each in findings.values() if each.translation and not each.is_proof)
        is_settled = all(each is None or each.finding.status is not Status.UNKNOWN for each in checked.values())
        problems += dict.fromkeys(filter(None, obstacles))
        return replace(reading, checked=checked, problems=() if is_settled else problems)


def _parsed(reading: _Reading, script: Script, case: Case) -> _Reading:
    reply, formulas, problems = reading.reply, [], []
    steps = [each.strip() for each in reply.step_formulas]
    signs = {at: each[0] for at, each in enumerate(steps, script.sources) if each[:1] in _REMARKS}
    texts = [*reply.source_formulas, *(each[1:] if each[:1] in _REMARKS else each for each in steps)]
    if (len(reply.source_formulas), len(texts)) != (script.sources, len(script.sentences)):
        problems.append(f"There are {script.sources} sources and {len(script.sentences) - script.sources} steps.")
    names = [*(f"Sentence {at + 1}" for at in range(len(texts))), *["A link"] * len(reply.links)]
    for name, text in zip(names, [*texts, *reply.links], strict=True):
        try:
            formulas.append(parse(text) if text.strip() else _NOTHING)
        except LogicError as error:
            problems.append(f"{name}: {error}")
    try:
        Problem.of(formulas, _NOTHING)
    except LogicError as error:
        problems.append(str(error))
    case.journal.record("candidate", source="llm", sentences=script.sentences, formulas=texts, flaws=problems)
    if problems:
        return replace(reading, whole=None, problems=problems)
    argument = Argument("", tuple(script.sentences[:-1]), script.sentences[-1])
    whole = Translation(argument, tuple(formulas[: len(texts)]), glossed(reply.vocabulary, uses(formulas)))
    links = [each for each in formulas[len(texts) :] if each != _NOTHING and case.plan.options.assumptions]
    return replace(reading, whole=whole, links=links, signs=signs, problems=())


def _solved(
    reading: _Reading, script: Script, case: Case, audited: Sequence[int] | None = None
) -> Iterator[tuple[int, Checked | None]]:
    """Later steps may build on one that did not follow, but not on one that is false or was misread."""
    whole = reading.whole
    assert whole
    flaws = [*script.flaws, *(flaw for text, flaw in reading.objections if text == reading.read_back(flaw.sentence))]
    links = [each for each in reading.links if whole.reading(each) not in reading.refused]
    barred = set(reading.signs)
    for at in script.steps:
        if whole.formulas[at] == _NOTHING:
            is_idle = all(each.sentence != at for each in flaws)
            yield at, None if is_idle else Checked(undecided("The model did not translate it."))
            continue
        premises = [each for each in range(at) if each not in barred]
        finding = _finding(whole, [*premises, at], links, flaws, case)
        is_unaudited = audited is not None and (at not in audited or script.sentences[at] in reading.gaps)
        if finding.status is Status.NEITHER and is_unaudited:
            finding = finding.undecided("It is not proved, though it may follow by the meaning of its words.")
        if finding.status is Status.REFUTED or finding.is_withheld:
            barred.add(at)
        yield at, Checked(finding, premises, reading.signs.get(at, ""))


def _finding(
    whole: Translation, indexes: Sequence[int], links: Sequence[Formula], flaws: Sequence[Flaw], case: Case
) -> Finding:
    """Of the last of these sentences, from the others."""
    *given, claimed = (whole.formulas[each] for each in indexes)
    *sentences, conclusion = (whole.argument.sentences[each] for each in indexes)
    own = [replace(each, sentence=indexes.index(each.sentence)) for each in flaws if each.sentence in indexes]
    written = replace(whole, argument=Argument("", tuple(sentences), conclusion), formulas=(*given, claimed))
    premises, linear = with_linear_products([*given, *links], claimed)
    translation = replace(written, formulas=(*premises[: len(given)], linear), flaws=tuple(own))
    rules = [Rule(each, "llm") for each in premises[len(given) :]]
    finding = solve(translation, rules, case.plan.options.solver_timeout, case.journal).unless(own)
    if finding.status is Status.VALID and finding.used_rules and not finding.used_premises:
        return finding.undecided(_BY_LINKS_ALONE)
    if finding.status is Status.VALID:  # It is shown in the formulas that were audited.
        return replace(finding, translation=written, rules=tuple(Rule(each, "llm") for each in links))
    return finding
