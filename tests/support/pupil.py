"""A scripted LM that knows the starter set, and translates well only once its prompt has changed."""

import json

import dspy
from dspy.lm15 import Message, Response, Usage

from nl2fol.optimizers.data.loaders import starter
from tests.support.scripted import Script, step_of

ADVICE = "Mind the direction of each conditional."
# Its replies have no glosses, so a bare letter for a whole clause would leave words out.
ROWS = [
    row
    for row in starter()
    if all(s.rstrip(".").lower() in row.text.lower() for s in (*row.premises, row.conclusion))
    and all("(" in formula for formula in row.formulas)
]


class Pupil:
    """`learns_from` is "demos", "advice", "always" or "nothing"."""

    def __init__(self, learns_from, is_cut_off=False):
        self.learns_from, self.is_cut_off, self.requests = learns_from, is_cut_off, []

    def complete(self, request):
        self.requests.append(request)
        question = request.messages[-1].text
        if question.startswith('{"'):
            text = self.answer(request.system, question, has_demos=len(request.messages) > 1)
        elif self.is_cut_off:
            return Response(
                None, request.model, Message.assistant('{"proposed_instruction": "Mind the'), "length", Usage()
            )
        else:
            text = json.dumps({"proposed_instruction": ADVICE, "new_instruction": ADVICE})
        return Response(None, request.model, Message.assistant(text), "stop", Usage(input_tokens=10, output_tokens=5))

    def answer(self, system, question, has_demos=False):
        inputs = json.loads(question)
        step = step_of(inputs)
        if step == "decompose":
            row = next(row for row in ROWS if row.text == inputs["text"])
            return json.dumps(
                {"claims": [{"quote": p} for p in row.premises], "implication": {"quote": row.conclusion}}
            )
        if step in ("formulate", "translate"):
            row = next(
                r for r in ROWS if [*r.premises, r.conclusion] == inputs["sentences"] or r.text == inputs.get("text")
            )
            taught = {"demos": has_demos, "advice": system.startswith(ADVICE), "always": True}
            claims = [{"quote": each} for each in (*row.premises, row.conclusion)]
            return json.dumps({"claims": claims, "formulas": row.formulas if taught.get(self.learns_from) else ["("]})
        return Script().answer(system, question)

    def __deepcopy__(self, memo):
        return self

    @property
    def lm(self):
        return dspy.LM("scripted", engine=self, cache=False, num_retries=0)
