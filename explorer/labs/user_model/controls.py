"""A setting for each of a model's parameters. Only its value hints at a range that would suit."""

from typing import Any

from explorer.core.settings import Number, Setting, Toggle
from explorer.labs.user_model.model import Parameter

PREFIX = "model_"  # so that no parameter's name can hide something of the lab's

_LARGEST = 1e15  # that can be typed. The model itself says what it cannot take.
_LEAST_TOP_COUNT = 20
_COUNT_RATIO = 5  # a count's slider reaches this many times the model's own value
_LOG_RATIO = 100  # and a positive number's this many times more, and less


def setting_for(parameter: Parameter) -> Setting[Any]:
    name, value, _ = parameter
    label = name.rpartition("__")[2]  # without the name of a pipeline's step
    help_text = f"Your model’s {name}. It came with the value {value}."
    if value is None:
        help_text += " That is “auto” here, and sets no limit."
    if isinstance(value, bool):
        return Toggle(label, value, help_text)
    slider: tuple[float, float]
    if value is None or isinstance(value, int):
        own = 1 if value is None else value
        slider = (min(own, 1), max(_COUNT_RATIO * own, _LEAST_TOP_COUNT))
    elif value > 0:
        slider = (value / _LOG_RATIO, value * _LOG_RATIO)
    else:
        slider = (2 * value, -2 * value or 1.0)
    is_log = isinstance(value, float) and value > 0
    largest = max(_LARGEST, *map(abs, slider))
    return Number(
        label,
        value,
        help_text,
        low=0 if is_log else -largest,
        high=largest,
        slider=slider,
        log=is_log,
        whole=not isinstance(value, float),
    )
