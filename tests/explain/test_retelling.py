import pytest

from nl2fol import check, prove
from nl2fol.explain.own_clauses import OwnClause
from tests.support.scripted import Script

STORIES = {
    "If it rained, the street is wet. The street is wet. So it rained.": "the street is wet, but it did not rain.",
    "If the oven's on, the light glows. The oven isn't on. So the light doesn't glow.": (
        "the oven is not on, but the light does glow."
    ),
    "Every cello has four strings. This instrument has four strings, so it must be a cello.": (
        "this instrument has four strings, but it is not a cello."
    ),
    "All oaks are trees. All elms are trees. So elms are oaks.": "there is an elm that is a tree but is not an oak.",
    "All sailors swim. So Ines swims.": "Ines is not a sailor, and Ines does not swim.",
    "Everyone from Leeds loves brass bands. I love brass bands. So I am from Leeds.": (
        "I love brass bands, but I am not from Leeds."
    ),
}


@pytest.mark.parametrize("text", STORIES)
def test_a_counter_example_is_told_in_the_texts_own_clauses(text):
    assert check(text).counter_example.story == f"Suppose {STORIES[text]}"


@pytest.mark.parametrize(
    ("sentence", "denial"),
    [
        ("Mina paid the fee.", "Mina did not pay the fee"),
        ("They've left.", "they have not left"),
        ("We can't come.", "we can come"),
        ("I think the shop is probably shut.", "the shop is not shut"),
        ("Some guests left early.", "it is not true that some guests left early"),
        ("You should sell it.", "it is not true that you should sell it"),
        ("Bo sang and Al danced.", "it is not true that Bo sang and Al danced"),
        ("Total waste of money.", None),
        ("That's daft, throw it out.", None),
    ],
)
def test_a_denial_keeps_its_scope_and_a_fragment_has_none(sentence, denial):
    clause = OwnClause.of(sentence, sentence)
    assert (clause and clause.denial) == denial


def test_without_a_readable_story_none_is_shown(agent):
    text = "Every lock has a key that opens it. So there is a key that opens every lock, believe me, really."
    result = check(text)
    assert (result.verdict, result.counter_example.story) == ("fallacy", "")
    assert "Counter-example" not in agent("run", text)[1]
    assert "Suppose" not in result.feedback


def test_a_story_denies_no_class_of_a_thing_that_is_only_mentioned():
    text = "No trainee gets a locker, and nobody in the kitchen is a trainee. So all in the kitchen get a locker."
    assert "the kitchen is not" not in check(text).counter_example.story


def test_a_hidden_premise_has_no_phrase_that_the_grammar_made_up():
    text = "Staff who have ten years of service get a pension. Dana is one of our best staff. So she gets a pension."
    assert check(text).missing_premise.text == "If Dana is one of our best staff, then she gets a pension."


def test_the_terminal_gives_the_premise_and_the_question_before_the_counter_example(agent):
    output = agent("run", next(iter(STORIES)))[1]
    assert output.startswith("Does not follow: affirming the consequent\n")
    titles = [line for line in output.splitlines()[2:] if line[:1].strip()]
    assert titles == ["Hidden premise", "Ask the author", "Counter-example", "Formulas"]


@pytest.mark.parametrize(
    ("premises", "count"),
    [
        (["Ordered(priya, satay)", "Cooked(chefOf(satay), rice)"], 4),
        (["dishOf(priya) = satay ∨ dishOf(priya) = rice", "priya = cook"], 3),
        (["a = b", "b = c", "Ordered(priya, d)"], 3),
    ],
)
def test_two_names_are_one_individual_only_where_the_premises_force_it(premises, count):
    assert len(prove(premises, "Paid(priya)").counter_example.individuals) == count


@pytest.mark.parametrize(
    ("story", "formula", "is_kept"),
    [
        ("Suppose Pia is a swimmer who never dives.", "Swims(pia) ∧ ¬Dives(pia)", True),
        ("Suppose Pia neither swims nor dives.", "¬Swims(pia) ∧ ¬Dives(pia)", False),  # It is false in the model.
        ("Suppose Pia swims.", "Swims(pia)", False),  # It leaves the conclusion open.
        ("Suppose Pia swims and dives.", "Swims(pia) ∧ ¬Dives(pia)", False),  # The words go against the formula.
        ("Suppose Pia is afraid.", "Afraid(pia) ∨ ¬Dives(pia)", False),
        ("Suppose Pia does not dive.", "¬Dives(pia", False),
    ],
)
def test_a_strong_models_story_is_checked_against_the_solvers_model(story, formula, is_kept):
    audit = {"finding": "possible", "links": [], "story": story, "story_formula": formula}
    glosses = {"Swims(x)": "x swims", "Dives(x)": "x dives", "pia": "Pia"}
    script = Script(glosses, formulate=[["Swims(pia)", "Dives(pia)"]], audit_counter_model=[audit])
    result = check(premises=["Pia swims."], conclusion="Pia dives.", model=script.lm)
    assert result.counter_example.story == (story if is_kept else "Suppose Pia swims, but Pia does not dive.")


@pytest.mark.parametrize("formula", ["∃x (Otter(x) → Swims(x))", "∃x (Otter(x) ∧"])
def test_a_repair_prompt_is_not_the_users_reason(formula):
    glosses = {"Otter(x)": "x is an otter", "Swims(x)": "x swims"}
    script = Script(glosses, formulate=[[formula, "∃x Swims(x)"]])
    given = {"premises": ["Some otter swims."], "conclusion": "Something swims."}
    result = check(**given, model=script.lm, grammar=False, rounds=0)
    assert result.verdict == "undecided"
    assert not set("∃→^") & set(result.reason)
