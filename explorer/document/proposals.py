"""Values that are worth comparing with a setting's own."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from explorer.core import formatting
from explorer.core.report import ControlHint
from explorer.core.settings import Number
from explorer.document.comparison import MAX_RUNS
from explorer.document.scene import Scene
from explorer.labs.common.settings import SEED

_FIRST_RUNS = 3  # one below and one above, which leaves room for the user's own idea
_DIGITS = 2
_ROUND_RATIOS = (3, 10, 30)  # from one value to the next, along a logarithmic slider
_RATIOS_IN_A_SLIDER = 4
_COUNT_RATIO = 3  # for a degree, or a number of units
_MIN_LOG_COUNT_RATIO = 10  # for a batch, or a number of steps
# Shares of the last zone's start: one value for each zone, and then a very small one.
_ZONE_SHARES = (0.25, 0.75, 1.25, 0.05)
# For a fair race. On auto, a slow rate would be given more steps, and a noisy batch a lower rate.
_HELD_EQUAL = {"step": ("steps",), "batch": ("step", "steps")}
_LINEAR_SHARES = (0.5, 0.0, 1.0, 0.25, 0.75)  # of the way along the slider


def with_proposed_comparison(
    scene: Scene, setting: Number[Any], hints: Mapping[str, ControlHint]
) -> Scene:
    """Compare the value in use with some on either side of it. `hints` are the report's."""
    hint = _hint_for(scene, setting, hints)
    own = _value_in_use(getattr(scene.lab, setting.name), setting, hint)
    values = [own]
    while len(values) < (MAX_RUNS if setting.name == SEED.name else _FIRST_RUNS):
        value = _next_value(own, values, setting, hint)
        if value is None:
            break
        values = sorted([*values, value])
    # The values suit what is on show, so the settings behind that stay, as they do for a slider.
    scene = scene.with_settings(hint.keeps)
    for name in _HELD_EQUAL.get(setting.name, ()):
        if name in hints and scene.lab.values[name] is None:
            scene = scene.with_settings({**hints[name].keeps, name: hints[name].values[0]})
    return scene.with_compared(setting.name, values, values.index(own))


def with_another_value(scene: Scene, hints: Mapping[str, ControlHint]) -> Scene:
    """It goes last, so that the others keep their colours."""
    comparison = scene.comparison
    assert comparison
    setting = comparison.declaration(scene.lab)
    hint = _hint_for(scene, setting, hints)
    values = comparison.values(scene.lab)
    own = _value_in_use(values[comparison.selected], setting, hint)
    value = _next_value(own, [own, *values], setting, hint)
    values.append(own if value is None else value)
    return scene.with_compared(setting.name, values, comparison.selected)


def _hint_for(scene: Scene, setting: Number[Any], hints: Mapping[str, ControlHint]) -> ControlHint:
    """The zones of η are GD's. SGD diverges far sooner, and the other methods later."""
    hint = hints.get(setting.name, ControlHint())
    return hint if scene.lab.values.get("method", "gd") == "gd" else replace(hint, zones=())


def _value_in_use(value: float | None, setting: Number[Any], hint: ControlHint) -> float:
    if value is not None:
        return value
    value = hint.values[0] if hint.values else setting.slider_ends(hint.spans)[0]
    return min(max(value, setting.low), setting.high)


def _next_value(
    own: float, taken: Sequence[float], setting: Number[Any], hint: ControlHint
) -> float | None:
    for candidate in _candidates(own, setting, hint):
        value = round(candidate) if setting.whole else formatting.rounded(candidate, _DIGITS)
        if setting.low <= value <= setting.high and value not in taken:
            return value
    return None


def _candidates(own: float, setting: Number[Any], hint: ControlHint) -> Iterator[float]:
    """The most telling come first."""
    low, high = setting.slider_ends(hint.spans)
    if setting.name == SEED.name:
        yield from (own + offset for offset in range(1, MAX_RUNS + 1))
    yield from _in_other_zones(own, hint)
    if setting.log:
        ratio = _round_ratio(low, high, whole=setting.whole)
        middle = own or 10.0 ** round(math.log10(low * high) / 2)
        yield middle
        if setting.name != "step":  # a slower η is telling even off its slider: it cannot diverge
            yield from (each for each in _by_ratio(middle, ratio) if low <= each <= high)
        yield from _by_ratio(middle, ratio)
    elif setting.whole:
        yield from (min(max(each, low, 1), high) for each in _by_ratio(own or 1, _COUNT_RATIO))
    yield from (low + share * (high - low) for share in _LINEAR_SHARES)


def _in_other_zones(own: float, hint: ControlHint) -> Iterator[float]:
    """For η, these are the ones that are smooth, alternate and diverge."""
    ends = [end for end, _, _ in hint.zones if 0 < end < math.inf]
    if not ends:
        return
    *one_in_each, smallest = (share * ends[-1] for share in _ZONE_SHARES)

    def zone_of(value: float) -> int:
        return sum(value > end for end in ends)

    yield from (value for value in one_in_each if zone_of(value) != zone_of(own))
    yield smallest


def _round_ratio(low: float, high: float, *, whole: bool) -> float:
    wanted = math.log(high / low) / _RATIOS_IN_A_SLIDER
    ratio = min(_ROUND_RATIOS, key=lambda each: abs(math.log(each) - wanted))
    return max(ratio, _MIN_LOG_COUNT_RATIO) if whole else ratio


def _by_ratio(middle: float, ratio: float) -> Iterator[float]:
    """Above and below in turn, ever further off."""
    for power in range(1, MAX_RUNS):
        yield formatting.rounded(middle * ratio**power, 1)
        yield formatting.rounded(middle / ratio**power, 1)
