"""The embedded model beside the grammar, on the rows that `agent optimize --seed 1` holds out.

Usage: python benchmarks/embedded_model.py DATA_FOLDER program.json.calls
Calls that the compile has made are not made again.
"""

import sys
from dataclasses import replace
from functools import partial
from pathlib import Path

from nl2fol.models.connection import connect
from nl2fol.models.ledger import Ledger
from nl2fol.optimizers.compiling.splits import Sizes, logic_splits
from nl2fol.optimizers.data.suites import Files, Suite
from nl2fol.optimizers.evaluation import baselines
from nl2fol.optimizers.evaluation.scores import Scores
from nl2fol.pipeline.pipeline import Pipeline
from nl2fol.runtime.options import Options
from nl2fol.runtime.store import Store

ALONE = {"llm": "always", "grammar": False}
SETTINGS = {
    "the grammar alone": {"llm": "never"},
    "auto": {"llm": "auto"},
    "always": {"llm": "always", "rounds": 1},
    "without the grammar": ALONE | {"rounds": 1},
    "without the grammar and repair": ALONE | {"rounds": 0},
}


def main(data, calls):
    suite = Suite("held out", logic_splits(Files(data, train=True), Sizes(0, 0, 60), seed=1).held_out)
    connection = replace(connect("local"), ledger=Ledger(Store(calls)))
    for name, settings in SETTINGS.items():
        pipeline = Pipeline(connection, explain=False, timeout=5000, **settings)
        show(name, suite, lambda row, pipeline=pipeline: pipeline(**row.argument).result)
    show("asked directly", suite, partial(baselines.direct_llm, connection, Options()))


def show(name, suite, judge):
    print(name, Scores.of(suite, list(map(judge, suite.rows))).cells, flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
