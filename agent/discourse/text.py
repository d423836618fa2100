"""Text that remembers where each of its characters stood in the original."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher

from ..logic.translation import Span


@dataclass(frozen=True)
class Text:
    value: str = ""
    origins: tuple[Span, ...] = ()  # one for each character

    @classmethod
    def of(cls, original: str) -> "Text":
        return cls(original, tuple((at, at + 1) for at in range(len(original))))

    @classmethod
    def joined(cls, parts: Iterable["Text"], separator: str = "") -> "Text":
        values: list[str] = []
        origins: list[Span] = []
        for part in filter(None, parts):
            if values:
                values.append(separator)
                origins += [(origins[-1][1],) * 2] * len(separator)
            values.append(part.value)
            origins += part.origins
        return cls("".join(values), tuple(origins))

    def __len__(self) -> int:
        return len(self.value)

    def __getitem__(self, part: slice) -> "Text":
        return Text(self.value[part], self.origins[part])

    @property
    def span(self) -> Span:
        return min(start for start, _ in self.origins), max(end for _, end in self.origins)

    def reading(self, words: str) -> "Text":
        """Other words, which stand for all of this text."""
        return Text(words, self.origins if len(words) == len(self) else (self.span,) * len(words))

    def sub(self, pattern: str, new: str | Callable[[re.Match[str]], str]) -> "Text":
        """Like `re.sub`, for a pattern that matches at least one character."""
        parts, done = [], 0
        for found in re.finditer(pattern, self.value):
            words = found.expand(new) if isinstance(new, str) else new(found)
            parts += [self[done : found.start()], self[found.start() : found.end()].reading(words)]
            done = found.end()
        return Text.joined([*parts, self[done:]]) if parts else self

    def split(self, pattern: str) -> Iterator["Text"]:
        done = 0
        for found in re.finditer(pattern, self.value):
            yield self[done : found.start()]
            done = found.end()
        yield self[done:]

    def strip(self, characters: str | None = None) -> "Text":
        return self[len(self) - len(self.value.lstrip(characters)) : len(self.value.rstrip(characters))]

    def locate(self, phrase: str) -> slice:
        """The part that a phrase was taken from, though some of its words may have been changed."""
        own = list(re.finditer(r"\w+", self.value))
        matcher = SequenceMatcher(None, [w[0].lower() for w in own], re.findall(r"\w+", phrase.lower()), autojunk=False)
        blocks = matcher.get_matching_blocks()[:-1]
        if not blocks:
            return slice(0, len(self))
        start, end = own[blocks[0].a].start(), own[blocks[-1].a + blocks[-1].size - 1].end()
        return slice(start, end + self.value[end:].startswith((".", "!")))
