"""Sheets of xlsx, xls and ods workbooks, as rows."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from typing import Any

from explorer.files.tables.grid import Exact, Source, batched
from explorer.files.tables.options import Hopeless
from explorer.limits import InputError

_ZIP, _COMPOUND_FILE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _COMPOUND_FILE))


class Workbook:
    def __init__(self, data: bytes) -> None:
        from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

        from explorer.files.tables.workbook_size import check_unpacked_size, check_xls_size

        with _refusing_damage():
            if data.startswith(_ZIP):
                check_unpacked_size(data)
            else:
                check_xls_size(data)
            self._book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = [s for s in self._book.sheets_metadata if s.typ == SheetTypeEnum.WorkSheet]
        self.sheets = tuple(sheet.name for sheet in sheets)
        self.visible = tuple(s.name for s in sheets if s.visible == SheetVisibleEnum.Visible)

    def source(self, name: str) -> Source:
        with _refusing_damage():
            sheet = self._book.get_sheet_by_name(name, load_merged_cells=False)
        return Source(lambda: batched(_rows(sheet)), sheet=name)


@contextmanager
def _refusing_damage() -> Iterator[None]:
    from python_calamine import PasswordError

    try:
        yield
    except (InputError, KeyboardInterrupt, SystemExit, GeneratorExit):
        raise
    except PasswordError:
        raise Hopeless("The workbook has a password. Save a copy without one.") from None
    except BaseException as error:  # a panic in calamine is no Exception
        raise Hopeless(
            "The file is not a readable xlsx, xls or ods workbook. It may be cut short or damaged."
        ) from error


def _rows(sheet: Any) -> Iterator[list[str]]:
    if sheet.start is None:
        return
    with _refusing_damage():
        for row in sheet.iter_rows():
            yield list(map(_cell, row))


def _cell(value: object) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        return Exact(repr(value).removesuffix(".0"))
    return value.isoformat() if isinstance(value, date) else str(value)
