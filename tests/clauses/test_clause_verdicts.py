"""Arguments as people word them. In each, [this|that] gives a valid one and its invalid twin."""

import re

import pytest

from nl2fol import Checker, check
from tests.support.scripted import Script

CHECKER = Checker(llm="never", explain=False)
LATE = "If the ferry is delayed, the shop opens at noon. The ferry has been held up. So the shop opens at noon."

TWINS = [
    "If the vet had been here, the gate would be unlocked. The gate is [not|] unlocked. "
    "So the vet has [not|] been here.",
    "Whoever repairs a bike gets a badge. Ines [fixed|borrowed] a bicycle. So she is given a badge.",
    "Nobody boards the boat without wearing a vest. Ugo [boarded the boat|wore a vest]. "
    "He must have [worn a vest|boarded the boat].",
    "You need a permit to fish here. Ada [has no|has a] permit. So she [can't|can] fish here.",
    "The choir performs unless the organist is ill. The organist is [not sick|sick]. So the choir performs.",
    "Either the fuse has blown or the bulb is broken. The fuse [has not|has] blown. So the bulb must be damaged.",
    "Any parcel over 5 kg goes by road. Your parcel comes to [7|3] kg. So it travels by road.",
    "Everyone on the rescue team owns a radio. Bo works on [that|another] team. So he has a radio.",
]


def filled(pair, side):
    return " ".join(re.sub(r"\[(.*?)\|(.*?)\]", lambda found: found[side], pair).split())


@pytest.mark.parametrize("pair", TWINS)
def test_the_twins_are_told_apart(pair):
    assert [CHECKER.check(filled(pair, side)).verdict for side in (1, 2)] == ["valid", "fallacy"]


def test_a_link_is_shown_and_can_be_refused():
    (link,) = CHECKER.check(LATE).assumptions
    assert link.source == "nli"
    assert re.search("held up, then .* is delayed", link.reading)
    assert not CHECKER.check(LATE, reject=[link.formula]).passed
    assert not CHECKER.check(LATE, assumptions=False).passed


def test_a_correction_applies_to_the_formulas_that_were_shown():
    shown = CHECKER.check(LATE)
    rule = shown.premises[0].formula
    assert CHECKER.check(LATE, formulas={"P1": rule}).verdict == "valid"
    assert CHECKER.check(LATE, formulas={"P1": " → ".join(reversed(rule.split(" → ")))}).verdict == "fallacy"


def test_a_formal_fault_is_named_through_other_words():
    result = check(
        "If the pipe bursts, the cellar floods. The basement is flooded. So the pipe has burst.", llm="never"
    )
    assert (result.verdict, result.fallacy_type) == ("fallacy", "affirming the consequent")


@pytest.mark.parametrize(
    "text",
    [
        "Whoever flies needs a ring. Kit is a heron. So Kit needs a ring.",
        "We insure all of your boats except those kept at sea. Tern is one of your boats. So we insure Tern.",
        "We can't serve both the soup and the salad. We are not serving the soup, so there will be salad.",
    ],
)
def test_no_proof_rests_on_the_world_or_passes_over_an_exception(text):
    assert CHECKER.check(text).verdict == "fallacy"


@pytest.mark.parametrize("count", ["Exactly", "Only", "At most"])
def test_a_limited_count_does_not_carry_over_to_a_wider_word(count):
    assert not CHECKER.check(f"{count} nine guests ate trout. So {count.lower()} nine guests ate fish.").passed


def test_unrelated_clauses_are_no_opposites():
    text = "Every diver swims. Ines is a diver. Every cook sings. So Ines is not a cook."
    assert CHECKER.check(text).verdict == "undecided"


def test_an_argument_whose_structure_was_not_read_is_not_accused():
    result = CHECKER.check("Anyone who passed had a tutor or a textbook. Ivo had neither, so he didn't pass.")
    assert result.verdict == "undecided"
    assert "inside “Ivo had neither” was not read" in result.reason


@pytest.mark.parametrize(("holds", "verdict"), [(True, "undecided"), (False, "fallacy")])
def test_a_small_models_opinion_withholds_a_fallacy_and_gives_no_proof(holds, verdict):
    text = "Whoever repairs a bike gets a badge. Ines borrowed a bike. So Ines gets a badge."
    script = Script(judge=[{"holds": holds}])
    assert check(text, model=script.lm, trust="small", explain=False).verdict == verdict
