"""A scripted LM forces each branch of the loop. The solver and the NLI model are real."""

import json

import dspy
import pytest

from nl2fol import InputError, Pipeline, check
from tests.support.scripted import Script

GLOSSES = {
    "Old(x)": "x is old",
    "Otter(x)": "x is an otter",
    "Swims(x)": "x swims",
    "Dives(x)": "x dives",
    "Mammal(x)": "x is a mammal",
    "Animal(x)": "x is an animal",
    "Bachelor(x)": "x is a bachelor",
    "Has(x, y)": "x has y",
    "Wife(x)": "x is a wife",
    "Married(x)": "x is married",
    "pia": "Pia",
    "ugo": "Ugo",
}
SYLLOGISM = ["Every otter swims.", "Pia is an otter.", "Pia swims."]
RIGHT = ["∀x (Otter(x) → Swims(x))", "Otter(pia)", "Swims(pia)"]


def run(sentences, script, **options):
    return check(
        premises=sentences[:-1],
        conclusion=sentences[-1],
        model=script.lm,
        **{"samples": 1, "grammar": False, **options},
    )


def links(*rules):
    return [{"finding": "missing_link", "links": list(rules)}]


def test_a_text_is_split_translated_and_proved():
    split = {
        "claims": [
            {"quote": "every otter swims"},
            {"quote": "she is an otter", "sentence": "Pia is an otter"},
        ],
        "implication": {"quote": "Pia swims"},
    }
    script = Script(GLOSSES, decompose=[split], formulate=[RIGHT])
    result = check(
        "Pia swims, as every otter swims and she is an otter.", model=script.lm, grammar=False, method="nl2fol"
    )
    assert (result.verdict, result.proof.premises, result.assumptions) == ("valid", [0, 1], [])
    assert [premise.text for premise in result.premises] == SYLLOGISM[:2]
    assert result.premises[0].reading == "For every x, if x is an otter, then x swims."
    assert (result.agreement.candidates, result.agreement.distinct) == (
        2,
        1,
    )  # The third sample was not needed.
    assert (result.usage.calls, result.usage.input_tokens) == (6, 60)


def test_the_usual_path_is_one_call_to_translate_and_one_to_audit():
    claims = [
        {"quote": "every otter swims"},
        {"quote": "she is an otter", "sentence": "Pia is an otter"},
        {"quote": "Pia swims"},
    ]
    script = Script(GLOSSES, translate=[{"claims": claims, "formulas": RIGHT}])
    result = check("Pia swims, as every otter swims and she is an otter.", model=script.lm, grammar=False)
    assert (result.verdict, [step for step, _ in script.asked]) == ("valid", ["translate", "audit_proof"])


def test_the_judge_sees_a_link_without_the_argument_and_nli_has_no_veto():
    glosses = {"Perambulates(x)": "x perambulates", "Vertical(x)": "x is on their feet", "pia": "Pia"}
    reply = {"formulas": ["Perambulates(pia)", "Vertical(pia)"], "links": ["∀x (Perambulates(x) → Vertical(x))"]}
    script = Script(glosses, translate=[reply])
    result = run(["Pia perambulates.", "Pia is on their feet."], script)
    assert (result.verdict, [each.source for each in result.assumptions]) == ("valid", ["llm"])
    assert script.inputs("judge") == [{"given": "X perambulates.", "then": "X is on their feet."}]
    assert script.inputs("audit_proof")[0]["assumptions"] == [
        "For every x, if x perambulates, then x is on their feet."
    ]


@pytest.mark.parametrize(
    "objection",
    [
        {"judge": [{"holds": False}]},
        {"audit_proof": [{"reviews": [{"reading_says": "same"}] * 2, "unsound_assumptions": [1]}]},
    ],
    ids=["judge", "audit"],
)
def test_a_refused_link_takes_its_proof_away(objection):
    reply = {"formulas": ["Swims(pia)", "Dives(pia)"], "links": ["∀x (Swims(x) → Dives(x))"]}
    assert run(["Pia swims.", "Pia dives."], Script(GLOSSES, translate=[reply], **objection)).verdict == "fallacy"


def test_a_rejected_counter_model_supports_no_verdict_from_the_grammar_either():
    audit = links("∀x (Swims(x) → Otter(x))")
    script = Script(GLOSSES, formulate=[[RIGHT[0], RIGHT[2], RIGHT[1]]], audit_counter_model=audit)
    result = run(["Every otter swims.", "Pia swims.", "Pia is an otter."], script, grammar=True)
    assert (result.verdict, result.agreement.votes["neither"]) == ("undecided", 1)


