"""`agent doctor`"""

import typer
from rich.text import Text

from ..runtime.options import Options
from . import flags
from .terminal import ExitStatus, out, plain, progress

_STYLES = {"ok": "green", "weak": "yellow", "failed": "red"}


def doctor(
    model: flags.Model = None,
    api_base: flags.ApiBase = None,
    trust: flags.ModelTrust = "auto",
    timeout: flags.Timeout = flags.DEFAULTS.timeout,
) -> None:
    """Try the solver, the NLI model, and the configured LLM on each step."""
    from ..models.connection import connect
    from .trials import try_each_part

    connection = connect(model, api_base)
    out.print(plain(f"Model: {connection.lm.model}", "bold"))
    out.print(plain(connection.key_in_use()))
    rank = "strong model, which outranks" if connection.is_strong(trust) else "small model, which cannot overrule"
    out.print(f"It counts as a {rank} the grammar. --trust says otherwise.")
    with progress() as on_progress:
        checks = list(try_each_part(connection, Options.of(timeout=timeout, trust=trust), on_progress))
    for check in checks:
        state = Text(f"{check.state:8}", _STYLES[check.state])
        out.print(state + plain(f"{check.part:21}{check.seconds:5.1f} s  {check.detail}".rstrip()), soft_wrap=True)
    if connection.refused:
        out.print(f"The server refuses these settings, so they are left out: {', '.join(sorted(connection.refused))}.")
    if any(check.state == "weak" for check in checks):
        out.print("A weak step answers, but got a simple case wrong. Expect more undecided results.")
    if any(check.state == "failed" for check in checks):
        raise typer.Exit(ExitStatus.MODEL_FAILED)
