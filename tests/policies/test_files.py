import csv
import json
import re
from pathlib import Path

import pytest

from nl2fol import InputError, Policy
from tests.support.policies import DOCUMENT, KAYAKS


def test_a_new_build_keeps_edits_additions_deletions_and_comments(kayak_file, tmp_path):
    text = kayak_file.read_text("utf-8").replace('formula = "age < 14', '# Asked Sam.\nformula = "age < 16')
    tables = [each for each in text.split("\n\n") if 'formula = "ClubMember →' not in each]
    own = '[[rules]]\nid = "own"\nformula = "Beginner -> HireKayak or age < 16"'
    (path := tmp_path / "kayaks.toml").write_text("\n\n".join([*tables[:-2], own, *tables[-2:]]), "utf-8")
    Policy.build(KAYAKS.replace("12 °C", "10 °C")).save(path)
    formulas = [each.formula for each in Policy(path).rulebook.rules]
    assert {"age < 16 → ¬HireKayak", "Beginner -> HireKayak or age < 16"} <= set(formulas)
    assert [each for each in formulas if each.startswith(("ClubMember", "water"))] == [
        "water_temperature < 10 ∨ Beginner → LendWetsuit"
    ]
    assert "# Asked Sam." in path.read_text("utf-8")
    assert "less than 16 years" in path.read_text("utf-8")

    before = path.read_text("utf-8")
    Policy.build(KAYAKS.replace("12 °C", "10 °C")).save(path)
    assert path.read_text("utf-8") == before
    Policy.build(KAYAKS.replace("14 years", "12 years")).save(path)
    assert [each.kind for each in Policy(path).rulebook.remarks].count("edit") == 1


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("age < 14 →", "years < 14 →", "years is not among the variables"),
        ("age < 14 →", "age →", "age is used as a boolean"),
        ("age < 14 →", "age < 14 → →", "expected"),
        ("version = 2", "version = 9", "Upgrade"),
        ('type = "number"', 'type = "text"', "variables 1 type"),
        ("[[rules]]", "[[rules", "not a policy file"),
    ],
)
def test_a_bad_edit_is_named(kayak_file, tmp_path, old, new, message):
    (path := tmp_path / "bad.toml").write_text(kayak_file.read_text("utf-8").replace(old, new, 1), "utf-8")
    with pytest.raises(InputError, match=message):
        Policy(path)


def test_a_build_replaces_no_other_file(agent):
    Path("notes.txt").write_text("Mine.")
    assert agent("policy", "build", DOCUMENT, "--output", "notes.txt")[0] == 2
    assert Path("notes.txt").read_text() == "Mine."


def test_rows_are_checked_and_tested(agent, kayak_file):
    Path("cases.csv").write_text(
        "Facts;Answer;Label\nI'm a beginner.;We'll lend you a "
        "wetsuit.;Supported\n;We'll lend you a wetsuit.;supported\n"
    )
    assert agent("policy", "check", kayak_file, "--file", "cases.csv", "--output", "out.csv", "--strict")[0] == 1
    with Path("out.csv").open(encoding="utf-8-sig") as file:
        assert [row["nl2fol_finding"] for row in csv.DictReader(file)] == ["supported", "unsupported"]
    status, out, err = agent("policy", "test", kayak_file, "cases.csv")
    assert (status, "Line 3 is labelled supported" in out, "1 of 2" in err) == (1, True, True)


def test_proposed_cases_lie_on_the_boundaries_and_notice_an_edit(agent, kayak_file):
    assert agent("policy", "test", kayak_file, "edges.jsonl", "--propose")[0] == 0
    cases = [json.loads(line) for line in Path("edges.jsonl").read_text("utf-8").splitlines()]
    labels = {each["facts"]: each["label"] for each in cases if each["claim"] == "¬HireKayak"}
    assert (labels["I am 13 years old."], labels["I am 14 years old."]) == ("supported", "unsupported")
    assert agent("policy", "test", kayak_file, "edges.jsonl")[0] == 0
    Path("edited.toml").write_text(kayak_file.read_text("utf-8").replace("age < 14", "age <= 14"), "utf-8")
    assert agent("policy", "test", "edited.toml", "edges.jsonl")[0] == 1


