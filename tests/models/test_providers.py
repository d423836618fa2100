"""Provider faults, over real HTTP on loopback, in three wire formats."""

import json
import time

import pytest

from nl2fol import ModelError, check
from nl2fol.models.connection import OWN_KEY, default_workers, key_in_use
from tests.support.provider import Provider
from tests.support.scripted import Script

KEY = "sk-test-0123456789abcdef"
MODELS = {
    "/v1/chat/completions": "openai/own-model",
    "/v1/responses": "openai/responses/gpt-4o-mini",
    "/v1/messages": "anthropic/claude-sonnet-4-5",
}


@pytest.fixture(params=MODELS)
def provider(request, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    monkeypatch.setenv("ANTHROPIC_API_KEY", KEY)
    glosses = {"Snows": "it snows", "Hails": "it hails"}
    with Provider(Script(glosses, formulate=[["Snows ∧ Hails", "Snows"]])) as server:
        server.path = request.param
        settings = {"model": MODELS[request.param], "api_base": server.url, "grammar": False}
        server.check = lambda **options: check(
            premises=["It snows and hails."], conclusion="It snows.", **settings, **options
        )
        yield server


def test_each_format_works(provider):
    result = provider.check()
    assert result.verdict == "valid"
    assert {path for path, _ in provider.requests} == {provider.path}
    assert result.usage.input_tokens == 100 * len(provider.requests)
    assert (result.usage.cost is None) if "own-model" in result.usage.model else result.usage.cost > 0


def test_retry_after_is_honoured(provider):
    times = []
    provider.fault = lambda _, number: (
        times.append(time.monotonic()) or ((429, "Slow down", {"Retry-After": 1.2}) if number == 1 else None)
    )
    assert provider.check().verdict == "valid"
    assert times[1] - times[0] >= 1.2


def test_a_wait_beyond_the_budget_is_not_begun(provider):
    provider.fault = lambda *_: (429, "Slow down", {"Retry-After": 3600})
    with pytest.raises(ModelError, match="rate limit"):
        provider.check()
    assert len(provider.requests) == 1


def test_a_passing_server_error_is_retried(provider):
    provider.fault = lambda _, number: (500, "Oops", {}) if number == 2 else None
    assert provider.check().verdict == "valid"


@pytest.mark.parametrize(
    ("fault", "message"),
    [((500, "Oops", {}), "keeps failing"), ("hang", "No reply came in time"), (b"<html>", "failed")],
)
def test_a_lasting_fault_is_a_clear_error_within_the_budget(provider, fault, message):
    provider.fault = lambda *_: fault
    start = time.monotonic()
    with pytest.raises(ModelError, match=message):
        provider.check(timeout=1.5)
    assert time.monotonic() - start < 4


def test_a_slow_model_leaves_the_argument_undecided(provider):
    provider.fault = lambda _, number: "hang" if number > 1 else None
    assert "budget" in provider.check(timeout=3).reason
    assert len(provider.requests) == 2  # The slow call is not paid for again.


def test_a_wrong_key_fails_at_once_and_is_kept_out_of_the_trace(provider, tmp_path):
    provider.fault = lambda *_: (401, f"Incorrect key: {KEY}", {})
    with pytest.raises(ModelError, match="_API_KEY") as caught:
        provider.check(trace=tmp_path)
    assert len(provider.requests) == 1
    assert KEY not in str(caught.value) + next(tmp_path.iterdir()).read_text()


def test_a_wrong_model_name_fails_at_once(provider):
    provider.fault = lambda *_: (404, "The model does not exist", {})
    with pytest.raises(ModelError, match="--model"):
        provider.check()
    assert len(provider.requests) == 1


@pytest.mark.parametrize(
    ("marker", "complaint"),
    [('"temperature"', "temperature is not supported"), ('"json_schema"', "Invalid schema")],
)
def test_a_refused_setting_is_dropped_for_good(provider, marker, complaint):
    provider.fault = lambda body, _: (400, complaint, {}) if marker in json.dumps(body) else None
    assert provider.check(method="nl2fol").verdict == "valid"
    assert sum(marker in json.dumps(body) for _, body in provider.requests) == 1


@pytest.mark.parametrize(("fault", "reason"), [("refusal", "refused"), ("length", "out of tokens")])
def test_no_answer_is_undecided(provider, fault, reason):
    provider.fault = lambda *_: fault
    result = provider.check()
    assert result.verdict == "undecided"
    assert reason in result.reason


def test_reasoning_that_uses_up_the_tokens_gets_more(provider):
    provider.fault = lambda body, _: None if "32000" in json.dumps(body) else "length"
    assert provider.check().verdict == "valid"


@pytest.mark.parametrize(
    "garbage", ["I like turtles.", '{"formulas": 7}', "[" * 5000], ids=["prose", "wrong type", "nested"]
)
def test_garbage_is_asked_again_and_then_undecided(provider, garbage):
    provider.script.replies["formulate"] = [garbage]
    result = provider.check(samples=1)
    assert result.verdict == "undecided"
    assert len(provider.script.inputs("translate")) == 2


def test_a_key_with_a_line_ending_is_kept_out_of_the_error(provider, monkeypatch):
    for name in ("OPENAI_API_KEY", "ANTHROPIC_API_KEY"):
        monkeypatch.setenv(name, "plain0123456789\r")
    provider.fault = lambda *_: (401, "Incorrect key: plain0123456789", {})
    with pytest.raises(ModelError) as caught:
        provider.check(timeout=2)
    assert "plain0123456789" not in str(caught.value)


def test_a_missing_key_says_which_to_set():
    with pytest.raises(ModelError, match="ANTHROPIC_API_KEY"), Provider(Script()) as server:
        check("It snows, so it hails.", model="anthropic/claude-sonnet-4-5", api_base=server.url)


def snows(server, model, **options):
    server.script = Script({"Snows": "it snows", "Hails": "it hails"}, formulate=[["Snows ∧ Hails", "Snows"]])
    return check(premises=["It snows and hails."], conclusion="It snows.", model=model, grammar=False, **options)


def test_a_rate_limit_that_speaks_of_the_prompts_length_is_retried(provider):
    message = "This request would exceed 30,000 input tokens per minute. Reduce the prompt length, or try again later."
    provider.fault = lambda _, number: (429, message, {}) if number == 1 else None
    assert provider.check().verdict == "valid"


def test_geminis_delay_is_read_from_the_body(monkeypatch):
    monkeypatch.setenv("GEMINI_API_KEY", KEY)
    details = [{"@type": "type.googleapis.com/google.rpc.RetryInfo", "retryDelay": "2s"}]
    error = {
        "code": 429,
        "message": "Quota exceeded for input_token_count.",
        "status": "RESOURCE_EXHAUSTED",
        "details": details,
    }
    times = []
    with Provider(None) as server:
        server.fault = lambda _, number: (
            times.append(time.monotonic()) or ((429, {"error": error}) if number == 1 else None)
        )
        assert snows(server, "gemini/gemini-2.5-flash", api_base=server.url).verdict == "valid"
    assert times[1] - times[0] >= 2


def test_an_empty_balance_is_named(provider):
    provider.fault = lambda *_: (400, "Your credit balance is too low to access the API.", {})
    with pytest.raises(ModelError, match="no credit left"):
        provider.check()
    assert len(provider.requests) == 1


@pytest.mark.parametrize(
    "body",
    [
        {
            "object": "error",
            "message": "This model's maximum context length is 4096 tokens.",
            "type": "BadRequestError",
            "code": 400,
        },
        {
            "error": {
                "code": 400,
                "message": "the request exceeds the available context size",
                "type": "exceed_context_size_error",
            }
        },
    ],
    ids=["vLLM", "llama.cpp"],
)
def test_a_small_context_costs_a_shorter_reply_or_one_row(body):
    with Provider(None) as server:
        server.fault = lambda asked, _: (400, body) if any("tokens" in name for name in asked) else None
        assert snows(server, "own-model", api_base=server.url).verdict == "valid"
        server.fault = lambda *_: (400, body)
        assert snows(server, "own-model", api_base=server.url).reason == "The argument is too long for this model."


def test_content_may_be_a_list_of_blocks():
    def in_blocks(body, _):
        answer = server.script.answer("", body["messages"][-1]["content"])
        content = [
            {"type": "thinking", "thinking": [{"type": "text", "text": "Hm."}]},
            {"type": "text", "text": answer},
        ]
        return 200, {
            "id": "1",
            "choices": [{"index": 0, "message": {"role": "assistant", "content": content}, "finish_reason": "stop"}],
        }

    with Provider(None) as server:
        server.fault = in_blocks
        assert snows(server, "own-model", api_base=server.url).verdict == "valid"


def test_a_complaint_about_information_is_none_about_the_format(provider):
    provider.fault = lambda *_: (400, "Your billing information is incomplete.", {})
    with pytest.raises(ModelError, match="billing information"):
        provider.check()
    assert len(provider.requests) == 1


def test_the_replys_length_and_the_effort_are_sent_and_nothing_is_stored(provider):
    assert provider.check(max_tokens=4321, reasoning_effort="low").verdict == "valid"
    body = provider.requests[0][1]
    assert "4321" in json.dumps(body) or body["max_tokens"] == 4321 + body["thinking"]["budget_tokens"]
    assert {"reasoning", "reasoning_effort", "thinking"} & body.keys()
    assert body.get("store") is (False if provider.path == "/v1/responses" else None)


@pytest.mark.parametrize(
    ("model", "variable", "ending", "path"),
    [
        ("openai/own-model", "OPENAI_API_BASE", "/v1", "/v1/chat/completions"),
        ("anthropic/claude-sonnet-4-5", "ANTHROPIC_BASE_URL", "", "/v1/messages"),
        ("ollama_chat/own-model", "OLLAMA_API_BASE", "", "/api/chat"),
    ],
)
def test_addresses_in_the_environment_act_as_litellm_documents(monkeypatch, model, variable, ending, path):
    monkeypatch.setenv("ANTHROPIC_API_KEY", KEY)
    with Provider(None) as server:
        server.fault = lambda body, _: None if "messages" in body else (404, {})
        monkeypatch.setenv(variable, server.url.removesuffix("/v1") + ending)
        assert snows(server, model).verdict == "valid"
        assert default_workers(model) == 1
    assert server.requests[-1][0] == path


def test_our_own_key_takes_the_place_of_the_providers(provider, monkeypatch):
    model = MODELS[provider.path]
    assert f"Set {OWN_KEY} to send another" in key_in_use(model, provider.url)
    monkeypatch.setenv(OWN_KEY, "own-key-0123456789")
    assert provider.check().verdict == "valid"
    assert {each.removeprefix("Bearer ") for each in provider.keys} == {"own-key-0123456789"}
    assert key_in_use(model, provider.url) == f"{OWN_KEY} goes to 127.0.0.1."
