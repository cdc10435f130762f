import io
import re
import zipfile
from datetime import date

import openpyxl
import pytest
from odf.opendocument import OpenDocumentSpreadsheet
from odf.table import CoveredTableCell, Table, TableCell, TableRow
from odf.text import P

from explorer.core.errors import InputError
from explorer.files.tables import Ambiguous, ReadOptions, read_table, table_points
from explorer.files.tables.formats import workbook_size


def xlsx(cells=(), **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    for place, value in dict(cells).items():
        sheet[place] = value
    book.save(data := io.BytesIO())
    return data.getvalue()


def ods(*rows):
    book, table = OpenDocumentSpreadsheet(), Table(name="Data")
    for repeats, cells in rows:
        table.addElement(row := TableRow(numberrowsrepeated=repeats))
        for across, value in cells:
            content = {} if value is None else {"valuetype": "float", "value": value}
            row.addElement(TableCell(numbercolumnsrepeated=across, **content))
    book.spreadsheet.addElement(table)
    book.write(data := io.BytesIO())
    return data.getvalue()


def read(data, **options):
    return table_points(read_table(data, ReadOptions(**options)))


def test_the_first_sheet_with_numbers_is_read_unless_one_is_named():
    data = xlsx(Notes=[["Made in", 2024]], Empty=[], A=[["a", "b"], [1, 2], [3, 4]], B=[[5, 6]])
    table = read_table(data)
    assert (table.sheets, table.source.sheet) == (("Notes", "Empty", "A", "B"), "A")
    assert read(data, sheet="b").points.xy.tolist() == [[5, 6]]
    assert read(data, sheet="4").points.xy.tolist() == [[5, 6]]
    with pytest.raises(InputError, match=r'no sheet "C". Use "Notes"'):
        read(data, sheet="C")


def test_cells_keep_their_types_and_rows_their_numbers():
    rows = [
        [],
        [],
        [None, "day", "b"],
        [None, date(2024, 7, 2), 1.234],
        [None, date(2025, 1, 1), "2,5"],
    ]
    imported = read(xlsx(A=[*rows, [None, date(2026, 1, 1), "#DIV/0!"]]))
    assert imported.points.xy.tolist() == [[2024.5, 1.234], [2025, 2.5]]
    assert imported.left_out == ((6, '"b" is missing', False),)


def test_numbers_kept_as_text_can_be_ambiguous():
    with pytest.raises(Ambiguous, match="1,234"):
        read(xlsx(A=[["a", "b"], [0.5, "1,234"]]))


def test_ods_with_its_usual_padding():
    data = ods((1, [(1, 1.5), (1, 2), (16000, None)]), (2, [(2, 3)]), (1048000, [(16000, None)]))
    assert read(data).points.xy.tolist() == [[1.5, 2], [3, 3], [3, 3]]


def test_a_far_away_cell_is_refused_before_it_takes_memory():
    with pytest.raises(InputError, match="row 1,048,576 and column 16,384"):
        read(xlsx({"XFD1048576": 1}, A=[[1, 2]]))
    with pytest.raises(InputError, match="stray cell"):
        read(ods((1, [(2, 1)]), (10**6, [(1, None)]), (1, [(16000, None), (1, 1)])))


def test_the_limit_holds_for_cells_that_only_calamine_can_place(monkeypatch):
    """As in an xls file, or an xlsx file whose cells have no references."""
    monkeypatch.setattr(workbook_size, "SHEET_CELLS", 5)
    with (
        zipfile.ZipFile(io.BytesIO(xlsx(A=[[1, 2], [3, 4], [5, 6]]))) as old,
        zipfile.ZipFile(data := io.BytesIO(), "w") as new,
    ):
        for name in old.namelist():
            new.writestr(name, re.sub(rb'<c r="\w+"', b"<c", old.read(name)))
    assert workbook_size.scan_archive(data.getvalue()) == []
    with pytest.raises(InputError, match="row 3 and column 2"):
        read(data.getvalue())


def test_a_stray_note_does_not_disturb_the_table():
    imported = read(xlsx({"Z300": "note"}, A=[["a", "b"], [1, 2], [3, 4]]))
    assert imported.points.xy.tolist() == [[1, 2], [3, 4]]


def test_the_unpacked_size_is_limited(monkeypatch):
    monkeypatch.setattr(workbook_size, "UNPACKED_BYTES", 1_000_000)
    with zipfile.ZipFile(
        data := io.BytesIO(xlsx(A=[[1, 2]])), "a", zipfile.ZIP_DEFLATED
    ) as archive:
        archive.writestr("padding", bytes(1_000_000))
    with pytest.raises(InputError, match=r"Unpacked.*1 MB"):
        read(data.getvalue())


@pytest.mark.parametrize("length", [4, 1000, -30])
def test_a_workbook_cut_short(length):
    with pytest.raises(InputError, match="cut short"):
        read(xlsx(A=[[1, 2]])[:length])


def test_a_merged_cell_counts_in_each_of_its_rows():
    book = openpyxl.Workbook()
    rows = [["kind", "size"], [None, "a", "b"], ["p", 1, 2], [None, 3, 4], [], ["q", 5, 6]]
    for row in [[], *rows, [None, 7, 8], [None, 9, 9]]:
        book.active.append([None, *row])
    for cells in ("B2:B3", "C2:D2", "B4:B6", "B7:B8"):
        book.active.merge_cells(cells)
    book.save(data := io.BytesIO())
    table = read_table(data.getvalue())
    imported = table_points(table, label_as="class")
    assert table.names == ("kind", "a", "b")
    assert imported.points.classes.tolist() == [0, 0, 1, 1]
    assert imported.left_out == ((9, '"kind" is missing', False),)


def test_merged_cells_in_ods():
    book = OpenDocumentSpreadsheet()
    book.spreadsheet.addElement(table := Table(name="Data"))
    for number, name in enumerate(["p", None, "q", None]):
        table.addElement(row := TableRow())
        cell = CoveredTableCell()
        if name:
            cell = TableCell(valuetype="string", numberrowsspanned=2)
            cell.addElement(P(text=name))
        row.addElement(cell)
        for value in (number + 0.5, number * number):
            row.addElement(TableCell(valuetype="float", value=value))
    book.write(data := io.BytesIO())
    points = table_points(read_table(data.getvalue()), label_as="class").points
    assert (points.class_names, points.classes.tolist()) == (("p", "q"), [0, 0, 1, 1])
