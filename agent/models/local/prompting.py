"""Short prompts for a small embedded model, where every token costs time."""

import json
from typing import Any

from dspy.adapters.base import Prompt
from dspy.lm15 import Message
from pydantic_core import to_jsonable_python

from ..adapter import StepAdapter
from ..step import current_step
from .short_forms import SHORT_FORMS

_MAX_TOKENS = 700


class CompactAdapter(StepAdapter):
    """The instruction and demos come first and never change, so llama.cpp reuses their prefix.

    A step with no short form is put as to any other model.
    """

    def format(self, signature: Any, demos: list[Any], inputs: dict[str, Any]) -> Any:
        if not (form := SHORT_FORMS.get(current_step())):
            return super().format(signature, demos, inputs)

        def question(values: Any) -> Any:
            return Message.user(form.question(_among(values, signature.input_fields)))

        needed = [name for name, field in signature.output_fields.items() if field.is_required()]
        messages = []
        for demo in (each for each in demos if all(name in each for name in needed)):
            reply = form.write(_among(demo, signature.output_fields), _among(demo, signature.input_fields))
            messages += [question(demo), Message.assistant(reply)]
        return Prompt((*messages, question(inputs)), signature.instructions)

    def settings(self, signature: Any, inputs: dict[str, Any]) -> dict[str, Any]:
        form = SHORT_FORMS.get(current_step())
        return (
            {"grammar": form.grammar(inputs), "max_tokens": _MAX_TOKENS}
            if form
            else super().settings(signature, inputs)
        )

    def read(self, signature: Any, reply: str, inputs: dict[str, Any]) -> dict[str, Any]:
        form = SHORT_FORMS.get(current_step())
        return self.parse(signature, json.dumps(form.read(reply, inputs)) if form else reply)


def _among(values: Any, names: Any) -> dict[str, Any]:
    return {name: to_jsonable_python(values[name]) for name in names if name in values}
