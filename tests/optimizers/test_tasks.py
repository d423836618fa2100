"""Each module is compiled on labels of its own. The models are scripted, and do better only once they see demos."""

import json
import random

import dspy
import pytest
from dspy.lm15 import Message, Response, Usage

from nl2fol import InputError, Policy
from nl2fol.models.connection import connect
from nl2fol.models.ledger import Ledger
from nl2fol.models.program import default_prompts
from nl2fol.optimizers.compiling.choosing import Request, choose_tasks
from nl2fol.optimizers.compiling.comparison import Comparison
from nl2fol.optimizers.compiling.labels import Labels
from nl2fol.optimizers.compiling.seeds import verified_findings
from nl2fol.optimizers.compiling.splits import Sizes, Splits, split
from nl2fol.optimizers.compiling.tasks.diagnoses import Diagnosing
from nl2fol.optimizers.compiling.tasks.links import Judging, labelled_links
from nl2fol.optimizers.compiling.tasks.repairs import Repairing, planted_faults
from nl2fol.optimizers.compiling.tasks.verdicts import EndToEnd
from nl2fol.optimizers.data import loaders
from nl2fol.optimizers.data.rows import Row, plain_text
from nl2fol.optimizers.data.suites import Files
from nl2fol.pipeline.plan import Plan
from nl2fol.runtime.options import Options
from nl2fol.runtime.store import Store
from tests.support.compiling import job_for
from tests.support.provider import Provider
from tests.support.pupil import ROWS
from tests.support.scripted import Script

SIZES = Sizes(train=6, validation=6, held_out=10)
NAMES = "Ada Ben Cleo Dan Eva Finn Gus Hal Ivy Jo Karl Lena".split()  # noqa: SIM905
TYPED = [
    Row(text=text.format(name), label="fallacy", source="own", fallacy_type=kind, assessment="fallacious", group=name)
    for name in NAMES
    for kind, text in [("ad hominem", "{} is a clown, so that plan is bad."), ("ad populum", "All like {}, so vote.")]
]
LINKS = {(each.given, each.then): each.holds for each in labelled_links()}


class Learner:
    """`reply(inputs, demos)` is its answer. Each demo is a pair of inputs and outputs."""

    def __init__(self, reply):
        self.reply, self.lm = reply, dspy.LM("scripted", engine=self, cache=False, num_retries=0)

    def __deepcopy__(self, memo):
        return self

    def answer(self, system, question, demos=()):
        shown = list(map(json.loads, demos))
        found = self.reply(json.loads(question), list(zip(shown[::2], shown[1::2], strict=True)))
        return Script().answer(system, question) if found is None else json.dumps(found)

    def complete(self, request):
        *demos, question = (each.text for each in request.messages)
        return Response(None, request.model, Message.assistant(self.answer("", question, demos)), "stop", Usage())


def compiled(job, path):
    return job.run(Ledger(Store(path / "calls")), None, None, lambda *_: None)


def every(splits):
    return [row for part in vars(splits).values() for row in part]


def like_the_nearest_demo(inputs, demos):
    def shared(demo):
        return len(set(demo[0]["text"].split()) & set(inputs["text"].split()))

    return max(demos, key=shared)[1] if demos and set(inputs) == {"text"} else None


def test_a_small_models_diagnosis_gains_from_labelled_demos(tmp_path):
    job = job_for(Learner(like_the_nearest_demo).lm, Diagnosing, split(TYPED, SIZES, 0), trust="small")
    program, outcome = compiled(job, tmp_path)
    assert (outcome.modules[0].accuracy.before, outcome.modules[0].accuracy.after, outcome.is_a_gain) == (0, 1, True)
    assert {each["fallacy"] for each in program.steps["name_fallacy"].demos} == {"personal attack", "bandwagon"}
    assert not any(row.text in program.model_dump_json() for row in job.tasks[0].splits.held_out)


def test_a_strong_models_diagnosis_gets_its_inputs_and_a_teachers_demos(tmp_path):
    def knows(inputs, _):
        assert inputs["finding"]
        assert "none" in inputs["shortlist"]
        hidden = {"premise": "One gives the other.", "formula": " → ".join(f"({each})" for each in inputs["formulas"])}
        return hidden | {"fallacy": "ad hominem" if "clown" in inputs["text"] else "ad populum"}

    student = Learner(lambda inputs, demos: knows(inputs, demos) if demos else None)
    job = job_for(student.lm, Diagnosing, split(TYPED, Sizes(2, 2, 6), 0), teacher=Learner(knows).lm)
    program, outcome = compiled(job, tmp_path)
    assert (outcome.is_a_gain, len(program.steps["diagnose"].demos)) == (True, 1)


@pytest.mark.parametrize(("is_rash", "is_kept"), [(False, True), (True, False)])
def test_a_judge_that_grants_more_false_links_is_not_kept(is_rash, is_kept, tmp_path):
    splits = split(labelled_links(), SIZES, 0)
    tempting = next((each.given, each.then) for each in splits.held_out if not each.holds)

    def judge(inputs, demos):
        link = inputs["given"], inputs["then"]
        return {"holds": bool(demos) and (LINKS[link] or (is_rash and link == tempting))}

    program, outcome = compiled(job_for(Learner(judge).lm, Judging, splits), tmp_path)
    [scores] = outcome.modules
    assert (scores.accuracy.after > scores.accuracy.before, scores.harms) == (True, (0, is_rash))
    assert (outcome.is_a_gain, bool(program.steps["judge"].demos)) == (is_kept, is_kept)


