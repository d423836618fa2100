import asyncio
import logging
import re
import subprocess
import sys
import time
from itertools import cycle, islice
from pathlib import Path

import dspy
import pytest
from dspy.clients.base_lm import GLOBAL_HISTORY
from dspy.utils import DummyLM

from nl2fol import Checker, InputError, prove
from tests.support.scripted import Script

VALID = "All herons wade. Kit is a heron. So Kit wades."
INVALID = "All herons wade. Kit wades. So Kit is a heron."
MIXED = [
    VALID,
    INVALID,
    "Every dog barks. Kit is a poodle. So Kit barks.",
    "No crow swims. Kit is a crow. So Kit swims.",
    "Kit sings. Kit does not sing. So Kit wades.",
    "Kit sings and Bo dances.",
    "Kit rows or Bo rows. Kit does not row. So Bo rows.",
    "",
]


def comparable(outcome):
    return str(outcome) if isinstance(outcome, InputError) else outcome.model_dump(exclude={"usage"})


def test_200_mixed_checks_on_8_threads_equal_the_sequential_results():
    distinct = [text.replace("Kit", name) for name in ("Kit", "Ada", "Omar") for text in MIXED]
    checker = Checker()
    expected = [comparable(outcome) for outcome in checker.batch(distinct, workers=1)]
    found = [comparable(outcome) for outcome in checker.batch(islice(cycle(distinct), 200), workers=8)]
    assert found == list(islice(cycle(expected), 200))
    assert len({each["verdict"] for each in expected if isinstance(each, dict)}) == 5


def test_a_hard_formula_does_not_freeze_the_event_loop():
    holes = range(13)
    seated = " & ".join(f"({' | '.join(f'P{bird}_{hole}' for hole in holes)})" for bird in range(14))
    apart = [
        " & ".join(f"~(P{one}_{hole} & P{other}_{hole})" for one in range(14) for other in range(one)) for hole in holes
    ]

    async def longest_pause():
        work, pause = asyncio.create_task(asyncio.to_thread(prove, [seated, *apart], "Q", solver_timeout=3)), 0
        while not work.done():
            start = time.monotonic()
            await asyncio.sleep(0.01)
            pause = max(pause, time.monotonic() - start)
        return work.result().verdict, pause

    verdict, pause = asyncio.run(longest_pause())
    assert verdict == "undecided"
    assert pause < 2


def test_it_leaves_the_hosts_dspy_and_logging_alone(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    script, hosts = Script({"Snows": "it snows"}, formulate=[["Snows", "Snows"]]), Script()

    def state():
        return dict(dspy.settings.config), len(GLOBAL_HISTORY), len(dspy.settings.trace), logging.root.handlers[:]

    with dspy.context(lm=hosts.lm):
        before = state()
        Checker(script.lm, llm="always").check(premises=["It snows."], conclusion="It snows.")
        Checker().check(INVALID)
        assert state() == before
    assert (bool(script.asked), hosts.asked, list(tmp_path.iterdir())) == (True, [], [])


def test_it_prints_nothing(tmp_path):
    program = f"from nl2fol import check; assert check({MIXED[2]!r}).passed"
    run = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, cwd=tmp_path)
    assert (run.returncode, run.stdout, run.stderr) == (0, "", "")


@pytest.mark.parametrize(
    ("text", "feedback"),
    [
        (INVALID, "Kit is not a heron"),
        ("Kit wades. So Kit wades.", "circular"),
        ("Kit sings. Kit does not sing. So Kit wades.", "cannot all be true"),
        ("Is Kit a heron?", "could not be checked"),
        ("", "empty"),
    ],
)
def test_the_guard_says_why_it_refuses(text, feedback):
    assert feedback in Checker().guard(text)


def test_the_examples_in_the_docs_run():
    """Each example's host gets its own scripted LM, whose first attempt is a fallacy."""
    attempts = [{"argument": INVALID}, {"argument": VALID}]
    acting = [
        {"next_thought": "Go on.", "tool_calls": {"tool_calls": [{"name": name, "args": {field: VALID}}]}}
        for name, field in [("check_argument", "text"), ("submit", "argument")]
    ]
    page = (Path(__file__).parents[1] / "docs" / "library.md").read_text("utf-8")
    names, hosted = {}, 0
    for example in re.findall(r"```python\n(.*?)```", page, re.DOTALL):
        with dspy.context(lm=DummyLM(acting if "ReAct" in example else attempts) if "answer" in example else None):
            exec(example, names)
        if answer := names.pop("answer", None):
            hosted += 1
            assert answer.argument == VALID
            assert "ReAct" not in example or "Valid: the conclusion" in str(answer)
    assert hosted == 3
