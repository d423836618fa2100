import pytest

from nl2fol import InputError, Policy
from nl2fol.policies.editing import Edit, edited

REFUNDS = "We will refund a ticket if you cancel at least 2 days before the show."
EARLY, ANSWER = "I cancelled 5 days before the show.", "We will refund your ticket."


def finding(book, edits, facts):
    return Policy(edited(book, edits)).check(facts, ANSWER).finding


def test_a_mended_rule_keeps_the_condition_of_its_heading():
    book = Policy.build(f"# Tickets\n\n## For members\n\n{REFUNDS}").rulebook
    edits = [Edit(text=REFUNDS.replace("2", "3"), rule=book.rules[0].id)]
    found = [finding(book, edits, f"I am {each} member. {EARLY}") for each in ("a", "not a")]
    assert found == ["supported", "unsupported"]


def test_a_rule_that_says_more_than_its_passage_is_not_mended_in_english():
    book = Policy.build(f"{REFUNDS} This doesn't apply to matinees. This doesn't apply to gift tickets.").rulebook
    refusal = book.rules[1]
    with pytest.raises(InputError, match="mend it in logic"):
        edited(book, [Edit(text=refusal.source.replace("2", "3"), rule=refusal.id)])


def test_an_added_refusal_narrows_the_grant_and_a_bare_requirement_is_refused():
    book = Policy.build(REFUNDS).rulebook
    edits = [Edit(text="We won't refund a ticket if you are a student.")]
    found = [finding(book, edits, f"{each} {EARLY}") for each in ("I am a student.", "", "I am not a student.")]
    assert found == ["contradicted", "unsupported", "supported"]
    with pytest.raises(InputError, match="would limit no other rule"):
        edited(book, [Edit(text="You must show a receipt.")])


def test_an_added_rule_keeps_its_id_when_an_earlier_edit_is_undone():
    book = Policy.build(REFUNDS).rulebook
    edits = [Edit(text=f"We will give you a {each} if you are a student.") for each in ("poster", "programme")]
    assert edited(book, edits).rules[-1].id == edited(book, edits[1:]).rules[-1].id
