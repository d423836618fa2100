"""Who checks the steps of a text, and against what."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

import dspy

from ..discourse.argument import doubts
from ..discourse.claim import Claim
from ..discourse.document import Document
from ..discourse.inferences import as_a_summary, inferences, unless_a_further_premise
from ..discourse.inputs import read_input
from ..discourse.steps import Step
from ..pipeline.case import Case
from ..pipeline.pipeline import Pipeline
from ..result import Result, Usage
from .by_figures import FigureChecker
from .by_judge import LineChecker
from .by_model import AnswerReader, Checked, Reader, Script
from .checking import answer_steps
from .heads import split_head
from .sources import Context, Sources
from .sums import wrong_sum

_MOST_CLAIMS = 60  # of a text that a model reads in one call


def is_an_answer(text: str, question: str | None, context: Context | None) -> bool:
    return question is not None or context is not None or bool(split_head(str(read_input(text, None, None))))


class StepChecker(dspy.Module):
    def __init__(self, pipeline: Pipeline) -> None:
        self.pipeline = pipeline
        self.read = AnswerReader()

    def forward(
        self, text: str, question: str | None, context: Context | None, check: Callable[..., Result], case: Case
    ) -> dspy.Prediction:
        """Gives the `steps`. `check` decides one argument, and the first step bears the cost of the shared calls."""
        read_input(text, None, None)
        usages: list[Usage] = []

        def read(script: Script) -> dict[int, Checked | None]:
            with self.pipeline.consulting(case) as meter:
                checked: dict[int, Checked | None] = self.read(script, case).checked
            usages.append(meter.usage)
            return checked

        corrections = case.corrections  # Those in logic need the symbols of the pipeline's own translation.
        by_model = read if case.plan.is_strong and not (corrections.facts or corrections.rejected) else None
        head = split_head(text) if question is None and context is None else None
        if head or question is not None or context is not None:
            question, start = head or (question, 0)
            sources = Sources.of(question, context, corrections.sentences)
            answer = f"{chr(10) * start}{text[start:]}"  # Its places stay those of the whole text.
            by_judge = LineChecker(sources, partial(check, diagnose=False), case, FigureChecker(answer, sources, case))
            steps = answer_steps(answer, sources, by_judge, by_model)
        else:
            together = partial(self._together, read=by_model, case=case) if by_model else None
            steps = inferences(text, check, has_knowledge=corrections.has_knowledge, together=together)
        for usage in usages if steps else ():
            steps[0].result.usage = steps[0].result.usage.plus(usage)
        return dspy.Prediction(steps=steps)

    def _together(
        self, document: Document, premises: Sequence[Claim], steps: Sequence[Step], read: Reader, case: Case
    ) -> list[tuple[Step, Result]] | None:
        """A text with premises of its own. Each step stands after the reasons that are given for it."""
        last = {each.claim: max(own.span for own in (each.claim, *each.reasons)) for each in steps}
        claims = sorted({*premises, *last}, key=lambda each: (last.get(each, each.span), each in last, each.span))
        known = case.corrections.sentences
        if len(claims) + len(known) > _MOST_CLAIMS:
            return None
        places = {each: at for at, each in enumerate(claims, len(known))}
        flaws = doubts(given := [each for each in claims if each not in last], claims, document)
        flaws = tuple(replace(each, sentence=places[given[each.sentence]]) for each in flaws if given)
        texts = [*known, *(each.wording for each in claims)]
        checked = read(Script("", texts, len(known), sorted(places[each] for each in last), flaws))
        spans = [*[None] * len(known), *(each.span for each in claims)]

        def result(step: Step) -> Result:
            own = checked[places[step.claim]]
            if (wrong := wrong_sum(step.claim.wording)) is not None:
                return wrong
            if own is None:
                return Result(verdict="undecided", reason="The model finds that it claims nothing.")
            placed = [spans[at] for at in (*own.premises, places[step.claim])]
            found = own.result(placed, explain=case.plan.options.explain)
            if found.circular and (
                step.is_tentative or any(claims[at - len(known)].cue for at in own.premises[len(known) :])
            ):
                return as_a_summary(found)
            if found.verdict == "fallacy":  # The trained model's assessment costs no call.
                alone = replace(case, plan=replace(case.plan, model=None, is_strong=False))
                self.pipeline.add_diagnosis(found, " ".join(texts[: places[step.claim] + 1][-4:]), alone, own.finding)
            return unless_a_further_premise(found, step)

        return [(step, result(step)) for step in steps]
