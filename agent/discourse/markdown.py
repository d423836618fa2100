"""Markdown as blocks of plain text."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Literal

from markdown_it import MarkdownIt
from markdown_it.token import Token

from .text import Text

Kind = Literal["paragraph", "bullet", "numbered", "heading", "bar", "code", "table", "struck"]
_ADDRESS = re.compile(r"\]\((?:[^()]|\([^()]*\))*\)")
_PROSE_FENCES = ("", "text", "txt", "plain", "plaintext", "markdown", "md")


@dataclass(frozen=True)
class Block:
    kind: Kind
    text: Text  # with its line breaks
    depth: int = 0  # of lists


@cache
def _markdown() -> MarkdownIt:
    """An indented line is no code here, and a line of dashes is a bar and no underline."""
    parser = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])
    return parser.disable(["code", "lheading", "reference", "text_join"])


def blocks(text: Text) -> Iterator[Block]:
    lines = list(text.split(r"(?<=\n)"))
    lists: list[Kind] = []
    tokens = _markdown().parse(text.value)
    for before, token in zip([*tokens[:1], *tokens], tokens, strict=False):
        source = Text.joined(lines[slice(*token.map)]) if token.map and token.nesting < 1 else Text()
        match token.type:
            case "bullet_list_open" | "ordered_list_open":
                lists.append("bullet" if token.type == "bullet_list_open" else "numbered")
            case "bullet_list_close" | "ordered_list_close":
                lists.pop()
            case "list_item_close" if before.type == "list_item_open" and before.map:  # "7." alone on a line
                yield Block("paragraph", Text.joined(lines[slice(*before.map)]).strip())
            case "hr":
                yield Block("bar", source)
            case "table_open" if token.map:
                yield Block("table", Text.joined(lines[slice(*token.map)]))
            case "fence" if token.map and token.info.strip().lower() in _PROSE_FENCES:
                first = token.map[0] + 1
                yield Block("paragraph", Text.joined(lines[first : first + len(token.content.splitlines())]))
            case "fence":
                yield Block("table" if token.info == "table" else "code", source)
            case "inline" if before.type in ("paragraph_open", "heading_open"):
                kind = "heading" if before.type == "heading_open" else lists[-1] if lists else "paragraph"
                kept, struck = _inline(token, source)
                yield Block(kind, kept, len(lists))
                yield from [Block("struck", struck, len(lists))] if struck else []


def _inline(token: Token, source: Text) -> tuple[Text, Text]:
    """The words, and those of them that are struck through."""
    kept: list[Text] = []
    struck: list[Text] = []
    into, done = kept, max(source.value.find(token.content.partition("\n")[0].strip()), 0)
    for child in token.children or ():
        is_break = child.type in ("softbreak", "hardbreak")
        written = "\n" if is_break else child.content if child.type in ("text", "code_inline") else child.markup
        if child.type in ("s_open", "s_close"):
            into = struck if child.type == "s_open" else kept
        if child.type == "link_close" and (address := _ADDRESS.match(source.value, done)):
            done = address.end()
        if not written or written == "autolink":
            continue
        if (start := source.value.find(written, done)) < 0:  # The parser has folded some white space.
            into.append(source[min(done, len(source) - 1) :].reading(written))
            continue
        done = start + len(written)
        is_product = (
            written[0] == "*" and source.value[start - 1 : start].isalnum() and source.value[done:][:1].isalnum()
        )
        if child.type == "text_special":
            into.append(source[start:done].reading(child.content))
        elif not child.nesting or is_product:  # 2*3*4
            into.append(source[start:done])
    return Text.joined(kept), Text.joined(struck, " ")
