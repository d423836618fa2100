"""A strong model's recorded replies, through the real checks, NLI model and solver."""

import json
from pathlib import Path

import pytest

from nl2fol import check
from tests.support.scripted import Script

FIXTURES = Path(__file__).parents[1] / "fixtures" / "model_written_replies.jsonl"
ROWS = [json.loads(line) for line in FIXTURES.read_text("utf-8").splitlines()]


@pytest.mark.parametrize("row", ROWS, ids=lambda row: row["text"][:30])
def test_recorded_replies_lead_to_the_right_verdict(row):
    script = Script(**row["replies"])
    result = check(row["text"], model=script.lm, samples=1, grammar=False, method="nl2fol")
    assert result.verdict == row["label"]
    assert {step for step, _ in script.asked} <= {*row["replies"], "judge"}
    assert bool(script.inputs("repair")) == row["first_formulas_spoiled"]
