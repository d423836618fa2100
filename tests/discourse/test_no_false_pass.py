"""Each text would pass if a careless reader lost a part of it."""

import time

import pytest

from nl2fol import Checker
from nl2fol.discourse.claims import claims_of
from nl2fol.discourse.document import read_document

CHECKER = Checker(explain=False)
RULE, FACT, SO = "All sailors are swimmers.", "Ada is a sailor.", "So Ada is a swimmer."


@pytest.mark.parametrize(
    ("premise", "verdict"),
    [
        ("Is Ada a sailor? Yes, if she passed the test.", "fallacy"),
        ("Is Ada a sailor? Yes, according to Ivo.", "fallacy"),
        (f"{FACT} No, she isn't.", "undecided"),
        ("Isn't Ada a sailor? No.", "undecided"),
        (f"If the log is right:\n\n{FACT}", "undecided"),
        (f"{FACT}\nOr the log is wrong.", "undecided"),
        (f"## If the log is right\n\n{FACT}\n\n## Upshot", "undecided"),
        (f"Ivo says:\n\n> {FACT}", "undecided"),
        (f'Ivo left a note. "{FACT}"', "undecided"),
        (f"One of these is true.\n\n- {FACT}\n- Cy is a cook.", "undecided"),
        (f"Which is right?\n\na) {FACT}\nb) Cy is a cook.", "undecided"),
        (f"❌ {FACT}", "undecided"),
        ("Ada is a sailor and Cy is a cook. Scratch that.", "fallacy"),
        (f"{FACT} Just kidding.", "fallacy"),
        ("Assume for contradiction that Ada is a sailor.", "fallacy"),
    ],
)
def test_a_premise_that_is_not_asserted(premise, verdict):
    assert CHECKER.check(f"{RULE}\n\n{premise}\n\n{SO}").verdict == verdict


@pytest.mark.parametrize(
    "text",
    [
        f"{RULE} {FACT} {SO}\n\n**Final answer:** 7.",
        f"{RULE} {FACT} {SO}\n\nAnswer: (b)",
        f"{RULE} {FACT} {SO}\n\nAnswer:\n\n7.",
        f"Is Ada a swimmer? {RULE} {FACT} {SO} The answer is no.",
        f"Is Ivo a sailor?\n\nYes.\n\n{RULE} Ivo is a swimmer. {FACT} {SO}",
        f"{RULE} Ivo is a swimmer. Clearly Ivo is a sailor. {FACT} {SO}",
        f"{RULE} Ivo is a swimmer. Ivo must be a sailor. {FACT} {SO}",
        f"{RULE} Ivo is a swimmer. That makes Ivo a sailor. {FACT} {SO}",
        f"{RULE} {FACT} {SO}\n\n## Therefore Ivo is a swimmer",
    ],
)
def test_an_inference_that_is_easily_overlooked(text):
    steps = CHECKER.check_steps(text)
    assert sorted(each.result.passed for each in steps) == [False, True]
    assert not CHECKER.check(text).passed


def test_a_number_in_brackets_can_tell_two_things_apart():
    text = "Ada lives in flat [3]. Whoever lives in flat [4] is rich."
    assert read_document(text).text.value == text


def test_the_place_of_a_sentence_that_ends_in_a_link():
    text = "All sailors [swim](http://127.0.0.1/a.b)."
    assert read_document(text).sentences[0].text.span == (0, len(text))


@pytest.mark.parametrize(
    "text",
    [
        "If x<![y] then Ada is ill.",
        f"Thanks for {'a' * 300}'s.",
        "Ada is ill. Wait, Bo is not ill. " * 500,
        "Ada is ill\n" * 1500,
    ],
    ids=["marked section", "long word", "corrections", "lines"],
)
def test_odd_input_is_read_quickly(text):
    CHECKER.check(f"{RULE} {FACT} {SO}")
    start = time.monotonic()
    assert claims_of(read_document(text))
    assert time.monotonic() - start < 15
