"""A pasted text as plain sentences, each with its place in the original."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import pairwise

from ..english.sentences import sentence_ends
from ..english.words import EMOJI, as_a_clause
from .html import without_tags
from .labels import Label, named, speakers, unlabelled
from .latex import without_latex
from .lines import unwrapped
from .lists import completed, governs
from .markdown import Block, blocks
from .markers import marker
from .spelling import plain_characters, respelled, with_usual_capitals, without_citations
from .text import Text

_ITEMS = ("bullet", "numbered")
_BAR = r"[-_=—–─]{3,}"
_CROSSES = "[❌❎✗✘✖🚫⛔👎❓]"
_TRUE_OR_FALSE = (
    r"(?:^|(?<=[.!?] ))(?i:true or false|t/f) ?[:?,—–-] ?([^.!?]{3,400})[.!?]?"
    r"|(?:^|(?<=[.!?] ))([^.!?]{3,400}?)(?:[:,] | [—–-] )(?i:true or false)\?"
)
_FACES = r"[\U0001f600-\U0001f64f\U0001f910-\U0001f92f\u263a\ufe0f ]+$(?<=\S)|(?<= )[:;]-?[)(D]$"


@dataclass(frozen=True)
class Sentence:
    text: Text
    paragraph: int
    label: Label = Label.NONE
    doubt: str = ""  # why the author may not stand behind it


@dataclass
class Document:
    sentences: list[Sentence] = field(default_factory=list)
    headings: list[Text] = field(default_factory=list)
    unread: list[Text] = field(default_factory=list)  # code, tables, struck-out words, and emoji between sentences
    has_tables: bool = False

    @property
    def text(self) -> Text:
        return Text.joined((each.text for each in self.sentences), " ")


def read_document(original: str) -> Document:
    source = _plain(original)
    source = source.sub(r"(?m)^[ \t]*[•◦▪‣][ \t]*", "- ")
    source = source.sub(r"(?m)^\[\^\w+\]: *", "")  # A footnote is read where it stands.
    whole = source.strip()
    if re.fullmatch(r'["“][^"“”]+["”]', whole.value):  # The quotation is what is to be checked.
        source = whole[1:-1]
    reader = _Reader(source.value)
    for block, doubt in _with_lists_completed(list(blocks(source))):
        reader.read(block, doubt)
    document = reader.finished()
    recased = with_usual_capitals([each.text for each in document.sentences])
    document.sentences = [replace(each, text=text) for each, text in zip(document.sentences, recased, strict=True)]
    return document


def without_markup(original: str) -> str:
    """The words alone, for which no model is loaded."""
    found = blocks(_plain(original))
    return " ".join(block.text.value for block in found if block.kind != "code")


def _plain(original: str) -> Text:
    """A model's thinking before its answer is no part of what it claims. Some servers drop the opening tag."""
    text = plain_characters(Text.of(original))
    thought = re.match(r"(?is)(?:\s*<think(?:ing)?>.*?|(?:(?!<think).)*?)</think(?:ing)?>", text.value)
    text = text[thought.end() :] if thought else text
    # Markdown parsers drop what is quoted too deeply, and here a quotation's depth means nothing.
    return without_tags(without_latex(text)).sub(r"(?m)^(?: {0,3}>){4,}", ">>>")


def _with_lists_completed(found: list[Block]) -> Iterator[tuple[Block, str]]:
    at, doubted, doubt = 0, 0, ""
    while at < len(found):
        block, at = found[at], at + 1
        end = next((n for n in range(at, len(found)) if found[n].depth <= block.depth), len(found))
        items = [each for each in found[at:end] if each.kind in _ITEMS]
        own_doubt = doubt if at <= doubted else ""
        cut = max(sentence_ends(block.text.value.rstrip()), default=0)
        lead = block.text[cut:].sub(r"\s+", " ").strip()
        is_flat = len({each.depth for each in items}) == 1
        leads_in = block.kind in ("paragraph", *_ITEMS) and re.search(rf"(?:[:,]|\b{marker('hanging')})$", lead.value)
        if leads_in and is_flat and (whole := completed(lead, [item.text.sub(r"\s+", " ") for item in items])):
            block, at = replace(block, text=Text.joined([block.text[:cut], whole], " ")), end
        elif block.kind in ("paragraph", *_ITEMS) and governs(lead.value, is_open=bool(leads_in)):
            doubted, doubt = max(end, at + 1), f"it stands under “{lead.value}”"
        yield block, own_doubt


