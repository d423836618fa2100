"""What users stored with a release opens whole."""

import csv
import json
import runpy
from pathlib import Path

import pytest

from nl2fol import Checker, Inference, Result
from nl2fol.optimizers.evaluation.scorecard import Report
from nl2fol.runtime.trace import Trace
from tests.support.pupil import ROWS, Pupil

STORED = Path(__file__).with_name("fixtures") / "version_1"


def lines(name):
    return list(map(json.loads, (STORED / name).read_text("utf-8").splitlines()))


def is_kept(stored, loaded):
    if isinstance(stored, dict):
        return all(is_kept(value, loaded[key]) for key, value in stored.items())
    if isinstance(stored, list):
        return len(stored) == len(loaded) and all(map(is_kept, stored, loaded))
    return stored == loaded


@pytest.mark.parametrize(
    ("model", "stored"),
    [
        *((Result, row["nl2fol"]["result"]) for row in lines("checked.jsonl")),
        *((Inference, row) for row in lines("steps.jsonl")),
        *((Report, row) for row in lines("report.json")),
        *((Trace, json.loads(path.read_text("utf-8"))) for path in STORED.glob("trace_*.json")),
    ],
)
def test_no_stored_field_is_lost(model, stored):
    assert is_kept(stored, model.model_validate(stored).model_dump(mode="json"))


def test_a_stored_report_can_be_shown():
    assert "starter: 2 rows" in Report.model_validate(lines("report.json")[0]).as_html()


def test_a_result_file_keeps_its_columns_in_their_places(agent):
    agent("run", "--file", STORED / "claims.csv", "--output", "checked.csv")
    old, new = (
        list(csv.reader(path.read_text("utf-8-sig").splitlines(True)))
        for path in (STORED / "checked.csv", Path("checked.csv"))
    )
    assert new[0][: len(old[0])] == old[0]
    assert [row[:8] for row in new] == [row[:8] for row in old]  # up to the story, whose wording may improve


def test_a_compiled_program_still_steers_the_model():
    settings = {"llm": "always", "grammar": False, "samples": 1, "rounds": 0, "explain": False}
    row = next(row for row in ROWS if row.label == "valid")
    split = {"premises": row.premises, "conclusion": row.conclusion}
    assert Checker(Pupil("demos").lm, **settings).check(**split).verdict == "undecided"
    assert Checker(Pupil("demos").lm, program=STORED / "program.json", **settings).check(**split).verdict == "valid"


def test_a_program_written_against_the_release_still_runs():
    assert runpy.run_path(str(STORED / "users_program.py"))["prediction"].verdict == "fallacy"
