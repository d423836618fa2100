import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nl2fol.logic.formula import Atom, ForAll, Func, LogicError, Var
from nl2fol.logic.parser import parse
from nl2fol.logic.syntax import ParseError
from nl2fol.logic.unicode import to_unicode
from nl2fol.logic.walk import canonical, substitute
from tests.support.formulas import formulas, problem


@pytest.mark.parametrize(
    ("text", "printed"),
    [
        ("all x y. (R(x,y) -> -R(y,x))", "∀x ∀y (R(x, y) → ¬R(y, x))"),
        ("all x.P(x)", "∀x P(x)"),
        ("all x.exists y.R(x,y)", "∀x ∃y R(x, y)"),
        ("forall a (exists b (R(a, b) and not P(b)))", "∀a ∃b (R(a, b) ∧ ¬P(b))"),
        ("∀x,y [R(x,y) ⟷ R(y,x)].", "∀x ∀y (R(x, y) ↔ R(y, x))"),
        ("∀xP(x)", "∀x P(x)"),
        ("A & B | C => D <=> E", "((A ∧ B) ∨ C → D) ↔ E"),
        ("A -> B -> C", "A → (B → C)"),
        ("∀x P(x) → Q(x)", "∀x (P(x) → Q(x))"),
        ("∀x P(x) → Q(a)", "∀x P(x) → Q(a)"),
        ("∃x P(x) ∧ ∃x Q(x)", "∃x P(x) ∧ ∃x Q(x)"),
        ("a != f(b)", "a ≠ f(b)"),
        ("Co-wrote(o’neil, v2.1)", "Co-wrote(o’neil, v2.1)"),
        ("Exists(order) and Notable(android)", "Exists(order) ∧ Notable(android)"),
        ("Says(a, P(b) & Q)", "Says(a, ⌜P(b) ∧ Q⌝)"),
        ("true -> False", "⊤ → ⊥"),
    ],
)
def test_notations(text, printed):
    assert to_unicode(parse(text)) == printed


@given(formulas(quotes=True))
def test_printing_and_parsing_round_trip(formula):
    assert parse(to_unicode(formula)) == formula


@given(
    st.text(st.characters(codec="ascii", exclude_characters="\n"), min_size=1)
    | st.sampled_from(["or", "true", "x", "not-a"])
)
def test_any_name_round_trips(name):
    formula = ForAll(Var("x"), Atom(name, (Func(name), Var("x"))))
    assert parse(to_unicode(formula)) == formula


@given(st.text('∀∃¬∧∨→()[],.=-xyP "⌜', max_size=25))
def test_noise_parses_or_gets_an_error(text):
    try:
        formula = parse(text)
    except LogicError as error:
        assert "column" in str(error)  # noqa: PT017
    else:
        assert parse(to_unicode(formula)) == formula


def test_an_error_shows_the_place_and_what_was_expected():
    with pytest.raises(ParseError) as caught:
        parse("P(a) ∧ ∨ Q")
    assert (
        str(caught.value)
        == "expected a name, ¬, a quantifier or '(', but found '∨' at column 8:\n  P(a) ∧ ∨ Q\n         ^"
    )


@pytest.mark.parametrize(
    "text",
    [
        "(" * 5000 + "P" + ")" * 5000,
        "¬" * 5000 + "P",
        "P -> " * 3000 + "P",
        "f(" * 3000 + "a" + ")" * 3000,
        "P" * 30_000,
    ],
    ids=len,
)
def test_huge_formulas_are_refused_quickly(text):
    start = time.monotonic()
    with pytest.raises(LogicError, match=r"limit|deep"):
        parse(text)
    assert time.monotonic() - start < 5


@pytest.mark.parametrize(
    ("premise", "message"),
    [
        ("P(a) ∧ P(a, b)", "P takes 1 argument"),
        ("P(x)", "x is free"),
        ("∃b (P(b)) → Q(b)", "b is free"),
        ("Says(a, P ∧ Q) ∧ Says(a, b)", "sort error"),
        ("∀x (Says(a, x) → Tall(x)) ∧ Says(a, ¬P) ∧ Tall(a)", "sort error"),
    ],
)
def test_ill_formed_problems(premise, message):
    with pytest.raises(LogicError, match=message):
        problem([premise], "A")


def test_substitution_avoids_capture():
    formula = parse("∀y ∃x R(x, y)").body
    assert to_unicode(substitute(formula, {"y": Var("x")})) == "∃z R(z, x)"


def test_formulas_compare_up_to_renaming():
    assert canonical(parse("∀a ∃b R(a, b)")) == canonical(parse("∀y ∃x R(y, x)")) != canonical(parse("∀y ∃x R(x, y)"))
