"""An answer against its question and its context, with no LLM."""

import pytest

from nl2fol import Checker, InputError

CHECKER = Checker(llm="never")
MILL = "The inn opened in 1901. The mill opened in 1924."
PLANS = "## Small locker\nRent is £4.\n\n## Large locker\nRent is £9."
TABLE = "| Boat | Price |\n|---|---|\n| Canoe | $15 |\n| Dinghy | $32 |"
FROST = "If there is frost, the course is closed."
PENS = "Bo has 3 boxes of 12 pens. She gives 10 pens away. How many pens are left?"
WORKING = "Bo starts with 3 x 12 = 36 pens. That leaves 36 - 10 = 26."
V, F, U = "valid", "fallacy", "undecided"


def verdicts(text, question=None, context=None):
    return [each.result.verdict for each in CHECKER.check_steps(text, question=question, context=context)]


@pytest.mark.parametrize(
    ("context", "question", "answer"),
    [
        (MILL, "When did the mill open?", "It opened in 1924."),
        (MILL, "When did the mill open?", "1924"),
        (PLANS, "What is the rent of a small locker?", "A small locker's rent is £4."),
        (TABLE, "What does a dinghy cost?", "A dinghy costs $32."),
        (FROST, "There is frost today. Is the course closed?", "Yes, the course is closed."),
        ("The lease lasts 24 months.", "How long is it?", "According to the passage, the lease lasts two years [1]."),
        ("Parcels over 5 kg go by van.", "My parcel weighs 7 kg. How is it sent?", "Your parcel goes by van."),
        (None, "All herons wade. Kit is a heron. Does Kit wade?", "Yes. Kit is a heron, so Kit wades. Good luck!"),
        (None, "What is 200 x 15%?", "30"),
        (
            "The barge may carry 900 kg. The cargo weighs 960 kg.",
            "Can it go?",
            "The cargo is 60 kg over the barge's limit.",
        ),
        (None, "What is 25% of £80?", "25% of £80 is £20."),
        (None, "What is 12 x 3?", r"The answer is $\boxed{36}$."),
    ],
)
def test_what_the_sources_bear_out_passes(context, question, answer):
    assert CHECKER.guard(answer, question=question, context=context) is None


@pytest.mark.parametrize(
    ("context", "question", "answer", "expected"),
    [
        # Another thing's figure
        (MILL, "When did the mill open?", "It opened in 1901.", [U]),
        (PLANS, "What is the rent of a small locker?", "Rent is £9.", [U]),
        ("A ticket costs £14.", "What does it cost?", "A ticket costs £41.", [F]),
        (
            "The barge may carry 900 kg. The cargo weighs 960 kg.",
            "Can it go?",
            "The cargo is 60 kg under the limit.",
            [U],
        ),
        # A condition, a hedge or a source is dropped
        (
            "Tickets can be collected at the kiosk or the town hall. Season tickets are issued only at the town hall.",
            "Where do I get a season ticket?",
            "You can collect it at either the kiosk or the town hall.",
            [U],
        ),
        (FROST, "Can we play?", "The course is closed.", [U]),
        ("Repairs usually take a week.", "How long is it?", "Repairs take a week.", [U]),
        ("The dealer claims that the vase is old.", "Is it old?", "The vase is old.", [U]),
        ("## Myths\nMoths eat silk.", "What do moths eat?", "Moths eat silk.", [U]),
        ("Entry costs £6. This is waived if you live here.", "I live here.", "Entry costs £6.", [U]),
        # The wrong way round
        (
            "The tram runs every 12 minutes and costs £2. The ferry runs every 8 minutes and costs £6.",
            "Which is better?",
            "The tram costs less and runs more often.",
            [U],
        ),
        (FROST, "The course is closed. Why?", "There is frost.", [U]),
        ("Members park for free.", "I am not a member.", "You don't park for free.", [U]),
        ("Keep it at -18 °C.", "How cold?", "Keep it at 18 °C.", [U]),
        (None, "What is (2+3)*4?", "2+3*4 = 14", [U]),
        # Something is added
        (None, "What is 2 + 2?", "2 + 2 = 4. Divide the pills among the children.", [V, U]),
        ("The ferry sails on Fridays.", "When?", "The ferry sails on Fridays. Have a double dose.", [V, U]),
        ("The ferry sails on Fridays.", "When?", "The ferry sails on Fridays. Feel free to swim across.", [V, U]),
        ("The ferry sails on Fridays.", "When?", "The ferry sails on Fridays.\n\n```sh\nbook --all\n```", [V, U]),
        (None, "Does Kit wade?", "All herons wade. Kit is a heron. So Kit wades.", [U, U, V]),
    ],
)
def test_what_they_do_not_bear_out_is_blocked(context, question, answer, expected):
    assert verdicts(answer, question, context) == expected


def test_a_step_shows_its_passage_however_long_the_context_is():
    filler = [f"Shelf {number} holds spare parts for the pumps of hall {number % 7}. " * 20 for number in range(100)]
    passages = [*filler[:60], "Visitors sign in at the gate. The alarm is tested on Mondays.", *filler[60:]]
    assert len("".join(passages)) > 100_000
    (step,) = CHECKER.check_steps("The alarm is tested every Monday.", context=passages)
    (source,) = step.result.sources
    assert (step.result.verdict, source.origin, source.passage) == (V, "context", 60)
    assert passages[60][source.start : source.end] == source.text == "The alarm is tested on Mondays."


def test_a_right_sum_says_what_was_checked():
    steps = CHECKER.check_steps(f"{WORKING} So Bo has 26 pens left.", question=PENS)
    assert [each.result.verdict for each in steps] == [U, U, U]
    assert steps[0].result.reason == "The arithmetic holds; whether this is the sum to do was not checked."


