import pytest

from nl2fol import check
from nl2fol.discourse.argument import split_argument
from nl2fol.logic.translation import NoArgument


@pytest.mark.parametrize(
    "text",
    [
        "Kit is a heron, so Kit wades.",
        "Kit is a heron. It follows that Kit wades.",
        "Kit wades, because Kit is a heron.",
        "Since Kit is a heron, Kit wades.",
        "Kit wades. After all, Kit is a heron.",
        "Kit wades. How do I know? Kit is a heron.",
        "Kit is a heron. The conclusion is plain: Kit wades.",
        "Kit wades. I say that because Kit is a heron.",
        "Kit is a heron; hence Kit wades.",
        "Kit is a heron. Kit, therefore, wades.",
    ],
)
def test_markers_before_and_after_the_conclusion(text):
    argument = split_argument(text)
    assert (argument.premises, argument.conclusion) == (("Kit is a heron.",), "Kit wades.")


def test_an_aside_in_the_middle_of_a_reason():
    assert split_argument("Kit wades. Herons wade, you see, and Kit is a heron.").conclusion == "Kit wades."


def test_a_closing_so_concludes_however_plain_the_facts():
    assert (
        split_argument("Ivo is ten and his dog is twice as old. So the dog is elderly.").conclusion
        == "The dog is elderly."
    )


def test_must_marks_a_conclusion():
    assert split_argument("Kit must be hungry. Kit is fishing.").conclusion == "Kit must be hungry."


def test_cannot_have_marks_a_conclusion():
    assert split_argument("Kit can't have eaten. The bowl is full.").conclusion == "Kit can't have eaten."


def test_a_last_sentence_that_only_combines_the_others_is_the_conclusion():
    assert split_argument("All herons wade. Kit is a heron. Kit wades.").conclusion == "Kit wades."


def test_a_step_on_the_way_is_no_premise():
    argument = split_argument("Kit wades. So Kit is a heron. So Kit is a bird.")
    assert (argument.premises, [text for text, _ in argument.drawn]) == (("Kit wades.",), ["Kit is a heron."])


@pytest.mark.parametrize(
    "text",
    [
        "I have not slept since the storm began.",
        "The soup was so hot that nobody ate it.",
        "Why does the kettle whistle?",
        "Close the gate, please.",
        "If it snows, the pass is shut.",
        "Therefore, herons wade.",
        "All herons wade. Kit is a heron. Kit lives by the weir.",
    ],
)
def test_texts_that_are_no_argument(text):
    assert isinstance(split_argument(text), NoArgument)


@pytest.mark.parametrize(
    ("text", "verdict", "conclusion"),
    [
        ("All sailors may board. Ines is a sailor. May Ines board? Yes.", "valid", "Ines may board."),
        ("All sailors may board. Ines may board. Is Ines a sailor? Yes, she is.", "fallacy", "Ines is a sailor."),
        ("Does Kit swim? No crow swims. Kit is a crow. So no.", "valid", "Kit does not swim."),
        (
            "Do all cats purr? No, because Tom is a cat and Tom does not purr.",
            "valid",
            "It is not true that all cats do purr.",
        ),
        ("Is Kit a heron? Yes. All herons wade. So Kit wades.", "valid", "Kit wades."),
        ("ok so all herons wade, and kit is a heron. therefor kit wades", "valid", "Kit wades."),
        ("Isn't Kit a heron? All herons wade. So Kit wades.", "valid", "Kit wades."),
        (
            "Sure! Okay, so all herons wade. Note that Kit is a heron. So Kit wades. Hope that helps!",
            "valid",
            "Kit wades.",
        ),
    ],
)
def test_questions_and_framing(text, verdict, conclusion):
    result = check(text)
    assert (result.verdict, result.conclusion.text) == (verdict, conclusion)