class _Reader:
    def __init__(self, source: str) -> None:
        self._document, self._paragraph = Document(), 0
        self._has_codes = bool(re.search(r"(?i)(?<!\w)P1[.:)]", source))
        self._has_speakers = speakers(source) > 1
        self._section = Label.NONE  # what the last heading announced
        self._section_doubt = ""
        self._waiting = Label.NONE  # a label that stood alone
        self._bar = 0  # how many sentences stand above the last bar
        self._is_quoting = False

    def read(self, block: Block, doubt: str) -> None:
        text = without_citations(block.text)
        self._paragraph += block.kind not in _ITEMS
        if block.kind in ("code", "table", "struck"):
            self._document.unread.append(block.text.strip())
            self._document.has_tables |= block.kind == "table"
        elif block.kind == "bar":
            self._bar = len(self._document.sentences)
        elif block.kind == "heading" and not re.search(r"\.$|:.*\w|^(?:Therefore|So|Thus|Hence),? .*[^?]$", text.value):
            self._announce(text)
        else:
            if self._has_codes:
                text = text.sub(r"(?<=\S) (?=\(?(?:P\d+|(?<![\w,] )C\d?)[.:)]+\s)", "\n")
            self._is_quoting = False
            for number, run in enumerate(unwrapped(text)):
                self._read_run(run, Label.NUMBER if block.kind == "numbered" and not number else Label.NONE, doubt)

    def _announce(self, heading: Text) -> None:
        if heading:
            self._document.headings.append(heading)
        label = named(heading.value)
        is_disowned = re.search(rf"\b{marker('disowning_heading')}\b", heading.value)
        self._section_doubt = f"it stands under “{heading.value}”" if is_disowned else ""
        is_one_claim = label in (Label.CONCLUSION, Label.ANSWER)
        self._section, self._waiting = (Label.NONE, label) if is_one_claim else (label, Label.NONE)

    def _read_run(self, run: Text, label: Label, doubt: str) -> None:
        if re.fullmatch(_BAR, run.value):
            self._bar = len(self._document.sentences)
            return
        if run.value.endswith(":") and named(run.value):
            self._announce(run)
            return
        run = respelled(run).sub(r"\s{2,}|[^\S ]", " ").strip()
        run = run.sub(_TRUE_OR_FALSE, lambda found: f"Is it true that {as_a_clause(found[1] or found[2])}?")
        cuts = [0, *sentence_ends(run.value), len(run)]
        for start, end in pairwise(cuts):
            written = run[start:end].strip()
            sentence = self._without_emoji_around(written)
            is_quoted = re.fullmatch(r'["“][^"“”]+["”]\.?', written.value)
            mark = (
                "it is a quotation" if is_quoted else "it is crossed out" if re.match(_CROSSES, written.value) else ""
            )
            own, text = unlabelled(sentence, has_codes=self._has_codes, has_speakers=self._has_speakers and not start)
            is_covered = label in (Label.NUMBER, Label.STEP, Label.OTHER) or (label is Label.GIVEN and not own)
            label = own if own not in (Label.NONE, Label.NUMBER) else label if is_covered else own
            if label is Label.OTHER and len(text) < len(sentence):
                doubt = doubt or f"it is labelled “{sentence.value.removesuffix(text.value).strip()}”"
            if re.search(rf"\w|{EMOJI}", text.value):
                self._add(text, label, doubt or mark)
            else:
                self._waiting = own or self._waiting

    def _without_emoji_around(self, sentence: Text) -> Text:
        """One that opens a sentence, or a face that closes it, sets a tone. Any other is a word."""
        for pattern in (rf"^(?:{EMOJI}\s*)+(?![a-z\s]|{EMOJI})", _FACES):
            if found := re.search(pattern, sentence.value):
                if tone := sentence[found.start() : found.end()].strip():
                    self._document.unread.append(tone)
                sentence = Text.joined([sentence[: found.start()], sentence[found.end() :]])
        return sentence

    def _add(self, text: Text, label: Label, doubt: str) -> None:
        if label in (Label.CONCLUSION, Label.ANSWER):
            self._section = Label.NONE
        elif label in (Label.NONE, Label.NUMBER):
            label = self._waiting or self._section or label
        doubt = doubt or self._section_doubt or ("it is part of a quotation" if self._is_quoting else "")
        for mark in re.findall(r'[“”]|(?<!\d)"', text.value):
            self._is_quoting = mark == "“" or (mark == '"' and not self._is_quoting)
        self._document.sentences.append(Sentence(text, self._paragraph, label, doubt))
        self._waiting = Label.NONE

    def finished(self) -> Document:
        """A bar with one sentence under it marks the conclusion. Otherwise it only divides the text."""
        sentences = self._document.sentences
        if self._bar and self._bar == len(sentences) - 1 and sentences[-1].label in (Label.NONE, Label.NUMBER):
            sentences[-1] = replace(sentences[-1], label=Label.CONCLUSION)
        return self._document
