"""Dates, which become decimal years: 2024.5 is halfway through 2024."""

import re
from calendar import isleap
from datetime import UTC, datetime, timedelta
from math import isnan, nan

_MONTHS = "january february march april may june july august september october november december"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th|\.)?"
_MONTH_NAME = r"(?P<month>[a-z]{3,9})\.?"
_YEAR = r"(?P<year>\d{4}|\d\d)"
_TIME = (
    r"(?:(?:t|,? +)(?P<hour>[01]?\d|2[0-4])(?P<minutes>:\d\d(?::\d\d(?:\.\d+)?)?)"
    r" ?(?P<half>[ap]m)? ?(?:z|utc|gmt|(?P<zone>[-+]\d\d(?::?\d\d)?))?)?"
)
_FORMS = [
    form + _TIME
    for form in (
        r"(?P<year>\d{4})([-/.])(?P<month>\d\d?)\2(?P<day>\d\d?)",
        rf"(?P<day>\d\d?)(?P<either_order>[-/])(?P<month>\d\d?)\2{_YEAR}",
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
    if not re.search(r"\d\d", text):  # no year, so the forms need not even be compiled
        return nan, nan
    for form in _FORMS:
        if match := re.fullmatch(form, text):
            parts = match.groupdict("")
            day_first = _decimal_year(parts)
            if "either_order" not in parts:
                return day_first, day_first
            return day_first, _decimal_year(parts | {"day": parts["month"], "month": parts["day"]})
    return nan, nan


def _month_number(name: str) -> int:
    return [month.startswith(name) for month in _MONTHS.split()].index(True) + 1


def _decimal_year(parts: dict[str, str]) -> float:
    year = int(parts["year"])
    if len(parts["year"]) == 2:
        year += 1900 if year >= 69 else 2000  # as in POSIX
    hour = int(parts["hour"] or 0)
    if parts["half"] and hour <= 12:
        hour = hour % 12 + (12 if parts["half"] == "pm" else 0)
    try:
        month = int(parts["month"]) if parts["month"].isdigit() else _month_number(parts["month"])
        date = f"{year:04}-{month:02}-{parts.get('day', '1'):0>2}"
        moment = datetime.fromisoformat(f"{date}T00{parts['minutes']}{parts['zone'] or 'Z'}")
    except ValueError:
        return nan
    hours = (moment - datetime(year, 1, 1, tzinfo=UTC)).total_seconds() / 3600 + hour
    return year + hours / 24 / (366 if isleap(year) else 365)
