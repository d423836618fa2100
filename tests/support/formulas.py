"""One labelled corpus, and one generator, for the parser, printer and solver tests."""

from fractions import Fraction

from hypothesis import strategies as st

from nl2fol.logic.formula import (
    And,
    Arithmetic,
    Atom,
    Compare,
    Equal,
    Exists,
    ForAll,
    Func,
    Iff,
    Implies,
    Not,
    Number,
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
    # Numbers
    (["∀x (Age(x) > 18 → Votes(x))", "Age(kim) = 21"], "Votes(kim)", "valid"),
    (["∀x (Age(x) > 18 → Votes(x))", "Age(kim) = 18"], "Votes(kim)", "neither"),
    (["Age(tom) = 17"], "Age(tom) = 18", "refuted"),
    (["∀x ∀n (Aged(x, n) ∧ n >= 18 → Votes(x))", "Aged(kim, 18)"], "Votes(kim)", "valid"),
    (["∀x ∀n (Aged(x, n) ∧ n >= 18 → Votes(x))", "Aged(kim, 17.5)"], "Votes(kim)", "neither"),
    (["∀x ∀n (age(x) = n ∧ n < 3 → Free(x))", "age(kim) = 3"], "Free(kim)", "neither"),
    ([], "0.1 + 0.2 = 0.3 ∧ 1/3 * 3 = 1 ∧ 2 - 3 - 4 = -5 ∧ 2 + 3 × 4 = 14", "valid"),
    (["3 < crew < 5"], "crew = 4", "neither"),
    (["3 < crew < 5", "Integer(crew)"], "crew = 4", "valid"),
    (["temp(cellar) = -3"], "temp(cellar) > -2", "refuted"),
    ([], "∀n (n+1 > n)", "valid"),
    (["∃n (n > 2 ∧ Lucky(n))"], "Lucky(3)", "neither"),
    (["∀x (x = 101 ∨ x = 102 ∨ x = lobby)"], "101 ≠ 102", "valid"),
    (["Booked(101)", "Booked(lobby)"], "Booked(102)", "neither"),
    (["Says(ida, age(ugo) > 30)"], "age(ugo) > 30", "neither"),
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


def random_sum(rng, things, numbers, depth=2):
    if depth and rng.random() < 0.35:
        sign, left = rng.choice("+-*/"), random_sum(rng, things, numbers, depth - 1)
        factor = Number(Fraction(rng.choice([2, 4, -5])))
        return Arithmetic(sign, left, factor if sign in "*/" else random_sum(rng, things, numbers, depth - 1))
    measures = [Func(name, (rng.choice(things),)) for name in ("age", "size")]
    return rng.choice(
        [*measures, Func("limit"), Number(Fraction(rng.randint(-4, 12), rng.choice([1, 1, 2]))), *numbers]
    )


def random_formula(rng, things=(Func("a"), Func("b")), numbers=(), depth=3):  # noqa: B008
    """Linear arithmetic under quantifiers over individuals, and over the numbers of a relation."""
    kind = rng.choice(
        [Compare, Compare, Equal, Atom] + [Not, And, Or, Implies, Iff, ForAll, Exists, Number] * bool(depth)
    )
    if kind in (Compare, Equal):
        sides = random_sum(rng, things, numbers), random_sum(rng, things, numbers)
        return Compare(rng.choice("<≤>≥"), *sides) if kind is Compare else Equal(*sides)
    if kind is Atom:
        thing, score = rng.choice(things), random_sum(rng, things, numbers, 0)
        return rng.choice([Atom("P", (thing,)), Atom("Q", (thing,)), Atom("Scores", (thing, score))])
    if kind in (ForAll, Exists):
        return kind(var := Var(f"x{depth}"), random_formula(rng, (*things, var, var), numbers, depth - 1))
    if kind is Number:
        var = Var(f"n{depth}")
        fact, body = Atom("Scores", (rng.choice(things), var)), random_formula(rng, things, (*numbers, var), depth - 1)
        return rng.choice([ForAll(var, Implies(fact, body)), Exists(var, And((fact, body)))])
    parts = [random_formula(rng, things, numbers, depth - 1) for _ in range(1 if kind is Not else 2)]
    return kind(tuple(parts)) if kind in (And, Or) else kind(*parts)


def arithmetic_argument(rng):
    """The first premise only settles which symbols stand for numbers."""
    sorts = parse("age(a) + size(a) + limit < 100 ∧ (Scores(a, limit) ∨ ⊤)")
    return [sorts, *(random_formula(rng) for _ in range(rng.randint(1, 3)))], random_formula(rng)
