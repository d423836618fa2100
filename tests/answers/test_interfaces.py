"""The reward, the command line, files, and the guide's examples."""

import asyncio
import csv
import json
import re
from pathlib import Path

import dspy
import pytest
from dspy.utils import DummyLM

from nl2fol import Checker, InputError

CHECKER = Checker(llm="never")
HERONS = "All herons wade. Kit is a heron. Does Kit wade?"
PENS = "I have 3 boxes of 12 pens. How many is that?"
FERRY = "The ferry sails on Fridays. A ticket costs £14."


@pytest.mark.parametrize(
    ("question", "answer", "score"),
    [
        (HERONS, "Kit wades.", 1),
        (HERONS, "Kit is a heron, so Kit wades.", 1),
        (HERONS, "Kit wades. Kit wades. Kit is rich.", 0.5),
        (HERONS, "Kit wades. Kit is not a heron.", 0.25),
        (HERONS, "Kit is a heron. All herons wade.", 0),
        (HERONS, "Kit is a swan. All swans sing. So Kit sings.", 0),
        (HERONS, "Hope that helps!", 0),
        (HERONS, "", 0),
        (PENS, "3 × 12 = 36", 0.5),
        (PENS, "3 × 12 = 38", 0),
        (PENS, "81 + 19 = 100", 0),
        (PENS, "1 + 1 = 2. 2 + 2 = 4.", 0),
        (PENS, "3 × 12 = 36. 36 × 2 = 72.", 0.5),
        (None, "All pigs fly. Babe is a pig. Does Babe fly?\nBabe flies.", 0),
        (None, "All herons wade. Kit is a heron. So Kit wades.", 0),
    ],
)
def test_the_score(question, answer, score):
    assert CHECKER.score(answer, question=question) == score


def test_the_graded_reward_takes_its_sources_from_the_inputs():
    reward, prediction = CHECKER.graded_reward("answer", question="query"), dspy.Prediction(answer="Kit wades.")
    assert reward({"query": HERONS}, prediction) == reward(dspy.Example(query=HERONS), prediction, None) == 1
    with pytest.raises(InputError, match="neither “query” nor “context”"):
        reward({"question": HERONS}, prediction)


def test_a_result_is_true_if_it_passed():
    assert [bool(CHECKER.prove(["P & R"], each)) for each in "PQ"] == [True, False]


def test_the_async_forms():
    assert asyncio.run(CHECKER.aguard("Kit wades.", question=HERONS)) is None
    assert asyncio.run(CHECKER.acheck_steps("Kit is not a heron.", question=HERONS))[0].result.refuted
    with pytest.raises(InputError, match="'proof' or 'no_fault'"):
        CHECKER.guard("Kit wades.", require="some")


def test_the_command_shows_the_passage(agent):
    Path("ferry.md").write_text(FERRY, "utf-8")
    status, output, _ = agent(
        "run", "A ticket is £14.", "--context", "Otters dive.", "--context", "ferry.md", "--strict"
    )
    assert (status, "It rests on passage 2: “A ticket costs £14.”" in output) == (0, True)
    assert agent("run", "A ticket is £14. Bring cash.", "--context", "ferry.md", "--strict")[0] == 1
    status, _, errors = agent("run", "A ticket is £14.", "--context", "fery.md")
    assert (status, "Cannot read fery.md" in errors) == (2, True)


def test_the_columns_of_a_file(agent):
    rows = [["Question", "Context", "Answer"], ["How much?", FERRY, "A ticket is £14."], [PENS, "", "3 x 12 = 38"]]
    with Path("rows.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(rows)
    assert agent("run", "--file", "rows.csv", "--output", "out.csv")[0] == 0
    with Path("out.csv").open(encoding="utf-8-sig") as file:
        found = [
            (each["nl2fol_verdict"], each["nl2fol_sources"], each["nl2fol_reason"]) for each in csv.DictReader(file)
        ]
    assert found == [("valid", "A ticket costs £14.", ""), ("fallacy", "", "3 x 12 is 36, not 38.")]


def test_the_changed_solutions_are_scored_by_their_step(agent):
    row = {"question": PENS, "text": "I have 3 boxes.\nThat is 3*12=36 pens.\nThe answer is 36.", "label": "sound"}
    Path("gsm8k").mkdir()
    Path("gsm8k/dev.jsonl").write_text(json.dumps(row), "utf-8")
    status, output, _ = agent("eval", "gsm8k-changed", "--data", ".", "--llm", "never", "--no-baselines")
    assert (status, bool(re.search(r"Claim found\W+100", output))) == (0, True)


def test_the_examples_in_the_guide_run():
    page, names = (Path(__file__).parents[2] / "docs" / "answers.md").read_text("utf-8"), {}
    replies = []
    for example in re.findall(r"```python\n(.*?)```", page, re.DOTALL):
        with dspy.context(lm=DummyLM([{"answer": "A ticket is £41."}, {"answer": "A ticket is £14."}])):
            exec(example, names)
        replies += [names.pop("reply").answer] if "reply" in names else []
    assert replies == ["A ticket is £14."] * 2
    names["test_the_bots_sum"]()
    graded = names["get_assert"]("A ticket is £14.", {"vars": {"context": FERRY}})
    assert graded == {"pass": True, "score": 1, "reason": "Proved."}
