"""A result, as a person reads it."""

from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from ..result import Inference, Result, Statement
from .terminal import out, plain

_GUESS_WORTH_SHOWING = 0.4
_HEADLINES = {
    "valid": ("green", "The conclusion follows from the premises."),
    "fallacy": ("red", "The conclusion does not follow from the premises."),
    "inconsistent": ("magenta", "The premises contradict each other."),
    "no_argument": ("yellow", ""),
    "undecided": ("yellow", ""),
}


def show_result(result: Result) -> None:
    colour, summary = _HEADLINES[result.verdict]
    if result.refuted:
        summary = "The premises prove the conclusion false."
    elif result.verdict == "valid" and result.assumptions:
        summary = "The conclusion follows from the premises and the assumptions below."
    headline = Text(result.verdict.replace("_", " ").upper(), f"bold {colour}")
    out.print(headline + Text("  ") + plain(result.reason or summary))

    rows = [(f"P{number}", premise) for number, premise in enumerate(result.premises, 1)]
    rows += [("C", result.conclusion)] if result.conclusion else []
    show_statements(rows)
    if result.assumptions:
        out.print("\nAssumptions", style="bold")
        assumed = [Statement(text=f"{a.reading} ({a.source})", formula=a.formula) for a in result.assumptions]
        show_statements([(f"A{number}", each) for number, each in enumerate(assumed, 1)], gap=0)
    if result.proof:
        used = [f"P{index + 1}" for index in result.proof.premises] + [f"A{i + 1}" for i in result.proof.assumptions]
        goal = "a contradiction" if result.verdict == "inconsistent" else "not C" if result.refuted else "C"
        _section("Proof", f"{goal[0].upper()}{goal[1:]} follows from {', '.join(used) or 'logic alone'}.")
    if result.counter_example and not result.refuted:
        _section(
            "Counter-example",
            f"{result.counter_example.story}\nThen the premises are true and the conclusion is false.",
        )
    if result.fallacy_confidence == 1 and not result.circular:
        _section("Fault", f"{result.fallacy_type}".capitalize() + ".")
    elif _GUESS_WORTH_SHOWING <= (result.fallacy_confidence or 0) < 1:
        _section("Fault", f"By its wording, it may be: {result.fallacy_type} ({result.fallacy_confidence:.0%}).")
    if missing := result.missing_premise:
        _section("Missing premise", f"{missing.text}  {missing.formula}")
    if result.warnings:
        _section("Warnings", "\n".join(result.warnings))
    if (usage := result.usage).calls:
        cost = f", ${usage.cost:.4f}" if usage.cost else ""
        tokens = usage.input_tokens + usage.output_tokens
        out.print(plain(f"\n{usage.model}: {usage.calls} calls, {tokens:,} tokens{cost}, {usage.seconds:.1f} s", "dim"))


def show_inferences(text: str, inferences: list[Inference]) -> None:
    """Each step with its place in the text, and why it fails if it does."""
    for each in inferences:
        line, column = text.count("\n", 0, each.start) + 1, each.start - text.rfind("\n", 0, each.start)
        verdict = Text(
            f"{each.result.verdict.replace('_', ' ').upper():13}", f"bold {_HEADLINES[each.result.verdict][0]}"
        )
        out.print(verdict + Text(f"{line}:{column}  ", "dim") + plain(text[each.start : each.end]))
        notes = [each.result.feedback, *(f"Assumed: {assumption.reading}" for assumption in each.result.assumptions)]
        for note in filter(None, notes):
            out.print(Padding(plain(note), (0, 0, 0, 13), expand=False))
    passed = sum(each.result.passed for each in inferences)
    out.print(f"\n{passed} of {len(inferences)} steps hold." if inferences else "The text draws no conclusion.")


def show_statements(rows: list[tuple[str, Statement]], gap: int = 1) -> None:
    """Each sentence beside its formula."""
    table = Table.grid(padding=(0, 2))
    table.add_column(style="dim")
    table.add_column(overflow="fold")
    table.add_column(overflow="fold", style="cyan")
    for label, statement in rows:
        table.add_row(label, plain(statement.text), plain(statement.formula or ""))
    if rows:
        out.print(Padding(table, (gap, 0, 0, 2), expand=False))


def _section(title: str, body: str) -> None:
    out.print(f"\n{title}", style="bold")
    out.print(Padding(plain(body), (0, 0, 0, 2), expand=False))
