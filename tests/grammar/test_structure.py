import pytest

from nl2fol.grammar.structure import split_argument
from nl2fol.translation import NoArgument


@pytest.mark.parametrize(
    "text",
    [
        "Kit is a heron, so Kit wades.",
        "Kit is a heron. It follows that Kit wades.",
        "Kit wades, because Kit is a heron.",
        "Since Kit is a heron, Kit wades.",
        "Kit wades. After all, Kit is a heron.",
        "Kit wades. How do I know? Kit is a heron.",
        "Kit is a heron. The conclusion is plain: Kit wades.",
        "Kit wades. I say that because Kit is a heron.",
        "Kit is a heron. I'm afraid it follows that Kit wades.",
        "Kit is a heron; hence Kit wades.",
        "Kit is a heron. Kit, therefore, wades.",
    ],
)
def test_markers_before_and_after_the_conclusion(text):
    argument = split_argument(text)
    assert (argument.premises, argument.conclusion) == (("Kit is a heron.",), "Kit wades.")


def test_an_aside_in_the_middle_of_a_reason():
    assert split_argument("Kit wades. Herons wade, you see, and Kit is a heron.").conclusion == "Kit wades."


def test_must_marks_a_conclusion():
    assert split_argument("Kit must be hungry. Kit is fishing.").conclusion == "Kit must be hungry."


def test_cannot_have_marks_a_conclusion():
    assert split_argument("Kit can't have eaten. The bowl is full.").conclusion == "Kit can't have eaten."


def test_a_last_sentence_that_only_combines_the_others_is_the_conclusion():
    assert split_argument("All herons wade. Kit is a heron. Kit wades.").conclusion == "Kit wades."


def test_a_step_on_the_way_is_no_premise():
    argument = split_argument("Kit wades. So Kit is a heron. So Kit is a bird.")
    assert (argument.premises, argument.unused) == (("Kit wades.",), ("Kit is a heron.",))


@pytest.mark.parametrize(
    "text",
    [
        "I have not slept since the storm began.",
        "The soup was so hot that nobody ate it.",
        "Why does the kettle whistle?",
        "Close the gate, please.",
        "If it snows, the pass is shut.",
        "Therefore, herons wade.",
        "All herons wade. Kit is a heron. Kit lives by the weir.",
    ],
)
def test_texts_that_are_no_argument(text):
    assert isinstance(split_argument(text), NoArgument)
