"""The manual's examples. Those for the library are in test_library.py."""

import doctest
import re
import shlex
import subprocess
from importlib import import_module
from pathlib import Path

import pytest

from nl2fol import check

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md"))]
BLOCKS = [
    pytest.param(block, id=f"{page.stem}-{number}")
    for page in PAGES
    for number, block in enumerate(re.findall(r"```sh\n(.*?)```", page.read_text("utf-8"), re.DOTALL))
    if "agent " in block
]
FILES = {
    "claims.csv": "Id,Argument\n1,Kit wades and swims. So Kit wades.\n",
    "notes.txt": "Every otter swims.\n",
}
# These would run for minutes, or need a key or a download, so only their flags are checked.
LONG = re.compile(r"agent (?:finetune|train-types|eval (?!starter$))|DIR|openai/|--translator")
SHORTER = {
    "eval": ["--limit", "4"],
    "optimize": ["--train", "6", "--validation", "4", "--held-out", "4", "--demos", "1"],
}
SMALL = "HuggingFaceTB/SmolLM2-135M-Instruct"


@pytest.mark.parametrize("block", BLOCKS)
def test_each_command_runs(block, agent, monkeypatch):
    monkeypatch.setattr("nl2fol.models.local.engine.DEFAULT_MODEL", SMALL)
    Path("docs").symlink_to(ROOT / "docs")
    for name, content in FILES.items():
        Path(name).write_text(content)
    for line in block.replace("\\\n", "").splitlines():
        if not (found := re.fullmatch(r"(?:(.+) \| )?(?:scripts/)?agent (.+?)(?: < (\S+))?(?: > \S+)?", line)):
            assert line == "scripts/test" or subprocess.run(line, shell=True).returncode == 0
            continue
        piped, arguments, source = found[1], shlex.split(found[2], comments=True), found[3]
        given = subprocess.check_output(piped or f"cat {source}", shell=True) if piped or source else b""
        Path("given").write_bytes(given)
        shortened = ["--help"] if LONG.search(line) else SHORTER.get(arguments[0], [])
        with Path("given").open() as standard_input:
            monkeypatch.setattr("sys.stdin", standard_input)
            status, output, errors = agent(*arguments, *shortened)
        assert (status, bool(output or errors)) == (0, True), f"{line}\n{errors}"
        if shortened != ["--help"] and "--llm always" in line:
            assert (output.startswith("Valid"), SMALL in output) == (True, True), output
        if shortened != ["--help"] and arguments[0] == "optimize":
            assert "end to end: 4 held-out rows" in output
            assert check("Kit paid glumphily. So Kit paid.", program="program.json").usage.model == f"local/{SMALL}"


def test_the_readmes_program_runs():
    (example,) = re.findall(r"```python\n(.*?)```", PAGES[0].read_text("utf-8"), re.DOTALL)
    assert "assert " in example
    exec(example, {})


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_each_link_leads_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.+)", path.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings], anchor


def test_the_guides_loop_rewrites_an_answer(kayak_file, monkeypatch):
    monkeypatch.chdir(kayak_file.parent)
    (example,) = re.findall(r"```python\n(.*?)```", (ROOT / "docs/chatbot.md").read_text("utf-8"), re.DOTALL)
    exec(example, names := {})
    answers = {False: "We'll lend you a wetsuit.", True: "Are you a beginner?"}
    assert names["reply"](lambda _, feedback: answers[bool(feedback)], "Can I have a wetsuit?") == answers[True]


@pytest.mark.parametrize("name", ["api", "pipeline.pipeline", "pipeline.proving", "policies.policy"])
def test_the_examples_in_the_docstrings_run(name):
    outcome = doctest.testmod(import_module(f"nl2fol.{name}"))
    assert (outcome.failed, outcome.attempted > 0) == (0, True)
