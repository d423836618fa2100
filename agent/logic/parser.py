"""Text to formula tree."""

import re
from collections.abc import Iterator
from fractions import Fraction
from itertools import pairwise
from typing import Any, cast

from lark import Token, Tree

from .arithmetic import MAX_DIGITS, numeral
from .formula import (
    TRUTH_PREDICATE,
    And,
    Arithmetic,
    Atom,
    Compare,
    Equal,
    Exists,
    ForAll,
    Formula,
    Func,
    Iff,
    Implies,
    Inequality,
    LogicError,
    Not,
    Number,
    Operator,
    Or,
    Quote,
    Term,
    Truth,
    Var,
    Xor,
)
from .prefixes import read_prefix_connectives
from .syntax import Syntax, read_syntax, tokens
from .walk import nodes, variable_names

MAX_DEPTH = 100
JUXTAPOSED = re.compile(r"([A-Z])([a-z]{1,4})")  # Gx, Lxy

Bound = frozenset[str]

_LOOSEST_FIRST = (("IFF",), ("IMPLIES", "IMPLIED"), ("XOR",), ("OR", "VEE", "NOR"), ("AND", "NAND"))
_NEED_BRACKETS = ("IMPLIED", "NOR", "NAND")  # No convention says how these chain.
_RELATING = ("EQUAL", "UNEQUAL", "INEQUALITY")
_SPELLINGS = {"<=": "≤", "⩽": "≤", ">=": "≥", "⩾": "≥", "−": "-", "×": "*", "÷": "/"}
_NUMERAL = re.compile(r"(?:0|[1-9][0-9]*)(?:\.[0-9]+)?")


def parse(text: str, *, textbook: bool = False) -> Formula:
    """Read a formula in any of the notations, or a mix of them. With `textbook`, `Lxy` is `L(x, y)`."""
    syntax = read_syntax(text)
    read_prefix_connectives(syntax, {name for token in tokens(syntax) for name in _bound_by(token)})
    for tree in list(syntax.iter_subtrees()) if textbook else ():
        match tree:
            case Tree(data="application", children=[Token(type="NAME") as name]):
                if found := JUXTAPOSED.fullmatch(name) if name != "True" and name != "False" else None:
                    tree.children = [Token("NAME", found[1]), *(_alone(_named(letter)) for letter in found[2])]
            case Tree(data="operand", children=[*prefixes, Tree() as primary]):
                # In a textbook, the last x of `∀xDx → Mx` is free.
                if any(each.type == "BINDER" and each[-1] not in ".:" for each in cast("list[Token]", prefixes)):
                    tree.children[-1] = Tree[Token]("group", [_alone(primary)])
    return _chain(syntax.children, frozenset(), 0)


def _named(name: str, *arguments: Syntax) -> Syntax:
    return Tree("application", [Token("NAME", name), *arguments])


def _alone(primary: Syntax) -> Syntax:
    return Tree("chain", [Tree("operand", [primary])])


def _deeper(depth: int) -> int:
    if depth >= MAX_DEPTH:
        raise LogicError(f"the formula is nested more than {MAX_DEPTH} deep")
    return depth + 1


def _chain(items: list[Any], bound: Bound, depth: int) -> Formula:
    """Build operands and the operators between them."""
    items = _widen_scope(items, bound)
    for operator, *others in _LOOSEST_FIRST:
        cuts = [index for index in range(1, len(items), 2) if items[index].type in (operator, *others)]
        if not cuts:
            continue
        depth = _deeper(depth)
        if unusual := next((items[cut] for cut in cuts if items[cut].type in _NEED_BRACKETS), None):
            if len(cuts) > 1:
                raise LogicError(f"“{unusual}” stands in a chain. Put brackets around the two parts that it joins")
            left, right = _chain(items[: cuts[0]], bound, depth), _chain(items[cuts[0] + 1 :], bound, depth)
            both = (left, right)
            return Implies(right, left) if operator == "IMPLIES" else Not(And(both) if operator == "AND" else Or(both))
        if operator in ("AND", "OR"):
            spans = zip([-1, *cuts], [*cuts, len(items)], strict=True)
            parts = tuple(_chain(items[start + 1 : end], bound, depth) for start, end in spans)
            return And(parts) if operator == "AND" else Or(parts)
        left, right = _chain(items[: cuts[0]], bound, depth), _chain(items[cuts[0] + 1 :], bound, depth)
        return (
            Iff(left, right) if operator == "IFF" else Xor(left, right) if operator == "XOR" else Implies(left, right)
        )
    return _operand(items[0].children, bound, depth)


