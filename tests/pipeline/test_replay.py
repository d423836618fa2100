"""A strong model's recorded replies, through the real checks, NLI model and solver."""

import json
from pathlib import Path

import pytest

from nl2fol import check
from tests.support.scripted import Script, step_of

FIXTURES = Path(__file__).parents[1] / "fixtures" / "model_written_replies.jsonl"
ROWS = [json.loads(line) for line in FIXTURES.read_text("utf-8").splitlines()]

DIRECT = [json.loads(line) for line in FIXTURES.with_name("model_written_direct.jsonl").read_text("utf-8").splitlines()]


class Recorded(Script):
    """Answers a question as it was answered. One that the grammar now words otherwise gets the script's approval."""

    def __init__(self, calls):
        super().__init__()
        self.calls = calls

    def answer(self, system, question):
        approval, inputs = super().answer(system, question), json.loads(question)
        step = step_of(inputs)
        fitting = (
            each["reply"] for each in self.calls if each["step"] == step and each["asked"].items() <= inputs.items()
        )
        return next(map(json.dumps, fitting), approval)


@pytest.mark.parametrize("row", DIRECT, ids=lambda row: row["text"][:30])
def test_no_faithful_translation_is_lost_and_a_withheld_link_comes_from_the_counter_model(row):
    script = Recorded(row["calls"])
    result = check(row["text"], model=script.lm, explain=False)
    assert result.verdict == row["label"]
    if row["links_withheld"] and row["label"] == "valid":
        assert script.inputs("audit_counter_model")
        assert "llm" in {each.source for each in result.assumptions}


@pytest.mark.parametrize("row", ROWS, ids=lambda row: row["text"][:30])
def test_recorded_replies_lead_to_the_right_verdict(row):
    script = Script(**row["replies"])
    result = check(row["text"], model=script.lm, samples=1, grammar=False, method="nl2fol")
    assert result.verdict == row["label"]
    assert {step for step, _ in script.asked} <= {*row["replies"], "judge"}
    assert bool(script.inputs("repair")) == row["first_formulas_spoiled"]
