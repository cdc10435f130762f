"""Clock times and durations, which become decimals: 09:30 is 9.5."""

import re
from math import nan

import numpy as np
from numpy.typing import NDArray

_TIME = re.compile(
    r"\s*(?P<first>\d{1,3}):(?P<second>[0-5]\d)(?::(?P<third>[0-5]\d))?(?P<decimals>[.,]\d{1,9})?"
    r"\s?(?:(?P<half>[ap])\.?m\.?)?\s*",
    re.IGNORECASE,
)
_SIXTY = 60
_HOURS_IN_DAY = 24
_NOON = 12


def is_time(cell: str) -> bool:
    return bool(_TIME.fullmatch(cell))


def read_times(cells: list[str]) -> NDArray[np.float64]:
    """Each time in the unit of its first part, or in hours if any has three. NaN if it is none."""
    times = {cell: time for cell in set(cells) if (time := _TIME.fullmatch(cell))}
    values = {cell: _decimal(time) for cell, time in times.items()}
    short = [cell for cell, time in times.items() if not _states_hours(time)]
    if 0 < len(short) < len(times):
        # Beside 1:02:10, 58:30 is minutes. Beside 09:30:15, 09:30 is hours.
        if any(_is_past_clock(times[cell]) for cell in short):
            values |= {cell: values[cell] / _SIXTY for cell in short}
        elif not all(_is_clock(time) for time in times.values()):
            values |= dict.fromkeys(short, nan)
    return np.array([values.get(cell, nan) for cell in cells])


def time_unit(cells: list[str]) -> str:
    """3:45 is 3.75 of either unit, and only the rest of the column can tell which."""
    times = list(filter(None, map(_TIME.fullmatch, set(cells))))
    if any(map(_states_hours, times)):
        return "hours"
    if any(time["decimals"] for time in times):
        return "minutes"
    is_time_of_day = not any(map(_is_past_clock, times)) and any(map(_is_clock, times))
    return "hours" if is_time_of_day else "hours or minutes"


def _states_hours(time: re.Match[str]) -> bool:
    return bool(time["third"] or time["half"])


def _is_clock(time: re.Match[str]) -> bool:
    return len(time["first"]) == 2 or bool(time["half"])


def _is_past_clock(time: re.Match[str]) -> bool:
    return int(time["first"]) > _HOURS_IN_DAY or bool(time["decimals"])


def _decimal(time: re.Match[str]) -> float:
    first = int(time["first"])
    if time["half"] and first <= _NOON:
        first = first % _NOON + (_NOON if time["half"].lower() == "p" else 0)
    decimals = float((time["decimals"] or "0").replace(",", "."))
    if time["third"]:
        return first + (int(time["second"]) + (int(time["third"]) + decimals) / _SIXTY) / _SIXTY
    return first + (int(time["second"]) + decimals) / _SIXTY
