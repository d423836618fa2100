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
    "Anyone who passed had a tutor or a textbook. Ivo had [neither|both], so he didn't pass.",
    "The trophy goes to Ada or to Ugo. It [won't|will] be Ada. So Ugo gets the trophy.",
    "One of Ada, [|Kit, ]Bo and Ugo rang the bell. Neither Ada nor Bo did it. So Ugo rang the bell.",
    "If somebody opens the gate, the light flashes. [The light didn't flash|Nobody opened it]. "
    "So [nobody opened the gate|the light didn't flash].",
    "If the well dries up, the crops fail. If the crops fail, the farm is sold. "
    "So [a dry well means the farm is sold|a sale of the farm means the well dries up].",
    "If you skip the drill, you lose your badge. So [skipping the drill means you lose your badge|"
    "losing your badge means you skip the drill].",
    "You can't hire the canoe and the raft at the same time. You [are|aren't] hiring the canoe. "
    "So you [aren't|are] hiring the raft.",
    "Everyone in the choir except Mr. Pike has a gown. Ms. Lowe sings in [the|a different] choir. So she has a gown.",
    "All beds in the north wing have rails. Bed 4 is [one of the north wing's beds|a bed in the south wing]. "
    "So it has rails.",
    "The kiln stays hot as long as the fan is running. It [is not|is] hot now. So the fan [isn't|is] running.",
    "Whoever has a torch can enter the cave. Ugo [owns|lacks] a torch. So he can enter the cave.",
    "If Ada paid the fee, she is enrolled. She [managed|failed] to pay the fee. So she has been enrolled.",
    "Ada and Ugo won't both travel to Oslo. Ada [is|is not] travelling there. So Ugo [won't|will] travel to Oslo.",
    "Being vaccinated is necessary for boarding the ship. Ivo [is not|is] vaccinated. So he [won't|will] board it.",
    "If it snows, the pass closes, and if it hails, [the pass|the school] closes. It will be one or the other. "
    "So the pass will close.",
    "Any rower who misses the drill pays a fine, unless the lake is frozen. Bo is a rower and skipped the drill. "
    "The lake [is not|is] frozen. So Bo pays a fine.",
    "All goats on the hill have bells, and some [of those|other] goats are lame. So some lame goats have bells.",
    "Whoever lives in the city may apply. Ada is a [city resident|city tourist]. So Ada may apply.",
    "The bell rings just when the gate is open, and not otherwise. The gate is [open|not open]. So the bell rings.",
    "You must not burn [wood|wet wood] here. So you must not burn [wet wood|wood] here.",
    "If the gate is open, the dog barks. [The gate was oiled|The hatch was oiled]. It is open. So the dog barks.",
]


def filled(pair, side):
    return " ".join(re.sub(r"\[(.*?)\|(.*?)\]", lambda found: found[side], pair).split())


@pytest.mark.parametrize("pair", TWINS)
def test_the_twins_are_told_apart(pair):
    assert [CHECKER.check(filled(pair, side)).verdict for side in (1, 2)] == ["valid", "fallacy"]


def test_a_link_is_shown_and_can_be_refused():
    (link,) = CHECKER.check(LATE).assumptions
    assert link.source == "nli"
    assert re.search("held up.* is delayed", link.reading)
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


def test_a_fallacy_is_withheld_where_a_link_may_have_been_missed():
    result = CHECKER.check(
        "The kiosk hands out maps only when the visitor has a ticket. Bo was given a map there, so he had one."
    )
    assert result.verdict == "undecided"
    assert "may follow from what the words mean" in result.reason


@pytest.mark.parametrize(
    "text",
    [
        "Whenever I hum, the bread rises. So humming causes the bread to rise.",
        "Ivo painted a shed in three days. So Ivo painted a shed for three days.",
        "If it snows, I ski. It snowed on Monday. So I skied on Friday.",
        "If a hen escapes, Bo shouts. No hen has escaped today. So no hen will ever escape.",
        "Everyone except Dr. Pike got a badge. Ann Pike is a person. So Ann Pike got a badge.",
        "Ada made a snow angel. So Ada made an angel.",
        "If the fuse were dead, the lamps would not work. They stayed dark. So you have a dead fuse.",
        "If a rower trains and pays the fee, the locker is free. Our rower Bo trained today. So the locker is free.",
        "A wet floor means danger. There is danger. So there is a wet floor.",
        "Ines is the sister of Kit. So Kit is the sister of Ines.",
        "Ines is a judge. Hugo is her son. So he is a judge.",
        "Not many of the hikers carry a map. So not many of the hikers carry a map or a compass.",
        "Bo has never before eaten eel in Riga. So Bo has never before eaten eel.",
        "Ugo never phoned Ada again. So Ugo never phoned Ada.",
        "All sailors are not swimmers. Kit is a sailor. So Kit is not a swimmer.",
        "The tyre is not flat. So the spare tyre is not flat.",
        "No guest drank apple juice. So no guest drank juice.",
        "The oldest red barn collapsed. So the oldest barn collapsed.",
        "Ada is not singing. So Ada Brook is not singing.",
        "A tenant is required to sign the lease. Bo signs the lease. So Bo has a tenant.",
        "The fee rose by $5. So the fee rose to $5.",
        "Whoever speaks Greek may apply. Ada is a Greek baker. So Ada may apply.",
        "The horn sounds precisely when the tide is high. So the horn sounds.",
        "The roof leaks especially when it hails. So it hails.",
        "The kiosk shuts once the horn sounds. So the horn sounds.",
        "The lift stops as soon as the cable snaps. So the cable snaps.",
        "Ada gets the flat subject to references. So Ada gets the flat.",
        "Tide permitting, the barge leaves tonight. So the barge leaves tonight.",
        "The key is handed over upon signature. So the key is handed over.",
        "Ugo will get a copy on demand. So Ugo will get a copy.",
        "Ugo ships wine. So Ugo ships wine subject to duty.",
        "The horn sounds when the tide is high. So the horn sounds precisely when the tide is high.",
        "If a dog is leashed and not otherwise noisy, it may stay. Rex is a dog. Rex may stay. So Rex is leashed.",
        "If it snows, we ski. If it hails, we skate. We will do one or the other. So it snows or it hails.",
        "The hens are wet and cold. The hens and the ducks are outside. So they are wet.",
        "Ines lacks some tools. So Ines has no tools.",
        "For members, signing is enough to get in. Bo signs. So Bo gets in.",
        "Crates over 9 kg go by barge. So the weight is over 9 kg.",
        "Mo has two $30 shirts. So Mo has at least $60.",
    ],
)
def test_no_proof_adds_a_cause_a_time_or_a_fact(text):
    assert CHECKER.check(text).verdict in ("fallacy", "undecided")


def test_unrelated_clauses_are_no_opposites():
    text = "Every diver swims. Ines is a diver. Every cook sings. So Ines is not a cook."
    assert CHECKER.check(text).verdict == "fallacy"


def test_an_argument_whose_structure_was_not_read_is_not_accused():
    result = CHECKER.check("The pool is open every day except Sunday. We go on a Friday, so it will be open.")
    assert result.verdict == "undecided"
    assert "except Sunday” hold a condition" in result.reason


@pytest.mark.parametrize(("holds", "verdict"), [(True, "undecided"), (False, "fallacy")])
def test_a_small_models_opinion_withholds_a_fallacy_and_gives_no_proof(holds, verdict):
    text = "Whoever repairs a bike gets a badge. Ines borrowed a bike. So Ines gets a badge."
    script = Script(judge=[{"holds": holds}])
    assert check(text, model=script.lm, trust="small", explain=False).verdict == verdict
