"""What every comparison means: taller than is transitive, and never mutual."""

import re
from collections.abc import Iterator

from ..logic.formula import Atom, Not, Var
from ..logic.translation import Translation, uses
from .link import Link

_COMPARISON = re.compile(r"\{0\} (?:is )?(?:\w+ )?(?:(?:\w+er|more|less|fewer|worse)(?: \w+)? than|before|after) \{1\}")
_NO_COMPARISON = re.compile(
    r"other than|rather than|(?:right|just|immediately|directly|named|looks?|runs?) (?:before|after)"
)


def comparison_links(translation: Translation) -> Iterator[Link]:
    x, y, z = map(Var, "xyz")
    for name, use in uses(translation.formulas).items():
        gloss = translation.gloss(use)
        if isinstance(use, Atom) and _COMPARISON.fullmatch(gloss) and not _NO_COMPARISON.search(gloss):
            yield Link((Atom(name, (x, y)), Atom(name, (y, z))), (Atom(name, (x, z)),))
            yield Link((Atom(name, (x, y)),), (Not(Atom(name, (y, x))),))
