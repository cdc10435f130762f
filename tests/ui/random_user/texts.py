"""Compares two printed texts: their words exactly, and their numbers one by one."""

import re
from decimal import Decimal

_NUMBER = re.compile(
    r"−?(?:\d+(?:\.\d+)?×)?10[⁻⁰¹²³⁴-⁹]+"  # with a power of ten
    r"|−?\d+(?:[,\u202f]\d{3})*(?:\.\d+)?"
)
_TO_ASCII = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻−", "0123456789--", ",\u202f")
_MIN_ROUNDED_DIGITS = 3  # the app rounds no result to fewer
# Of the largest number in a text. A formula, or ten digits, prints more than two fits share.
_SOLVER_ACCURACY = Decimal("1e-6")


def numbers_in(text):
    """Each as a Decimal, which remembers how many digits were printed."""
    numbers = []
    for printed in _NUMBER.findall(text):
        printed = re.sub("^(−?)(?=10[⁻⁰¹²³⁴-⁹])", r"\g<1>1×", printed)
        numbers.append(Decimal(printed.replace("×10", "e").translate(_TO_ASCII)))
    return numbers


def same_text(shown, fresh):
    if _NUMBER.split(shown) != _NUMBER.split(fresh):
        return False
    fresh_numbers = numbers_in(fresh)
    results = [abs(number) for number in fresh_numbers if number.as_tuple().exponent]
    tolerance = _SOLVER_ACCURACY * max(results, default=0)
    pairs = zip(numbers_in(shown), fresh_numbers, strict=True)
    return all(_same_number(*pair, tolerance) for pair in pairs)


def _same_number(shown, fresh, tolerance):
    """A value half-way between two printed numbers may round to either. A count may not."""
    if abs(shown - fresh) <= tolerance:
        return True
    finer, coarser = sorted((shown.as_tuple(), fresh.as_tuple()), key=lambda each: each.exponent)
    # A formula's weight may be on the very edge of needing one more digit.
    has_one_more = finer.exponent + 1 == coarser.exponent < 0
    if has_one_more and len(coarser.digits) > _MIN_ROUNDED_DIGITS:
        return abs(shown - fresh) <= Decimal(10) ** coarser.exponent / 2
    if finer.exponent == 0 or len(finer.digits) < _MIN_ROUNDED_DIGITS:
        return False
    return abs(shown - fresh) <= Decimal(10) ** finer.exponent
