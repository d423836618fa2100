"""The policy file: TOML that people edit, and a new build that keeps their edits."""

import re
import tomllib
from collections import Counter
from pathlib import Path
from typing import Any

import tomlkit
from pydantic import BaseModel, ValidationError
from tomlkit.items import Table

from ..english.sentences import split_sentences
from ..errors import InputError
from ..logic.parser import parse
from ..logic.walk import symbols
from ..runtime.formats import write_whole
from ..runtime.reading import read_text
from ..runtime.store import digest
from .review import reviewed
from .rulebook import FORMAT_VERSION, Remark, Rule, Rulebook, Variable
from .upgrading import unjoined_duties, upgraded_remark, upgraded_variable

_TABLES = ("variables", "rules", "remarks")
_EDITABLE = ("title", "subjects")
_STRING_OR_COMMENT = re.compile(r"""(?s)"{3}(?:\\.|[^\\])*?"{3,5}|'{3}.*?'{3,5}|"(?:\\.|[^"\\])*"|'[^']*'|#[^\n]*""")
_ADVICE = "You may edit, add and delete entries. A rule is its `formula`; its `reading` is written anew from that."
Built = dict[str, str]  # a checksum of each entry as it was built, which tells an edit from a change of the document


def load(path: Path) -> Rulebook:
    return _parsed(read_text(path), path)[0]


def _parsed(text: str, path: Path) -> tuple[Rulebook, Built]:
    try:
        content = tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InputError(
            f"{path} is not a policy file ({error}). agent policy build makes one from a document."
        ) from None
    if content.get("format") != "nl2fol-policy":
        raise InputError(f"{path} is not a policy file. agent policy build makes one from a document.")
    if isinstance(version := content.get("version"), int) and version > FORMAT_VERSION:
        raise InputError(f"{path} is a version {version} policy. Upgrade nl2fol to read it.")
    built = content.pop("built", {})
    built = built if isinstance(built, dict) else {}
    try:
        book = Rulebook.model_validate(content)
    except ValidationError as error:
        fault = error.errors()[0]
        place = " ".join(str(each + 1) if isinstance(each, int) else each for each in fault["loc"])
        raise InputError(
            f"In {path}: {place + ': ' if place else ''}{fault['msg'].removeprefix('Value error, ')}"
        ) from None
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    for rule in book.rules:
        rule.is_edited = built.get(rule.id) != _checksum(rule)
    return _upgraded(book, built) if book.version < FORMAT_VERSION else (book, built)


def _upgraded(book: Rulebook, built: Built) -> tuple[Rulebook, Built]:
    """What the upgrade changes counts as built, so that a new build replaces it."""
    if book.model:
        return book.with_changes(version=FORMAT_VERSION), built

    def is_built(entry: BaseModel) -> bool:
        return built.get(_key(entry)) == _checksum(entry)

    variables = [upgraded_variable(each) if is_built(each) else each for each in book.variables]
    remarks = [upgraded_remark(each, book) if is_built(each) else each for each in book.remarks]
    remarks += unjoined_duties(book)
    changed = (each for each in (*variables, *remarks) if each not in book.variables and each not in book.remarks)
    checksums = built | {_key(each): _checksum(each) for each in changed}
    return book.with_changes(version=FORMAT_VERSION, variables=variables, remarks=remarks), checksums


def _key(entry: BaseModel) -> str:
    if isinstance(entry, Remark):
        return f"{entry.kind.replace(' ', '-')}-{digest(entry.source, entry.rules)[:6]}"
    return entry.name if isinstance(entry, Variable) else entry.id if isinstance(entry, Rule) else ""


def _checksum(entry: BaseModel) -> str:
    return digest(entry.model_dump(exclude={"reading", "is_edited"}))[:8]


def _checksums(book: Rulebook) -> Built:
    built = {_key(each): _checksum(each) for name in _TABLES for each in getattr(book, name)}
    return built | {f"@{name}": digest(getattr(book, name))[:8] for name in _EDITABLE}


def save(book: Rulebook, path: Path) -> Rulebook:
    """Gives what the file now holds."""
    built, text, old = _checksums(book), "", None
    if path.exists():
        old, old_built = _parsed(text := read_text(path), path)
        book = _merged(book, old, old_built)
    write_whole(path, _written(book, built, text, old))
    return book


def with_edits(edited: Rulebook, original: Rulebook, text: str = "") -> str:
    """The file for a policy, as if a person had edited it there. `text` is the original's file, if it has one."""
    old, built = _parsed(text, Path("The policy file")) if text else (None, _checksums(original))
    return _written(edited, built, text, old)


