"""Scripted replies, which force the branches of the checks."""

import json
from pathlib import Path

import dspy
import pytest
from dspy.lm15 import Message, Response, Usage

from nl2fol import Policy
from nl2fol.signatures.policies import POLICY_STEPS
from tests.support.policies import KAYAKS

DOCUMENT = "Ferry tickets are refunded up to 2 days ahead. Group tickets are not. Enjoy the crossing."
VARIABLES = [
    {"name": "notice", "type": "number", "unit": "hours", "role": "fact", "description": "you cancel … ahead"},
    {"name": "Group", "type": "boolean", "role": "fact", "description": "it is a group ticket"},
    {"name": "Refund", "type": "boolean", "role": "gets", "description": "your ticket is refunded"},
]
RULES = [
    {"passage": 1, "formula": "notice >= 48 -> Refund"},
    {"passage": 2, "formula": "Group -> not Refund", "overrides": [1]},
]
WRITTEN = {"variables": VARIABLES, "rules": RULES, "omitted": [{"passage": 3, "states_a_rule": False}]}
FACTS, ANSWER = "I cancelled 3 days ahead. It is my own single ticket.", "Thanks! You get a refund."
STATED = [
    {"quote": "I cancelled 3 days ahead", "formula": "notice = 72"},
    {"quote": "single ticket", "formula": "not Group"},
]
CLAIMED = {"claims": [{"quote": "You get a refund", "formula": "Refund"}], "courtesies": ["Thanks!"]}


class Replies:
    def __init__(self, **replies):
        usual = {"read_policy": [WRITTEN], "read_facts": [{"facts": STATED}], "read_answer": [CLAIMED]}
        self.replies, self.asked = usual | {"audit_readings": [{"unfaithful": []}]} | replies, {}
        self.lm = dspy.LM("scripted", engine=self, cache=False, num_retries=0)

    def complete(self, request):
        inputs = json.loads(request.messages[-1].text)
        step = next(name for name, each in POLICY_STEPS.items() if each.input_fields.keys() == inputs.keys())
        self.asked.setdefault(step, []).append(inputs)
        reply = self.replies[step][min(len(self.asked[step]), len(self.replies[step])) - 1]
        return Response(None, request.model, Message.assistant(json.dumps(reply)), "stop", Usage())


def checked(**replies):
    book = Policy.build(DOCUMENT, model=Replies().lm).rulebook
    return Policy(book, model=(script := Replies(**replies)).lm).check(FACTS, ANSWER), script


def objecting(reading):
    return {"unfaithful": [{"reading": reading, "difference": "It says more."}]}


def test_a_wrong_number_is_repaired_and_an_exception_attached():
    wrong = WRITTEN | {"rules": [{"passage": 1, "formula": "notice >= 24 -> Refund"}, RULES[1]]}
    script = Replies(read_policy=[wrong, WRITTEN], audit_readings=[objecting(1), {"unfaithful": []}])
    book = Policy.build(DOCUMENT, model=script.lm).rulebook
    assert script.asked["audit_readings"][0]["hints"] == ["Reading 1 may lack “up to 2 days”."]
    repair = script.asked["read_policy"][1]
    assert ([each["formula"] for each in repair["attempt"]], len(repair["passages"])) == (["notice >= 24 -> Refund"], 1)
    assert [each.formula for each in book.rules] == ["notice ≥ 48 ∧ ¬Group → Refund", "Group → ¬Refund"]


def test_a_number_that_no_formula_needs_costs_no_repair():
    script = Replies()
    book = Policy.build(DOCUMENT.replace("Ferry tickets", "Tickets for our 4 ferries"), model=script.lm).rulebook
    assert (len(book.rules), len(script.asked["read_policy"])) == (2, 1)
    assert "4" in script.asked["audit_readings"][0]["hints"][0]


