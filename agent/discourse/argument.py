"""Which claim of a text is its conclusion, and which are its premises."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from ..english.lexicon import pattern
from ..english.quantities import find_quantities
from ..english.words import among, words
from ..logic.translation import Argument, Flaw, NoArgument
from .captions import read_prose
from .centrality import argues, candidates, central_claim, is_a_deduction, part_of
from .claim import Claim, Cue, Role
from .claims import claims_of
from .document import Document
from .enthymemes import as_a_testimony, as_an_inference
from .labels import Label
from .markers import marker
from .text import Text

# How likely the text must be an argument: where a marker may only be telling a story, and where there is none.
_DESPITE_A_MARKER, _WITHOUT_A_MARKER = 0.2, 0.5
_IN_ONE_SENTENCE = 0.7
_NARRATIVE_MARKER = r"(?:, )?(?:so|as a result|(?:that|this|which)(?:'s| is) why|which means?)"
_TOO_SHORT_FOR_A_STORY = 3  # sentences
_RULE_AND_CASE = 4  # claims
_NOT_TOLD = r"\b(?:will|won't|must|can't|cannot)\b|'ll\b"  # A story does not go on like this.
_MAX_QUOTED = 200


@dataclass(frozen=True)
class Conclusion:
    claim: Claim
    is_inferred: bool = False  # no marker settles it


def split_argument(text: str, conclusion: str | None = None, *, guesses: bool = True) -> Argument | NoArgument:
    """`conclusion` is the user's choice. Without `guesses`, only a conclusion that the text marks is taken."""
    document = read_prose(text)
    claims = claims_of(document)
    if conclusion is not None:
        claims, chosen = _with_named(claims, conclusion)
        return _argument(text, document, claims, Conclusion(chosen))
    assertions = [claim for claim in claims if claim.asserts]
    found = marked_conclusion(claims)
    if guesses and not (found and is_settled(found.claim, claims) and not _leads_to_advice(found, claims, document)):
        said = [each for each in claims if each.role is not Role.PLEASANTRY]
        is_alone = len(assertions) == 1 and len(candidates(claims)) == 1
        if is_alone and argues(document.text) > _IN_ONE_SENTENCE:
            lone = assertions[0]
            if halves := as_an_inference(lone, document.text[part_of(document.text, lone.span)]):
                parts = [*halves, *(each for each in claims if each is not lone)]
                return _argument(text, document, parts, Conclusion(halves[1], is_inferred=True))
        found = judged_conclusion(document.text, claims, found) if len(said) > 1 else found
        place = part_of(document.text, found.claim.span) if found and found.is_inferred else None
        if found and place and (halves := as_a_testimony(found.claim, document.text[place])):
            claims = [part for each in claims for part in (halves if each is found.claim else [each])]
            found = Conclusion(halves[1], is_inferred=True) if halves[1] in claims else found
    if found:
        return _argument(text, document, claims, found)
    if document.has_tables and len(assertions) < 2:
        return NoArgument("The text draws no conclusion outside its table, and a table is not read.")
    reason = (
        "The text draws no conclusion."
        if len(assertions) > 1
        else "The text makes a claim, but gives no reason for it."
    )
    return _bare_claim(reason, assertions) if assertions else NoArgument("The text asserts nothing.")


def marked_conclusion(claims: Sequence[Claim]) -> Conclusion | None:
    """The last of the claims that are marked most strongly."""
    said = [each for each in claims if each.role not in (Role.PLEASANTRY, Role.WITHDRAWN, Role.CONCESSION)]
    if _ends_in_then(said):
        return Conclusion(said[-1])
    if _ends_in_an_unmarked_conclusion(said):
        return Conclusion(said[-1], is_inferred=True)
    marked = [each for each in said if each.cue]
    return Conclusion(max(reversed(marked), key=lambda each: each.cue)) if marked else None


