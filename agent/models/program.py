"""Compiled prompts, and their file format."""

from collections.abc import Mapping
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
from ..runtime.options import WRITTEN, Method, Options
from ..runtime.store import digest
from .connection import Connection, connect, named_model
from .local.engine import LOCAL
from .step import SIGNATURES

FORMAT_VERSION = 3
_LOCAL_PROGRAM = SMALL_MODEL_PROGRAM.with_name("local.json")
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
    options: dict[str, Any] = {}  # with which it was scored, where they are not the defaults
    optimizer: str
    data: dict[str, Any]  # where the rows came from, and how many
    scores: dict[str, Any]  # before and after, on held-out rows
    fingerprint: str = Field(default_factory=fingerprint)
    steps: Prompts

    def settings(self, given: Mapping[str, Any]) -> dict[str, Any]:
        """The options to run it with: its own, but for those that are given."""
        return {**self.options, **given, "method": given.get("method") or self.method}

    def save(self, path: Path) -> None:
        write_whole(path, self.model_dump_json(indent=1) + "\n")

    @classmethod
    def load(cls, path: Path) -> Self:
        program = read_versioned(path, cls, "program", FORMAT_VERSION)
        if program.fingerprint != fingerprint() or not program.steps.keys() <= SIGNATURES.keys():
            raise InputError(f"{path} was compiled for other signatures than these. Run agent optimize again.")
        for step, prompt in program.steps.items():
            if not all(_fits(demo, SIGNATURES[step]) for demo in prompt.demos):
                raise InputError(f"{path} is damaged: a demo of the {step} step does not fit its signature.")
        try:
            Options.of(**program.options)
        except InputError as error:
            raise InputError(f"{path} is damaged. {error}") from None
        return program


def load_program(path: str | Path | None) -> Program | None:
    return Program.load(Path(path)) if path and str(path) != WRITTEN else None


_shipped = cache(Program.load)


def written_prompts(*, is_strong: bool) -> Prompts:
    """Those that differ from the signatures, which are written for a strong model."""
    return {} if is_strong else _shipped(SMALL_MODEL_PROGRAM).steps


def default_prompts(model: str, *, is_strong: bool) -> Prompts:
    """The written ones, and over them those of a compiled program that ships for this model."""
    compiled = _shipped(_LOCAL_PROGRAM)
    return written_prompts(is_strong=is_strong) | (compiled.steps if compiled.model == model and not is_strong else {})


def connect_for(
    program: Program, path: str | Path, model: str | dspy.BaseLM | Connection | None, api_base: str | None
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
