"""How large a workbook is once opened, found before calamine opens it.

calamine reserves the whole rectangle round a sheet's cells, and a failed reservation ends the
process, so one far-away cell has to be noticed first.
"""

import io
import re
import struct
import zipfile
from xml.parsers import expat

from explorer.files.tables.options import UnreadableFile

UNPACKED_BYTES = 150_000_000
SHEET_CELLS = 5_000_000

CellRange = tuple[tuple[int, int], tuple[int, int]]  # first and last (row, column), from 0


def scan_archive(data: bytes) -> dict[str, list[CellRange]]:
    """Check an xlsx or ods file. Returns each ods sheet's merged cells, which calamine lacks."""
    merged: dict[str, list[CellRange]] = {}
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = archive.infolist()
        if sum(part.file_size for part in parts) > UNPACKED_BYTES:
            megabytes = UNPACKED_BYTES // 10**6
            raise UnreadableFile(f"Unpacked, the workbook is past the limit of {megabytes} MB.")
        if any(part.filename.lower().endswith("workbook.bin") for part in parts):
            raise UnreadableFile("Binary xlsb workbooks cannot be read. Save it as xlsx.")
        for part in parts:
            # zipfile stops at the declared size and then finds the checksum wrong.
            with archive.open(part) as stream:
                content = stream.read(part.file_size + 1)
            if re.search(rb"[<:](sheetData|spreadsheet)\b", content):
                parser = expat.ParserCreate()
                parser.StartElementHandler = _SheetScanner(merged).visit
                parser.Parse(content, True)
    return merged


def check_xls_size(data: bytes) -> None:
    """Each sheet of an xls file states its extent in a DIMENSIONS record."""
    scanner = _SheetScanner({})
    for record in re.findall(rb"(?s)\x00\x02\x0e\x00(.{12})\x00\x00", data):
        top, rows, left, columns = struct.unpack("<IIHH", record)
        if top <= rows <= 2**16 and left <= columns <= 2**8:
            scanner.next_sheet()
            scanner.include(rows, columns)


class _SheetScanner:
    """Follows the elements of xlsx and ods sheets, and refuses cells that span too much."""

    def __init__(self, merged: dict[str, list[CellRange]]) -> None:
        self.merged = merged
        self.sheet = ""
        self.earlier_cells = 0  # calamine opens all of the sheets at once, except in xlsx
        self.row = self.column = self.rows = self.columns = 0

    def visit(self, tag: str, attributes: dict[str, str]) -> None:
        match tag.rpartition(":")[2]:
            case "c":
                if reference := attributes.get("r"):
                    letters = reference.rstrip("0123456789")
                    self.row = int(reference[len(letters) :])
                    self.column = 0
                    for letter in letters.upper():
                        self.column = 26 * self.column + ord(letter) - ord("A") + 1
                else:
                    self.column += 1
            case "v" | "is" | "f":
                self.include(self.row, self.column)
            case "row":
                self.row = int(attributes.get("r", self.row + 1))
                self.column = 0
            case "table":
                self.sheet = attributes.get("table:name", "")
                self.merged[self.sheet] = []
                self.next_sheet()
            case "table-row":
                self.row += abs(int(attributes.get("table:number-rows-repeated", 1)))
                self.column = 0
            case "table-cell" | "covered-table-cell":
                if span := attributes.get("table:number-rows-spanned"):
                    cells = (self.row - 1, self.column), (self.row + int(span) - 2, self.column)
                    self.merged[self.sheet].append(cells)
                self.column += abs(int(attributes.get("table:number-columns-repeated", 1)))
                if any("value" in name or "formula" in name for name in attributes):
                    self.include(self.row, self.column)

    def next_sheet(self) -> None:
        self.earlier_cells += self.rows * self.columns
        self.row = self.rows = self.columns = 0

    def include(self, row: int, column: int) -> None:
        self.rows = max(self.rows, row)
        self.columns = max(self.columns, column)
        if self.earlier_cells + self.rows * self.columns > SHEET_CELLS:
            raise UnreadableFile(
                f"A sheet reaches row {self.rows:,} and column {self.columns:,}, which is past "
                f"the limit of {SHEET_CELLS:,} cells. Delete any stray cell far from the table."
            )
