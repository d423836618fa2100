import random

import pytest

from nl2fol.english.equations import find_equations


def outcomes(text):
    return [each.outcome for each in find_equations(text)]


@pytest.mark.parametrize(
    ("text", "right", "wrong"),
    [
        ("She buys 3 x 12 = {} corks.", "36", "38"),
        ("That is 3x12={}.", "36", "32"),
        ("25% of £80 is {}.", "£20", "£25"),
        ("10% of the $45 fare is {}.", "$4.50", "$5.50"),
        ("25% off €80 is {}.", "€60", "€55"),
        ("$60 - 20% = {}", "$48", "$40"),
        ("Half of 90 is {}.", "45", "40"),
        ("3/4 of 20 is {}.", "15", "16"),
        ("1/2 + 1/4 = {}", "3/4", "2/6"),
        ("1 1/2 × 4 = {}", "6", "5"),
        ("6 ÷ 1/2 = {}", "12", "4"),
        ("2 + 3 × 4 = {}", "14", "20"),
        ("(2 + 3) * 4 = {}", "20", "14"),
        ("2(3 + 4) = {}", "14", "10"),
        ("2^3 + 1 = {}", "9", "7"),
        ("5² = {}", "25", "10"),
        ("√(16) + 1 = {}", "5", "9"),
        ("-5 + 3 = {}", "-2", "2"),
        ("(30/120) × 100 = {}", "25%", "40%"),
        ("3 / 8 = {}", "37.5%", "35%"),
        ("1,250 + 1,800 = {}", "3,050", "2,050"),
        ("$2k × 3 = {}", "$6,000", "$5,000"),
        ("4 trays of buns × 6 buns per tray = {} buns", "24", "26"),
        ("30 (all pegs) - 12 (lost pegs) = {}", "18", "28"),
        ("If 9 crates come, there are 9 * 7 = {} jars.", "63", "64"),
        ("The rest doesn't fit, so 40 - 13 = {} stay.", "27", "37"),
        ("The tip is 15% of $40, which is {}.", "$6", "$8"),
        ("2.5 hours = {} minutes", "150", "250"),
        ("2 hours + 30 minutes = {} minutes", "150", "32"),
        ("1 hour 50 minutes + 25 minutes = {}", "2 hours 15 minutes", "2 hours 5 minutes"),
        ("60 mph × 30 minutes = {} miles", "30", "20"),
        ("$12/hour × 90 minutes = {}", "$18", "$19"),
        ("4 × 25 cents = {}", "$1", "$2"),
        ("100 °C = {} °F", "212", "180"),
        ("9:45 + 50 minutes = {}", "10:35", "10:25"),
        ("11:40 pm + 50 minutes = {}", "12:30 am", "12:30 pm"),
        ("From 1:10 pm to 3:55 pm is {}.", "2 hours 45 minutes", "2 hours 35 minutes"),
        ("45 minutes before 2:30 is {}.", "1:45", "1:55"),
        ("18 is greater than {}.", "15", "21"),
        ("A load of 18 crates is over the limit of {}.", "15", "21"),
        ("41.5 seconds is faster than the {}-second record.", "42", "41"),
        ("7 hours at £20 an hour is {}.", "£140", "£120"),
        ("6 mugs at $4 each comes to {}.", "$24", "$28"),
        ("The hexagon has 6 x 5 = {} cm of edge.", "30", "35"),
        ("Bo got 30 - 26 = {} wrong.", "4", "5"),
        ("2000 x 1.33 = {}", "2660", "2700"),
        ("5 x 7 = {}", "34 + 1", "35 + 1"),
        ("1,900 m < {}", "2 km", "1.5 km"),
    ],
)
def test_a_sum_is_exact_or_wrong(text, right, wrong):
    assert (outcomes(text.format(right)), outcomes(text.format(wrong))) == (["exact"], ["wrong"])


@pytest.mark.parametrize(
    ("text", "rounded", "wrong"),
    [
        ("10 / 3 = {}", "3.33", "3.43"),
        ("25 / 4 = {} full boxes", "6", "5"),
        ("2/3 = {}", "67%", "62%"),
        ("$19.99 × 1.08 = {}", "$21.59", "$21.69"),
        ("497 × 21 ≈ {}", "10,000", "12,000"),
        ("0.33 × 900 = {}", "300", "330"),
        ("5 miles = {} km", "8", "9"),
    ],
)
def test_a_rounded_sum_is_not_wrong(text, rounded, wrong):
    assert (outcomes(text.format(rounded)), outcomes(text.format(wrong))) == (["rounded"], ["wrong"])


def test_each_link_of_a_chain_is_judged():
    assert outcomes("Cost = fee + tax = 6 × 4 + 1 = 24 + 1 = 26") == ["exact", "wrong"]
    assert outcomes("3 × 4 = 12 = 14") == ["exact", "wrong"]
    assert outcomes("3 + 4 = 7 + 2 = 9") == ["exact", "exact"]


@pytest.mark.parametrize(
    "text",
    [
        "2x + 3 = 9",
        "x + 3 + 4 = 10",
        "2 + 3 = 10 - y",
        "7 ÷ 2 = 3 remainder 1",
        "Week 1 = 3 × 4",
        "Day 2 - 20 × 2 = 40",
        "3 shirts at $5 + $4 = $19",
        "The square root of 9 + 16 = 5.",
        "3/4 = 18 pupils",
        "25% = $20",
        "A 5 x 7 frame is $3.",
        "The 60/40 split is $90 each.",
        "Pupils (ages 6-11) = $4",
        "0.45 x 2 + 1 = 1 9/10",
        "2,00,000 + 40,000 = 2,40,000",
        "3 x 20 = 1 hour",
        "5/2 cups = 40 spoons",
        "9^9^9 = 5",
        "9^99999999 + 1^0 = 5",
        "The price of 3 pens is more than 5.",
        "1 day = 8 hours",
        "1 GB = 1024 MB",
        "A 3-1 win is 3 points.",
        "If 2 + 2 = 5, pigs fly.",
        "He said that 6 × 7 = 41.",
        "6 × 7 = 41 is wrong.",
        "Is 6 × 7 = 41?",
        "3 March + 14 days = 17 March",
        "π × 2 × 2 = 12.57",
        "9^99^99 = 3",
        "1 / 0 = 0",
    ],
)
def test_what_only_looks_like_a_wrong_sum_is_none(text):
    assert "wrong" not in outcomes(text)


@pytest.mark.parametrize("seed", range(20))
def test_no_jumble_of_signs_raises(seed):
    signs = ["1", "20", "0", "3.5", "$", "%", "9:15", "km", "pens", "x", "of", "off", "to", "is", *"+-*/^()=≈<√², "]
    chance = random.Random(seed)
    for _ in range(100):
        text = chance.choice(["", " "]).join(chance.choices(signs, k=12))
        assert all(0 <= each.start < each.end <= len(text) for each in find_equations(text))