def _written(book: Rulebook, built: Built, text: str, old: Rulebook | None) -> str:
    """It keeps the comments of an earlier `text`, which holds the `old` policy."""
    head = tomlkit.parse(text) if old else tomlkit.document().add(tomlkit.comment(_ADVICE))
    tables: dict[str, Any] = {
        _key(entry): table
        for name in (_TABLES if old else ())
        for entry, table in zip(getattr(old, name), head.pop(name, []), strict=False)  # An upgrade adds some.
    }
    head.pop("built", None)
    _update(head, book.model_dump(exclude=set(_TABLES)))
    body = tomlkit.document()
    for name in (each for each in _TABLES if getattr(book, each)):
        body[name] = tomlkit.aot()
        for entry in getattr(book, name):
            table = tables.get(_key(entry))
            body[name].append(
                _update(
                    table if isinstance(table, Table) else tomlkit.table(),
                    entry.model_dump(exclude_defaults=True, exclude={"is_edited"}),
                )
            )
    body["built"] = built
    content = re.sub(
        r"(?m)\n+(?=\[\[(?:variables|rules|remarks)\]\]$|\[built\]$)",
        "\n\n",
        f"{tomlkit.dumps(head)}\n{tomlkit.dumps(body)}",
    )
    # These stood at the end, or in an entry that is gone.
    loose = Counter(_comments(text)) - Counter(_comments(content))
    return content + "\n" * bool(loose) + "".join(f"{each}\n" for each in loose.elements())


def _update(table: Any, fields: dict[str, Any]) -> Any:
    """Only what has changed is written anew, so that the user's comments and spelling stay."""
    table.update({key: value for key, value in fields.items() if table.get(key) != value})
    for stale in table.keys() - fields.keys():
        del table[stale]
    return table


def _comments(text: str) -> list[str]:
    return [each.rstrip() for each in _STRING_OR_COMMENT.findall(text) if each.startswith("#")]


def _superseded(new: Rulebook, old: Rulebook, built: Built) -> set[str]:
    """The new rules for a passage whose earlier rule was edited or deleted under another id.

    Ids differ between readers. A deleted rule leaves only its id, so its passage is one that the old file lacks.
    """

    def passage(rule: Rule) -> str:
        return next(iter(split_sentences(rule.source)), "")

    ids, kept = {each.id for each in new.rules}, {each.id for each in old.rules}
    edited = {passage(each) for each in old.rules if each.is_edited and each.id in built and each.id not in ids}
    deleted = [key for key in built if re.fullmatch(r"r[0-9a-f]{6}", key) and key not in kept | ids]
    mentioned = {text for each in (*old.rules, *old.remarks) for text in split_sentences(each.source)}  # type: ignore[attr-defined]
    lacking = {passage(each) for each in new.rules} - mentioned if ids.isdisjoint(built) else set()
    gone = edited | (lacking if len(lacking) <= len(deleted) else set())
    return {each.id for each in new.rules if each.id not in built and passage(each) in gone}


def _merged(new: Rulebook, old: Rulebook, built: Built) -> Rulebook:
    superseded = _superseded(new, old, built)

    def merged(name: str) -> list[Any]:
        earlier = {_key(each): each for each in getattr(old, name)}
        own = {key: each for key, each in earlier.items() if built.get(key) != _checksum(each)}
        untouched = earlier.keys() - own.keys()

        def is_wanted(key: str) -> bool:
            """A further rule of a passage whose first was edited or deleted would bring back what that said."""
            first = key.partition("-")[0] if name == "rules" else key
            return key in earlier if key in built else first not in built or first in untouched

        fresh = {key: each for each in getattr(new, name) if is_wanted(key := _key(each)) and key not in superseded}
        return list((fresh | own).values())

    rules, current = merged("rules"), {each.id: _checksum(each) for each in new.rules}
    needed = {name for each in rules for name in symbols(parse(each.formula))}
    variables = {each.name: each for each in merged("variables")}
    known = old.by_name | new.by_name
    variables |= {name: known[name] for name in sorted(needed) if name not in variables}
    variables |= {each.of: known[each.of] for each in variables.values() if each.of and each.of not in variables}
    outdated = [
        each for each in rules if each.id in built and _checksum(each) != current.get(each.id) != built[each.id]
    ]
    note = (
        "The document has changed here since this rule was edited. The edit "
        "was kept. Delete this remark once you have checked it."
    )
    remarks = [
        *merged("remarks"),
        *(Remark(kind="edit", source=each.source, note=note, rules=[each.id]) for each in outdated),
    ]
    # With no checksum, as in an older file, any difference may be an edit.
    edited = {name: own for name in _EDITABLE if digest(own := getattr(old, name))[:8] != built.get(f"@{name}")}
    return reviewed(new.with_changes(variables=list(variables.values()), rules=rules, remarks=remarks, **edited))
