"""Numbers as people type them into a box, with a decimal point or a decimal comma."""

import math
import re

from explorer.core import limits
from explorer.core.errors import InputError

_AMBIGUOUS_COMMA = re.compile(r"[-+]?[1-9]\d{0,2},\d{3}")  # 1,500
_THOUSANDS_COMMAS = re.compile(r"[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?")  # 1,500,000 or 1,500.5


def parse_number(text: str) -> float:
    """Raises InputError if the text has two readings, or is no number within the app's range."""
    python_text = _in_python_notation(text)
    try:
        number = float(python_text)
    except ValueError:
        number = math.nan
    if math.isnan(number) or abs(number) > limits.COORDINATE:
        raise InputError(f"{text!r:.40} is not a usable number. Write it like −1.5 or 2e6.")
    return number


def _in_python_notation(text: str) -> str:
    text = text.strip().replace("−", "-")
    without_commas = text.replace(",", "")
    with_point = text.replace(",", ".")
    if _AMBIGUOUS_COMMA.fullmatch(text):
        raise InputError(f"{text} could mean {without_commas} or {with_point}. Type one of those.")
    return without_commas if _THOUSANDS_COMMAS.fullmatch(text) else with_point
