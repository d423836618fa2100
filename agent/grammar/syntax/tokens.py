"""What the parser says of a sentence, before it becomes a tree."""

from collections.abc import Iterator
from typing import NamedTuple

from ...english.quantities import Quantity
from .tree import SUBJECTS


class Token(NamedTuple):
    text: str
    lemma: str
    tag: str
    dep: str
    entity: str
    space: str
    head: int
    quantity: Quantity | None = None

    @property
    def lower(self) -> str:
        return self.text.lower()


Parse = tuple[Token, ...]


def below(parse: Parse, at: int, *deps: str) -> list[int]:
    """The places of a token's dependents, or of those with one of these labels."""
    return [n for n, token in enumerate(parse) if token.head == at != n and (token.dep in deps or not deps)]


def above(parse: Parse, at: int) -> Iterator[int]:
    while parse[at].head != at:
        yield (at := parse[at].head)


def has_subject(parse: Parse) -> bool:
    return any(token.dep in SUBJECTS for token in parse)


def attached(parse: Parse, at: int, head: int, dep: str, tag: str = "") -> Parse:
    """The parse with one token under another head, unless that would make a loop. A root is its own head."""
    if at in above(parse, head):
        return parse
    return *parse[:at], parse[at]._replace(head=head, dep=dep, tag=tag or parse[at].tag), *parse[at + 1 :]


def promoted(parse: Parse, at: int, dep: str) -> Parse:
    """The parse with a token in its head's place. The head becomes its `dep`."""
    old = parse[at].head
    is_root = parse[old].head == old
    changed = {n: parse[n]._replace(head=at) for n in below(parse, old)}
    changed[at] = parse[at]._replace(head=at if is_root else parse[old].head, dep=parse[old].dep)
    changed[old] = parse[old]._replace(head=at, dep=dep)
    return tuple(changed.get(n, token) for n, token in enumerate(parse))
