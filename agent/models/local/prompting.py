"""Short prompts for the embedded model, where every token costs time."""

import json
import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

from dspy.adapters.base import Prompt
from dspy.lm15 import Message
from pydantic_core import to_jsonable_python

from nl2fol.signatures import STEPS

from ..adapter import StepAdapter, as_json
from ..step import current_step
from .constraints import grammar_for
from .shorthand import expanded, shortened

_MAX_TOKENS = 700
# Inputs that do not earn their tokens with a small model.
_OMITTED_INPUTS = {
    "formulate": {"draft"},
    "repair": {"attempt"},  # It would copy that.
    "properties": {"entities", "relations"},
    "audit_proof": {"text", "assumptions"},
    "audit_counter_model": {"formulas", "refused"},
}


@cache
def written_prompts() -> dict[str, Any]:
    return tomllib.loads(files(__package__).joinpath("prompts.toml").read_text("utf-8"))


class CompactAdapter(StepAdapter):
    """The instruction and demos come first and never change, so llama.cpp reuses their prefix."""

    def format(self, signature: Any, demos: list[Any], inputs: dict[str, Any]) -> Any:
        step = current_step()
        written = written_prompts()[step]
        is_compiled = signature.instructions != STEPS[step].instructions
        messages = []
        for demo in [*written["demos"], *(dict(each) for each in demos)]:
            reply = shortened(step, {name: demo.get(name) for name in signature.output_fields})
            messages += [
                Message.user(_question(step, signature, demo)),
                Message.assistant(reply if isinstance(reply, str) else json.dumps(reply, ensure_ascii=False)),
            ]
        instruction = signature.instructions if is_compiled else written["instruction"]
        return Prompt((*messages, Message.user(_question(step, signature, inputs))), instruction)

    def settings(self, signature: Any, inputs: dict[str, Any]) -> dict[str, Any]:
        return {"grammar": grammar_for(current_step(), inputs), "max_tokens": _MAX_TOKENS}

    def read(self, signature: Any, reply: str, inputs: dict[str, Any]) -> dict[str, Any]:
        return self.parse(signature, json.dumps(expanded(current_step(), reply, inputs)))


def _question(step: str, signature: Any, values: dict[str, Any]) -> str:
    """One line for each input, with an object shown by its first field."""
    if step == "judge":
        return f"If: {as_json(values['given'])[1:-1]}\nThen: {as_json(values['then'])[1:-1]}"
    lines = []
    for name in signature.input_fields:
        value = to_jsonable_python(values.get(name))
        if value and name not in _OMITTED_INPUTS.get(step, ()):
            if isinstance(value, list):
                value = [next(iter(item.values())) if isinstance(item, dict) else item for item in value]
            lines.append(f"{name}: {as_json(value)}")
    return "\n".join(lines)
