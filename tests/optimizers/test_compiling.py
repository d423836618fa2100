import json
import random
import subprocess
import sys

import dspy
import pytest
from dspy.utils import DummyLM

from nl2fol import InputError, ModelError, Pipeline, check
from nl2fol.models.connection import connect
from nl2fol.models.ledger import Ledger
from nl2fol.optimizers.compiling.seeds import seed_demos, verified_findings
from nl2fol.optimizers.compiling.splits import Sizes, Splits, split
from nl2fol.optimizers.compiling.tasks.verdicts import Translating
from nl2fol.optimizers.data.rows import Row
from nl2fol.runtime.store import Store
from tests.support.compiling import job_for
from tests.support.provider import Provider
from tests.support.pupil import ADVICE, ROWS, Pupil

SETTINGS = {"llm": "always", "grammar": False, "method": "nl2fol", "samples": 1, "rounds": 0, "assumptions": False}
SPLITS = split(ROWS, Sizes(train=8, validation=4, held_out=6), seed=0)


def compile_for(pupil, path, optimizer="bootstrap", calls=None, teacher=None, **settings):
    job = job_for(pupil.lm, Translating, SPLITS, optimizer, teacher and teacher.lm, **SETTINGS | settings)
    return job.run(Ledger(Store(path / "calls")), calls, None, lambda *_: None)


def test_the_splits_share_no_pair():
    groups = [{row.group for row in rows} for rows in (SPLITS.train, SPLITS.validation, SPLITS.held_out)]
    assert len(set.union(*groups)) == sum(map(len, groups)) == 9


def test_a_seeded_vocabulary_follows_the_order_of_the_text():
    row = Row(
        premises=["If the bell rings, the gate opens.", "The bell rings."],
        conclusion="The gate opens.",
        label="valid",
        source="own",
    )
    [demo] = seed_demos(list(verified_findings([row])), 1, random.Random(0))["properties"]
    assert [each["gloss"] for each in demo["vocabulary"]] == ["the bell", "x rings", "the gate", "x opens"]


@pytest.mark.parametrize(
    ("optimizer", "learns_from"), [("bootstrap", "demos"), ("mipro", "advice"), ("gepa", "advice")]
)
def test_each_optimizer_finds_what_the_model_needs(optimizer, learns_from, tmp_path):
    program, outcome = compile_for(Pupil(learns_from), tmp_path, optimizer)
    assert (outcome.modules[0].accuracy.before, outcome.is_a_gain, outcome.search_was_cut) == (0, True, False)
    prompt = program.steps["formulate"]
    assert prompt.demos if learns_from == "demos" else prompt.instructions == ADVICE
    assert not any(demo["sentences"][0] in row.text for demo in prompt.demos for row in SPLITS.held_out)


def test_a_teacher_gives_demos_for_the_other_steps_too(tmp_path):
    teacher = Pupil("always")
    compile_for(pupil := Pupil("demos"), tmp_path, teacher=teacher)
    assert teacher.requests
    assert any(
        request.system.startswith("Split an argument") and len(request.messages) > 1 for request in pupil.requests
    )


def test_the_pipeline_is_compiled_as_it_is_deployed_and_only_its_steps_are_tuned(tmp_path):
    program, outcome = compile_for(Pupil("demos"), tmp_path, method=None)
    [scores] = outcome.modules
    assert (program.method, scores.is_a_gain) == ("direct", True)
    assert {step for step, each in program.steps.items() if each.demos} <= {
        "translate",
        "audit_proof",
        "audit_counter_model",
    }
    assert {(each.before, each.after) for each in scores.flips} == {("undecided", "valid"), ("undecided", "fallacy")}
    assert "translate" in [each.step for each in scores.changes if each.demos]
    assert not any(each.text in program.model_dump_json() for each in scores.flips)


