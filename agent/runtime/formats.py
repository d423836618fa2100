"""Reading and writing the versioned JSON files: traces, programs and reports."""

import errno
import json
import os
import shutil
import uuid
from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel

from ..errors import InputError
from .migrations import upgraded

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
        return model.model_validate(upgraded(kind, json.loads(content)))
    except InputError:
        raise
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from error
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise InputError(f"{path} is not an nl2fol {kind}, or it is damaged.") from error


def write_whole(path: Path, content: str | bytes) -> None:
    """An earlier file stays as it is unless the new one can be written in full. It keeps its links, mode and owner."""
    data = content.encode(errors="backslashreplace") if isinstance(content, str) else content
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.exists() and not path.is_file():  # a device or a pipe
            path.write_bytes(data)
        else:
            _replace(Path(os.path.realpath(path)), data)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}.") from error


def _replace(target: Path, data: bytes) -> None:
    earlier = target.stat() if os.path.lexists(target) else None
    if earlier and not os.access(target, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
    draft = target.with_name(f".{uuid.uuid4().hex}.part")
    try:
        draft.touch(0o600 if earlier else 0o666, exist_ok=False)
        draft.write_bytes(data)
        if earlier is None or _can_stand_in(draft, target, earlier):
            draft.replace(target)
        else:
            target.write_bytes(data)  # The draft has shown that there is room.
    finally:
        draft.unlink(missing_ok=True)


def _can_stand_in(draft: Path, target: Path, earlier: os.stat_result) -> bool:
    """A new file has neither the other names of the old one, nor its owner."""
    own = draft.stat()
    if earlier.st_nlink > 1 or (own.st_uid, own.st_gid) != (earlier.st_uid, earlier.st_gid):
        return False
    shutil.copystat(target, draft)
    draft.touch()
    return True
