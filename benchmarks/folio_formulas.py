"""The solver on FOLIO's gold formulas, and the grammar on its sentences.

Usage: python benchmarks/folio_formulas.py folio-validation.jsonl
"""

import json
import sys
from collections import Counter
from pathlib import Path

from nl2fol import InputError, prove
from nl2fol.grammar.stages import translate
from nl2fol.logic.parser import parse
from nl2fol.logic.problem import Problem
from nl2fol.logic.translation import Argument
from nl2fol.logic.unicode import to_unicode


def gold_outcome(row):
    try:
        result = prove(row["premises-FOL"], row["conclusion-FOL"])
    except InputError:
        return "ill-formed"
    label = "False" if result.refuted else {"valid": "True", "fallacy": "Uncertain"}.get(result.verdict)
    return "as labelled" if label == row["label"] else "otherwise"


def sentence_outcomes(row):
    translation = translate(Argument("", tuple(row["premises"]), row["conclusion"]))
    marked = {flaw.sentence for flaw in translation.flaws}
    for index, (sentence, formula) in enumerate(zip(translation.argument.sentences, translation.formulas, strict=True)):
        try:
            Problem.of([], parse(to_unicode(formula)))
            yield sentence, "well formed, but marked" if index in marked else "well formed"
        except InputError:
            yield sentence, "ill-formed"


def main(path):
    rows = list(map(json.loads, path.read_text("utf-8").splitlines()))
    print("Gold formalisations:", dict(Counter(map(gold_outcome, rows))))
    sentences = dict(outcome for row in rows for outcome in sentence_outcomes(row))
    print("Distinct sentences:", dict(Counter(sentences.values())))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