@pytest.mark.parametrize(
    ("noun", "trust", "holds", "verdict"),
    [
        ("person", "strong", False, "valid"),
        ("diver", "strong", True, "valid"),
        ("member", "strong", False, "undecided"),
        ("member", "small", True, "undecided"),
    ],
)
def test_a_name_gets_an_evident_type_or_one_that_a_strong_judge_accepts(noun, trust, holds, verdict):
    glosses = {"Kind(x)": f"x is a {noun}", "Swims(x)": "x swims", "Dives(x)": "x dives", "pia": "Pia"}
    reply = {"formulas": ["∀x (Kind(x) ∧ Dives(x) → Swims(x))", "Dives(pia)", "Swims(pia)"], "types": ["Kind(pia)"]}
    script = Script(glosses, translate=[reply], judge=[{"holds": holds}])
    sentences = [f"Every {noun} who dives swims.", "Pia dives.", "Pia swims."]
    result = run(sentences, script, trust=trust, method="direct", samples=None)
    assert (result.verdict, [each.formula for each in (*result.assumptions, *result.follows_if)]) == (
        verdict,
        ["Kind(pia)"],
    )
    is_judged = noun != "person" and trust == "strong"
    assert script.inputs("judge") == [{"given": "Pia dives.", "then": f"Pia is a {noun}."}] * is_judged
    assert len(script.inputs("translate")) == 1


@pytest.mark.parametrize(("offered_as", "verdict"), [("types", "undecided"), ("links", "fallacy")])
def test_no_type_is_drawn_from_a_premises_converse_whatever_the_judge_says(offered_as, verdict):
    formulas = [RIGHT[0], "∀x (Otter(x) → Dives(x))", "Swims(pia)", "Dives(pia)"]
    script = Script(GLOSSES, translate=[{"formulas": formulas, offered_as: ["Otter(pia)"]}])
    result = run(["Every otter swims.", "Every otter dives.", "Pia swims.", "Pia dives."], script)
    assert (result.verdict, script.inputs("judge")) == (verdict, [])


@pytest.mark.parametrize(
    ("formula", "is_kept"), [("∀x (Swims(x) → Dives(x))", True), ("Dives(pia)", False), ("Swims(ugo)", False)]
)
def test_the_models_hidden_premise_counts_if_the_solver_confirms_it(formula, is_kept):
    said = {"premise": "Swimmers dive.", "formula": formula, "fallacy": "fallacy of logic", "name": "Sweeping claim"}
    result = run(
        ["Pia swims.", "Pia dives."], Script(GLOSSES, formulate=[["Swims(pia)", "Dives(pia)"]], diagnose=[said])
    )
    assert (result.verdict, result.missing_premise.text == "Swimmers dive.") == ("fallacy", is_kept)
    assert (result.fallacy_type, result.fallacy_name) == ("fallacy of logic", "sweeping claim")


def test_an_invented_premise_gets_no_verdict():
    split = {
        "claims": [{"quote": "Pia swims"}, {"quote": "All swimmers dive"}],
        "implication": {"quote": "she dives"},
    }
    script = Script(GLOSSES, decompose=[split])
    assert check("Pia swims, so she dives.", model=script.lm, grammar=False, method="nl2fol").verdict == "undecided"
    assert "not in the text" in script.inputs("decompose")[1]["problems"][0]


def test_a_bare_claim_is_no_argument():
    script = Script(translate=[{"claims": [{"quote": "Pia swims"}]}])
    assert check("Pia swims.", model=script.lm).verdict == "no_argument"


@pytest.mark.parametrize(
    ("first", "message"),
    [
        (
            "∀x (Otter(x) → Swims(x)",
            "Sentence 1: expected a connective or ')', but the formula ends at column 24",
        ),
        ("∀x (Otter(x) → Swims(x, x))", "Swims takes 2 argument(s)"),
        ("∀x (Swims(x) → Otter(x))", "Sentence 1: the implication points the wrong way"),
    ],
)
def test_errors_go_to_repair_with_their_message_and_no_verdict(first, message):
    script = Script(GLOSSES, formulate=[[first, *RIGHT[1:]]], repair=[RIGHT])
    assert run(SYLLOGISM, script).verdict == "valid"
    (asked,) = script.inputs("repair")
    assert message in asked["problems"][0]
    assert "valid" not in json.dumps(asked)


