"""A policy document as sentences, each with its heading, its clause number and any list that completes it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from ..discourse.html import ROW_END, without_tags
from ..discourse.markdown import blocks
from ..discourse.spelling import plain_characters
from ..discourse.text import Text
from ..english.sentences import split_sentences
from ..runtime.store import digest

_NUMBER = r"(\d+(?:\.\d+)+\.?|\d+\.)\s+"
_LETTERED = r"\(?(?:[a-z]|[ivx]+)\)\s+"
_LEADS_IN = r"(?i):$|\b(?:if|must|unless)$|\bthe following\b|\bof these\b"
_SHORT_TITLE = 8  # words
Cells = tuple[tuple[str, ...], ...]


@dataclass(frozen=True)
class Passage:
    text: str
    heading: str = ""
    number: str = ""  # of its clause
    items: tuple[str, ...] = ()
    cells: Cells = ()  # of a table, with the header first
    paragraph: int = 0
    is_listed: bool = False  # as an item with no lead-in

    @property
    def source(self) -> str:
        return f"{self.text} {'; '.join(each.rstrip('.;, ') for each in self.items)}." if self.items else self.text

    def rule_id(self, at: int) -> str:
        """It stays the same when other passages change."""
        return f"r{digest(self.source, repr((at,)))[:6]}"


def read_passages(document: str) -> tuple[str, list[Passage]]:
    """The title, and the passages in their order."""
    title, heading, lead, lead_depth = "", "", None, 0
    found: list[Passage] = []
    for paragraph, (kind, depth, number, text) in enumerate(_lines(document)):
        if kind == "item" and lead is not None and depth + bool(found[lead].number and not number) > lead_depth:
            found[lead] = replace(found[lead], items=(*found[lead].items, text))
            continue
        start, lead, lead_depth = len(found), None, depth
        if kind == "heading":
            title, heading = (title, text) if title or found or heading or depth else (text, "")
        elif kind == "table":
            found.append(Passage(" ".join(text.split()), heading, cells=_cells(text), paragraph=paragraph))
        else:
            own = Passage("", heading, number, paragraph=paragraph, is_listed=kind == "item")
            found += [replace(own, text=sentence) for sentence in split_sentences(text)]
            leads = (at for at in range(start, len(found)) if re.search(_LEADS_IN, found[at].text))
            lead = max(leads, default=None)
    return title, found


def _cells(table: str) -> Cells:
    rows = table.strip("`").removeprefix("table").split(ROW_END) if table.startswith("```") else table.splitlines()
    cut = (re.sub(r"[*_`]", "", " ".join(row.split())).removeprefix("|").removesuffix("|").split("|") for row in rows)
    return tuple(tuple(map(str.strip, row)) for row in cut if re.search(r"\w", "".join(row)))


def _lines(document: str) -> Iterator[tuple[str, int, str, str]]:
    """The kind, the depth in lists or below the title, the clause number and the words."""
    source = without_tags(plain_characters(Text.of(document))).sub(r"(?m)^[ \t]*[•◦▪‣][ \t]*", "- ")
    source = source.sub(r"(?m)^#+(?=[^#\s])", r"\g<0> ")
    for block in blocks(source):
        text = block.text.value.strip()
        if not text or block.kind in ("code", "bar", "struck"):
            continue
        if block.kind in ("heading", "table"):
            start = block.text.span[0]
            is_below_the_title = block.kind == "heading" and re.search(
                r"(?:##|<h[2-6]\b[^>]*>)\W*$", document[max(start - 80, 0) : start]
            )
            yield (
                block.kind,
                int(bool(is_below_the_title)),
                "",
                text if block.kind == "table" else " ".join(text.split()),
            )
            continue
        listed = re.search(r"(\d+)[.)]\s+$", document[max(block.text.span[0] - 8, 0) : block.text.span[0]])
        for part in re.split(rf"\n(?=\s*(?:{_LETTERED}|\d+(?:\.\d+)+\.?\s+[A-Z]))", text):
            part = " ".join(part.split())
            if lettered := re.match(_LETTERED, part):
                yield "item", block.depth + 1, "", part[lettered.end() :]
                continue
            numbered = re.match(_NUMBER, part)
            number = numbered[1].rstrip(".") if numbered else listed[1] if listed and block.kind == "numbered" else ""
            part = part[numbered.end() :] if numbered else part
            kind = "item" if block.depth else "heading" if _is_a_title(part) else "paragraph"
            yield kind, block.depth, number, part


def _is_a_title(line: str) -> bool:
    """In plain text, a short line without a full stop or a rule's words."""
    has_a_rule = re.search(r"(?i)\b(?:is|are|no|not|must|may|can|will|only|if)\b|\d", line) and not line.endswith("?")
    return len(line.split()) <= _SHORT_TITLE and not re.search(r"[.:;!,]$", line) and not has_a_rule
