"""Round values along an axis, and how they are written."""

import math
from typing import NamedTuple

from explorer.core import formatting
from explorer.core.formatting import round_step
from explorer.ui.paint.plain_text import text_width

_MIN_DECADES = 1.5  # a logarithmic axis that spans less has too few powers of ten to tick
# Between these spans, even steps would crowd at one end, and powers of ten would be too few.
_MIN_STEPPED_DECADES = 1.0
_MAX_STEPPED_DECADES = 2.0
_MAX_EXPONENT = 300  # 10 to a higher power is close to overflow
_SIGNIFICANT_DIGITS = 4  # in scientific notation
_MAX_CLOSE_DECADES = 9  # more powers of ten than this are spaced like other ticks

# These are in text sizes. Powers of ten may stand closer than other ticks, so that none of a few
# is skipped.
_MIN_X_SPACING = 3.6
_MIN_X_GAP = 1.4
_MIN_LOG_X_SPACING = 2.2
_MIN_LOG_X_GAP = 0.6
_MIN_Y_SPACING = 3
_MIN_DECADE_Y_SPACING = 1.1


class Tick(NamedTuple):
    value: float
    text: str


def x_ticks(low: float, high: float, width: float, size: int, *, log: bool) -> list[Tick]:
    """As many as fit side by side, at this text size. A first try shows how wide they are."""
    min_spacing = size * (_MIN_LOG_X_SPACING if log else _MIN_X_SPACING)
    min_gap = size * (_MIN_LOG_X_GAP if log else _MIN_X_GAP)
    trial = choose_ticks(low, high, width / min_spacing, log=log)
    widest = max((text_width(tick.text, size) for tick in trial), default=0)
    return choose_ticks(low, high, width / max(min_spacing, widest + min_gap), log=log)


def y_ticks(low: float, high: float, height: float, size: int, *, log: bool) -> list[Tick]:
    few_decades = log and _MIN_DECADES < high - low < _MAX_CLOSE_DECADES
    spacing = size * (_MIN_DECADE_Y_SPACING if few_decades else _MIN_Y_SPACING)
    return choose_ticks(low, high, height / spacing, log=log)


def choose_ticks(low: float, high: float, max_count: float, *, log: bool) -> list[Tick]:
    """Evenly spaced ticks from low to high. With `log`, all values are exponents of ten."""
    step = round_step((high - low) / max(max_count, 2))
    if len(_multiples(step, low, high)) < 2:  # one tick alone gives no scale
        step = round_step((high - low) / 5)
    if not log:
        return _linear_ticks(step, low, high)
    if _MIN_STEPPED_DECADES < high - low < _MAX_STEPPED_DECADES and abs(high) < _MAX_EXPONENT:
        stepped = _one_two_five(low, high)
        if len(stepped) <= max_count + 1:
            return stepped
    if high - low > _MIN_DECADES:
        step = max(step, 1.0)
    elif abs(high) < _MAX_EXPONENT:
        linear = choose_ticks(10**low, 10**high, max_count, log=False)
        return [Tick(math.log10(value), text) for value, text in linear if value > 0]
    return [_power_of_ten(round(exponent)) for exponent in _multiples(step, low, high)]


def _one_two_five(low: float, high: float) -> list[Tick]:
    """Such as 0.5, 1, 2, 5 and 10, which lie about evenly on a logarithmic axis."""
    powers = range(math.floor(low), math.ceil(high))
    values = [digit * 10.0**power for power in powers for digit in (1, 2, 5)]
    ticks = [
        Tick(math.log10(each), formatting.number(each, _SIGNIFICANT_DIGITS)) for each in values
    ]
    return [tick for tick in ticks if low <= tick.value <= high]


def _multiples(step: float, low: float, high: float) -> list[float]:
    return [k * step for k in range(math.ceil(low / step), math.floor(high / step) + 1)]


def _power_of_ten(exponent: int) -> Tick:
    if -3 < exponent < 4:
        return Tick(exponent, f"{10.0**exponent:g}")
    return Tick(exponent, formatting.power_of_ten(exponent))


def _linear_ticks(step: float, low: float, high: float) -> list[Tick]:
    """Each is written with enough digits to tell it from its neighbours."""
    values = _multiples(step, low, high)
    magnitude = max(abs(low), abs(high))
    last_place = math.floor(math.log10(step) + 1e-9)
    digits = math.floor(math.log10(magnitude)) - last_place + 1
    if digits <= _SIGNIFICANT_DIGITS and not 1e-3 < magnitude < 1e7:
        return [Tick(value, formatting.number(value, _SIGNIFICANT_DIGITS)) for value in values]
    if 1e-6 < magnitude < 1e15:
        separator = "," if magnitude >= 1e4 else ""
        pattern = f"{separator}.{max(-last_place, 0)}f"
    else:
        pattern = f".{digits}g"
    return [Tick(value, format(value, pattern).replace("-", "−")) for value in values]