def is_settled(marked: Claim, claims: Sequence[Claim]) -> bool:
    """Is there no call to ask the trained models? In free prose, "so" and "because" often mark a side remark."""
    assertions = [each for each in claims if each.asserts]
    if marked.label in (Label.CONCLUSION, Label.ANSWER) or marked.cue in (Cue.NONE, Cue.ANSWER):
        return True
    if not marked.asserts or len(assertions) < 2:
        return False
    is_ruled = any(each.states_a_rule for each in assertions if each is not marked)
    if marked.novelty(assertions) <= (0.5 if is_ruled and marked is assertions[-1] else 0.25):
        return True
    if marked is assertions[-1] and marked.is_derived and _is_a_puzzle(assertions):
        return True
    is_all = len(assertions) == 2 or all(each.is_reason or each.sentence == marked.sentence for each in assertions)
    is_short = marked.marker == "so" and len({each.sentence for each in assertions}) <= _TOO_SHORT_FOR_A_STORY
    rules, cases = ([e for e in assertions if e is not marked and e.states_a_rule == kind] for kind in (True, False))
    has_a_case = any(each.stems and each.novelty(rules) <= 1 / 3 for each in cases)
    is_applied = is_ruled and len(assertions) <= _RULE_AND_CASE and (has_a_case or re.search(_NOT_TOLD, marked.text))
    may_narrate = re.fullmatch(_NARRATIVE_MARKER, marked.marker) and not (is_short or is_applied)
    is_plain = marked.is_derived and marked is assertions[-1] and not may_narrate
    return is_plain or (is_all and marked.cue > Cue.HINTED)


def _leads_to_advice(marked: Conclusion, claims: Sequence[Claim], document: Document) -> bool:
    """In a post, "so" may mark only a step towards an order. After a deduction, an order is an afterthought."""
    later = (each for each in claims if each.sentence > marked.claim.sentence)
    is_advised = marked.claim.asserts and any(each.role is Role.ORDER and each.implied for each in later)
    is_a_step = marked.claim.marker.endswith("so") and marked.claim.novelty(e for e in claims if e.asserts) > 0.25
    return is_advised and is_a_step and marked.claim.label is Label.NONE and not is_a_deduction(document.text.value)


def _is_a_puzzle(assertions: Sequence[Claim]) -> bool:
    """Nearly every claim, the last among them, gives a figure or a place in an order."""
    is_exact = [bool(re.search(pattern("order"), each.text) or find_quantities(each.text)) for each in assertions]
    return len(assertions) > 2 and is_exact[-1] and is_exact.count(False) <= 1


def judged_conclusion(text: Text, claims: Sequence[Claim], marked: Conclusion | None) -> Conclusion | None:
    possible = candidates(claims)
    is_marked = (
        marked and marked.claim.asserts and (marked.claim.cue > Cue.HINTED or marked.claim.marker == "must have")
    )
    unmarked = _WITHOUT_A_MARKER if claims[0].sentence != claims[-1].sentence else _IN_ONE_SENTENCE
    if not possible or argues(text) < (_DESPITE_A_MARKER if is_marked else unmarked):
        return None
    is_closing = marked and (len(possible) == 2 or (marked.claim is possible[-1] and marked.claim.marker == "so"))
    chosen = marked.claim if marked and is_closing else central_claim(text, possible)
    if marked and chosen is marked.claim:
        return Conclusion(chosen, is_inferred=chosen.cue <= Cue.HINTED)
    # Half of "A and B" is not all that is claimed, unless the other half is the only reason.
    is_half = chosen.whole and any(each.asserts and each.whole is not chosen.whole for each in claims)
    is_half = is_half and chosen.whole and " and " in chosen.whole.text  # What only a comma joins is no such whole.
    return Conclusion(chosen.whole if chosen.whole and is_half else chosen, is_inferred=True)


def _ends_in_an_unmarked_conclusion(claims: Sequence[Claim]) -> bool:
    """A rule and a further premise, and then a sentence that brings up little that is new."""
    if len(claims) < 3 or any(claim.cue or not claim.asserts for claim in claims):
        return False
    *earlier, last = claims
    is_ruled = any(claim.states_a_rule for claim in earlier)
    return last.sentence != earlier[-1].sentence and is_ruled and last.novelty(earlier) <= 1 / 3


def _ends_in_then(claims: Sequence[Claim]) -> bool:
    """After "suppose", "then" concludes. In a story, it only tells what came next."""
    return any(each.role is Role.SUPPOSITION for each in claims[:-1]) and claims[-1].text.startswith("Then ")


def _with_named(claims: list[Claim], conclusion: str) -> tuple[list[Claim], Claim]:
    """The claim that has the user's words, or else a new one that the text is to bear out."""

    def gist(text: str) -> list[str]:
        return words(re.sub(rf"^(?:{marker('conclusion')}|{marker('contrast')}),? ", "", text.strip()))

    spoken = [each for claim in claims for each in (claim, claim.whole) if each and each.role is not Role.WITHDRAWN]
    same = [each for each in spoken if gist(conclusion) in (gist(each.text), gist(each.wording))]
    if same:
        return claims, max(reversed(same), key=lambda each: each.cue)
    return [*claims, named := Claim(conclusion.strip(), (0, 0))], named


