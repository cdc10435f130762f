"""Sheets of xlsx, xls and ods workbooks, as rows."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, timedelta

from python_calamine import CalamineWorkbook, PasswordError, SheetTypeEnum
from python_calamine import SheetVisibleEnum as Visibility

from explorer.files.tables.formats.workbook_size import check_extent, scan_archive
from explorer.files.tables.numbers import StoredNumber
from explorer.files.tables.options import UnreadableFile, refusing_damage
from explorer.files.tables.rows import Source


class Workbook:
    def __init__(self, data: bytes) -> None:
        with _refusing_damage():
            ods_merges = scan_archive(data) if data.startswith(b"PK") else []
            self._book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        self._ods_merges = dict(zip(self._book.sheet_names, ods_merges, strict=False))
        sheets = [s for s in self._book.sheets_metadata if s.typ == SheetTypeEnum.WorkSheet]
        self.sheets = tuple(sheet.name for sheet in sheets)
        self.visible = tuple(sheet.name for sheet in sheets if sheet.visible == Visibility.Visible)

    def source(self, name: str) -> Source:
        """A cell that is merged downwards is repeated in each row that has cells of its own."""
        is_ods = name in self._ods_merges
        with _refusing_damage():
            sheet = self._book.get_sheet_by_name(name, load_merged_cells=not is_ods)
            merged = self._ods_merges[name] if is_ods else sheet.merged_cell_ranges
            last_row, last_column = sheet.end or (0, 0)
            check_extent(last_row + 1, last_column + 1)
            # calamine's rows start at the top of the sheet, but at the first column in use.
            rows = [list(map(_cell, values)) for values in sheet.iter_rows()] if sheet.end else []
        for (top, left), (bottom, _) in merged:
            column = left - (last_column + 1 - sheet.width)
            for row in rows[top + 1 : bottom + 1]:
                if any(row) and 0 <= column < len(row):
                    row[column] = rows[top][column]
        return Source(lambda: iter(rows), delimiter=None, sheet=name)


@contextmanager
def _refusing_damage() -> Iterator[None]:
    with refusing_damage("xlsx, xls or ods workbook"):
        try:
            yield
        except PasswordError:
            raise UnreadableFile("The workbook has a password. Save a copy without one.") from None


def _cell(value: object) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        return StoredNumber(repr(value).removesuffix(".0"))
    if isinstance(value, timedelta) and value.days > 0:  # str() would write "1 day, 2:00:00"
        hours, rest = divmod(value, timedelta(hours=1))
        return f"{hours}{str(rest).removeprefix('0')}"
    return value.isoformat() if isinstance(value, date) else str(value)
