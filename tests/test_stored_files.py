"""What users stored with a release opens whole."""

import csv
import json
import runpy
from pathlib import Path

import pytest

from nl2fol import Inference, Pipeline, Policy, Result, check
from nl2fol.judges import wording
from nl2fol.models.program import Program, written_prompts
from nl2fol.optimizers.evaluation.scorecard import Report
from nl2fol.runtime.trace import Trace
from tests.support.pupil import ROWS, Pupil
from tests.support.scripted import step_of

STORED = Path(__file__).with_name("fixtures") / "version_1"
SECOND = STORED.with_name("version_2")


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


def prompts_sent(pipeline):
    """For each step that a valid and an invalid row reach, the instructions and the demos' replies."""
    pipeline.set_lm((pupil := Pupil("always")).lm)
    assert [pipeline(row.text).verdict for row in ROWS[:2]] == ["valid", "fallacy"]
    return {
        step_of(json.loads(each.messages[-1].text)): (each.system, [json.loads(m.text) for m in each.messages[1::2]])
        for each in pupil.requests
    }


@pytest.mark.parametrize("path", [STORED / "program.json", SECOND / "program.json"])
def test_a_compiled_program_sends_its_instructions_and_demos(path):
    sent = prompts_sent(Pipeline(Pupil("always").lm, program=path, grammar=False, samples=1))
    steps = json.loads(path.read_text("utf-8"))["steps"]
    assert any(each["demos"] for each in steps.values())
    for step, stored in steps.items():
        if step not in ("relations", "repair"):  # No row reaches those.
            instructions, replies = sent[step]
            assert instructions.startswith(stored["instructions"])
            assert len(replies) == len(stored["demos"])
            assert all(reply.items() <= demo.items() for reply, demo in zip(replies, stored["demos"], strict=True))


def test_a_program_for_an_embedded_model_keeps_the_written_demos_before_its_own():
    stored = json.loads((path := SECOND / "embedded_program.json").read_text("utf-8"))
    for step, prompt in Program.load(path).steps.items():
        assert prompt.instructions == stored["steps"][step]["instructions"]
        assert prompt.demos == written_prompts(is_strong=False)[step].demos + stored["steps"][step]["demos"]
    assert check("Kit paid glumphily. So Kit paid.", program=path, rounds=0).usage.model == stored["model"]


def test_what_dspy_saved_of_a_pipeline_loads():
    pipeline = Pipeline(grammar=False, samples=1)
    pipeline.load(SECOND / "dspy_state.json")
    instructions, _ = (sent := prompts_sent(pipeline))["audit_proof"]
    assert instructions.startswith("Compare each reading with its sentence, strictly.")
    assert '"unsound_assumptions": [integer] (Counted from 1)' in instructions
    assert len(sent["translate"][1]) == 2


@pytest.mark.parametrize(
    ("folder", "name", "chance", "argues"),
    [(STORED, "fallacy of extension", 0.2249, None), (SECOND, "ad hominem", 0.2934, 11.352)],
)
def test_weights_give_the_scores_that_the_release_did(folder, name, chance, argues, monkeypatch):
    text = "Ugo is a rude and greedy man. Therefore his plan for the harbour is wrong."
    argues = argues or wording.scores("argument", text)["argument"]  # A file without that model uses the shipped one.
    monkeypatch.setattr(wording, "own_weights", lambda: folder / "fallacy_types.npz")
    monkeypatch.setattr(wording, "weight_files", wording.weight_files.__wrapped__)
    types = wording.chances(wording.scores("type", text))
    assert (max(types, key=types.get), types[name]) == (name, pytest.approx(chance, abs=0.002))
    assert wording.scores("argument", text)["argument"] == pytest.approx(argues, abs=0.02)


def test_a_stored_policy_gives_its_findings():
    assert Policy(SECOND / "kayaks.toml").check("I'm 12.", "You can hire a kayak.").finding == "contradicted"


def test_a_program_written_against_the_release_still_runs():
    assert runpy.run_path(str(STORED / "users_program.py"))["prediction"].verdict == "fallacy"
