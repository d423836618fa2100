"""A document's claims, in order, each with its role and its cue."""

import re
from collections.abc import Iterator
from dataclasses import replace

from .claim import Claim, Cue, Role
from .clauses import claims_in, is_a_statement, parsed
from .document import Document, Sentence
from .ellipsis import with_the_subject_repeated
from .labels import Label
from .markers import marker
from .pieces import Piece, pieces
from .questions import SHORT_ANSWER, with_answers
from .stances import FOR_CONTRADICTION, with_concessions, with_corrections, with_suppositions_discharged
from .text import Text

_ASKS_WITHOUT_A_MARK = r"(?i)(?:why|how|where) (?:is|are|was|were|do|does|did|can|would|should)(?:n?'t)? "
_LABELLED = {Label.CONCLUSION: Cue.CONCLUDED, Label.ANSWER: Cue.ANSWER}


def claims_of(document: Document) -> list[Claim]:
    is_worked = any(each.label in (Label.ANSWER, Label.STEP) for each in document.sentences)
    retractions: dict[int, bool] = {}
    found: list[tuple[Claim, Piece]] = []
    is_asked = False
    for number, sentence in enumerate(document.sentences):
        text, is_outright = _without_retraction(sentence.text)
        if len(text) < len(sentence.text):
            retractions[number] = is_outright
        text = with_the_subject_repeated(text)
        own = pieces(text, is_worked=is_worked) if text else [Piece(sentence.text, says_nothing=True)]
        found += _wholes(sentence, number, list(own), is_asked)
        is_asked |= sentence.text.value.endswith("?")
    roots = iter(parsed([claim.text for claim, _ in found if claim.role is Role.ASSERTION]))
    claims: list[Claim] = []
    awaits_reason = False
    for whole, piece in found:
        if piece.backs_up and (said := [at for at, each in enumerate(claims) if each.role is not Role.PLEASANTRY]):
            supported, awaits_reason = claims[said[-1]], True
            claims[said[-1]] = replace(supported, cue=max(supported.cue, Cue.SUPPORTED))
        parts = claims_in(whole, piece.text, next(roots)) if whole.role is Role.ASSERTION else [whole]
        if claims and not parts[0].cue and re.match(marker("evident"), whole.text):
            parts[0] = replace(parts[0], cue=Cue.HINTED, marker="clearly")
        if (
            all(each.role is Role.PLEASANTRY for each in claims)
            and parts[0].cue is Cue.CONCLUDED
            and parts[0].marker == "so"
        ):
            parts = claims_in(
                replace(whole, cue=Cue.NONE, marker=""), piece.text, *parsed([whole.text])
            )  # "Okay, so …"
        claims += [replace(each, is_reason=each.is_reason or awaits_reason) for each in parts]
        awaits_reason &= piece.says_nothing
    claims = with_corrections(_with_working(with_answers(claims)), retractions)
    return with_concessions(with_suppositions_discharged(claims))


def _without_retraction(text: Text) -> tuple[Text, bool]:
    """The rest of the sentence, and whether something was taken back in so many words."""
    is_outright = False
    while found := re.match(
        rf"(?:(?:but )?({marker('retracting')})|{marker('hesitating')}(?=[,.!:—–]| -))"
        r"(?:[.!…]+$|[,.!:;]+ | ?[—–] ?| - |$)",
        text.value,
    ):
        text, is_outright = text[found.end() :], is_outright or bool(found[1])
    return text, is_outright


def _wholes(sentence: Sentence, number: int, own: list[Piece], is_asked: bool) -> Iterator[tuple[Claim, Piece]]:
    """Each piece as one claim."""
    labelled = Cue.NONE if any(each.concluded_by for each in own) else _LABELLED.get(sentence.label, Cue.NONE)
    for piece in own:
        cue = Cue.CONCLUDED if piece.concluded_by else Cue.NONE if piece.backs_up else labelled
        if piece.concluded_by and sentence.label is Label.ANSWER:
            cue = Cue.ANSWER
        claim = Claim(
            piece.text.value,
            piece.text.span,
            number,
            sentence.paragraph,
            cue=cue,
            marker=piece.concluded_by,
            label=sentence.label,
            doubt=sentence.doubt,
        )
        short = re.match(SHORT_ANSWER, claim.text) if is_asked or cue else None
        if short and (rest := piece.text[short.end() :]) and _leaves_the_answer_whole(rest.value):
            if is_asked:
                answer = piece.text[: short.end()].strip(" ,:;—–-")
                yield replace(claim, text=answer.value, span=answer.span), replace(piece, text=answer)
            reason = rest.sub(r"^(?:because|since) ", "")
            piece = replace(piece, text=reason, backs_up=len(reason) < len(rest))
            claim = replace(claim, text=reason.value, span=reason.span, cue=Cue.NONE if piece.backs_up else cue)
        if piece.says_nothing and cue < Cue.ANSWER:
            claim = replace(claim, role=Role.PLEASANTRY, cue=Cue.NONE)
        elif claim.text.rstrip('"”!').endswith("?") or re.match(_ASKS_WITHOUT_A_MARK, claim.text):
            claim = replace(claim, role=Role.QUESTION)
        elif (opening := re.match(rf"{marker('supposing')} (?=\S)", claim.text)) and not _has_its_consequence(
            claim.text
        ):
            claim = replace(claim, text=claim.text[opening.end() :], role=Role.SUPPOSITION)
            claim = replace(claim, marker=FOR_CONTRADICTION) if "contra" in opening[0] else claim
        yield claim, piece


def _leaves_the_answer_whole(rest: str) -> bool:
    """Unlike "if she registers" or "according to Bo" after a "yes"."""
    return not re.match(rf"(?:{marker('scoping')}|{marker('contrast')}|as long|assuming)\b", rest) and is_a_statement(
        rest
    )


def _has_its_consequence(supposition: str) -> bool:
    """ "Suppose it rains, then we stay" is a conditional."""
    return bool(re.search(r"[,;] then\b", supposition)) and not re.search(r"\bif\b", supposition)


def _with_working(claims: list[Claim]) -> list[Claim]:
    """In a worked answer, a numbered line after the facts is a step, though nothing in it says so."""
    lines = (Label.STEP, Label.NUMBER) if any(each.label is Label.ANSWER for each in claims) else (Label.STEP,)
    first_fact = next((at for at, each in enumerate(claims) if each.asserts and each.label not in lines), len(claims))
    marked = {each.sentence for each in claims if each.cue > Cue.HINTED}
    return [
        replace(each, cue=Cue.STEP)
        if at > first_fact
        and each.role is Role.ASSERTION
        and each.label in lines
        and each.sentence not in marked
        and not each.is_reason
        else each
        for at, each in enumerate(claims)
    ]
