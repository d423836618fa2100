"""Twins that differ in one place: the first filling is valid, and the second is a fallacy."""

import re

import pytest

from nl2fol import check

PAIRS = {
    "modifiers": [
        "Greta is a [cheerful|former] surgeon. So Greta is a surgeon.",
        "Greta is [a careful|an aspiring] surgeon. So Greta is a surgeon.",
        "This is a [blue|cheap] yacht. Every yacht is a boat. So this is a [blue|cheap] boat.",
        "Greta [quickly|reportedly] signed the lease. So Greta signed the lease.",
        "Whoever works hard is paid. Greta works [very|less] hard. So Greta is paid.",
        "Anything cracked is cheap. That vase is [badly|almost] cracked. So that vase is cheap.",
        "Owls [always|normally] hunt. Kit is an owl. So Kit hunts.",
        "Greta bought a toy drum. So Greta bought a [toy|drum].",
        "The stamp is forged. No [forged|rare] stamp is valuable. So the stamp is not valuable.",
    ],
    "monotonicity": [
        "Greta left without [a hat|a green hat]. So Greta left without [a green hat|a hat].",
        "Greta thanked every [guest|young guest]. So Greta thanked every [young guest|guest].",
        "Greta seldom [sings|sings loudly]. So Greta seldom [sings loudly|sings].",
        "Greta refuses to eat any [soup|cold soup]. This dish is a soup. So Greta refuses to eat this dish.",
    ],
    "conditions": [
        "Cats may board provided they stay in a basket. Tom is a cat[ and stays in a basket|]. So Tom may board.",
        "Greta needs to show a badge to enter. Greta [enters|shows a badge]. So Greta [shows a badge|enters].",
        "Miss the rehearsal and you will lose the part. You will [|not ]miss the rehearsal. So you will lose the part.",
        "If there is a flood, the school shuts. There is a [|risk of a ]flood. So the school shuts.",
        "The fair will open [whether or not|if] the mayor comes. So the fair will open.",
        "The lid opens when, and only when, the key turns. The [key|wheel] does not turn. So the lid does not open.",
    ],
    "exceptions": [
        "Every cabin has a stove (apart from those on the hill). Cabin B is a cabin[ and is not on the hill|]. "
        "So Cabin B has a stove.",
        "All waiters bow. That does not apply to trainees. Bo is a waiter and [not |]a trainee. So Bo bows.",
    ],
    "verbs": [
        "Greta [managed|hoped] to mend the pump. So Greta mended the pump.",
        "Greta did not [bother|want] to lock the shed. So Greta did not lock the shed.",
        "The pearl [happened|seemed] to be real. So the pearl was real.",
        "Greta told us that the well is dry. [Everything|Something] Greta told us is true. So the well is dry.",
        "If the lease has lapsed, Greta moves. The [lease|permit]'s lapsed. So Greta moves.",
    ],
    "relations": [
        "Greta [married|admired] Tom. So Tom [married|admired] Greta.",
        "Greta bought the kayak from Tom. So [Tom|Greta] sold the kayak to [Greta|Tom].",
        "Greta and Tom trust each other. So Tom trusts [Greta|Bo].",
        "Greta sold her violin. So [Greta|Tom] had a violin.",
        "Every inn that is north of the river is cheap. The Swan is an inn. "
        "The [Swan|river] is north of the [river|Swan]. So the Swan is cheap.",
    ],
}


def filled(pair, side):
    return re.sub(r"\[(.*?)\|(.*?)\]", lambda found: found[side], pair)


@pytest.mark.parametrize("pair", [pair for family in PAIRS.values() for pair in family])
def test_the_twins_are_told_apart(pair):
    assert [check(filled(pair, side), llm="never").verdict for side in (1, 2)] == ["valid", "fallacy"]
