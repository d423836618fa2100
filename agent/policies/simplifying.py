"""A condition without idle parts, and with each denial on an atom."""

from ..logic.formula import And, Compare, Formula, Not, Or, Truth, conjoin, disjoin

ALWAYS, NEVER = Truth(True), Truth(False)
_NEGATED = {"<": "≥", "≤": ">", ">": "≤", "≥": "<"}


def simplified(formula: Formula, *, holds: bool = True) -> Formula:
    match formula:
        case Truth(value):
            return Truth(value == holds)
        case Not(body):
            return simplified(body, holds=not holds)
        case Compare(sign, left, right) if not holds:
            return Compare(_NEGATED[sign], left, right)  # type: ignore[arg-type]
        case And(parts) | Or(parts):
            is_all = isinstance(formula, And) == holds
            kept = [each for part in parts if (each := simplified(part, holds=holds)) != Truth(is_all)]
            return Truth(not is_all) if Truth(not is_all) in kept else (conjoin if is_all else disjoin)(kept)
    return formula if holds else Not(formula)