def test_an_amount_that_a_claims_formula_lacks_is_put_to_the_audit():
    claimed = {"claims": [{"quote": "You get a £90 refund", "formula": "Refund"}]}
    script = Replies(read_answer=[claimed], audit_readings=[objecting(1), {"unfaithful": []}])
    policy = Policy(Policy.build(DOCUMENT, model=Replies().lm).rulebook, model=script.lm)
    assert policy.check(FACTS, "You get a £90 refund.").finding == "undecided"
    assert [each["hints"] for each in script.asked["audit_readings"]] == [["Reading 1 may lack “£90”."]]


def test_a_claim_that_the_audit_rejects_is_repaired_and_audited_again():
    wrong = CLAIMED | {"claims": [{"quote": "You get a refund", "formula": "not Refund"}]}
    result, script = checked(read_answer=[wrong, CLAIMED], audit_readings=[objecting(1), {"unfaithful": []}])
    assert (result.finding, len(script.asked["read_facts"])) == ("supported", 1)
    assert script.asked["read_answer"][1]["attempt"] == wrong["claims"]
    assert script.asked["audit_readings"][1]["passages"] == ["You get a refund"]


def test_a_misread_fact_is_repaired_with_no_word_of_the_audit_which_has_seen_the_answer():
    wrong = {"facts": [STATED[0] | {"formula": "notice = 3"}, STATED[1]]}
    telling = {"unfaithful": [{"reading": 3, "difference": "The refund needs more."}]}
    script = Replies(read_facts=[wrong, {"facts": STATED}], audit_readings=[telling, {"unfaithful": []}])
    rules = [RULES[0] | {"formula": "notice >= 48 <-> Refund"}, RULES[1]]
    book = Policy.build(DOCUMENT, model=Replies(read_policy=[WRITTEN | {"rules": rules}]).lm).rulebook
    assert Policy(book, model=script.lm).check(FACTS, ANSWER).finding == "supported"
    assert (len(script.asked["read_facts"]), len(script.asked["read_answer"])) == (2, 1)
    assert "refund" not in json.dumps(script.asked["read_facts"]).lower()


def test_a_rejected_reading_stays_rejected_when_the_rest_of_the_reply_changes():
    again = CLAIMED | {"courtesies": ["Thanks"]}
    result, _ = checked(read_answer=[CLAIMED, again], audit_readings=[objecting(1), {"unfaithful": []}])
    assert result.finding == "undecided"


def test_a_rule_that_never_reads_back_is_listed_as_not_translated():
    script = Replies(audit_readings=[objecting(1), {"unfaithful": []}])
    book = Policy.build(DOCUMENT, model=script.lm, rounds=1).rulebook
    assert [each.source[:5] for each in book.remarks if each.kind == "untranslated"] == ["Ferry"]


def test_the_facts_are_read_without_the_answer():
    result, script = checked()
    assert (result.finding, result.usage.calls) == ("supported", 3)
    assert "refund" not in json.dumps(script.asked["read_facts"]).lower()


@pytest.mark.parametrize(
    ("replies", "finding"),
    [
        ({"read_facts": [{"facts": [{"quote": "I cancelled", "formula": "Refund"}]}]}, "unsupported"),
        ({"read_facts": [{"facts": [STATED[0], {"quote": "no group", "formula": "not Group"}]}]}, "unsupported"),
        ({"read_answer": [{"claims": [], "courtesies": ["Thanks!"]}]}, "undecided"),
        (
            {"read_answer": [CLAIMED | {"claims": [{"quote": "You get a refund", "formula": "Refund or not Refund"}]}]},
            "undecided",
        ),
        ({"audit_readings": [objecting(2)]}, "undecided"),
    ],
)
def test_a_faulty_reading_supports_nothing(replies, finding):
    assert checked(**replies)[0].finding == finding