def test_repair_is_scored_on_planted_faults(tmp_path):
    faults = list(planted_faults(verified_findings(ROWS[:16]), random.Random(0)))
    right = {tuple(each.draft.formulas): each.formulas for each in faults}
    assert all(list(wrong) != formulas for wrong, formulas in right.items())

    def repair(inputs, demos):
        assert inputs["problems"]
        return {"formulas": right[tuple(inputs["attempt"])] if demos else inputs["attempt"]}

    _, outcome = compiled(job_for(Learner(repair).lm, Repairing, split(faults, SIZES, 0)), tmp_path)
    assert (outcome.modules[0].accuracy.before, outcome.modules[0].accuracy.after, outcome.is_a_gain) == (0, 1, True)


def test_repair_gets_the_demos_that_are_asked_for_from_arguments_that_are_not_scored():
    plan = Plan.of(Options(), connect(Script().lm))
    [task], _ = choose_tasks(plan, Request("starter", Sizes(2, 2, 4), 0, ["repair"]), {})
    demos = task.seeds(5, random.Random(0))["repair"]
    scored = [each.right.argument.sentences for each in (*task.splits.validation, *task.splits.held_out)]
    assert (len(demos), any(each["sentences"] in scored for each in demos)) == (5, False)


def test_a_modules_gain_is_none_if_the_whole_then_passes_a_fallacy(tmp_path):
    row = Row(premises=["Pia swims."], conclusion="Pia dives.", label="fallacy", source="own")
    glosses = {"Swims(x)": "x swims", "Dives(x)": "x dives", "pia": "Pia"}
    written = {"formulas": ["Swims(pia)", "Dives(pia)"], "links": ["∀x (Swims(x) → Dives(x))"]}

    def reply(inputs, demos):
        if "given" in inputs:
            return {"holds": bool(demos) and LINKS.get((inputs["given"], inputs["then"]), True)}
        return json.loads(Script(glosses, translate=[written]).answer("", json.dumps(inputs)))

    def whole(plan):
        return EndToEnd(plan, Splits([], [], [row]))

    job = job_for(Learner(reply).lm, Judging, split(labelled_links(), SIZES, 0), test=whole, grammar=False)
    _, outcome = compiled(job, tmp_path)
    assert (outcome.modules[0].is_a_gain, outcome.end_to_end.harms, outcome.is_a_gain) == (True, (0, 1), False)


def test_logics_held_out_rows_are_from_dev_and_none_of_them_is_taught(tmp_path):
    def table(rows):
        return "source_article,updated_label\n" + "".join(f'"{row.text}",{row.fallacy_type}\n' for row in rows)

    (tmp_path / "edu_train.csv").write_text(table(TYPED[:20]))
    (tmp_path / "edu_dev.csv").write_text(table(TYPED[16:]).replace(", so", " - SO"))
    for name in ("entailments", "fallacies"):
        (tmp_path / f"nli_{name}_dev.csv").write_text("sentence1,sentence\nA,A pug naps. So a dog naps.\n")
    types = Labels.of_logic(Files(tmp_path, train=True), Sizes(4, 4, 8), 0).types
    assert types.summary["held_out"]["logic"] == 7
    assert [row.is_sound for row in types.held_out].count(True) == 1
    dev = {row.text for row in TYPED[16:]}
    assert {row.text.replace(" - SO", ", so") for row in types.held_out if row.fallacy_type} <= dev
    assert dev.isdisjoint(row.text for row in (*types.train, *types.validation, *types.spare))


@pytest.mark.parametrize(
    ("header", "labels", "expected"),
    [
        ("text,label", ["Strawman", "Hasty generalization", "none"], "extension, generalization, none"),
        ("Text,Fallacy", ["slippery-slope", "AD HOMINEM", "No fallacy"], "generalization, hominem, none"),
        ("text,label", ["fallacy", "Uncertain", "fallacious"], "fallacy, fallacy, fallacious"),
        ("text,label,type", ["reasonable,authority", "fallacy,post hoc", "fallacy,odd"], "none, causality, fallacy"),
        ("text,label,type", ["fallacious,red herring", "reasonable,", "valid,none"], "relevance, none, valid"),
    ],
)
def test_a_users_fallacies_are_read_by_any_usual_name(header, labels, expected, tmp_path):
    (path := tmp_path / "rows.csv").write_text("\n".join([header, *(f"A text.,{each}" for each in labels)]))
    assert [row.expected.split()[-1] for row in loaders.labelled(path)] == expected.split(", ")