def test_a_new_build_keeps_the_title_the_subjects_and_every_comment(kayak_file, tmp_path):
    text = re.sub(r"(?m)^title = .*", 'title = "Hire #2"  # as on the sign', kayak_file.read_text("utf-8"))
    text = re.sub(r"(?m)^subjects = .*", 'subjects = ["canoe"]', text)
    text = text.replace('formula = "ClubMember →', "# The club's rule may go.\nformula = \"ClubMember →")
    (path := tmp_path / "kayaks.toml").write_text(f"# Owner: the front desk\n{text}\n# Review in May.\n", "utf-8")
    shorter = "\n".join(line for line in KAYAKS.splitlines() if "lub member" not in line)
    Policy.build(shorter).save(path)
    saved, book = path.read_text("utf-8"), Policy(path).rulebook
    assert (book.title, book.subjects, "ClubMember →" in saved) == ("Hire #2", ["canoe"], False)
    assert saved.startswith("# Owner: the front desk\n")
    assert [saved.count(each) for each in ("# as on the sign", "# The club's", "# Review in May.")] == [1, 1, 1]
    Policy.build(shorter).save(path)
    assert path.read_text("utf-8") == saved


def test_a_title_that_was_not_edited_follows_the_document(kayak_file, tmp_path):
    (path := tmp_path / "kayaks.toml").write_bytes(kayak_file.read_bytes())
    Policy.build(re.sub(r"^# .*", "# Boats for hire", KAYAKS)).save(path)
    assert Policy(path).rulebook.title == "Boats for hire"


def test_a_file_of_the_first_release_keeps_its_edits_when_it_is_opened_and_built_anew(tmp_path):
    text = (Path(__file__).parents[1] / "fixtures" / "version_2" / "kayaks.toml").read_text("utf-8")
    text = text.replace('formula = "age < 14', 'formula = "age < 10')
    tables = [each for each in text.split("\n\n") if 'id = "r902f31"' not in each]  # the wetsuit's
    (path := tmp_path / "kayaks.toml").write_text("\n\n".join(tables), "utf-8")
    cases = [
        ("I'm 9.", "You can hire a kayak."),
        ("I'm 12.", "You cannot hire a kayak."),
        ("", "You can hire a kayak only if you are at least 14 years old."),
        ("I'm a beginner.", "We'll lend you a wetsuit."),
        ("My trip lasted 5 hours. I'm not a club member.", "You'll pay a €15 surcharge."),
    ]
    for _ in range(2):
        findings = [Policy(path).check(*each).finding for each in cases]
        assert findings == ["contradicted", "unsupported", "unsupported", "unsupported", "supported"]
        Policy.build(KAYAKS).save(path)


def test_a_version_1_file_is_put_as_the_judge_reads_it_but_for_the_users_edits(tmp_path):
    text = (Path(__file__).parents[1] / "fixtures" / "version_2" / "pottery.toml").read_text("utf-8")
    text = text.replace('description = "you are a member"', 'description = "it is one of the members"')
    (path := tmp_path / "pottery.toml").write_text(text, "utf-8")
    for version in (1, 2):
        assert f"version = {version}" in path.read_text("utf-8")
        policy = Policy(path)
        described = {each.name: each.description for each in policy.rulebook.variables}
        assert (described["Apprentices"], described["Member"]) == ("you are an apprentice", "it is one of the members")
        assert policy.check("I am not an apprentice.", "Firing your pot costs £8.").finding == "supported"
        assert policy.check("My pot is cracked.", "We'll refund your pot.").finding == "undecided"
        assert [each.source for each in policy.rulebook.remarks] == [
            "You need to report it within 3 days of collection."
        ]
        policy.save(path)
