"""And, or, neither and nor, between phrases of any kind."""

from collections.abc import Callable, Sequence

from ..meaning import Denied, Meaning, denied, joined
from ..syntax.tree import Word, in_order

JOINING = ("conj", "cc", "preconj", "punct")
_CORRELATIVES = ("either", "neither", "both")


def conjuncts_of(word: Word) -> list[Word]:
    return in_order([word, *(each for child in word.all("conj") for each in conjuncts_of(child))])


def is_joining(word: Word) -> bool:
    """Is it part of the coordination, and so no part of the phrase that it hangs from?"""
    correlates = (
        word.lower in _CORRELATIVES and not word.children and word.dep not in ("nsubj", "dobj", "pobj", "attr", "det")
    )
    return word.dep in JOINING or correlates or (word.is_punctuation and not word.children)


def alone(word: Word) -> Word:
    """A conjunct without the next ones."""
    return word.with_children(child for child in word.children if not is_joining(child))


def coordinate(members: Sequence[Word], meaning: Callable[[Word], Meaning], around: Sequence[Word] = ()) -> Meaning:
    """Join the members' meanings. The words before each member, not the tree, settle the grouping.

    `around` holds further words whose children may belong to the coordination.
    """
    if len(members) == 1:
        return meaning(members[0])
    marks = {
        child
        for word in (*members, *around)
        for child in word.children
        if is_joining(child) or child.lower in _CORRELATIVES
    }
    starts = [-1.0, *(member.place for member in members)]
    leads = [
        [mark.lower for mark in in_order(list(marks)) if start < mark.place < member.place and mark.dep != "conj"]
        for start, member in zip(starts, members, strict=False)
    ]
    return _group(list(zip(leads, members, strict=True)), meaning)


def _group(items: list[tuple[list[str], Word]], meaning: Callable[[Word], Meaning]) -> Meaning:
    if len(items) == 1:
        return meaning(items[0][1])
    leads = [lead for lead, _ in items]
    words = {
        at: next((w for w in lead if w in ("or", "nor")), "and")
        for at, lead in enumerate(leads)
        if at and set(lead) - {","}
    }
    # In "A, B, or C", a bare comma means what the next conjunction means.
    listed = {
        at: next((words[n] for n in sorted(words) if n > at), "and") for at in range(1, len(items)) if at not in words
    }
    joins = words | listed
    kinds = set(joins.values())
    set_off = [at for at in words if "," in leads[at]]
    if len(kinds) > 1 and set_off:
        loosest = joins[set_off[-1]]
    elif "neither" in leads[0] and "or" not in kinds and "nor" in kinds:
        loosest = "nor"
    elif "either" not in leads[0] and any(
        joins[at] == "and" and {"either", "neither"} & set(leads[at]) for at in joins
    ):
        loosest = "and"
    else:
        loosest = next(kind for kind in ("or", "nor", "and") if kind in kinds)
    cuts = sorted(at for at in joins if joins[at] == loosest and (len(kinds) == 1 or not set_off or "," in leads[at]))
    groups = [items[start:end] for start, end in zip([0, *cuts], [*cuts, len(items)], strict=True)]
    parts = [_group(group, meaning) for group in groups]
    if loosest == "nor":  # "does not sing, nor dance" leaves the first negation to the verb.
        return (
            joined("and", map(denied, parts))
            if "neither" in leads[0] or not isinstance(parts[0], Denied)
            else joined("and", [parts[0], *map(denied, parts[1:])])
        )
    return joined("or", parts) if loosest == "or" else joined("and", parts)
