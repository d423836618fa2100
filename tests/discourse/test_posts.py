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
    "My barber says this tonic cures any cough. He has won three darts trophies, so he knows his stuff.": (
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
        ("All otters swim. Bo is an otter, I think. So Bo swims.", "I think"),
        ("All otters swim. I believe Bo is an otter. So Bo swims.", "I believe"),
        ("If the tap is on — and I looked — the tank fills. The tap is on. So the tank fills.", "and I looked"),
        (
            "The oak is taller than the elm. The elm is taller than the ash. "
            "So the oak is taller than the ash, no need to climb.",
            "no need to climb",
        ),
    ],
)
def test_an_aside_does_not_make_a_fallacy(text, aside):
    result = check(text)
    assert (result.verdict, f"“{aside}” may be a mere aside" in result.reason) == ("undecided", True)


def test_an_opening_adverb_does_not_make_a_fallacy():
    text = "Verily, no warden of this park eats fish. Ivo eats fish. Ivo is therefore no warden of this park."
    assert check(text).verdict == "undecided"


def test_an_aside_does_not_hide_a_fault_elsewhere():
    assert check("Bo is hungry, I think. All otters swim. Bo swims. So Bo is an otter.").verdict == "fallacy"


@pytest.mark.parametrize(
    "text",
    [
        "Rob, Ann or Tom took the key. Ann did not take the key. So Tom took the key.",
        "Every marked exit is locked. So no clearly marked exit is locked.",
        "Subscribe, and you get a discount. If you get a discount, you save money. So you save money.",
    ],
)
def test_an_opening_word_that_counts_is_not_dropped(text):
    assert not check(text).passed


@pytest.mark.parametrize(
    ("text", "conclusion"),
    [
        ("The lift is slow today. Take the stairs, it is only two floors.", "You should take the stairs."),
        (
            "Frost is forecast, and the pipes are bare, so they could burst tonight. Wrap them up.",
            "You should wrap them up.",
        ),
        ("Every key is on the hook. This is a key. So this is on the hook. Lock up later.", "This is on the hook."),
        ("Noa can't be both on call and on leave. She isn't on call. She's on leave.", "She's on leave."),
    ],
)
def test_advice_is_the_point_of_a_post_and_an_afterthought_to_a_deduction(text, conclusion):
    assert split_argument(text).conclusion == conclusion


@pytest.mark.parametrize(
    "order", ["Press the button, the gate opens.", "Pull the cord and the gate opens, turn the key and the gate opens."]
)
def test_what_an_order_would_bring_about_proves_nothing(order):
    assert not check(f"{order} If the gate opens, the sheep escape. So the sheep escape.").passed


@pytest.mark.parametrize(
    ("typed", "read"),
    [("The dog chased its tail.", "The dog chased its tail."), ("I think its late.", "I think it's late.")],
)
def test_its_gets_an_apostrophe_only_where_a_clause_can_begin(typed, read):
    assert split_argument(f"{typed} So we should tell Jo.").premises == (read,)


def test_a_named_person_is_not_the_you_of_a_rule():
    text = "No badge, no entry. Lev got turned away. He didn't have a badge, whatever he tells you."
    assert check(text, conclusion="He didn't have a badge").verdict != "valid"
