"""A result, as a person reads it."""

from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from ..result import SO_IT_FAILS, Inference, Result, Source, Statement
from .headlines import headline
from .terminal import out, plain

_INDENT = 17  # of a step's text


def show_result(result: Result) -> None:
    """What it comes to, then why, and last the formulas."""
    title, colour, summary, detail = headline(result)
    out.print(plain(f"{title}: {detail}" if detail else title, f"bold {colour}"))
    out.print(plain(summary))

    rows = [(f"P{number}", premise) for number, premise in enumerate(result.premises, 1)]
    rows += [(f"S{number}", step) for number, step in enumerate(result.drawn, 1)]
    rows += [("C", result.conclusion)] if result.conclusion else []
    _show_labelled([(label, each.text) for label, each in rows], gap=1)
    if result.drawn:
        out.print("  S is a step that the author infers, so it is not taken as given.", style="dim")
    if result.conclusion_inferred:
        out.print("  C was taken for the conclusion. Name another with --conclusion.", style="dim")
    _show_the_evidence(result)
    if result.warnings:
        _section("Notes", "\n".join(result.warnings))
    _show_the_formulas(result, rows)
    if result.reason and result.reason != summary and result.usage.calls:  # The model may have failed.
        out.print(Padding(plain(result.reason, "dim"), (1, 0, 0, 2), expand=False))
    if (usage := result.usage).calls:
        cost = f", ${usage.cost:.4f}" if usage.cost else ""
        tokens = usage.input_tokens + usage.output_tokens
        out.print(plain(f"\n{usage.model}: {usage.calls} calls, {tokens:,} tokens{cost}, {usage.seconds:.1f} s", "dim"))


def _show_the_evidence(result: Result) -> None:
    if result.failed_steps:
        _section("Steps that fail", "\n".join(each.text for each in result.failed_steps))
    if result.sources:
        _section("Sources", "\n".join(map(_cited, result.sources)))
    if result.assumptions:
        out.print("\nAssumptions", style="bold")
        assumed = (each.reading + " (from you)" * (each.source == "user") for each in result.assumptions)
        _show_labelled([(f"A{number}", each) for number, each in enumerate(assumed, 1)])
    if result.proof:
        used = [f"P{index + 1}" for index in result.proof.premises] + [f"A{i + 1}" for i in result.proof.assumptions]
        goal = "A contradiction" if result.verdict == "inconsistent" else "The opposite of C" if result.refuted else "C"
        _section("Proof", f"{goal} follows from {', '.join(used) or 'logic alone'}.")
    if result.follows_if:
        _section("It follows if", "\n".join(each.reading for each in result.follows_if))
        out.print("  To accept that, put its formula in a file and name it with --knowledge.", style="dim")
    if result.missing_premise:
        _section("Hidden premise", result.missing_premise.text)
    if result.critical_question:
        _section("Ask the author", result.critical_question)
    if story := _story(result):
        _section("Counter-example", f"{story}\n{SO_IT_FAILS}")


def _story(result: Result) -> str:
    """A proof of the opposite says more, and a reasonable argument never claimed to be certain."""
    is_wanted = not result.refuted and result.assessment != "reasonable"
    return result.counter_example.story if result.counter_example and is_wanted else ""


def _show_the_formulas(result: Result, rows: list[tuple[str, Statement]]) -> None:
    formulas = [(label, each.formula) for label, each in rows if each.formula and each.formula != each.text]
    formulas += [(f"A{number}", each.formula) for number, each in enumerate(result.assumptions, 1)]
    formulas += [("If", each.formula) for each in result.follows_if]
    if (missing := result.missing_premise) and missing.formula and "⌜" not in missing.formula:
        formulas.append(("Hidden", missing.formula))
    if formulas:
        out.print("\nFormulas", style="bold")
        _show_labelled(formulas, style="cyan")


def show_inferences(text: str, inferences: list[Inference]) -> None:
    """Each sentence with its place in the text and what became of it, and why a step fails if it does."""
    lines: list[tuple[int, int, Text, list[str]]] = []
    for each in inferences:
        title, colour, *_ = headline(each.result)
        lines.append((each.start, each.end, Text(f"{title:{_INDENT - 1}} ", f"bold {colour}"), _remarks(each.result)))
        for name, statements in (("given", each.given), ("skipped", each.skipped)):
            lines += [(s.start or 0, s.end or 0, Text(f"{name:{_INDENT}}", "dim"), []) for s in statements]
    for start, end, heading, remarks in sorted(lines, key=lambda each: each[0]):
        line, column = text.count("\n", 0, start) + 1, start - text.rfind("\n", 0, start)
        out.print(heading + Text(f"{line}:{column}  ", "dim") + plain(" ".join(text[start:end].split())))
        for remark in filter(None, remarks):
            out.print(Padding(plain(remark), (0, 0, 0, _INDENT), expand=False))
    passed = sum(each.result.passed for each in inferences)
    unchecked = sum(each.result.verdict == "undecided" for each in inferences)
    summary = f"\n{passed} of {len(inferences) - unchecked} checked steps hold."
    summary += f" {unchecked} could not be checked." * bool(unchecked)
    if unchecked == len(inferences):
        summary = "\nNo step was proved, and none was shown wrong."
    out.print(summary if inferences else "The text draws no conclusion.")


def _remarks(result: Result) -> list[str]:
    if result.verdict == "undecided":
        return [result.reason or ""]
    if result.sources and (result.passed or result.refuted):
        lead = "It rests on" if result.passed else "It goes against"
        return [result.reason or "", *(f"{lead} {_cited(each)}" for each in result.sources)]
    if result.verdict != "fallacy" or result.refuted:
        return [result.feedback, *(f"Assumed: {each.reading}" for each in result.assumptions)]
    return [
        f"Fallacy: {headline(result).detail}." * result.names_a_fallacy,
        f"Hidden premise: {result.missing_premise.text}" if result.missing_premise else "",
        f"Ask: {result.critical_question}" * bool(result.critical_question),
        _story(result),
    ]


def _cited(source: Source) -> str:
    place = {"answer": "an earlier step"}.get(source.origin, f"the {source.origin}")
    return f"{place if source.passage is None else f'passage {source.passage + 1}'}: “{' '.join(source.text.split())}”"


def show_statements(rows: list[tuple[str, Statement]]) -> None:
    """Each sentence beside its formula."""
    table = Table.grid(padding=(0, 2))
    table.add_column(style="dim")
    table.add_column(overflow="fold")
    table.add_column(overflow="fold", style="cyan")
    for label, statement in rows:
        table.add_row(label, plain(statement.text), plain(statement.formula or ""))
    if rows:
        out.print(Padding(table, (0, 0, 0, 2), expand=False))


def _show_labelled(rows: list[tuple[str, str]], gap: int = 0, style: str = "") -> None:
    table = Table.grid(padding=(0, 2))
    table.add_column(style="dim")
    table.add_column(overflow="fold", style=style)
    for label, text in rows:
        table.add_row(label, plain(text))
    if rows:
        out.print(Padding(table, (gap, 0, 0, 2), expand=False))


def _section(title: str, body: str) -> None:
    out.print(f"\n{title}", style="bold")
    out.print(Padding(plain(body), (0, 0, 0, 2), expand=False))
