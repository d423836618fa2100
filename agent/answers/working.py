"""An answer as the lines that have to be earned, and those that claim nothing."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from ..discourse.claim import Claim, Cue, Role
from ..discourse.claims import claims_of
from ..discourse.document import Document, Sentence, read_document
from ..discourse.labels import named
from ..discourse.lines import is_a_clause
from ..discourse.markers import marker
from ..discourse.questions import AUXILIARY, ECHO, OBLIGING, SHORT_ANSWER, as_statement
from ..discourse.text import Text
from ..english.equations import find_equations
from ..english.words import content_stems
from ..logic.glosses import as_sentence
from ..logic.translation import Span
from ..policies.forms import capitalised, is_courtesy
from ..policies.orders import is_an_order

WORKING = r"[0-9a-z)] ?[=≈] ?[-−$£€(]*\.?[0-9]"
_CITING = (
    r"(?i)^(?:(?:by|from) (?:the (?:first|second|third|last|same|stated) (?:rule|clue|premise|statement)"
    r"|(?:rule|clue) \d),|(?:according to|based on) the (?:\w+ )?"
    r"(?:context|passages?|sources?|documents?|text|information)(?: provided| given)?,) "
)
_AGREEING = r"(?i)^(?:(?:that|you)(?:'s|'re| is| are) (?:right|correct|true)|correct|exactly|definitely)(?=[.,!])"
_TOPIC = r"What(?: [a-z']+){1,3}"  # before a colon: "What the rule says"
_FOLLOWS = r"(?i)^(?:you can (?:conclude|infer|say|be sure)|(?:that|this|it) does (?:mean|prove|follow))(?: that)? "


@dataclass(frozen=True, eq=False)
class Line:
    text: str  # as a whole sentence. There is none if it could not be read.
    span: Span
    is_derived: bool = False  # It is marked as following from something.
    is_short: bool = False  # a yes or a no, as the statement that it comes to
    is_a_reason: bool = False  # for the line before it
    may_be_chat: bool = False  # a yes that may be only polite: "Sure!"
    is_final: bool = False  # No later line has a figure.


def read_working(answer: str, asked: Sequence[str]) -> tuple[list[Line], list[Span]]:
    """The lines, and the places of what was passed over. `asked` are the question's sentences that ask."""
    document = read_document(answer)
    questions = (re.search(rf"(?i)(?:^|, (?:and |but |so )?)({AUXILIARY} .+)", each) for each in reversed(asked))
    question = next((each[1] for each in questions if each), "")
    opening, document = _obliging_opening(document) if question else (None, document)
    lines, document = _short_answers(document, question)
    skipped: list[Span] = []
    asks_why = any(re.search(r"(?i)\b(?:why|how come|cause[sd]?|reason)\b", each) for each in asked)
    last_sum = max((each.text.span[0] for each in document.sentences if re.search(WORKING, each.text.value)), default=0)
    for number, group in groupby(claims_of(document), lambda each: each.sentence):
        claims, sentence = list(group), document.sentences[number].text
        gives_a_cause = asks_why and any(each.marker == "because" for each in claims)  # It is more than its halves.
        if gives_a_cause or re.search(WORKING, sentence.value) or any(find_equations(sentence.value)):
            whole = Claim(sentence.value, sentence.span, cue=max(each.cue for each in claims))
            claims = claims if any(each.role is Role.WITHDRAWN for each in claims) else [whole]
        for claim in claims:
            is_a_plan = claim.span[0] < last_sum and re.fullmatch(marker("planning"), claim.text)
            is_a_label = re.fullmatch(_TOPIC, claim.text) and sentence.value.startswith(f"{claim.text}: ")
            if claim.says_nothing or is_a_plan or is_a_label or _is_chat(claim.text):
                skipped.append(claim.span)
            elif echo := re.fullmatch(ECHO, claim.text):  # "…, so it is."
                lines.append(_short_line(_statement(question, holds=not echo["denied"]), claim.span))
            else:
                text = f"{_label(claim)}{_wording(claim, asked)}"
                lines.append(Line(text, claim.span, claim.cue > Cue.HINTED, is_a_reason=claim.is_reason))
    for heading in document.headings:
        words = re.sub(r"(?i)^(?:step )?\d+[.:)]? ", "", heading.value)
        is_planned = heading.span[0] < last_sum and re.fullmatch(marker("planning"), words)
        if named(words) or is_planned or not (re.search(r"\d|!$", words) or is_a_clause(words) or is_an_order(words)):
            skipped.append(heading.span)
        else:
            lines.append(Line(as_sentence(words), heading.span))
    lines += [Line("", each.span) for each in document.unread if re.search(r"\w", each.value)]
    if opening and _is_taken_up(question, lines):
        skipped.append(opening)
    elif opening:
        lines.append(replace(_short_line(_statement(question, holds=True), opening), may_be_chat=True))
    lines.sort(key=lambda each: each.span)
    last = next((each for each in reversed(lines) if re.search(r"\d", each.text)), None)
    return [replace(each, is_final=each is last) for each in lines], skipped


