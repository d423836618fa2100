"""The HTTP API and its page."""

import socket
from importlib.metadata import version
from pathlib import Path
from typing import Any

import uvicorn
from fastapi import APIRouter, Depends, FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.security import HTTPBearer
from fastapi.staticfiles import StaticFiles
from pydantic import BaseModel, ConfigDict, Field

from ..api import Checker
from ..discourse.inferences import has_several_inferences
from ..errors import InputError
from ..explain.translated import translate_sentences
from ..policies.editing import MAX_EDITS, Edit
from ..policies.findings import PolicyResult
from ..policies.rulebook import Rulebook
from ..result import Inference, Result, Translated
from .protection import Access, Protection
from .queue import Queue, printable
from .shelf import Shelf


class _Body(BaseModel):
    """No field names a model, an address or a file, and no other field is taken."""

    model_config = ConfigDict(extra="forbid")


class Text(_Body):
    text: str


class _Sources(_Body):
    question: str | None = None
    context: str | list[str] | None = None


class Steps(Text, _Sources):
    knowledge: list[str] = []
    assumptions: bool = True


class Formulas(_Body):
    premises: list[str] = []
    conclusion: str


class Argument(_Sources):
    text: str | None = None
    premises: list[str] | None = None
    conclusion: str | None = None
    knowledge: list[str] = []
    formulas: dict[str, str] = {}
    reject: list[str] = []
    assumptions: bool = True


class Chosen(_Body):
    policy: str | None = None
    document: str | None = None


class Case(Chosen):
    facts: str = ""
    answer: str


class Reading(Argument):
    """What the page sends. With corrections of its own, a text is one argument."""

    text: str


class Edited(Chosen):
    """What the page sends of a policy."""

    edits: list[Edit] = Field(default=[], max_length=MAX_EDITS)
    facts: str = ""
    answer: str | None = None


def _read(checker: Checker, body: Reading) -> dict[str, object]:
    """An answer, or a text with several inferences, is checked step by step, so that its last one cannot clear it."""
    is_an_answer = body.question is not None or body.context is not None
    if is_an_answer or (body.conclusion is None and not body.formulas and has_several_inferences(body.text)):
        return {"steps": checker.check_steps(**body.model_dump(exclude={"premises", "conclusion", "formulas"}))}
    return {"result": checker.check(**body.model_dump())}


def _try(shelf: Shelf, body: Edited) -> dict[str, object]:
    policy = shelf.with_edits(body.policy, body.document, body.edits)
    finding = {} if body.answer is None else {"finding": policy.check(body.facts, body.answer)}
    return {"book": policy.rulebook, **finding}


def application(checker: Checker, access: Access, workers: int, waiting: int, shelf: Shelf) -> FastAPI:
    app = FastAPI(title="nl2fol", version=version("nl2fol-agent"), docs_url=None, redoc_url=None)
    api = APIRouter(prefix="/v1", dependencies=[Depends(HTTPBearer(auto_error=False))] if access.token else [])
    queue = Queue(workers, waiting)

    @api.post("/check", response_model=Result)
    async def check(body: Argument, request: Request) -> Any:
        """Check an English argument, given as a text, as premises and a conclusion, or as a text and its conclusion."""
        return await queue.answer(request, lambda: checker.check(**body.model_dump()))

    @api.post("/steps", response_model=list[Inference])
    async def steps(body: Steps, request: Request) -> Any:
        """Check each inference of a longer text, or each claim of an answer against its question and context."""
        return await queue.answer(request, lambda: checker.check_steps(**body.model_dump()))

    @api.post("/translate", response_model=list[Translated])
    async def translate(body: Text, request: Request) -> Any:
        """Translate sentences, without a verdict."""
        return await queue.answer(request, lambda: translate_sentences(body.text))

    @api.post("/prove", response_model=Result)
    async def prove(body: Formulas, request: Request) -> Any:
        """Decide whether a formula follows from others."""
        return await queue.answer(request, lambda: checker.prove(body.premises, body.conclusion))

    @api.post("/policy/list", response_model=list[str])
    async def policies() -> Any:
        """The names of the policies that the server was started with."""
        return list(shelf.named)

    @api.post("/policy/rules", response_model=Rulebook)
    async def rules(body: Chosen, request: Request) -> Any:
        """The variables and rules of a named policy, or of a document."""
        return await queue.answer(request, lambda: shelf.chosen(body.policy, body.document).rulebook)

    @api.post("/policy/check", response_model=PolicyResult)
    async def check_answer(body: Case, request: Request) -> Any:
        """Check whether an answer follows from a policy and the customer's facts."""
        return await queue.answer(
            request, lambda: shelf.chosen(body.policy, body.document).check(body.facts, body.answer)
        )

    @app.post("/page/read", include_in_schema=False)
    async def read(body: Reading, request: Request) -> Any:
        return await queue.answer(request, lambda: _read(checker, body))

    @app.post("/page/policy", include_in_schema=False)
    async def try_policy(body: Edited, request: Request) -> Any:
        return await queue.answer(request, lambda: _try(shelf, body))

    @app.post("/page/policy/file", include_in_schema=False)
    async def policy_file(body: Edited, request: Request) -> Any:
        return await queue.answer(request, lambda: shelf.file(body.policy, body.document, body.edits))

    @app.get("/health")
    async def health() -> dict[str, str]:
        return {"status": "ok"}

    @app.exception_handler(RequestValidationError)
    async def bad_body(_: Request, error: RequestValidationError) -> JSONResponse:
        faults = (f"{'.'.join(map(str, each['loc']))}: {each['msg']}" for each in error.errors()[:5])
        return JSONResponse({"detail": printable("; ".join(faults))}, 422)

    app.include_router(api)
    app.mount("/", StaticFiles(directory=Path(__file__).with_name("page"), html=True))
    app.add_middleware(Protection, access=access)
    return app


def listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        raise InputError(f"Cannot listen on {host}, port {port}: {error.strerror}.") from error


def run(app: FastAPI, listener: socket.socket) -> None:
    uvicorn.Server(uvicorn.Config(app, log_level="warning")).run([listener])
