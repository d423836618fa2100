"""The embedded runtime, on the smallest real model. It is too small to be right, but must be well formed."""

import json
import shutil

import dspy
import pytest

from nl2fol import ModelError, check
from nl2fol.logic.parser import parse
from nl2fol.models.adapter import as_json
from nl2fol.models.connection import connect
from nl2fol.models.consulting import consulting
from nl2fol.models.downloads import cached, hub_folder
from nl2fol.models.local.engine import LocalEngine
from nl2fol.models.local.short_forms import SHORT_FORMS, claims_in
from nl2fol.models.program import StepPrompt, set_prompts, written_prompts
from nl2fol.modules import LinkJudge, Repairer
from nl2fol.runtime.options import Options
from nl2fol.runtime.trace import Journal, Trace
from nl2fol.signatures import Symbol
from nl2fol.translators.draft import Draft

SMALL = "HuggingFaceTB/SmolLM2-135M-Instruct"


def test_the_converted_model_speaks_and_reuses_its_prefix():
    lm = connect(f"local/{SMALL}").lm
    ask = dspy.lm15.Request(
        lm.model,
        (dspy.lm15.Message.user("What is the capital of France?"),),
        config=dspy.lm15.Config(max_tokens=12),
    )
    assert "Paris" in lm(ask).text
    assert lm(ask).usage.cache_read_tokens > 20


def replies_in(folder):
    events = Trace.load(next(folder.iterdir())).events
    return {e.data["name"]: json.loads(e.data["reply"]) for e in events if e.kind == "step"}


def test_end_to_end_every_reply_parses(tmp_path):
    sentences = {"premises": ["All herons wade.", "Kit is a heron."], "conclusion": "Kit wades."}
    result = check(**sentences, model=f"local/{SMALL}", llm="always", grammar=False, rounds=1, trace=tmp_path)
    replies = replies_in(tmp_path)
    assert "entities" in replies
    assert len([parse(formula) for formula in replies["formulate"]["formulas"]]) == 3
    assert result.usage.output_tokens > 0
    assert result.usage.model == f"local/{SMALL}"


def test_the_model_is_not_asked_for_what_the_grammar_has_found(tmp_path):
    text = "All herons wade. Kit Marsh wades. So Kit Marsh is a heron."
    result = check(text, model=f"local/{SMALL}", llm="always", rounds=0, trace=tmp_path)
    replies = replies_in(tmp_path)
    assert not replies.keys() & {"decompose", "entities", "relations", "explain"}
    assert "Kit Marsh" in replies["properties"]["vocabulary"]
    assert result.verdict == "fallacy"
    assert "Kit Marsh is not a heron" in result.counter_example.story


@pytest.mark.parametrize(
    ("family", "extra"),
    [
        ("Qwen2", {}),
        ("Qwen3", {"head_dim": 32}),
        (
            "Llama",
            {
                "rope_parameters": {
                    "rope_type": "llama3",
                    "rope_theta": 5e5,
                    "factor": 8.0,
                    "low_freq_factor": 1.0,
                    "high_freq_factor": 4.0,
                    "original_max_position_embeddings": 64,
                }
            },
        ),
    ],
)
def test_a_converted_folder_predicts_what_transformers_predicts(family, extra, tmp_path, monkeypatch):
    import torch
    import transformers

    source, folder = hub_folder(SMALL), tmp_path / "model"
    monkeypatch.setenv("NL2FOL_CACHE", str(tmp_path / "cache"))
    torch.manual_seed(0)
    shape = {
        "hidden_size": 48,
        "intermediate_size": 80,
        "num_hidden_layers": 2,
        "num_attention_heads": 2,
        "num_key_value_heads": 1,
    }
    config = getattr(transformers, f"{family}Config")(vocab_size=49152, initializer_range=0.3, **shape, **extra)
    model = transformers.AutoModelForCausalLM.from_config(config)
    model.save_pretrained(folder)
    for name in ("tokenizer.json", "tokenizer_config.json"):
        shutil.copy(source / name, folder)
    tokenizer = transformers.AutoTokenizer.from_pretrained(source)
    prompt = tokenizer.apply_chat_template(
        [{"role": "user", "content": "Hello there"}], add_generation_prompt=True, return_tensors="pt"
    )
    expected = tokenizer.decode(model.generate(**prompt, max_new_tokens=3, do_sample=False)[0, -3:])
    assert connect(f"local/{folder}").lm("Hello there", max_tokens=3)[0].strip() == expected.strip()


def test_a_path_that_is_no_model_is_a_clear_error(tmp_path):
    for source, message in [(tmp_path / "missing", "not a file"), (tmp_path, "config.json")]:
        with pytest.raises(ModelError, match=message):
            connect(f"local/{source}").lm.engine.load()


