"""A result, as a person reads it."""

from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from ..result import Inference, Result, Source, Statement
from .terminal import out, plain

_MAX_STORY_IN_A_STEP = 200
_HEADLINES = {
    "valid": ("green", "The conclusion follows from the premises."),
    "fallacy": ("red", "The conclusion does not follow from the premises."),
    "inconsistent": ("magenta", "The premises contradict each other."),
    "no_argument": ("yellow", ""),
    "undecided": ("yellow", ""),
}


def _headline(result: Result) -> tuple[str, str, str]:
    """A title, its colour, and a sentence."""
    colour, summary = _HEADLINES[result.verdict]
    if result.verdict == "fallacy" and result.assessment == "reasonable":
        return (
            "NOT DEDUCTIVE, BUT REASONABLE",
            "blue",
            "The premises support the conclusion without proving it, as a model judges.",
        )
    if result.failed_steps:
        return "VALID, BUT A STEP FAILS", "yellow", "The conclusion follows, but not every step on the way does."
    if result.refuted:
        summary = "The premises prove the conclusion false."
    elif result.verdict == "valid" and result.assumptions:
        summary = "The conclusion follows from the premises and the assumptions below."
    return result.verdict.replace("_", " ").upper(), colour, summary


def show_result(result: Result) -> None:
    title, colour, summary = _headline(result)
    out.print(Text(title, f"bold {colour}") + Text("  ") + plain(result.reason or summary))

    rows = [(f"P{number}", premise) for number, premise in enumerate(result.premises, 1)]
    rows += [("C", result.conclusion)] if result.conclusion else []
    show_statements(rows)
    if result.conclusion_inferred:
        out.print("\nNothing marks a conclusion, so C was inferred. Name another with --conclusion.", style="dim")
    if result.failed_steps:
        _section("Steps that fail", "\n".join(each.text for each in result.failed_steps))
    if result.sources:
        _section("Sources", "\n".join(map(_cited, result.sources)))
    if result.assumptions:
        out.print("\nAssumptions", style="bold")
        assumed = [Statement(text=f"{a.reading} ({a.source})", formula=a.formula) for a in result.assumptions]
        show_statements([(f"A{number}", each) for number, each in enumerate(assumed, 1)], gap=0)
    if result.proof:
        used = [f"P{index + 1}" for index in result.proof.premises] + [f"A{i + 1}" for i in result.proof.assumptions]
        goal = "a contradiction" if result.verdict == "inconsistent" else "not C" if result.refuted else "C"
        _section("Proof", f"{goal[0].upper()}{goal[1:]} follows from {', '.join(used) or 'logic alone'}.")
    if result.counter_example and not result.refuted and not _is_informal(result):
        _section(
            "Counter-example",
            f"{result.counter_example.story}\nThen the premises are true and the conclusion is false.",
        )
    if result.fallacy_confidence == 1 and not result.circular:
        _section("Fault", f"{result.fallacy_type}".capitalize() + ".")
    elif result.names_a_fallacy and result.fallacy_confidence not in (None, 1):
        _section("Fault", f"By its wording, it may be: {_named(result)} ({result.fallacy_confidence:.0%}).")
    elif result.fallacy_type and result.fallacy_confidence is None:
        _section("Fault", f"As the model judges it: {_named(result)}.")
    elif result.fallacy_type and not result.circular:
        _section("Fault", "By its wording it is fallacious, but it is not clear of what kind.")
    elif result.assessment == "reasonable" and result.verdict != "fallacy":
        _section("Assessment", "By its wording, it is reasonable.")
    if missing := result.missing_premise:
        _section("Missing premise", missing.text if _is_informal(result) else f"{missing.text}  {missing.formula}")
    if result.follows_if:
        _section("It follows if", "\n".join(f"{each.reading}  {each.formula}" for each in result.follows_if))
        out.print("  To accept that, put the formula in a file and name it with --knowledge.", style="dim")
    if result.critical_question:
        _section("Ask the author", result.critical_question)
    if result.warnings:
        _section("Warnings", "\n".join(result.warnings))
    if (usage := result.usage).calls:
        cost = f", ${usage.cost:.4f}" if usage.cost else ""
        tokens = usage.input_tokens + usage.output_tokens
        out.print(plain(f"\n{usage.model}: {usage.calls} calls, {tokens:,} tokens{cost}, {usage.seconds:.1f} s", "dim"))


def _is_informal(result: Result) -> bool:
    """Then the hidden premise is a scheme's, and a counter-example would only say that the conclusion may be false."""
    return bool(
        result.missing_premise
        and result.missing_premise.text == result.missing_premise.reading
        and "⌜" in (result.missing_premise.formula or "")
    )


def show_inferences(text: str, inferences: list[Inference]) -> None:
    """Each sentence with its place in the text and what became of it, and why a step fails if it does."""
    lines: list[tuple[int, int, Text, list[str]]] = []
    for each in inferences:
        title, colour, _ = _headline(each.result)
        title = "REASONABLE" if title.endswith("REASONABLE") else "CIRCULAR" if each.result.circular else title
        lines.append((each.start, each.end, Text(f"{title:13}", f"bold {colour}"), _remarks(each.result)))
        for name, statements in (("given", each.given), ("skipped", each.skipped)):
            lines += [(s.start or 0, s.end or 0, Text(f"{name:13}", "dim"), []) for s in statements]
    for start, end, heading, remarks in sorted(lines, key=lambda each: each[0]):
        line, column = text.count("\n", 0, start) + 1, start - text.rfind("\n", 0, start)
        out.print(heading + Text(f"{line}:{column}  ", "dim") + plain(" ".join(text[start:end].split())))
        for remark in filter(None, remarks):
            out.print(Padding(plain(remark), (0, 0, 0, 13), expand=False))
    passed = sum(each.result.passed for each in inferences)
    unchecked = sum(each.result.verdict == "undecided" for each in inferences)
    summary = (
        f"\n{passed} of {len(inferences)} steps hold{f', and {unchecked} could not be checked' * bool(unchecked)}."
    )
    out.print(summary if inferences else "The text draws no conclusion.")


def _remarks(result: Result) -> list[str]:
    if result.verdict == "undecided":
        return [result.reason or ""]
    if result.sources and (result.passed or result.refuted):
        lead = "It rests on" if result.passed else "It goes against"
        return [result.reason or "", *(f"{lead} {_cited(each)}" for each in result.sources)]
    if not _is_informal(result):
        is_long = result.counter_example and len(result.counter_example.story) > _MAX_STORY_IN_A_STEP
        feedback = (result.model_copy(update={"counter_example": None}) if is_long else result).feedback
        return [feedback, *(f"Assumed: {each.reading}" for each in result.assumptions)]
    return [f"It may be: {_named(result)}." * result.names_a_fallacy, f"Ask: {result.critical_question}"]


def _cited(source: Source) -> str:
    place = {"answer": "an earlier step"}.get(source.origin, f"the {source.origin}")
    return f"{place if source.passage is None else f'passage {source.passage + 1}'}: “{' '.join(source.text.split())}”"


def _named(result: Result) -> str | None:
    """A stored result may have only the type."""
    return result.fallacy_name or result.fallacy_type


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
