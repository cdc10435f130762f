"""Whole files in and out, with errors that name their cause."""

import contextlib
import errno
import os
import shutil
import uuid
from pathlib import Path
from typing import BinaryIO

from explorer.core import limits
from explorer.core.errors import InputError

_DRAFT_NAME = ".fit-explorer-{}.part"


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
    draft = target.with_name(_DRAFT_NAME.format(uuid.uuid4().hex[:12]))
    try:
        if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
            raise PermissionError(0, "It is read-only, or not a plain file")
        try:
            if not _write_then_name(draft, data):
                with draft.open("xb") as file:
                    _write_to_disk(file, data)
            # There may be no old file, and network shares often have no permissions to copy.
            with contextlib.suppress(OSError):
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}.") from None


def remove_drafts(folder: Path) -> None:
    """Delete the unfinished files that a killed program left in this folder."""
    with contextlib.suppress(OSError):
        for draft in folder.glob(_DRAFT_NAME.format("*")):
            draft.unlink()


def _write_then_name(path: Path, data: bytes) -> bool:
    """Write a file that has no name until it is whole, so that a kill leaves nothing behind.

    Returns False if that fails, as it does outside Linux and on network shares.
    """
    if not (unnamed := getattr(os, "O_TMPFILE", 0)):
        return False
    try:
        with os.fdopen(os.open(path.parent, unnamed | os.O_WRONLY, 0o666), "wb") as file:
            _write_to_disk(file, data)
            # Python follows the link in /proc only when it is given a descriptor as well.
            os.link(f"/proc/self/fd/{file.fileno()}", path, src_dir_fd=file.fileno())
    except OSError:
        return False
    return True


def _write_to_disk(file: BinaryIO, data: bytes) -> None:
    file.write(data)
    file.flush()
    try:
        os.fsync(file.fileno())
    except OSError as error:
        if error.errno not in (errno.EINVAL, errno.ENOTSUP):  # some network shares cannot sync
            raise
