"""The steps of a text as a map, in Mermaid or Argdown. The text's words are escaped, so they stay words."""

import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from ..errors import InputError
from ..result import Result, Statement

_COLOURS = {"holds": "#d9f2e1", "fails": "#fbdcd9", "reasonable": "#dbe8fb", "unchecked": "#fdf1cf"}
_MAX_UNPROVED_LINKS = 4


def map_writer(path: Path) -> Callable[[Sequence[Result]], str]:
    writers: dict[str, Callable[[Sequence[Result]], str]] = {
        ".mmd": mermaid,
        ".mermaid": mermaid,
        ".md": lambda results: f"```mermaid\n{mermaid(results)}```\n",
        ".argdown": argdown,
        ".ad": argdown,
    }
    if path.suffix.lower() not in writers:
        raise InputError(f"The map must end in .mmd or .md for Mermaid, or in .argdown, unlike {path}.")
    return writers[path.suffix.lower()]


class _Map:
    def __init__(self, results: Sequence[Result]) -> None:
        self.claims: dict[tuple[int | None, str], str] = {}  # their names, by place and text
        self.steps = [(self._name(r.conclusion), _state(r), list(self._grounds(r))) for r in results if r.conclusion]

    def _name(self, claim: Statement) -> str:
        return self.claims.setdefault((claim.start, " ".join(claim.text.split())), f"S{len(self.claims) + 1}")

    def _grounds(self, result: Result) -> Iterator[str]:
        """What the proof uses, or else the premises that stand nearest."""
        if result.proof:
            yield from (self._name(result.premises[index]) for index in result.proof.premises)
            yield from (self._name(Statement(text=f"Assumed: {each.reading}")) for each in result.assumptions)
        else:
            place = (result.conclusion and result.conclusion.start) or 0
            nearest = sorted(result.premises, key=lambda each: abs((each.start or 0) - place))
            yield from map(
                self._name, nearest[:_MAX_UNPROVED_LINKS] if result.conclusion_inferred or place else nearest
            )


def _state(result: Result) -> str:
    if result.verdict == "valid" and not result.circular:
        return "holds"
    if result.verdict in ("undecided", "no_argument"):
        return "unchecked"
    return "reasonable" if result.assessment == "reasonable" else "fails"


def mermaid(results: Sequence[Result]) -> str:
    found, lines = _Map(results), ["flowchart TD"]
    for (_, text), name in found.claims.items():
        words = re.sub(r"[^\w .,'?!-]", lambda sign: f"#{ord(sign[0])};", text)
        lines.append(f'  {name}["{words}"]')
    for name, state, grounds in found.steps:
        lines += [f"  {each} --> {name}" if state == "holds" else f"  {each} -. {state} .-> {name}" for each in grounds]
        lines.append(f"  class {name} {state}")
    lines += [f"  classDef {state} fill:{colour},color:#000" for state, colour in _COLOURS.items()]
    return "\n".join(lines) + "\n"


def argdown(results: Sequence[Result]) -> str:
    found = _Map(results)
    parts = [
        f"[{name}]: " + re.sub(r"[^\w .,'?!]|_", lambda sign: f"\\{sign[0]}", text)
        for (_, text), name in found.claims.items()
    ]
    for number, (name, state, grounds) in enumerate(found.steps, 1):
        if grounds:
            premises = [f"({at}) [{each}]" for at, each in enumerate(grounds, 1)]
            parts.append(
                "\n".join([f"<Step {number}> #{state}", "", *premises, "----", f"({len(grounds) + 1}) [{name}]"])
            )
    return "\n\n".join(parts) + "\n"
