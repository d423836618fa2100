"""The verdicts of `--llm never` on the public and development suites. An abstention counts as wrong.

Usage: python benchmarks/accuracy.py DATA_FOLDER [SUITE ...]
"""

import csv
import json
import statistics
import sys
from collections import Counter
from pathlib import Path

from nl2fol import InputError, Pipeline, prove
from nl2fol.pipeline.drafting import translate_sentences

THREE_WAY = {"True": "valid", "False": "refuted", "Uncertain": "fallacy", "A": "valid", "B": "refuted", "C": "fallacy"}


def lines(path):
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


def column(path, name):
    with path.open(encoding="utf-8", newline="") as file:
        return [{"text": row[name]} for row in csv.DictReader(file) if row[name].strip()]


def split_rows(rows):
    return [{"premises": r["premises"], "conclusion": r["conclusion"], "label": THREE_WAY[r["label"]]} for r in rows]


def proofwriter(path):
    for row in json.loads(path.read_text("utf-8")):
        premises = [sentence.rstrip(".") + "." for sentence in row["context"].split(". ")]
        yield {"premises": premises, "conclusion": row["question"].split("? ")[1], "label": THREE_WAY[row["answer"]]}


SUITES = {
    "pairs": lambda data: lines(data / "pairs/dev.jsonl"),
    "not-arguments": lambda data: lines(data / "pairs/not_arguments.jsonl"),
    "neubaroco": lambda data: split_rows(lines(data / "neubaroco/dev.jsonl")),
    "folio": lambda data: split_rows(lines(data / "folio/folio-validation.jsonl")),
    "proofwriter": lambda data: list(proofwriter(data / "proofwriter/dev.json")),
    "snli-entailments": lambda data: column(data / "snli/nli_entailments_dev.csv", "sentence")[:300],
    "snli-contradictions": lambda data: column(data / "snli/nli_fallacies_dev.csv", "sentence")[:300],
    "logic": lambda data: column(data / "logic/edu_dev.csv", "source_article"),
    "logic-climate": lambda data: column(data / "logic/climate_dev.csv", "source_article"),
}


def outcome(result, three_way):
    return (
        "circular"
        if result.circular and not three_way
        else "refuted"
        if result.refuted and three_way
        else result.verdict
    )


def verdicts(name, rows):
    three_way = any(row.get("label") == "refuted" for row in rows)
    pipeline = Pipeline(llm="never", either_or="exclusive" if name == "folio" else "inclusive")
    results = [pipeline(**{k: row[k] for k in ("text", "premises", "conclusion") if k in row}).result for row in rows]
    outcomes = [outcome(result, three_way) for result in results]
    summary = f"{name}: {len(rows)} rows, median {statistics.median(r.usage.seconds for r in results):.2f} s"
    if "label" in rows[0]:
        pairs = [(row["label"], got) for row, got in zip(rows, outcomes, strict=True)]
        right = sum(label == got for label, got in pairs)
        passed = sum(label != got == "valid" for label, got in pairs)
        summary += f", {right} right ({right / len(rows):.1%}), {passed} wrongly valid"
    print(f"{summary}, {dict(Counter(outcomes))}", flush=True)


def folio_formulas(data):
    """The gold formalisations through `prove`, and the sentences through the grammar."""
    rows, tally = lines(data / "folio/folio-validation.jsonl"), Counter()
    for row in rows:
        try:
            tally[outcome(prove(row["premises-FOL"], row["conclusion-FOL"]), True) == THREE_WAY[row["label"]]] += 1
        except InputError:
            tally["ill-formed"] += 1
    print(f"folio gold formulas: {tally[True]} right, {tally[False]} wrong, {tally['ill-formed']} ill-formed")
    formed = flawless = 0
    sentences = {sentence.strip() for row in rows for sentence in [*row["premises"], row["conclusion"]]}
    for sentence in sentences:
        translated = translate_sentences(sentence)
        formed += all(prove([], statement.formula, solver_timeout=0.05) for statement, _ in translated)
        flawless += not any(warnings for _, warnings in translated)
    print(f"folio sentences: {len(sentences)}, {formed} well formed, {flawless} fully analysed")


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    for suite in sys.argv[2:] or [*SUITES, "folio-formulas"]:
        if suite == "folio-formulas":
            folio_formulas(folder)
        else:
            verdicts(suite, SUITES[suite](folder) if suite in SUITES else lines(Path(suite)))
