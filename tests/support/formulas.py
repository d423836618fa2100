"""One labelled corpus, and one generator, for the parser, printer and solver tests."""

from hypothesis import strategies as st

from nl2fol.logic.formula import (
    And,
    Atom,
    Equal,
    Exists,
    ForAll,
    Func,
    Iff,
    Implies,
    Not,
    Or,
    Quote,
    Truth,
    Var,
    Xor,
)
from nl2fol.logic.parser import parse
from nl2fol.logic.problem import Problem

CORPUS = [
    (["∀x (Otter(x) → Swims(x))", "Otter(pia)"], "Swims(pia)", "valid"),
    (["∀x (Otter(x) → Swims(x))", "Swims(pia)"], "Otter(pia)", "neither"),
    (["all x. (Otter(x) -> -Flies(x))", "Otter(Pia)"], "Flies(Pia)", "refuted"),
    (["forall x (Otter(x) -> Swims(x))"], "exists x (Otter(x) and Swims(x))", "neither"),
    (["Snows xor Thaws", "Snows"], "not Thaws", "valid"),
    (["Snows | Thaws", "Snows"], "~Thaws", "neither"),
    (["Open <-> Lit", "Lit"], "Open", "valid"),
    (["∀x ∃y Opens(y, x)"], "∃y ∀x Opens(y, x)", "neither"),
    (["∃y ∀x Opens(y, x)"], "∀x ∃y Opens(y, x)", "valid"),
    (["boss(ugo) = ida", "Strict(ida)"], "Strict(boss(ugo))", "valid"),
    (["Tall(ugo)", "¬Tall(ida)"], "ugo ≠ ida", "valid"),
    (["Lit", "¬Lit"], "Open", "inconsistent"),
    ([], "Lit ∨ ¬Lit", "valid"),
    (["distinct(par)", '∀x (distinct(x) → "a) (assert false"(x))'], '"a) (assert false"(par)', "valid"),
    (["Größer(zoë)"], "Grosser(zoe)", "neither"),
    # What is said is opaque.
    (["Says(ida, Wet(road))"], "Wet(road)", "neither"),
    (["Says(ida, P)", "P", "Q"], "Says(ida, Q)", "neither"),
    (["Says(ida, P ∧ Q)"], "Says(ida, Q ∧ P)", "neither"),
    (["Says(ida, ∀x Wet(x))"], "Says(ida, ∀y Wet(y))", "valid"),
    (["Says(ida, Wet(road))", "∀p (Says(ida, p) → p)"], "Wet(road)", "valid"),
    (["Says(ida, ¬Wet(road))", "∀x (Says(ida, x) → True(x))"], "Wet(road)", "refuted"),
    (["Says(ida, Says(ugo, P))", "∀x ∀p (Says(x, p) → p)"], "P", "valid"),
    (["∀x Believes(x, Wise(x))"], "Believes(ugo, Wise(ugo))", "valid"),
    (["Believes(ida, Brave(zorro))", "zorro = diego"], "Believes(ida, Brave(diego))", "neither"),
]


def problem(premises, conclusion):
    return Problem.of([parse(premise) for premise in premises], parse(conclusion))


def terms(variables):
    simple = st.sampled_from([Func("a"), Func("b"), *map(Var, variables), *map(Var, variables)])
    return st.one_of(simple, simple, simple, simple.map(lambda term: Func("f", (term,))))


@st.composite
def formulas(draw, variables=(), depth=3, quotes=False):
    """Closed, well-sorted formulas."""
    term, smaller = terms(variables), formulas(variables, depth - 1, quotes)
    kinds = ["unary", "unary", "binary", "proposition", "equal"]
    if depth:
        kinds += [Not, And, Or, Xor, Implies, Iff, ForAll, Exists, ForAll, Exists, Truth] + [Quote] * quotes
    kind = draw(st.sampled_from(kinds))
    if kind in (ForAll, Exists):
        name = draw(st.sampled_from("xyz"))
        return kind(Var(name), draw(formulas((*variables, name), depth - 1, quotes)))
    if kind in (And, Or):
        return kind(tuple(draw(st.lists(smaller, min_size=2, max_size=3))))
    if kind in (Xor, Implies, Iff):
        return kind(draw(smaller), draw(smaller))
    return {
        Not: lambda: Not(draw(smaller)),
        Truth: lambda: Truth(draw(st.booleans())),
        Quote: lambda: Atom("Says", (draw(term), Quote(draw(smaller)))),
        "unary": lambda: Atom(draw(st.sampled_from("PQ")), (draw(term),)),
        "binary": lambda: Atom("R", (draw(term), draw(term))),
        "proposition": lambda: Atom(draw(st.sampled_from("AB"))),
        "equal": lambda: Equal(draw(term), draw(term)),
    }[kind]()


arguments = st.tuples(st.lists(formulas(), max_size=3), formulas())