@pytest.mark.parametrize(
    ("rows", "trust", "modules"),
    [
        (TYPED, "small", ["diagnose"]),
        (ROWS, "small", ["judge"]),
        ([*ROWS, *TYPED], "strong", ["diagnose", "translate"]),
    ],
)
def test_a_users_rows_choose_the_modules(rows, trust, modules, tmp_path):
    lines = (json.dumps({"post": row.text, "label": row.expected}) for row in rows)
    (path := tmp_path / "rows.jsonl").write_text("\n".join(lines))
    plan, sizes = Plan.of(Options(trust=trust), connect(Script().lm)), Sizes(20, 20, 20)
    tasks, test = choose_tasks(plan, Request(str(path), sizes, 0, column="post"), {})
    assert [task.name for task in tasks] == modules
    assert {row.source for row in test.splits.held_out} == {"own"}
    if rows is ROWS:
        assert len(test.splits.held_out) == len(rows)
        with pytest.raises(InputError, match="needs rows whose label is the name of a fallacy"):
            choose_tasks(plan, Request(str(path), sizes, 0, ["diagnose"], column="post"), {})


def test_valid_rows_and_named_fallacies_teach_both_modules_both_answers():
    valid = [row for row in ROWS if row.label == "valid"]
    labels = Labels.of_own([*valid, *TYPED], Sizes(20, 20, 20), 0)
    assert {row.expected for row in every(labels.verdicts)} == {"valid", "fallacy"}
    assert {row.expected for row in every(labels.types)} == {"none", "ad hominem", "ad populum"}
    assert {row.text for row in labels.types.held_out}.isdisjoint(row.text for row in labels.verdicts.train)
    with pytest.raises(InputError, match="Add invalid arguments"):
        Labels.of_own(valid, SIZES, 0)


def test_an_assessment_is_not_taken_for_a_verdict():
    rows = [row.model_copy(update={"fallacy_type": None}) for row in TYPED]
    with pytest.raises(InputError, match="needs that name"):
        Labels.of_own(rows, SIZES, 0)


def test_a_large_file_loses_none_of_its_few_named_fallacies():
    others = [Row(text=f"Text {n}.", label="fallacy", source="own", assessment="fallacious") for n in range(500)]
    assert len(every(Labels.of_own([*others, *TYPED], Sizes(30, 30, 30), 0).types)) == len(TYPED)


def test_no_shipped_demo_is_scored():
    plan = Plan.of(Options(trust="small"), connect(Script().lm))
    start = default_prompts("local/HuggingFaceTB/SmolLM3-3B", is_strong=False)
    [task], _ = choose_tasks(plan, Request("starter", Sizes(2, 20, 2000), 1, ["diagnose"]), start)
    scored = {plain_text(row) for row in task.splits.held_out}
    assert len(scored) > 300
    assert scored.isdisjoint(demo["text"] for demo in start["name_fallacy"].demos)


@pytest.mark.parametrize(("better", "worse", "is_higher"), [(2, 0, False), (4, 0, False), (5, 0, True), (5, 3, False)])
def test_a_few_flips_are_no_gain(better, worse, is_higher):
    assert Comparison.of([(0, 1)] * better + [(1, 0)] * worse).is_higher is is_higher


def test_a_small_judge_that_is_compiled_for_a_policy_is_tested_for_false_links(kayak_file, tmp_path):
    cases = (f"I am {years}.,You can hire a kayak.,contradicted" for years in range(1, 14))
    (path := tmp_path / "cases.csv").write_text("\n".join(["facts,answer,label", *cases]))
    plan = Plan.of(Options(trust="small"), connect(Script().lm))
    [task], test = choose_tasks(plan, Request(str(path), SIZES, 0, policy=kayak_file), {})
    assert (test.harm, len(test.splits.held_out)) == ("False links", 10)
    assert set(task.links).isdisjoint(test.splits.held_out)


def test_a_policys_cases_compile_its_steps(agent, kayak_file, tmp_path):
    book = Policy(kayak_file).rulebook
    age, hire = (next(each.name for each in book.variables if word in each.description) for word in ("old", "hire"))
    cases = (f"{who} {years}.,You can hire a kayak.,contradicted" for years in range(1, 14) for who in ("I am", "I'm"))
    (tmp_path / "cases.csv").write_text("\n".join(["facts,answer,label", *cases]))

    def read(inputs, demos):
        if "readings" in inputs:
            return {"unfaithful": []}
        if "answer" in inputs:
            return {"claims": [{"quote": inputs["answer"], "formula": hire}]}
        years = int(inputs["account"].split()[-1][:-1])
        return {
            "facts": [{"quote": inputs["account"], "formula": f"{age} = {years}"}] if demos or years % 4 == 0 else []
        }

    with Provider(Learner(read)) as server:
        model = ["--model", "m", "--api-base", server.url]
        assert "--policy" in agent("optimize", "--rows", "cases.csv", *model)[2]
        status, out, _ = agent("optimize", "--rows", "cases.csv", "--policy", kayak_file, *model)
        assert (status, "give agent policy check the same" in out) == (0, True), out
        tested = [
            agent("policy", "test", kayak_file, "cases.csv", *model, *each)
            for each in ([], ["--program", "program.json"])
        ]
    assert [status for status, *_ in tested] == [1, 0]
