"""Which range a 2-D view shows, and whether its axes are equal."""

from explorer.core.bounds import DEFAULT_BOUNDS, Bounds
from explorer.core.figures import Figure
from explorer.core.view import CANVAS, View

# Left automatic, equal axes may widen the range this many times, and no more.
_MAX_AUTOMATIC_STRETCH = 1.8
# Less for two named quantities whose ranges differ, since their units are then unrelated.
_MAX_UNRELATED_STRETCH = 1.25
_MAX_ALIKE_RANGES = 1.4  # the longer over the shorter
_UNNAMED_AXES = ("x₁", "x₂")
# Along a logarithmic axis, in powers of ten. Beyond these, its values overflow or merge.
_MAX_EXPONENT = 200
_MIN_DECADES = 1e-6


def can_show(bounds: Bounds, logs: tuple[bool, bool]) -> bool:
    for log, (low, high) in zip(logs, (bounds[:2], bounds[2:]), strict=True):
        if log and (max(-low, high) > _MAX_EXPONENT or high - low < _MIN_DECADES):
            return False
    return bounds.drawable


def wanted_range(figure: Figure, key: str, view: View) -> Bounds:
    """The user's range, or else the figure's own."""
    chosen = view.ranges.get(key)
    if figure.bounds and chosen and can_show(chosen, figure.logs):
        return chosen
    if figure.bounds and figure.bounds.drawable:
        return figure.bounds
    return DEFAULT_BOUNDS


def can_have_equal_axes(figure: Figure) -> bool:
    return figure.bounds is not None and not any(figure.logs) and all(figure.ticks)


def locked_aspect(figure: Figure, key: str, view: View, shape: float) -> float | None:
    """The aspect to keep in a plot whose width is `shape` times its height, if any."""
    switch = view.equal_axes.get(key)
    aspect = figure.aspect
    if switch and can_have_equal_axes(figure):
        aspect = aspect or 1.0
    if not aspect or switch is False:
        return None
    if switch or figure.shows_angles:
        return aspect
    width, height = wanted_range(figure, key, view).size.tolist()
    tallness = height / width / aspect
    is_named = key == CANVAS and figure.labels != _UNNAMED_AXES
    is_unrelated = is_named and not _is_near_1(tallness, _MAX_ALIKE_RANGES)
    max_stretch = _MAX_UNRELATED_STRETCH if is_unrelated else _MAX_AUTOMATIC_STRETCH
    return aspect if _is_near_1(shape * tallness, max_stretch) else None


def _is_near_1(ratio: float, factor: float) -> bool:
    return 1 / factor < ratio < factor
