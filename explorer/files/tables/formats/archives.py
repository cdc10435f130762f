"""Zip and tar archives and compressed files, unpacked in memory and never past the size limit."""

import io
import re
from collections.abc import Callable
from itertools import islice
from typing import IO, Any

from explorer.core import limits
from explorer.files.tables.options import PastLimit, UnreadableFile, refusing_damage

_MAX_MEMBERS = 10_000
_ZIP_STARTS = (b"PK\x03\x04", b"PK\x05\x06")
_ZIP_ENTRY = b"PK\x01\x02"
_ZIP_PASSWORD_FLAG = 1
_TAR_START = re.compile(rb"(?s).{257}ustar(\x0000|  \0)")
_LITTER = re.compile(r"(?i)(^|/)(__MACOSX/|\.[^/]*$|\.[^./][^/]*/|~\$|thumbs\.db$|desktop\.ini$)")


def is_archive(data: bytes) -> bool:
    return data.startswith(_ZIP_STARTS) or bool(_TAR_START.match(data))


def check_unpacked_size(size: int, limit: int | None = None) -> None:
    limit = limit or limits.FILE_BYTES
    if size > limit:
        raise PastLimit(f"Unpacked, the file is past the limit of {limit // 10**6} MB.")


def decompressed(data: bytes) -> bytes:
    """What a gzip, bzip2 or xz file holds. Any other file comes back as it is."""
    unpacking: Callable[[IO[bytes]], Any]
    if data.startswith(b"\x1f\x8b"):
        from gzip import open as unpacking
    elif re.match(rb"BZh\d1AY&SY", data):
        from bz2 import open as unpacking
    elif data.startswith(b"\xfd7zXZ\0"):
        from lzma import open as unpacking
    else:
        return data
    with refusing_damage("compressed file"), unpacking(io.BytesIO(data)) as stream:
        contents = stream.read(limits.FILE_BYTES + 1)
    check_unpacked_size(len(contents))
    return contents


class Archive:
    """A zip or tar file. `sizes` has every member, and `files` those that are not litter."""

    def __init__(self, data: bytes) -> None:
        self._archive: Any
        self._is_zip = data.startswith(_ZIP_STARTS)
        with refusing_damage("workbook or archive"):
            self.sizes = self._list_zip(data) if self._is_zip else self._list_tar(data)
        self.files = [
            name for name, size in self.sizes.items() if size and not _LITTER.search(name)
        ]

    def read(self, name: str, limit: int | None = None) -> bytes:
        size = self.sizes[name]
        check_unpacked_size(size, limit)
        with refusing_damage("workbook or archive"), self._open(name) as stream:
            # zipfile stops at the declared size, and finds the checksum wrong if there is more.
            return stream.read(size + 1)

    def _list_zip(self, data: bytes) -> dict[str, int]:
        import zipfile

        _check_member_count(data.count(_ZIP_ENTRY))
        self._archive = zipfile.ZipFile(io.BytesIO(data))
        members = self._archive.infolist()
        if any(member.flag_bits & _ZIP_PASSWORD_FLAG for member in members):
            raise UnreadableFile("The archive has a password. Unpack it first.")
        # zipfile unpacks the other methods with no bound on their size.
        if {member.compress_type for member in members} - {
            zipfile.ZIP_STORED,
            zipfile.ZIP_DEFLATED,
        }:
            raise UnreadableFile("The archive is packed by an unusual method. Unpack it first.")
        sizes = {member.filename: member.file_size for member in members}
        if len(sizes) < len(members):
            raise UnreadableFile("The archive holds two files of one name.")
        return sizes

    def _list_tar(self, data: bytes) -> dict[str, int]:
        import tarfile

        self._archive = tarfile.TarFile(fileobj=io.BytesIO(data))
        members = list(islice(self._archive, _MAX_MEMBERS + 1))
        _check_member_count(len(members))
        return {member.name: member.size for member in members if member.isfile()}

    def _open(self, name: str) -> IO[bytes]:
        return self._archive.open(name) if self._is_zip else self._archive.extractfile(name)


def _check_member_count(count: int) -> None:
    if count > _MAX_MEMBERS:
        raise PastLimit(f"The archive is past the limit of {_MAX_MEMBERS:,} files.")
