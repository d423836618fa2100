"""`agent trace`"""

import json
from pathlib import Path
from typing import Annotated, Any

from rich.table import Table
from typer import Argument, Option

from ..runtime.trace import Event, Trace
from .display import show_result
from .terminal import out, plain


def trace(
    file: Annotated[Path, Argument(help="A file that agent run --trace wrote.")],
    inputs: Annotated[bool, Option("--inputs", help="Also show what each LLM step was given.")] = False,
) -> None:
    """Show the steps of a recorded run."""
    record = Trace.load(file)
    out.print(plain(f"{record.created:%Y-%m-%d %H:%M} UTC, {record.model or 'no LLM'}", "bold"))
    out.print(plain("\n".join(_lines(record.input)) + "\n"))
    table = Table.grid(padding=(0, 2))
    table.add_column(justify="right", style="dim")
    table.add_column(style="bold")
    table.add_column(overflow="fold")
    for event in record.events:
        title, details = _describe(event, inputs)
        table.add_row(f"{event.seconds:.1f} s", plain(title), plain("\n".join(_lines(details)) or "passed"))
    out.print(table)
    out.print()
    if record.result is not None:
        show_result(record.result)
    else:
        out.print(plain(f"The run failed: {record.error}", "red"))


def _describe(event: Event, with_inputs: bool) -> tuple[str, dict[str, Any]]:
    if event.kind != "step":
        return event.kind, event.data
    given = event.data.get("inputs") if with_inputs else None
    return str(event.data.get("name")), {"inputs": given, "reply": event.data.get("reply")}


def _lines(details: dict[str, Any]) -> list[str]:
    lines = []
    for name, value in details.items():
        if isinstance(value, list) and value and all(isinstance(item, str) for item in value):
            lines += [f"{name}:", *(f"  {item}" for item in value)]
        elif value not in (None, [], ""):
            lines.append(f"{name}: {value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)}")
    return lines
