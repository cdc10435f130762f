"""Reading and writing whole files."""

import errno
import os
import subprocess
import sys

import pytest

from explorer.core import limits
from explorer.core.errors import InputError
from explorer.files.disk import read_file, write_file


def test_a_full_disk_leaves_the_old_file_whole(tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    write_file(path := tmp_path / "scene", b"old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(InputError, match="No space"):
        write_file(path, b"new")
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [b"old"]


def test_a_file_is_read_up_to_the_limit_and_no_further(tmp_path):
    with (path := tmp_path / "big").open("wb") as file:
        file.truncate(limits.FILE_BYTES)
    assert len(read_file(path)) == limits.FILE_BYTES
    with path.open("ab") as file:
        file.write(b"1")
    with pytest.raises(InputError, match="50 MB"):
        read_file(path)


@pytest.mark.parametrize("unsupported", ["chmod", "fsync", "link"])
def test_saving_works_on_a_share_that_lacks_a_call(tmp_path, monkeypatch, unsupported):
    def refuse(*arguments, **options):
        raise OSError(errno.ENOTSUP, "Operation not supported")

    write_file(path := tmp_path / "scene", b"old")
    monkeypatch.setattr(os, unsupported, refuse)
    write_file(path, b"new")
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [b"new"]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has files without names")
def test_a_kill_in_mid_save_leaves_only_the_old_file(tmp_path):
    write_file(path := tmp_path / "scene", b"old")
    script = (
        "import os, sys, pathlib\n"
        "from explorer.files.disk import write_file\n"
        "os.fsync = lambda descriptor: os.kill(os.getpid(), 9)\n"
        "write_file(pathlib.Path(sys.argv[1]), b'new')"
    )
    assert subprocess.run([sys.executable, "-c", script, path]).returncode == -9
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [b"old"]
