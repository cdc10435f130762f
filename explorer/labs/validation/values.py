"""Which settings a curve can run over, and the values that it tries."""

import math
from typing import Any

import numpy as np

from explorer.core import formatting
from explorer.core.report import ControlHint
from explorer.core.settings import Number
from explorer.labs.base import Lab

MAX_CURVE_POINTS = 10_000  # a curve takes about a hundred fits, so a larger set is sampled
_STEPS_IN_A_DECADE = (1, 3)
_MAX_VALUES = 21
_ROOM_PAST_THE_END = 100  # on a logarithmic curve, as a factor
_EVEN_VALUES = 11
_SIZES = 12
MIN_SIZE = 2  # so that every fold leaves a point to train on
_MAX_FIRST_SIZE = 10


def sweepable_settings(lab_class: type[Lab[Any]]) -> dict[str, Number[Any]]:
    """The numbers that shape the model, and not just a view. The main ones come first."""
    names = dict.fromkeys([*lab_class.main_settings, *dir(lab_class)])
    declared = {name: getattr(lab_class, name, None) for name in names}
    return {
        name: each for name, each in declared.items() if type(each) is Number and not each.needs
    }


def value_in_use(lab: Lab[Any], name: str, hint: ControlHint) -> float | None:
    """The setting's value, or the one behind "auto"."""
    value: float | None = getattr(lab, name)
    return hint.values[0] if value is None and hint.values else value


def values_to_try(lab: Lab[Any], name: str, hint: ControlHint) -> list[float]:
    """Round values that cover the setting's slider, and reach the value that is set.

    A logarithmic curve goes on past a value at its end, so a best value out there can be followed.
    """
    setting = sweepable_settings(type(lab))[name]
    low, high = setting.slider_ends(hint.spans)
    if chosen := getattr(lab, name):
        room = _ROOM_PAST_THE_END if setting.log else 1
        if chosen <= low:
            low = max(chosen / room, setting.low)
        if chosen >= high:
            high = min(chosen * room, setting.high)
    if setting.log:
        values = _log_values(low, high)
    elif setting.whole:
        values = _whole_values(low, high)
    else:
        values = [formatting.rounded(each, 3) for each in np.linspace(low, high, _EVEN_VALUES)]
    allowed = np.unique(np.clip(values, setting.low, setting.high))
    return [setting.checked(each) for each in allowed.tolist()]


def _log_values(low: float, high: float) -> list[float]:
    """Such as 0.1, 0.3, 1, 3 and 10. Over a wide range, only powers of ten."""
    powers = range(math.floor(math.log10(low)), math.ceil(math.log10(high)) + 1)
    values = [float(f"{step}e{power}") for power in powers for step in _STEPS_IN_A_DECADE]
    # An end can pass a power of ten by less than its logarithm shows.
    first = max((each for each in values if each <= low), default=values[0])
    last = min((each for each in values if each >= high), default=values[-1])
    values = [each for each in values if first <= each <= last]
    if len(values) <= _MAX_VALUES:
        return values
    return [float(f"1e{power}") for power in _whole_values(powers[0], powers[-1])]


def _whole_values(low: float, high: float) -> list[float]:
    return np.unique(np.linspace(low, high, _MAX_VALUES).round().astype(int)).tolist()


def sizes_to_try(count: int) -> list[float]:
    """Up to all the points. They lie closer at the start, where a learning curve bends."""
    if count <= _MAX_VALUES:
        return list(range(MIN_SIZE, count + 1))
    first = min(count // _SIZES + MIN_SIZE, _MAX_FIRST_SIZE)
    sizes = np.linspace(math.sqrt(first), math.sqrt(count), _SIZES) ** 2
    return np.unique(sizes.round().astype(int)).tolist()
