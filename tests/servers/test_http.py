import http.client
import json
import threading
from concurrent.futures import ThreadPoolExecutor, as_completed
from itertools import islice

import httpx
import pytest

from nl2fol import Checker
from nl2fol.servers.shelf import Shelf
from tests.support.serving import LONG_TEXT, Counting, serving

TEXTS = {
    "valid": "All herons wade. Kit is a heron. So Kit wades.",
    "fallacy": "All herons wade. Kit wades. So Kit is a heron.",
}
FORMULAS = {"premises": ["A & B"], "conclusion": "A"}


def connect(url):
    return httpx.Client(base_url=url, timeout=120, trust_env=False)


@pytest.fixture(scope="module")
def client():
    with serving() as url, connect(url) as client:
        yield client


def test_each_route_answers_and_is_in_the_schema(client):
    body = {"text": TEXTS["valid"]}
    assert client.post("/v1/check", json=body).json()["proof"]["premises"] == [0, 1]
    assert client.post("/v1/steps", json=body).json()[0]["result"]["verdict"] == "valid"
    assert client.post("/v1/translate", json=body).json()[1]["formula"] == "Heron(kit)"
    assert client.post("/v1/prove", json=FORMULAS).json()["verdict"] == "valid"
    answer = {"text": "Kit wades.", "question": "Does Kit wade?", "context": ["Otters dive.", "Kit wades."]}
    assert client.post("/v1/steps", json=answer).json()[0]["result"]["sources"][0]["passage"] == 1
    assert client.post("/v1/check", json=answer).json()["passed"] is True
    routes = {"/health", "/v1/check", "/v1/steps", "/v1/translate", "/v1/prove"}
    routes |= {"/v1/policy/list", "/v1/policy/rules", "/v1/policy/check"}
    assert client.get("/openapi.json").json()["paths"].keys() == routes


@pytest.mark.parametrize(
    ("request_", "status"),
    [
        ({"json": {"text": " "}}, 422),
        ({"json": {"text": "A.", "api_base": "http://127.0.0.1:1"}}, 422),
        ({"json": {"text": "A.", "program": "program.json"}}, 422),
        ({"json": {"text": "x" * 300_000}}, 413),
        ({"json": {"text": "A."}, "headers": {"Host": "other.example"}}, 400),
        ({"content": '{"text": "A."}', "headers": {"Content-Type": "text/plain"}}, 415),
        ({"content": '{"text": "\\ud800"}', "headers": {"Content-Type": "application/json"}}, 422),
        ({"content": "[" * 100_000, "headers": {"Content-Type": "application/json"}}, 400),
    ],
)
def test_a_bad_request_gets_a_reason(client, request_, status):
    response = client.post("/v1/check", **request_)
    assert (response.status_code, type(response.json()["detail"])) == (status, str)


def test_another_address_needs_a_token(agent, monkeypatch):
    monkeypatch.delenv("NL2FOL_TOKEN", raising=False)
    status, _, err = agent("serve", "--host", "0.0.0.0")
    assert (status, "NL2FOL_TOKEN" in err) == (2, True)


def test_only_the_right_token_is_served():
    with serving(token="t" * 16) as url, connect(url) as client:
        sent = [{}, {"Authorization": "Bearer wrong"}, {"Authorization": f"Bearer {'t' * 16}"}]
        assert [client.post("/v1/prove", json=FORMULAS, headers=each).status_code for each in sent] == [401, 401, 200]


def test_32_clients_get_the_right_answer_or_a_429_while_the_health_check_answers():
    go_on = threading.Event()

    class Held(Checker):
        def check(self, **given):
            go_on.wait(60)
            return super().check(**given)

    with serving(Held(), workers=4, waiting=8) as url, connect(url) as client, ThreadPoolExecutor(32) as pool:
        asked = {pool.submit(client.post, "/v1/check", json={"text": TEXTS[v]}): v for v in list(TEXTS) * 16}
        refused = [each.result() for each in islice(as_completed(asked), 20)]
        assert client.get("/health").json() == {"status": "ok"}
        go_on.set()
        served = [(each.result().json()["verdict"], v) for each, v in asked.items() if each.result().is_success]
    assert {(each.status_code, each.headers["Retry-After"]) for each in refused} == {(429, "2")}
    assert [found == expected for found, expected in served] == [True] * 12


def test_a_policy_is_chosen_by_name_or_brought_along(kayak_file):
    case = {"facts": "I'm a beginner.", "answer": "We'll lend you a wetsuit."}
    with serving(shelf=Shelf([kayak_file])) as url, httpx.Client(base_url=f"{url}/v1/policy", timeout=120) as client:
        assert client.post("/list", json={}).json() == ["kayaks"]
        assert client.post("/check", json=case | {"policy": "kayaks"}).json()["finding"] == "supported"
        assert (
            client.post("/check", json=case | {"document": "We never lend wetsuits."}).json()["finding"]
            == "contradicted"
        )
        assert client.post("/check", json=case | {"policy": str(kayak_file)}).status_code == 422


def test_steps_are_not_checked_for_a_client_that_has_left():
    checker = Counting()
    with serving(checker) as url:
        client = http.client.HTTPConnection(url.removeprefix("http://"))
        client.request("POST", "/v1/steps", json.dumps({"text": LONG_TEXT}), {"Content-Type": "application/json"})
        assert checker.has_begun.wait(120)
        client.close()
        assert checker.has_ended.wait(120)
    assert checker.steps < 10
