"""A word of structure that is easy to overlook, and on which the argument turns."""

import pytest

from nl2fol import Checker

CHECKER = Checker(llm="never", explain=False)


@pytest.mark.parametrize(
    "text",
    [
        "Ugo does not always row. So Ugo never rows.",
        "The ferry is late. So the ferry is always late.",
        "The soup is not too hot. So the soup is not hot.",
        "Ines is not definitely ill. So Ines is not ill.",
        "Ada did not feed the other goat. So Ada did not feed the goat.",
        "The hatch will be sealed. So the hatch is sealed.",
        "You may row after you sign. So you sign.",
        "A badge is enough to borrow a canoe. So you must have a badge to borrow a canoe.",
        "Certain canoes leak badly. The Otter is a canoe. So the Otter leaks badly.",
        "Ada is a criminal barrister. Every criminal has a record. So Ada has a record.",
    ],
)
def test_it_does_not_follow(text):
    assert CHECKER.check(text).verdict == "fallacy"


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Ada is not just a potter. So Ada is not a potter.", "not just"),
        ("Ugo bought a goat. So Ugo bought another goat.", "a further one"),
        ("Ivo does not row now. So Ivo never rowed.", "another time"),
        ("Ines knits. So Ines is knitting now.", "another time"),
        ("The hatch was sealed on Monday. So the hatch is sealed.", "another time"),
        ("Ivo will be paid. So Ivo is paid.", "another time"),
        ("Ada shares a desk with Ines. She is left-handed. So Ada is left-handed.", "may mean Ines or Ada"),
        ("The gate does not open automatically. So the gate does not open.", "may deny only “automatically”"),
        ("Ines did not paint the shed herself. So Ines did not paint the shed.", "may deny only “herself”"),
        ("It may snow. In that case, the pass will close. So the pass will close.", "sets a condition"),
        ("In a fire, the doors will lock. So the doors will lock.", "“In a fire” sets a condition"),
        ("Without rain, the crop will fail. So the crop will fail.", "“Without rain” sets a condition"),
        (
            "Whenever the club fines someone, that person is suspended. The club fined Ada. So Ines is suspended.",
            "assumption about the wording",
        ),
        (
            "Ada or Ugo will drive. If Ada drives, we need a map, and the same goes if Ugo drives. So we need a map.",
            "stands for a clause",
        ),
        (
            "If the fuse were blown, the lamp would be off. You said the lamp is not off. So the fuse is not blown.",
            "may be meant as given",
        ),
    ],
)
def test_the_verdict_is_withheld(text, reason):
    result = CHECKER.check(text)
    assert result.verdict == "undecided"
    assert reason in result.reason


@pytest.mark.parametrize(
    "text",
    [
        "Ada and Ugo keep four goats between them. So Ada keeps four goats.",
        "If Ivo signed, the deal stands. Ivo would sign. So the deal stands.",
        "Ugo will wave after he docks. So he will dock.",
        "In the play, Ivo is a king. Every king is rich. So Ivo is rich.",
        "Ugo did not pay at once. So Ugo did not pay.",
        "Ugo did not buy another goat. So Ugo did not buy a goat.",
        "Otherwise, the ferry is late. So the ferry is late.",
        "Whatever is sweet tastes of honey. The broth was bitter. So the broth tasted of honey.",
    ],
)
def test_no_link_gives_a_proof(text):
    assert CHECKER.check(text).verdict in ("fallacy", "undecided")


@pytest.mark.parametrize(
    "text",
    [
        "If it hails, the ferry is always late. It is hailing. So the ferry is late.",
        "You may row after you sign. You have signed. So you may row.",
        "Ugo waved after he docked. So he docked.",
        "The hatch has been sealed. So the hatch is sealed.",
        "If there is no spare, we stop. We do not stop. So there has to be a spare.",
        "Bills over $40 are halved. Your bill comes to $55, so it is cut in half.",
        "Except the vans, every car in the yard was washed. Mo is a car in the yard, and Mo is not a van. "
        "So Mo was cleaned.",
        "If the fern was not covered, it did not survive the frost. It survived the frost. So it was covered.",
        "Every law that is not just is void. The toll law is a law and is not just. So the toll law is void.",
        "Quick update: the ferry is late. If the ferry is late, we walk. So we walk.",
        "Ada and Ugo are both late. So Ada is late.",
        "Ada and Ugo are rowing. One of them is late. Ada is not late. So Ugo is late.",
        "The key is in the drawer or in the backpack. It isn't in the drawer, so it has to be in the backpack.",
        "Ugo did not buy a goat. So Ugo did not buy another goat.",
    ],
)
def test_the_proof_stands(text):
    assert CHECKER.check(text).verdict == "valid"


@pytest.mark.parametrize("target", ["that", "it", "that level"])
def test_a_figure_is_not_taken_for_what_a_pronoun_points_to(target):
    rule = f"A free drink takes 10 stamps, and anyone who reaches {target} gets one."
    assert (
        CHECKER.check(f"{rule} Noor has collected at least 6 stamps. So Noor gets a free drink.").verdict == "undecided"
    )
