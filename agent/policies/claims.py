"""A chatbot's answer as claims, each one clause with the conditions that the answer sets for it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from ..discourse.questions import AUXILIARY, ECHO, OBLIGING, SHORT_ANSWER, as_statement
from ..english.lexicon import pattern
from ..english.negation import denies_a_verb
from ..english.sentences import split_sentences
from ..english.words import words
from ..grammar.syntax.parsing import parse_sentences
from ..grammar.syntax.tree import SUBJECTS, UnanalysableError
from ..logic.formula import Atom, Formula, Not, Or, conjuncts
from .amounts import amounts
from .clause_texts import negated
from .events import is_only_an_event
from .forms import HAVING_TIME, LONGEST, capitalised, has_a_subject, is_courtesy, plain
from .limits import limited
from .sentences import read_rule
from .simplifying import ALWAYS, simplified

_SUBJECT = r"(?:you|your|we|it|its|there|that|the|he|she|they|her|his|our|this|yours)\b"
_CONDITION = r"(?i)\b(?:if|unless|once|provided|providing|as long as|so long as|when|until)\b"
_CUT = (
    r"(?i)[;:—–] | - |,? (?:so|but|because|although|though)(?! long| much| that)\b,? "
    rf"|,? (?:and|since|(?<!soon )(?<!well )(?<!same )as(?! (?:the|our|your)(?: \w+){{1,2}}$)) (?={_SUBJECT})"
    rf"|, (?=which\b|with\b|making\b|no\b|{_SUBJECT})|, and "
)
_BETWEEN_PRICES = r"(?i),? (?:plus|and) |,(?: or)? | [+=] | (?=(?:comes? to|is|means|makes|would be|equals)\b)"
_OPENER = (
    r"(?i)^(?:(?:unfortunately|sadly|however|also|and|but|so|no|yes|well|oh|actually|luckily|sorry|as|since"
    r"|because)\b,? "
    rf"(?<!no )(?<!as )|(?:as|since) (?={_SUBJECT})|{pattern('regretting')}(?: that)?,? )+"
    r"|, (?:sorry|though|i'm afraid)$"
)
_ASIDE = (  # after a yes or a no
    rf"(?i)(?:{pattern('regretting')} )?(?:it|you|we|they) {AUXILIARY}(?: not|n't)?\W*|{pattern('regretting')}"
)
_CITING = (
    r"(?i)^as [\w ]+ (?:says|states|puts it), |^(?:(?:our|the) \w+|section [\d.]+|clause [\d.]+) (?:says?"
    r"|states?)(?: that)?[:,]? |^(?:according to|under (?:section|clause|our)) [^,]+, |[\"“”]"
)
_ASSENT = r"(?i)(?:sure(?: thing)?|no problem|that's (?:right|correct|fine|no problem))\W*$"
_REFUSAL = (
    rf"(?i)(?:{pattern('regretting')}|unfortunately|sadly|sorry|afraid),? (?:not|no)\b(?=\W*$|,)"
    r"|(?:not (?:just |quite )?yet|no need|please don't)(?=\W*$|,)|not at all\W*$"
)
_IDLE_IN_A_QUESTION = r"(?<=ou) do(?= \w)| (?:starting )?(?:today|right now|now|still|just|please)\b"
_OPEN = r"(?i)(?:.*, )?(?:wh|how|any)"  # a question that takes no yes or no
_OFFER = (
    r"(?i)\b(?:would you like|do you want|shall (?:i|we)) (?!me\b|to know|help|any)|\b(?:we|you)(?:'ll| will| can)\b"
)


@dataclass(frozen=True)
class Assertion:
    text: str  # its words
    clause: str = ""  # as the judge reads it. There is none if it was not read.
    supposed: tuple[str, ...] = ()  # "if it is unused"
    limits: tuple[str, ...] = ()  # "within 30 days"
    is_short: bool = False  # a yes or a no

    @property
    def is_a_no(self) -> bool:
        return denies_a_verb(self.clause) or " no " in self.clause


@dataclass(frozen=True)
class Sentence:
    text: str
    assertions: Sequence[Assertion]  # none in a courtesy


def read_answer(answer: str, questions: Sequence[str]) -> list[Sentence]:
    """`questions` are the customer's, in the answer's persons."""
    asked = next((each for each in reversed(questions) if _yes_or_no_part(each)), "")
    found = [Sentence(each, list(_assertions(each, asked))) for each in split_sentences(answer.replace("’", "'"))]
    found = _with_an_obliging_yes(found, asked) if found and asked else found
    claimed = " ".join(each.text for sentence in found for each in sentence.assertions)
    is_explained = re.search(r"(?i)\byour?\b", claimed) or (
        claimed and any(re.match(_OPEN, each) for each in questions)
    )
    short = next((each.text for each in found if _says_yes(each.text) is not None), "")
    # With no question to go by, a yes may agree to anything.
    return [Sentence(short, [Assertion(short)]), *found] if short and not (asked or is_explained) else found


def _with_an_obliging_yes(sentences: list[Sentence], asked: str) -> list[Sentence]:
    """An opening "No worries!" is a yes, unless the answer has another yes or says no to something."""
    first, *others = sentences
    opening = re.match(OBLIGING, first.text)
    if not opening or any(each.is_short or each.is_a_no for sentence in sentences for each in sentence.assertions):
        return sentences
    yes = (replace(each, text=opening[0].strip(" ,—–-")) for each in _assertions("Yes", asked))
    return [replace(first, assertions=[*yes, *first.assertions]), *others]


def without_citing(sentence: str) -> str:
    return capitalised(re.sub(_OPENER, "", re.sub(_CITING, "", sentence).rstrip(".! ")))


def _yes_or_no_part(question: str) -> str:
    found = re.search(rf"(?i)(?:^|, (?:and |but |so )?)({AUXILIARY} .+)", question)
    return found[1] if found else ""


def _says_yes(text: str) -> bool | None:
    if re.match(_REFUSAL, text):
        return False
    if echo := re.match(ECHO, text):
        return not echo["denied"]
    if short := re.match(SHORT_ANSWER, text):
        return bool(short[1]) and not short[2]
    return True if re.match(_ASSENT, text) or re.match(r"(?i)sure, ", text) else None


def _assertions(sentence: str, asked: str) -> Iterator[Assertion]:
    if sentence.endswith("?"):
        yield from [Assertion(sentence, sentence.rstrip("?"))] if re.search(_OFFER, sentence) else []
        return
    if not words(sentence) or len(sentence) > LONGEST:
        yield Assertion(sentence)
        return
    text = re.sub(_CITING, "", sentence)
    if (holds := _says_yes(text)) is not None:
        opening = next(filter(None, (re.match(each, text) for each in (_REFUSAL, SHORT_ANSWER, ECHO, "(?i)sure, |.+"))))
        text = text[opening.end() :].lstrip(", ")
        statement = asked and as_statement(_yes_or_no_part(asked), holds=True)
        is_conditional = re.match(_CONDITION, text) or is_only_an_event(text)
        if statement:
            statement = re.sub(_IDLE_IN_A_QUESTION, "", statement)
            statement = re.sub(r"^(\w+) could\b", r"\1 can", statement[:1].lower() + statement[1:])
            said = f"{statement if holds else negated(statement)} {text * bool(is_conditional)}".strip()
            own = sentence if is_conditional else opening[0].strip(" ,:;—–-")
            yield from (replace(each, text=own, is_short=True) for each in _read(said, is_asked=not is_conditional))
        elif asked or is_conditional:
            yield Assertion(sentence, is_short=True)
        text = "" if is_conditional else text
    for piece in _pieces(text) if words(text) else ():
        if re.fullmatch(ECHO, piece) and _says_yes(piece) != holds:  # "You told us in time, so it is."
            yield from _assertions(piece, asked)
        elif not (is_courtesy(piece) or re.fullmatch(_ASIDE, piece)) and _says_yes(piece) is None:
            yield from _read(piece)


def _pieces(text: str) -> Iterator[str]:
    """A condition stays with the clause before it, and a sentence that opens with one stays whole."""
    if is_courtesy(text):
        return
    text = re.sub(
        rf"(?i)^((?:since|because|as) {_SUBJECT}[^,]+?) (?=(?:you|we)(?:'ll| can| will)\b|there's)", r"\1, ", text
    )
    first, _, rest = text.partition(", ")
    if rest and (is_courtesy(first) or (re.match(r"(?i)(?:since|because|as(?! (?:long|soon))) ", first))):
        yield from (*_pieces(first), *_pieces(rest))
        return
    text = re.sub(_OPENER, "", re.sub(r" plus (?=the|an? |[$£€])", " and ", text.rstrip(".! ")))
    condition = re.search(_CONDITION, text)
    end = condition.start() if condition else len(text)
    pieces = re.split(_CUT, text[:end])
    pieces[-1] += text[end:]
    if len(pieces) > 1 and re.match(r"(?i)(?:with|for|on|in|at|after) ", pieces[0]) and not has_a_subject(pieces[0]):
        is_a_rate = any(each.quantity.unit.is_money for each in amounts(pieces[0]))  # "At £9 a day, that is £27."
        pieces[:2] = pieces[:2] if is_a_rate else [", ".join(pieces[:2])]
    for piece in (re.sub(_OPENER, "", each.strip()) for each in pieces):
        prices = [each for each in amounts(piece) if each.quantity.unit.is_money]
        cuts = [re.search(_BETWEEN_PRICES, piece[a.end : b.start]) for a, b in pairwise(prices)]
        start = 0
        for price, cut in zip(prices, () if re.search(_CONDITION, piece) else cuts, strict=False):
            if cut:
                yield piece[start : price.end + cut.start()]
                start = price.end + cut.end()
        yield from filter(words, [piece[start:]])


def _read(piece: str, *, is_asked: bool = False) -> Iterator[Assertion]:
    clause = _whole(piece)
    try:
        provisions = [each for each in read_rule(plain(clause)) if not each.is_implied] if not is_asked else []
    except UnanalysableError:
        provisions = []  # Its condition stays in the clause, which only makes it harder to match.
    if all(each.given == ALWAYS for each in provisions):
        parts = limited(clause, holds=not denies_a_verb(clause), is_claimed=True)
        yield Assertion(piece, parts.outcome, (), parts.limits)
        return
    for each in provisions:
        parts = limited(each.outcome, holds=each.holds, is_claimed=True)
        said = parts.outcome if each.holds else negated(parts.outcome)
        yield from (Assertion(piece, said, case, parts.limits) for case in _cases(simplified(each.given)))


def _whole(piece: str) -> str:
    """A fragment as a clause: "as a member", "which is £5", "a £2 fee"."""
    if found := re.match(r"(?i)as (an? .+)", piece):
        return f"you are {found[1]}"
    text = re.sub(r"(?i)^(?:making|makes|comes? to|is|would be|equals|means(?= \W))\b", "that makes", piece)
    text = re.sub(r"(?i)^which\b", "that", text)
    text = re.sub(HAVING_TIME, r"you can \3 within \1\2", re.sub(r"(?i)^(?:with|please|just) ", "", text))
    (root,) = parse_sentences([capitalised(text)[:500]])
    return text if root.is_verb or root.first(*SUBJECTS) else f"there is {text[:1].lower()}{text[1:]}"


def _cases(given: Formula) -> list[tuple[str, ...]]:
    """With "or", the claim is made for each case."""
    cases: list[tuple[str, ...]] = [()]
    for part in conjuncts(given):
        if isinstance(part, Or) and len(cases) * len(part.parts) <= 4:
            cases = [(*case, *own) for case in cases for option in part.parts for own in _cases(option)]
        elif isinstance(part, Atom):
            cases = [(*case, part.name) for case in cases]
        elif isinstance(part, Not) and isinstance(part.body, Atom):
            cases = [(*case, negated(part.body.name)) for case in cases]
    return cases
