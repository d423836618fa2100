import json
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.provider import Provider
from tests.support.scripted import Script

ROOT = Path(__file__).parents[2]
TEXT = "It snows and hails. So it snows."


@pytest.fixture
def hosted():
    """The flags for a model behind a loopback server."""
    reply = {"claims": [{"quote": "It snows and hails"}, {"quote": "it snows"}], "formulas": ["Snows ∧ Hails", "Snows"]}
    script = Script({"Snows": "it snows", "Hails": "it hails"}, translate=[reply])
    with Provider(script) as server:
        server.flags = ["--model", "own-model", "--api-base", server.url, "--llm", "always"]
        yield server


def test_prove_shows_the_proof(agent):
    status, out, _ = agent("prove", "-p", "A -> B", "-p", "C", "-p", "A", "-c", "B")
    assert (status, out.split()[0]) == (0, "Valid")
    assert "C follows from P1, P3." in out


def test_prove_writes_a_result_file(agent, tmp_path):
    (tmp_path / "in.txt").write_text("P -> Q, P ⊢ Q\nP -> Q, Q ⊢ P\n")
    assert agent("prove", "--file", "in.txt", "--output", "out.jsonl")[0] == 0
    rows = map(json.loads, (tmp_path / "out.jsonl").read_text().splitlines())
    assert [each["nl2fol"]["result"]["verdict"] for each in rows] == ["valid", "fallacy"]
    assert "--overwrite" in agent("prove", "--file", "in.txt", "--output", "out.jsonl")[2]
    assert "needs --file" in agent("prove", "P ⊢ P", "--output", "other.csv")[2]


def test_a_check_loads_nothing_that_only_other_commands_need():
    program = "import atexit, sys; atexit.register(lambda: print(*sys.modules)); from nl2fol.cli import main; main()"
    text = "I wore red socks, and we won. So red socks win matches."
    loaded = subprocess.check_output([sys.executable, "-c", program, "run", text], text=True).split()
    assert "nl2fol.pipeline.pipeline" in loaded
    unwanted = {"optuna", "pooch", "pyhornedowl", "rouge_score", "sacrebleu", "litellm", "xllamacpp", "openpyxl"}
    unwanted |= {f"nl2fol.optimizers.{name}" for name in ("evaluation", "finetuning", "compiling")}
    assert unwanted.intersection(loaded) == set()


@pytest.mark.parametrize(
    ("premise", "status"),
    [("A & B", 0), ("B", 1), ("A", 1), ("A & ~A", 1)],
    ids=["valid", "fallacy", "circular", "inconsistent"],
)
def test_strict(agent, premise, status):
    assert agent("prove", "--strict", "-p", premise, "-c", "A")[0] == status


def test_a_file_gives_one_line_a_row_and_goes_on_after_a_bad_one(agent, tmp_path):
    rows = [
        '{"Premises": ["A"], "Conclusion": "~A", "id": 1}',
        "",
        "{oops",
        '{"conclusion": "A &"}',
        "[" * 100_000,
        '{"conclusion": "A | ~A"}',
    ]
    (tmp_path / "rows.jsonl").write_text("\r\n".join(rows), "utf-8-sig")
    status, out, err = agent("prove", "--file", "rows.jsonl", "--json")
    first, *bad, last = map(json.loads, out.splitlines())
    assert (status, first["verdict"], first["refuted"], last["verdict"]) == (2, "fallacy", True, "valid")
    assert [(row["version"], row["line"]) for row in bad] == [(1, 3), (1, 4), (1, 5)]
    assert "Line 4: In the conclusion, expected a name" in err


def test_emit(agent):
    assert "(assert (not p_A))" in agent("prove", "-c", "A", "--emit", "smt2")[1]
    assert agent("prove", "-c", "A", "--emit", "tptp")[1] == "fof(conclusion, conjecture, p_A).\n"


@pytest.mark.parametrize(
    "arguments",
    [
        ["prove"],
        ["prove", "--file", "missing"],
        ["prove", "-c", "A", "--solver-timeout", "0"],
        ["run", ""],
        ["run", "x" * 30_000],
        ["run", "-p", "A."],
        ["run", "A.", "--api-base", "http://127.0.0.1:1"],
        ["trace", "missing"],
        ["trace", ROOT / "pyproject.toml"],
    ],
    ids=lambda arguments: " ".join(map(str, arguments))[:25],
)
def test_bad_usage_is_one_clear_error(agent, arguments):
    status, out, err = agent(*arguments)
    assert (status, out) == (2, "")
    assert err.startswith("Error: ")


def test_text_cannot_drive_the_terminal(agent):
    out = agent("prove", "-c", '"[red]\x1b[2J"')[1]
    assert "\x1b" not in out
    assert "[red]\\x1b[2J" in out


@pytest.mark.parametrize("arguments", [["--help"], ["prove", "-p", "P(a)", "-c", "Q(a)"]])
def test_no_model_library_is_imported(arguments):
    run = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "nl2fol", *arguments],
        capture_output=True,
        text=True,
        check=True,
    )
    imported = {line.rpartition("|")[2].strip().partition(".")[0] for line in run.stderr.splitlines()}
    assert "typer" in imported
    assert not imported & {"torch", "spacy", "dspy", "litellm", "transformers", "xllamacpp"}


def test_run_reads_standard_input(agent, hosted, monkeypatch, tmp_path):
    (tmp_path / "piped").write_text(TEXT, "utf-8-sig")
    with (tmp_path / "piped").open() as stream:
        monkeypatch.setattr("sys.stdin", stream)
        status, out, _ = agent("run", "--json", *hosted.flags)
    assert (status, json.loads(out)["verdict"]) == (0, "valid")


def test_a_run_can_be_traced_and_shown(agent, hosted, tmp_path):
    assert "Snows ∧ Hails" in agent("run", TEXT, "--trace", *hosted.flags)[1]
    (path,) = (tmp_path / "traces").iterdir()
    shown = agent("trace", path)[1]
    assert all(word in shown for word in ("own-model", "translate", "candidate", "solver", "audit_proof", "Valid"))
    path.write_text(path.read_text().replace('"version": 1', '"version": 99'))
    assert "Upgrade" in agent("trace", path)[2]


def test_a_failed_service_exits_with_3(agent, hosted):
    hosted.fault = lambda *_: (401, "No", {})
    assert agent("run", TEXT, *hosted.flags)[0] == 3
    status, out, _ = agent("doctor", "--model", "own-model", "--api-base", hosted.url)
    assert (status, out.count("ok "), out.count("failed  translate")) == (3, 4, 1)


@pytest.mark.parametrize("path", sorted((ROOT / "traces").glob("example-*.json")), ids=lambda path: path.stem)
def test_the_example_traces_open(agent, path):
    status, out, _ = agent("trace", path)
    assert status == 0
    assert "SmolLM3" in out


def test_translate_prints_formulas_and_no_verdict(agent):
    status, out, _ = agent("translate", "Every heron wades.", "Kit is a heron.", "--json")
    formulas = [json.loads(line)["formula"] for line in out.splitlines()]
    assert (status, formulas) == (0, ["∀x (Heron(x) → Wades(x))", "Heron(kit)"])
