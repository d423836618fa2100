import time

import pytest
from hypothesis import given, settings

from nl2fol.logic import formula as f
from nl2fol.logic.problem import Problem
from nl2fol.solver import Status, counter_model, decide, entails
from tests.support.formulas import CORPUS, arguments, problem
from tests.support.second_opinion import compared, z3_status


@pytest.mark.parametrize(("premises", "conclusion", "status"), CORPUS)
def test_corpus(premises, conclusion, status):
    assert decide(problem(premises, conclusion)).status == status


@settings(max_examples=150)
@given(arguments)
def test_verdicts_agree_with_z3_and_come_with_evidence(argument):
    premises, conclusion = argument
    posed = Problem.of(premises, conclusion)
    decision, expected = decide(posed, 1), z3_status(premises, conclusion)
    if "unknown" not in (decision.status, expected):
        assert decision.status == expected
    if decision.model:
        model = counter_model(posed, decision.model)
        assert all(model.satisfies(formula) for formula in [*premises, f.Not(conclusion)])
    if decision.status is Status.VALID:
        assert entails([premises[index] for index in decision.core], conclusion)
        for left_out in decision.core:
            assert not entails([premises[index] for index in decision.core if index != left_out], conclusion)


def test_the_core_leaves_out_what_is_not_needed():
    assert decide(problem(["A", "C", "A → B", "C → D"], "B")).core == (0, 2)


def test_the_counter_model_is_smallest_with_names_apart():
    posed = problem(["∃x (P(x) ∧ Q(x))", "R(a, b)"], "∀x (P(x) → Q(x))")
    model = counter_model(posed, decide(posed).model)
    assert len(model.elements[f.Sort.INDIVIDUAL]) == 2
    assert model.values["a", ()] != model.values["b", ()]
    assert len(model.facts) == 4


@pytest.mark.parametrize("conclusion", ["Lit", "∃x ∃y After(x, y)"])
def test_premises_with_only_infinite_models_are_unknown_in_time(conclusion):
    endless = ["∀x ∃y After(y, x)", "∀x ¬After(x, x)", "∀x ∀y ∀z (After(x, y) ∧ After(y, z) → After(x, z))"]
    start = time.monotonic()
    decision = decide(problem(endless, conclusion), 0.5)
    assert decision.status is Status.UNKNOWN
    assert "0.5 s" in decision.reason
    assert time.monotonic() - start < 3


def test_a_long_proof_is_found_and_a_short_one_among_many_premises_is_minimal():
    chain = [f"∀x (P{n}(x) → P{n + 1}(x))" for n in range(150)]
    assert decide(problem([*chain, "P0(a)"], "P150(a)"), 30).core == tuple(range(151))
    assert decide(problem([*chain, "P0(a)", "P0(a) ∨ Q"], "P2(a)"), 30).core == (0, 1, 150)


def test_arithmetic_agrees_with_z3():
    pairs, disputed = compared(seed=1, count=100)
    assert disputed == []
    assert sum(count for (ours, _), count in pairs.items() if ours == "unknown") <= 3


@pytest.mark.parametrize(
    ("premise", "reason"),
    [
        ("width * height = 12", "The term width * height multiplies two unknowns, which is not linear."),
        ("12 / width = 3", "The term 12 / width divides by an unknown, which is not linear."),
        ("width / (2 - 2) = 3", "The term width / (2 - 2) divides by zero."),
        ("∀n (n > 5 → Big(n))", "A counter-model that speaks of all numbers cannot be checked."),
    ],
)
def test_what_lies_outside_linear_arithmetic_is_unknown_with_the_reason(premise, reason):
    decision = decide(problem([premise], "width > 1"))
    assert (decision.status, decision.reason) == (Status.UNKNOWN, reason)


def test_an_equation_of_numbers_does_not_keep_a_rule_from_what_is_said_of_a_name():
    rule, conclusion = "∀x (age(x) > 18 → Orders(club, Pays(x)))", "Orders(club, Pays(ann))"
    assert decide(problem([rule, "age(ann) = 30"], conclusion)).status is Status.VALID
    assert decide(problem(["Orders(club, Pays(bo))", "ann = bo"], conclusion)).status is Status.NEITHER
