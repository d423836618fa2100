"""How a step is put to a model, and how its reply is read."""

import json
import re
from typing import Any

import dspy
import pydantic
from dspy.adapters.base import Prompt
from dspy.lm15 import Message
from pydantic_core import to_jsonable_python

from ..runtime.trace import Journal
from .calls import Caller
from .connection import Connection, shared_connection
from .failures import NoAnswerError
from .meter import Meter
from .step import current_step

_MAX_TOKENS = (8_000, 32_000)  # The second is for a model that spent the first on reasoning.
_MAX_REPLY_LENGTH = 200_000


def as_json(value: object) -> str:
    """With "<" escaped, no text can pass for a chat template's token or a DSPy marker."""
    return re.sub(r"<(?=[<|/\w])", r"\\u003c", json.dumps(to_jsonable_python(value), ensure_ascii=False))


class StepAdapter(dspy.JSONAdapter):
    """JSON in and JSON out, for one argument: every call is metered and recorded."""

    def __init__(self, connection: Connection, meter: Meter, journal: Journal) -> None:
        super().__init__()
        self._connection, self._meter, self._journal = connection, meter, journal
        self._lm, self._options = connection.lm, meter.options

    def __call__(
        self, lm: Any, lm_kwargs: dict[str, Any], signature: Any, demos: list[Any], inputs: dict[str, Any]
    ) -> list[dict[str, Any]]:
        step = current_step()
        prompt = self.format(signature, demos, inputs)
        # `set_lm` may have given this step an LM of its own.
        caller = Caller(self._connection if lm is self._lm else shared_connection(lm), self._meter, self._journal)
        settings = {**self.settings(signature, inputs), **lm_kwargs}
        fault = ""
        for attempt in range(2):
            response = caller.ask(prompt, settings)
            reply = response.text
            self._journal.record("step", name=step, inputs=inputs, reply=reply, finish=response.finish_reason)
            if response.finish_reason == "content_filter":
                raise NoAnswerError("The model refused to answer.")
            if response.finish_reason == "length":
                fault = "it ran out of tokens" + ("" if reply.strip() else " while reasoning")
                if "grammar" in settings or self._options.max_tokens:
                    break
                settings["max_tokens"] = _MAX_TOKENS[1]
                continue
            try:
                return [self.read(signature, reply, inputs)]
            except Exception as error:  # The lenient JSON reader fails in many ways on garbage.
                fault = "its reply was not in the form asked for"
                complaint = f"That was not of the shape asked for. {str(error).partition(chr(10))[0][:200]}"
                said = [Message.assistant(reply[:2000] or "(nothing)"), Message.user(complaint)]
                prompt = Prompt((*prompt.messages, *said), prompt.system) if not attempt else prompt
        raise NoAnswerError(f"The model gave no usable answer: {fault}.")

    def settings(self, signature: Any, inputs: dict[str, Any]) -> dict[str, Any]:
        """What to send beside the prompt. The user's own settings on the LM are left in force."""
        own_limit = self._lm.kwargs.get("max_tokens") or self._lm.kwargs.get("max_completion_tokens")
        return {
            "response_format": _reply_model(signature),
            "max_tokens": self._options.max_tokens or own_limit or _MAX_TOKENS[0],
            "reasoning_effort": self._options.reasoning_effort,
        }

    def read(self, signature: Any, reply: str, inputs: dict[str, Any]) -> dict[str, Any]:
        return self.parse(signature, reply)

    def format_system_message(self, signature: Any) -> str:
        schema = _reply_model(signature).model_json_schema()
        request = "The input is JSON. Reply with only a JSON object of this shape:"
        return f"{signature.instructions}\n\n{request}\n{_shape(schema, schema.get('$defs', {}))}"

    def format_user_message_content(self, signature: Any, inputs: dict[str, Any], **_: Any) -> str:
        return as_json({name: inputs[name] for name in signature.input_fields if name in inputs})

    def format_assistant_message_content(self, signature: Any, outputs: dict[str, Any], **_: Any) -> str:
        return as_json({name: outputs[name] for name in signature.output_fields if name in outputs})

    def parse(self, signature: Any, completion: str) -> dict[str, Any]:
        answer = completion.rpartition("</think>")[2]
        if len(answer) > _MAX_REPLY_LENGTH:
            raise ValueError("The reply is too long.")
        return dict(super().parse(signature, answer))


class HostsAdapter(StepAdapter):
    """The prompts in the form that the host's own adapter gives them, still metered and recorded."""

    def __init__(self, connection: Connection, meter: Meter, journal: Journal, host: Any) -> None:
        super().__init__(connection, meter, journal)
        self._host = host

    def format(self, signature: Any, demos: list[Any], inputs: dict[str, Any]) -> Any:
        return self._host.format(signature, demos, inputs)

    def settings(self, signature: Any, inputs: dict[str, Any]) -> dict[str, Any]:
        own = super().settings(signature, inputs)
        return own if isinstance(self._host, dspy.JSONAdapter) else own | {"response_format": None}

    def read(self, signature: Any, reply: str, inputs: dict[str, Any]) -> dict[str, Any]:
        return dict(self._host.parse(signature, reply))


def _reply_model(signature: Any) -> type[pydantic.BaseModel]:
    fields: dict[str, Any] = {
        name: (field.annotation, pydantic.Field(description=_description(field)))
        for name, field in signature.output_fields.items()
    }
    return pydantic.create_model("Reply", **fields)


def _description(field: Any) -> str | None:
    text = field.json_schema_extra.get("desc", "")
    return None if text.startswith("${") else text or None


def _shape(schema: dict[str, Any], definitions: dict[str, Any]) -> str:
    """A JSON schema in a third of its tokens."""
    if "$ref" in schema:
        shape = _shape(definitions[schema["$ref"].rpartition("/")[2]], definitions)
    elif "properties" in schema:
        fields = (f'"{name}": {_shape(each, definitions)}' for name, each in schema["properties"].items())
        return f"{{{', '.join(fields)}}}"
    elif "items" in schema:
        shape = f"[{_shape(schema['items'], definitions)}]"
    else:
        options = [
            *map(json.dumps, schema.get("enum", ())),
            *(_shape(each, definitions) for each in schema.get("anyOf", ())),
        ]
        shape = " | ".join(options) or schema["type"]
    return f"{shape} ({schema['description'].rstrip('.')})" if "description" in schema else shape