def test_rows_that_never_reach_the_model_cost_no_search(tmp_path):
    rows = [
        Row(text=f"All {kind}s wade. Kit is a {kind}. So Kit wades.", label="valid", source="own")
        for kind in ("heron", "stork", "crane", "egret", "flamingo", "plover")
    ]
    job = job_for(
        "local/HuggingFaceTB/SmolLM2-135M-Instruct", Translating, Splits(rows[:2], rows[2:4], rows[4:]), "gepa"
    )
    [scores] = job.run(Ledger(Store(tmp_path / "calls")), None, None, lambda *_: None)[1].modules
    assert (scores.reached, scores.accuracy.after, scores.are_too_few) == (0, 1, True)


@pytest.mark.parametrize("optimizer", ["mipro", "gepa"])
def test_proposals_that_are_all_cut_off_are_reported_and_crash_nothing(optimizer, tmp_path):
    for _ in range(2):  # The second run replays them.
        with pytest.raises(ModelError, match="proposals for new instructions were empty or cut off"):
            compile_for(Pupil("advice", is_cut_off=True), tmp_path, optimizer)


def test_the_estimate_counts_reasoning():
    def cost(**options):
        return job_for("openai/gpt-5-mini", Translating, SPLITS, **options).estimate().cost

    assert cost(reasoning_effort="none") < cost() < cost(reasoning_effort="high")


def test_a_hosts_optimizer_tunes_a_pipeline_inside_its_program():
    class Host(dspy.Module):
        def __init__(self):
            self.checker = Pipeline(grammar=False, rounds=0, samples=1, explain=False)

        def forward(self, text):
            return dspy.Prediction(verdict=self.checker(text).verdict)

    examples = [dspy.Example(text=row.text, label=row.label).with_inputs("text") for row in ROWS[:4]]
    optimizer = dspy.BootstrapFewShot(lambda gold, got, *_: gold.label == got.verdict, max_labeled_demos=0)
    with dspy.context(lm=Pupil("always").lm):
        tuned = optimizer.compile(Host(), trainset=examples)
    with dspy.context(lm=Pupil("demos").lm):
        assert [each(ROWS[5].text).verdict for each in (Host(), tuned)] == ["undecided", ROWS[5].label]


def test_a_hosts_adapter_words_the_prompts():
    lm = DummyLM([{"claims": [], "vocabulary": [], "formulas": [], "links": [], "types": []}])
    seen = []

    class Own(dspy.ChatAdapter):
        def format(self, *arguments):
            seen.append(arguments[-1]["text"])
            return super().format(*arguments)

    with dspy.context(lm=lm, adapter=Own()):
        result = Pipeline(grammar=False)("Kit wades.").result
    assert (seen, result.verdict, result.usage.calls) == (["Kit wades."], "no_argument", 1)


def test_without_a_gain_the_written_prompts_stay(tmp_path):
    program, scores = compile_for(Pupil("nothing"), tmp_path)
    assert not scores.is_a_gain
    assert not any(prompt.demos for prompt in program.steps.values())


def test_the_budget_holds_and_no_call_is_made_twice(tmp_path):
    compile_for(whole := Pupil("demos"), tmp_path / "whole")
    pupil = Pupil("demos")
    with pytest.raises(InputError, match="larger budget"):
        compile_for(pupil, tmp_path, calls=10)
    assert len(pupil.requests) == 10
    assert compile_for(pupil, tmp_path, calls=70)[1].search_was_cut
    assert len(pupil.requests) <= 70
    assert compile_for(pupil, tmp_path)[1].is_a_gain
    assert len(pupil.requests) == len(whole.requests)


@pytest.fixture
def served(tmp_path, monkeypatch):
    """A model that translates well with demos, behind a loopback server, and the flags for a small run."""
    monkeypatch.setenv("NL2FOL_API_KEY", "secret-key-0123456789")
    (tmp_path / "rows.jsonl").write_text("\n".join(row.model_dump_json() for row in ROWS))
    with Provider(Pupil("demos")) as server:
        server.model = ["--model", "own-model", "--api-base", server.url]
        server.flags = [
            *server.model,
            "--method",
            "nl2fol",
            "--no-grammar",
            "--samples",
            "1",
            "--rows",
            "rows.jsonl",
            "--candidates",
            "1",
            "--rounds",
            "0",
            "--workers",
            "1",
        ]
        yield server


