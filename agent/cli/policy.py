"""`agent policy build`, `check` and `test`"""

import json
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer
from typer import Argument, Option

from ..errors import InputError
from ..runtime.concurrency import in_order
from ..runtime.formats import write_whole
from ..runtime.reading import read_records, read_text
from ..runtime.records import Record
from ..runtime.store import digest
from ..runtime.watching import Watcher
from . import flags
from .batch import Answering, Cluster, Kind, Row, Source, Work
from .policy_display import show_finding, show_rulebook
from .terminal import ExitStatus, notify, out, plain, progress

if TYPE_CHECKING:
    from ..policies.findings import PolicyResult
    from ..policies.policy import Policy

app = typer.Typer(no_args_is_help=True, help="Hold a chatbot's answers to a written policy.", rich_markup_mode=None)
PolicyFile = Annotated[Path, Argument(metavar="FILE", help="From agent policy build.")]
Llm = Annotated[Literal["never", "auto", "always"], Option(help="never ignores NL2FOL_MODEL.")]


@app.command()
def build(
    document: Annotated[Path, Argument(help="Markdown, HTML or text.")],
    output: Annotated[Path, Option("--output", "-o", help="The policy file, in TOML. Edits in it are kept.")],
    encoding: flags.Encoding = None,
    as_json: flags.AsJson = False,
    model: flags.Model = None,
    api_base: flags.ApiBase = None,
    llm: Llm = "auto",
    trust: flags.ModelTrust = "auto",
    timeout: Annotated[float | None, Option(help="Seconds for the build. With an LLM, 600 unless given.")] = None,
) -> None:
    """Turn a document into variables and rules that you can read and edit."""
    text = read_text(document, encoding)
    if output.exists() and output.samefile(document):
        raise InputError("--output must not be the document.")

    from ..policies import files
    from ..policies.policy import Policy, PolicySettings

    if output.exists():
        files.load(output)  # before any call is paid for
    settings = PolicySettings(model=model, api_base=api_base, llm=llm, trust=trust)
    if timeout is not None:
        settings["timeout"] = timeout
    with progress() as on_progress:
        policy = Watcher(on_progress).run(lambda: Policy.build(text, **settings))
        Watcher(on_progress).run(lambda: policy.save(output))
    if as_json:
        print(policy.rulebook.model_dump_json())
    else:
        show_rulebook(policy.rulebook, output)


@app.command()
def check(
    context: typer.Context,
    policy: PolicyFile,
    facts: Annotated[str | None, Option(metavar="TEXT", help="What the customer said.")] = None,
    answer: Annotated[str | None, Option(metavar="TEXT", help="What the chatbot said.")] = None,
    file: Annotated[Path | None, Option("--file", "-f", help="Rows of facts and answer.")] = None,
    encoding: flags.Encoding = None,
    output: flags.Output = None,
    overwrite: flags.Overwrite = False,
    workers: flags.Workers = None,
    ray: flags.Ray = None,
    as_json: flags.AsJson = False,
    strict: Annotated[bool, Option("--strict", help="Exit with 1 unless every answer is supported.")] = False,
    model: flags.Model = None,
    api_base: flags.ApiBase = None,
    llm: Llm = "auto",
    trust: flags.ModelTrust = "auto",
    timeout: flags.Timeout = flags.DEFAULTS.timeout,
    program: flags.Program = None,
) -> None:
    """Check whether an answer follows from the policy and the facts."""
    if (answer is None) == (file is None) or (file and facts is not None):
        raise InputError("Give either --answer, with any --facts, or --file.")
    if (output or ray) and not file:
        raise InputError("--output and --ray need --file.")

    from ..models.connection import default_workers, named_model
    from ..policies import files
    from ..policies.cases import read_case
    from ..policies.findings import COLUMNS, PolicyResult

    book = files.load(policy)
    settings = {"model": model, "api_base": api_base, "llm": llm, "trust": trust, "timeout": timeout}
    settings = flags.with_program(context, settings | {"program": program}) if program else settings
    make_work = partial(_work, book.model_dump(), settings)
    cluster = Cluster(ray, make_work, flags.cluster_limit(workers, model, api_base)) if ray else None
    kind = Kind(PolicyResult, lambda record, _: read_case(record), show_finding, COLUMNS)
    answering = Answering(make_work(), as_json, strict, workers or default_workers(model, api_base), kind, cluster)
    if file and output:
        prompts = [flags.Method(program=program).program_text] if program else []
        run = digest(book, settings, named_model(model), *prompts)
        answering.into(Source(file, "answer", encoding), output, run, overwrite=overwrite)
    elif file:
        answering.each(Source(file, "answer", encoding))
    else:
        answering.one({"facts": facts or "", "answer": answer})


