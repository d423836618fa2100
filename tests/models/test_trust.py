"""A model's rank follows its size, wherever it runs."""

import pytest

from nl2fol import Policy, check
from nl2fol.models.connection import connect
from nl2fol.models.downloads import cache_path
from tests.support.provider import Provider
from tests.support.scripted import Script

FALLACY = {"premises": ["All herons wade.", "Kit wades."], "conclusion": "Kit is a heron."}


@pytest.mark.parametrize(
    ("model", "is_strong"),
    [
        ("ollama_chat/smollm2:135m", False),
        ("ollama/llama3.1:70b-instruct-q4_K_M", True),
        ("groq/llama-3.1-8b-instant", False),
        ("vllm/Qwen/Qwen3-30B-A3B", True),
        ("vllm/google/gemma-3n-E4B-it", False),
        ("mistral/open-mixtral-8x7b", True),
        ("openai/gpt-5-mini", True),
        ("anthropic/claude-sonnet-4-5-1m", True),
        ("local", False),
        ("local//models/Llama-3.3-70B-Instruct-Q4_K_M.gguf", True),
        ("local/someone/unsized", False),
    ],
)
def test_the_size_is_read_from_the_name(model, is_strong):
    connection = connect(model)
    assert [connection.is_strong(each) for each in ("auto", "strong", "small")] == [is_strong, True, False]


def test_a_file_that_does_not_name_its_size_is_measured(tmp_path):
    connect("local/HuggingFaceTB/SmolLM2-135M-Instruct").lm.engine.load()
    (tmp_path / "model.gguf").symlink_to(cache_path("gguf/HuggingFaceTB--SmolLM2-135M-Instruct.gguf"))
    assert connect(f"local/{tmp_path}/model.gguf").lm.engine.size == pytest.approx(135e6, rel=0.01)


@pytest.mark.parametrize(
    ("size", "trust", "is_asked"), [(135e6, "auto", False), (70e9, "auto", True), (135e6, "strong", True)]
)
def test_ollama_is_asked_for_the_size_and_a_small_model_does_not_outrank_the_grammar(size, trust, is_asked):
    glosses = {"Heron(x)": "x is a heron", "Wades(x)": "x wades", "kit": "Kit"}
    with Provider(Script(glosses, formulate=[["∀x (Heron(x) → Wades(x))", "Wades(kit)", "Heron(kit)"]])) as server:
        server.is_ollama = True
        server.fault = lambda body, _: (
            None if "messages" in body else (200, {"model_info": {"general.parameter_count": size}})
        )
        result = check(**FALLACY, model="own-model", api_base=server.url, trust=trust)
    assert (result.verdict, bool(result.usage.calls)) == ("fallacy", is_asked)


def test_a_served_small_model_writes_no_policy():
    script = Script()
    assert Policy.build("We lend a wetsuit to beginners.", model=script.lm, trust="small").rulebook.model == ""
    assert not script.asked