def _widen_scope(items: list[Any], bound: Bound) -> list[Any]:
    """`∀x P(x) → Q(x)`: a quantifier without brackets takes the rest of the chain if that uses its variable."""
    for index in range(0, len(items) - 1, 2):
        *prefixes, primary = items[index].children
        if isinstance(primary, Tree) and primary.data == "group":
            continue
        for place, prefix in enumerate(prefixes):
            names = set(_bound_by(prefix)) - bound
            if names and any(names & _unbound_names(later) for later in items[index + 2 :: 2]):
                innermost = max(at for at, each in enumerate(prefixes) if at >= place and each.type == "BINDER")
                first = Tree("operand", [*prefixes[innermost + 1 :], primary])
                rest: Syntax = Tree("group", [Tree("chain", [first, *items[index + 1 :]])])
                return [*items[:index], Tree("operand", [*prefixes[: innermost + 1], rest])]
    return items


def _bound_by(prefix: Token) -> list[str]:
    if prefix.type != "BINDER":
        return []
    return re.findall(r"\w+", re.sub(r"^(?:\(E|\(?\s*[∀∃]|\w+\s)", "", prefix))


def _unbound_names(operand: Syntax) -> set[str]:
    found = tokens(operand)
    names = {piece for token in found if token.type in ("NAME", "VEE") for piece in re.split(r"[-+]", token)}
    return names - {name for token in found for name in _bound_by(token)}


def _operand(parts: list[Any], bound: Bound, depth: int) -> Formula:
    first, *rest = parts
    if len(rest) == 1 and first.type == "MINUS" and _is_relation(rest[0]) and _is_minus_sign(rest[0].children):
        return _relation([first, *rest[0].children], bound, depth)
    if rest and first.type != "BINDER":
        return Not(_operand(rest, bound, _deeper(depth)))
    if rest:
        names = _bound_by(first)
        body = _operand(rest, bound | set(names), _deeper(depth + len(names) - 1))
        if "!" in first:
            return _exactly_one(names, body, bound)
        is_existential = re.match(r"\(E|\(?\s*∃|(?i:exist|some)", first)
        for name in reversed(names):
            body = Exists(Var(name), body) if is_existential else ForAll(Var(name), body)
        return body
    if isinstance(first, Token):
        return Truth(first.type == "TOP")
    if first.data == "group":
        return _chain(first.children[0].children, bound, _deeper(depth))
    if first.data == "relation":
        return _relation(first.children, bound, depth)
    term = _application(first, bound, depth)
    if isinstance(term, Var):  # ∀p (Says(al, p) → p)
        return Atom(TRUTH_PREDICATE, (term,))
    if term.name in ("true", "false", "True", "False") and not term.args and first.children[0].type == "NAME":
        return Truth(term.name.lower() == "true")
    return Atom(term.name, term.args)


def _exactly_one(names: list[str], body: Formula, bound: Bound) -> Formula:
    """Something is the one and only thing of which the body holds."""
    if len(names) > 1:
        raise LogicError("∃! takes one variable")
    taken = {*bound, *names, *(each.name for each in nodes(body) if isinstance(each, Var | Func))}
    one, other = Var(next(name for name in variable_names() if name not in taken)), Var(names[0])
    return Exists(one, ForAll(other, Iff(body, Equal(other, one))))


def _is_relation(primary: Any) -> bool:
    return isinstance(primary, Tree) and primary.data == "relation"


def _is_minus_sign(items: list[Any]) -> bool:
    """Before `-x = y` the dash is NLTK's negation. Beside a numeral, and in arithmetic, it is a sign."""
    return any(map(_is_numeral, items)) or any(
        isinstance(i, Token) and i.type not in ("EQUAL", "UNEQUAL") for i in items
    )


def _is_name(item: Any) -> bool:
    return isinstance(item, Tree) and item.data == "application" and getattr(item.children[0], "type", "") == "NAME"


def _is_numeral(item: Any) -> bool:
    return _is_name(item) and len(item.children) == 1 and bool(_NUMERAL.fullmatch(item.children[0]))


def _relation(items: list[Any], bound: Bound, depth: int) -> Formula:
    """`a < b ≤ c` is two comparisons."""
    cuts = [at for at, item in enumerate(items) if isinstance(item, Token) and item.type in _RELATING]
    if not cuts:
        raise LogicError("a sum stands where a formula should. Compare it with something, by = or <")
    is_numeric = _is_minus_sign(items) or any(
        re.search(r"\w\+\w", item.children[0]) for item in items if _is_name(item)
    )
    sides = [items[start + 1 : end] for start, end in pairwise([-1, *cuts, len(items)])]
    terms = [_sum(side, bound, depth, is_numeric) for side in sides]
    if any(items[cut].type == "INEQUALITY" for cut in cuts):
        terms = list(map(_as_number, terms))
    parts: list[Formula] = []
    for cut, (left, right) in zip(cuts, pairwise(terms), strict=True):
        if (sign := items[cut]).type == "INEQUALITY":
            parts.append(Compare(cast(Inequality, _SPELLINGS.get(sign, str(sign))), left, right))
        else:
            parts.append(Equal(left, right) if sign.type == "EQUAL" else Not(Equal(left, right)))
    return And(tuple(parts)) if len(parts) > 1 else parts[0]


