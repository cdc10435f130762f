"""Numbers as people type them into a box, with a decimal point or a decimal comma."""

import re

from explorer.core import limits
from explorer.core.errors import InputError

_ONE_GROUP = re.compile(r"[-+]?[1-9]\d{0,2},\d{3}")
_GROUPED = re.compile(r"[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?")


def typed_number(text: str) -> float:
    plain = text.strip().replace("−", "-")
    if _ONE_GROUP.fullmatch(plain):
        readings = f"{plain.replace(',', '')} or {plain.replace(',', '.')}"
        raise InputError(f"{plain} could mean {readings}. Type one of those.")
    plain = plain.replace(",", "" if _GROUPED.fullmatch(plain) else ".")
    try:
        number = float(plain)
    except ValueError:
        number = float("nan")
    if not abs(number) <= limits.COORDINATE:
        raise InputError(f"{text!r:.40} is not a usable number. Write it like −1.5 or 2e6.")
    return number
