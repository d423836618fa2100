"""The steps of an answer, whose only premises are its question and its context."""

from collections.abc import Iterator, Sequence

from ..discourse.figures import Ledger
from ..discourse.inferences import UNREAD, as_a_summary, step_beside, withheld
from ..discourse.inputs import unreadable
from ..english.equations import find_equations
from ..logic.translation import MAX_SENTENCES
from ..result import Inference, Result, Source, Statement
from ..runtime.forking import checking
from ..runtime.watching import checkpoint
from .by_judge import LineChecker
from .by_model import Checked, Reader, Script
from .evidence import doubts
from .sources import Premise, Sources, nearest
from .sums import wrong_sum
from .working import Line, read_working

_AT_ONCE = 25  # steps in one call to a model
_FOR_EACH_STEP, _WHOLE_CONTEXT, _OF_A_QUESTION = 3, 40, 40  # sentences that the model is shown


@checking()
def answer_steps(answer: str, sources: Sources, by_judge: LineChecker, by_model: Reader | None) -> list[Inference]:
    """In the order of the text. `by_model` is there if a strong model reads the answer."""
    if (refusal := unreadable(answer)) is not None:
        return [Inference(start=0, end=len(answer), result=refusal)]
    lines, skipped = read_working(answer, [each.text for each in sources.asked])
    if len(lines) > MAX_SENTENCES:
        reason = f"The answer has more than {MAX_SENTENCES} claims."
        return [Inference(start=0, end=len(answer), result=Result(verdict="undecided", reason=reason))]
    order = _in_order_of_proof(lines)
    results = dict(_by_model(answer, order, sources, by_model) if by_model else _by_judge(answer, order, by_judge))
    steps = []
    for line in lines:
        if (result := results[line]) is None:
            skipped.append(line.span)
            continue
        if line.may_be_chat and result.verdict == "fallacy":
            result = withheld(result, "It can be read as a yes, which the sources do not bear out.")
        start, end = line.span
        said = result.conclusion or Statement(text=line.text or answer[start:end])
        result.conclusion = said.model_copy(update={"start": start, "end": end})
        steps.append(Inference(start=start, end=end, result=result))
    for start, end in sorted(skipped):
        if owner := step_beside((start, end), steps):
            owner.skipped.append(Statement(text=answer[start:end], start=start, end=end))
    return steps


def _in_order_of_proof(lines: Sequence[Line]) -> list[Line]:
    """A reason comes before the claim that it is given for, and a yes or a no after all that explains it."""
    order: list[Line] = []
    for line in (each for each in lines if not each.is_short):
        order.insert(len(order) - bool(line.is_a_reason and order), line)
    return [*order, *(each for each in lines if each.is_short)]


def _as_a_premise(answer: str, line: Line) -> Premise:
    start, end = line.span
    return Premise(line.text, Source(origin="answer", text=answer[start:end], start=start, end=end))


def _by_judge(answer: str, lines: Sequence[Line], checker: LineChecker) -> Iterator[tuple[Line, Result]]:
    for number, line in enumerate(lines, 1):
        checkpoint(f"Checking step {number} of {len(lines)}")
        if line.text:
            yield line, checker(line, _as_a_premise(answer, line))
        else:
            yield line, _unread(answer, line)


def _unread(answer: str, line: Line) -> Result:
    """A table can still have a wrong sum."""
    rows = (cell for row in answer[slice(*line.span)].splitlines() for cell in row.split("|") if "|" in row)
    wrong = (result for each in rows if (result := wrong_sum(each.strip(" *"))) is not None)
    return next(wrong, Result(verdict="undecided", reason=UNREAD))


def _by_model(
    answer: str, lines: Sequence[Line], sources: Sources, read: Reader
) -> Iterator[tuple[Line, Result | None]]:
    """Written sums are checked by rule, whatever the model makes of them."""
    earlier: list[Premise] = []
    yield from ((each, _unread(answer, each)) for each in lines if not (each.text or each.is_short))
    lines = [each for each in lines if each.text or each.is_short]
    for start in range(0, len(lines), _AT_ONCE):
        own = lines[start : start + _AT_ONCE]
        given = [*_shown(sources, own), *earlier]
        premises = [*given, *(_as_a_premise(answer, each) for each in own)]
        texts = [f"{each.heading}: " * bool(each.heading) + (each.text or each.source.text) for each in premises]
        flaws = doubts(premises)
        script = Script(sources.question, texts, len(given), range(len(given), len(texts)), flaws)
        ledger = Ledger()
        for text in (sources.question, *texts[: len(given)]):
            ledger.add(text)
        for line, (at, checked) in zip(own, read(script).items(), strict=True):
            result = wrong_sum(line.text)
            if result is None and checked:
                result = _reported(checked, premises, is_whole=len(sources.passages) <= _WHOLE_CONTEXT)
                result.arithmetic = "holds" if any(find_equations(line.text)) else None
                result.stray_numbers = [each.text for each in ledger.strays(line.text)] * (not result.passed)
            ledger.add(line.text)
            earlier += [premises[at]] * bool(result is not None and not result.refuted)
            yield line, result


def _shown(sources: Sources, lines: Sequence[Line]) -> list[Premise]:
    """The question's facts, and of a long context what is near the lines, with the sentences beside it."""
    said = " ".join(each.text for each in lines)
    facts = sources.facts if len(sources.facts) <= _OF_A_QUESTION else nearest(sources.facts, said)[:_OF_A_QUESTION]
    chosen = {*facts, *(sources.passages if len(sources.passages) <= _WHOLE_CONTEXT else ())}
    for line in lines if len(sources.passages) > _WHOLE_CONTEXT else ():
        chosen |= {each for near in sources.near(line.text, _FOR_EACH_STEP) for each in sources.around(near, 1)}
    return [*(each for each in (*sources.passages, *sources.facts) if each in chosen), *sources.asked[-_FOR_EACH_STEP:]]


def _reported(checked: Checked, premises: Sequence[Premise], *, is_whole: bool) -> Result:
    """A counter-model shows little if the model saw only a part of the context."""
    result = as_a_summary(found) if (found := checked.result()).circular else found
    used = result.proof.premises if result.proof else ()
    result.sources = [premises[checked.premises[each]].source for each in used]
    if result.verdict == "fallacy" and not (result.refuted or is_whole or result.fallacy_confidence == 1):
        return withheld(result, "The passages that are nearest to it do not bear it out.")
    return result