def test_a_small_models_loss_blocks_only_the_verdict_that_it_could_have_caused():
    lossy = Script(GLOSSES, formulate=[RIGHT])
    strengthened = run(["Every old otter swims.", *SYLLOGISM[1:]], lossy, trust="small")
    assert strengthened.verdict == "undecided"
    assert "“old”" in strengthened.reason
    assert run([SYLLOGISM[0], "Pia is an old otter.", SYLLOGISM[2]], lossy, trust="small").verdict == "valid"


def test_a_proof_that_fails_its_read_back_is_undecided():
    reviews = [
        {"reading_says": "more", "difference": "Scope."},
        {"reading_says": "same"},
        {"reading_says": "same"},
    ]
    result = run(SYLLOGISM, Script(GLOSSES, formulate=[RIGHT], audit_proof=[{"reviews": reviews}]))
    assert (result.verdict, result.proof) == ("undecided", None)
    assert "Scope" in result.reason


def test_a_rejected_formula_is_not_audited_until_it_passes():
    reviews = [{"reviews": [{"reading_says": first}, *[{"reading_says": "same"}] * 2]} for first in ("more", "same")]
    assert run(SYLLOGISM, Script(GLOSSES, formulate=[RIGHT], audit_proof=reviews), samples=3).verdict == "undecided"


def test_names_that_differ_only_in_a_sign_stay_apart():
    glosses = {"Knows(x, y)": "x knows y", "pia": "Pia", "cpp": "C++", "csharp": "C#"}
    script = Script(glosses, formulate=[["Knows(pia, csharp)", "Knows(pia, cpp)"]])
    assert run(["Pia knows C#.", "Pia knows C++."], script, assumptions=False).verdict == "fallacy"


def test_a_spurious_counter_model_leads_to_a_proof(monkeypatch):
    monkeypatch.setattr("nl2fol.pipeline.reasoning.discover", lambda *_: [])
    audit = links("∀x (Bachelor(x) → ¬Married(x))")
    script = Script(GLOSSES, formulate=[["Bachelor(ugo)", "¬Married(ugo)"]], audit_counter_model=audit)
    result = run(["Ugo is a bachelor.", "Ugo is not married."], script)
    assert script.inputs("audit_counter_model")[0]["situation"] == ["Ugo is a bachelor.", "Ugo is married."]
    assert (result.verdict, result.assumptions[0].source) == ("valid", "llm")


@pytest.mark.parametrize(
    ("sentences", "formulas", "offered"),
    [
        (
            ["Every otter swims.", "Pia swims.", "Pia is an otter."],
            [RIGHT[0], RIGHT[2], RIGHT[1]],
            ["∀x (Swims(x) → Otter(x))"],
        ),
        (
            ["Every animal is an otter.", "Pia is an otter.", "Pia is an animal."],
            ["∀x (Animal(x) → Otter(x))", "Otter(pia)", "Animal(pia)"],
            ["∀x (Otter(x) → Animal(x))"],
        ),
        (
            ["Pia swims.", "Pia dives."],
            ["Swims(pia)", "Dives(pia)"],
            ["∀x (Swims(x) → Dives(x))", "Swims(pia) → Dives(pia)", "Dives(pia)"],
        ),
        (
            ["Pia swims.", "Every otter is an animal."],
            ["Swims(pia)", "∀x (Otter(x) → Animal(x))"],
            ["∀x (Otter(x) → Animal(x))"],
        ),
        (
            ["Pia swims.", "Every otter is an animal."],
            ["Swims(pia)", "∀x (Otter(x) → Animal(x))"],
            ["∀x (Otter(x) → Mammal(x))", "∀x (Mammal(x) → Animal(x))"],
        ),
        (
            ["Pia swims.", "Every otter is an animal."],
            ["Swims(pia)", "∀x (Otter(x) → Animal(x))"],
            ["∀x (Otter(x) ∧ Swims(pia) → Animal(x))"],
        ),
    ],
    ids=["converse", "true converse", "the inference", "true conclusion", "in two hops", "behind a premise"],
)
def test_what_is_no_word_meaning_gives_no_proof_and_its_counter_model_counts_only_once_accepted(
    sentences, formulas, offered
):
    doubtful = [{"holds": sentences[-1] != "Pia dives."}]
    insisting = Script(GLOSSES, formulate=[formulas], audit_counter_model=links(*offered), judge=doubtful)
    result = run(sentences, insisting)
    assert (result.verdict, result.assumptions) == ("undecided", [])
    yielding = [*links(*offered), {"finding": "possible", "links": []}]
    script = Script(GLOSSES, formulate=[formulas], audit_counter_model=yielding, judge=doubtful)
    assert run(sentences, script).verdict == "fallacy"
    assert script.inputs("audit_counter_model")[1]["refused"]


