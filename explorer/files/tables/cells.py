"""What a single cell holds: a number, a date, a time, a gap or text."""

import re
import unicodedata
from enum import Enum

from explorer.files.tables.dates import is_date
from explorer.files.tables.numbers import is_number, possible_values
from explorer.files.tables.times import is_time

_SODIUM = "Na"
_NO_CLASS = {"", "na", "n/a", "n.a.", "nan", "null", "?", "<na>", "\\n"}
_NO_NUMBER = _NO_CLASS | {"-", "--", "–", "—", ".", "..", "...", "…", "none", "missing", "nat"}
_SPREADSHEET_ERROR = re.compile(r"#(N/A|NV|[A-Z/0¡]+[!?])", re.IGNORECASE)
_NO_NUMBER |= {sign + word for sign in ("", "+", "-", "−") for word in ("inf", "infinity", "∞")}
_INVISIBLE = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1f\x7f\u200b\ufeff\ud800-\udfff]")
# A spreadsheet that expects another delimiter starts a cell at a semicolon, tab or line break.
_CELL_START = r"(^|[;\t\r\n])"
_FORMULA = r"""(?=['"\s]*[-+=@－＋＝＠])"""


class CellType(Enum):
    NUMBER = "number"
    DATE = "date"
    TIME = "time"
    GAP = "gap"
    TEXT = "text"


NUMERIC = (CellType.NUMBER, CellType.DATE, CellType.TIME)


class Gaps:
    """The cells that mean a gap: those that the user lists, or else the usual ones."""

    def __init__(self, missing: str | None = None) -> None:
        self._are_usual = missing is None
        self.listed = {cell.strip() for cell in (missing or "").split(",")} - {""}
        # A code is a gap however it is written: 9999 is 9999.0 too.
        self.codes = [possible_values(cell)[0] for cell in self.listed if is_number(cell)]

    def is_no_number(self, cell: str) -> bool:
        return self._is_gap(cell.strip(), _NO_NUMBER)

    def is_no_class(self, cell: str) -> bool:
        """Fewer words mean a gap here than among numbers: "-" and "none" are fine class names."""
        return self._is_gap(cell.strip(), _NO_CLASS)

    def _is_gap(self, cell: str, usual: set[str]) -> bool:
        if self._are_usual:
            is_usual = cell.lower() in usual and cell != _SODIUM
            return is_usual or bool(_SPREADSHEET_ERROR.fullmatch(cell))
        if not cell or cell in self.listed:
            return True
        return bool(self.codes) and any(value in self.codes for value in possible_values(cell))


USUAL_GAPS = Gaps()


def cell_type(cell: str, gaps: Gaps = USUAL_GAPS) -> CellType:
    if gaps.is_no_number(cell):
        return CellType.GAP
    if is_number(cell):
        return CellType.NUMBER
    if is_time(cell):
        return CellType.TIME
    return CellType.DATE if is_date(cell) else CellType.TEXT


def is_comment(start: str) -> bool:
    start = start.lstrip()
    return start.startswith("#") and not _SPREADSHEET_ERROR.match(start)


def as_name(cell: str) -> str:
    """A cell as the name of a column or a class: one tidy line, without the marks of `escaped`."""
    cell = re.sub(_CELL_START + "'" + _FORMULA, r"\1", cell)
    if cell.startswith("'") and _reads_as_no_name(cell.lstrip("'")):
        cell = cell[1:]
    return " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", cell)).split())


def escaped(text: str, *, heading: bool) -> str:
    """Text with an apostrophe wherever a spreadsheet or this reader would take it for more."""
    if not heading and re.fullmatch(r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?", text):
        return text
    bare = text.lstrip("'")
    mistakable = heading or text != bare or is_comment(bare) or USUAL_GAPS.is_no_class(bare)
    if mistakable and _reads_as_no_name(bare) and not re.match(_FORMULA, text):
        text = "'" + text
    return re.sub(_CELL_START + _FORMULA, r"\1'", text)


def _reads_as_no_name(text: str) -> bool:
    if not text or re.match(_FORMULA, text):
        return False
    return is_comment(text) or cell_type(text) is not CellType.TEXT
