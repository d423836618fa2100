"""The policies that a server was started with, and those that a request brings."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import Unpack

from ..errors import InputError
from ..policies.policy import Policy, PolicySettings

_REMEMBERED = 16  # documents, in memory only


class Shelf:
    def __init__(self, files: Sequence[Path] = (), **settings: Unpack[PolicySettings]) -> None:
        self.named = {each.stem: Policy(each, **settings) for each in files}
        if len(self.named) < len(files):
            raise InputError("Two policy files have the same name.")
        self._built = lru_cache(_REMEMBERED)(lambda document: Policy.build(document, **settings))

    def chosen(self, name: str | None, document: str | None) -> Policy:
        if name is None and document is None and len(self.named) == 1:
            return next(iter(self.named.values()))
        if (name is None) == (document is None):
            raise InputError("Give either the name of a policy, or a document.")
        if name is None:
            return self._built(document)
        if name not in self.named:
            raise InputError(f"There is no policy {name[:80]}. The server has: {', '.join(self.named) or 'none'}.")
        return self.named[name]
