import pytest

from nl2fol import InputError
from nl2fol.runtime.reading import MAX_LINE_LENGTH, read_records

FIRST, SECOND = "Zoë rows, so Zoë is wet.", "It hails; so it is cold."


def arguments(tmp_path, name, content, column=None):
    (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    found = []
    for record in read_records(tmp_path / name, column):
        try:
            found.append(record.argument(column))
        except InputError as error:
            found.append(f"{record.line}: {error}")
    return found


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", f'id,text\n1,"{FIRST}"\n2,{SECOND}\n'),
        ("a.CSV", f'\ufeffID;Text\r\n1;{FIRST}\r\n;\r\n\r\n2;"{SECOND}"'),
        ("a.csv", f'Claims, week 3\n\nid, TEXT ,\n1, "{FIRST}",\n2, {SECOND},\n'),
        ("a.csv", f"text\n{FIRST}\ntext\n{SECOND}\n"),
        ("a.tsv", f"text\tid\r{FIRST}\t1\r{SECOND}\t2\r"),
        ("a.txt", f"\n{FIRST}\n\n  {SECOND}  \n"),
        ("a.jsonl", f'\ufeff{{"Text": "{FIRST}"}}\r\n\r\n{{"text": "{SECOND}", "conclusion": null}}'),
    ],
)
def test_a_file_as_people_save_it_gives_the_same_rows(tmp_path, name, content):
    assert arguments(tmp_path, name, content) == [{"text": FIRST}, {"text": SECOND}]


def test_a_sentence_is_no_header(tmp_path):
    lines = ["Bo can call, text, or write. So Bo can call.", FIRST, "Cy may phone, text, or wait"]
    assert arguments(tmp_path, "a.txt", "\n".join(lines)) == [{"text": line} for line in lines]


def test_an_unclosed_quotation_mark_spoils_one_row(tmp_path):
    bad, *rest = arguments(tmp_path, "a.csv", f'id,text\n1,"Oops.\n2,{SECOND}\n3,"{FIRST}"\n4,"Oops.\n5,{SECOND}')
    assert bad.startswith("2: A quotation mark")
    assert rest == [{"text": SECOND}, {"text": FIRST}, rest[2], {"text": SECOND}]


def test_a_named_column_and_premises_in_one_cell(tmp_path):
    assert arguments(tmp_path, "a.csv", "The Claim,text\nA.,B.\n", "the_claim") == [{"text": "A."}]
    assert arguments(tmp_path, "a.csv", 'Premises,Conclusion\n"A.\nB.",C.\n') == [
        {"premises": ["A.", "B."], "conclusion": "C."}
    ]


def test_a_bad_row_has_its_own_error(tmp_path):
    unquoted, empty, good = arguments(tmp_path, "a.csv", f"id,text\n1,{FIRST}\n2,\n3,{SECOND}\n")
    assert unquoted.startswith("2: The row has 3 cells")
    assert empty.startswith('3: The row needs "text"')
    assert good == {"text": SECOND}
    long, good = arguments(tmp_path, "a.jsonl", f'{{"text": "{"x" * MAX_LINE_LENGTH}"}}\n{{"text": "A."}}')
    assert (long[:20], good) == ("1: The row is longer", {"text": "A."})


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("id,claim\n1,A.\n", "--column"),
        ("text\nA.".encode("utf-16"), "UTF-8"),
        ("\n", "no rows"),
        ("text\n", "no rows"),
    ],
)
def test_an_unreadable_file_names_the_cause(tmp_path, content, message):
    with pytest.raises(InputError, match=message):
        arguments(tmp_path, "a.csv", content)
