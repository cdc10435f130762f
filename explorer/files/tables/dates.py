"""Dates, which become decimal years: 2024.5 is halfway through 2024."""

import re
from calendar import isleap
from datetime import date, datetime, timedelta
from math import isnan, nan

_MONTH_NAMES = (
    "january february march april may june july august september october november december"
)
_MONTHS = {
    name[:length]: number
    for number, name in enumerate(_MONTH_NAMES.split(), 1)
    for length in (3, 4, 9)
}
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th|\.)?"
_MONTH_NAME = r"(?P<month>[a-z]{3,9})\.?"
_YEAR = r"(?P<year>\d{4}|\d\d)"
_TIME = (
    r"(?:(?:t|,? +)(?P<hour>\d\d?):(?P<minute>[0-5]\d)(?::(?P<second>[0-6]\d(?:\.\d+)?))?"
    r" ?(?P<half>[ap]m)? ?(?:z|utc|gmt|(?P<zone>[-+]\d\d):?(?P<zone_minutes>\d\d)?)?)?"
)
_FORMS = [
    form + _TIME
    for form in (
        r"(?P<year>\d{4})([-/.])(?P<month>\d\d?)\2(?P<day>\d\d?)",
        rf"(?P<first>\d\d?)([-/])(?P<other>\d\d?)\2{_YEAR}",
        rf"(?P<day>\d\d?)\. ?(?P<month>\d\d?)\. ?{_YEAR}",
        rf"{_DAY}[- /]?{_MONTH_NAME},?[- /]?{_YEAR}",
        rf"{_MONTH_NAME} {_DAY},? {_YEAR}",
        rf"{_MONTH_NAME}[- ](?P<year>\d{{4}})",
        r"(?P<year>\d{4})[-/](?P<month>\d\d)",
        r"(?P<month>\d\d?)/(?P<year>\d{4})",
    )
]


def is_date(cell: str) -> bool:
    return not all(map(isnan, decimal_years(cell)))


def is_season(cell: str) -> bool:
    """2010-11 may be November, or a school year."""
    match = re.fullmatch(r"\d\d(\d\d)[-/](\d\d)", cell)
    return match is not None and int(match[1]) + 1 == int(match[2])


def as_iso_date(cell: str) -> str:
    """A date kept as a number, 20240131 or a spreadsheet's 45322, in ISO form. Else unchanged."""
    if match := re.fullmatch(r"\s*((?:19|20)\d\d)(\d\d)(\d\d)\s*", cell):
        return "-".join(match.groups())
    if re.fullmatch(r"\s*[2-5]\d{4}([.,]\d+)?\s*", cell):
        return (datetime(1899, 12, 30) + timedelta(float(cell.replace(",", ".")))).isoformat()
    return cell


def decimal_years(cell: str) -> tuple[float, float]:
    """The decimal year if the day comes first, and if the month does. NaN where it is no date."""
    text = " ".join(cell[:200].lower().split())
    for form in _FORMS:
        if match := re.fullmatch(form, text):
            parts = match.groupdict()
            if "first" in parts:
                day_first = _decimal_year(parts | {"day": parts["first"], "month": parts["other"]})
                swapped = _decimal_year(parts | {"month": parts["first"], "day": parts["other"]})
                return day_first, swapped
            year = _decimal_year(parts)
            return year, year
    return nan, nan


def _decimal_year(parts: dict[str, str]) -> float:
    year = int(parts["year"])
    if len(parts["year"]) == 2:
        year += 1900 if year >= 69 else 2000  # as in POSIX
    month = int(parts["month"]) if parts["month"].isdigit() else _MONTHS.get(parts["month"], 0)
    hour = int(parts["hour"] or 0)
    if hour > (12 if parts["half"] else 24):
        return nan
    if parts["half"]:
        hour = hour % 12 + (12 if parts["half"] == "pm" else 0)
    minutes = 60 * hour + int(parts["minute"] or 0) + float(parts["second"] or 0) / 60
    if zone := parts["zone"]:
        offset = 60 * int(zone[1:]) + int(parts["zone_minutes"] or 0)
        minutes += offset if zone.startswith("-") else -offset
    try:
        days = (date(year, month, int(parts.get("day", 1))) - date(year, 1, 1)).days
    except ValueError:
        return nan
    return year + (days + minutes / (24 * 60)) / (366 if isleap(year) else 365)
