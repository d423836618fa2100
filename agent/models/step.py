"""A predictor that knows which step it is."""

import copy
from typing import Any, Self

import dspy

from nl2fol.signatures import STEPS
from nl2fol.signatures.answers import ANSWER_STEPS
from nl2fol.signatures.policies import POLICY_STEPS

from .connection import without_secrets

DEFAULT_PROMPTS, _CURRENT = "nl2fol_default_prompts", "nl2fol_step"  # in DSPy's context
SIGNATURES = STEPS | POLICY_STEPS | ANSWER_STEPS
_SAMPLING_TEMPERATURE = 1.0


class Step(dspy.Predict):
    """An optimizer may reword its signature, but it keeps its name."""

    def __init__(self, name: str) -> None:
        super().__init__(SIGNATURES[name])
        self.step = name
        self.seeds: list[Any] = []  # demos before the others, which DSPy's optimizers do not clear

    def forward(self, **inputs: Any) -> dspy.Prediction:
        """Until it is given instructions of its own, it has those of the program that ships for the model, if any."""
        signature, demos = self.signature, [*self.seeds, *self.demos]
        default = (dspy.settings.get(DEFAULT_PROMPTS) or {}).get(self.step)
        if default and signature.instructions == SIGNATURES[self.step].instructions:
            signature, demos = signature.with_instructions(default.instructions), demos or default.demos
        with dspy.context(**{_CURRENT: self.step}):
            return super().forward(signature=signature, demos=demos, **inputs)

    def load_state(self, state: dict[str, Any], **options: Any) -> Any:
        """DSPy restores the fields' descriptions by position, which would shift them after a field was added."""
        signature = state["signature"] | {"fields": self.signature.dump_state()["fields"]}
        return super().load_state(state | {"signature": signature}, **options)

    def dump_state(self, json_mode: bool = True) -> dict[str, Any]:
        """DSPy leaves out an LM's key, but not its headers."""
        return {**super().dump_state(json_mode), "lm": self.lm and without_secrets(self.lm).dump_state()}

    def __getstate__(self) -> dict[str, Any]:
        """A pickle holds no key of an LM that `set_lm` gave."""
        return {**super().__getstate__(), "lm": self.lm and without_secrets(self.lm)}

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        """A copy shares that LM, key and all."""
        twin = memo[id(self)] = object.__new__(type(self))
        twin.__setstate__(copy.deepcopy(super().__getstate__() | {"lm": None}, memo) | {"lm": self.lm})
        return twin


def current_step() -> str:
    """For an adapter, which DSPy shows only the signature."""
    return str(dspy.settings.get(_CURRENT))


def sampling(sample: int) -> dict[str, float]:
    """A step's `config`. Samples after the first are drawn at random."""
    return {"temperature": _SAMPLING_TEMPERATURE, "rollout_id": sample} if sample else {}
