"""From a file's bytes to its table: which format it has, and which of its sheets is meant."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import PurePosixPath

from explorer.core.errors import InputError
from explorer.files.recognition import why_unreadable, why_zip_unreadable
from explorer.files.tables.formats.archives import Archive, decompressed, is_archive
from explorer.files.tables.formats.arrays import ArrayBook
from explorer.files.tables.formats.matlab import is_matlab, read_matlab
from explorer.files.tables.formats.numpy_files import is_npy, read_npy, read_npz
from explorer.files.tables.formats.text import decode, text_source
from explorer.files.tables.layout import NoNumbers
from explorer.files.tables.options import Ambiguous, PastLimit, ReadOptions, UnreadableFile, quoted
from explorer.files.tables.rows import SAMPLE_CHARACTERS, Book
from explorer.files.tables.table import Table, find_by_name

# A name never decides how a file is read. In an archive, it decides which file is tried first.
_DATA_SUFFIXES = (
    *(".csv", ".tsv", ".tab", ".data", ".dat", ".arff", ".libsvm", ".xlsx", ".xls", ".ods"),
    *(".mat", ".npy", ".npz", ".jsonl", ".ndjson", ".gz", ".bz2", ".xz"),
)
_GENERAL_SUFFIXES = (".txt", ".json", ".md", ".zip", ".tar", ".tgz")
SUFFIXES = _DATA_SUFFIXES + _GENERAL_SUFFIXES

_XLS_START = b"\xd0\xcf\x11\xe0"
_WORKBOOK_PART = re.compile(r"(?i)xl[/\\]workbook\.(xml|bin)|content\.xml|_rels/\.rels")
_MEMBERS_TRIED = 10  # of an archive, unless one is named
_TWO_NUMBERS = re.compile(rb"\d[^\r\n]{0,200}?[,;\t |:][^\r\n]{0,200}?\d")


def read_table(data: bytes, options: ReadOptions = ReadOptions()) -> Table:  # noqa: B008
    """Read a table in any of the known formats, whatever the file is called."""
    contents = _open(data, options)
    if isinstance(contents, Archive):
        return _read_archive(contents, options)
    return _read_contents(contents, options)


def can_be_read(data: bytes) -> bool:
    """Whether other options are worth trying: in a packed file, or if a line has two numbers."""
    if is_archive(data) or data.startswith(_XLS_START) or is_matlab(data) or is_npy(data):
        return True
    start = decompressed(data)[:SAMPLE_CHARACTERS]
    is_text = not re.search(rb"[\x01-\x08]", start)
    return is_archive(start) or (is_text and bool(_TWO_NUMBERS.search(start)))


def _open(data: bytes, options: ReadOptions) -> Book | Archive | str:
    data = decompressed(data)
    if reason := why_unreadable(data):
        raise UnreadableFile(reason)
    if is_matlab(data):
        return ArrayBook(read_matlab(data), options.points_in)
    if is_npy(data):
        return ArrayBook(read_npy(data), options.points_in)
    if data.startswith(_XLS_START):
        return _workbook(data)
    if not is_archive(data):
        return decode(data, options.encoding)
    archive = Archive(data)
    if reason := why_zip_unreadable(archive.files):
        raise UnreadableFile(reason)
    if any(map(_WORKBOOK_PART.fullmatch, archive.sizes)):
        return _workbook(data)
    if archive.files and all(name.endswith(".npy") for name in archive.files):
        return ArrayBook(read_npz(archive), options.points_in)
    return archive


def _workbook(data: bytes) -> Book:
    from explorer.files.tables.formats.workbook import Workbook  # it would slow every start

    return Workbook(data)


def _read_contents(contents: Book | str, options: ReadOptions) -> Table:
    if isinstance(contents, str):
        if options.sheet is not None:
            raise InputError("--sheet is for workbooks and archives, and this file has one table.")
        return Table.of(text_source(contents, options), options)

    def read_sheet(name: str) -> Table:
        return Table.of(contents.source(name), options)

    likely = contents.visible or contents.sheets
    return _choose_sheet(contents.sheets, likely, read_sheet, options, passed_over=NoNumbers)


def _read_archive(archive: Archive, options: ReadOptions) -> Table:
    """Its files count as sheets. A lone file is read as if it had been unpacked."""
    files = archive.files
    if not files:
        raise UnreadableFile("The archive is empty.")

    def read_member(name: str, options: ReadOptions) -> Table:
        contents = _open(archive.read(name), options)
        if isinstance(contents, Archive):
            raise UnreadableFile(
                f"{quoted(name)} is an archive inside an archive. Unpack it first."
            )
        return _read_contents(contents, options)

    def read_sheet(name: str) -> Table:
        table = read_member(name, replace(options, sheet=None))
        return replace(table, source=replace(table.source, sheet=name))

    if len(files) == 1 and options.sheet != files[0]:
        return read_member(files[0], options)
    likely = sorted(files, key=_likelihood, reverse=True)[:_MEMBERS_TRIED]
    return _choose_sheet(files, likely, read_sheet, options, passed_over=InputError)


def _likelihood(name: str) -> tuple[bool, bool, bool, bool]:
    """How well a file's name promises data, and of that the training set."""
    path = PurePosixPath(name.lower())
    is_readme = path.stem == "readme"
    return (
        not is_readme,
        path.suffix in _DATA_SUFFIXES,
        path.suffix in SUFFIXES,
        "train" in path.stem,
    )


def _choose_sheet(
    sheets: Sequence[str],
    likely: Sequence[str],
    read: Callable[[str], Table],
    options: ReadOptions,
    passed_over: type[InputError],
) -> Table:
    """The named sheet, else the first with two columns of numbers, else the first with any."""
    if options.sheet is not None:
        likely = [sheets[find_by_name(options.sheet, "sheet", sheets)]]
    chosen = None
    faults = []
    for name in likely:
        try:
            table = read(name)
        except (Ambiguous, PastLimit):
            raise
        except passed_over as error:
            if len(likely) == 1:
                raise
            faults.append(f" {quoted(name)}: {error}")
            continue
        has_rows = not table.rows.complete or len(table.body) > 1  # a long body is slow to find
        if len(table.numeric_columns) > 1 and has_rows:
            chosen = table
            break
        chosen = chosen or table
    if chosen is None:
        raise UnreadableFile(f"The file holds no numbers that can be read.{''.join(faults[:1])}")
    return replace(chosen, sheets=tuple(sheets))
