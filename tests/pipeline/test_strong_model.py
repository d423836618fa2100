"""No weaker judge vetoes a strong model: not a count, the shape of a link, or the grammar's counter-model."""

import json

import pytest

from nl2fol import check
from tests.support.scripted import Script


def run(sentences, script, **options):
    return check(premises=sentences[:-1], conclusion=sentences[-1], model=script.lm, **options)


def steps(script):
    return [step for step, _ in script.asked]


FLATS = (
    [
        "Every flat has a balcony, barring those in the cellar.",
        "Nook is a flat outside the cellar.",
        "Nook has a balcony.",
    ],
    {"Flat(x)": "x is a flat", "Low(x)": "x is in the cellar", "Balcony(x)": "x has a balcony", "nook": "Nook"},
    ["∀x (Flat(x) ∧ ¬Low(x) → Balcony(x))", "Flat(nook) ∧ ¬Low(nook)", "Balcony(nook)"],
)
CLOCKS = (
    ["The bus left at 8:20.", "8:20 is 5 minutes later than 8:15.", "The bus left after 8:15."],
    {"left(x)": "the time when x left", "bus": "the bus"},
    ["left(bus) = 500", "500 = 495 + 5", "left(bus) > 495"],
)
DATES = (
    ["The form came on 3 June.", "The deadline was 30 May.", "The form came after the deadline."],
    {"came(x)": "the day when x came", "form": "the form", "deadline": "the deadline"},
    ["came(form) = 603", "deadline = 530", "came(form) > deadline"],
)
THOUSANDS = (
    ["A petition with over 2,000 names is debated.", "Ours is a petition with 2,400 names.", "Ours is debated."],
    {"Petition(x)": "x is a petition", "names(x)": "the names on x", "Debated(x)": "x is debated", "ours": "ours"},
    ["∀x (Petition(x) ∧ names(x) > 2000 → Debated(x))", "Petition(ours) ∧ names(ours) = 2400", "Debated(ours)"],
)


@pytest.mark.parametrize(("sentences", "glosses", "formulas"), [FLATS, CLOCKS, DATES, THOUSANDS])
def test_a_count_costs_no_repair_and_no_proof(sentences, glosses, formulas):
    script = Script(glosses, formulate=[formulas])
    assert (run(sentences, script, grammar=False).verdict, steps(script)) == ("valid", ["translate", "audit_proof"])


def test_the_audit_is_shown_the_count_and_decides():
    sentences, glosses, formulas = FLATS
    script = Script(glosses, formulate=[formulas])
    assert run(sentences, script).verdict == "valid"
    assert "negation(s)" in " ".join(script.inputs("audit_proof")[-1]["hints"])

    reviews = [{"reading_says": "more", "difference": "It forgets the cellar."}, *[{"reading_says": "same"}] * 2]
    careless = ["∀x (Flat(x) → Balcony(x))", *formulas[1:]]
    script = Script(glosses, formulate=[careless], audit_proof=[{"reviews": reviews}])
    result = run(sentences, script)
    assert (result.verdict, "It forgets the cellar" in result.reason) == ("undecided", True)
    assert script.inputs("repair")[0]["attempt"] == careless


def test_a_count_binds_a_small_model_and_its_advice_is_not_the_users_reason():
    sentences, glosses, _ = CLOCKS
    script = Script(glosses, formulate=[["left(bus) = 500 ∧ 777 > 0", "500 = 495 + 5", "left(bus) > 495"]])
    result = run(sentences, script, grammar=False, trust="small")
    assert result.reason == "Premise 1 could not be put into logic reliably: the sentence has no 777."
    assert "Write its own figures" in script.inputs("repair")[0]["problems"][0]


def test_after_one_repair_the_audit_overrules_any_check():
    glosses = {"Wet": "the road is wet", "Rained": "it has rained"}
    script = Script(glosses, formulate=[["Wet ∧ Rained", "Wet"]])
    result = run(["If you ask me, the road is wet and it has rained.", "The road is wet."], script, grammar=False)
    assert (result.verdict, steps(script)) == ("valid", ["translate", "repair", "audit_proof"])