def _is_chat(text: str) -> bool:
    """Unlike "Enjoy your free upgrade", a courtesy gives and advises nothing."""
    is_polite = is_courtesy(text) and not re.search(r"(?i)\b(?:your|the|an?) \w+ \w|\bworry\b", text)
    return bool(re.fullmatch(marker("signposting"), text.rstrip(".:! "))) or (
        is_polite and not re.match(marker("suggesting"), text)
    )


def _wording(claim: Claim, asked: Sequence[str]) -> str:
    """Advice is for the end that was asked about: "To reset it, you should …"."""
    text = re.sub(r"^Which\b", "That", capitalised(re.sub(_CITING, "", claim.wording)))
    end = re.fullmatch(r"(?i)how (?:do|can|should) you (.+)\?", "".join(asked[-1:]))
    return f"To {end[1]}, y{text[1:]}" if end and text.startswith("You should ") else text


def _label(claim: Claim) -> str:
    """ "Children:" is part of what its line says."""
    label = re.search(r"labelled “(.+)”", claim.doubt)
    return f"{label[1]} " if label else ""


def _short_answers(document: Document, question: str) -> tuple[list[Line], Document]:
    """Each "yes" or "no" to the question, and the document without them."""
    lines: list[Line] = []
    rest: list[Sentence] = []
    for sentence in document.sentences:
        opening = re.match(rf"(?:{marker('conclusion')},? )?", sentence.text.value)
        assert opening
        text = sentence.text[opening.end() :]
        text = text.sub(r"(?i)^(?:not (?:yet|quite)|(?:unfortunately|sadly|(?:i'm )?afraid) not)(?=[.,!])", "No")
        text = _as_yes_or_no(text) if question else text
        short = re.match(SHORT_ANSWER, text.value)
        is_inner = rest and rest[-1].text.value.endswith("?")  # to the answer's own question
        if not short or is_inner or (not question and short[1] and short[1].lower() not in ("yes", "true")):
            rest.append(sentence)
            continue
        holds, after = bool(short[1]) and not short[2], text[short.end() :]
        statement = _statement(question, holds=holds)
        if statement and re.match(marker("scoping") + r"\b|as long as", after.value):  # "Yes, if it is dry."
            lines.append(Line(as_sentence(f"{statement} {after.value}"), text.span, is_derived=True))
            continue
        span = text[: short.end()].strip(" ,:;—–-").span
        lines.append(_short_line(statement, span))
        rest += _rest_of(sentence, after.sub(r"^(?:because|since) ", ""))
    return lines, replace(document, sentences=rest)


def _as_yes_or_no(text: Text) -> Text:
    """With that word in place of an opening "it isn't" or "that's right"."""
    if not (echo := re.match(ECHO, text.value)):
        return text.sub(_AGREEING, "Yes")
    word = "No" if echo["denied"] else "Yes"
    return text.sub(f"^.{{{echo.start('end')}}}", f"{word}," if echo["end"] == " " else word)


def _obliging_opening(document: Document) -> tuple[Span | None, Document]:
    """The place of a "Sure!" that opens the answer, and the document without it."""
    if not (document.sentences and (found := re.match(OBLIGING, document.sentences[0].text.value))):
        return None, document
    first, *others = document.sentences
    rest = [*_rest_of(first, first.text[found.end() :]), *others]
    return first.text[: found.end()].strip(" ,—–-").span, replace(document, sentences=rest)


def _rest_of(sentence: Sentence, text: Text) -> list[Sentence]:
    return [replace(sentence, text=text.sub(r"^[a-z]", lambda first: first[0].upper()))] if text else []


def _is_taken_up(question: str, lines: Sequence[Line]) -> bool:
    """By a yes or a no, or by a line that has all of its words."""
    asked = set(content_stems(_statement(question, holds=True)))
    return any(each.is_short or (asked and asked <= set(content_stems(each.text))) for each in lines)


def _short_line(statement: str, span: Span) -> Line:
    return Line(statement and as_sentence(statement), span, is_derived=True, is_short=True)


def _statement(question: str, *, holds: bool) -> str:
    """A "no" to "Does it follow that …?" does not say that it is false."""
    affirmed = as_statement(question, holds=True) or ""
    if re.match(_FOLLOWS, affirmed):
        return re.sub(_FOLLOWS, "", affirmed) * holds
    return re.sub(r"^it is not true that (\w+ should)", r"\1 not", as_statement(question, holds=holds) or "")
