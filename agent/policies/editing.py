"""A person's changes to a policy's rules, in English or in logic."""

import re
from collections.abc import Sequence
from contextlib import suppress

from pydantic import BaseModel, ConfigDict, Field

from ..errors import InputError
from ..logic.translation import require_text
from ..logic.unicode import to_unicode
from ..runtime.store import digest
from ..runtime.watching import checkpoint
from .drafting import drafted
from .passages import read_passages
from .review import reviewed
from .rulebook import Rule, Rulebook

MAX_EDITS, _MAX_EDIT_LENGTH = 200, 2_000
_LOOKS_LIKE_LOGIC = r"[→↔∧∨¬⊕]|->|^\S+$|\w_\w"


class Edit(BaseModel):
    """Adds a rule, or with `rule` replaces that one, or with no `text` removes it."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    text: str = Field(max_length=_MAX_EDIT_LENGTH)
    rule: str | None = None  # its id
    passage: str | None = None  # the untranslated one that the new rule is for


def edited(book: Rulebook, edits: Sequence[Edit]) -> Rulebook:
    for number, edit in enumerate(edits, 1):
        require_text(edit.text, "An edit")
        book = _with(book, edit, f"edit {number}")
    return reviewed(book)


def _with(book: Rulebook, edit: Edit, place: str) -> Rulebook:
    old = next((each for each in book.rules if each.id == edit.rule), None)
    if edit.rule and not old:
        raise InputError(f"In {place}: the rule that it changes is not in the policy. Undo that edit.")
    if not edit.text.strip():
        return book.with_changes(rules=[each for each in book.rules if each is not old])
    first = Rule(id=f"u{digest(edit.text, len(book.rules))[:6]}", formula="", source=edit.passage or "")
    if _is_logic(edit.text.strip(), book):
        formula = to_unicode(book.parsed(edit.text, place))
        new, replaced = [(old or first).model_copy(update={"formula": formula})], [old] if old else []
    else:  # A passage may give several rules, such as a grant and the refusal past its limit.
        written, name = _from_english(edit.text, book, place), (old or first).id.partition("-")[0]
        replaced = [each for each in book.rules if old and each.id.partition("-")[0] == name]
        new = [
            each.model_copy(update={"id": f"{name}-{at + 1}" if at else name, "section": (old or first).section})
            for at, each in enumerate(written.rules)
        ]
        book = book.with_changes(variables=list((book.by_name | written.by_name).values()))
    new = [each.model_copy(update={"is_edited": True}) for each in new]
    at = book.rules.index(replaced[0]) if replaced else len(book.rules)
    rules = [*book.rules[:at], *new, *(each for each in book.rules[at:] if each not in replaced)]
    remarks = [each for each in book.remarks if (each.kind, each.source) != ("untranslated", edit.passage)]
    return book.with_changes(rules=rules, remarks=remarks)


def _is_logic(text: str, book: Rulebook) -> bool:
    with suppress(InputError):
        book.parsed(text, "")
        return True
    return bool(re.search(_LOOKS_LIKE_LOGIC, text))


def _from_english(text: str, book: Rulebook, place: str) -> Rulebook:
    """All of the text must become rules. A sentence that was passed over might have limited them."""
    written = drafted("", read_passages(text)[1], checkpoint, beside=book)
    unread = next((each for each in written.remarks if each.kind in ("untranslated", "no rule")), None)
    if unread or not written.rules:
        source = unread.source if unread else text.strip()
        raise InputError(f"In {place}: no rule could be made of “{source}”. Try the form “We will … if you …”.")
    return written