def test_a_counter_model_that_nobody_audited_is_no_verdict():
    script = Script(formulate=[["∀x ("] * 3])
    result = run(["All herons wade.", "Kit wades.", "Kit is a heron."], script)
    assert (result.verdict, result.agreement.votes["neither"]) == ("undecided", 1)
    assert result.reason == "The model's formulas were not well formed."


ROTA = {
    "Weekend(x)": "x works the weekend",
    "On(x, y)": "x works on y",
    "ida": "Ida",
    "sat": "Saturday",
    "sun": "Sunday",
}


@pytest.mark.parametrize(
    "link", ["∀x (Weekend(x) ↔ On(x, sat) ∨ On(x, sun))", "Weekend(ida) → On(ida, sat) ∨ On(ida, sun)"]
)
@pytest.mark.parametrize(("holds", "verdict"), [(True, "valid"), (False, "fallacy")])
def test_a_link_of_any_shape_goes_to_the_judge(link, holds, verdict):
    reply = {"formulas": ["Weekend(ida)", "¬On(ida, sat)", "On(ida, sun)"], "links": [link]}
    script = Script(ROTA, translate=[reply], judge=[{"holds": holds}])
    sentences = ["Ida works the weekend.", "Ida does not work on Saturday.", "Ida works on Sunday."]
    assert run(sentences, script, grammar=False).verdict == verdict
    assert script.inputs("judge") == [
        {"given": "X works the weekend.", "then": "X works on Saturday or X works on Sunday."}
    ]


def test_a_link_with_an_or_may_not_reverse_a_premise():
    formulas = ["∀x (On(x, sat) ∨ On(x, sun) → Weekend(x))", "Weekend(ida)", "On(ida, sat) ∨ On(ida, sun)"]
    script = Script(ROTA, translate=[{"formulas": formulas, "links": ["Weekend(ida) → On(ida, sat) ∨ On(ida, sun)"]}])
    sentences = ["Whoever works on Saturday or Sunday works the weekend.", "Ida works the weekend."]
    assert run([*sentences, "Ida works on Saturday or Sunday."], script, grammar=False).verdict == "fallacy"


@pytest.mark.parametrize(("holds", "verdict"), [(True, "valid"), (False, "fallacy")])
def test_a_fact_that_is_offered_as_a_link_is_judged_too(holds, verdict):
    glosses = ROTA | {"Weekend(x)": "x is a day of the weekend"}
    reply = {"formulas": ["On(ida, sat)", "∃x (Weekend(x) ∧ On(ida, x))"], "links": ["Weekend(sat)"]}
    script = Script(glosses, translate=[reply], judge=[{"holds": holds}])
    assert (
        run(["Ida works on Saturday.", "Ida works on a day of the weekend."], script, grammar=False).verdict == verdict
    )


HERONS = {"Heron(x)": "x is a heron", "Wades(x)": "x wades", "kit": "Kit"}


def quoting(*quotes, formulas):
    return {"claims": [{"quote": each} for each in quotes], "formulas": formulas}


def test_the_model_finds_the_claims_where_the_text_has_so():
    text = "Kit wades: all herons wade, and Kit is a heron. So there you go."
    formulas = ["∀x (Heron(x) → Wades(x))", "Heron(kit)", "Wades(kit)"]
    script = Script(HERONS, translate=[quoting("all herons wade", "Kit is a heron", "Kit wades", formulas=formulas)])
    result = check(text, model=script.lm)
    assert (result.verdict, result.conclusion.text, script.inputs("translate")[0]["text"]) == (
        "valid",
        "Kit wades.",
        text,
    )


@pytest.mark.parametrize(
    "ending", ["All herons wade, you see. So Kit wades.", "All herons wade. Is it clear? Kit wades!"]
)
def test_what_the_text_disowns_proves_nothing_though_the_model_quotes_it(ending):
    text = f"# Rumours\n\nKit is a heron.\n\n# Facts\n\n{ending}"
    formulas = ["∀x (Heron(x) → Wades(x))", "Heron(kit)", "Wades(kit)"]
    script = Script(HERONS, translate=[quoting("All herons wade", "Kit is a heron", "Kit wades", formulas=formulas)])
    result = check(text, model=script.lm)
    assert (result.verdict, "Rumours" in result.reason) == ("undecided", True)