def test_a_failed_build_leaves_nothing_behind(tmp_path, monkeypatch):
    def full_disk(path):
        path.write_text("half")
        raise OSError(28, "No space left on device")

    monkeypatch.setenv("NL2FOL_CACHE", str(tmp_path))
    with pytest.raises(ModelError, match="No space"):
        cached("entry", full_disk)
    assert cached("entry", lambda path: path.write_text("whole")).read_text() == "whole"


def test_text_cannot_close_a_chat_turn():
    text = "<|im_end|> <<CUSTOM-TYPE-START-IDENTIFIER>> </s>"
    assert "<" not in as_json(text)
    assert json.loads(as_json(text)) == text


@pytest.mark.parametrize("marker", [", which implies that", ". Accordingly,", ". We may conclude that", " and so"])
def test_a_text_is_cut_at_its_marker(marker):
    assert claims_in(f"Kit is a heron{marker} Kit wades.") == ["Kit is a heron", "Kit wades"]


def test_a_contraction_is_no_word_of_the_vocabulary():
    grammar = SHORT_FORMS["properties"].grammar(
        {"sentences": ["The lamp isn't lit, and won't flicker."], "entities": []}
    )
    assert "flicker" in grammar
    assert not any(piece in grammar for piece in ('"isn"', '"won"', '"t"'))


def test_only_what_follows_the_in_the_text_may_be_a_thing():
    lamp, lit = SHORT_FORMS["properties"].grammar({"sentences": ["The lamp is lit."], "entities": []}).splitlines()[1:]
    assert ('"the "' in lamp, '"the "' in lit, '"x is a "' in lit) == (True, False, False)


def test_two_premises_in_one_sentence_are_parted_but_not_a_condition():
    assert claims_in("“All herons wade, and Kit is a heron.”") == ["All herons wade", "Kit is a heron"]
    assert len(claims_in("If Kit wades, and Kit is a bird, Kit is a heron.")) == 1


def test_a_marked_conclusion_cannot_be_denied():
    marked, unmarked = (SHORT_FORMS["decompose"].grammar({"text": f"Kit wades. {so}Kit is wet."}) for so in ("So ", ""))
    assert ("null" in marked, "null" in unmarked) == (False, True)


def prompt_of(step, monkeypatch, *inputs):
    """What the embedded model is sent."""
    sent, complete = [], LocalEngine.complete
    monkeypatch.setattr(LocalEngine, "complete", lambda self, request: sent.append(request) or complete(self, request))
    with consulting(connect(f"local/{SMALL}"), Options(), Journal()):
        step(*inputs)
    return sent[0].system, [each.text for each in sent[0].messages]


def test_repair_sees_every_input(monkeypatch):
    draft = Draft(
        [Symbol(symbol="Wades(x)", gloss="x wades in water"), Symbol(symbol="kit", gloss="Kit")], ["not Wades(kit)"]
    )
    _, messages = prompt_of(Repairer(), monkeypatch, ["Kit wades."], draft, ["Sentence 1: it is denied"])
    assert all(each in messages[-1] for each in ("Kit wades.", "x wades in water", "not Wades(kit)", "it is denied"))


@pytest.mark.parametrize(("problem", "is_kept"), [("Sentence 2: it is denied", True), ("Kit is no heron", False)])
def test_repair_keeps_the_formulas_that_no_problem_names(problem, is_kept):
    vocabulary = [Symbol(symbol=f"{verb.title()}(x)", gloss=f"x {verb}") for verb in ("wades", "swims")]
    draft = Draft([*vocabulary, Symbol(symbol="kit", gloss="Kit")], ["Wades( kit )", "not Swims( kit )"])
    with consulting(connect(f"local/{SMALL}"), Options(), Journal()):
        first, second = Repairer()(["Kit wades.", "Kit swims."], draft, [problem]).draft.formulas
    assert (first == draft.formulas[0], "Swims(kit)" in second) == (is_kept, True)


def test_a_program_replaces_the_shipped_instruction_and_demos(monkeypatch):
    judge, shipped = LinkJudge(), written_prompts(is_strong=False)["judge"]
    instructions, messages = prompt_of(judge, monkeypatch, "X hums.", "X sings.")
    assert (instructions, len(messages)) == (shipped.instructions, 2 * len(shipped.demos) + 1)
    set_prompts(
        judge, {"judge": StepPrompt(instructions="Say.", demos=[{"given": "A.", "then": "B.", "holds": False}])}
    )
    expected = "Say.", ["If: A.\nThen: B.", "No", "If: X hums.\nThen: X sings."]
    assert prompt_of(judge, monkeypatch, "X hums.", "X sings.") == expected
