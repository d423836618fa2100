"""HTML as Markdown, so that one reader serves both."""

import re
from html.parser import HTMLParser
from itertools import accumulate

from .text import Text

_BLOCKS = """
html body head main article section header footer nav aside div p blockquote pre figure figcaption details summary
dl dt dd table thead tbody caption center
"""
_INLINE = "a b i u em strong span mark small big font code kbd abbr cite time label sub ins img wbr meta link"
# What each tag becomes where it opens and where it closes. Anything else in angle brackets is text: "x <y and y> z".
_MARKDOWN = {
    **dict.fromkeys(_BLOCKS.split(), ("\n\n", "\n\n")),
    **dict.fromkeys(_INLINE.split(), ("", "")),
    **dict.fromkeys(("h1", "h2", "h3", "h4", "h5", "h6", "title"), ("\n\n# ", "\n\n")),
    **dict.fromkeys(("s", "del", "strike"), ("~~", "~~")),
    **dict.fromkeys(("ul", "ol"), ("\n\n", "\n\n")),
    **dict.fromkeys(("script", "style"), ("", "")),
    **dict.fromkeys(("td", "th"), (" ", " ")),
    "tr": ("\n\n", "\n\n"),
    "li": ("\n- ", ""),
    "br": ("\n", ""),
    "hr": ("\n\n---\n\n", ""),
    "q": ("“", "”"),
    "sup": ("^", ""),
}
ROW_END = "||"
_TABLE = {"table": ("\n\n```table\n", "\n```\n\n"), "tr": ("", ROW_END), "td": ("| ", " "), "th": ("| ", " ")}


def without_tags(text: Text) -> Text:
    if "<" not in text.value:
        return text
    reader = _Tags(text.value)
    reader.feed(text.value.replace("<![", "< ["))  # The parser asserts that it knows each marked section.
    parts, done = [], 0
    for start, end, markdown in reader.changes:
        parts += [text[done:start], text[start:end].reading(markdown)]
        done = end
    # What follows a list's or a heading's mark belongs to it, also from within a paragraph of its own.
    return Text.joined([*parts, text[done:]]).sub(r"(?<=\n[-#] )\s+|(?<=\n1\. )\s+", "") if parts else text


class _Tags(HTMLParser):
    def __init__(self, source: str) -> None:
        super().__init__()
        self.changes: list[tuple[int, int, str]] = []
        self._source = source
        self._line_starts = [0, *accumulate(len(line) + 1 for line in source.split("\n"))]
        self._is_ordered = False
        # A table with headers holds data. One without only lays out the page.
        is_data = re.search(r"(?i)<th\b", source)
        self._markdown = _MARKDOWN | (_TABLE if is_data else {})

    @property
    def _start(self) -> int:
        line, column = self.getpos()
        return self._line_starts[line - 1] + column

    def _up_to(self, closing: str) -> int:
        found = re.compile(closing).search(self._source, self._start)
        return found.end() if found else len(self._source)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        is_prose = bool(attrs) and all(value is None for _, value in attrs) and len(tag) == 1
        if tag in self._markdown and not is_prose:
            self._is_ordered = tag == "ol" if tag in ("ol", "ul") else self._is_ordered
            markdown = "\n1. " if tag == "li" and self._is_ordered else self._markdown[tag][0]
            self.changes.append((self._start, self._start + len(self.get_starttag_text() or ""), markdown))

    handle_startendtag = handle_starttag

    def handle_endtag(self, tag: str) -> None:
        if tag in self._markdown:
            is_code = tag in ("script", "style") and self.changes
            self.changes.append(
                (self.changes.pop()[0] if is_code else self._start, self._up_to(">"), self._markdown[tag][1])
            )

    def handle_comment(self, data: str) -> None:
        self.changes.append((self._start, self._up_to("-->|>" if ">" not in data else "-->"), ""))

    def handle_decl(self, decl: str) -> None:
        self.changes.append((self._start, self._up_to(">"), ""))
