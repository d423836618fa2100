"""Thresholds, sums, dates and order, end to end."""

import random
from itertools import permutations

import pytest

from nl2fol import Checker

CHECKER = Checker(llm="never")
V, F, U = "valid", "fallacy", "undecided"

# Each text with the fillings of its gap, and their verdicts.
THRESHOLDS = [
    ("Anyone over 16 may row. Ida is {}. So Ida may row.", {"17": V, "16": F, "about 40": U}),
    (
        "Every crate that weighs at least 2 kg needs a strap. This crate weighs {}. So this crate needs a strap.",
        {"2,000 g": V, "4 lb": F, "5 pounds": V},
    ),
    (
        "Every crate that weighs at least 2 kg needs a strap. This crate is {}. So this crate needs a strap.",
        {"3 m long": F},
    ),
    ("You must be at least 140 cm tall to ride. Ugo is {} tall. So Ugo cannot ride.", {"1.3 m": V, "1.4 m": F}),
    (
        "Any memo of no more than 25 pages is printed. This memo has {} pages. So this memo is printed.",
        {"25": V, "26": F},
    ),
    ("Everyone who spends over $80 gets a mug. Al spent {}. So Al gets a mug.", {"$80.01": V, "$80": F, "€200": F}),
    ("Al spent $30 on paint. So Al spent {} on paint.", {"less than $40": V, "more than $30": F}),
    ("Al spent $30 on paint. So Al spent {}.", {"less than $40": F}),
    (
        "Every pupil who has fewer than 6 absences gets a badge. Bo is "
        "a pupil who has {} absences. So Bo gets a badge.",
        {"five": V, "six": F},
    ),
    (
        "Every bid that arrives by 4 pm is opened. This bid arrived at {}. So this bid is opened.",
        {"16:00": V, "4:01 pm": F, "3:30": U},
    ),
    (
        "The deed was signed on {}. So the deed was signed before 20 March 2031.",
        {"19 March 2031": V, "March 20, 2031": F, "03/04/2031": U},
    ),
    ("Jo returned the drill within {}. So Jo returned the drill within 30 days.", {"four weeks": V, "a month": F}),
    ("The pool is open from 9 am to 5 pm. So the pool is open at {}.", {"10 am": V, "6 pm": F}),
    ("Tickets can be exchanged within 14 days. So tickets can be exchanged within {} days.", {"7": V, "21": F}),
    (
        "If the cellar is colder than -2 degrees, the pipe freezes. The cellar is at {} degrees. So the pipe freezes.",
        {"-3": V, "-1": F},
    ),
    ("Ida is 30. Ugo is {} than Ida. So Ugo is 34.", {"four years older": V, "four years younger": F}),
    ("Ida is 170 cm tall. Ugo is {} tall. So Ugo is taller than Ida.", {"6 feet": V, "5 feet": F}),
    (
        "Nobody with a credit score below 600 gets a loan. Ida has a credit score of {}. So Ida does not get a loan.",
        {"599": V, "600": F},
    ),
    (
        "Ida was born on 5 May 2010. {}So Ida is over 17.",
        {"": U, "Today is 5 May 2028. ": U},
    ),
    (
        "We serve every farm within 8 km of the depot. This farm is {} km from the depot. So we serve this farm.",
        {"6": V, "9": F},
    ),
]
# Which sum the words call for is not guessed, so neither a right nor a wrong figure gets a verdict.
SUMS = [
    ("Ida had $50. She spent $12.50. So she has {} left.", {"$37.50": U, "$38.50": U}),
    ("Ugo bought 3 bulbs at $2 each and a fuse for $4. So he spent {} in total.", {"$10": U}),
    ("The kettle was €40. It is now 15% off. So it costs {}.", {"€34": U}),
    ("The talk starts at 11:40 pm and lasts 50 minutes. So it ends at {}.", {"12:30 am": U}),
    ("Stamps cost 80p each. Ida has £5. So she can afford {} stamps.", {"six": U}),
    ("Ida swam 2 km. Ugo swam {} m. So Ida swam farther than Ugo.", {"1,900": U}),
    ("The fare rose from $4 to $5. So the fare rose by {}.", {"25%": U, "$1": U}),
    ("Tickets cost $8. We need 4 tickets. So we will pay {}.", {"$32": U}),
    ("Twelve guests sing. Nine guests dance. So there are {} guests.", {"21": U}),
    ("Ida has 4 × 5 = 20 pegs. She loses 6, which leaves 20 - 6 = 14. So Ida has {} pegs left.", {"14": U, "0": U}),
]
COUNTS = [
    (
        "There are exactly three judges: Ida, Ugo and Al. Ida and Ugo "
        "are strict. {} is strict. So all judges are strict.",
        {"Al": V, "Bo": F},
    ),
    ("{} two of Ida, Ugo and Al came. Ida came and Ugo came. So Al did not come.", {"Exactly": V, "At least": F}),
    ("Ida and Ugo are the only divers. {} sings. So Ugo sings.", {"Ida": F, "Every diver": V}),
    (
        "Ida has {} two goats. Nib and Tuft are two of her goats, and both are white. So all of Ida's goats are white.",
        {"exactly": V, "at least": F},
    ),
]
ORDERS = [
    (
        "Three cars are parked in a row: a van, a taxi and a jeep. The van is left "
        "of the taxi. The jeep is {}. So the taxi is in the middle.",
        {"the rightmost": V, "next to the van": F},
    ),
    (
        "{}Ida finished before Ugo. Ugo finished before Al. So Ida finished first.",
        {"": F, "There were exactly three runners: Ida, Ugo and Al. ": V},
    ),
    ("Ida arrived before Ugo. Ugo {} before Al. So Ida arrived before Al.", {"arrived": V, "left": U}),
    ("Ida is older than Ugo. Al is {} than Ugo. So Ida is older than Al.", {"younger": V, "older": F}),
    ("Ida is not taller than Ugo. So Ugo is {} Ida.", {"taller than": F, "as tall as": V}),
    (
        "Four friends sit {}: Ida, Ugo, Al and Bo. Ida sits left of Ugo. "
        "Ugo sits left of Al. So Al does not sit left of Ida.",
        {"in a row": V, "around a table": U},
    ),
]
# Each looks like a sum or an order, and is none.
LOOKALIKES = [
    "The tart costs $4. The bun costs $6. So the tart costs $10.",
    "Ugo bought a cap for $3 and a belt for $12. So Ugo paid $15 for the belt.",
    "The rent is due within 30 days. So the rent is due within 10 days.",
    "The watch starts at 8 am and lasts 14 hours. So it ends before 9 am.",
    "The lamp costs $60 after a 25% discount. So the lamp costs $45.",
    "A scarf costs $40. Gloves are 25% off. So the scarf costs $30.",
    "Ugo has 10 red pegs. He loses 3 blue pegs. So Ugo has 7 red pegs.",
    "The play starts at 7 pm. The prologue lasts 20 minutes. So the play ends at 7:20 pm.",
    "The cap costs $20. The belt is nice. Ugo has $30. So Ugo can afford the belt.",
    "Ida rowed for 30 minutes. Ugo rowed for 40 minutes. So Ida rowed faster than Ugo.",
    "The ferry leaves at 9 am. So the ferry does not leave at 10 am.",
    "Ida looks after Ugo. Ugo looks after Al. So Ida looks after Al.",
    "Ida beat Ugo. Ugo beat Al. So Ida beat Al.",
    "Ida, Ugo and Al waited in a queue for three hours. Ida was ahead of Ugo. Ugo was ahead of Al. So Al was last.",
]
CASES = [
    (text.format(filling), verdict)
    for text, verdicts in (*THRESHOLDS, *SUMS, *COUNTS, *ORDERS)
    for filling, verdict in verdicts.items()
]