def _argument(text: str, document: Document, claims: Sequence[Claim], found: Conclusion) -> Argument | NoArgument:
    conclusion = found.claim
    if not (conclusion.asserts or conclusion.implied or conclusion.role is Role.CONCESSION):
        return NoArgument("What the text leads up to is a question or an order, which is neither true nor false.")
    if re.fullmatch(rf"{marker('abstaining')}\W*", conclusion.text):
        return NoArgument("The text declines to draw a conclusion.")
    others = [each for each in claims if conclusion not in (each, each.whole) and each.role is not Role.PLEASANTRY]
    premises = [each for each in others if not each.is_derived and each.is_a_premise]
    if not premises and (found.is_inferred or not conclusion.asserts):  # "Think of the children!"
        premises = [each for each in others if each.role not in (Role.WITHDRAWN, Role.CONCESSION)]
    if found.is_inferred:  # Clauses that lie inside one another were not told apart.
        premises = [
            each for each in premises if each.span[1] <= conclusion.span[0] or conclusion.span[1] <= each.span[0]
        ]
    if not premises:
        return _bare_claim("The text makes a claim, but gives no reason for it.", [conclusion])
    before = sum(each.span < conclusion.span for each in premises) if any(conclusion.span) else len(premises)
    drawn = [each for each in others if each.is_derived and each.asserts and each not in premises]
    used = {*premises, *drawn}
    notes = [
        *(f"“{each.text}” was read as: {each.wording}" for each in (*premises, conclusion) if each.implied),
        *(
            f"Granted by the author, and so no premise: “{each.text}”"
            for each in others
            if each.role is Role.CONCESSION
        ),
        *(f"Not read: “{each.value[:_MAX_QUOTED]}”" for each in document.unread),
        *(f"Taken for a heading: “{each.value}”" for each in document.headings if among(each.value, "logical")),
    ]
    return Argument(
        text,
        tuple(each.wording for each in premises),
        conclusion.wording,
        unused=tuple(each.text for each in others if each not in used and each.role is not Role.CONCESSION),
        drawn=tuple((each.wording, each.span) for each in drawn),
        conclusion_at=before,
        spans=tuple(each.span if any(each.span) else None for each in (*premises, conclusion)),
        is_inferred=found.is_inferred,
        notes=tuple(notes),
        doubts=doubts(premises, claims, document),
    )


def doubts(premises: Sequence[Claim], claims: Sequence[Claim], document: Document) -> tuple[Flaw, ...]:
    """No proof may rest on what is only reported or later limited, and no counter-example on an unread table."""
    limits = [each for each in claims if re.search(marker("overriding"), each.text)]

    places, found = {premise.span: index for index, premise in enumerate(premises)}, []
    for index, premise in enumerate(premises):
        for limit in (each for each in limits if each.span >= premise.span):
            found.append(Flaw(index, f"“{limit.text}” may limit it", weaker=False, limit=places.get(limit.span)))
        if reason := premise.doubt or ("" if premise.asserts or premise.implied else "it asserts nothing"):
            found.append(Flaw(index, reason, weaker=False))
    if document.has_tables:
        found.append(Flaw(0, "the text's table was not read", stronger=False, is_beyond_logic=True))
    return tuple(found)


def _bare_claim(reason: str, claims: Sequence[Claim]) -> NoArgument:
    span = min(each.span[0] for each in claims), max(each.span[1] for each in claims)
    return NoArgument(reason, " ".join(each.wording for each in claims), span)


def with_doubts(found: Argument, text: str, by_rules: Argument | NoArgument) -> Argument:
    """A model's argument, with what the rules know against its premises, such as a heading "Myths" above one."""
    if isinstance(by_rules, Argument) and by_rules.sentences == found.sentences:
        return replace(by_rules, hints=found.hints)
    claims = claims_of(document := read_prose(text))
    quoted = [
        (index, claim)
        for index, span in enumerate(found.spans[:-1])
        for claim in claims
        if span and span[0] < claim.span[1] and claim.span[0] < span[1] and (claim.asserts or claim.doubt)
    ]
    known = doubts([claim for _, claim in quoted], claims, document)
    return replace(
        found, doubts=tuple(replace(each, sentence=quoted[each.sentence][0], limit=None) for each in known if quoted)
    )
