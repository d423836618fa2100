"""Z3's verdict on a problem.

Usage: python -m tests.support.second_opinion SEED COUNT
It compares cvc5 with Z3 on random problems with arithmetic, and exits with 1 if they disagree.
"""

import operator
import random
import sys
from collections import Counter

import z3

from nl2fol.logic import formula as f
from nl2fol.logic.problem import Problem
from nl2fol.logic.unicode import to_unicode
from nl2fol.logic.walk import children
from nl2fol.solver import decide
from tests.support.formulas import arithmetic_argument

SIGNS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}
SIGNS |= {"<": operator.lt, "≤": operator.le, ">": operator.gt, "≥": operator.ge}
NUMERIC = ("age", "size", "limit")
THING = z3.DeclareSort("Thing")
Z3_CONNECTIVES = {f.Not: z3.Not, f.And: z3.And, f.Or: z3.Or, f.Xor: z3.Xor, f.Implies: z3.Implies}


def to_z3(node):
    """Written apart from the exporter, so that the two cannot share a fault."""
    parts = [to_z3(child) for child in children(node)]
    match node:
        case f.Var(name):
            return z3.Real(name) if name.startswith("n") else z3.Const(name, THING)
        case f.Number(value):
            return z3.RealVal(str(value))
        case f.Arithmetic(sign) | f.Compare(sign):
            return SIGNS[sign](*parts)
        case f.Func(name) | f.Atom(name):
            result = z3.BoolSort() if isinstance(node, f.Atom) else z3.RealSort() if name in NUMERIC else THING
            return z3.Function(name, *(part.sort() for part in parts), result)(*parts)
        case f.Truth(value):
            return z3.BoolVal(value)
        case f.ForAll(var) | f.Exists(var):
            return (z3.ForAll if isinstance(node, f.ForAll) else z3.Exists)([to_z3(var)], *parts)
        case f.Equal() | f.Iff():
            return parts[0] == parts[1]
    return Z3_CONNECTIVES[type(node)](*parts)


def z3_status(premises, conclusion):
    answers = []
    for goal in (f.Not(conclusion), conclusion):
        solver = z3.Solver()
        solver.set(timeout=500)
        solver.add([to_z3(formula) for formula in [*premises, goal]])
        answers.append(str(solver.check()))
    table = {
        "unsat sat": "valid",
        "sat unsat": "refuted",
        "sat sat": "neither",
        "unsat unsat": "inconsistent",
    }
    return table.get(" ".join(answers), "unknown")


def compared(seed, count):
    """How often each pair of verdicts comes up, and the problems on which they differ."""
    rng, pairs, disputed = random.Random(seed), Counter(), []
    for _ in range(count):
        premises, conclusion = arithmetic_argument(rng)
        pair = str(decide(Problem.of(premises, conclusion), 1).status), z3_status(premises, conclusion)
        pairs[pair] += 1
        if "unknown" not in pair and pair[0] != pair[1]:
            disputed.append([*map(to_unicode, [*premises, conclusion]), pair])
    return pairs, disputed


if __name__ == "__main__":
    pairs, disputed = compared(*map(int, sys.argv[1:]))
    print(pairs, *disputed, sep="\n")
    sys.exit(bool(disputed))
