"""Which key goes where. Each request goes to a loopback server, or is caught before it is sent."""

import os
import pickle
import subprocess
import sys
from contextlib import suppress

import dspy
import httpx
import pytest

from nl2fol import Checker, InputError, ModelError, Pipeline
from nl2fol.models.connection import connect
from tests.support.provider import Provider
from tests.support.scripted import Script

KEYS = ("OPENAI", "ANTHROPIC", "GOOGLE", "FIREWORKS", "OLLAMA", "AZURE", "GROQ")


@pytest.fixture
def server(monkeypatch):
    for name in KEYS:
        monkeypatch.setenv(f"{name}_API_KEY", f"secret-of-{name}")
    with Provider(Script()) as server:
        server.fault = lambda *_: (401, "No", {})
        yield server


def sent_to(server, model, **options):
    with pytest.raises(ModelError) as caught:
        Checker(model, grammar=False, **options).check(premises=["It snows."], conclusion="It hails.")
    assert server.keys, caught.value
    return set(server.keys) - {"none", ""}


@pytest.mark.parametrize(
    "model",
    [
        *("own-model", "openai/x", "openai/responses/x", "anthropic/x", "gemini/x", "groq/x", "azure/x", "vllm/x"),
        *("ollama_chat/x", "fireworks_ai/x", "deepinfra/x", "cerebras/x", "nvidia_nim/x", "litellm_proxy/x"),
    ],
)
def test_another_address_gets_our_own_key_or_none(server, monkeypatch, model):
    assert sent_to(server, model, api_base=server.url) == set()
    assert connect(model, server.url).key_in_use().startswith("No key goes to 127.0.0.1.")
    monkeypatch.setenv("NL2FOL_API_KEY", "our-own")
    assert sent_to(server, model, api_base=server.url) == {"our-own"}
    assert connect(model, server.url).key_in_use() == "NL2FOL_API_KEY goes to 127.0.0.1."


@pytest.mark.parametrize(
    ("model", "variable", "key"),
    [
        ("openai/x", "OPENAI_BASE_URL", "OPENAI"),
        ("own-model", "OPENAI_API_BASE", "OPENAI"),
        ("claude-sonnet-4-5", "ANTHROPIC_BASE_URL", "ANTHROPIC"),
        ("ollama_chat/x", "OLLAMA_API_BASE", "OLLAMA"),
        ("gemini/x", "GEMINI_API_BASE", "GOOGLE"),
        ("fireworks_ai/x", "FIREWORKS_API_BASE", "FIREWORKS"),
        ("cerebras/x", "CEREBRAS_API_BASE", None),
        ("litellm_proxy/x", "LITELLM_PROXY_API_BASE", None),
    ],
)
def test_the_address_in_a_providers_variable_gets_its_key_and_doctor_says_so(server, monkeypatch, model, variable, key):
    monkeypatch.setenv(variable, server.url)
    assert sent_to(server, model) == ({f"secret-of-{key}"} if key else set())
    assert connect(model).key_in_use().startswith(f"{f'{key}_API_KEY' if key else 'No key'} goes to 127.0.0.1.")


def test_of_two_addresses_doctor_names_the_one_that_is_called(server, monkeypatch):
    monkeypatch.setenv("OPENAI_API_BASE", server.url)
    monkeypatch.setenv("OPENAI_BASE_URL", "http://localhost:1/v1")
    assert sent_to(server, "gpt-5") == {"secret-of-OPENAI"}
    assert connect("gpt-5").key_in_use() == "OPENAI_API_KEY goes to 127.0.0.1."
    assert connect("claude-sonnet-4-5").key_in_use() == "ANTHROPIC_API_KEY goes to api.anthropic.com."


@pytest.mark.parametrize(
    ("address", "is_sent"),
    [("https://api.openai.com/v1", True), ("http://api.openai.com/v1", False), ("https://api.openai.com.test", False)],
)
def test_only_the_providers_real_address_is_the_provider(server, address, is_sent):
    assert connect("openai/x", address).key_in_use().startswith("OPENAI_API_KEY") == is_sent


