"""The suites of whole texts, and the training of the models that judge them."""

import json

import numpy as np
import pytest

from nl2fol import Result, check
from nl2fol.explain.schemes import schemes
from nl2fol.judges import wording
from nl2fol.optimizers.data import loaders
from nl2fol.optimizers.data.rows import Row
from nl2fol.optimizers.data.suites import Suite
from nl2fol.optimizers.evaluation.scores import Scores

STEPS = "All herons wade. Kit is a heron, so Kit wades. Therefore Kit {}."
POST = "Everybody at my gym swears by magnetic insoles. Millions of pairs have been sold. They really work."
FILES = {
    "everyday/chains.jsonl": [
        {"text": STEPS.format("wades or swims"), "label": "valid"},
        {"text": STEPS.format("swims"), "label": "fallacy", "bad": "Kit swims"},
    ],
    "everyday/posts.jsonl": [
        {"text": POST, "label": "fallacious", "conclusion": "They really work", "type": "ad populum"},
        {"text": "Where is the key to the shed?", "label": "no_argument"},
    ],
    "microtexts/dev.jsonl": [{"text": POST, "claim": "They really work."}],
    "cocolofa/dev.jsonl": [{"text": POST, "type": "appeal to majority"}, {"text": "What a sad day.", "type": "none"}],
    "argotario/dev.jsonl": [{"text": POST, "type": "red herring"}, {"text": "No, it is too dear.", "type": "none"}],
}


@pytest.mark.parametrize("name", FILES)
def test_each_suite_is_scored_in_its_own_terms(name, agent, tmp_path):
    (tmp_path / name).parent.mkdir()
    (tmp_path / name).write_text("\n".join(map(json.dumps, FILES[name])))
    suite = name.removesuffix(".jsonl").removesuffix("/dev")
    status, output, _ = agent("eval", suite, "--data", tmp_path, "--json", "--html", "report.html")
    scores = json.loads(output)["suites"][0]["systems"]
    assert (status, scores["nl2fol"]["accuracy"]["rate"]) == (0, 1)
    assert scores["always fallacy"]["accuracy"]["rate"] < 1


def test_the_strict_score_counts_no_abstention():
    outcomes = [
        ("fallacy", Result(verdict="fallacy")),
        ("fallacy", Result(verdict="valid", circular=True)),
        ("fallacy", Result(verdict="undecided")),
        ("fallacy", Result(verdict="no_argument", assessment="fallacious")),
        ("valid", Result(verdict="fallacy")),
        ("valid", Result(verdict="undecided")),
    ]
    suite = Suite("own", [Row(text="A text.", label=label, source="own") for label, _ in outcomes])
    scores = Scores.of(suite, [result for _, result in outcomes])
    assert (str(scores.faults_found), str(scores.valid_accused)) == ("2/4", "1/2")
    assert scores.strict.f1 == pytest.approx(4 / 7)


def test_each_of_our_texts_has_the_words_of_its_conclusion():
    rows = loaders.own_texts()
    assert len(rows) > 3000
    informal = [row for row in rows if row.source != "deductions"]
    assert all(row.scheme in schemes() if row.assessment else row.label == "no_argument" for row in informal)
    assert all(row.claim in row.text for row in rows if row.claim)


def test_training_gives_weights_that_a_check_can_use(agent, tmp_path, monkeypatch):
    table = 'source_article,updated_label\n"Ugo is rude, so he is wrong.",ad hominem\nAll do it.,ad populum\n'
    (tmp_path / "edu_train.csv").write_text(table)
    (tmp_path / "edu_dev.csv").write_text("source_article,updated_label\nWe all like it.,ad populum\n")
    (tmp_path / "nli_entailments_dev.csv").write_text("sentence1,sentence\nA,A pug naps. So a dog naps.\n")
    status, output, errors = agent("train-types", "--data", tmp_path, "--limit", "40", "--output", "own.npz")
    assert (status, "Accuracy on LOGIC dev" in output, "goes on without it" in errors) == (0, True, True)
    monkeypatch.setattr(wording, "own_weights", lambda: tmp_path / "own.npz")
    wording.weight_files.cache_clear()
    try:
        assert np.array_equal(wording.weights("genre")["genre_classes"], ["everyday", "textbook"])
        with wording.leaving_out():
            unseen = wording.scores("type", "All do it.")["ad populum"]
        assert unseen < wording.scores("type", "All do it.")["ad populum"]
        assert check("Ugo is a rude and greedy man. Therefore his plan for the harbour is wrong.").verdict == "fallacy"
    finally:
        wording.weight_files.cache_clear()
