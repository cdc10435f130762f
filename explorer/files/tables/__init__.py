"""Tables in and out: `read_table` finds the rows and the header, `table_points` makes points."""

from explorer.files.tables.columns import choose_columns, guess_label
from explorer.files.tables.convert import Imported, TooManyRows, table_points
from explorer.files.tables.options import Ambiguous, Columns, ReadOptions
from explorer.files.tables.reading import SUFFIXES, can_be_read, read_table
from explorer.files.tables.table import Table
from explorer.files.tables.writing import write_csv

__all__ = [
    "SUFFIXES",
    "Ambiguous",
    "Columns",
    "Imported",
    "ReadOptions",
    "Table",
    "TooManyRows",
    "can_be_read",
    "choose_columns",
    "guess_label",
    "read_table",
    "table_points",
    "write_csv",
]
