"""Can the embedded model rewrite a sentence that the grammar marks, so that NLI confirms it and the grammar reads it?

Usage: python benchmarks/rewriting.py folio-train.jsonl
"""

import json
import random
import sys
from itertools import islice
from pathlib import Path

from dspy.adapters.base import Prompt
from dspy.lm15 import Message

from nl2fol.explain.translated import translate_sentences
from nl2fol.judges.encoders import entailment
from nl2fol.models.calls import Caller
from nl2fol.models.connection import connect
from nl2fol.models.meter import Meter
from nl2fol.runtime.options import Options
from nl2fol.runtime.trace import Journal

INSTRUCTION = "Rewrite the sentence as short, simple sentences that say exactly the same."
DEMOS = {
    "Rarely does a heron that is ill, if ever, wade.": "If a heron is ill, then it rarely wades.",
    "Among the things Bo owns are a boat and a kite.": "Bo owns a boat. Bo owns a kite.",
    "To be a pilot is to have a badge.": "Every pilot has a badge.",
}


def is_marked(text):
    return any(sentence.warnings for sentence in translate_sentences(text))


def main(path):
    rows = map(json.loads, path.read_text("utf-8").splitlines())
    sentences = list(dict.fromkeys(premise.strip() for row in rows for premise in row["premises"]))
    random.Random(0).shuffle(sentences)
    caller = Caller(connect("local"), Meter(Options(timeout=5000)), Journal())
    demos = [message for hard, plain in DEMOS.items() for message in (Message.user(hard), Message.assistant(plain))]
    for sentence in islice(filter(is_marked, sentences), 15):
        prompt = Prompt((*demos, Message.user(sentence)), INSTRUCTION)
        rewritten = caller.ask(prompt, {"temperature": 0, "max_tokens": 200}).text.strip()
        is_confirmed = min(entailment([(sentence, rewritten), (rewritten, sentence)])) > 0.9
        print("usable" if is_confirmed and not is_marked(rewritten) else "no", sentence, rewritten, sep=" | ")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
