"""`agent serve` and `agent mcp`"""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from ..errors import needs_the_extra
from ..runtime.reading import read_text
from . import flags
from .terminal import notify

if TYPE_CHECKING:
    from ..api import Checker
    from ..servers.shelf import Shelf

Policies = Annotated[list[Path] | None, Option(metavar="FILE", help="From agent policy build. Repeat for each.")]


@flags.with_method
def serve(
    method: flags.Method,
    host: Annotated[str, Option(help="The address to bind. Any but loopback needs NL2FOL_TOKEN.")] = "127.0.0.1",
    port: Annotated[int, Option(min=0, max=65535, help="0 picks a free one.")] = 8000,
    allow_host: Annotated[list[str] | None, Option(metavar="NAME", help="A further name for the Host header.")] = None,
    workers: Annotated[int, Option(min=1, max=256, help="Checks at a time.")] = 4,
    queue: Annotated[int, Option(min=0, help="Requests that may wait. Further ones get a 429.")] = 16,
    knowledge: flags.Knowledge = None,
    policy: Policies = None,
) -> None:
    """Serve the web page and the HTTP API."""
    with needs_the_extra("servers"):
        from ..servers import http, protection

    access = protection.Access.of(host, allow_host or [], os.environ.get("NL2FOL_TOKEN", "").strip())
    listener = http.listen(host, port)
    app = http.application(_checker(method, knowledge), access, workers, queue, _shelf(method, policy))
    notify(f"Serving on http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}/")
    http.run(app, listener)


@flags.with_method
def mcp(method: flags.Method, knowledge: flags.Knowledge = None, policy: Policies = None) -> None:
    """Serve the checks as tools over MCP, on standard input and output."""
    with needs_the_extra("servers"):
        from ..servers.mcp_tools import server

    server(_checker(method, knowledge), _shelf(method, policy)).run()


def _checker(method: flags.Method, knowledge: flags.Knowledge) -> "Checker":
    from ..api import Checker

    return Checker(**method.arguments, knowledge=read_text(knowledge) if knowledge else ())


def _shelf(method: flags.Method, files: list[Path] | None) -> "Shelf":
    from ..policies.policy import PolicySettings
    from ..servers.shelf import Shelf

    return Shelf(
        files or [], **{name: each for name, each in method.arguments.items() if name in PolicySettings.__annotations__}
    )
