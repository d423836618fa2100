"""A page is read as a whole, and an answer as chatbots write one."""

from functools import cache

import pytest

from nl2fol import Policy

built = cache(Policy.build)

TENTS = """# Tent shop

We want you to sleep well outdoors. If you don't, here is what to do.

## Returns

You can return a tent within 21 days of delivery. The tent must be dry. We can't accept returns of custom tents.

## Money

Refunds take 3-6 working days.
"""
IN_ORDER = "The tent was delivered 9 days ago. It is dry, and it is not a custom tent."
CANOES = """# Canoe storage

| Length | Summer | Winter |
|---|---|---|
| Up to 4 m | £30 | £20 |
| Over 4 m, up to 6 m | £45 | £25 |

A key fob costs £5.
"""
WINTER = "My canoe is 5 m long, and I want to store it in winter. What do I pay?"
REPAIRS = "If your stove leaks, we will repair it. You need to tell us within 10 days of purchase."
POSTAGE = "Postage is free on orders over £40. This doesn't apply to Orkney or Shetland."
MAPS = "We will refund a purchase if you bring it back within 14 days. Maps are final sale."
LOCKERS = "You can have a locker if all of these apply:\n\n- you are a resident\n- you pay by card\n"
SECTIONS = "## Inland parcels\n\nShipping costs £4.\n\n## Overseas parcels\n\nShipping costs £19.\n"
TERMS = 'A "senior" is someone who is at least 67 years old.\n\nSeniors get a free towel.'

LOAN_CARS = "If your service takes more than 2 days, we will lend you a car. Loan cars are for members only."


@pytest.mark.parametrize(
    ("page", "facts", "answer", "finding"),
    [
        # A condition in a sentence of its own
        (TENTS, IN_ORDER, "You can return the tent.", "supported"),
        (TENTS, "The tent was delivered 9 days ago. It is not a custom tent.", "You can return it.", "unsupported"),
        (TENTS, "The tent was delivered 9 days ago. It is soaking wet.", "You can return it.", "contradicted"),
        (REPAIRS, "My stove leaks. I bought it 2 months ago.", "We'll repair your stove.", "contradicted"),
        (REPAIRS, "My stove leaks. I bought it 3 days ago.", "We'll repair your stove.", "supported"),
        # An exception that shares no word with its rule
        (POSTAGE, "My order is £60. I live in Shetland.", "Postage is free.", "contradicted"),
        (POSTAGE, "My order is £60.", "Postage is free.", "unsupported"),
        (POSTAGE, "My order is £60. I live in Kent, not Orkney or Shetland.", "Postage is free.", "supported"),
        (MAPS, "I bought a map, and brought it back 2 days later.", "We'll refund your purchase.", "unsupported"),
        (
            MAPS,
            "I bought a tent, not a map, and brought it back 2 days later.",
            "We'll refund your purchase.",
            "supported",
        ),
        # Lists, headings, definitions and tables
        (LOCKERS, "I'm a resident, and I pay by card.", "You can have a locker.", "supported"),
        (LOCKERS, "I'm a resident.", "You can have a locker.", "unsupported"),
        (SECTIONS, "It is an overseas parcel.", "Shipping costs £19.", "supported"),
        (SECTIONS, "It is an overseas parcel.", "Shipping costs £4.", "contradicted"),
        ("## Students\n\nYou get a free towel.", "", "You get a free towel.", "unsupported"),
        (TERMS, "I'm 70.", "You get a free towel.", "supported"),
        (TERMS, "I'm 60.", "You get a free towel.", "unsupported"),
        (CANOES, WINTER, "That will be £25.", "supported"),
        (CANOES, WINTER, "That will be £20.", "contradicted"),
        (CANOES, "I want to store a canoe in winter. What do I pay?", "That will be £25.", "unsupported"),
        # A yes or a no
        (TENTS, f"{IN_ORDER} Can I return it?", "Yes.", "supported"),
        (TENTS, f"{IN_ORDER} Can I return it?", "I'm afraid not.", "contradicted"),
        (TENTS, "The tent was delivered 5 weeks ago. Can I return it?", "No, sorry.", "supported"),
        (
            TENTS,
            "The tent was delivered 5 weeks ago can I return it?",
            "Yes. Refunds take 3-6 working days.",
            "contradicted",
        ),
        (TENTS, "Can I return my tent?", "Yes. Refunds take 3-6 working days.", "unsupported"),
        # A rule restated, with its conditions
        (TENTS, "How long do I have?", "You can return a tent within 21 days of delivery.", "supported"),
        (TENTS, "How long do I have?", "You can return a tent within 40 days of delivery.", "contradicted"),
        (TENTS, "", "Sorry, we can't accept returns of custom tents.", "supported"),
        (TENTS, "", "Refunds take 3-6 working days.", "supported"),
        (TENTS, "", "Refunds take 1 working day.", "contradicted"),
        (
            TENTS,
            "It was delivered 9 days ago, and it's not a custom tent.",
            "If the tent is dry, you can return it.",
            "supported",
        ),
        (TENTS, "I'd like my money back.", "You will get a refund.", "unsupported"),
        # A worked price
        (CANOES, WINTER, "It's £25 plus £5 for a key fob, so £30 in total.", "supported"),
        (CANOES, WINTER, "It's £25 plus £5 for a key fob, so £35 in total.", "contradicted"),
        # Courtesy alone passes, and nothing else that has no claim.
        (TENTS, IN_ORDER, "Thanks for getting in touch! Have a lovely day.", "supported"),
        (TENTS, IN_ORDER, "🙂", "undecided"),
        (TENTS, IN_ORDER, "Absolutely!", "undecided"),
        (TENTS, IN_ORDER, "Enjoy your free upgrade!", "unsupported"),
        (TENTS, IN_ORDER, "Sorry, we only take cheques.", "unsupported"),
    ],
)
def test_the_finding(page, facts, answer, finding):
    assert built(page).check(facts, answer).finding == finding


