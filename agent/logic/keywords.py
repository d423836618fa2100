"""Formula tree to the ASCII notation of keywords, for models that lack the logic symbols or spend tokens on them."""

from .formula import And, Compare, Exists, ForAll, Formula, Iff, Implies, Not, Or, Xor
from .unicode import to_unicode

_WORDS = {And: "and", Or: "or", Xor: "xor", Implies: "->", Iff: "<->"}


def to_keywords(formula: Formula) -> str:
    match formula:
        case Not(Compare() as body):
            return f"not ({to_keywords(body)})"
        case Compare():
            return to_unicode(formula).replace("≤", "<=").replace("≥", ">=")
        case Not(body):
            return f"not {_operand(body)}"
        case ForAll(var, body) | Exists(var, body):
            return f"{'all' if isinstance(formula, ForAll) else 'exists'} {var.name} ({to_keywords(body)})"
        case And(parts) | Or(parts):
            return f" {_WORDS[type(formula)]} ".join(map(_operand, parts))
        case Implies(left, right) | Iff(left, right):
            sides = (to_keywords(side) if isinstance(side, And | Or) else _operand(side) for side in (left, right))
            return f" {_WORDS[type(formula)]} ".join(sides)
        case Xor(left, right):
            return f"{_operand(left)} xor {_operand(right)}"
    return to_unicode(formula)


def _operand(formula: Formula) -> str:
    return f"({to_keywords(formula)})" if type(formula) in _WORDS else to_keywords(formula)
