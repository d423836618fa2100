"""A model that knows no logic, and no row. It translates a sentence only by copying an example of the same shape.

The examples are those in its prompt, so it fails if a demo is lost, garbled or set beside the wrong reply.
"""

import json
import re

import dspy
from dspy.lm15 import Message, Response, Usage

from nl2fol.optimizers.data.rows import Row
from tests.support.scripted import Script, step_of

ADVICE = (
    "Write “All cats purr.” as “all x (Cat(x) -> Purr(x))”, “Tom is a cat.” as “Cat(tom)”, “Tom purrs.” as “Purr(tom)”."
)
_CAST = """heron wade Kit, otter swim Pia, sailor sing Ugo, baker yawn Ada, poet dance Ben, farmer whistle Cleo,
tailor cough Dan, pilot smile Eva, nurse laugh Finn, miner snore Gus, judge frown Hal, clerk sneeze Ivy,
dancer jump Jo, monk pray Karl, chef travel Lena, coach shout Max, waiter run Nia, hunter sleep Omar"""
_STRUCTURE = ("All", "is", "a")


def _pair(kind, verb, name):
    rule, member, doer = f"All {kind}s {verb}.", f"{name} is a {kind}.", f"{name} {verb}s."
    for label, premise, conclusion in (("valid", member, doer), ("fallacy", doer, member)):
        yield Row(text=f"{rule} {premise} So {conclusion}", label=label, group=kind, source="own")


ROWS = [row for each in _CAST.split(",") for row in _pair(*each.split())]


def _stem(word):
    return word.lower().removesuffix("s")


def _shape(sentence):
    return [word if word in _STRUCTURE else None for word in re.findall(r"\w+", sentence)]


def _by_analogy(sentence, examples):
    example = next((each for each in examples if _shape(each[0]) == _shape(sentence)), None)
    if example is None:
        return "("
    words = dict(zip(*(map(_stem, re.findall(r"\w+", each)) for each in (example[0], sentence)), strict=True))

    def swapped(symbol):
        word = words.get(_stem(symbol[0]), symbol[0])
        return word.capitalize() if symbol[0][0].isupper() else word

    return re.sub(r"\w+", swapped, example[1])


def _sentences(inputs):
    return inputs.get("sentences") or re.split(r"(?<=\.) (?:So )?", inputs["text"])


class Pupil:
    """`learns_from` is "demos", "advice" (in its instructions) or "nothing". With "always", it knows the advice."""

    def __init__(self, learns_from, is_cut_off=False):
        self.learns_from, self.is_cut_off, self.requests = learns_from, is_cut_off, []

    def complete(self, request):
        self.requests.append(request)
        *demos, question = (each.text for each in request.messages)
        if question.startswith('{"'):
            text = self.answer(request.system, question, demos)
        elif self.is_cut_off:
            return Response(
                None, request.model, Message.assistant('{"proposed_instruction": "Write'), "length", Usage()
            )
        else:
            text = json.dumps({"proposed_instruction": ADVICE, "new_instruction": ADVICE})
        return Response(None, request.model, Message.assistant(text), "stop", Usage(input_tokens=10, output_tokens=5))

    def answer(self, system, question, demos=()):
        inputs = json.loads(question)
        if (step := step_of(inputs)) not in ("decompose", "formulate", "translate"):
            return Script().answer(system, question)
        claims = [{"quote": each} for each in _sentences(inputs)]
        if step == "decompose":
            return json.dumps({"claims": claims[:-1], "implication": claims[-1]})
        examples = list(self._examples(system, demos))
        return json.dumps({"claims": claims, "formulas": [_by_analogy(each["quote"], examples) for each in claims]})

    def _examples(self, system, demos):
        yield from re.findall(r"“(.+?)” as “(.+?)”", {"always": ADVICE, "advice": system}.get(self.learns_from, ""))
        if self.learns_from == "demos":
            for asked, replied in zip(demos[::2], demos[1::2], strict=True):
                yield from zip(_sentences(json.loads(asked)), json.loads(replied)["formulas"], strict=True)

    def __deepcopy__(self, memo):
        return self

    @property
    def lm(self):
        return dspy.LM("scripted", engine=self, cache=False, num_retries=0)
