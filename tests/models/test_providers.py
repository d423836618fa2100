"""Provider faults, over real HTTP on loopback, in three wire formats."""

import json
import time

import pytest

from nl2fol import Checker, ModelError, check
from nl2fol.models.connection import default_workers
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
    monkeypatch.setenv("NL2FOL_API_KEY", KEY)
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
    monkeypatch.setenv("NL2FOL_API_KEY", "plain0123456789\r")
    provider.fault = lambda *_: (401, "Incorrect key: plain0123456789", {})
    with pytest.raises(ModelError) as caught:
        provider.check(timeout=2)
    assert "plain0123456789" not in str(caught.value)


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


@pytest.mark.parametrize(
    ("model", "status", "error"),
    [
        ("openai/responses/gpt-5", 400, {"code": "invalid_prompt", "message": "Limited for safety. Ask no reasoning."}),
        ("azure/gpt-4o", 400, {"code": "content_filter", "message": "The response was filtered."}),
        ("anthropic/claude-sonnet-4-5", 400, {"message": "Output blocked by content filtering policy"}),
        ("openrouter/openai/gpt-4o", 403, {"code": 403, "message": "This model requires moderation."}),
        ("groq/llama-3.3-70b-versatile", 400, {"code": "tool_use_failed", "message": "Failed to call a function."}),
    ],
)
def test_a_filtered_row_is_undecided_and_the_batch_goes_on(model, status, error):
    rows = [{"premises": [each], "conclusion": "It snows."} for each in ("It thunders.", "It snows and hails.")]
    with Provider(Script()) as server:
        server.fault = lambda body, _: (status, {"error": error}) if "thunders" in json.dumps(body) else None
        filtered, other = Checker(model, api_base=server.url).batch(rows)
    assert (filtered.verdict, "refused" in filtered.reason, other.verdict) == ("undecided", True, "valid")


def test_a_refusal_without_an_error_key_is_shown_as_it_came(provider):
    provider.fault = lambda *_: (400, {"detail": "Model not found"})
    with pytest.raises(ModelError, match="Model not found"):
        provider.check()


@pytest.mark.parametrize("model", ["own-model", "ollama/own-model", "ollama_chat/own-model"])
def test_ollama_gets_a_reply_limit_and_room_and_may_not_cut_the_prompt(model):
    with Provider(None) as server:
        server.is_ollama = True
        server.fault = lambda body, _: None if "messages" in body else (404, {})
        assert snows(server, model, api_base=server.url, max_tokens=5_000).verdict == "valid"
        path, body = next(each for each in server.requests if "messages" in each[1])
        assert (path, body["truncate"], body["options"]["num_predict"]) == ("/api/chat", False, 5_000)
        assert body["options"]["num_ctx"] > 5_000 + len(json.dumps(body["messages"])) / 3
        server.fault = lambda *_: (400, {"error": "the input length exceeds the context length"})
        assert snows(server, model, api_base=server.url).reason == "The argument is too long for this model."


@pytest.mark.parametrize("prefix", ["vllm", "sglang", "lmstudio"])
def test_a_local_servers_prefix_works(prefix):
    with Provider(None) as server:
        assert snows(server, f"{prefix}/org/own-model", api_base=server.url).verdict == "valid"
    assert {(path, body["model"]) for path, body in server.requests} == {("/v1/chat/completions", "org/own-model")}


@pytest.mark.parametrize("model", ["azure/responses/gpt-4o", "azure/gpt-5-pro", "azure/gpt-4o"])
def test_azure_is_told_to_store_nothing(model):
    with Provider(None) as server:
        server.fault = lambda *_: (401, "No", {})
        with pytest.raises(ModelError):
            snows(server, model, api_base=server.url)
    assert [body.get("store") for _, body in server.requests] == [False]