def test_a_saved_program_sends_the_same_prompts_in_a_new_process(agent, served, tmp_path):
    status, out, _ = agent("optimize", *served.flags)
    assert (status, "Estimate:" in out, "--program program.json" in out) == (0, True, True)
    assert b"secret-key" not in b"".join(path.read_bytes() for path in tmp_path.glob("program*"))
    sent = [body["messages"] for _, body in served.requests]
    last_text = json.loads(next(m[-1]["content"] for m in reversed(sent) if "Split an argument" in m[0]["content"]))[
        "text"
    ]
    flags = ["--program", "program.json"]  # It has the others.
    subprocess.run(
        [sys.executable, "-m", "nl2fol", "run", last_text, *flags, *served.model], check=True, capture_output=True
    )
    again = [body["messages"] for _, body in served.requests[len(sent) :][:4]]
    assert any(len(messages) > 2 for messages in again)
    assert all(messages in sent for messages in again)

    path, saved = tmp_path / "program.json", (tmp_path / "program.json").read_text()
    options = Pipeline("own-model", api_base=served.url, program=path, rounds=2).options
    assert (options.grammar, options.samples, options.rounds, options.trust) == (False, 1, 2, "strong")
    told = agent("run", "--json", "All owls hoot. Bo is an owl. So Bo hoots.", *flags, "--samples", "2", *served.model)
    assert json.loads(told[1])["agreement"]["candidates"] == 2
    with pytest.raises(InputError, match="compiled for openai/own-model"):
        check(last_text, program=path)
    for damage, message in [
        ({"fingerprint": "0"}, "other signatures"),
        ({"version": 9}, "Upgrade"),
        ({"steps": 1}, "damaged"),
        ({"options": {"api_base": "elsewhere"}}, "damaged"),
    ]:
        path.write_text(json.dumps(json.loads(saved) | damage))
        assert message in agent("run", last_text, *flags, *served.model)[2]


def test_a_dry_run_and_an_unknown_price_spend_nothing(agent, served):
    status, out, errors = agent("optimize", "--dry-run", *served.flags)
    assert (status, "too small" in errors) == (0, True)
    assert ["translate", "14", "8", "14"] in [line.split() for line in out.splitlines()]
    assert "price is not known" in agent("optimize", "--budget-usd", "1", *served.flags)[2]
    assert not served.requests
    assert (
        "$"
        in agent("optimize", "--dry-run", "--rows", "starter", "--module", "judge", "--model", "openai/gpt-4o-mini")[1]
    )


def test_a_wrong_key_is_not_taken_for_a_bad_example(served, tmp_path):
    served.fault = lambda *_: (401, "No", {})
    job = job_for(connect("own-model", served.url), Translating, SPLITS, "gepa", workers=4, **SETTINGS)
    with pytest.raises(ModelError, match="key"):
        job.run(Ledger(Store(tmp_path / "calls")), None, None, lambda *_: None)


def test_a_real_small_model_runs_to_the_end(agent, tmp_path):
    flags = (
        "--train 2 --validation 2 --held-out 2 --candidates 1 --demos 1 --rounds 0 --module translate --module judge"
    )
    model = "local/HuggingFaceTB/SmolLM2-135M-Instruct"
    status, out, _ = agent("optimize", "--rows", "starter", "--model", model, "--no-grammar", *flags.split())
    assert (status, "judge: 2 held-out rows" in out, "end to end: 2 held-out rows" in out) == (0, True, True)
    assert json.loads((tmp_path / "program.json").read_text())["model"] == model
