import pytest
import z3
from hypothesis import given, settings

from nl2fol.logic.arithmetic import quantifies_numbers
from nl2fol.logic.export import to_smtlib, to_tptp
from nl2fol.logic.glosses import to_english
from nl2fol.logic.parser import parse
from nl2fol.logic.problem import Problem
from nl2fol.solver import Status, decide
from tests.support.formulas import CORPUS, arguments, problem


def run_in_cvc5(script):
    import cvc5

    terms = cvc5.TermManager()
    solver = cvc5.Solver(terms)
    solver.setOption("finite-model-find", "true")
    solver.setOption("tlimit-per", "1000")
    parser = cvc5.InputParser(solver)
    parser.setStringInput(cvc5.InputLanguage.SMT_LIB_2_6, script, "export")
    output = ""
    while not (command := parser.nextCommand()).isNull():
        output += command.invoke(solver, parser.getSymbolManager())
    return output.strip()


@pytest.mark.parametrize(("premises", "conclusion", "status"), CORPUS)
def test_exported_smtlib_means_the_same_to_other_solvers(premises, conclusion, status):
    script = to_smtlib(problem(premises, conclusion))
    solver = z3.Solver()
    solver.from_string(script)
    expected = "unsat" if status in ("valid", "inconsistent") else "sat"
    assert str(solver.check()) == expected
    if not any(map(quantifies_numbers, problem(premises, conclusion).premises)):  # Then that option is not enough.
        assert run_in_cvc5(script) == expected


@settings(max_examples=60)
@given(arguments)
def test_exported_smtlib_gives_the_same_answer(argument):
    posed = Problem.of(*argument)
    status, answer = decide(posed, 1).status, run_in_cvc5(to_smtlib(posed))
    if status is not Status.UNKNOWN and not answer.startswith("unknown"):
        assert answer == ("unsat" if status in (Status.VALID, Status.INCONSISTENT) else "sat")


def test_tptp():
    assert to_tptp(problem(["∀x (Café(x) ⊕ ¬Open)"], "∃y y = zoë")).splitlines() == [
        "fof(premise_1, axiom, (! [V_x] : (p_Cafe(V_x) <~> ~ p_Open))).",
        "fof(conclusion, conjecture, (? [V_y] : (V_y = f_zoe))).",
    ]


def test_tptp_is_typed_where_statements_occur():
    assert "tff(p_Says_type, type, p_Says: ($i * statement) > $o)." in to_tptp(problem(["Says(a, ¬P)"], "P"))


@pytest.mark.parametrize(
    ("formula", "reading"),
    [
        ("∀x (Otter(x) → ¬Flies(x))", "for every x, if x is an otter, then x does not fly"),
        ("¬(Otter(pia) ∧ Flies(pia))", "it is not the case that (Pia is an otter and Pia flies)"),
        ("∀x ∃y Watches(y, x)", "for every x, there is some y such that y watches x"),
        ("Flies(pia) ⊕ ¬Watches(pia, pia)", "either Pia flies or Pia does not watch Pia, but not both"),
        ("Says(pia, ¬Otter(pia))", "Pia says “Pia is not an otter”"),
    ],
)
def test_english(formula, reading):
    assert to_english(parse(formula), {"Otter": "{0} is an otter", "pia": "Pia"}) == reading


def test_tptp_with_numbers():
    assert to_tptp(problem([], "age(al) + 1 ≥ -0.5")).splitlines()[-2:] == [
        "tff(f_al_type, type, f_al: $i).",
        "tff(conclusion, conjecture, $greatereq($sum(f_age(f_al), 1.0), $quotient(-1.0, 2.0))).",
    ]
