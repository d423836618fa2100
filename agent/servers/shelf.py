"""The policies that a server was started with, and those that a request brings."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import Unpack

from ..errors import InputError
from ..policies.editing import Edit, edited
from ..policies.files import with_edits
from ..policies.policy import Policy, PolicySettings
from ..runtime.reading import read_text

_REMEMBERED = 16  # documents, in memory only


class Shelf:
    def __init__(self, files: Sequence[Path] = (), **settings: Unpack[PolicySettings]) -> None:
        self.named = {each.stem: Policy(each, **settings) for each in files}
        if len(self.named) < len(files):
            raise InputError("Two policy files have the same name.")
        self._built = lru_cache(_REMEMBERED)(lambda document: Policy.build(document, **settings))
        self._texts = {each.stem: read_text(each) for each in files}
        self._edited = lru_cache(_REMEMBERED)(lambda policy, edits: Policy(edited(policy.rulebook, edits), **settings))

    def with_edits(self, name: str | None, document: str | None, edits: Sequence[Edit]) -> Policy:
        """The edits hold for this request alone."""
        policy = self.chosen(name, document)
        return self._edited(policy, tuple(edits)) if edits else policy

    def file(self, name: str | None, document: str | None, edits: Sequence[Edit]) -> str:
        """The text of its file, with the edits."""
        original = self.chosen(name, document)
        text = next((self._texts[each] for each, policy in self.named.items() if policy is original), "")
        return with_edits(self.with_edits(name, document, edits).rulebook, original.rulebook, text)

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
