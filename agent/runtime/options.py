"""The settings of a check."""

from pathlib import Path
from typing import Any, Literal, Self, TypedDict

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from ..errors import InputError

Method = Literal["direct", "nl2fol"]
Rank = Literal["strong", "small"]
Trust = Literal["auto", "strong", "small"]
Effort = Literal["none", "minimal", "low", "medium", "high"]
WRITTEN = "none"  # in place of a program's path, for the written prompts


class Settings(TypedDict, total=False):
    """The options as keyword arguments."""

    llm: Literal["never", "auto", "always"]
    method: Method | None
    trust: Trust
    grammar: bool
    translator: str | Path | None
    samples: int | None
    rounds: int
    max_calls: int
    max_tokens: int | None
    reasoning_effort: Effort | None
    timeout: float
    solver_timeout: float
    either_or: Literal["inclusive", "exclusive"]
    assumptions: bool
    explain: bool


class Options(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    llm: Literal["never", "auto", "always"] = "auto"
    method: Method | None = Field(default=None, description="by default the program's, or direct for a strong model")
    trust: Trust = Field(default="auto", description="whether the model outranks the grammar; by default, by its size")
    grammar: bool = Field(default=True, description="whether the grammar drafts a translation")
    translator: Path | None = Field(default=None, description="a folder from `agent finetune`")
    samples: int | None = Field(default=None, ge=1, le=25, description="by default 1, and 3 where that settles nothing")
    rounds: int = Field(default=3, ge=0, le=10, description="repairs and new assumptions for each candidate")
    max_calls: int = Field(default=40, ge=1, description="LLM calls for one argument, retries included")
    max_tokens: int | None = Field(default=None, ge=1, description="the length of one reply, reasoning included")
    reasoning_effort: Effort | None = None
    timeout: float = Field(default=600, gt=0, le=86_400, description="seconds for one argument")
    solver_timeout: float = Field(default=5, gt=0, le=86_400, description="seconds for one decision")
    either_or: Literal["inclusive", "exclusive"] = "inclusive"
    assumptions: bool = Field(default=True, description="whether word meaning may be assumed")
    explain: bool = Field(default=True, description="whether a fallacy gets its counter-example, name and gap")

    @model_validator(mode="after")
    def _has_a_translator(self) -> Self:
        if self.llm == "never" and not self.grammar:
            raise ValueError("without the LLM and the grammar, nothing can translate")
        if self.translator and not self.grammar:
            raise ValueError("a fine-tuned translator works beside the grammar, which is turned off")
        return self

    @classmethod
    def of(cls, **values: Any) -> Self:
        try:
            return cls(**values)
        except ValidationError as error:
            faults = (
                ": ".join([*map(str, each["loc"]), each["msg"].removeprefix("Value error, ")])
                for each in error.errors()
            )
            raise InputError(f"Bad option. {'; '.join(faults)}.") from None
