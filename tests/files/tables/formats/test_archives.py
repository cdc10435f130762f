import bz2
import gzip
import io
import lzma
import struct
import tarfile
import zipfile

import pytest

from explorer.core import limits
from explorer.core.errors import InputError
from tests.files.tables.formats.reading import CSV, XY, mat, npz, read, table, xy, zipped

LITTER = {"__MACOSX/d/._a.csv": b"\0\5\x16\7", "d/.DS_Store": b"\0\0\0\1Bud1", "d/": b""}
OTHER = b"a,b\n7,8\n9,1\n"


def tarred(files):
    with tarfile.open(fileobj=(file := io.BytesIO()), mode="w:gz") as archive:
        for name, data in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(data)
            archive.addfile(member, io.BytesIO(data))
    return file.getvalue()


@pytest.mark.parametrize(
    "data",
    [
        gzip.compress(CSV),
        bz2.compress(CSV),
        lzma.compress(CSV),
        zipped(LITTER | {"d/a.csv": CSV}),
        zipped({"a.csv.gz": gzip.compress(CSV)}),
        zipped({"a.npz": npz(X=XY)}),
        zipped({"a.png": b"\x89PNG", "a.mat": mat({"X": XY})}),
        zipped({"Index": OTHER, "README.txt": OTHER, "a.names": b"words", "a.data": CSV}),
        zipped({"test.csv": OTHER, "train.csv": CSV}),
        zipped({"notes.csv": b"just words", "a.txt": CSV}),
        tarred({"./d/._a.csv": b"\0\5", "./d/a.csv": CSV}),
    ],
    ids=lambda data: "",
)
def test_a_packed_table_reads_as_the_table(data):
    assert xy(data) == XY


def test_files_are_chosen_as_sheets_are():
    data = zipped(LITTER | {"a.csv": CSV, "b.csv": OTHER})
    assert (table(data).sheets, table(data).source.sheet) == (("a.csv", "b.csv"), "a.csv")
    assert xy(data, sheet="B.csv") == xy(data, sheet="2") == [[7, 8], [9, 1]]


def test_a_lone_file_offers_its_own_sheets():
    data = zipped({"a.mat": mat({"long": XY * 2, "short": XY})})
    assert xy(data, sheet="short") == XY


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (zipped({}), "empty"),
        (zipped(LITTER), "empty"),
        (zipped({"a.csv": CSV})[:-9], "cut short"),
        (gzip.compress(CSV)[:-9], "cut short"),
        (zipped({"a.zip": zipped({"a.csv": CSV})}), "inside an archive"),
        (zipped({"a.csv": CSV}, zipfile.ZIP_BZIP2), "unusual method"),
        (zipped({"a.csv": CSV}).replace(b"\x14\0\0\0\x08\0", b"\x14\0\1\0\x08\0"), "password"),
        (zipped({"a.pdf": b"%PDF-1.4", "b.png": b"\x89PNG"}), '"a.pdf".*PDF'),
        (zipped({"_rels/.rels": b"<a/>", "word/document.xml": b"<a/>"}), "Word"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals_name_the_cause(data, cause):
    with pytest.raises(InputError, match=cause):
        read(data)


@pytest.mark.parametrize(
    "pack",
    [gzip.compress, bz2.compress, lzma.compress, lambda data: zipped({"a": data, "b.txt": b"no"})],
)
def test_the_limit_is_on_the_unpacked_size(monkeypatch, pack):
    monkeypatch.setattr(limits, "FILE_BYTES", 1_000_000)
    with pytest.raises(InputError, match=r"Unpacked.*1 MB"):
        read(pack(CSV + b"\n" * 1_000_000))


def test_a_zip_that_understates_its_size_is_damaged():
    text = CSV * 1000
    data = zipped({"a.csv": text}).replace(struct.pack("<I", len(text)), struct.pack("<I", 24))
    with pytest.raises(InputError, match="damaged"):
        read(data)