@pytest.mark.parametrize(
    ("rest", "verdict"),
    [
        ("If the fuse is blown, the lamp is off. The lamp is not off. So the fuse is not blown.", "valid"),
        ("Then the lamp would be off. But the lamp is not off. That is absurd. So the fuse is not blown.", "valid"),
        ("If the fuse is blown, the lamp is off. The lamp is off. So the fuse is not blown.", "fallacy"),
        ("Then the lamp is off. Suppose the bulb is dead. Then the lamp is cold. So the lamp is off.", "fallacy"),
    ],
)
def test_a_supposition_that_is_given_up_is_no_premise(rest, verdict):
    result = check(f"Suppose that the fuse is blown. {rest}")
    assert (result.verdict, result.refuted) == (verdict, False)
    assert "The fuse is blown." not in [each.text for each in result.premises]


@pytest.mark.parametrize(
    "text",
    [
        "Admittedly, the ferry is slow. It is cheap. Therefore we should take it.",
        "Although the ferry is slow, it is cheap. Therefore we should take it.",
        "Of course the ferry is slow, but it is cheap. Therefore we should take it.",
    ],
)
def test_a_concession_is_no_premise(text):
    argument = split_argument(text)
    assert argument.premises == ("It is cheap.",)
    assert "the ferry is slow" in argument.notes[0]


def test_what_is_granted_and_then_built_on_is_a_premise():
    assert check("Admittedly, Kit is a heron. All herons wade. So Kit wades.").verdict == "valid"


REASONS = [
    "Audit after audit has found the same leak under the sink.",
    "A plumber's visit costs less than the water that we lose.",
]
POINT = "We ought to get the pipe replaced this week."


@pytest.mark.parametrize("place", range(3))
def test_an_unmarked_conclusion_is_found_wherever_it_stands(place):
    result = check(" ".join([*REASONS[:place], POINT, *REASONS[place:]]))
    assert (result.verdict, result.conclusion.text, result.conclusion_inferred) == ("fallacy", POINT, True)


@pytest.mark.parametrize(
    "text",
    [
        "We got to the campsite after dark. The pegs were missing, so we slept in the car. At dawn a goat woke us.",
        "My printer has started to squeak. Is there an oil for that? I have the grey model with two trays.",
        "Third time this month that the lift is out. I carried the pram up six floors, and I am fed up.",
    ],
)
def test_a_story_a_question_or_a_complaint_is_no_argument(text):
    result = check(text)
    assert (result.verdict, result.fallacy_type) == ("no_argument", None)


@pytest.mark.parametrize(
    ("named", "verdict", "premises"),
    [("kit is a heron", "fallacy", 2), ("Kit wades.", "valid", 2), ("Some heron wades.", "valid", 3)],
)
def test_the_user_can_name_the_conclusion(named, verdict, premises):
    result = check("All herons wade. Kit is a heron. Kit wades.", conclusion=named)
    assert (result.verdict, len(result.premises), result.conclusion_inferred) == (verdict, premises, False)


def test_with_knowledge_no_unmarked_claim_is_taken_on_trust():
    result = check(" ".join([*REASONS, POINT]), knowledge=[POINT])
    assert (result.passed, result.premises) == (False, [])


def test_a_new_idea_fails_however_coarse_the_formulas():
    premise = "Hardly any of the tenants came to the meeting about the roof."
    result = check(premises=[premise], conclusion="The tenants are cowards.")
    assert result.verdict == "fallacy"
    assert check(premises=[premise], conclusion="Most tenants did not come to the meeting.").verdict == "undecided"


@pytest.mark.parametrize(
    ("text", "conclusion"),
    [
        (
            "If we let them wear trainers today, they will be turning up in pyjamas by June.",
            "They will be turning up in pyjamas by June.",
        ),
        ("Either you back the new stadium or you hate this town.", "You hate this town."),
        ("Countless studies show that cold showers make you clever.", "Cold showers make you clever."),
    ],
)
def test_a_lone_sentence_can_make_an_inference(text, conclusion):
    result = check(text)
    assert (result.verdict, result.conclusion.text, result.conclusion_inferred) == ("fallacy", conclusion, True)
