"""The `agent` command. Each subcommand imports its models only when it runs."""

import atexit
import gc
import logging
import os
import sys
from importlib.metadata import version
from typing import Annotated

import typer

from ..errors import InputError, ModelError
from . import policy
from .doctor import doctor
from .evaluate import eval_command
from .finetune import finetune
from .optimize import optimize, train_types
from .prove import prove
from .run import run
from .servers import mcp, serve
from .show_trace import trace
from .streams import OutputError, guard_streams
from .terminal import ExitStatus, complain, notify
from .translate import translate

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
for command in (run, translate, prove, trace, doctor, optimize, finetune, train_types, serve, mcp):
    app.command()(command)
app.command("eval")(eval_command)
app.add_typer(policy.app, name="policy")


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"nl2fol {version('nl2fol-agent')}")
        raise typer.Exit


@app.callback()
def _agent(
    _: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Check whether an English argument holds, with first-order logic and cvc5."""


class _Notices(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        notify(record.getMessage())


def main() -> None:
    # The libraries make a million objects as they load. Collecting among those costs seconds, at the exit too.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    logging.getLogger("nl2fol").handlers = [_Notices()]
    logging.getLogger("nl2fol").setLevel(logging.INFO)
    logging.getLogger("dspy.clients.lm").setLevel(logging.ERROR)  # We report cut-off replies ourselves.
    os.environ["LITELLM_MODE"] = "PRODUCTION"  # Or it would take keys and addresses from a .env file near its source.
    guard_streams()
    try:
        try:
            app()
        finally:
            sys.stdout.flush()
    except OutputError as error:
        if error.reader_has_left:  # as after `| head`
            sys.exit(ExitStatus.READER_LEFT)
        complain(str(error))
        sys.exit(ExitStatus.BAD_INPUT)
    except (InputError, ModelError) as error:
        complain(str(error))
        sys.exit(ExitStatus.of(error))
