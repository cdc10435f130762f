"""How far a workbook's cells reach, found before calamine opens it.

calamine reserves the whole rectangle round a sheet's cells, up to a limit of its own that lets
one far-away cell take 3 GB.
"""

import re

from explorer.files.tables.formats.archives import Archive
from explorer.files.tables.options import PastLimit, UnreadableFile

UNPACKED_BYTES = 150_000_000
SHEET_CELLS = 5_000_000

CellRange = tuple[tuple[int, int], tuple[int, int]]  # first and last (row, column), from 0

_FILLED_XLSX_CELL = re.compile(rb' r="([A-Z]{1,3})(\d+)"[^<>]*>\s*<(?:\w+:)?(?:v|is|f)\b')
_ODS_CELL = re.compile(rb"<table:(?:covered-)?table-cell\b[^<>]*")


def scan_archive(data: bytes) -> list[list[CellRange]]:
    """Check an xlsx or ods file. Returns each ods sheet's merged cells, which calamine lacks."""
    merges = []
    archive = Archive(data)
    if sum(archive.sizes.values()) > UNPACKED_BYTES:
        raise PastLimit(
            f"Unpacked, the workbook is past the limit of {UNPACKED_BYTES // 10**6} MB."
        )
    for name in archive.sizes:
        if name.lower().endswith("workbook.bin"):
            raise UnreadableFile("Binary xlsb workbooks cannot be read. Save it as xlsx.")
        content = archive.read(name, UNPACKED_BYTES)
        _check_xlsx_sheet(content)
        if name == "content.xml":
            merges = list(map(_scan_ods_sheet, re.split(rb"<table:table[\s>]", content)[1:]))
    return merges


def check_extent(rows: int, columns: int) -> None:
    if rows * columns > SHEET_CELLS:
        raise PastLimit(
            f"A sheet reaches row {rows:,} and column {columns:,}, which is past the limit of "
            f"{SHEET_CELLS:,} cells. Delete any stray cell far from the table."
        )


def _check_xlsx_sheet(xml: bytes) -> None:
    last_rows = {cell[1]: cell[2] for cell in _FILLED_XLSX_CELL.finditer(xml)}
    letters = max(last_rows, key=lambda letters: (len(letters), letters), default=b"")
    width = sum((code - ord("A") + 1) * 26**place for place, code in enumerate(reversed(letters)))
    check_extent(max(map(int, last_rows.values()), default=0), width)


def _scan_ods_sheet(xml: bytes) -> list[CellRange]:
    merges = []
    row = width = 0
    for row_xml in re.split(rb"<table:table-row(?=[\s/>])", xml)[1:]:
        row += _count(b"rows-repeated", row_xml)
        column = 0
        for cell in _ODS_CELL.findall(row_xml):
            if (span := _count(b"rows-spanned", cell)) > 1:
                merges.append(((row - 1, column), (row + span - 2, column)))
            column += _count(b"columns-repeated", cell)
            if b"value" in cell:
                width = max(width, column)
                check_extent(row, width)
    return merges


def _count(attribute: bytes, xml: bytes) -> int:
    _, is_given, rest = xml.partition(b"table:number-" + attribute + b'="')
    return int(rest.partition(b'"')[0]) if is_given else 1
