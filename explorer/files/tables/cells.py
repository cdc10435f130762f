"""What a single cell holds: a number, a date, a gap or text."""

import re
import unicodedata
from enum import Enum

from explorer.files.tables.dates import is_date
from explorer.files.tables.numbers import is_number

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
    GAP = "gap"
    TEXT = "text"


NUMERIC = (CellType.NUMBER, CellType.DATE)


def cell_type(cell: str) -> CellType:
    cell = cell.strip()
    if cell.lower() in _NO_NUMBER or _SPREADSHEET_ERROR.fullmatch(cell):
        return CellType.GAP
    if is_number(cell):
        return CellType.NUMBER
    return CellType.DATE if is_date(cell) else CellType.TEXT


def is_no_class(cell: str) -> bool:
    """Fewer words mean a gap here than among numbers: "-" and "none" are fine class names."""
    cell = cell.strip()
    return cell.lower() in _NO_CLASS or bool(_SPREADSHEET_ERROR.fullmatch(cell))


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
    mistakable = heading or text != bare or is_comment(bare) or is_no_class(bare)
    if mistakable and _reads_as_no_name(bare) and not re.match(_FORMULA, text):
        text = "'" + text
    return re.sub(_CELL_START + _FORMULA, r"\1'", text)


def _reads_as_no_name(text: str) -> bool:
    if not text or re.match(_FORMULA, text):
        return False
    return is_comment(text) or cell_type(text) is not CellType.TEXT
