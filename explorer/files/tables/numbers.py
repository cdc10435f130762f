"""Numbers as people write them: decimal marks, thousands, signs, units, fractions and powers."""

import re
import unicodedata
from collections import Counter

import numpy as np
from numpy.typing import NDArray

_SWAP_MARKS = str.maketrans(",.", ".,")
_PLAIN_SIGNS = str.maketrans("−–‒‐’⁄", "----'/")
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
_SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻"
_RAISED = re.compile(rf"(?<=\d)(?=[{_SUPERSCRIPTS}])")
_BEFORE_GLYPH = re.compile(r"(?<=\d)(?=[¼-¾⅐-⅞])")
_POWER_OF_TEN = re.compile(
    r"(?:(?P<factor>(?<=[\d.]) ?[×xX*·⋅] ?)|(?<![\d.,]))10 ?(?:\^|\*\*) ?"
    r"(?P<bracket>[({])?(?P<exponent>[-+]?\d+)(?(bracket)[)}])"
)
# Leading zeros and years belong to dates: 03/04, 3/2024 and 2024/11.
_FRACTION = re.compile(
    r"(?P<sign>[-+]?)(?:(?P<whole>\d+) )?(?!(?:19|20)\d\d/)(?P<above>0|[1-9]\d*)"
    r" ?/ ?(?!(?:19|20)\d\d$)(?P<below>[1-9]\d*)"
)
_SIGNS = {"": 1, "+": 1, "-": -1, "()": -1}
_ORDINALS = {"st", "nd", "rd", "th"}
_BATCH = 512  # cells that are first tried together as plain numbers


class StoredNumber(str):
    """A cell that the file stores as a number: its decimal mark is a point, beyond doubt."""

    __slots__ = ()


def is_number(cell: str) -> bool:
    return bool(_parse(cell) or _parse(cell.translate(_SWAP_MARKS)))


def is_fraction(cell: str) -> bool:
    return bool(_FRACTION.fullmatch(cell.strip()))


def possible_values(cell: str) -> list[float]:
    """The value with a decimal point, and then with a comma, where each makes it a number."""
    return [number[0] for number in map(_parse, (cell, cell.translate(_SWAP_MARKS))) if number]


def readings(cell: str) -> dict[str, float]:
    """The value under each decimal mark that makes the cell a number, if the mark matters."""
    if type(cell) is StoredNumber or not ("." in cell or "," in cell):
        return {}
    parsed = {"point": _parse(cell), "comma": _parse(cell.translate(_SWAP_MARKS))}
    return {mark: number[0] for mark, number in parsed.items() if number}


def _parse(cell: str) -> tuple[float, str] | None:
    """The value and the unit of a number with a decimal point."""
    text = _in_plain_characters(cell[:200])
    if "/" in text and (fraction := _FRACTION.fullmatch(text)):
        whole, above, below = (int(fraction[part] or 0) for part in ("whole", "above", "below"))
        return _SIGNS[fraction["sign"]] * (whole * below + above) / below, ""
    if "^" in text or "**" in text:
        text = _POWER_OF_TEN.sub(_as_exponent, text)
    match = _NUMBER.fullmatch(text)
    if not match or match["unit"] in _ORDINALS:
        return None
    signs = "".join(filter(None, match.group("before", "inner", "after", "close"))).replace(" ", "")
    if signs not in _SIGNS:
        return None
    value = float(match["digits"].translate(_NO_GROUPING) + "e" + (match["exponent"] or "0"))
    return _SIGNS[signs] * value, (match["currency"] or match["unit"] or "").strip()


def _in_plain_characters(text: str) -> str:
    if not text.isascii():
        # Normalizing alone would turn 10² into 102, and 1½ into 11/2.
        text = _BEFORE_GLYPH.sub(" ", _RAISED.sub("^", text))
        text = unicodedata.normalize("NFKC", text).translate(_PLAIN_SIGNS)
    return text.strip()


def _as_exponent(power: re.Match[str]) -> str:
    return ("e" if power["factor"] else "1e") + power["exponent"]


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
