"""What a question claims: with its answer, or by being rhetorical."""

import re
from dataclasses import replace

from ..english.negation import denials, without_not
from ..english.words import among, is_content
from ..grammar.syntax.parsing import parse_sentences
from ..grammar.syntax.tree import SUBJECTS, text_of
from .claim import Claim, Cue, Role
from .markers import marker

AUXILIARY = r"(?:am|is|are|was|were|do|does|did|has|have|had|can|could|will|would|shall|should|may|might|must)"
_NEGATED = rf"(?:{AUXILIARY}n't|can't|won't)"
_PRONOUN = r"(?:i|you|he|she|it|we|they|there)"
SHORT_ANSWER = (
    rf"(?i)(?:the answer is:? )?(?:(yes|yep|yeah|indeed|absolutely|certainly|of course|true(?=[.!]*$))"
    r"|no|nope|false(?=[.!]*$))( not)?"
    rf"(?:,? {_PRONOUN} (?:{_NEGATED}|cannot|{AUXILIARY}(?: not)?))?(?:[.!]*$|[,:;] | ?[—–] ?| - | (?=because))"
)
ECHO = (  # a yes or a no that only repeats the question's verb: "She can." "It isn't, because …"
    rf"(?i){_PRONOUN}(?: sure| certainly)?"
    rf"(?: {AUXILIARY}|(?P<denied> {_NEGATED}| cannot|(?: {AUXILIARY}|'s|'re|'m) not))"
    r"(?: indeed|, yes)?(?!, \w+(?: \w+){0,2},)"  # unlike "You can, however, walk"
    r"(?P<end>\W*$|[,:;] | ?[—–] ?| - | (?=(?:because|since|but|if|unless|provided|as long as)\b))"
)
OBLIGING = (  # an opening that may be a yes, or only polite
    r"(?i)(?:sure(?: thing)?|no (?:problem|worries)|ok(?:ay)?|alright|right)(?:[.!]*$|, | ?[—–] ?| - )"
)
_ANSWER = "yes or no"
_SHORT = 3  # claims
_SOME = {"any": "some", "anyone": "someone", "anybody": "somebody", "anything": "something"}


def answered(question: Claim, answer: Claim) -> Claim | None:
    """ "May Dara vote?" and "No." come to "Dara may not vote"."""
    short = re.match(SHORT_ANSWER, answer.text)
    statement = short and as_statement(question.text, holds=bool(short[1]) and not short[2])
    if not statement:
        return None
    is_next = answer.sentence == question.sentence + 1
    span = (question.span[0], answer.span[1]) if is_next else answer.span
    return replace(answer, text=statement, span=span, cue=max(answer.cue, question.cue, Cue.HINTED))


def rhetorical(question: str) -> str:
    """The claim that a question makes by its form, or nothing."""
    words = re.sub(r"(?i)^(?:and|but|so),? |\s*[?!\"”]+$", "", question)
    if found := re.fullmatch(rf"(?i)(.+), (?:{_NEGATED} {_PRONOUN}|{AUXILIARY} {_PRONOUN}|right|yes|eh)", words):
        return found[1]
    if found := re.fullmatch(rf"(?i)({_NEGATED}) (.+)", words):
        auxiliary = without_not(found[1])[0]
        statement = as_statement(f"{auxiliary} {found[2]}", holds=True) or ""
        return re.sub(
            r"(?i)^(?:you (?:do )?(?:think|agree)(?: that)?|it is (?:true|obvious|clear) that) ", "", statement
        )
    if found := re.fullmatch(r"(?i)(?:why (would|should)(n't)?|how (can|could)(?! I\b)) (.+)", words):
        return as_statement(f"{found[1] or found[3]} {found[4]}", holds=bool(found[2])) or ""
    if found := re.fullmatch(r"(?i)who (?:in their right mind )?(would|could)(n't)? (.+)", words):
        return f"{'Everyone' if found[2] else 'Nobody'} {found[1].lower()} {found[3]}"
    return ""


