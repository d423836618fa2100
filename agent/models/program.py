"""Compiled prompts, and their file format."""

from datetime import UTC, datetime
from functools import cache
from pathlib import Path
from typing import Any, Literal, Self

import dspy
from pydantic import BaseModel, Field, TypeAdapter, ValidationError
from pydantic_core import to_jsonable_python

from nl2fol.signatures import STEPS

from ..errors import InputError
from ..runtime.formats import read_versioned, write_whole
from ..runtime.migrations import SMALL_MODEL_PROGRAM
from ..runtime.options import Method
from ..runtime.store import digest
from .connection import Connection, connect, named_model
from .local.engine import LOCAL

FORMAT_VERSION = 3
Demo = dict[str, Any]


def fingerprint() -> str:
    """Changes with the steps' fields and their types, and not with the wording of a prompt."""

    def shape(schema: Any) -> Any:
        if isinstance(schema, dict):
            return {key: shape(value) for key, value in schema.items() if key not in ("title", "description")}
        return schema

    fields = {
        step: {name: shape(TypeAdapter(field.annotation).json_schema()) for name, field in signature.fields.items()}
        for step, signature in STEPS.items()
    }
    return digest(fields)[:16]


class StepPrompt(BaseModel):
    instructions: str
    demos: list[Demo] = []


Prompts = dict[str, StepPrompt]


def prompts_of(module: dspy.Module) -> Prompts:
    return {
        predictor.step: StepPrompt(
            instructions=predictor.signature.instructions,
            demos=[
                to_jsonable_python({name: demo[name] for name in predictor.signature.fields if name in demo})
                for demo in (*predictor.seeds, *predictor.demos)
            ],
        )
        for predictor in module.predictors()
    }


def set_prompts(module: dspy.Module, prompts: Prompts) -> None:
    for predictor in module.predictors():
        if prompt := prompts.get(predictor.step):
            predictor.signature = predictor.signature.with_instructions(prompt.instructions)
            predictor.demos = list(prompt.demos)


class Program(BaseModel):
    format: Literal["nl2fol-program"] = "nl2fol-program"
    version: int = FORMAT_VERSION
    created: datetime = Field(default_factory=lambda: datetime.now(UTC))
    model: str
    method: Method = "nl2fol"
    optimizer: str
    data: dict[str, Any]  # where the rows came from, and how many
    scores: dict[str, Any]  # before and after, on held-out rows
    fingerprint: str = Field(default_factory=fingerprint)
    steps: Prompts

    def save(self, path: Path) -> None:
        write_whole(path, self.model_dump_json(indent=1) + "\n")

    @classmethod
    def load(cls, path: Path) -> Self:
        program = read_versioned(path, cls, "program", FORMAT_VERSION)
        if program.fingerprint != fingerprint() or not program.steps.keys() <= STEPS.keys():
            raise InputError(f"{path} was compiled for other signatures than these. Run agent optimize again.")
        for step, prompt in program.steps.items():
            if not all(_fits(demo, STEPS[step]) for demo in prompt.demos):
                raise InputError(f"{path} is damaged: a demo of the {step} step does not fit its signature.")
        return program


@cache
def default_prompts(*, is_strong: bool) -> Prompts:
    """Those of the program that ships for such a model. The signatures are written for a strong one."""
    return {} if is_strong else Program.load(SMALL_MODEL_PROGRAM).steps


def connect_for(
    program: Program, path: Path, model: str | dspy.BaseLM | Connection | None, api_base: str | None
) -> Connection:
    """Plain `local`, or no model, means the embedded model that the program was compiled for."""
    is_unnamed = named_model(model) in (None, LOCAL) and program.model.startswith(f"{LOCAL}/")
    connection = connect(program.model if is_unnamed else model, api_base)
    if program.model != (name := connection.lm.model):
        raise InputError(f"{path} was compiled for {program.model}, but the model is {name}. Name that one.")
    return connection


def _fits(demo: Demo, signature: Any) -> bool:
    try:
        for name, field in signature.fields.items():
            TypeAdapter(field.annotation).validate_python(demo.get(name, field.default))
    except ValidationError:
        return False
    return True
