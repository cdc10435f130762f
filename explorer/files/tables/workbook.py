"""Sheets of xlsx, xls and ods workbooks, as rows."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date

from python_calamine import CalamineSheet, CalamineWorkbook, PasswordError, SheetTypeEnum
from python_calamine import SheetVisibleEnum as Visibility

from explorer.core.errors import InputError
from explorer.files.tables.numbers import StoredNumber
from explorer.files.tables.options import UnreadableFile
from explorer.files.tables.rows import Source
from explorer.files.tables.workbook_size import CellRange, check_xls_size, scan_archive


class Workbook:
    def __init__(self, data: bytes) -> None:
        self._ods_merges = {}
        with _refusing_damage():
            if data.startswith(b"PK"):
                self._ods_merges = scan_archive(data)
            else:
                check_xls_size(data)
            self._book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = [s for s in self._book.sheets_metadata if s.typ == SheetTypeEnum.WorkSheet]
        self.sheets = tuple(sheet.name for sheet in sheets)
        self.visible = tuple(sheet.name for sheet in sheets if sheet.visible == Visibility.Visible)

    def source(self, name: str) -> Source:
        is_ods = name in self._ods_merges
        with _refusing_damage():
            sheet = self._book.get_sheet_by_name(name, load_merged_cells=not is_ods)
            merged = self._ods_merges[name] if is_ods else sheet.merged_cell_ranges
        return Source(lambda: _rows(sheet, merged), sheet=name)


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except (InputError, KeyboardInterrupt, SystemExit, GeneratorExit):
        raise
    except PasswordError:
        raise UnreadableFile("The workbook has a password. Save a copy without one.") from None
    except BaseException as error:  # a panic in calamine is no Exception
        raise UnreadableFile(
            "The file is not a readable xlsx, xls or ods workbook. It may be cut short or damaged."
        ) from error


def _rows(sheet: CalamineSheet, merged: list[CellRange]) -> Iterator[list[str]]:
    """A cell that is merged downwards is repeated in each row that has something of its own."""
    if sheet.start is None:
        return
    waiting = sorted(merged, reverse=True)
    repeated: dict[int, tuple[str, int]] = {}  # by column: the cell, and its last row
    with _refusing_damage():
        # calamine's rows start at the top of the sheet, but at the first column in use.
        for index, values in enumerate(sheet.iter_rows()):
            row = list(map(_cell, values))
            while waiting and waiting[-1][0][0] <= index:
                (_, left), (bottom, _) = waiting.pop()
                if 0 <= (column := left - sheet.start[1]) < len(row):
                    repeated[column] = (row[column], bottom)
            for column, (cell, bottom) in repeated.items():
                if index <= bottom and any(row):
                    row[column] = cell
            yield row


def _cell(value: object) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        return StoredNumber(repr(value).removesuffix(".0"))
    return value.isoformat() if isinstance(value, date) else str(value)
