"""Who has the last word on an argument that is not proved. The replies are scripted, to force each branch."""

import pytest

from nl2fol import Result, check
from nl2fol.explain.assessment import Guess
from nl2fol.models.connection import connect
from nl2fol.models.consulting import consulting
from nl2fol.models.program import default_prompts, written_prompts
from nl2fol.modules import Diagnose
from nl2fol.optimizers.data.loaders import own_texts
from nl2fol.optimizers.data.rows import plain_text
from nl2fol.runtime.options import Options
from nl2fol.runtime.trace import Journal
from nl2fol.signatures.diagnosis import FAMILIAR_NAMES
from tests.support.scripted import Script

GLOSSES = {"Rude(x)": "x is rude", "Wrong(x)": "x is wrong", "ugo": "Ugo"}
SPLIT = {"premises": ["Ugo is rude."], "conclusion": "Ugo is wrong."}
HIDDEN = {"premise": "Rude people are wrong.", "formula": "∀x (Rude(x) → Wrong(x))", "question": "Why would they be?"}


def diagnosed(reply, **options):
    script = Script(GLOSSES, formulate=[["Rude(ugo)", "Wrong(ugo)"]], diagnose=[reply])
    return check(**SPLIT, model=script.lm, **options), script.inputs("diagnose")


def test_a_strong_model_gets_the_claims_the_finding_and_the_shortlist():
    result, [asked] = diagnosed(HIDDEN | {"fallacy": "ad hominem"})
    assert (asked["premises"], asked["formulas"]) == (SPLIT["premises"], ["Rude(ugo)", "Wrong(ugo)"])
    assert ("does not follow" in asked["finding"], {"ad hominem", "none"} <= set(asked["shortlist"])) == (True, True)
    assert (result.assessment, result.fallacy_type, result.fallacy_name, result.fallacy_confidence) == (
        "fallacious",
        "ad hominem",
        "personal attack",
        None,
    )
    assert (result.missing_premise.text, result.critical_question) == (HIDDEN["premise"], HIDDEN["question"])


@pytest.mark.parametrize(("reply", "assessment"), [(HIDDEN, "reasonable"), ({}, None)])
def test_a_strong_model_overrules_the_trained_one(reply, assessment):
    result, _ = diagnosed(reply | {"fallacy": "none"})
    assert (result.verdict, result.assessment, result.fallacy_type) == ("fallacy", assessment, None)


def test_without_a_usable_reply_the_trained_model_answers():
    result, _ = diagnosed({"fallacy": "rudeness"})
    alone = check(**SPLIT, llm="never")
    assert (result.verdict, result.assessment, result.fallacy_type) == ("fallacy", alone.assessment, alone.fallacy_type)
    assert "built-in classifier" in result.warnings[-1]


def test_no_diagnosis_is_paid_for_without_explanations():
    assert diagnosed({"fallacy": "none"}, explain=False)[1] == []


@pytest.mark.parametrize(
    ("chance", "first", "chosen", "expected", "calls"),
    [
        (0.9, 0.55, "straw man", "fallacy of extension", 1),
        (0.9, 0.55, "bandwagon", "ad hominem", 1),  # It is not on the shortlist.
        (0.9, 0.8, "straw man", "ad hominem", 0),
        (0.2, 0.55, "straw man", None, 0),
    ],
)
def test_a_small_model_only_settles_a_near_tie(chance, first, chosen, expected, calls, monkeypatch):
    trained = Guess(chance, {"ad hominem": first, "fallacy of extension": 1 - first, "ad populum": 0})
    monkeypatch.setattr("nl2fol.modules.diagnosis.guess", lambda _: trained)
    script = Script(name_fallacy=[{"fallacy": chosen}])
    with consulting(connect(script.lm), Options(trust="small"), Journal()):
        diagnosis = Diagnose()("Ugo is rude.", Result(verdict="fallacy"), "small").diagnosis
    assert (diagnosis.fallacy_type, len(script.asked), diagnosis.premise) == (expected, calls, None)


def test_a_real_small_model_names_one_of_the_types():
    with consulting(connect("local/HuggingFaceTB/SmolLM2-135M-Instruct"), Options(), Journal()):
        assert Diagnose().choose("Ugo is rude, so he is wrong.") in FAMILIAR_NAMES


def test_a_program_with_the_projects_own_demos_ships_for_local():
    demos = default_prompts(connect("local").lm.model, is_strong=False)["name_fallacy"].demos
    assert len(demos) >= 14
    assert {each["text"] for each in demos} <= {plain_text(row) for row in own_texts("classroom", "short")}
    assert default_prompts("local/another", is_strong=False) == written_prompts(is_strong=False)
