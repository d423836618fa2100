import pytest

from nl2fol import check
from nl2fol.discourse.argument import split_argument

CONCLUSIONS = {
    "My coach eats chips every day. Guess they can't be that bad.": "I guess they can't be that bad.",
    "All bakers are early risers, I reckon. After all, every baker is tired.": "All bakers are early risers, I reckon.",
    "If you're buying a tent, get a lined one. The cheap kind drips on you all night, and it costs little less.": (
        "If you're buying a tent, you should get a lined one."
    ),
    "The oak is older than the elm, and the elm is older than the ash. That makes the oak older than the ash.": (
        "The oak is older than the ash."
    ),
    "Unless the van starts, we're walking. It won't start. So that's it, we're walking.": "We're walking.",
    "If it's a market day, the square is closed. Today's not a market day, so it's open. Can you park there?": (
        "It's open."
    ),
    "My barber says this tonic cures any cough. He has won three darts trophies, so he knows his stuff. I'm sold.": (
        "This tonic cures any cough."
    ),
}


@pytest.mark.parametrize("text", CONCLUSIONS)
def test_the_conclusion_of_a_post_is_found(text):
    assert split_argument(text).conclusion == CONCLUSIONS[text]


@pytest.mark.parametrize(
    "premise",
    ["It's been slow every night since the roadworks began.", "The new blade cuts nearly twice as well."],
)
def test_a_premise_is_kept_whole(premise):
    assert split_argument(f"{premise} So we should tell Jo.").premises == (premise,)


def test_an_apology_after_the_conclusion_is_no_failed_step():
    assert check("Only members may swim. Lea is not a member, so she may not swim. Sorry to be a bore.").passed


def test_any_of_his_is_not_whatever_was_named_before():
    result = check("Mae doesn't like any war films. Ted has many films. So she doesn't like any of his.")
    assert result.verdict == "fallacy"


def test_an_order_with_a_condition_is_a_rule():
    assert check("If the bell rings, leave the pool. The bell rings. So leave the pool.").verdict == "valid"


def test_what_leaves_her_in_a_state_names_no_option():
    assert split_argument("Bea missed the bus. That leaves her stranded.", guesses=False).reason.endswith("conclusion.")


def test_an_opening_rule_with_must_is_no_failed_step():
    assert check("To compete you must pass the medical. Noor didn't pass it. She's not competing, poor thing.").passed


def test_more_of_one_thing_does_not_prove_more_of_another():
    text = "Our stall sold more pies than the York stall did. Therefore we took more money on pies than they did."
    assert check(text).verdict == "undecided"


@pytest.mark.parametrize("opening", ["But let's", "And now let's"])
def test_a_conjunction_is_no_part_of_the_advice(opening):
    argument = split_argument(f"The fete lost money. {opening} book the band again.", f"{opening} book the band again.")
    assert argument.conclusion == "We should book the band again."


def test_one_or_the_other_is_no_truism():
    text = "Some of the pupils sing and some of them dance. So every pupil is one or the other."
    assert check(text).verdict == "undecided"


def test_an_order_with_a_condition_is_a_rule_in_lower_case_too():
    text = "Pool notice - if the bell rings, get out. The bell hasn't rung. So don't get out."
    assert check(text).fallacy_type == "denying the antecedent"


@pytest.mark.parametrize(
    ("text", "aside"),
    [
        ("Assuredly, no lodger owns a cat. Pia owns a cat. So Pia is not a lodger.", "Assuredly"),
        ("All otters swim. Bo is an otter, I think. So Bo swims.", "I think"),
        ("All otters swim. I believe Bo is an otter. So Bo swims.", "I believe"),
        ("If the tap is on — and I looked — the tank fills. The tap is on. So the tank fills.", "and I looked"),
    ],
)
def test_an_aside_does_not_make_a_fallacy(text, aside):
    result = check(text)
    assert (result.verdict, f"“{aside}” may be a mere aside" in result.reason) == ("undecided", True)


def test_an_aside_does_not_hide_a_fault_elsewhere():
    assert check("Bo is hungry, I think. All otters swim. Bo swims. So Bo is an otter.").verdict == "fallacy"


@pytest.mark.parametrize(("opening", "is_a_premise"), [("Behold,", True), ("Imagine,", False)])
def test_a_lone_verb_calls_for_attention_unless_it_supposes(opening, is_a_premise):
    premises = split_argument(f"{opening} every otter can swim. Bo is an otter. So Bo can swim.").premises
    assert ("Every otter can swim." in premises) == is_a_premise