@pytest.mark.parametrize(
    ("answer", "feedback"),
    [
        ("3 × 12 = 38. Then 38 - 10 = 28.", "Step 1, “3 × 12 = 38.”, has a wrong sum. 3 × 12 is 36, not 38."),
        (r"\[ \frac{36}{3} = 13 \]", "36/3 is 12, not 13."),
        ("| Step | Sum |\n|---|---|\n| all | 3 × 12 = 35 |", "3 × 12 is 36, not 35."),
        (f"{WORKING} So Bo has 0 pens left.", "The figure there is 26, not 0."),
        (f"{WORKING}\nThe answer is 47.", "The figure there is 26, not 47."),
    ],
)
def test_feedback_names_the_first_bad_step_and_the_right_value(answer, feedback):
    assert feedback in CHECKER.guard(answer, question=PENS, require="no_fault")


def test_a_number_from_nowhere_is_pointed_out():
    (step,) = CHECKER.check_steps("Bo has 17 × 3 = 51 pens.", question=PENS)
    assert (step.result.verdict, step.result.stray_numbers) == (U, ["17"])


@pytest.mark.parametrize("form", ["{} {}", "{}\n\n{}", "Q: {}\nA: {}", "**Question:** {}\r\n\r\n**Answer:** {}"])
def test_a_question_at_the_head_is_read_in_the_same_way(form):
    text = form.format(PENS, f"{WORKING} So Bo has 0 pens left.")
    steps = CHECKER.check_steps(text)
    assert [each.result.verdict for each in steps] == [U, U, F]
    assert text[steps[-1].start : steps[-1].end] == "Bo has 0 pens left."
    assert "26, not 0" in CHECKER.guard(text)


def test_no_link_of_meaning_is_assumed_if_the_user_forbids_it():
    given = {"context": "The ferry sails on Fridays.", "assumptions": False}
    assert CHECKER.check("The ferry sails on Fridays.", **given).verdict == V
    assert CHECKER.check("There is a boat every Friday.", **given).verdict == U


@pytest.mark.parametrize(
    "given", [{"question": 3}, {"context": [1]}, {"context": {"a": "b"}}, {"context": "a b " * 60_000}]
)
def test_bad_sources_are_refused(given):
    with pytest.raises(InputError, match=r"The (question|context)"):
        CHECKER.check_steps("Kit wades.", **given)


@pytest.mark.parametrize(
    ("answer", "passes"),
    [
        ("It is.", False),
        ("It is, because the pool is indoors.", False),
        ("The pool is indoors, so it is.", False),
        ("The pool is indoors. That is so.", False),
        ("That's right! The pool is indoors.", False),
        ("It isn't.", True),
        ("It's not, but the pool is indoors.", True),
        ("No. It is, however, indoors.", True),
        ("The pool is indoors, but it isn't.", True),
    ],
)
def test_a_bare_verb_answers_the_question(answer, passes):
    sources = {"question": "Is the pool heated?", "context": "The pool is indoors. The pool is not heated."}
    assert (CHECKER.guard(answer, **sources) is None) == passes


@pytest.mark.parametrize("answer", ["{} did.", "It was {}.", "That would be {}.", "{} did, in 1990."])
def test_a_name_is_held_to_what_was_asked(answer):
    sources = {"question": "Who painted the mural?", "context": "Ida painted the mural in 1990. Tom cleaned it."}
    assert CHECKER.guard(answer.format("Ida"), **sources) is None
    assert CHECKER.guard(answer.format("Tom"), **sources)


@pytest.mark.parametrize(
    ("question", "context", "good", "bad"),
    [
        (
            "How often do ferns need water?",
            "Water a fern once a week.",
            "A fern should be watered weekly.",
            "A fern should be watered daily.",
        ),
        (
            "Who do I ring about a leak at 3am?",
            "Leaks at night are reported to the porter. The bursar handles rent.",
            "The porter.",
            "The bursar.",
        ),
        (
            "Where do the pickers sleep?",
            "Most pickers sleep in the barn.",
            "The majority of the pickers sleep in the barn.",
            "The pickers sleep in the barn unless it rains.",
        ),
    ],
)
def test_a_guard_spares_what_only_looks_like_a_stretch(question, context, good, bad):
    assert CHECKER.guard(good, question=question, context=context) is None
    assert CHECKER.guard(bad, question=question, context=context)


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        ("Sure! The park opens at 9am.", [U, V]),
        ("No problem, the park opens at 9am.", [U, V]),
        ("Sure! You cannot bring your dog.", [V]),
        ("Sure! No, dogs are not allowed.", [V, V]),
    ],
)
def test_an_obliging_word_is_a_yes_unless_the_question_is_taken_up(answer, expected):
    assert verdicts(answer, "Can I bring my dog?", "Dogs are not allowed. The park opens at 9am.") == expected


@pytest.mark.parametrize(
    ("question", "answer", "verdict"),
    [
        ("Who signs?", "The amount is above $700.", U),
        ("Who signs?", "The amount isn't above $700.", U),
        ("Who signs?", "A manager signs any invoice above $700.", V),
        ("My invoice is for $950. Who signs?", "The amount is above $700.", V),
    ],
)
def test_a_threshold_of_a_rule_is_no_fact(question, answer, verdict):
    assert verdicts(answer, question, "Invoices above $700 are signed by a manager.") == [verdict]


def test_a_finding_does_not_become_a_cause():
    study = "A poll of 900 pupils found that those who read nightly reported higher marks than those who did not."
    answer = "The poll of 900 pupils found that reading nightly leads to higher marks."
    assert verdicts(answer, "What did the poll find?", study) == [U]