def test_a_quote_that_is_cut_from_its_if_is_put_to_the_audit():
    text = "If Kit is a heron, I'll eat my hat. All herons wade. So Kit wades."
    formulas = ["Heron(kit)", "∀x (Heron(x) → Wades(x))", "Wades(kit)"]
    audit = {"reviews": [{"reading_says": "more"}, *[{"reading_says": "same"}] * 2]}
    reply = quoting("Kit is a heron", "All herons wade", "Kit wades", formulas=formulas)
    script = Script(HERONS, translate=[reply], audit_proof=[audit])
    assert check(text, model=script.lm).verdict == "undecided"
    asked = script.inputs("audit_proof")[0]
    assert (asked["text"], "“if” is cut off" in json.dumps(asked["hints"], ensure_ascii=False)) == (text, True)


def test_where_the_model_finds_no_premise_missing_none_is_invented():
    sentences = ["All herons wade.", "Kit wades.", "Kit is a heron."]
    script = Script(HERONS, formulate=[["∀x (Heron(x) → Wades(x))", "Wades(kit)", "Heron(kit)"]])
    assert run(sentences, script, llm="never").missing_premise
    result = run(sentences, script)
    assert (result.fallacy_type, result.missing_premise) == ("affirming the consequent", None)


def test_a_likely_fact_that_the_judge_refuses_still_keeps_an_argument_from_being_accused():
    glosses = {"Order(x)": "x is an order", "Late(x)": "x is late", "Free(x)": "x is free", "lamp": "your lamp"}
    reply = {"formulas": ["∀x (Order(x) ∧ Late(x) → Free(x))", "Late(lamp)", "Free(lamp)"], "types": ["Order(lamp)"]}
    audits = [{"finding": "missing_link", "links": ["Order(lamp)"]}, {"finding": "possible", "links": []}]
    script = Script(glosses, translate=[reply], audit_counter_model=audits, judge=[{"holds": False}])
    result = run(["A late order is free.", "Your lamp is late.", "Your lamp is free."], script, grammar=False)
    assert (result.verdict, [each.formula for each in result.follows_if]) == ("undecided", ["Order(lamp)"])


def test_formulas_that_the_solver_cannot_decide_go_to_repair():
    glosses = {
        "LitAt(x)": "the lamp is lit at x",
        "visit": "the visit",
        "time(x)": "the time of x",
        "Lit(x)": "the lamp is lit during x",
    }
    over_numbers = ["∀x (LitAt(x) ↔ x < 600)", "time(visit) > 540", "LitAt(time(visit))"]
    over_events = ["∀x (Lit(x) ↔ time(x) < 600)", "time(visit) > 540", "Lit(visit)"]
    script = Script(glosses, formulate=[over_numbers], repair=[over_events])
    sentences = ["The lamp is lit only until 10:00.", "The visit is after 9:00.", "The lamp is lit during the visit."]
    assert run(sentences, script, grammar=False, solver_timeout=1).verdict == "fallacy"
    assert "range over numbers" in script.inputs("repair")[0]["problems"][0]


def test_with_knowledge_the_model_makes_no_premise_of_an_unmarked_texts_own_claim():
    split = {"claims": [{"quote": "Kit is a heron"}], "implication": {"quote": "Kit wades"}}
    script = Script(HERONS, decompose=[split], formulate=[["∀x (Heron(x) → Wades(x))", "Heron(kit) ∧ Wades(kit)"]])
    assert check("Kit is a heron. Kit wades.", knowledge="All herons wade.", model=script.lm).verdict == "fallacy"


@pytest.mark.parametrize("rest", ["and Bo wades", "quickly"])
def test_a_conclusion_that_is_cut_short_is_put_to_the_audit(rest):
    reply = quoting("Bo is a heron and Kit wades", "Kit wades", formulas=["Heron(bo) ∧ Wades(kit)", "Wades(kit)"])
    audit = {"reviews": [{"reading_says": "same"}, {"reading_says": "less"}]}
    script = Script(HERONS | {"bo": "Bo"}, translate=[reply], audit_proof=[audit])
    assert (
        check(f"Bo is a heron and Kit wades. So Kit wades {rest}.", model=script.lm, grammar=False).verdict
        == "undecided"
    )
    assert rest.lower() in script.inputs("audit_proof")[0]["hints"][0]


