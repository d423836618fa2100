"""A text's formulas to its axioms, sentence by sentence."""

from dataclasses import dataclass, field

from ..logic.formula import Formula, conjuncts
from ..logic.translation import Translation
from ..logic.unicode import to_unicode
from ..logic.walk import symbols
from ..result import LeftOut
from .axioms import axiom
from .decidability import check_decidable
from .expressions import Construct, OutsideOwlError


@dataclass
class Source:
    """A sentence, with what it adds to the ontology and what it cannot."""

    text: str
    warnings: list[str]
    axioms: list[Construct] = field(default_factory=list)
    left_out: list[LeftOut] = field(default_factory=list)


def recognise(translation: Translation) -> list[Source]:
    """Where two axioms cannot stand together in OWL, the earlier one stays."""
    sources = [Source(text, translation.warnings(index)) for index, text in enumerate(translation.argument.sentences)]
    stated = [(index, part) for index, formula in enumerate(translation.formulas) for part in conjuncts(formula)]
    implied = [(_origin(postulate, translation), postulate) for postulate in translation.postulates]
    accepted: list[Construct] = []
    for index, formula in [*stated, *implied]:
        try:
            found = axiom(formula, witness=f"thing{len(accepted) + 1}")
            check_decidable([*accepted, found])
        except OutsideOwlError as error:
            sources[index].left_out.append(LeftOut(formula=to_unicode(formula), reason=str(error)))
        else:
            accepted.append(found)
            sources[index].axioms.append(found)
    return sources


def _origin(postulate: Formula, translation: Translation) -> int:
    """The sentence whose words guarantee a postulate: the first to share the most symbols with it."""
    shared = [len({*symbols(postulate)} & {*symbols(formula)}) for formula in translation.formulas]
    return shared.index(max(shared))