def test_a_strong_models_replies_reach_the_labelled_findings():
    lines = (Path(__file__).parents[1] / "fixtures" / "model_written_policy.jsonl").read_text("utf-8").splitlines()
    rows = list(map(json.loads, lines))

    class Recorded:
        def complete(self, request):
            inputs = json.loads(request.messages[-1].text)
            asked = {name: inputs[name] for name in ("passages", "account", "answer", "problems") if name in inputs}
            reply = next(each["reply"] for each in rows if each.get("question") == asked)
            return Response(None, request.model, Message.assistant(json.dumps(reply)), "stop", Usage())

    policy = Policy.build(KAYAKS, model=dspy.LM("recorded", engine=Recorded(), cache=False, num_retries=0))
    cases = [each for each in rows if "label" in each]
    assert [policy.check(each["facts"], each["answer"]).finding for each in cases] == [each["label"] for each in cases]
    assert policy.rulebook.rules[0].reading.startswith("If you are less than 14 years old,")


@pytest.mark.parametrize("rest", ["You do not get a refund.", "Everyone gets a refund."])
def test_no_claim_is_left_out_because_another_has_its_words(rest):
    policy = Policy(Policy.build(DOCUMENT, model=Replies().lm).rulebook, model=Replies().lm)
    assert policy.check(FACTS, f"{ANSWER} {rest}").finding == "undecided"


def test_a_rejected_reading_is_not_audited_again_for_another_cut_of_its_quote():
    recut = {"facts": [each | {"quote": each["quote"].partition(" ")[2]} for each in STATED]}
    result, _ = checked(read_facts=[{"facts": STATED}, recut], audit_readings=[objecting(2), {"unfaithful": []}])
    assert result.finding == "undecided"


@pytest.mark.parametrize(("max_calls", "findings"), [(3, ["supported", "undecided"]), (2, ["undecided"])])
def test_a_repair_that_fails_leaves_the_audited_findings_and_an_audit_that_fails_none(max_calls, findings):
    book, script = Policy.build(DOCUMENT, model=Replies().lm).rulebook, Replies(audit_readings=[objecting(4)])
    result = Policy(book, model=script.lm, max_calls=max_calls).check(FACTS, ANSWER)
    assert [each.finding for each in result.claims] == findings


def test_each_batch_of_a_long_policy_has_its_own_repairs():
    document = " ".join([*["Enjoy the crossing."] * 40, DOCUMENT])
    chat = {"variables": [], "rules": [], "omitted": [{"passage": n, "states_a_rule": False} for n in range(1, 44)]}
    rules = [RULES[0] | {"passage": 41}, RULES[1] | {"passage": 42, "overrides": [41]}]
    good = {"variables": VARIABLES, "rules": rules, "omitted": chat["omitted"][-1:]}
    script = Replies(read_policy=[chat | {"omitted": chat["omitted"][1:]}, chat, good | {"rules": rules[1:]}, good])
    book = Policy.build(document, model=script.lm, rounds=1).rulebook
    assert [len(each["passages"]) for each in script.asked["read_policy"]] == [40, 1, 3, 1]
    assert [each.formula for each in book.rules] == ["notice ≥ 48 ∧ ¬Group → Refund", "Group → ¬Refund"]


def test_an_outcome_that_is_another_rules_condition_is_no_clash():
    voucher = {"name": "Voucher", "type": "boolean", "role": "gets", "description": "you get a voucher"}
    rules = [*RULES, {"passage": 3, "formula": "Refund -> not Voucher"}]
    script = Replies(read_policy=[{"variables": [*VARIABLES, voucher], "rules": rules}])
    document = DOCUMENT.replace("Enjoy the crossing.", "With a refund you get no voucher.")
    book = Policy.build(document, model=script.lm).rulebook
    assert (len(book.rules), book.remarks) == (3, [])


def test_a_promise_under_a_condition_is_contradicted_beside_another_claim():
    claimed = {"claims": [{"quote": "You get a refund", "formula": "notice > 0 and (Group -> Refund)"}]}
    silent = {"facts": STATED[:1]}
    assert checked(read_facts=[silent], read_answer=[CLAIMED | claimed])[0].finding == "contradicted"
