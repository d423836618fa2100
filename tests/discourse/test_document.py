import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nl2fol import check
from nl2fol.discourse.document import read_document

PLAIN = ["All herons wade.", "Kit is a heron.", "Therefore Kit doesn't sink."]


def sentences(text):
    return [each.text.value for each in read_document(text).sentences]


@pytest.mark.parametrize(
    "text",
    [
        "All herons\nwade. Kit is\na heron. Therefore\nKit doesn't sink.",
        "All herons wade.\r\nKit is a her\xadon. **Therefore** Kit doesn’t sink.",
        "# Birds\n\n- All *herons* wade.\n- [Kit](http://127.0.0.1/kit) is a heron.\n\n> Therefore `Kit` doesn't sink.",
        "<h1>Birds</h1><ul><li><p>All <b>herons</b> wade.</p>"
        "<li>Kit&nbsp;is a heron.</ul><p>Therefore Kit doesn&#39;t sink.",
        "<style>p {}</style><!-- a > b -->"
        "All herons wade.<sup>[1]</sup><br>Kit is a heron. Therefore Kit doesn't sink.",
        "All herons wade [3]. Kit is a heron.[4][5] Therefore Kit doesn't sink (Ode et al., 2020).",
        "(1) All herons wade.\n(2) Kit is a heron.\n(3) Therefore Kit doesn't sink (from 1 and 2).",
        "1. All herons wade. 2. Kit is a heron. 3. Therefore Kit doesn't sink.",
        "[Rule]: All herons wade.\nFact 1: Kit is a heron.\nTherefore Kit doesn't sink.",
        "• All herons wade.\n• Kit is a heron.\n\nTherefore Kit doesn't sink.",
        "ALL HERONS WADE. KIT IS A HERON. THEREFORE KIT DOESN'T SINK.",
        "all herons wade. kit is a heron. therfore kit doesnt sink.",
        "ALL herons wade. Kit is a heron. Therefore Kit doesn't sink.",
        "```\nAll herons wade.\nKit is a heron.\nTherefore Kit doesn't sink.\n```",
    ],
)
def test_the_form_of_a_text_changes_no_sentence(text):
    assert sentences(text) == PLAIN


@pytest.mark.parametrize(
    "text",
    [
        "All herons wade\nKit is a heron\nSo Kit wades",
        "all herons wade\nkit is a heron\nso kit wades",
        "All herons wade.\nKit is a heron.\n-----\nKit wades.",
        "All herons wade. Kit is a heron. ∴ Kit wades.",
        "P1. All herons wade P2. Kit is a heron. C. Kit wades.",
        "## Premises\n\n1. All herons wade.\n2. Kit is a heron.\n\n## Conclusion\n\nKit wades.",
    ],
)
def test_layout_can_mark_the_conclusion(text):
    result = check(text)
    assert (result.verdict, result.conclusion.text, result.conclusion_inferred) == ("valid", "Kit wades.", False)


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ("Either the pump leaks or\nAda left the tap on. So Ada left the tap on.", "fallacy"),
        ("Ivo thinks\nAda is a spy.\n\nSo Ada is a spy.", "fallacy"),
        ("A guest may enter if:\n- the guest is sober\n- the guest has paid\n\nSo the guest has paid.", "fallacy"),
        ("None of these is true:\n- Ada is ill.\n- Ada is away.\n\nSo Ada is ill or Bo sings.", "undecided"),
        ('Ada wrote, "The well is dry. The pump is broken." So the pump is broken or Bo sings.', "undecided"),
        ("# Rumours\n\nAda is a spy.\n\n# Facts\n\nAll spies travel. So Ada travels.", "undecided"),
        ("All guests dine.[^1] Ada is a guest. So Ada dines.\n\n[^1]: Except on fast days.", "undecided"),
        ("All the red keys fit. Sorry, I meant the grey keys. This is a red key. So it fits.", "undecided"),
        ("All spies travel.\n\n| Name | Job |\n|---|---|\n| Ada | spy |\n\nSo Ada travels.", "undecided"),
        (
            "All spies travel. <table><tr><th>Myth</th></tr><tr><td>Ada is a spy.</td></tr></table> So Ada travels.",
            "undecided",
        ),
        ("It fell to -8 degrees. So it fell to 8 degrees.", "fallacy"),
        ("Ada keeps 🐝. So Ada keeps 🐍.", "undecided"),
    ],
)
def test_nothing_is_proved_from_what_was_not_asserted(text, verdict):
    assert check(text).verdict == verdict


@pytest.mark.parametrize(
    "text", ["Two is 2*3*4 less 22.", "It holds if a<b and c>d.", "Row [3] is full, and row [4] is not."]
)
def test_signs_that_look_like_markup_stay(text):
    assert sentences(text) == [text]


def test_a_list_completes_the_words_before_it():
    text = "Ada may park if any of the following apply:\n- Ada has a permit.\n- It is Sunday."
    assert sentences(text) == ["Ada may park if Ada has a permit or it is Sunday"]


def test_what_is_not_read_is_named():
    result = check("All herons wade. Kit is a ~~stork~~ heron. So Kit wades. 🎉\n\n```python\nprint(1)\n```")
    assert result.verdict == "valid"
    assert [each.partition("“")[2][:5] for each in result.warnings] == ["🎉”", "stork", "```py"]


def test_each_statement_has_its_place_in_the_original():
    text = "  🎵 <p>All <i>herons</i>\nwade [2].</p>\n\nKit wades, **because** Kit is a heron."
    result = check(text)
    found = [text[each.start : each.end] for each in (*result.premises, result.conclusion)]
    assert found == ["All <i>herons</i>\nwade [2].", "Kit is a heron.", "Kit wades"]


@pytest.mark.parametrize(
    "text",
    [
        "Tous les hérons pêchent. Kit est un héron. Donc Kit pêche.",
        "Alle Reiher waten. Kit ist ein Reiher. Also watet Kit.",
        "所有的鹭都涉水。基特是鹭。所以基特涉水。",
    ],
)
def test_another_language_is_undecided(text):
    result = check(text)
    assert (result.verdict, "English" in result.reason) == ("undecided", True)


def test_made_up_words_are_no_other_language():
    assert check("Every zorbix is a flindle. Quax is a zorbix. So Quax is a flindle.").verdict == "valid"


MARKUP = [
    *"*_`>#-[]()<&|~\\\n\n\t .:\xad",
    "<p>",
    "</p>",
    "<li>",
    "<!--",
    "&amp;",
    "1. ",
    "```",
    "Kit Wades.",
    "P1. ",
    "∴",
]


@settings(max_examples=300)
@given(st.lists(st.sampled_from(MARKUP), max_size=14).map("".join))
def test_any_markup_gives_places_inside_the_text(text):
    for sentence in read_document(text).sentences:
        start, end = sentence.text.span
        assert 0 <= start < end <= len(text)
