"""`agent serve` and `agent mcp`"""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated

from typer import Option

from ..errors import InputError
from ..runtime.reading import read_text
from . import flags
from .terminal import notify

if TYPE_CHECKING:
    from ..api import Checker


@flags.with_method
def serve(
    method: flags.Method,
    host: Annotated[str, Option(help="The address to bind. Any but loopback needs NL2FOL_TOKEN.")] = "127.0.0.1",
    port: Annotated[int, Option(min=0, max=65535, help="0 picks a free one.")] = 8000,
    allow_host: Annotated[list[str] | None, Option(metavar="NAME", help="A further name for the Host header.")] = None,
    workers: Annotated[int, Option(min=1, max=256, help="Checks at a time.")] = 4,
    queue: Annotated[int, Option(min=0, help="Requests that may wait. Further ones get a 429.")] = 16,
    knowledge: flags.Knowledge = None,
) -> None:
    """Serve the web page and the HTTP API."""
    with _needs_the_extra():
        from ..servers import http, protection

    access = protection.Access.of(host, allow_host or [], os.environ.get("NL2FOL_TOKEN", "").strip())
    listener = http.listen(host, port)
    app = http.application(_checker(method, knowledge), access, workers, queue)
    notify(f"Serving on http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}/")
    http.run(app, listener)


@flags.with_method
def mcp(method: flags.Method, knowledge: flags.Knowledge = None) -> None:
    """Serve the tools check, check_steps, translate and prove over MCP, on standard input and output."""
    with _needs_the_extra():
        from ..servers.mcp_tools import server

    server(_checker(method, knowledge)).run()


def _checker(method: flags.Method, knowledge: flags.Knowledge) -> "Checker":
    from ..api import Checker

    return Checker(**method.arguments, knowledge=read_text(knowledge) if knowledge else ())


@contextmanager
def _needs_the_extra() -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        raise InputError(f"{error.name} is missing. In the checkout, run: pip install '.[servers]'") from error
