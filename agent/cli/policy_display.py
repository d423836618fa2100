"""A policy's rules and findings, on the terminal."""

from pathlib import Path
from typing import TYPE_CHECKING

from rich.padding import Padding

from .terminal import out, plain

if TYPE_CHECKING:
    from ..policies.findings import PolicyResult
    from ..policies.rulebook import Rulebook

_COLOURS = {"supported": "green", "contradicted": "red", "inconsistent": "red"}
_HEADINGS = {
    "untranslated": "Not translated. These block the findings that they could change",
    "clash": "Rules that contradict each other",
    "conflict": "Rules that conflict",
    "never applies": "Rules that can never apply",
    "discretionary": "Discretionary",
    "edit": "Edits to check",
    "no rule": "Taken to state no rule",
}


def _line(text: str, indent: int, style: str = "") -> None:
    out.print(Padding(plain(text, style), (0, 0, 0, indent), expand=False))


def show_rulebook(book: "Rulebook", path: Path) -> None:
    out.print(plain(f"Wrote {len(book.rules)} rules over {len(book.variables)} variables to {path}. Read them there."))
    for kind, heading in _HEADINGS.items():
        if remarks := [each for each in book.remarks if each.kind == kind]:
            out.print(f"\n{heading}", style="bold")
            for each in remarks:
                _line(f"“{each.source}” {each.note}".strip(), 2)


def show_finding(result: "PolicyResult") -> None:
    out.print(plain(result.finding.capitalize(), f"bold {_COLOURS.get(result.finding, 'yellow')}"))
    if not result.claims:
        _line("The answer makes no claim.", 2)
    for claim in result.claims:
        _line(f"{claim.finding}: {claim.text}", 2, _COLOURS.get(claim.finding, "yellow"))
        details = [
            *filter(None, [claim.reason]),
            *(f"Policy: “{each}”" for each in dict.fromkeys(rule.source for rule in claim.rules) if each),
            *(f"Fact: {each.reading}" for each in claim.facts),
            *(f"Ask: {each}" for each in claim.missing),
            *[f"A case in which it is wrong: {' '.join(claim.case)}"] * (len(claim.case) > 1),
        ]
        for each in details:
            _line(each, 4)
