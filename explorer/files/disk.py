"""Whole files in and out, with errors that name their cause."""

import os
import shutil
import uuid
from pathlib import Path

from explorer import limits
from explorer.limits import InputError


def read_file(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(limits.FILE_BYTES + 1)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None
    if len(data) > limits.FILE_BYTES:
        raise InputError(f"{path.name} is past the limit of {limits.FILE_BYTES // 10**6} MB.")
    return data


def write_file(path: Path, data: bytes) -> None:
    """Whatever goes wrong, the old file stays whole: the new one replaces it only once complete."""
    target = path.resolve()
    draft = target.with_name(f".{uuid.uuid4().hex[:12]}.part")
    try:
        if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
            raise PermissionError(0, "It is read-only, or not a plain file")
        try:
            with draft.open("xb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}.") from None
