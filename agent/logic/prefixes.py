"""SymPy's and Z3's connectives, which are written like predicates: `Implies(A, B)`."""

from collections.abc import Collection
from typing import Any

from lark import Token, Tree

from .formula import LogicError
from .syntax import Syntax

_OF_TWO = {"Implies": "IMPLIES", "Iff": "IFF", "Equivalent": "IFF", "Xor": "XOR", "Nand": "NAND", "Nor": "NOR"}
_OF_MANY = {"And": "AND", "Or": "OR"}


def read_prefix_connectives(syntax: Syntax, variables: Collection[str]) -> None:
    """Turns each into a bracket with its operator."""
    for tree in list(syntax.find_data("application")):
        name, *arguments = tree.children
        if not isinstance(name, Token) or name.type != "NAME":
            continue
        operands = [Tree("operand", [Tree("group", [each])]) for each in arguments]
        operator = _OF_MANY.get(name) or (_OF_TWO.get(name) if len(operands) == 2 else None)
        chain: list[Any]
        if name == "Not" and len(operands) == 1:
            chain = [Tree("operand", [Token("NOT", "¬"), *operands[0].children])]
        elif operator and operands:
            chain = [item for each in operands for item in (Token(operator, name), each)][1:]
        else:
            continue
        if any(_bare(each) in variables for each in arguments):
            raise LogicError(f'{name} is a connective. For a predicate, write "{name}" in double quotes')
        tree.data, tree.children = "group", [Tree("chain", chain)]


def _bare(argument: Any) -> str | None:
    """The name that is all of an argument."""
    while isinstance(argument, Tree) and len(argument.children) == 1:
        argument = argument.children[0]
    return str(argument) if isinstance(argument, Token) else None
