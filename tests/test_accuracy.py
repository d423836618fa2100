"""The gate: with no LLM, the project's own model-labelled rows may get no worse on any of the three rates."""

import json
from collections import Counter
from pathlib import Path

from nl2fol import Checker
from nl2fol.optimizers.data.loaders import starter

NEW = Path(__file__).parents[1] / "benchmarks" / "new_arguments.jsonl"


def test_the_three_rates_stay_within_their_limits():
    new = [json.loads(line) for line in NEW.read_text("utf-8").splitlines()[:60]]
    rows = [(row["text"], row["label"] == "valid") for row in new]
    rows += [(row.text, row.label == "valid") for row in starter()[::5]]
    results = Checker(llm="never", explain=False).batch([text for text, _ in rows])
    outcomes = Counter((is_valid, result.verdict) for (_, is_valid), result in zip(rows, results, strict=True))
    assert outcomes.total() == 100
    assert outcomes[True, "valid"] + outcomes[False, "fallacy"] >= 91, f"too few are right: {outcomes}"
    assert outcomes[False, "valid"] == 0, f"an invalid one passed: {outcomes}"
    assert outcomes[True, "fallacy"] <= 3, f"too many valid ones are accused: {outcomes}"
