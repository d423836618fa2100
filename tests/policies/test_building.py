"""No document ends a build with a traceback, and a long build can be watched and stopped."""

import random

import pytest

from nl2fol import InputError, Policy
from nl2fol.runtime.watching import Cancelled, Watcher
from tests.support.policies import KAYAKS

OPENINGS = ["You can", "We won't", "Members must", "If", "Only", "This doesn't apply to", "No", "Otherwise,", "For", ""]
PARTS = [
    *["park", "pay £5 per hour", "within 3 days of", "unless", "except", "a ticket", "and", "or", "if", "it", "free"],
    *["up to 2.5 kg", "between 9 am and 5 pm", "on 31 June", "0%", "-4 °C", '"long stay" means', "(see below)", ":"],
    *["the following", ";", "{0}", "…", "$", "at our discretion", "twice as long as", "about 7", "\\1", "10 to 12"],
]
CELLS = ["", "Free", "£3", "Up to 2 hours", "Over 5 kg, up to 1 day", "n/a", "Yes", "-", "1–2", "50%", "Not sold"]


def generated(rng):
    def sentence():
        return f"{rng.choice(OPENINGS)} {' '.join(rng.choices(PARTS, k=rng.randint(1, 7)))}{rng.choice('..?!:')}"

    def row(width):
        return f"| {' | '.join(rng.choices(CELLS, k=width))} |"

    width = rng.randint(1, 3)
    blocks = [
        lambda: f"{'#' * rng.randint(1, 3)} {sentence()}",
        lambda: f"{sentence()} {sentence()}",
        lambda: "\n".join([sentence(), "", *(f"{rng.choice(['-', '1.', '  -', '(a)'])} {sentence()}" for _ in "ab")]),
        lambda: "\n".join([row(width), "|---" * width + "|", row(width), row(rng.randint(1, 3))]),
    ]
    return "\n\n".join(["We will lend you a map.", *(rng.choice(blocks)() for _ in range(3))]), sentence(), sentence()


@pytest.mark.parametrize("seed", range(6))
def test_any_page_builds_to_a_file_that_opens_and_checks(seed, tmp_path):
    document, facts, answer = generated(random.Random(seed))
    (policy := Policy.build(document)).save(path := tmp_path / "rules.toml")
    assert Policy(path).rulebook.formulas == policy.rulebook.formulas
    assert all(each.source for each in policy.rulebook.rules)
    assert not Policy(path).check(facts, f"We will give you a pony. {answer}").passed


def test_a_build_shows_its_progress_and_can_be_called_off():
    heard = []

    def listen(activity):
        heard.append(activity)
        if activity.startswith("Reading sentence 3 of"):
            watcher.has_left.set()

    watcher = Watcher(listen)
    with pytest.raises(Cancelled):
        watcher.run(lambda: Policy.build(KAYAKS))
    assert heard[-1].startswith("Reading sentence 3 of")


def test_a_build_honours_its_timeout():
    with pytest.raises(InputError, match=r"timeout of 0\.001 s"):
        Policy.build(KAYAKS, timeout=0.001)
