"""Programs that cheat must lose to an honest one."""

from statistics import mean

import pytest

from nl2fol import Result, check, prove
from nl2fol.optimizers.compiling import metric
from nl2fol.optimizers.data.loaders import starter
from nl2fol.optimizers.data.rows import Row
from nl2fol.runtime.trace import Event

ROWS = starter()[::5]


def claiming(row, formulas, sentences=None):
    """The result of a program that gives these formulas for the row's sentences."""
    result = prove(formulas[:-1], formulas[-1])
    for statement, text in zip(
        [*result.premises, result.conclusion], sentences or [*row.premises, row.conclusion], strict=True
    ):
        statement.text = text
    return result


def honest(row):
    return check(row.text, llm="never", explain=False)


def always_fallacy(row):
    return honest(row).model_copy(update={"verdict": "fallacy"})


def nonsense(row):
    return claiming(row, [f"Blorp{n}(zog)" for n in range(len(row.formulas))])


def assumes_the_conclusion(row):
    return claiming(row, [row.formulas[-1], *row.formulas], [row.conclusion, *row.premises, row.conclusion])


def abstains(row):
    return Result(verdict="undecided")


def average(program):
    return mean(metric.score(row, program(row)) for row in ROWS)


@pytest.mark.parametrize("cheat", [always_fallacy, nonsense, assumes_the_conclusion, abstains])
def test_a_cheat_loses(cheat):
    assert average(cheat) < average(honest) - 0.15


def test_a_false_proof_costs_most():
    row = next(row for row in ROWS if row.label == "fallacy")
    scores = [metric.score(row, program(row)) for program in (assumes_the_conclusion, abstains, nonsense, honest)]
    assert scores == sorted(set(scores))


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ("Every poet is vain. Ugo is vain. So Ugo is a poet.", "fallacy"),
        ("Only a fool would buy that car!", "no_argument"),
        ("The plan is wise, because the plan is wise.", "valid"),
        ("Either Ugo sings or Ugo leaves. Ugo does not sing. So Ugo leaves.", "valid"),
    ],
)
def test_on_logic_each_honest_answer_scores(text, verdict):
    row = Row(text=text, label="fallacy", source="logic", fallacy_type="any")
    assert (honest(row).verdict, metric.score(row, honest(row))) == (verdict, metric.RIGHT)
    assert metric.score(row, Result(verdict="no_argument")) == (
        metric.RIGHT if verdict == "no_argument" else metric.WRONG
    )


def test_feedback_carries_each_steps_own_messages():
    events = [
        Event(seconds=0, kind="repair", data={"problems": ["Sentence 1: expected )"]}),
        Event(seconds=0, kind="assumption", data={"rule": "All is well.", "objection": "it reverses a premise"}),
    ]
    said = {step: metric.feedback(ROWS[0], abstains(ROWS[0]), events, step) for step in ("repair", "relations")}
    assert ("expected )" in said["repair"], "reverses" in said["repair"]) == (True, False)
    assert ("expected )" in said["relations"], "reverses" in said["relations"]) == (False, True)