def test_the_audit_can_send_a_mistranslation_to_repair():
    audit = [{"finding": "mistranslation", "reasoning": "Formula 1 is too weak.", "links": []}]
    script = Script(
        GLOSSES,
        formulate=[["∀x (Otter(x) → ∃y Swims(y))", *RIGHT[1:]]],
        audit_counter_model=audit,
        repair=[RIGHT],
    )
    assert run(SYLLOGISM, script).verdict == "valid"
    assert script.inputs("repair")[0]["problems"] == ["Formula 1 is too weak."]


def test_an_audited_proof_outvotes_does_not_follow():
    script = Script(GLOSSES, formulate=[["∀x (Otter(x) → ∃y Swims(y))", *RIGHT[1:]], RIGHT])
    result = run(SYLLOGISM, script, samples=2)
    assert (result.verdict, result.agreement.votes) == ("valid", {"neither": 1, "valid": 1})


def test_equivalent_candidates_share_one_audit():
    script = Script(GLOSSES, formulate=[RIGHT, ["∀y (Otter(y) → Swims(y) ∧ Swims(y))", *RIGHT[1:]]])
    assert run(SYLLOGISM, script, samples=5).agreement.distinct == 1
    assert len(script.inputs("audit_proof")) == 1


def test_a_proof_against_a_refutation_is_undecided():
    sentences = ["Pia is an otter and does not swim.", "Pia is not an otter and swims."]
    candidates = [
        ["Otter(pia) ∧ ¬Swims(pia)", last] for last in ("¬(Otter(pia) ∧ Swims(pia))", "¬Otter(pia) ∧ Swims(pia)")
    ]
    result = run(sentences, Script(GLOSSES, formulate=candidates), samples=2)
    assert result.verdict == "undecided"
    assert "disagree" in result.reason


def test_the_call_budget_holds():
    result = run(SYLLOGISM, Script(GLOSSES, formulate=[RIGHT]), max_calls=3, method="nl2fol")
    assert (result.verdict, result.usage.calls) == ("undecided", 3)
    assert "budget" in result.reason


@pytest.mark.parametrize(
    ("either_or", "verdict", "warning"),
    [("inclusive", "fallacy", "would follow"), ("exclusive", "valid", "would not follow")],
)
def test_the_other_reading_of_or_gets_a_warning(either_or, verdict, warning):
    script = Script(GLOSSES, formulate=[["Swims(pia) ∨ Dives(pia)", "Swims(pia)", "¬Dives(pia)"]])
    result = run(["Pia either swims or dives.", "Pia swims.", "Pia does not dive."], script, either_or=either_or)
    assert result.verdict == verdict
    assert warning in result.warnings[0]


@pytest.mark.parametrize(
    ("story", "kept"),
    [("Imagine that Pia swims but does not dive.", True), ("Imagine that Pia swims and dives.", False)],
)
def test_a_story_must_match_the_facts(story, kept):
    script = Script(GLOSSES, formulate=[["Swims(pia)", "Dives(pia)"]], explain=[{"story": story}])
    told = run(["Pia swims.", "Pia dives."], script, method="nl2fol").counter_example.story
    assert told == (story if kept else "Suppose Pia swims, but Pia does not dive.")


def test_the_pipeline_is_a_dspy_module_and_leaves_the_host_alone():
    from dspy.clients.base_lm import GLOBAL_HISTORY

    pipeline, before = Pipeline(samples=1, grammar=False), (len(GLOBAL_HISTORY), len(dspy.settings.trace))
    assert len(pipeline.deepcopy().named_predictors()) == 13
    with dspy.context(lm=Script(GLOSSES, formulate=[RIGHT]).lm):
        assert pipeline(premises=SYLLOGISM[:2], conclusion=SYLLOGISM[2]).verdict == "valid"
        assert (len(GLOBAL_HISTORY), len(dspy.settings.trace)) == before
        with dspy.context(trace=[]):
            pipeline(premises=SYLLOGISM[:2], conclusion=SYLLOGISM[2])
            assert len(dspy.settings.trace) == 2


@pytest.mark.parametrize(
    "given",
    [
        {"text": " "},
        {"text": "word " * 5000},
        {"text": 7},
        {"text": "\ud800"},
        {},
        {"premises": "P", "conclusion": "C"},
        {"premises": 5, "conclusion": "C"},
        {"text": "A. So B.", "knowledge": "\0"},
        {"text": "A.", "samples": 0},
    ],
)
def test_bad_input_is_refused_before_any_call(given):
    script = Script()
    with pytest.raises(InputError):
        check(**given, model=script.lm)
    assert not script.asked
