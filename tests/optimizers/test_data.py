"""The loaders, on rows of our own in each published format."""

import hashlib
import json
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from nl2fol import InputError, ModelError, prove
from nl2fol.optimizers.data import loaders, sources
from nl2fol.optimizers.data.suites import Files, load_suite

LOGIC = ',Unnamed: 0,source_article,updated_label\n0,0,"Ugo is rude,\nso he is wrong.",ad hominem\n'
FILES = {
    "logic/edu_dev.csv": LOGIC,
    "climate_dev.csv": ",original_url,source_article,logical_fallacies\n0,x,It snowed .,faulty generalization\n",
    "snli/nli_entailments_dev.csv": ",sentence1,sentence2,sentence\n"
    '0,A,B,"A pug naps. Thus, a dog naps."\n1,C,D,Other.\n',
    "folio/folio-validation.jsonl": json.dumps(
        {
            "premises": ["Kit wades."],
            "conclusion": "Kit flies.",
            "label": "Unknown",
            "premises-FOL": ["W(k)"],
            "conclusion-FOL": "F(k)",
        }
    ),
    "proofwriter/dev.json": json.dumps(
        [
            {
                "context": "Kit is red. Kit is big.",
                "question": "True or false? Kit is not red.",
                "options": ["A) True", "B) False"],
                "answer": "B",
            }
        ]
    ),
}


@pytest.fixture
def data(tmp_path):
    for name, content in FILES.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(content)
    return Files(tmp_path)


def test_the_published_formats(data):
    fallacy, entailment = load_suite("LOGIC+SNLI", data).rows
    assert (fallacy.text, fallacy.fallacy_type) == ("Ugo is rude,\nso he is wrong.", "ad hominem")
    assert (entailment.text, entailment.label) == ("A pug naps. Thus, a dog naps.", "valid")
    assert load_suite("climate", data).rows[0].fallacy_type == "faulty generalization"
    folio, proofwriter = load_suite("folio", data), load_suite("proofwriter", data)
    assert (folio.rows[0].label, folio.rows[0].formulas, folio.exclusive_or) == ("fallacy", ["W(k)", "F(k)"], True)
    assert proofwriter.rows[0].argument == {"premises": ["Kit is red.", "Kit is big."], "conclusion": "Kit is not red."}
    assert proofwriter.three_way


def test_a_users_own_rows(tmp_path):
    path = tmp_path / "own.csv"
    path.write_text("Text;Label\nKit wades, so Kit flies.;Invalid\n")
    assert [(row.text, row.label) for row in loaders.labelled(path)] == [("Kit wades, so Kit flies.", "fallacy")]
    path.write_text("text,label\nOne.,valid\nTwo.,perhaps\n")
    with pytest.raises(InputError, match="line 3: The label must be"):
        loaders.labelled(path)


def test_the_solver_confirms_each_label_of_the_starter_set():
    rows = loaders.starter()
    assert len(rows) == 2 * len({row.group for row in rows}) == 200
    assert [prove(row.formulas[:-1], row.formulas[-1]).verdict for row in rows] == [row.label for row in rows]


def test_a_download_is_checked_and_then_needs_no_server(data, tmp_path, monkeypatch):
    name = "logic/edu_dev.csv"
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("NL2FOL_CACHE", str(tmp_path / "cache"))
        monkeypatch.setattr(sources, "_HOST", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setitem(sources.PINS, name, sources.Pin("logic", "0" * 64))
        with pytest.raises(ModelError, match="checksum"):
            sources.locate(name, None)
        monkeypatch.setitem(sources.PINS, name, sources.Pin("logic", hashlib.sha256(LOGIC.encode()).hexdigest()))
        assert sources.locate(name, None).read_text() == LOGIC
        server.shutdown()
    assert sources.locate(name, None).read_text() == LOGIC
