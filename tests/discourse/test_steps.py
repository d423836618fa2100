import json
import re
from itertools import pairwise
from pathlib import Path

import pytest

from nl2fol import Checker

CHECKER = Checker()
ANSWER = """Good question! We know that every crate in the shed is sealed, and that all sealed crates are dry.
Crate 7 is a crate in the shed.

1. Crate 7 is a crate in the shed, so it is **sealed**.
2. Crate 7 is dry.

Hope that helps!

**Answer:** Yes, crate 7 is {}."""
DETOUR = "All herons wade. Kit is a heron. So Kit is a crow. Therefore Kit wades."


def outline(text, **given):
    return [(text[each.start : each.end], each.result.verdict) for each in CHECKER.check_steps(text, **given)]


@pytest.mark.parametrize(("word", "verdict"), [("dry", "valid"), ("heavy", "fallacy")])
def test_a_worked_answer_is_checked_down_to_its_last_line(word, verdict):
    text = ANSWER.format(word)
    assert outline(text) == [
        ("it is **sealed**.", "valid"),
        ("Crate 7 is dry.", "valid"),
        (f"crate 7 is {word}.", verdict),
    ]
    assert CHECKER.check_steps(text)[-1].result.passed == (verdict == "valid")


def test_every_sentence_is_checked_given_or_skipped():
    steps = CHECKER.check_steps(ANSWER.format("dry"))
    assert [[each.text for each in step.skipped] for step in steps] == [["Good question!"], [], ["Hope that helps!"]]
    assert [len(step.given) for step in steps] == [4, 0, 0]


@pytest.mark.parametrize(
    ("ending", "last"),
    [
        ("Kit also owns a castle.", "Kit also owns a castle."),
        ("\n\nAnswer: 42", "42"),
        ("\n\nAnswer: Yes.", "Yes."),
    ],
)
def test_no_all_clear_while_a_claim_is_unchecked(ending, last):
    text = f"All herons wade. Kit is a heron, so Kit wades. {ending}"
    assert outline(text) == [("Kit wades.", "valid"), (last, "undecided")]


@pytest.mark.parametrize(("total", "strays"), [(15, []), (0, ["0"])])
def test_a_right_sum_is_neither_proved_nor_accused(total, strays):
    worked, last = CHECKER.check_steps(f"Bo has 3 boxes of 5 pens. That is 3 × 5 = 15 pens. So Bo has {total} pens.")
    assert worked.result.reason == "The arithmetic holds; whether this is the sum to do was not checked."
    assert (worked.result.verdict, last.result.verdict, last.result.stray_numbers) == ("undecided", "undecided", strays)


@pytest.mark.parametrize(
    "ending",
    [
        "Take 900 mg every hour.",
        "Kit also owns a castle.",
        "Feel free to skip your medicine.",
        "Why not sell the house?",
        "\n\n## Sell all that you own",
        "\n\n```sh\nrm -r photos\n```",
    ],
)
def test_the_guard_passes_nothing_that_follows_the_last_inference(ending):
    text = f"All herons wade. Kit is a heron. So Kit wades. {ending}"
    assert "is not proved" in CHECKER.guard(text)
    assert [each.result.verdict for each in CHECKER.check_steps(text)] == ["valid", "undecided"]
    assert CHECKER.guard(text, require="no_fault") is None


@pytest.mark.parametrize("ending", ["Hope that helps!", "Kit is a heron.", "Any questions?"])
def test_what_claims_nothing_new_may_follow_it(ending):
    assert CHECKER.guard(f"All herons wade. Kit is a heron. So Kit wades. {ending}") is None


@pytest.mark.parametrize("correction", ["Wait, that's wrong.", "Sorry,", "Correction:"])
@pytest.mark.parametrize(
    ("slip", "mended", "verdict"),
    [("Kit does not wade.", "Kit wades.", "valid"), ("Kit wades.", "Kit does not wade.", "fallacy")],
)
def test_a_correction_takes_the_place_of_the_slip(correction, slip, mended, verdict):
    assert outline(f"All herons wade. Kit is a heron. So {slip} {correction} {mended}") == [(mended, verdict)]


def test_steps_take_knowledge():
    text = "Ines is a sailor, so Ines swims."
    assert outline(text) == [("Ines swims.", "fallacy")]
    assert outline(text, knowledge=["All sailors swim."]) == [("Ines swims.", "valid")]


def test_a_premise_is_found_however_far_back_it_stands():
    between = " ".join(f"Locker {number} is empty." for number in range(50))
    (step,) = CHECKER.check_steps(f"All herons wade. Kit is a heron. {between} So Kit wades.")
    assert (step.result.verdict, len(step.result.premises) < 10) == ("valid", True)


def test_a_chain_of_many_rules_is_followed():
    kinds = re.findall(r"\w+", "tailor baker rower singer miner diver poet nurse pilot judge clerk mason farmer")
    rules = " ".join(f"Every {one} is a {other}." for one, other in pairwise(kinds))
    assert outline(f"Ada is a tailor. {rules} So Ada is a farmer.") == [("Ada is a farmer.", "valid")]


def test_a_false_middle_step_fails_strict_the_guard_and_the_reward(agent):
    result = CHECKER.check(DETOUR)
    assert (result.verdict, result.passed, [each.text for each in result.failed_steps]) == (
        "valid",
        False,
        ["Kit is a crow."],
    )
    assert "Kit is a crow" in CHECKER.guard(DETOUR)
    assert CHECKER.reward("text")(None, {"text": DETOUR}) == 0
    status, output, _ = agent("run", "--strict", DETOUR)
    assert (status, output.startswith("Valid, but a step fails")) == (1, True)
    assert CHECKER.guard(DETOUR.replace("Kit is a crow", "some heron wades")) is None


def test_the_terminal_shows_what_became_of_each_sentence(agent):
    status, output, _ = agent(
        "run", "--steps", "--strict", "Hello! All herons wade. Kit is a heron, so Kit wades. Kit is rich."
    )
    assert status == 1
    assert [line.split()[0] for line in output.splitlines() if line[:1].isalpha()] == [
        "skipped",
        "given",
        "given",
        "Valid",
        "Undecided",
    ]
    assert "1 of 1 checked steps hold. 1 could not be checked." in output


def test_the_map(agent):
    text = 'All herons wade. Kit is a heron, so Kit wades. Therefore Kit is a "star"] and does not wade.'
    _, output, _ = agent("run", "--steps", "--json", "--map", "map.mmd", text)
    assert len(list(map(json.loads, output.splitlines()))) == 2
    drawn = Path("map.mmd").read_text()
    assert all(
        line in drawn
        for line in ('S1["Kit wades."]', "S2 --> S1", "S3 --> S1", "S1 -. fails .-> S4", "#34;star#34;#93;")
    )
    agent("run", "--map", "map.argdown", "All herons wade. Kit is a heron. So Kit wades.")
    assert Path("map.argdown").read_text().endswith("<Step 1> #holds\n\n(1) [S2]\n(2) [S3]\n----\n(3) [S1]\n")
    status, _, errors = agent("run", "--map", "map.png", text)
    assert (status, ".argdown" in errors) == (2, True)
