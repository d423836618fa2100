import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest

from nl2fol import check, prove
from nl2fol.solver import entails, time_limit, workers
from tests.support.formulas import problem

# Never returns, and never lets go of the GIL.
STUCK = partial(eval, "sum(__import__('itertools').repeat(0))")


def seconds_and_result(work, *arguments, **options):
    start = time.monotonic()
    result = work(*arguments, **options)
    return time.monotonic() - start, result


def test_work_that_holds_the_gil_is_ended_and_the_next_question_is_answered():
    with pytest.raises(TimeoutError):
        workers.run_within(0.2, STUCK)
    assert prove(["P"], "P | Q").verdict == "valid"


def test_one_worker_serves_many_questions_and_is_replaced_if_it_dies():
    (worker,) = {workers.run_within(5, os.getpid) for _ in range(20)}
    assert worker != os.getpid()
    os.kill(worker, signal.SIGKILL)
    time.sleep(0.2)
    assert workers.run_within(5, os.getpid) != worker


def test_an_error_in_the_worker_reaches_the_caller():
    with pytest.raises(ValueError, match="heron"):
        workers.run_within(5, partial(int, "heron"))


def test_each_thread_gets_its_own_answer():
    with ThreadPoolExecutor(8) as threads:
        assert list(threads.map(lambda n: workers.run_within(5, partial(abs, -n)), range(200))) == list(range(200))


def test_a_host_that_forks_and_has_no_main_guard(tmp_path):
    (tmp_path / "host.py").write_text(
        """
import multiprocessing
from nl2fol import prove

def verdict(n):
    return prove([f"P{n % 2}"], "P0 | Q").verdict

print(verdict(0))
with multiprocessing.get_context("fork").Pool(3) as pool:
    print(pool.map(verdict, range(30)) == ["valid", "fallacy"] * 15)
print(verdict(1))
"""
    )
    run = subprocess.run([sys.executable, "-W", "error", "host.py"], cwd=tmp_path, capture_output=True, timeout=60)
    assert run.stdout.split() == [b"valid", b"True", b"fallacy"]


def test_a_host_with_no_interpreter_to_start_solves_in_its_own_process():
    program = "import sys, nl2fol; sys.executable = '/bin/false'; print(nl2fol.prove(['P'], 'P | Q').verdict)"
    run = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert (run.stdout, "may outrun its time" in run.stderr) == ("valid\n", True)


def test_small_questions_share_an_allowance():
    posed = problem(["P"], "P | Q")
    with time_limit(0.05):
        answers = [entails(posed.premises, posed.conclusion) for _ in range(500)]
    assert answers[-1] is None
    assert entails(posed.premises, posed.conclusion) is True


def test_a_long_chain_and_its_explanation_end_in_time():
    chain = [f"∀x (P{n}(x) → P{n + 1}(x))" for n in range(600)]
    seconds, result = seconds_and_result(prove, [*chain, "P0(a)"], "Q(a)", solver_timeout=3)
    assert (result.verdict, seconds < 12) == ("fallacy", True)


def test_a_count_beside_an_order_ends_in_time():
    check("Kit is a poodle. So Kit is a dog.")
    text = (
        "There are exactly four boats in the race, leaving one at a time: Ada, Bea, Cleo and Dot. "
        "Ada leaves before Bea. Cleo leaves after Bea. Dot leaves before Ada. "
        "Dot is before Ada and Ada is before Bea, so Dot is before Bea."
    )
    assert seconds_and_result(check, text, solver_timeout=1)[0] < 20


def test_a_sentence_of_many_lists_is_not_spelled_out():
    lists = (
        "Ann, Bo, Cy, Di and Ed sold pears, plums, figs, limes or dates to Flo, Gus, Hal, Ivy and Jo "
        "in Rome, Oslo, Lima, Kyiv or Bern."
    )
    result = check(premises=[lists], conclusion="Ann sold pears to Flo.", assumptions=False)
    assert result.verdict == "undecided"
    assert "too many coordinations" in result.reason
