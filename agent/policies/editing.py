"""A person's changes to a policy's rules, in English or in logic."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain, count

from pydantic import BaseModel, ConfigDict, Field

from ..errors import InputError
from ..logic.formula import Implies, Not, conjoin, conjuncts, negate
from ..logic.parser import parse
from ..logic.translation import require_text
from ..logic.unicode import to_unicode
from ..runtime.store import digest
from ..runtime.watching import checkpoint
from ..solver import satisfiable
from .drafting import drafted
from .passages import read_passages
from .review import reviewed
from .rulebook import Rule, Rulebook
from .simplifying import ALWAYS, simplified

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
    first = old or Rule(id=f"u{digest(edit.text, edit.passage)[:6]}", formula="", source=edit.passage or "")
    if not old and any(each.id == first.id for each in book.rules):
        raise InputError(f"In {place}: that rule was already added.")
    if _is_logic(edit.text.strip(), book):
        new, replaced = [first.model_copy(update={"formula": to_unicode(book.parsed(edit.text, place))})], [first]
    else:
        replaced = _made_of_its_source(old, book, place) if old else []
        written = _from_english(edit.text, first.section, book, place)
        ids = chain((each.id for each in replaced or [first]), _further_ids(first, book))
        new = [each.model_copy(update={"id": name}) for each, name in zip(written.rules, ids, strict=False)]
        book = book.with_changes(variables=list((book.by_name | written.by_name).values()))
    new = [each.model_copy(update={"is_edited": True}) for each in new]
    at = book.rules.index(replaced[0]) if old else len(book.rules)
    before = book.rules[:at] if old else [_excepting(each, new, book) for each in book.rules]
    rules = [*before, *new, *(each for each in book.rules[at:] if each not in replaced)]
    remarks = [each for each in book.remarks if (each.kind, each.source) != ("untranslated", edit.passage)]
    return book.with_changes(rules=rules, remarks=remarks)


def _further_ids(first: Rule, book: Rulebook) -> Iterator[str]:
    taken = {each.id for each in book.rules}
    return (name for number in count(2) if (name := f"{first.id.partition('-')[0]}-{number}") not in taken)


def _made_of_its_source(rule: Rule, book: Rulebook, place: str) -> list[Rule]:
    """The rules that a new wording of its source replaces, such as a grant and the refusal past its limit.

    Where the source alone does not give them, they hold a condition from elsewhere, which a new wording would lose.
    """
    formulas = {parse(each.formula) for each in _drafted(rule.source, rule.section, book).rules}
    found = [each for each in book.rules if book.formulas[each.id] in formulas]
    if rule not in found or formulas != {book.formulas[each.id] for each in found}:
        raise InputError(f"In {place}: this rule says more than its passage does alone, so mend it in logic.")
    return found


def _excepting(rule: Rule, added: Sequence[Rule], book: Rulebook) -> Rule:
    """An added refusal is an exception to a rule that grants the same thing."""
    formula = book.formulas[rule.id]
    given, then = (formula.left, formula.right) if isinstance(formula, Implies) else (ALWAYS, formula)
    cases = [
        each.left
        for each in (parse(own.formula) for own in added)
        if isinstance(each, Implies) and isinstance(each.right, Not) and each.right.body in conjuncts(then)
    ]
    if not (cases := [each for each in cases if satisfiable([given, each]) is not False]):
        return rule
    narrowed = Implies(simplified(conjoin([given, *map(negate, cases)])), then)
    return rule.model_copy(update={"formula": to_unicode(narrowed), "is_edited": True})


def _is_logic(text: str, book: Rulebook) -> bool:
    with suppress(InputError):
        book.parsed(text, "")
        return True
    return bool(re.search(_LOOKS_LIKE_LOGIC, text))


def _drafted(text: str, section: str, book: Rulebook) -> Rulebook:
    """A heading such as "For members" is a condition of the rules below it."""
    passages = [replace(each, heading=section) for each in read_passages(text)[1]]
    return drafted("", passages, checkpoint, beside=book)


def _from_english(text: str, section: str, book: Rulebook, place: str) -> Rulebook:
    """All of the text must become rules. A sentence that was passed over might have limited them."""
    written = _drafted(text, section, book)
    unread = next((each for each in written.remarks if each.kind in ("untranslated", "no rule")), None)
    if unread or not written.rules:
        source = unread.source if unread else text.strip()
        raise InputError(f"In {place}: no rule could be made of “{source}”. Try the form “We will … if you …”.")
    if {each.role for each in written.variables} <= {"fact", "must"}:
        raise InputError(
            f"In {place}: a requirement alone would limit no other rule. "
            "Put it into the rule that it limits, or write “We will not … if you …”."
        )
    return written
