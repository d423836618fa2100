"""What a model takes the names to be, though no sentence says so."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from ..english.words import content_stems
from ..logic.formula import Atom, Formula, Func, LogicError
from ..logic.parser import parse
from ..logic.translation import Translation, gloss_phrase, uses
from ..logic.walk import symbols
from ..solver import satisfiable

_MAX_PROPOSED = 16
_EVIDENT = frozenset(content_stems("person people human individual place city country thing"))  # from a name alone


def parsed(texts: Sequence[str]) -> Iterator[Formula]:
    for text in texts[:_MAX_PROPOSED]:
        with suppress(LogicError):
            yield parse(text)


def with_types(translation: Translation, types: Sequence[str]) -> Translation:
    """That Ann is a person, or that the old lamp is a lamp, may be assumed. That she is a member is only likely."""
    known = uses(translation.formulas)
    for fact in parsed(types):
        match fact:
            case Atom(name, (Func(args=()) as thing,)) if (
                thing.name in known and len(getattr(known.get(name), "args", ())) == 1
            ):
                kind, called = (set(content_stems(gloss_phrase(translation.gloss(each)))) for each in (fact, thing))
            case _:
                continue
        with suppress(LogicError):
            if translation.conclusion == fact or not satisfiable(
                [*translation.premises, *translation.postulates, fact]
            ):
                continue
            if kind <= _EVIDENT | called:
                translation = replace(translation, postulates=(*translation.postulates, fact))
            elif name not in symbols(translation.conclusion):
                translation = replace(translation, likely=(*translation.likely, fact))
    return translation
