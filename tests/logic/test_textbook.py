import random

import pytest

from nl2fol import InputError, prove
from nl2fol.logic.parser import parse
from nl2fol.logic.unicode import to_unicode
from tests.support.formulas import random_formula


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("(x)(Fx ⊃ (∃y)Lxy)", "∀x (F(x) → ∃y L(x, y))"),
        ("(x)(y)(Lxy ≡ ~Lyx)", "∀x ∀y (L(x, y) ↔ ¬L(y, x))"),
        ("(Ex)(Fx • Gx) v Ha", "∃x (F(x) ∧ G(x)) ∨ H(a)"),
        ("∃xGx", "∃x G(x)"),
        ("∀x. Fx → Gx", "∀x (F(x) → G(x))"),
        (r"$\forall x\, \left(\text{Cat}(x) \to \neg Dx\right)$", "∀x (Cat(x) → ¬D(x))"),
    ],
)
def test_textbook_formulas(written, read):
    assert to_unicode(parse(written, textbook=True)) == read


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("all v (P(v) v Q (v))", "∀v (P(v) ∨ Q(v))"),
        ("all x (f(x)+1 >= x-2*(x+3))", "∀x f(x) + 1 ≥ x - 2 * (x + 3)"),
        ("-a = b", "a ≠ b"),
        ("-5 = b", "-5 = b"),
        ("-(a < b)", "¬(a < b)"),
        ("a<-1", "a < -1"),
        ("Cases(covid-19, 2020-01-05) > 2.50", "Cases(covid-19, 2020-01-05) > 2.50"),
        ("Reads(gauge, -3, -Wet)", "Reads(gauge, -3, ⌜¬Wet⌝)"),
        (r"a \leq 2 \times b", "a ≤ 2 * b"),
    ],
)
def test_signs_and_names_are_told_apart(written, read):
    assert to_unicode(parse(written)) == read


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("Implies(And(hot, dry, Not(windy)), Or(fire, smoke))", "hot ∧ dry ∧ ¬windy → fire ∨ smoke"),
        ("Equivalent(open, Xor(a, b))", "open ↔ (a ⊕ b)"),
        ("ForAll([x, y], Implies(Owes(x, y), Exists(z, Pays(x, z))))", "∀x ∀y (Owes(x, y) → ∃z Pays(x, z))"),
        ("ForAll(x, Bird(x) -> Spring)", "∀x (Bird(x) → Spring)"),
        ("Says(una, Not(Late(bus)))", "Says(una, ⌜¬Late(bus)⌝)"),
        ("Exists(yeti)", "Exists(yeti)"),
        ('"Implies"(law, duty)', '"Implies"(law, duty)'),
        ("lit nand dark", "¬(lit ∧ dark)"),
        ("lit ↓ dark", "¬(lit ∨ dark)"),
        ("Lit ← On ∧ Wired", "On ∧ Wired → Lit"),
        ("lit <- on", "on → lit"),
        ("∃!x Mayor(x, y1)", "∃y ∀x (Mayor(x, y1) ↔ x = y)"),
    ],
)
def test_the_notations_of_other_tools(written, read):
    assert to_unicode(parse(written)) == read
    assert parse(read) == parse(written)


@pytest.mark.parametrize(
    ("written", "message"),
    [
        ("∀xFx → Gx", "x is free"),
        ("a nand b nand c", "brackets"),
        ("A ← B → C", "brackets"),
        ("∀x ∀y Implies(x, y)", "double quotes"),
    ],
)
def test_a_formula_that_could_be_misread_is_refused(written, message):
    with pytest.raises(InputError, match=message):
        prove([written], "Q")


def test_printed_arithmetic_reads_back():
    rng = random.Random(0)
    for formula in (random_formula(rng) for _ in range(300)):
        assert parse(to_unicode(formula)) == formula


@pytest.mark.parametrize(
    ("formula", "message"),
    [
        ("a = 2^3", "write the power as a product"),
        ("a + 1", "a sum stands where a formula should"),
        ("weight(box) > 20kg", "20kg is not a plain number"),
        ("due < 2025-01-31", "write a date as in 20250131"),
        ("a < " + "9" * 101, "more than 100 digits"),
        ("Wet(a) ∧ Wet(a) > 2", "sort error"),
        ("a = " + "1 + " * 3000 + "1", "nested more than"),
    ],
)
def test_bad_arithmetic_is_refused(formula, message):
    with pytest.raises(InputError, match=message):
        prove([], formula)


def test_the_notation_is_settled_for_the_whole_problem():
    result = prove(["∀x (Fx → Gx)", "Fa"], "Ga")
    assert result.verdict == "valid"
    assert result.warnings == ["Read in textbook notation: Fx is F(x)."]
    assert prove(["∃x Fx"], "∀x Fx").verdict == "fallacy"
    assert prove(["Hot -> On", "Hot"], "On").conclusion.formula == "On"


def test_a_flag_settles_what_is_ambiguous():
    assert "choose the textbook notation" in prove(["Fa", "a = b"], "Fb").warnings[0]
    assert prove(["Fa", "a = b"], "Fb", notation="textbook").verdict == "valid"
    assert "In premise 1, ∃x binds nothing." in prove(["∃x Fx"], "∀x Fx", notation="standard").warnings


@pytest.mark.parametrize("line", ["P ⊃ Q, ~Q ⊢ ~P", "∀x,y R(x, y); P /∴ R(a, b)", r"P \land Q \vdash Q", "⊢ P v ~P"])
def test_a_problem_in_one_line(line):
    assert prove([], line).verdict == "valid"


def test_a_counter_example_gives_the_numbers():
    result = prove(["∀x (pages(x) ≤ 25 → Taken(x))", "pages(memo) = 26"], "Taken(memo)")
    assert "The pages of memo is 26. 26 is more than 25." in result.counter_example.story


def test_numerals_that_are_names_keep_their_spelling():
    assert prove(["Runs(app, 1.10)"], "Runs(app, 1.1)").verdict == "fallacy"
    assert prove(["c = a+b", "-a = 1", "b = 2.50"], "c = 1.5").verdict == "valid"
    assert "PvQ was read as one name" in prove(["PvQ", "~P"], "Q").warnings[0]
