"""A rule holds in each of the forms that pages and answers give it."""

from functools import cache

import pytest

from nl2fol import Policy

built = cache(Policy.build)

DARKROOM = "Darkroom sessions are free for club members. Everyone else pays £7."
FARES = "Students pay £3. Pensioners pay £4. Everyone else pays £8."
PASSES = "Weekly passes can be renewed. Day passes are not posted."
LESSONS = "A lesson costs £20 for residents and £28 for tourists."
TOWELS = "Towel hire costs £2, or nothing if you are a resident."
ENTRY = "There is a £9 entry fee, which we waive for veterans."
SWAPS = "You can swap a helmet within 10 days of purchase. Club members get 25 days."
KAYAK = "You can cancel a kayak free of charge up to 24 hours before your trip."
RAIN = "We only give vouchers if we close the course. In that case, you get a free coffee."
RUSH = "Rush engraving costs £12. You must order it in person."
NIGHT = "Between 10pm and 6am, the call-out fee is £90."
EXIT = "Quitting costs £30, but there's no exit fee in the first 7 days, in the last 9 days, or if you are ill."
HALF = "If you are injured, we will refund 50% of the fee."
SURF = "Wetsuits are optional. We can't carry boards longer than 3 m or heavier than 20 kg."
SERVICE = "Servicing a clock costs £60. If it hasn't been oiled for four years, we add £15."
DORMANT = "If you haven't used your locker for 6 months, we empty it."
FLEXI = "Bookings made at the Flexi rate are special. They are refunded."
HOUSEHOLD = "You pay a £10 setup fee. We waive it if someone you work with is a member."
PUPILS = "You pay a £5 deposit for a locker, unless you are a pupil."
MENDING = "The repair is free, unless you tore the tent abroad."
TORN_ABROAD = "I tore the tent abroad. Is the repair free?"
NO_RECEIPT = "You can swap a lamp without a receipt if you are a member."


