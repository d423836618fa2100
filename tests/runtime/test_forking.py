import subprocess
import sys

HOST = """
import os, sys, threading
from nl2fol import Checker, ModelError, check
from nl2fol.runtime.watching import Watcher

def in_a_child(work):
    if not os.fork():
        try:
            print(work().verdict, flush=True)
        except ModelError as error:
            print(error, flush=True)
        sys.exit()
    assert os.wait()[1] == 0

check("Kit is a poodle. So Kit is a dog.")
in_a_child(lambda: check("Bo is a trout. So Bo is a fish."))

is_checking, may_go_on = threading.Event(), threading.Event()
watcher = Watcher(lambda _: (is_checking.set(), may_go_on.wait()))
thread = threading.Thread(target=watcher.run, args=(lambda: check("Al sings. So Al hums."),))
thread.start()
is_checking.wait()
in_a_child(lambda: check("Cy is a trout. So Cy is a fish."))
may_go_on.set()
thread.join()

local = Checker("local/HuggingFaceTB/SmolLM2-135M-Instruct", llm="always", rounds=0)
local.check("It snows. So it hails.")
in_a_child(lambda: local.check("It rains. So it hails."))
"""


def test_a_forked_child_checks_or_says_at_once_why_it_cannot(monkeypatch):
    monkeypatch.setenv("OMP_NUM_THREADS", "2")
    run = subprocess.run([sys.executable, "-c", HOST], capture_output=True, text=True, timeout=200)
    idle, busy, embedded = run.stdout.splitlines()
    assert (run.returncode, idle) == (0, "valid")
    assert "another thread was checking" in busy
    assert "embedded model was loaded" in embedded
