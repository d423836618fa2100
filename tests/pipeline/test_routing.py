"""When the LLM is called, and how the grammar's draft takes part."""

import json

import pytest

from nl2fol import Checker, check
from tests.support.scripted import Script

GLOSSES = {"Heron(x)": "x is a heron", "Wades(x)": "x wades", "kit": "Kit"}
VALID = {"premises": ["All herons wade.", "Kit is a heron."], "conclusion": "Kit wades."}
INVALID = {"premises": ["All herons wade.", "Kit wades."], "conclusion": "Kit is a heron."}
RULE = "∀x (Heron(x) → Wades(x))"


@pytest.mark.parametrize(
    ("llm", "argument", "steps"),
    [
        ("never", INVALID, []),
        ("auto", VALID, ["audit_proof"]),
        ("auto", INVALID, ["audit_counter_model", "diagnose", "translate"]),
        ("always", VALID, ["audit_proof", "audit_proof", "translate"]),
    ],
)
def test_a_named_model_only_audits_what_the_draft_proves_as_stated(llm, argument, steps):
    facts = ["Heron(kit)", "Wades(kit)"]
    script = Script(GLOSSES, formulate=[[RULE, *(facts if argument is VALID else facts[::-1])]])
    result = check(**argument, model=script.lm, llm=llm)
    assert result.verdict == ("valid" if argument is VALID else "fallacy")
    assert sorted(step for step, _ in script.asked) == steps


def test_a_word_in_two_senses_takes_the_drafts_proof_away():
    audit = [{"reviews": [{"reading_says": "same"}] * 3, "word_in_two_senses": "heron"}]
    glosses = GLOSSES | {"Boat(x)": "x is a heron, the boat"}
    script = Script(glosses, formulate=[[RULE, "Boat(kit)", "Wades(kit)"]], audit_proof=audit)
    result = check(**VALID, model=script.lm, assumptions=False)
    assert (result.verdict, result.premises[1].formula) == ("fallacy", "Boat(kit)")


def test_the_draft_is_an_input_and_a_voter():
    script = Script(GLOSSES, formulate=[["∀x ("]])
    result = check(**VALID, model=script.lm, llm="always", samples=1, rounds=0, method="nl2fol")
    assert script.inputs("formulate")[0]["draft"] == [RULE, "Heron(kit)", "Wades(kit)"]
    assert (result.verdict, result.agreement.votes) == ("valid", {"unknown": 1, "valid": 1})


def test_the_embedded_model_gets_only_what_the_grammar_leaves_undecided(tmp_path):
    settings = {"model": "local/HuggingFaceTB/SmolLM2-135M-Instruct", "rounds": 0}
    assert check(**INVALID, **settings).usage.calls == 0
    check("Kit paid glumphily. So Kit paid.", **settings, trace=tmp_path)
    events = json.loads(next(tmp_path.iterdir()).read_text())["events"]
    assert [each["data"]["name"] for each in events if each["kind"] == "step"][:1] == ["judge"]


def test_with_no_model_named_a_clean_draft_loads_no_llm():
    assert check(**INVALID).usage.model is None


def test_an_llm_proves_no_step_from_what_the_text_disowns():
    formulas = {"vocabulary": [], "source_formulas": [], "step_formulas": ["Heron(kit)", RULE, "Wades(kit)"]}
    script = Script(translate_answer=[formulas])
    text = "# Rumours\n\nKit is a heron.\n\n# Facts\n\nAll herons wade. So Kit wades."
    (step,) = Checker(script.lm).check_steps(text)
    assert (step.result.verdict, "Rumours" in step.result.reason) == ("undecided", True)