def as_statement(question: str, *, holds: bool) -> str | None:
    """A yes-or-no question with its auxiliary back behind its subject."""
    words = re.sub(rf"^(?:{marker('contrast')}|(?i:and|so|then)),? |\s*[?!]+$", "", question)
    found = re.fullmatch(rf"(?i)((?:if|when|given|since) [^,]+, )?({AUXILIARY}) (.+)", words)
    # "Is it not so? Yes." goes either way.
    if not found or len(words) > 1000 or set(denials(found[3])) - {"without"}:
        return None
    if inner := re.match(r"(?i)it (?:true|follow|the case) that (.+)", found[3]):
        is_denied = not holds and "follow" not in found[3][: inner.start(1)]
        return inner[1] if holds else f"It is not true that {inner[1]}" if is_denied else None
    auxiliary, rest = found[2].lower(), re.sub(r"\bany(?:one|body|thing)?\b", lambda word: _SOME[word[0]], found[3])
    (root,) = parse_sentences([f"{auxiliary.capitalize()} {rest}?"])
    subject = root.first(*SUBJECTS)
    if subject is None:
        return None
    last = max(word.place for word in subject.subtree())
    before, after = ([w for w in root.subtree() if w.place and (w.place <= last) == side] for side in (True, False))
    head, tail = text_of(before), text_of(after).rstrip(" ?.")
    is_plain = not among(rest, "logical") and not re.search(r"\b(?:some\w*|and|both)\b", rest)
    is_plain &= auxiliary not in ("must", "should", "might") and before[0].lower not in ("a", "an")
    is_plain &= not (subject.tag == "NNS" and is_content(before[0].lower))
    if holds or is_plain:
        return f"{found[1] or ''}{head} {auxiliary} {'' if holds else 'not '}{tail}".strip()
    return f"{found[1] or ''}it is not true that {head} {auxiliary} {tail}".strip()


def with_answers(claims: list[Claim]) -> list[Claim]:
    """Each "yes" or "no" answers the last open question."""
    result: list[Claim] = []
    for claim, following in zip(claims, [*claims[1:], None], strict=False):
        if claim.role is Role.QUESTION:
            result.append(replace(claim, implied=rhetorical(claim.text)))
        elif not re.fullmatch(SHORT_ANSWER, claim.text):
            if result and _spells_out(claim, result[-1]):
                answer = result.pop()
                claim = replace(claim, cue=max(claim.cue, answer.cue), marker=answer.marker)
            result.append(claim)
        elif joined := _with_its_question(claim, result):
            result = joined
        elif not (following and following.sentence == claim.sentence):  # Else the rest says what is meant.
            result.append(replace(claim, role=Role.PLEASANTRY) if claim.cue < Cue.CONCLUDED else claim)
    said = [each for each in result if each.role is not Role.PLEASANTRY]
    if len(said) > _SHORT and said[0].marker == _ANSWER and sum(each.marker == _ANSWER for each in said) == 1:
        # A text that opens with its one answer goes on to argue for it.
        result[result.index(said[0])] = replace(said[0], cue=Cue.ANSWER)
    return result


def _spells_out(claim: Claim, answer: Claim) -> bool:
    """ "Yes, Milo can park here" says one thing, and its second half is no reason for its first."""
    is_beside = answer.marker == _ANSWER and answer.sentence == claim.sentence and not claim.is_reason
    return is_beside and bool(claim.stems) and claim.stems <= answer.stems


def _with_its_question(answer: Claim, before: list[Claim]) -> list[Claim] | None:
    question = next((each for each in reversed(before) if each.role is Role.QUESTION), None)
    is_next = bool(before) and question is before[-1]
    if not (
        question
        and (is_next or re.search(r"(?i)\b(?:yes|no|true|false)\b", answer.text))
        and (claim := answered(question, answer))
    ):
        return None
    cue = claim.cue if is_next else max(claim.cue, Cue.CONCLUDED)
    return [
        *(each for each in before if each is not question),
        replace(claim, role=Role.ASSERTION, cue=cue, marker=_ANSWER),
    ]