def _sum(items: list[Any], bound: Bound, depth: int, is_numeric: bool) -> Term:
    items = [piece for item in items for piece in _pieces(item, bound, is_numeric)]
    signs = {at: _SPELLINGS.get(item, str(item)) for at, item in enumerate(items) if isinstance(item, Token)}
    for level in ("+-", "*/"):
        if cuts := [at for at, sign in signs.items() if sign in level and at and at - 1 not in signs]:
            left, right = (
                _as_number(_sum(side, bound, _deeper(depth), True))
                for side in (items[: cuts[-1]], items[cuts[-1] + 1 :])
            )
            return _operation(cast(Operator, signs[cuts[-1]]), left, right)
    if signs:
        term = _as_number(_sum(items[1:], bound, _deeper(depth), True))
        return Number(-term.value) if isinstance(term, Number) else Arithmetic("-", Number(Fraction()), term)
    (primary,) = items
    if primary.data == "group":
        return _argument(primary.children[0], bound, _deeper(depth), is_numeric)
    if not _is_numeral(primary):
        return _application(primary, bound, depth)
    if len(primary.children[0]) > MAX_DIGITS:
        raise LogicError(f"a numeral has more than {MAX_DIGITS} digits. As a name, put it in double quotes")
    digits = str(primary.children[0])
    return Number(Fraction(digits), digits * (digits != numeral(Fraction(digits))))


def _operation(sign: Operator, left: Term, right: Term) -> Term:
    """`1/3` is how that number is written."""
    if sign == "/" and isinstance(left, Number) and isinstance(right, Number) and right.value:
        value = left.value / right.value
        if numeral(value) == f"{left.value}/{right.value}":
            return Number(value)
    return Arithmetic(sign, left, right)


def _as_number(term: Term) -> Term:
    if isinstance(term, Quote):
        raise LogicError("a formula stands where a number should")
    if isinstance(term, Func) and not term.args and term.name[0].isdigit():
        raise LogicError(f"{term.name} is not a plain number. Leave out units, and write a date as in 20250131")
    return term


def _pieces(item: Any, bound: Bound, is_numeric: bool) -> Iterator[Any]:
    """A name may hold + and -, so `x+1` is one token. It is a sum where its pieces leave no doubt."""
    name, *arguments = item.children if _is_name(item) else [""]
    pieces = re.split(r"([-+])", name)
    words = pieces[::2]
    is_plain = [word in bound or bool(_NUMERAL.fullmatch(word)) for word in words]
    if is_numeric:
        is_sum = "+" in name or any(is_plain) or any(len(word) == 1 for word in words)
    else:
        is_sum = all(is_plain) and ("+" in name or not bound.isdisjoint(words))
    is_whole = all(words[:-1]) and (words[-1] or len(arguments) == 1)
    if len(pieces) == 1 or not (is_sum and is_whole) or re.fullmatch(r"\d+-\d\d-\d+", name):
        yield item
        return
    yield from (Token("OPERATOR", piece) if at % 2 else _named(piece) for at, piece in enumerate(pieces[:-1]))
    yield _named(words[-1], *arguments) if words[-1] else Tree("group", arguments)


def _application(syntax: Any, bound: Bound, depth: int) -> Var | Func:
    token, *arguments = syntax.children
    if token.type != "QUOTED_NAME" and token.value in bound and not arguments:
        return Var(token.value)
    name = re.sub(r"\\(.)", r"\1", token[1:-1]) if token.type == "QUOTED_NAME" else token.value
    return Func(name, tuple(_argument(argument, bound, _deeper(depth)) for argument in arguments))


def _argument(chain: Any, bound: Bound, depth: int, is_numeric: bool = False) -> Term:
    """A term, or else a quoted formula."""
    *prefixes, primary = chain.children[0].children
    if len(chain.children) == 1 and isinstance(primary, Tree) and all(each.type == "MINUS" for each in prefixes):
        items = primary.children if _is_relation(primary) else [primary]
        if not any(isinstance(item, Token) and item.type in _RELATING for item in items):
            is_numeric = is_numeric or _is_minus_sign(items)
            if is_numeric or (primary.data == "application" and not prefixes):
                return _sum([*prefixes, *items], bound, depth, is_numeric)
    return Quote(_chain(chain.children, bound, depth))
