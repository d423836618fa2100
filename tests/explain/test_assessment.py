import numpy as np
import pytest

from nl2fol import check, prove
from nl2fol.explain.assessment import guess, scheme_scores
from nl2fol.explain.schemes import schemes
from nl2fol.judges import wording

FALLACIOUS = [
    (
        "ad hominem",
        "Don't bother with Ravi's plan for the allotments. He is a vain little man who was sacked from his last job. "
        "The plan is worthless.",
    ),
    (
        "false causality",
        "I changed my ringtone on Monday, and on Tuesday the boiler broke. That ringtone wrecked my boiler.",
    ),
    (
        "ad populum",
        "Magnetic insoles really work. Everybody at my gym swears by them, and millions of pairs have been sold.",
    ),
]
REASONABLE = (
    "The freezer's seal has probably gone. Frost builds up along the top edge within a day, and a sheet of paper "
    "slides out of the closed door there but nowhere else."
)


def test_an_everyday_text_gets_the_type_of_its_likeliest_scheme():
    text = "lol you're only saying the bus lane is bad because you drive a taxi, so why would anyone listen to you"
    fit = scheme_scores(text)
    assert guess(text).shortlist(1)[0] == schemes()[max(fit, key=fit.get)].type == "ad hominem"


def assert_closes_the_gap(result):
    premises, missing = [each.formula for each in result.premises], result.missing_premise.formula
    assert prove([*premises, missing], result.conclusion.formula).verdict == "valid"
    assert prove([missing], result.conclusion.formula).verdict == "fallacy"
    assert not result.missing_premise.text.startswith("If ")


@pytest.mark.parametrize(("name", "text"), FALLACIOUS)
def test_a_fallacious_post_gets_its_name_its_hidden_premise_and_a_question(name, text):
    result = check(text)
    assert (result.verdict, result.assessment, result.fallacy_type) == ("fallacy", "fallacious", name)
    assert result.critical_question.endswith("?")
    assert result.missing_premise.text.endswith(result.conclusion.text.split()[-1])
    assert_closes_the_gap(result)


def test_a_reasonable_post_gets_no_fallacys_name_and_does_not_pass(agent):
    result = check(REASONABLE)
    assert (result.verdict, result.assessment, result.fallacy_type, result.passed) == (
        "fallacy",
        "reasonable",
        None,
        False,
    )
    assert_closes_the_gap(result)
    status, output, _ = agent("run", "--strict", REASONABLE)
    assert (status, output.startswith("Reasonable: not a proof")) == (1, True)


@pytest.mark.parametrize(
    "text",
    [
        "It ought not to be allowed.",
        "Tea is nicer than coffee.",
        "Homework is a dreadful idea. No child should have to do it.",
    ],
)
def test_an_opinion_without_a_reason_is_neither(text):
    assert (check(text).verdict, check(text).assessment) == ("no_argument", None)


@pytest.mark.parametrize(
    "text",
    ["The train was late. So Anna can speak French.", "The soup needs more salt, because the library shuts at six."],
)
def test_a_reason_that_has_no_bearing_is_not_called_reasonable(text):
    result = check(text)
    assert (result.verdict, result.assessment == "reasonable") == ("fallacy", False)


def test_a_large_random_sample_is_no_appeal_to_popularity():
    result = check("Of 1,500 tenants drawn at random, 70% want a bike shed. So most tenants probably want one.")
    assert (result.assessment, result.fallacy_type) == ("reasonable", None)


@pytest.mark.parametrize(
    ("kind", "name", "text"),
    [
        ("faulty generalization", "slippery slope", "If we allow one dog in, next it will be goats, and then ruin."),
        ("intentional", "appeal to ignorance", "No one has shown that the well is not haunted, so it is haunted."),
        (
            "fallacy of relevance",
            "sunk cost",
            "I have already poured two years and my savings into this boat. It leaks, but I can't give up on it now.",
        ),
        (
            "false causality",
            "gambler's fallacy",
            "The die hasn't shown a six in twenty throws. A six is overdue, so the next throw will be one.",
        ),
        ("fallacy of extension", "straw man", "Ida wants a shorter menu. So she wants us to starve. Ignore her."),
    ],
)
def test_a_coarse_type_gets_its_everyday_name(kind, name, text, agent):
    assert (check(text).fallacy_type, check(text).fallacy_name) == (kind, name)
    assert f"Does not follow: {name}" in agent("run", text)[1]


def test_a_formal_fault_is_fallacious_and_a_proof_is_not_assessed():
    assert check("All herons wade. Kit wades. So Kit is a heron.").assessment == "fallacious"
    assert check("All herons wade. Kit is a heron. So Kit wades.").assessment is None


@pytest.mark.parametrize("version", [1, 9, None])
def test_retrained_weights_replace_the_shipped_ones_unless_they_cannot_be_read(version, tmp_path, monkeypatch, caplog):
    own = tmp_path / "own.npz"
    np.savez(own, version=version or 1, types=["mine"], coefficients=np.zeros((1, 384 + 4096)), intercepts=[0])
    own.write_bytes(own.read_bytes()[: None if version else 100])
    monkeypatch.setattr(wording, "own_weights", lambda: own)
    wording.weight_files.cache_clear()
    try:
        assert check(FALLACIOUS[0][1]).fallacy_type == ("mine" if version == 1 else "ad hominem")
    finally:
        wording.weight_files.cache_clear()
    assert ("shipped weights are used" in caplog.text) == (version != 1)


def test_the_shipped_weights_are_small():
    assert wording.files(wording.__package__).joinpath(wording.WEIGHTS_NAME).stat().st_size < 6_000_000


def test_a_lesson_drawn_from_two_facts_is_no_retelling_of_them():
    result = check("I switched to oat milk in March, and my hay fever was gone by June. Oat milk **cures** hay fever!")
    assert (result.verdict, result.fallacy_type) == ("fallacy", "false causality")


def test_a_failed_use_of_a_rule_is_not_called_reasonable():
    result = check("You can't board without a ticket. Uma has bought a ticket, so she is sure to board.")
    assert (result.verdict, result.assessment == "reasonable") == ("fallacy", False)
