"""CSV that spreadsheets open correctly and safely."""

import csv
import io
from collections.abc import Mapping, Sequence
from functools import cache
from math import isnan
from typing import Any

import numpy as np
from numpy.typing import NDArray

from explorer.files.tables.cells import escaped


def write_csv(columns: Mapping[str, Sequence[Any] | NDArray[Any]]) -> bytes:
    """Columns of one length, as UTF-8 with a BOM. None and NaN become empty cells."""
    safe = cache(lambda text: escaped(text, heading=False))

    def cell(value: Any) -> Any:
        if isinstance(value, np.generic):
            value = value.item()
        if isinstance(value, float):
            return "" if isnan(value) else repr(value)
        return value if value is None or isinstance(value, int) else safe(str(value))

    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(escaped(name, heading=True) for name in columns)
    writer.writerows(zip(*(map(cell, column) for column in columns.values()), strict=True))
    return text.getvalue().encode("utf-8-sig", errors="replace")
