"""Files as people save them, read by `agent prove`, which shares its reader with `run` and loads no model."""

import json
from datetime import datetime, timedelta
from pathlib import Path

import pytest
from filelock import FileLock
from openpyxl import Workbook, load_workbook

from nl2fol import InputError
from nl2fol.runtime.reading import read_records

SPLIT = {"premises": ["A.", "B."], "conclusion": "C."}


@pytest.mark.parametrize(
    ("name", "content", "argument"),
    [
        ("a.csv", "Premise 2,Premise 1,Premise 3,Conclusion\nB.,A.,,C.\n", SPLIT),
        ("a.csv", 'premise,conclusion\n"A.\nB.",C.\n', SPLIT),
        ("a.csv", "Week 3, conclusion\n\nP1;P2;Conclusion\nA.;B.;C.\n", SPLIT),
        ("a.csv", "Posts, text, and notes\nid,text\n1,A.\n", {"text": "A."}),
        ("a.csv", "type,text\ntext,A.\n", {"text": "A."}),
        ("a.tsv", 'id\ttext\n1\t"Go," she said. So go.\n', {"text": '"Go," she said. So go.'}),
        ("a.tsv", 'text\tid\n"Go on. So go.\t1\n', {"text": '"Go on. So go.'}),
    ],
)
def test_a_header_or_a_cell_is_read_as_meant(tmp_path, name, content, argument):
    (path := tmp_path / name).write_text(content)
    assert [each.argument() for each in read_records(path)] == [argument]


def test_another_encoding_is_named_and_never_guessed(agent):
    Path("a.csv").write_bytes("premises,conclusion\nCafé,Café\n".encode("cp1252"))
    assert "--encoding" in agent("prove", "--file", "a.csv")[2]
    assert json.loads(agent("prove", "--file", "a.csv", "--encoding", "cp1252", "--json")[1])["verdict"] == "valid"
    assert agent("prove", "--file", "a.csv", "--encoding", "klingon")[0] == 2


def test_a_file_that_is_rewritten_stops_the_reading(tmp_path):
    (path := tmp_path / "a.txt").write_text("One.\nTwo.\nThree.\n")
    records = read_records(path)
    next(records)
    path.write_text("Other.\n")
    with pytest.raises(InputError, match="changed while"):
        list(records)


def test_a_second_run_on_one_output_is_refused(agent):
    Path("a.txt").write_text("Kit wades. So Kit swims.\n")
    with FileLock("out.csv.lock"):
        status, _, errors = agent("run", "--file", "a.txt", "--output", "out.csv")
    assert (status, "Another run" in errors, Path("out.csv").exists()) == (2, True, False)


def test_a_workbook_is_read_as_it_is_shown_and_the_results_get_one_of_their_own(agent):
    book = Workbook()
    book.active.append(["Text"])
    book.active.append(["An old draft."])
    book.active.sheet_state = "hidden"
    sheet = book.create_sheet("Arguments")
    own = [123, 0.15, datetime(2026, 3, 9), 123456789012345, "Kit wades and swims._x000D_\nSo Kit wades."]
    for row in (["Our posts"], [], ["Id", "Share", "Day", "Account", "Text"], own, [], [8]):
        sheet.append(row)
    sheet["A4"].number_format, sheet["B4"].number_format, sheet["C4"].number_format = "00000", "0%", "d mmm yyyy"
    book.active = sheet
    book.save("in.xlsx")
    shown = ["00123", "15%", "9 Mar 2026", "123456789012345", "Kit wades and swims.\nSo Kit wades."]
    assert list(next(read_records(Path("in.xlsx"))).cells.values()) == shown

    assert agent("run", "--file", "in.xlsx", "--output", "out.xlsx")[0] == 2
    (written,) = load_workbook("out.xlsx")
    header, first, second = written.values
    assert (header[5], first[:6], written["A2"].number_format) == (
        "nl2fol_verdict",
        (*own[:4], shown[4], "valid"),
        "00000",
    )
    assert "needs" in second[header.index("nl2fol_error")]
    assert written.auto_filter.ref == written.dimensions

    sheet["E3"] = "Post"
    book.save("in.xlsx")
    assert "hidden sheet" in agent("run", "--file", "in.xlsx")[2]

    Path("in.csv").write_text("text\n=1+1 is here.\n")
    agent("run", "--file", "in.csv", "--output", "new.xlsx")
    assert load_workbook("new.xlsx").active["A2"].data_type == "s"
    Path("bad.xlsx").write_text("text\nA.\n")
    assert "not an Excel workbook" in agent("run", "--file", "bad.xlsx")[2]


@pytest.mark.parametrize("name", ["a.md", "a.html", "a.txt"])
def test_a_document_is_one_argument(agent, name):
    Path("a.md").write_text("# Herons\n\nAll herons wade.\nKit is a heron.\n\nSo Kit **wades**.\n")
    Path("a.html").write_text("<p>All herons wade.</p>\n<p>Kit is a heron.</p>\n<p>So Kit wades.</p>\n")
    Path("a.txt").write_text("All herons wade. Kit is\na heron. So Kit wades.\n")
    assert json.loads(agent("run", "--json", "--document", "--file", name)[1])["verdict"] == "valid"


def test_markdown_has_an_argument_a_line_unless_it_is_called_a_document(agent):
    Path("a.md").write_text("All owls hoot. Kit is an owl. So Kit hoots.\nAll owls hoot. Bo hoots. So Bo is an owl.\n")
    _, printed, notes = agent("run", "--json", "--file", "a.md")
    assert [json.loads(line)["verdict"] for line in printed.splitlines()] == ["valid", "fallacy"]
    assert "Add --document" in notes


def test_an_endless_word_is_refused(agent):
    assert "a word of more than" in agent("run", f"{'a' * 19_000} swims. So Bo swims.")[2]


def test_a_duration_is_read_as_it_is_shown(tmp_path):
    book = Workbook()
    book.active.append(["Text", "Took"])
    book.active.append(["A.", timedelta(hours=26, minutes=5)])
    book.active["B2"].number_format = "[h]:mm"
    book.save(tmp_path / "in.xlsx")
    assert next(read_records(tmp_path / "in.xlsx")).cells["Took"] == "26:05"
