"""Real training, on a dozen short arguments."""

import json
import shutil

import pytest
import torch
import transformers
from typer.testing import CliRunner

from nl2fol import InputError, ModelError, check
from nl2fol.cli import app
from nl2fol.models.downloads import hub_folder
from nl2fol.optimizers.finetuning import training
from nl2fol.optimizers.finetuning.recipe import Recipe
from nl2fol.optimizers.finetuning.tuning import Job
from nl2fol.translators.tuned.card import Card
from nl2fol.translators.tuned.model import TunedModel

KINDS = [("heron", "wade"), ("otter", "swim"), ("baker", "yawn"), ("poet", "sing"), ("mole", "dig")]


def agent(*arguments):
    result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


@pytest.fixture(scope="module")
def rows(tmp_path_factory):
    lines = ["text,label"]
    for kind, verb in KINDS:
        lines.append(f"Every {kind} {verb}s. Kit is a {kind}. So Kit {verb}s.,valid")
        lines.append(f"Every {kind} {verb}s. Kit {verb}s. So Kit is a {kind}.,fallacy")
    lines.append("Some cats purr. So all cats purr.,valid")  # The solver will not confirm this one.
    path = tmp_path_factory.mktemp("rows") / "rows.csv"
    path.write_text("\n".join(lines))
    return path


@pytest.fixture(scope="module")
def decoder(tmp_path_factory):
    """An untrained Llama with a real tokenizer."""
    folder = tmp_path_factory.mktemp("decoder")
    torch.manual_seed(0)
    shape = {"hidden_size": 16, "intermediate_size": 32, "num_hidden_layers": 1, "num_attention_heads": 2}
    transformers.LlamaForCausalLM(transformers.LlamaConfig(vocab_size=49152, **shape)).save_pretrained(folder)
    for name in ("tokenizer.json", "tokenizer_config.json"):
        shutil.copy(hub_folder("HuggingFaceTB/SmolLM2-135M-Instruct") / name, folder)
    return folder


@pytest.fixture(scope="module")
def translator(rows, tmp_path_factory):
    folder = tmp_path_factory.mktemp("models") / "t5"
    said = agent("finetune", "-o", folder, "--rows", rows, "--epochs", 12, "--batch", 4)
    assert "10/11 rows have confirmed" in said
    return folder


def test_t5_learns_from_verified_translations_and_casts_a_vote(translator):
    exported = [json.loads(line) for line in (translator / "verified.jsonl").read_text().splitlines()]
    assert exported[0]["formulas"] == ["∀x (Heron(x) → Wades(x))", "Heron(kit)", "Wades(kit)"]
    assert not (translator / "nl2fol-progress").exists()
    result = check("Every poet sings. Kit sings. So Kit is a poet.", translator=translator, llm="never")
    assert (result.verdict, result.agreement.votes) == ("fallacy", {"neither": 2})


def test_a_decoder_labels_as_a_baseline(rows, decoder, tmp_path):
    said = agent("finetune", "-o", tmp_path, "--rows", rows, "-m", decoder, "--task", "label", "--input", "draft")
    assert "Accuracy" in said
    report = json.loads(agent("eval", rows, "--classifier", tmp_path, "--no-baselines", "--llm", "never", "--json"))
    assert report["suites"][0]["systems"]["classifier"]["coverage"]["count"] == 11
    with pytest.raises(InputError, match="--task label"):
        check("Kit wades. So Kit wades.", translator=tmp_path)


def test_an_interrupted_run_resumes_from_its_last_whole_checkpoint(rows, decoder, tmp_path, monkeypatch):
    monkeypatch.setattr(training, "_CHECKPOINT_STEPS", 3)
    job = Job(Card(base=str(decoder), task="label", input="text"), Recipe(1, 1, 2, None, 0), tmp_path, None, 1)
    steps = []

    def advance(title, done, total):
        steps.extend([done] * title.startswith("Training"))
        if steps == [1, 2, 3, 4, 5]:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        job.run(str(rows), None, advance)
    next(tmp_path.glob("nl2fol-progress/*/checkpoint-3")).with_name("checkpoint-6").mkdir()  # as a full disk leaves it
    steps.append("again")
    job.run(str(rows), None, advance)
    assert steps[5:] == ["again", *range(4, 11)]


@pytest.mark.parametrize(
    ("answers", "votes"),
    [
        (["all x: ( wades(x) -> heron(x))", "wades( Kit)", "heron( Kit)"], {"neither": 1, "unknown": 1}),
        (["all x: ( heron(x) ->", "wades( Kit)", "heron( Kit)"], {"neither": 1, "unknown": 1}),
        (["all x: ( heron(x) -> wades(x))", "wades( Kit)", "heron( Kit)"], {"neither": 2}),
    ],
)
def test_a_wrong_formula_proves_nothing(answers, votes, translator, monkeypatch):
    monkeypatch.setattr(TunedModel, "answers", lambda *_: answers)
    result = check("All herons wade. Kit wades. So Kit is a heron.", translator=translator, llm="never")
    assert (result.verdict, result.agreement.votes) == ("fallacy", votes)


def test_the_translator_alone_cannot_overrule_the_grammar(translator, monkeypatch):
    answers = ["all x: ( poet(x) -> fond of tea(x))", "poet( Kit)", "fond of tea( Kit)"]
    monkeypatch.setattr(TunedModel, "answers", lambda *_: answers)
    text = "Every poet is fond of tea. Kit is a poet. So Kit has a fondness for tea."
    result = check(text, translator=translator, llm="never", assumptions=False)
    assert (result.verdict, result.agreement.votes) == ("undecided", {"neither": 1, "valid": 1})


def test_the_translator_proves_nothing_that_turns_on_time(translator, monkeypatch):
    monkeypatch.setattr(TunedModel, "answers", lambda *_: ["pilot( Kit)", "pilot( Kit)"])
    assert check("Kit was a pilot. So Kit is a pilot.", translator=translator, llm="never").verdict == "undecided"


def test_what_is_no_model_is_a_clear_error(translator, rows, tmp_path):
    with pytest.raises(InputError, match="not a folder in which"):
        check("Kit wades. So Kit swims.", translator=tmp_path)
    with pytest.raises(InputError, match="holds files"):
        agent("finetune", "-o", translator)
    with pytest.raises(ModelError, match="cannot be loaded"):
        agent("finetune", "-o", tmp_path / "out", "-m", tmp_path, "--rows", rows)
    damaged = shutil.copytree(translator, tmp_path / "damaged")
    (damaged / "adapter_model.safetensors").write_text("half")
    with pytest.raises(ModelError, match="damaged"):
        check("Kit wades. So Kit swims.", translator=damaged, llm="never")