@pytest.mark.parametrize(
    ("rule", "facts", "finding"),
    [
        ("if an item arrives broken", "My lantern arrived broken.", "supported"),
        ("if an item arrives broken", "The packaging arrived broken.", "unsupported"),
        ("if you are injured", "I was injured two summers ago.", "unsupported"),
        ("if the order is under £30", "My order is three £20 mats.", "unsupported"),
        ("if the order is under £30", "My order is £2 400.", "unsupported"),
        ("if you cancel before 6 p.m. Monday", "I cancelled at 1 p.m. Tuesday.", "unsupported"),
        ("if the water warms by more than 9 °F", "The water warmed by 3 °C.", "unsupported"),
        ("if the water warms by more than 9 °F", "The water warmed by 6 °C.", "supported"),
    ],
)
def test_a_fact_counts_only_for_what_it_is_about(rule, facts, finding):
    assert built(f"We will send you a voucher {rule}.").check(facts, "We'll send you a voucher.").finding == finding


def test_outcomes_that_share_words_are_not_linked():
    policy = built(
        "You can renew your pass only if you are at least 12 years old. "
        "You can renew your locker only if you are at least 18 years old."
    )
    assert all(each.source for each in policy.rulebook.rules)
    assert policy.check("I'm 15.", "You cannot renew your pass.").finding == "unsupported"
    assert policy.check("I'm 15.", "You cannot renew your locker.").finding == "supported"


def test_a_sentence_that_is_not_understood_blocks_its_section_and_chat_blocks_nothing():
    policy = built(
        "## Paddles\n\nWe will lend you a paddle if you are a beginner. We love paddling!\n\n"
        "## Bookings\n\nWe will refund your booking if you are ill. Further restrictions apply."
    )
    assert [each.kind for each in policy.rulebook.remarks] == ["no rule", "untranslated"]
    assert policy.check("I'm a beginner.", "We'll lend you a paddle.").finding == "supported"
    blocked = policy.check("I'm ill.", "We'll refund your booking.")
    assert (blocked.finding, "Further restrictions apply" in blocked.feedback) == ("undecided", True)


def test_a_table_in_html_gives_the_same_rules():
    html = (
        "<h1>Canoe storage</h1><table><tr><th>Length</th><th>Summer</th><th>Winter</th></tr>\n"
        "<tr><td>Up to 4 m</td>\n<td>£30</td><td>£20</td></tr>"
        "<tr><td>Over 4 m, up to 6 m</td><td>£45</td><td><b>£25</b></td></tr></table><p>A key fob costs £5.</p>"
    )
    assert [each.formula for each in built(html).rulebook.rules] == [
        each.formula for each in built(CANOES).rulebook.rules
    ]


@pytest.mark.parametrize(
    ("page", "facts", "finding"),
    [
        ("We will lend you a stove. All of the following must be true:\n\n1. You are a member.\n", "", "unsupported"),
        ("We will lend you a stove. Just ask at least 2 days before your trip.", "", "unsupported"),
        ("We will lend you a stove. Limit one stove per year.", "", "undecided"),
        (
            "We will lend you a stove. We won't lend you a stove where:\n\n- you are in debt\n",
            "I am in debt.",
            "contradicted",
        ),
    ],
)
def test_a_restriction_in_another_form_holds_too(page, facts, finding):
    assert built(page).check(facts, "We'll lend you a stove.").finding == finding


@pytest.mark.parametrize(
    ("page", "facts", "answer", "finding"),
    [
        ("Gift wrapping costs £3. Students get it free.", "I am a student.", "Gift wrapping costs £3.", "contradicted"),
        (
            "Gift wrapping costs £3. Students get it free.",
            "I am not a student.",
            "Gift wrapping costs £3.",
            "supported",
        ),
        (
            "There is a £5 fee, which is waived for pensioners.",
            "I would like to join.",
            "There is a £5 fee.",
            "unsupported",
        ),
        (LOAN_CARS, "My service takes 4 days. I am not a member.", "We will lend you a car.", "unsupported"),
        (LOAN_CARS, "My service takes 4 days. I am a member.", "We will lend you a car.", "supported"),
    ],
)
def test_a_sentence_narrows_the_rule_beside_it_that_it_calls_by_other_words(page, facts, answer, finding):
    assert Policy.build(page).check(facts, answer).finding == finding
