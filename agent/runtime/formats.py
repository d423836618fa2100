"""Reading and writing the versioned JSON files: traces, programs and reports."""

from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from ..errors import InputError

M = TypeVar("M", bound=BaseModel)


class _Header(BaseModel):
    format: str
    version: int


def read_versioned(path: Path, model: type[M], kind: str, latest: int) -> M:
    try:
        content = path.read_text("utf-8-sig")
        header = _Header.model_validate_json(content)
        if header.format == f"nl2fol-{kind}" and header.version > latest:
            raise InputError(f"{path} is a version {header.version} {kind}. Upgrade nl2fol to read it.")
        return model.model_validate_json(content)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from error
    except (ValidationError, UnicodeDecodeError) as error:
        raise InputError(f"{path} is not an nl2fol {kind}, or it is damaged.") from error


def write_whole(path: Path, content: str | bytes) -> None:
    """An earlier file stays as it is, unless the new one can be written in full."""
    draft = path.with_name(f"{path.name}.part")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            draft.write_bytes(content.encode(errors="backslashreplace") if isinstance(content, str) else content)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}.") from error
