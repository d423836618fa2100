"""A strong model's recorded replies. A question that has none stops the check.

`python -m tests.support.recorded` gives the figures. After a change of the prompts' inputs, it writes the questions
that lack a reply to the file that you name. Have a strong model add a `reply` to each, and run it again.
"""

import json
import statistics
import sys
import time
from collections import Counter
from pathlib import Path

import dspy
from dspy.lm15 import Message, Response, Usage

from nl2fol import check
from tests.support.scripted import step_of

FIXTURE = Path(__file__).parents[1] / "fixtures" / "model_written_calls.jsonl"


def read(path):
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


def write(path, rows):
    path.write_text("".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows), "utf-8")


def _essence(call):
    """Without the trained model's shortlist, so that new weights need no new replies."""
    return call["step"], {name: value for name, value in call["asked"].items() if name != "shortlist"}


class NotRecorded(BaseException):
    """No Exception, which the pipeline would take for a fault of the model."""


class Recorded:
    def __init__(self, calls, seconds=0.0):
        self.calls, self.seconds = calls, seconds
        self.used, self.missing, self.times = [], [], []

    def complete(self, request):
        start, inputs = time.monotonic(), json.loads(request.messages[-1].text)
        question = {"step": step_of(inputs), "asked": {name: value for name, value in inputs.items() if value}}
        call = next((each for each in self.calls if _essence(each) == _essence(question)), None)
        (self.used if call else self.missing).append(call or question | {"instructions": request.system})
        time.sleep(self.seconds)
        if not call:
            raise NotRecorded(question)
        self.times.append((time.monotonic(), start))
        return Response(None, request.model, Message.assistant(json.dumps(call["reply"])), "stop", Usage())

    def check(self, row):
        return check(row["text"], model=dspy.LM("recorded", engine=self, cache=False, num_retries=0), **row["options"])

    @property
    def repairs(self):
        return sum(each["step"] == "repair" for each in self.used)

    @property
    def calls_in_sequence(self):
        count, free_from = 0, 0.0
        for end, start in sorted(self.times):
            count, free_from = (count + 1, end) if start >= free_from else (count, free_from)
        return count


def main(questions):
    rows, missing, outcomes, sequences, repairs = read(FIXTURE), [], Counter(), [], 0
    answered = [each for each in read(questions) if "reply" in each] if questions and questions.exists() else []
    answered = [{name: each[name] for name in ("step", "asked", "reply")} for each in answered]
    for row in rows:
        model = Recorded([*row["calls"], *answered], seconds=0.1)
        try:
            verdict = model.check(row).verdict
        except NotRecorded:
            missing += [each for each in model.missing if each not in missing]
        else:
            outcomes[row["kind"], "right" if verdict == row["label"] else verdict] += 1
            if row["kind"] == "as written":
                sequences, repairs = [*sequences, model.calls_in_sequence], repairs + model.repairs
        row["calls"] = [each for each in model.calls if each in model.used or (model.missing and each in row["calls"])]
        row["calls"] = [each for at, each in enumerate(row["calls"]) if each not in row["calls"][:at]]
    if questions:
        write(FIXTURE, rows)
        write(questions, missing)
    print(*(f"{kind}: {count} {outcome}" for (kind, outcome), count in sorted(outcomes.items())), sep="\n")
    print(f"As written: {repairs} repairs, and a median of {statistics.median(sequences or [0])} calls in sequence.")
    print(f"{len(missing)} questions lack a reply.")


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else None)
