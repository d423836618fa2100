"""Generated input, changes that should not matter, and a machine that fails."""

import random
import re
import signal
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

import pytest

from nl2fol import Checker, ModelError
from nl2fol.models import dependency_parser
from nl2fol.models.downloads import hub_folder
from nl2fol.optimizers.data.loaders import starter

ROOT = Path(__file__).parents[1]
REFERS_BACK = re.compile(r"\b(?:he|she|it|they|him|her|them|his|its|their|too|one|so)\b", re.IGNORECASE)
ARGUMENTS = [
    "NAME1 admires every poet. NAME2 is a poet. So NAME1 admires NAME2.",
    "NAME1 admires every poet. NAME2 is a poet. So NAME2 admires NAME1.",
    "If NAME1 sings, NAME2 dances. NAME2 does not dance. So NAME1 does not sing.",
    "Everyone who rows is fit. NAME1 rows. So NAME1 is fit.",
    "NAME1 or NAME2 paid. NAME1 paid. So NAME2 did not pay.",
]
NAMES = [("Ann", "Bo"), ("Xiu Ying", "Oluwaseun"), ("Dr. Núñez", "Jean-Luc"), ("Will", "Rose"), ("Sue", "May")]


def test_generated_input_neither_crashes_nor_hangs():
    run = subprocess.run([sys.executable, "-m", "tests.support.fuzzing", "0", "5"], capture_output=True, cwd=ROOT)
    assert (run.returncode, run.stdout.decode()) == (0, "")


def test_the_order_of_the_premises_does_not_matter():
    checker = Checker(llm="never", explain=False)
    rows = [row for row in starter() if len(row.premises) > 1 and not REFERS_BACK.search(" ".join(row.premises))]
    for row in random.Random(0).sample(rows, 25):
        one, other = (checker.check(premises=row.premises[::step], conclusion=row.conclusion) for step in (1, -1))
        assert (one.verdict, one.refuted) == (other.verdict, other.refuted), row.text


@pytest.mark.parametrize("text", ARGUMENTS)
def test_the_names_of_the_people_do_not_matter(text):
    checker = Checker(llm="never", explain=False)
    verdicts = {pair: checker.check(text.replace("NAME1", pair[0]).replace("NAME2", pair[1])).verdict for pair in NAMES}
    assert set(verdicts.values()) in ({"valid"}, {"fallacy"}), verdicts


def test_with_the_models_on_disk_no_connection_is_opened():
    program = """
import sys
attempts = []
sys.addaudithook(lambda event, details: event in ("socket.connect", "socket.getaddrinfo") and attempts.append(details))
from nl2fol import check
assert check("Every dog barks. Rex is a poodle. So Rex barks.").passed
small = "local/HuggingFaceTB/SmolLM2-135M-Instruct"
assert check("Rex barks. So Rex sleeps.", model=small, llm="always", rounds=0).usage.calls
print(attempts)
"""
    runs = (subprocess.run([sys.executable, "-c", program], capture_output=True, text=True) for _ in range(2))
    assert any(run.stdout == "[]\n" for run in runs)  # The first may have had to fetch a model.


@pytest.mark.parametrize("fault", [ConnectionResetError(), OSError(28, "No space left on device"), KeyboardInterrupt()])
def test_after_a_broken_download_the_same_call_succeeds(fault, tmp_path, monkeypatch):
    def broken(*_, **__):
        raise fault

    monkeypatch.setenv("NL2FOL_CACHE", str(tmp_path))
    with monkeypatch.context() as patched:
        patched.setattr("huggingface_hub.hf_hub_download", broken)
        patched.setattr("rattler.package_streaming.download_and_extract", broken)
        for fetch in (
            lambda: hub_folder("sentence-transformers/all-MiniLM-L6-v2"),
            dependency_parser.language.__wrapped__,
        ):
            with pytest.raises((ModelError, KeyboardInterrupt)):
                fetch()
    assert all(path.suffix == ".lock" for path in tmp_path.glob("*/*"))
    assert (hub_folder("sentence-transformers/all-MiniLM-L6-v2") / "config.json").is_file()


@pytest.mark.parametrize("fault", ["Ctrl-C", "full disk"])
def test_after_a_fault_the_same_command_finishes_the_file(fault, tmp_path):
    rows = (f"Boat {n} leaks and rolls. So boat {n} leaks." for n in range(40))
    (tmp_path / "in.csv").write_text("\n".join(["text", *rows]))
    command = [sys.executable, "-m", "nl2fol", "run", "--file", "in.csv", "--output", "out.jsonl"]
    limited = ["bash", "-c", 'ulimit -f 24; exec "$@"', "-", *command] if fault == "full disk" else command
    heed_interrupts = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)  # A shell's background job ignores them.
    first = subprocess.Popen(limited, cwd=tmp_path, stderr=subprocess.PIPE, text=True, preexec_fn=heed_interrupts)
    if fault == "Ctrl-C":
        output = tmp_path / "out.jsonl"
        while first.poll() is None and not (output.exists() and output.stat().st_size):
            time.sleep(0.01)
        first.send_signal(signal.SIGINT)
    assert "Traceback" not in first.communicate()[1]
    assert first.returncode in ((130,) if fault == "Ctrl-C" else (2, 3))
    assert subprocess.run(command, cwd=tmp_path).returncode == 0
    assert len((tmp_path / "out.jsonl").read_text().splitlines()) == 40
