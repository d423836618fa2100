"""A longer text, one inference at a time."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from ..english.equations import find_equations
from ..grammar.sums import has_a_wrong_sum, is_settled_by_its_sums
from ..logic.translation import Argument, NoArgument, Span
from ..result import Inference, Result, Statement
from ..runtime.forking import checking
from ..runtime.watching import checkpoint
from .argument import doubts
from .captions import read_prose
from .claim import Claim, Cue, Role
from .claims import claims_of
from .clauses import is_a_statement
from .document import Document
from .figures import ARITHMETIC_HOLDS, Ledger, stated_figures, unexplained
from .inputs import Claims, read_input, unreadable
from .steps import Step, relevant, steps

Check = Callable[[Claims], Result]
Together = Callable[[Document, Sequence[Claim], Sequence[Step]], list[tuple[Step, Result]] | None]
UNREAD = "It was not read, so nothing bears it out."

_FIRST_TRY, _SECOND_TRY = 8, 60  # earlier claims
_LITERAL = 6  # content words, at most
_NEIGHBOURS = 3
_PROMISE = r"(?i)\b(?:I|we|you)(?:['’]ll| (?:also )?(?:will|shall|can|may|get|are (?:entitled|eligible)))\b"
_UNSUPPORTED = "It is not proved from what came before, and the text may mean it as a further premise."


@checking()
def inferences(text: str, check: Check, *, has_knowledge: bool, together: Together | None = None) -> list[Inference]:
    """Each step, and each claim after the last one, with what was taken as given or skipped on the way.

    `together` checks all the steps at once. It gives nothing for a text that is too long for that.
    """
    read_input(text, None, None)
    if (refusal := unreadable(text)) is not None:
        return [Inference(start=0, end=len(text), result=refusal)]
    document = read_prose(text)
    claims = claims_of(document)
    found = steps(document, claims, guesses=True)
    if found or has_knowledge:
        used = {each for step in found for each in step.reasons}
        end = found[-1].claim.span[1] if found else 0
        found += [Step(each, is_tentative=True) for each in _after(end, claims) if each not in used]
    at_once = together(document, [each for each in claims if each.is_a_premise], found) if together and found else None
    results = [
        Inference(start=step.claim.span[0], end=step.claim.span[1], result=result)
        for step, result in at_once or _Chain(text, document, claims, check, has_knowledge).results(found)
    ]
    unread = _unread_after(found[-1].claim.span[1], document) if found else []
    results += [
        Inference(start=start, end=end, result=Result(verdict="undecided", reason=UNREAD)) for start, end in unread
    ]
    checked = {step.claim for step in found}
    rest = [each for each in claims if checked.isdisjoint((each, each.whole))]
    skipped = [
        *(each.span for each in rest if not each.is_a_premise),
        *(each.span for each in (*document.headings, *document.unread) if each.span not in unread),
    ]
    for span, is_given in sorted(
        [*((each.span, True) for each in rest if each.is_a_premise), *((span, False) for span in skipped)]
    ):
        if owner := step_beside(span, results):
            (owner.given if is_given else owner.skipped).append(_statement(text, span))
    return results


def step_beside(span: Span, found: Sequence[Inference]) -> Inference | None:
    """The next step, or else the last."""
    return next((each for each in found if each.start >= span[0]), found[-1] if found else None)


def _after(end: int, claims: Sequence[Claim]) -> list[Claim]:
    """What is claimed or advised from there on."""
    return [each for each in claims if each.span[0] >= end and not each.says_nothing]


def _unread_after(end: int, document: Document) -> list[Span]:
    """Code, a table, or a heading that is long enough to say something."""
    headings = (each for each in document.headings if re.search(r"\d|(?:\S+ ){3}", each.value))
    found = (each for each in (*headings, *document.unread) if re.search(r"\w", each.value))
    return sorted(each.span for each in found if each.span[0] >= end)


def has_several_inferences(text: str) -> bool:
    read_input(text, None, None)
    if unreadable(text) is not None:
        return False
    document = read_prose(text)
    claims = claims_of(document)
    found = steps(document, claims, guesses=True)
    return len(found) > 1 or any(
        each.is_a_premise and each.cue for each in claims if found and each.span[0] >= found[0].claim.span[1]
    )


def check_the_way(result: Result, text: str, pipeline: Check, *, has_knowledge: bool, is_strong: bool) -> None:
    """Fills in `failed_steps`. Each marked step goes through the pipeline as an argument of its own."""

    def check(step: Claims) -> Result:
        found = pipeline(step)
        result.usage = result.usage.plus(found.usage)
        return found

    assert result.conclusion
    claims = claims_of(document := read_prose(text))
    chain = _Chain(text, document, claims, check)
    failed = _failed_steps(chain, result.conclusion, asks_the_model=is_strong and not has_knowledge)
    failed += _unproved_additions(replace(chain, has_knowledge=has_knowledge), result)
    failed += _unbacked_promises(result, check) if has_knowledge else []
    result.failed_steps = list({each.text: each for each in failed}.values())


def _unproved_additions(chain: "_Chain", result: Result) -> list[Statement]:
    """What follows the conclusion and its proof, and an order with a figure wherever it stands."""
    used = [result.conclusion, *(result.premises[at] for at in (result.proof.premises if result.proof else ()))]
    ends = [each.end for each in used if each and each.end is not None]
    if not ends:
        return []
    last = max(each.sentence for each in chain.claims if each.span[0] < max(ends))
    added = [each for each in _after(max(ends), chain.claims) if not (each.is_reason and each.sentence == last)]
    orders = (each for each in chain.claims if each.role is Role.ORDER and stated_figures(each.text))
    added += [
        e for e in orders if not any(s and s.start is not None and e.span[0] <= s.start < e.span[1] for s in used)
    ]
    found = [Step(each, is_tentative=True) for each in dict.fromkeys(added)]
    failed = (step.claim for step, own in chain.results(found) if not own.passed)
    return [
        *(_statement(chain.text, each.span, each.text if each.implied else each.wording) for each in failed),
        *(_statement(chain.text, span) for span in _unread_after(max(ends), chain.document)),
    ]


def _failed_steps(chain: "_Chain", conclusion: Statement, *, asks_the_model: bool) -> list[Statement]:
    """The marked steps on the way to a conclusion that do not hold.

    The rules take "as it happens" for a reason. So a strong model is asked whether a sentence with "as" argues at all.
    """
    document = chain.document
    found = steps(document, chain.claims, guesses=False)
    if conclusion.start is None or conclusion.end is None:
        found = found[:-1]
    else:
        found = [
            each for each in found if each.claim.span[1] <= conclusion.start or conclusion.end <= each.claim.span[0]
        ]
    opening = next((each for each in chain.claims if each.asserts), None)  # A "must" there infers from nothing.
    found = [
        each
        for each in found
        if each.claim.cue > (Cue.HINTED if each.claim is opening else Cue.NONE) or has_a_wrong_sum(each.claim.wording)
    ]
    failed = (step.claim for step, result in chain.results(found) if not result.passed)

    def draws_no_inference(claim: Claim) -> bool:
        is_in_doubt = claim.cue is Cue.SUPPORTED and claim.marker == "as" and not has_a_wrong_sum(claim.wording)
        if not (asks_the_model and is_in_doubt and len(document.sentences) > 1):
            return False
        return chain.check(document.sentences[claim.sentence].text.value).verdict == "no_argument"

    return [_statement(chain.text, each.span, each.wording) for each in failed if not draws_no_inference(each)]


def _unbacked_promises(result: Result, check: Check) -> list[Statement]:
    """What the proof does not use is no premise of it. If it promises something, the knowledge must bear it out."""
    used = result.proof.premises if result.proof else ()
    promises = (each for at, each in enumerate(result.premises) if at not in used and re.search(_PROMISE, each.text))
    return [each for each in promises if not check(NoArgument("", each.text)).passed]


def _is_literal(claim: Claim) -> bool:
    """Short enough for a chain of rules."""
    return len(claim.stems) <= _LITERAL


def _statement(text: str, span: Span, wording: str = "") -> Statement:
    return Statement(text=wording or text[span[0] : span[1]], start=span[0], end=span[1])


@dataclass(frozen=True)
class _Chain:
    text: str
    document: Document
    claims: Sequence[Claim]
    check: Check
    has_knowledge: bool = False

    def results(self, found: Sequence[Step]) -> Iterator[tuple[Step, Result]]:
        """Later steps may build on an earlier one that did not follow, so that each fault is reported once."""
        barred: set[Claim] = set()
        for step in found:
            checkpoint()
            before = (each for each in self.claims if each.span[1] <= step.claim.span[0] and each.is_a_premise)
            earlier = [each for each in before if each not in barred]
            result = _with_its_figures(self._result(step, earlier), step.claim, earlier)
            # A refuted claim would make every later step inconsistent, and a thesis rests on what comes after it.
            if result.refuted or (step.reasons and not all(each.is_reason for each in step.reasons)):
                barred.add(step.claim)
            yield step, result

    def _result(self, step: Step, earlier: list[Claim]) -> Result:
        claim = step.claim
        if is_settled_by_its_sums(claim.wording):
            return self.check(Argument(claim.wording, (), claim.wording, spans=(claim.span,)))
        if any(each.result for each in find_equations(claim.wording)):
            return Result(verdict="undecided", reason=ARITHMETIC_HOLDS, conclusion=_statement(self.text, claim.span))
        if not is_a_statement(claim.wording):
            reason = "It is no whole statement about the matter, so there is nothing to prove."
            return Result(verdict="undecided", reason=reason, conclusion=_statement(self.text, claim.span))
        novelty, local_novelty = (claim.novelty([*each, *step.reasons]) for each in (earlier, earlier[-_FIRST_TRY:]))
        if step.is_tentative and not claim.cue and local_novelty and not self.has_knowledge:
            return Result(verdict="undecided", reason=_UNSUPPORTED, conclusion=_statement(self.text, claim.span))
        # A claim in many words of its own rests on its neighbours, if on anything.
        is_informal = len(earlier) > _FIRST_TRY and novelty and local_novelty > 0.5
        premises = [*relevant(earlier, step, _NEIGHBOURS if is_informal else _FIRST_TRY), *step.reasons]
        result = self.check(self._argument(step, premises))
        is_open = result.verdict in ("fallacy", "undecided") and not result.refuted
        is_ruled = any(each.stems & claim.stems and _is_literal(each) and each.states_a_rule for each in earlier)
        if is_open and is_ruled and not novelty and (claim.cue or self.has_knowledge):  # A longer proof may exist.
            pool = [each for each in earlier if each in premises or _is_literal(each)]
            wider = [*relevant(pool, step, _SECOND_TRY), *step.reasons]
            if len(wider) > len(premises):
                premises, result = wider, self.check(self._argument(step, wider))
        if result.circular and result.proof:
            repeats_a_step = any(premises[index].cue for index in result.proof.premises)
            if step.is_tentative or claim.cue is Cue.ANSWER or repeats_a_step:
                return as_a_summary(result)
        result.conclusion = result.conclusion or _statement(self.text, claim.span)
        return unless_a_further_premise(result, step)

    def _argument(self, step: Step, premises: list[Claim]) -> Argument | NoArgument:
        claim = step.claim
        if not premises:
            return NoArgument("The text gives no reason for it.", claim.wording, claim.span)
        near = sorted(premises, key=lambda each: abs(each.span[0] - claim.span[0]))[:_NEIGHBOURS]
        return Argument(
            " ".join(each.wording for each in sorted([*near, claim], key=lambda each: each.span)),
            tuple(each.wording for each in premises),
            claim.wording,
            conclusion_at=len(premises) - len(step.reasons),
            spans=tuple(each.span for each in (*premises, claim)),
            is_inferred=step.is_inferred,
            doubts=doubts(premises, [each for each in self.claims if each.span <= claim.span], self.document),
        )


def unless_a_further_premise(result: Result, step: Step) -> Result:
    """What nothing marks as inferred is no fallacy just because it is new."""
    is_unsupported = result.verdict == "fallacy" and not result.refuted and result.fallacy_confidence != 1
    if result.verdict == "no_argument" or (step.is_tentative and is_unsupported):
        return withheld(result, result.reason or _UNSUPPORTED)
    return result


def withheld(result: Result, reason: str) -> Result:
    kept = result.model_dump(include={"premises", "conclusion", "usage"})
    return Result(verdict="undecided", reason=reason, **kept)


def _with_its_figures(result: Result, claim: Claim, earlier: Sequence[Claim]) -> Result:
    """After a sum, a claim with a figure is not accused: it may rest on what that sum was a sum of."""
    if equations := list(find_equations(claim.wording)):
        result.arithmetic = "wrong" if any(each.outcome == "wrong" for each in equations) else "holds"
        result.reason = " ".join(result.warnings) if result.arithmetic == "wrong" else result.reason
        return result
    if result.passed or not stated_figures(claim.wording):
        return result
    ledger = Ledger()
    for each in earlier[-_SECOND_TRY:]:
        ledger.add(each.wording)
    if ledger.result is None or (result.refuted and ledger.strays(claim.wording)):
        return result
    strays = [each.text for each in ledger.strays(claim.wording)]
    return withheld(result, unexplained(strays)).model_copy(update={"stray_numbers": strays})


def as_a_summary(result: Result) -> Result:
    """To say again what was given or shown is no circle."""
    cleared = dict.fromkeys(("assessment", "fallacy_type", "fallacy_name", "fallacy_confidence", "critical_question"))
    warnings = [each for each in result.warnings if "circular" not in each]
    return result.model_copy(update=cleared | {"circular": False, "warnings": warnings})
