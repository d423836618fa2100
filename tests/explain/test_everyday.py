import pytest

from nl2fol import check

MENU = "Ida wants a shorter menu. In other words, she wants us all to starve. Nobody wants that, so her plan is bad."


@pytest.mark.parametrize(
    ("text", "sentence"),
    [
        (MENU, "In other words, she wants us all to starve."),
        (
            "Our choir deserves the prize. Just picture the little ones weeping all night if we lose. Hand it over.",
            "Just picture the little ones weeping all night if we lose.",
        ),
    ],
)
def test_the_question_quotes_the_sentence_that_carries_a_fallacy_though_it_is_no_premise(text, sentence):
    assert check(text).critical_question.startswith(f"You say, “{sentence}” ")


def test_a_step_that_the_author_infers_is_listed_and_is_no_premise(agent):
    result = check(MENU)
    assert [MENU[each.start : each.end] for each in result.drawn] == ["she wants us all to starve."]
    assert (len(result.premises), "S1  She wants us all to starve." in agent("run", MENU)[1]) == (2, True)


@pytest.mark.parametrize(
    ("text", "asked"),
    [
        (
            "We should insure the van. It is parked on the street, and two vans were stolen here last month.",
            "a drawback, or a better option",
        ),
        (
            "The plums will probably ripen early. It has been the warmest spring in years, and they are already soft.",
            "could things go differently",
        ),
    ],
)
def test_advice_and_a_forecast_each_get_their_own_question(text, asked):
    result = check(text)
    assert (result.assessment, asked in result.critical_question) == ("reasonable", True)


@pytest.mark.parametrize(
    "text",
    [
        "Uma is older than Raj, and she is older than Tess too. Which means Raj is older than Tess.",
        "At least one of the two lamps has failed. I can see the near one has failed, so the far one is fine.",
    ],
)
def test_a_failed_deduction_is_neither_reasonable_nor_a_generalisation(text):
    result = check(text)
    assert result.verdict == "fallacy"
    assert (result.assessment == "reasonable", result.fallacy_type == "faulty generalization") == (False, False)


def test_an_assumption_about_wording_quotes_its_two_phrases():
    result = check("If the van had left the depot, we'd have had a call. We haven't had a call, so it hasn't left yet.")
    (link,) = result.assumptions
    assert link.reading == "“The van has left” is taken to imply “the van had left the depot”."


def test_no_single_thing_is_offered_against_a_conclusion_about_some():
    story = check("Some painters aren't poets. So some poets aren't painters.").counter_example.story
    assert story.endswith("it is not true that some poets are not painters.")


def test_a_rule_that_is_taken_on_someones_word_is_assessed():
    text = (
        "Rex Dalby says you don't need a helmet if you cycle slowly enough. "
        "The man has sold a million albums, so I think he knows what he's talking about. Binning mine today."
    )
    assert check(text).fallacy_name == "appeal to authority"


def test_a_hidden_premise_about_things_does_not_speak_of_anyone():
    result = check("The vase is fragile. So the vase is an antique.")
    assert result.missing_premise.text == "Anything that is fragile is an antique."


def test_a_deduction_in_too_many_different_words_is_not_accused():
    text = "Tomas may use the lathe. Anyone who has done the course gets access, and his came through on Friday."
    result = check(text)
    assert (result.verdict, result.assessment, "same words" in result.reason) == ("undecided", None, True)


@pytest.mark.parametrize(
    "text",
    [
        "Every late parcel this week came by van. Put another way, every parcel that came by van this week was late.",
        "Ana won't be at the quiz. She said if her train was on time she'd come, and it wasn't on time.",
    ],
)
def test_a_deduction_gets_no_informal_assessment(text):
    result = check(text)
    assert (result.passed, result.assessment == "reasonable") == (False, False)
    assert result.fallacy_type != "faulty generalization"


def test_an_assumption_about_a_thing_speaks_of_no_person():
    (assumed,) = check("If Ida had been in, the hall lamp would have been on. It was off. She wasn't in.").assumptions
    assert "someone" not in assumed.reading


def test_a_thing_that_is_named_for_its_kind_gets_no_empty_assumption():
    result = check("Any parcel that is fragile needs a red label. This one is fragile, so it needs a red label.")
    assert (result.verdict, [each for each in result.assumptions if "parcel is a parcel" in each.reading]) == (
        "valid",
        [],
    )
