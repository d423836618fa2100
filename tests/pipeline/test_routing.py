"""When the LLM is called, and how the grammar's draft takes part."""

import pytest

from nl2fol import Checker, check
from tests.support.scripted import Script

GLOSSES = {"Heron(x)": "x is a heron", "Wades(x)": "x wades", "kit": "Kit"}
VALID = {"premises": ["All herons wade.", "Kit is a heron."], "conclusion": "Kit wades."}
INVALID = {"premises": ["All herons wade.", "Kit wades."], "conclusion": "Kit is a heron."}
RULE = "∀x (Heron(x) → Wades(x))"


@pytest.mark.parametrize(
    ("llm", "argument", "is_called"),
    [("never", INVALID, False), ("auto", VALID, False), ("auto", INVALID, True), ("always", VALID, True)],
)
def test_a_named_model_is_called_unless_the_draft_settles_it(llm, argument, is_called):
    facts = ["Heron(kit)", "Wades(kit)"]
    script = Script(GLOSSES, formulate=[[RULE, *(facts if argument is VALID else facts[::-1])]])
    result = check(**argument, model=script.lm, llm=llm)
    assert result.verdict == ("valid" if argument is VALID else "fallacy")
    assert bool(script.asked) == is_called


def test_the_draft_is_an_input_and_a_voter():
    script = Script(GLOSSES, formulate=[["∀x ("]])
    result = check(**VALID, model=script.lm, llm="always", samples=1, rounds=0)
    assert script.inputs("formulate")[0]["draft"] == [RULE, "Heron(kit)", "Wades(kit)"]
    assert (result.verdict, result.agreement.votes) == ("valid", {"unknown": 1, "valid": 1})


def test_the_embedded_model_gets_only_what_the_grammar_leaves_undecided():
    settings = {"model": "local/HuggingFaceTB/SmolLM2-135M-Instruct", "rounds": 0}
    assert check(**INVALID, **settings).usage.calls == 0
    assert check("It can be true that Kit wades. So Kit wades.", **settings).usage.calls > 0


def test_with_no_model_named_a_clean_draft_loads_no_llm():
    assert check(**INVALID).usage.model is None


def test_an_llm_proves_no_step_from_what_the_text_disowns():
    script = Script(GLOSSES, formulate=[["Heron(kit)", RULE, "Wades(kit)"]])
    text = "# Rumours\n\nKit is a heron.\n\n# Facts\n\nAll herons wade. So Kit wades."
    (step,) = Checker(script.lm).check_steps(text)
    assert (step.result.verdict, "Rumours" in step.result.reason) == ("undecided", True)
    assert step.result.agreement.votes["valid"]
