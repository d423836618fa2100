"""The HTTP API and its page."""

import socket
from collections.abc import Callable
from importlib.metadata import version
from pathlib import Path
from typing import TypeVar

import anyio
import uvicorn
from fastapi import APIRouter, Depends, FastAPI, HTTPException, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.security import HTTPBearer
from fastapi.staticfiles import StaticFiles
from pydantic import BaseModel, ConfigDict

from ..api import Checker
from ..errors import InputError, ModelError
from ..pipeline.drafting import translate_sentences
from ..result import Inference, Result, Translated
from .protection import Access, Protection

T = TypeVar("T")


class _Body(BaseModel):
    """No field names a model, an address or a file, and no other field is taken."""

    model_config = ConfigDict(extra="forbid")


class Text(_Body):
    text: str


class Steps(Text):
    knowledge: list[str] = []
    assumptions: bool = True


class Formulas(_Body):
    premises: list[str] = []
    conclusion: str


class Argument(_Body):
    text: str | None = None
    premises: list[str] | None = None
    conclusion: str | None = None
    knowledge: list[str] = []
    formulas: dict[str, str] = {}
    reject: list[str] = []
    assumptions: bool = True


class _Queue:
    """Work runs on threads, so the event loop stays free for the health check."""

    def __init__(self, workers: int, waiting: int) -> None:
        self._threads, self._places = anyio.CapacityLimiter(workers), workers + waiting

    async def run(self, work: Callable[[], T]) -> T:
        if not self._places:
            raise HTTPException(429, "The server is busy. Try again shortly.", {"Retry-After": "2"})
        self._places -= 1
        try:
            return await anyio.to_thread.run_sync(work, limiter=self._threads)
        except InputError as error:
            raise HTTPException(422, _printable(str(error))) from error
        except ModelError as error:
            raise HTTPException(502, _printable(str(error))) from error
        finally:
            self._places += 1


def _printable(message: str) -> str:
    return message.encode(errors="backslashreplace").decode()


def application(checker: Checker, access: Access, workers: int, waiting: int) -> FastAPI:
    app = FastAPI(title="nl2fol", version=version("nl2fol-agent"), docs_url=None, redoc_url=None)
    api = APIRouter(prefix="/v1", dependencies=[Depends(HTTPBearer(auto_error=False))] if access.token else [])
    queue = _Queue(workers, waiting)

    @api.post("/check")
    async def check(body: Argument) -> Result:
        """Check an English argument, given as a text, as premises and a conclusion, or as a text and its conclusion."""
        return await queue.run(lambda: checker.check(**body.model_dump()))

    @api.post("/steps")
    async def steps(body: Steps) -> list[Inference]:
        """Check each inference of a longer text."""
        return await queue.run(lambda: checker.check_steps(**body.model_dump()))

    @api.post("/translate")
    async def translate(body: Text) -> list[Translated]:
        """Translate sentences, without a verdict."""
        return await queue.run(lambda: translate_sentences(body.text))

    @api.post("/prove")
    async def prove(body: Formulas) -> Result:
        """Decide whether a formula follows from others."""
        return await queue.run(lambda: checker.prove(body.premises, body.conclusion))

    @app.get("/health")
    async def health() -> dict[str, str]:
        return {"status": "ok"}

    @app.exception_handler(RequestValidationError)
    async def bad_body(_: Request, error: RequestValidationError) -> JSONResponse:
        faults = (f"{'.'.join(map(str, each['loc']))}: {each['msg']}" for each in error.errors()[:5])
        return JSONResponse({"detail": _printable("; ".join(faults))}, 422)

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
