"""What holds of the grammar whatever the words are."""

import re

from hypothesis import given, settings
from hypothesis import strategies as st

from nl2fol import check
from nl2fol.english.wordnet import senses
from nl2fol.grammar.stages import translate
from nl2fol.logic.translation import Argument

few = settings(max_examples=20)
syllables = st.sampled_from(["blor", "quim", "vash", "trel", "zun", "drof", "skeb"])
invented = st.tuples(syllables, syllables).map("".join)

DROPPING = [
    "Nora is a {}ish pilot. So Nora is a pilot.",
    "Nora is a {}ous pilot. Every pilot has a badge. So Nora has a badge.",
    "Nora {}ly paid the bill. So Nora paid the bill.",
    "Cats {}ly hunt. Tom is a cat. So Tom hunts.",
    "The gate is {}ly open. So the gate is open.",
    "Nora {}ed to leave. So Nora left.",
]
ARGUMENTS = [
    ("Every baker rises early. Nora is a baker. So Nora rises early.", "valid"),
    ("Every baker rises early. Nora rises early. So Nora is a baker.", "fallacy"),
    ("If Nora rows, Pablo swims. Pablo does not swim. So Nora does not row.", "valid"),
    ("If Nora rows, Pablo swims. Nora does not row. So Pablo does not swim.", "fallacy"),
    ("Nora thanked a baker. So a baker was thanked by Nora.", "valid"),
    ("Nora thanked Pablo. So Pablo thanked Nora.", "fallacy"),
    ("No baker owns a kayak. Pablo owns a red kayak. So Pablo is not a baker.", "valid"),
]
UNRELATED = ["The moon is rising.", "Some lakes freeze.", "Copper conducts heat.", "If it snows, the trains stop."]
EXCEPTIONS = [
    "Every member pays a fee, except the {}s.",
    "Every member (except the {}s) pays a fee.",
    "Every member pays a fee. That does not apply to {}s.",
    "Every member pays a fee, unless they are a {}.",
    "Every member pays a fee. The {}s are exempt.",
]


def verdict(text):
    return check(text, llm="never", explain=False).verdict


@few
@given(st.sampled_from(DROPPING), invented)
def test_an_invented_modifier_is_never_dropped(pattern, word):
    assert not senses(word, "a")
    result = check(pattern.format(word), llm="never", explain=False)
    assert result.verdict == "fallacy" or result.follows_if or "could not be matched" in result.reason
    assert word in result.premises[0].formula.lower()


@few
@given(st.sampled_from(ARGUMENTS), st.sampled_from(UNRELATED), st.integers(0, 2))
def test_an_unrelated_sentence_changes_no_formula(argument, other, place):
    *premises, conclusion = re.split(r"(?<=\.) (?:So )?", argument[0])
    place = min(place, len(premises))
    plain = translate(Argument("", tuple(premises), conclusion)).formulas
    longer = translate(Argument("", (*premises[:place], other, *premises[place:]), conclusion)).formulas
    assert longer[:place] + longer[place + 1 :] == plain


@few
@given(
    st.sampled_from(ARGUMENTS),
    st.permutations(["Ingrid", "Kofi", "Mei", "Dmitri", "Aisha"]),
    st.sampled_from(["plumber", "violinist", "nurse", "surveyor"]),
)
def test_consistent_renaming_changes_no_verdict(argument, names, trade):
    text, expected = argument
    assert verdict(text.replace("Nora", names[0]).replace("Pablo", names[1]).replace("baker", trade)) == expected


@few
@given(
    st.sampled_from(EXCEPTIONS),
    st.sampled_from(["student", "founder", "pensioner"]),
    st.sampled_from(["Nora is a member.", "Nora is a member and a {}.", "Nora is a {}."]),
    st.sampled_from(["Nora pays a fee.", "every {} pays a fee."]),
)
def test_an_exception_adds_no_proof_and_takes_away_one_that_ignores_it(rule, kind, fact, conclusion):
    assert verdict(f"{rule} {fact} So {conclusion}".replace("{}", kind)) == "fallacy"
