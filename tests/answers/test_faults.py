"""Faults that an answer has in prose, with no LLM. Each has a sound twin, which is not accused."""

import pytest

from nl2fol import Checker

CHECKER = Checker(llm="never")
CRATES = "I want 14 crates, and one costs $6.50. What do I pay?"
BUS = "The bus takes 50 minutes, and I must be there at 3:20 pm. When do I leave?"
LIFT = "The lift may carry at most 400 kg. My load weighs 430 kg. Can it go?"
WATER = "Water costs 37 cents a litre, and my tank takes 200 litres. What does it cost to fill?"
SEALS = "Every sealed jar has a red lid. My jar has a red lid. Is it sealed?"
FUSE = "If the fuse blows, the kettle stays cold. My kettle stays cold. Why?"
V, F, U = "valid", "fallacy", "undecided"


def results(answer, question):
    return [each.result for each in CHECKER.check_steps(answer, question=question)]


@pytest.mark.parametrize(
    ("question", "answer", "wrong", "right", "reason"),
    [
        (CRATES, "Ordering 14 crates for $6.50 apiece sets you back {}.", "$81", "$91", "is $91, not $81"),
        (BUS, "Allowing 50 minutes ahead of 3:20 pm means {}.", "2:40 pm", "2:30 pm", "is 2:30 pm, not 2:40 pm"),
        (LIFT, "Your 430 kg {} the 400 kg limit.", "stays within", "exceeds", "It is false that 430 kg ≤ 400 kg"),
        (WATER, "The price is {} a litre, for 200 litres.", "73 cents", "37 cents", "is 37 cents"),
        (CRATES, "14 × $6.50 = $91. In all, your bill is about {}.", "$19", "$91", "is $91, not $19"),
        (SEALS, "Every {}.", "jar with a red lid is sealed", "sealed jar has a red lid", "turns it round"),
        (FUSE, "If the {}.", "kettle stays cold, the fuse has blown", "fuse blows, the kettle stays cold", "one way"),
        (
            "If the tide is high, the causeway is shut. When is it open?",
            "If the {}.",
            "tide is not high, the causeway is not shut",
            "causeway is not shut, the tide is not high",
            "nothing else leads to the same",
        ),
    ],
)
def test_the_wrong_step_is_accused_and_its_twin_is_not(question, answer, wrong, right, reason):
    found = results(answer.format(wrong), question)[-1]
    assert (found.verdict, reason in found.reason) == (F, True), found.reason
    assert not any(each.is_a_fault for each in results(answer.format(right), question))


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("I want 14 crates at $6.50, and delivery is $9. What do I pay?", "Your 14 crates at $6.50 cost $100 in all."),
        (CRATES, "For 14 crates at $6.50, bring at least $95."),
        (LIFT, "Your load is 30 kg over the 400 kg limit."),
        (FUSE, "The fuse might have blown."),
        ("If the gate is unlocked, the lamp is lit. What then?", "If the lamp is unlit, the gate is locked."),
        ("Only keyholders may open the safe. I am a keyholder. May I open it?", "So you may open the safe."),
        ("My hat is either in the van or in the shed. It is not in the van. Where is it?", "The van is ruled out."),
    ],
)
def test_what_may_be_sound_is_not_refuted(question, answer):
    assert not any(each.refuted for each in results(answer, question))


@pytest.mark.parametrize(
    ("context", "answer"),
    [
        ("The alarm always rings after two failed scans.", "The alarm rang."),
        ("Members get a blue card. Tom has a blue card.", "Tom is a member."),
        ("A guide wears a green badge. Ida wears a green badge.", "Ida is a guide."),
        ("Damp causes mould. The attic has mould.", "The attic has damp."),
        ("Some of the cabins have a porthole. Cabin 4 is one of the cabins.", "Cabin 4 has a porthole."),
        ("A library card is enough to book a desk.", "You must have a library card to book a desk."),
        ("The raffle prize is a kettle or a toaster.", "The raffle prize is a toaster."),
        ("Ida changed the filter on Friday. The pump failed on Sunday.", "The new filter made the pump fail."),
        ("You cannot dive without a medical. Ida has a medical.", "Ida will dive."),
        ("Some of the rowers are nurses. Some nurses work nights.", "Some of the rowers work nights."),
        ("Most of the boats that sank were wooden.", "Most wooden boats sank."),
        ("Pears fell from 30% to 20% of the harvest.", "Fewer pears were harvested."),
        ("Members get a blue card.", "Everyone with a blue card is a member."),
        ("All the coats on the rail are reduced.", "Put another way, every reduced coat is on the rail."),
        ("Only staff who hold a permit may drive the crane.", "All staff who hold a permit may drive the crane."),
    ],
)
def test_a_rule_is_not_stretched(context, answer):
    assert not CHECKER.check_steps(answer, context=context)[-1].result.passed


@pytest.mark.parametrize(
    "context", ["All staff, and only staff, wear a lanyard.", "All staff wear a lanyard. Nobody else wears one."]
)
def test_a_converse_that_the_context_gives_is_not_accused(context):
    assert not CHECKER.check("Everyone who wears a lanyard is staff.", context=context).is_a_fault


def test_a_cause_is_checked_as_well_as_its_halves():
    asked, answer = "Why did the pump fail?", "The pump failed because the filter was clogged."
    assert not CHECKER.check(answer, question=asked, context="The filter was clogged. The pump failed.").passed
    assert CHECKER.check(answer, question=asked, context="A clogged filter caused the pump to fail.").passed


def test_a_rule_for_other_things_is_not_applied():
    context = "Tickets bought online can be exchanged within 9 days."
    question = "I bought my ticket {} 4 days ago. Can I exchange it?"
    answer = "Your ticket can be exchanged."
    assert not CHECKER.check(answer, question=question.format("at the counter"), context=context).passed
    assert CHECKER.check(answer, question=question.format("online"), context=context).passed


def test_each_of_a_free_choice_is_given():
    assert CHECKER.check("We accept cheques.", context="We accept cash or cheques.").verdict == V


def test_a_condition_may_be_restated_as_a_subject():
    (step,) = CHECKER.check_steps("Heavy snow closes the pass.", context="If it snows heavily, the pass closes.")
    assert step.result.verdict == V


@pytest.mark.parametrize(
    ("answer", "claims"),
    [
        ("Because the form needs both, you have to wait.", ["The form needs both.", "You have to wait."]),
        ("It needs a stamp, and so far you have none.", ["It needs a stamp.", "So far you have none."]),
        ("**What it means:** In other words, you wait.", ["You wait."]),
    ],
)
def test_a_claim_keeps_its_words(answer, claims):
    assert [each.conclusion.text for each in results(answer, "What now?")] == claims