def _work(book: Row, settings: Row) -> Work:
    from ..policies.policy import Policy
    from ..policies.rulebook import Rulebook

    policy = Policy(Rulebook.model_validate(book), **settings)
    return lambda row: policy.check(**row)


@app.command("test")
def run_cases(
    context: typer.Context,
    policy: PolicyFile,
    cases: Annotated[Path, Argument(help="Rows of facts, answer and label.")],
    propose: Annotated[
        bool, Option("--propose", help="Write the solver's boundary cases to CASES, a new .jsonl file.")
    ] = False,
    encoding: flags.Encoding = None,
    as_json: flags.AsJson = False,
    model: flags.Model = None,
    api_base: flags.ApiBase = None,
    llm: Llm = "auto",
    trust: flags.ModelTrust = "auto",
    timeout: flags.Timeout = flags.DEFAULTS.timeout,
    program: flags.Program = None,
) -> None:
    """Run labelled cases. The exit status is 1 if a finding differs from its label."""
    from ..models.connection import default_workers
    from ..policies.boundaries import boundary_cases
    from ..policies.policy import Policy

    settings = {"model": model, "api_base": api_base, "llm": llm, "trust": trust, "timeout": timeout}
    checker = Policy(policy, **flags.with_program(context, settings | {"program": program}))
    if propose:
        if cases.exists() or cases.suffix.lower() != ".jsonl":
            raise InputError(f"--propose writes a .jsonl file that does not exist yet, unlike {cases}.")
        proposed = [json.dumps(each, ensure_ascii=False) for each in boundary_cases(checker.rulebook)]
        write_whole(cases, "".join(f"{each}\n" for each in proposed))
        notify(
            f"Wrote {len(proposed)} cases to {cases}. Their labels are what "
            f"the rules say, so compare them with the document."
        )
        return
    labelled = [_labelled(checker, record) for record in read_records(cases, "answer", encoding)]
    missed = passed_badly = 0
    for (record, label, _), result in zip(
        labelled, in_order(lambda each: each[2](), labelled, default_workers(model, api_base)), strict=True
    ):
        missed, passed_badly = (
            missed + (result.finding != label),
            passed_badly + (result.passed and label != "supported"),
        )
        if as_json:
            print(
                json.dumps(
                    {"line": record.line, "label": label, "result": result.model_dump(mode="json")}, ensure_ascii=False
                )
            )
        elif result.finding != label:
            out.print(plain(f"Line {record.line} is labelled {label}. {record['facts'] or ''}", "bold underline"))
            show_finding(result)
            out.print()
    notify(
        f"{len(labelled) - missed} of {len(labelled)} cases are as "
        f"labelled. Bad answers called supported: {passed_badly}."
    )
    raise typer.Exit(ExitStatus.NOT_VALID if missed else ExitStatus.RAN)


def _labelled(policy: "Policy", record: Record) -> tuple[Record, str, Callable[[], "PolicyResult"]]:
    """A row with a `claim` tests the rules alone, by its formulas."""
    from ..policies.boundaries import decided
    from ..policies.cases import read_case, read_finding

    try:
        case, label = read_case(record), read_finding(record)
        if not record["claim"]:
            return record, label, partial(policy.check, **case)
        given = record["given"] or []
        formulas = [
            policy.rulebook.parsed(str(each), str(each))
            for each in (*(given if isinstance(given, list) else str(given).splitlines()), record["claim"])
        ]
        return record, label, partial(decided, policy.rulebook, formulas[:-1], formulas[-1])
    except InputError as error:
        raise InputError(f"Line {record.line}: {error}") from error