@pytest.mark.parametrize(
    ("page", "facts", "answer", "finding"),
    [
        # A total, and a charge on top
        (SERVICE, "My clock was last oiled 7 years ago.", "Servicing it costs £60 in total.", "unsupported"),
        (SERVICE, "I have a clock.", "Servicing it costs £60 in total.", "unsupported"),
        (SERVICE, "My clock was last oiled 2 years ago.", "Servicing it costs £60 in total.", "supported"),
        (SERVICE, "I have a clock.", "Servicing a clock costs £60.", "supported"),
        # The time for which something has not been done
        (DORMANT, "I last used my locker 2 years ago.", "We will empty your locker.", "supported"),
        (DORMANT, "I have used my locker for 3 months.", "We will empty your locker.", "unsupported"),
        # A question with "without"
        (NO_RECEIPT, "I am a member. Can I swap my lamp without a receipt?", "Yes.", "supported"),
        (NO_RECEIPT, "I am a member. Can I swap my lamp without a receipt?", "No.", "contradicted"),
        # A second class in one sentence, and the other side of it
        (DARKROOM, "I am a club member.", "Your darkroom session is free.", "supported"),
        (DARKROOM, "I am not a club member.", "Your darkroom session is free.", "contradicted"),
        (DARKROOM, "", "Your darkroom session is free.", "unsupported"),
        (FARES, "I am a student, and no pensioner.", "You pay £8.", "contradicted"),
        ("Members swim free on weekdays.", "I am a member.", "You swim free.", "unsupported"),
        ("Members and guests alike can use the sauna.", "I am a guest.", "You can use the sauna.", "supported"),
        # What "they" are
        (FLEXI, "I made my booking at the Basic rate.", "Your booking is refunded.", "unsupported"),
        (FLEXI, "I made my booking at the Flexi rate.", "Your booking is refunded.", "supported"),
        # Somebody other than the customer
        (HOUSEHOLD, "I am not a member. Will I pay the setup fee?", "You pay a £10 setup fee.", "unsupported"),
        (PUPILS, "I am renting a locker for my 9-year-old.", "You pay a £5 deposit.", "unsupported"),
        (
            PUPILS,
            "I am a retired judge, and I am renting a locker for my grandson.",
            "You pay a £5 deposit.",
            "unsupported",
        ),
        (PUPILS, "I am not a pupil, and I am renting a locker.", "You pay a £5 deposit.", "supported"),
        # A yes or a no that only repeats the question's verb
        (MENDING, TORN_ABROAD, "It is, because you tore it abroad.", "contradicted"),
        (MENDING, TORN_ABROAD, "You tore it abroad, so it is.", "contradicted"),
        (MENDING, TORN_ABROAD, "Yes, it isn't.", "contradicted"),
        (MENDING, TORN_ABROAD, "It isn't, because you tore it abroad.", "supported"),
        # An opening that may be a yes
        (MENDING, TORN_ABROAD, "No worries!", "contradicted"),
        (MENDING, TORN_ABROAD, "Okay. It isn't, because you tore it abroad.", "supported"),
        # A kind that the answer names
        (PASSES, "", "Your weekly pass can be renewed.", "supported"),
        (PASSES, "I have a day pass.", "Your weekly pass can be renewed.", "unsupported"),
        (PASSES, "I have a pass.", "You can renew it, just like a weekly pass.", "unsupported"),
        # Two prices, and a price that is lifted
        (LESSONS, "I am a tourist, and I want a lesson.", "The lesson costs £28.", "supported"),
        (LESSONS, "I want a lesson.", "The lesson costs £20.", "unsupported"),
        (TOWELS, "I am a resident.", "Towel hire costs £2.", "contradicted"),
        (ENTRY, "I am a veteran.", "There is a £9 entry fee.", "contradicted"),
        (ENTRY, "I am not a veteran.", "There is a £9 entry fee.", "supported"),
        # Limits
        (SWAPS, "I am a club member. I bought the helmet 20 days ago.", "You can swap it.", "supported"),
        (SWAPS, "I am not a club member. I bought the helmet 20 days ago.", "You can swap it.", "contradicted"),
        (SWAPS, "I bought the helmet 20 days ago.", "You can swap it.", "unsupported"),
        (KAYAK, "I am cancelling my kayak 3 days before my trip.", "You can cancel it free of charge.", "supported"),
        (
            KAYAK,
            "I am cancelling my kayak 2 hours before my trip.",
            "You can cancel it free of charge.",
            "contradicted",
        ),
        ("Hand in your key by 9am.", "", "Hand in your key by 11am.", "contradicted"),
        ("Every canoe includes £40 of cover.", "", "Your canoe includes up to £90 of cover.", "contradicted"),
        # A condition that stands elsewhere
        (RAIN, "", "You get a free coffee.", "unsupported"),
        (RAIN, "You closed the course.", "You get a free coffee.", "supported"),
        (RUSH, "I want rush engraving.", "You can have rush engraving for £12.", "unsupported"),
        (NIGHT, "It is 11pm.", "The call-out fee is £90.", "supported"),
        (NIGHT, "It is 2pm.", "The call-out fee is £90.", "unsupported"),
        # A share of the customer's sum
        (HALF, "I am injured. My fee was £64.", "We'll refund 50% of the fee, which is £32.", "supported"),
        (HALF, "I am injured. My fee was £64.", "We'll refund 50% of the fee, which is £40.", "unsupported"),
        (HALF, "I am injured. My fee was £64.", "We'll refund 50% of the fee, plus £32.", "unsupported"),
        # A part of a sentence, told or denied
        (SURF, "", "We can't carry anything heavier than 20 kg.", "supported"),
        (SURF, "", "Wetsuits are required for all trips.", "contradicted"),
        ("Lockers are free for residents.", "", "Lockers are free.", "unsupported"),
        # A class that stays inside the outcome
        ("Our Gold plan has no exit fee.", "Will I pay an exit fee?", "No.", "unsupported"),
        (EXIT, "Will I pay an exit fee?", "You won't pay an exit fee.", "unsupported"),
        ("hi folks, pump loans are free for tenants!!", "", "The pump loan is free for you.", "unsupported"),
        ("A ride costs £4 for under-fives.", "My son is nine.", "A ride costs £4.", "unsupported"),
        ("Each cat adds £7 to the rent.", "I have three cats.", "Three cats will add £21.", "unsupported"),
        # Words in common with another matter
        ("We never pay refunds in coins.", "Do I get a refund?", "Yes.", "unsupported"),
        ("Maps are free.", "Is there an exit fee?", "There's no fee.", "unsupported"),
        ("Horses must not eat after 9pm.", "I have a horse.", "It must not eat or drink after 9pm.", "unsupported"),
    ],
)
def test_the_finding(page, facts, answer, finding):
    assert built(page).check(facts, answer).finding == finding


@pytest.mark.parametrize(
    ("page", "readings"),
    [
        (
            "We store skis for 6 months, and sledges for 3 months.",
            ["We store skis for 6 months.", "We store sledges for 3 months."],
        ),
        ("We swap lamps at no cost to you.", ["We swap lamps at no cost to you."]),
        ("For safety reasons, we do not lend ropes.", ["We do not lend ropes."]),
    ],
)
def test_the_rules(page, readings):
    assert [each.reading for each in built(page).rulebook.rules] == readings


def test_a_pronoun_that_is_not_resolved_is_no_rule_for_all():
    book = built("Their deposits are not refundable.").rulebook
    assert (book.rules, [each.kind for each in book.remarks]) == ([], ["untranslated"])