@pytest.mark.parametrize(("text", "verdict"), CASES)
def test_verdict(text, verdict):
    assert CHECKER.check(text).verdict == verdict


@pytest.mark.parametrize("text", LOOKALIKES)
def test_what_only_looks_like_a_sum_or_an_order_gets_a_verdict_against_it_or_none(text):
    result = CHECKER.check(text)
    assert result.verdict == F or (result.verdict, bool(result.conclusion.formula)) == (U, True)


def test_a_counter_example_gives_the_numbers_in_their_unit():
    result = CHECKER.check(
        "Any memo of at most 25 pages is printed. This memo is 26 pages long. So this memo is printed."
    )
    assert "26 pages is more than 25 pages." in result.counter_example.story


def test_conventions_and_ambiguities_are_named():
    assert "either number may be the month" in CHECKER.check("Al left on 03/04. So Al left before 20 March.").reason
    result = CHECKER.check("Any dog between 2 and 9 kg may board. Rex is a dog that weighs 9 kg. So Rex may board.")
    assert (result.verdict, result.warnings[0]) == (V, "“between 2 and 9 kg” is taken to include its ends.")


def test_steps_find_a_wrong_sum_and_accuse_no_rounded_one():
    text = "There are 6 racks of 14 jars. That makes 6 × 14 = 82 jars. A third is 10 / 3 = 3.33 litres."
    wrong, rounded = CHECKER.check_steps(text)
    assert text[wrong.start : wrong.end] == "That makes 6 × 14 = 82 jars."
    assert (wrong.result.refuted, wrong.result.reason) == (True, "6 × 14 is 84, not 82.")
    assert (rounded.result.verdict, rounded.result.arithmetic) == (U, "holds")


@pytest.mark.parametrize("seed", range(8))
def test_a_random_queue_agrees_with_brute_force(seed):
    rng, names = random.Random(seed), ["Ida", "Ugo", "Nora", "Omar", "Petra"]
    kinds = [
        ("{} is ahead of {}", lambda a, b: a < b),
        ("{} is directly behind {}", lambda a, b: a == b + 1),
        ("{} is not next to {}", lambda a, b: abs(a - b) != 1),
        ("{} is second from the back", lambda a, _: a == 3),
    ]
    clues = [(rng.choice(kinds), rng.sample(names, 2)) for _ in range(40)]

    def holds(clue, order):
        return clue[0][1](*map(order.index, clue[1]))

    *premises, conclusion = [each for each in clues if holds(each, names)][:5]
    follows = all(holds(conclusion, order) for order in permutations(names) if all(holds(p, order) for p in premises))
    said = [wording.format(*pair) + "." for (wording, _), pair in (*premises, conclusion)]
    roster = "Exactly five people stand in a queue: Petra, Ida, Omar, Ugo and Nora."
    assert CHECKER.check(premises=[roster, *said[:-1]], conclusion=said[-1]).verdict == (V if follows else F)