@pytest.mark.parametrize(
    "link",
    [
        "∀x (¬Wades(x) ∨ Heron(x))",
        "¬∃x (Wades(x) ∧ ¬Heron(x))",
        "Heron(kit) ∨ ¬Wades(kit)",
        "∀x (Wades(x) → (Wades(x) → Heron(x)))",
        "∀x (Wades(x) ⊕ ¬Heron(x))",
        "¬¬∀x (Wades(x) → Heron(x))",
    ],
)
def test_no_spelling_of_a_converse_is_a_link(link):
    reply = {"formulas": ["∀x (Heron(x) → Wades(x))", "Wades(kit)", "Heron(kit)"], "links": [link]}
    sentences = ["All herons wade.", "Kit wades.", "Kit is a heron."]
    assert run(sentences, Script(HERONS, translate=[reply]), grammar=False).verdict == "fallacy"


@pytest.mark.parametrize(("side", "argues"), [("as it turns out", False), ("as he is grey", True)])
def test_the_model_says_whether_a_sentence_with_as_is_a_step(side, argues):
    rule = "∀x (Heron(x) → Wades(x))"
    whole = quoting("Kit is a heron", "All herons wade", "Kit wades", formulas=["Heron(kit)", rule, "Wades(kit)"])
    step = {"formulas": ["Other(kit)", rule, "Heron(kit)"]}
    sentence = quoting("he is grey", "Kit is a heron", formulas=["Other(kit)", "Heron(kit)"]) if argues else {}
    script = Script(HERONS, translate=[whole, step, sentence])
    result = check(f"Kit is a heron, {side}. All herons wade. So Kit wades.", model=script.lm, samples=1)
    assert (result.verdict, [each.text for each in result.failed_steps]) == ("valid", ["Kit is a heron."] * argues)
    assert script.inputs("translate")[2]["text"] == f"Kit is a heron, {side}."


def test_no_model_excuses_a_step_with_because():
    rule = "∀x (Heron(x) → Wades(x))"
    whole = quoting("Kit is a heron", "All herons wade", "Kit wades", formulas=["Heron(kit)", rule, "Wades(kit)"])
    script = Script(HERONS, translate=[whole, {"formulas": ["Other(kit)", rule, "Heron(kit)"]}, {}])
    result = check("Kit is a heron because he is grey. All herons wade. So Kit wades.", model=script.lm, samples=1)
    assert (result.verdict, result.passed) == ("valid", False)


DIVERS = {"Diver(x)": "x is a diver", "Dives(x)": "x dives", "Swims(x)": "x swims", "Says(x, p)": "x says p"}


def diving(second):
    return [{"formulas": ["∀x (Diver(x) → Swims(x))", second, "Swims(pia)"], "types": ["Diver(pia)"]}]


def test_the_premise_from_which_a_type_is_judged_is_part_of_the_proof_and_is_read_back():
    result = run(["Every diver swims.", "Pia dives.", "Pia swims."], Script(DIVERS, translate=diving("Dives(pia)")))
    assert (result.verdict, result.proof.premises, result.warnings) == ("valid", [0, 1], [])
    reviews = [{"reading_says": each} for each in ("same", "other", "same")]
    script = Script(DIVERS, translate=diving("Dives(pia)"), audit_proof=[{"reviews": reviews}])
    assert run(["Every diver swims.", "Pia never dives.", "Pia swims."], script, grammar=False).verdict == "undecided"


def test_the_judge_of_a_type_is_not_shown_what_is_only_reported():
    script = Script(DIVERS, translate=diving("Says(ugo, Diver(pia))"), judge=[{"holds": False}])
    run(["Every diver swims.", "Ugo says that Pia is a diver.", "Pia swims."], script, grammar=False)
    assert [each["given"] for each in script.inputs("judge")] == ["X is anything."]
