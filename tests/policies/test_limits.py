"""A grant or a price is not confirmed without the event, threshold or “from” that limits it."""

from functools import cache

import pytest

from nl2fol import Policy

built = cache(Policy.build)

BEFORE = "You can change the inscription for free before engraving."
UNTIL = "You can swap your seat until the doors open."
AFTER = "You get a locker after registration."
DURING = "Coaching is free during your trial."
LEFT = "Clothing left in the lockers for more than 9 days is given to charity."
TALL = "We cannot store anything taller than 2 m."
FRAMING = "Framing starts at £30."


@pytest.mark.parametrize(
    ("page", "facts", "answer", "finding"),
    [
        (BEFORE, "My ring has not been engraved yet.", "You can change the inscription for free.", "supported"),
        (BEFORE, "My ring has been engraved.", "You can change the inscription for free.", "unsupported"),
        (BEFORE, "I ordered a ring.", "You can change the inscription for free.", "unsupported"),
        (BEFORE, "I ordered a ring.", BEFORE, "supported"),
        (BEFORE, "It is not engraved yet.", "You can change the inscription for free before payment.", "unsupported"),
        (UNTIL, "The doors have opened. Can I swap my seat?", "Yes.", "unsupported"),
        (UNTIL, "I have a ticket. Can I swap my seat?", "Yes, until the doors open.", "supported"),
        (AFTER, "I registered last week.", "You get a locker.", "supported"),
        (AFTER, "I like climbing.", "You get a locker.", "unsupported"),
        (DURING, "I have an account.", "Coaching is free.", "unsupported"),
        ("We look after your coat.", "I have a coat.", "We will look after your coat.", "supported"),
        (
            LEFT,
            "My clothes have been in the lockers for a while.",
            "They've been there over 9 days, so they go to charity.",
            "unsupported",
        ),
        (LEFT, "My clothing has been left in the lockers for 12 days.", "It is given to charity.", "supported"),
        (TALL, "I have a wardrobe.", "It's too tall for us to store.", "unsupported"),
        (FRAMING, "I have a print.", "Framing costs £30.", "unsupported"),
        (FRAMING, "I have a print.", "Framing costs £45.", "unsupported"),
        (FRAMING, "I have a print.", "Framing is from £30.", "supported"),
        (FRAMING, "I have a print.", "Framing starts at £20.", "contradicted"),
    ],
)
def test_finding(page, facts, answer, finding):
    assert built(page, llm="never").check(facts, answer).finding == finding
