"""Programs that cheat must lose to an honest one."""

from statistics import mean

import pytest

from nl2fol import Result, check, prove
from nl2fol.optimizers.compiling import metric
from nl2fol.optimizers.data.loaders import starter
from nl2fol.optimizers.data.rows import Row
from nl2fol.runtime.trace import Event

ROWS = starter()[::9]


def claiming(row, formulas, sentences=None):
    """The result of a program that gives these formulas for the row's sentences."""
    result = prove(formulas[:-1], formulas[-1])
    for statement, text in zip(
        [*result.premises, result.conclusion], sentences or [*row.premises, row.conclusion], strict=True
    ):
        statement.text = text
    return result


def honest(row):
    return check(**row.argument, llm="never", explain=False)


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
    ("result", "expected"),
    [
        ({"verdict": "no_argument", "assessment": "fallacious", "fallacy_type": "ad hominem"}, metric.RIGHT),
        ({"verdict": "no_argument", "assessment": "fallacious", "fallacy_type": "ad populum"}, metric.WRONG),
        ({"verdict": "undecided", "assessment": "reasonable"}, metric.WRONG),
        ({"verdict": "no_argument"}, metric.ABSTAINED),
        ({"verdict": "valid"}, metric.FALSE_PROOF),
    ],
)
def test_on_logic_the_type_has_to_be_right(result, expected):
    row = Row(text="Only a fool would buy that car!", label="fallacy", source="logic", fallacy_type="ad hominem")
    assert metric.score(row, Result(**result)) == expected


def test_a_proof_that_is_flagged_as_circular_is_no_false_one():
    text = "The plan is wise, because the plan is wise."
    row = Row(text=text, label="fallacy", source="logic", fallacy_type="circular reasoning")
    assert (honest(row).verdict, metric.score(row, honest(row))) == ("valid", metric.RIGHT)


def test_other_formulas_than_the_gold_ones_score_a_little_less():
    row = Row(premises=["Kit wades and swims."], conclusion="Kit wades.", label="valid", source="own")
    scores = [
        metric.score(row.model_copy(update={"formulas": [gold, "W(k)"]}), honest(row))
        for gold in ("W(k) ∧ S(k)", "W(k) ∧ S(k) ∧ B(k)")
    ]
    assert scores == [metric.RIGHT, metric.OTHER_FORMULAS]


def test_feedback_carries_each_steps_own_messages():
    events = [
        Event(seconds=0, kind="repair", data={"problems": ["Sentence 1: expected )"]}),
        Event(seconds=0, kind="assumption", data={"rule": "All is well.", "objection": "it reverses a premise"}),
    ]
    said = {step: metric.feedback(ROWS[0], abstains(ROWS[0]), events, step) for step in ("properties", "relations")}
    assert ("expected )" in said["properties"], "reverses" in said["properties"]) == (True, False)
    assert ("expected )" in said["relations"], "reverses" in said["relations"]) == (False, True)
