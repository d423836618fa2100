"""An LM that says what a test needs it to say."""

import json

import dspy
from dspy.lm15 import Message, Response, Usage

from nl2fol.logic.translation import Argument
from nl2fol.signatures import STEPS, Symbol
from nl2fol.signatures.answers import ANSWER_STEPS
from nl2fol.translators.draft import Draft


def symbols(glosses):
    return [{"symbol": symbol, "gloss": gloss} for symbol, gloss in glosses.items()]


def translation(sentences, formulas, glosses):
    argument = Argument(" ".join(sentences), tuple(sentences[:-1]), sentences[-1])
    return Draft([Symbol(**each) for each in symbols(glosses)], formulas).translate(argument)


def step_of(inputs):
    return next(name for name, step in (STEPS | ANSWER_STEPS).items() if step.input_fields.keys() == inputs.keys())


class Script:
    """Each step has a list of replies, of which the last repeats. Unlisted steps approve and add nothing.

    The replies for `formulate` serve `translate` too.
    """

    def __init__(self, glosses=None, **replies):
        self.vocabulary = symbols(glosses or {})
        self.replies = {"properties": [{"vocabulary": self.vocabulary}], **replies}
        self.asked = []

    def inputs(self, step):
        return [inputs for name, inputs in self.asked if name == step]

    def answer(self, system, question, demos=()):
        step = step_of(inputs := json.loads(question))
        self.asked.append((step, inputs))
        if replies := self.replies.get(step) or (step == "translate" and self.replies.get("formulate")):
            reply = replies[min(len(self.inputs(step)), len(replies)) - 1]
            reply = {"formulas": reply} if isinstance(reply, list) else reply
            reply = (
                {"vocabulary": self.vocabulary, **reply} if step == "translate" and isinstance(reply, dict) else reply
            )
            return reply if isinstance(reply, str) else json.dumps(reply)
        approving = {
            "entities": [],
            "relations": [],
            "formulas": inputs.get("attempt"),
            "reviews": [{"reading_says": "same"} for _ in inputs.get("readings", [])],
            "gaps_are_real": [True for _ in inputs.get("gaps", [])],
            "finding": "possible",
            "links": [],
            "story": "",
            "holds": True,
            "fallacy": "none" if step == "diagnose" else "sound",
        }
        return json.dumps(approving)

    def complete(self, request):
        question = [
            message.text for message in request.messages if message.text.startswith('{"') and message.role == "user"
        ][-1]
        reply = Message.assistant(self.answer(request.system, question))
        return Response(None, request.model, reply, "stop", Usage(input_tokens=10, output_tokens=5))

    @property
    def lm(self):
        return dspy.LM("scripted", engine=self, cache=False, num_retries=0)
