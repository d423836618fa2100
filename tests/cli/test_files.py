import csv
import json
import subprocess
import sys
import time
from pathlib import Path

from nl2fol import Checker

VALID = "All herons wade. Kit is a heron. So Kit wades."
INVALID = "All herons wade. Kit wades. So Kit is a heron."


def table(path):
    with open(path, encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_the_output_keeps_the_users_columns_as_text(agent):
    Path("in.csv").write_text(f"Note;Claim\n=1+1;{VALID}\n-4.5;\n@home;{INVALID}\n")
    status, _, err = agent("run", "-f", "in.csv", "--column", "claim", "-o", "out.csv")
    rows = table("out.csv")
    assert (status, "Line 3" in err) == (2, True)
    assert [(row["Note"], row["nl2fol_verdict"]) for row in rows] == [
        ("'=1+1", "valid"),
        ("-4.5", ""),
        ("'@home", "fallacy"),
    ]
    assert "claim" in rows[1]["nl2fol_error"]
    agent("run", "-f", "in.csv", "--column", "claim", "-o", "out.jsonl")
    first = json.loads(Path("out.jsonl").read_text("utf-8").splitlines()[0])
    assert (first["Note"], first["nl2fol"]["version"], first["nl2fol"]["result"]["verdict"]) == ("=1+1", 1, "valid")


def test_half_an_emoji_spoils_one_row(agent):
    Path("in.jsonl").write_text("\n".join(json.dumps({"text": text}) for text in ("Kit wades \ud83d.", VALID)))
    assert agent("run", "-f", "in.jsonl", "-o", "out.csv")[0] == 2
    assert [row["nl2fol_verdict"] for row in table("out.csv")] == ["", "valid"]


def test_nothing_is_overwritten_unasked(agent):
    Path("in.csv").write_text(f"text\n{VALID}\n")
    Path("out.csv").write_text("mine")
    assert agent("run", "-f", "in.csv", "-o", "out.csv")[0] == 2
    Path("out.csv.progress").touch()  # of some other run
    assert agent("run", "-f", "in.csv", "-o", "out.csv")[0] == 2
    assert agent("run", "-f", "in.csv", "-o", "in.csv", "--overwrite")[0] == 2
    assert (Path("out.csv").read_text(), table("in.csv")) == ("mine", [{"text": VALID}])


def test_after_a_kill_the_same_command_resumes(agent, monkeypatch):
    firsts = ("Ada", "Omar", "Ines", "Kit")
    names = [f"{first} {last}" for first in firsts for last in ("Berg", "Diaz", "Okoro", "Lund")]
    Path("in.csv").write_text("id,text\n" + "".join(f"{n},{VALID.replace('Kit', x)}\n" for n, x in enumerate(names)))
    command, output = ["run", "-f", "in.csv", "-o", "out.csv"], Path("out.csv")
    with subprocess.Popen([sys.executable, "-m", "nl2fol", *command]) as process:
        while process.poll() is None and not (output.exists() and output.read_bytes().count(b"valid,") >= 3):
            time.sleep(0.01)
        process.kill()
    assert 3 <= (done := len(table(output))) < len(names)

    asked, check = [], Checker.check
    monkeypatch.setattr(Checker, "check", lambda self, **row: asked.append(row) or check(self, **row))
    assert agent(*command)[0] == 0
    assert [(row["id"], row["nl2fol_verdict"]) for row in table(output)] == [(str(n), "valid") for n in range(16)]
    assert len(asked) <= len(names) - done
    assert sorted(path.name for path in Path().iterdir()) == ["in.csv", "out.csv"]


def test_knowledge_comes_from_a_file(agent):
    Path("facts.txt").write_text("Ines is a sailor.\r\n\r\nAll sailors swim.\r\n", "utf-8-sig")
    assert agent("run", "Ines swims.", "--knowledge", "facts.txt", "--strict")[0] == 0
    assert agent("run", "Ines sings.", "--knowledge", "facts.txt", "--strict")[0] == 1


def test_steps_point_to_the_line_and_column(agent):
    Path("essay.txt").write_text(f"{VALID}\nHence Kit swims.")
    status, out, _ = agent("run", "--steps", "-f", "essay.txt", "--strict")
    assert status == 1
    assert "2:7  Kit swims." in out
    assert "1 of 2 checked steps hold." in out
