import json

import pytest

from nl2fol import Result
from nl2fol.optimizers.data.rows import Row
from nl2fol.optimizers.data.suites import Suite
from nl2fol.optimizers.evaluation.scores import Scores
from tests.support.provider import Provider
from tests.support.pupil import ROWS, Pupil


@pytest.fixture(autouse=True)
def own_run_folder(tmp_path, monkeypatch):
    monkeypatch.setattr("nl2fol.cli.evaluate.cache_path", lambda name: tmp_path / name)


def test_an_abstention_is_wrong_and_flags_only_in_the_two_way_score():
    labels = ["fallacy"] * 4 + ["valid"] * 2
    verdicts = ["fallacy", "fallacy", "undecided", "valid", "valid", "undecided"]
    suite = Suite("s", [Row(text="t", label=label, source="own") for label in labels], two_way=True)
    scores = Scores.of(suite, [Result(verdict=verdict) for verdict in verdicts])
    shares = (scores.accuracy, scores.coverage, scores.invalid_passed, scores.valid_proved)
    assert list(map(str, shares)) == ["3/6", "4/6", "1/4", "1/2"]
    assert scores.accuracy.interval == pytest.approx((0.188, 0.812), abs=0.001)
    assert (scores.detection.precision, scores.detection.recall, scores.two_way.f1) == (1, 0.5, 0.75)


@pytest.mark.parametrize(
    ("ours", "equivalent"),
    [
        ("∀x (Heron(x) → ¬Fish(x))", 1),
        ("¬∃y (Finned(y) ∧ Wader(y))", 1),
        ("∃x (Heron(x) ∧ ¬Fish(x))", 0),
        ("∀x (Heron(x) ∧ Grey(x) → ¬Fish(x))", 0),
        ("∀x (Heron(x) →", 0),
    ],
)
def test_a_translation_is_compared_with_the_gold_one_up_to_names(ours, equivalent):
    gold = "∀x (Heron(x) → ¬Fish(x))"
    row = Row(conclusion="No heron is a fish.", formulas=[gold], label="fallacy", source="own")
    result = Result(verdict="fallacy", conclusion={"text": row.conclusion, "formula": ours})
    scores = Scores.of(Suite("s", [row, row]), [result, result]).translation
    assert (str(scores.equivalent), scores.well_formed.count) == (f"{equivalent}/1", ours.endswith(")"))
    assert (round(scores.bleu) == 100) == (ours == gold)


def test_the_report_has_the_baselines_and_shows_wrong_rows_as_text(agent, tmp_path):
    rows = "text,label\nKit wades and flies. So Kit flies.,valid\nKit wades <script>. So Ugo sings.,valid\n"
    (tmp_path / "own.csv").write_text(rows)
    status, out, _ = agent("eval", "own.csv", "--ablations", "--json", "--html", "report.html")
    (suite,) = json.loads(out)["suites"]
    assert (status, list(suite["systems"])) == (
        0,
        ["nl2fol", "always fallacy", "direct NLI", "without background knowledge"],
    )
    assert suite["systems"]["nl2fol"]["accuracy"]["count"] == len(suite["wrong"]) == 1
    page = (tmp_path / "report.html").read_text()
    assert ("Confusion matrix" in page, "&lt;script&gt;" in page, "<script>" in page) == (True, True, False)
    assert "Invalid passed" in agent("eval", "starter", "--limit", "2")[1]


class Judge(Pupil):
    def answer(self, system, question, demos=()):
        return super().answer(system, question) if question.startswith('{"') else '{"verdict": "valid"}'


def test_an_interrupted_run_resumes_and_repeats_no_call(agent, tmp_path):
    (tmp_path / "own.jsonl").write_text("\n".join(row.model_dump_json() for row in ROWS[:4]))
    with Provider(Judge("always")) as server:
        command = [
            "eval",
            "own.jsonl",
            "--ablations",
            "--json",
            "--llm",
            "always",
            "--model",
            "m",
            "--api-base",
            server.url,
        ]
        server.fault = lambda _, number: (401, "No", {}) if number == 12 else None
        assert agent(*command, "--workers", "1")[0] == 3
        server.requests[-1] = ("", {})
        status, out, _ = agent(*command, "--workers", "2")
    systems = json.loads(out)["suites"][0]["systems"]
    assert (status, len(systems)) == (0, 9)
    assert (systems["nl2fol"]["accuracy"]["count"], systems["direct LLM"]["invalid_passed"]["count"]) == (4, 2)
    assert systems["NL2FOL paper"]["usage"]["calls"] > 0
    first_run = [body for _, body in server.requests[:11] if not body.get("temperature")]
    assert not any(body in first_run for _, body in server.requests[12:])
    assert not list((tmp_path / "runs").iterdir())


def test_the_papers_table_has_its_method_each_model_and_the_published_figures(agent, tmp_path):
    for name in ("edu", "climate"):
        (tmp_path / f"{name}_dev.csv").write_text(f"source_article,updated_label\n{ROWS[1].text},fallacy of logic\n")
    (tmp_path / "nli_entailments_dev.csv").write_text(f"sentence1,sentence\nA,{ROWS[0].text}\n")
    with Provider(Judge("always")) as server:
        status, out, _ = agent("eval", "paper", "--data", ".", "-m", "one", "-m", "two", "--api-base", server.url)
    lines = [" ".join(line.split()) for line in out.splitlines()]
    assert (status, lines.count("measured NL2FOL paper, openai/two 1.00 1.00 1.00 1.00")) == (0, 2)
    assert {"published NL2FOL, Llama 2 7B 0.63 0.58 0.92 0.71", "measured direct LLM 0.50 0.00 0.00 0.00"} <= set(lines)
    stepwise = {body["model"] for _, body in server.requests if "Split an argument" in body["messages"][0]["content"]}
    assert stepwise == {"one", "two"}


def test_in_a_replay_a_checked_proof_outvotes_the_rest(agent, tmp_path):
    def sample(rule):
        lines = [("All herons wade.", rule), ("Kit is a heron.", "Herons(Kit)"), ("Kit wades.", "Wade(Kit)")]
        return "".join(f"TEXT:\t{text}\nFOL:\t{formula}\n" for text, formula in lines)

    samples = [
        *[sample("all x. (Wade(x) -> Heron(x))")] * 3,
        sample("all x. ("),
        sample("all x. (Heron(x) -> Wades(x))"),
    ]
    (tmp_path / "linc-gpt-4.jsonl").write_text(json.dumps({"label": "True", "samples": samples}))
    systems = json.loads(agent("eval", "replay-gpt-4", "--data", ".", "--ablations", "--json")[1])["suites"][0][
        "systems"
    ]
    assert [systems[name]["accuracy"]["count"] for name in ("nl2fol", "without the vote")] == [1, 0]