@pytest.mark.parametrize("provider", ["deepinfra", "cerebras", "nvidia_nim"])
def test_a_provider_without_its_key_is_not_called(server, monkeypatch, provider):
    monkeypatch.setattr(httpx.Client, "send", lambda *_, **__: pytest.fail("A request was sent."))
    with pytest.raises(ModelError, match=f"Set {provider.upper()}_API_KEY"):
        Checker(f"{provider}/x", grammar=False).check("It snows. So it hails.")


@pytest.mark.parametrize("provider", ["litellm_proxy", "hosted_vllm", "custom_openai"])
def test_a_provider_without_an_address_does_not_take_openais(server, monkeypatch, provider):
    monkeypatch.setattr(httpx.Client, "send", lambda *_, **__: pytest.fail("A request was sent."))
    monkeypatch.setenv(f"{provider.upper()}_API_KEY", "its-own")
    with pytest.raises(ModelError, match=f"Set {provider.upper()}_API_BASE"):
        Checker(f"{provider}/x", grammar=False).check("It snows. So it hails.")


def test_a_line_ending_after_an_address_is_dropped_and_a_garbled_key_is_named(server, monkeypatch):
    assert sent_to(server, "own-model", api_base=f"{server.url}\r\n") == set()
    monkeypatch.setenv("NL2FOL_API_KEY", "“quoted”")
    with pytest.raises(ModelError, match="curly quote"):
        Checker("own-model", api_base=server.url).check("It snows. So it hails.")


def test_a_provider_that_signs_in_takes_no_other_address():
    with pytest.raises(InputError, match="credentials"):
        Checker("vertex_ai/gemini-2.5-flash", api_base="http://127.0.0.1:1")
    with pytest.raises(InputError, match="credentials"):
        Checker(dspy.LM("bedrock/converse/x", api_base="http://127.0.0.1:1"))


def test_an_lm_goes_to_the_address_beside_it_without_the_key_for_another(server):
    assert sent_to(server, dspy.LM("openai/x", api_key="for-openai"), api_base=server.url) == set()
    assert sent_to(server, dspy.LM("openai/x", api_base=server.url)) == set()
    assert sent_to(server, dspy.LM("openai/x", api_key="for-it", api_base=server.url)) == {"for-it"}


@pytest.mark.parametrize("is_named", [True, False])
def test_a_pickled_pipeline_holds_no_key(server, monkeypatch, tmp_path, is_named):
    monkeypatch.setenv("NL2FOL_API_KEY", "secret-of-ours")
    lm = dspy.LM("openai/x", api_key="secret-a", api_base=server.url, extra_headers={"X-Token": "secret-b"})
    pipeline = Pipeline("own-model", api_base=server.url, grammar=False) if is_named else Pipeline(lm, grammar=False)
    with suppress(ModelError):
        pipeline(text="It snows. So it hails.")
    pipeline.save(tmp_path, save_program=True)
    saved = (tmp_path / "program.pkl").read_bytes()
    assert b"secret-" not in saved
    server.keys.clear()
    with pytest.raises(ModelError):
        pickle.loads(saved)(text="It snows. So it hails.")
    assert server.keys == ["secret-of-ours"]


def test_a_dotenv_file_changes_nothing(tmp_path):
    (tmp_path / ".env").write_text("CEREBRAS_API_KEY=from-the-file\nCEREBRAS_API_BASE=http://127.0.0.1:1\n")
    command = [
        sys.executable,
        "-c",
        "from nl2fol.cli import main; main()",
        "run",
        "--no-grammar",
        "-m",
        "cerebras/x",
        "A.",
    ]
    environment = {name: value for name, value in os.environ.items() if name != "LITELLM_MODE"}
    run = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert (run.returncode, "Set CEREBRAS_API_KEY" in run.stderr) == (3, True)
