"""Numbers as people write them: either decimal mark, thousands, signs, currency and units."""

import re
import unicodedata
from collections import Counter

import numpy as np
from numpy.typing import NDArray

_SWAP_MARKS = str.maketrans(",.", ".,")
_PLAIN_SIGNS = str.maketrans("−–‒‐’", "----'")
_NO_GROUPING = str.maketrans("", "", ",' ")
_CURRENCY = r"(?:[A-Z]{0,2}\$|[€£¥₹₩₽₺₪¢]|(?:USD|EUR|GBP|CHF|JPY|INR)(?= )) ?"
_NUMBER = re.compile(
    rf"""(?P<before>[-+(\ ]*+)(?P<currency>{_CURRENCY})?(?P<inner>[-+(\ ]*+)
    (?P<digits>
        (?: [1-9]\d{{0,2}} (?P<group>[,'\ ]) \d{{3}} (?:(?P=group)\d{{3}})*
          | [1-9]\d? (?:,\d\d)+ ,\d{{3}}
          | \d+
        ) (?:\.\d*)?
      | \.\d+
    )
    (?:[eEdD](?P<exponent>[-+]?\d+))?
    (?P<after>-)?\ ?
    (?P<unit>[%‰$€£¥₹₩₽₺₪¢] | °\ ?[CF]? | [^\W\d_]{{1,6}}[23]?(?:/[^\W\d_]{{1,4}}[23]?)?)?
    (?P<close>\))?""",
    re.VERBOSE,
)
_SIGNS = {"": 1, "+": 1, "-": -1, "()": -1}
_ORDINALS = {"st", "nd", "rd", "th"}
_BATCH = 512  # cells that are first tried together as plain numbers


class StoredNumber(str):
    """A cell that the file stores as a number: its decimal mark is a point, beyond doubt."""

    __slots__ = ()


def is_number(cell: str) -> bool:
    return bool(_parse(cell) or _parse(cell.translate(_SWAP_MARKS)))


def readings(cell: str) -> dict[str, float]:
    """The value under each decimal mark that makes the cell a number, if the mark matters."""
    if type(cell) is StoredNumber or not ("." in cell or "," in cell):
        return {}
    parsed = {"point": _parse(cell), "comma": _parse(cell.translate(_SWAP_MARKS))}
    return {mark: number[0] for mark, number in parsed.items() if number}


def _parse(cell: str) -> tuple[float, str] | None:
    """The value and the unit of a number with a decimal point."""
    text = unicodedata.normalize("NFKC", cell[:200]).translate(_PLAIN_SIGNS).strip()
    match = _NUMBER.fullmatch(text)
    if not match or match["unit"] in _ORDINALS:
        return None
    signs = "".join(filter(None, match.group("before", "inner", "after", "close"))).replace(" ", "")
    if signs not in _SIGNS:
        return None
    value = float(match["digits"].translate(_NO_GROUPING) + "e" + (match["exponent"] or "0"))
    return _SIGNS[signs] * value, (match["currency"] or match["unit"] or "").strip()


def read_numbers(cells: list[str], decimal: str) -> NDArray[np.float64]:
    """A column's values. NaN marks a cell with no number, or with a unit that the rest lack."""
    if decimal == "comma":
        cells = [c if type(c) is StoredNumber else c.translate(_SWAP_MARKS) for c in cells]
    column = np.empty(len(cells))
    units: dict[int, str] = {}
    for start in range(0, len(cells), _BATCH):
        batch = cells[start : start + _BATCH]
        if "_" in "".join(batch):  # float() would take 2024_01 for 202401
            batch = [cell.replace("_", "?") for cell in batch]
        try:
            column[start : start + _BATCH] = np.fromiter(map(float, batch), float, len(batch))
        except ValueError:
            for row, cell in enumerate(batch, start):
                try:
                    column[row] = float(cell)
                except ValueError:
                    column[row], units[row] = _parse(cell) or (np.nan, "")
    if any(units.values()):
        _drop_other_units(column, {row: unit for row, unit in units.items() if unit})
    return column


def _drop_other_units(column: NDArray[np.float64], units: dict[int, str]) -> None:
    """5k among plain numbers, or 12 lb among kilograms, is on another scale."""
    usual, count = Counter(units.values()).most_common(1)[0]
    bare = np.isfinite(column) & (column != 0)
    bare[list(units)] = False
    # Accountants put the currency on some rows only.
    is_currency = re.fullmatch(_CURRENCY, usual + " ")
    if not is_currency and bare.sum() >= count:
        usual = ""
    elif not is_currency:
        column[bare] = np.nan
    column[[row for row, unit in units.items() if unit != usual]] = np.nan
