"""Compares the report on show with that of a fresh fit, part by part."""

from collections.abc import Mapping
from dataclasses import dataclass, fields, is_dataclass, replace
from numbers import Real

import numpy as np

from explorer.core.figures import Curve, Mark, TextTable
from tests.ui.random_user.texts import numbers_in, same_text

# Solvers stop at a tolerance, so a warm and a fresh fit agree only so far.
_RELATIVE_TOLERANCE = 1e-5
_ABSOLUTE_TOLERANCE = 1e-9
# Far from the points, a high degree magnifies that in a contour. This is a tenth of a pixel.
_CURVE_TOLERANCE = 1e-4
_STRAY_SHARE = 0.005  # of its corners. Where two contours cross, either may turn either way.


@dataclass(frozen=True)
class Part:
    kind: str  # what it counts as, in the tally of comparisons
    value: object


def parts_of(report):
    """Everything in a report, by a name that says where it is."""
    parts = {
        "verdict": Part("verdict", (report.status, report.message, report.offer, report.steps)),
        "readouts": Part("layout", [readout.key for readout in report.readouts]),
    }
    for readout in report.readouts:
        name = f"readout {readout.key}"
        runs = [replace(run, text="") for run in readout.compared]
        parts[name] = Part("readout", replace(readout, text="", compared=runs))
        if readout.key == "gap":  # of a converged SVM: its size matters, but its digits are noise
            continue
        for index, run in enumerate(readout.compared):
            parts[f"{name} text of run {index}"] = Part("printed number", run.text)
        if numbers_in(readout.text):
            parts[f"{name} text"] = Part("printed number", readout.text)
        else:
            parts[f"{name} text"] = Part("words", readout.text)
    for setting, hint in report.hints.items():
        parts[f"hint {setting}"] = Part("hint", hint)
    figures = dict(report.figures)
    for view, multiples in report.multiples.items():
        figures |= {f"{view} of run {index}": figure for index, figure in enumerate(multiples)}
    for view, figure in figures.items():
        parts[f"view {view}"] = Part("layout", replace(figure, marks=(), tables=()))
        for index, mark in enumerate(figure.marks):
            parts[f"view {view} mark {index}"] = Part(type(mark).__name__, mark)
        for index, line in enumerate(figure.tables):
            has_table = any(isinstance(block, TextTable) for block in line)
            parts[f"view {view} line {index}"] = Part("table" if has_table else "words", line)
    return parts


def differing_parts(shown, fresh):
    """The names of the parts that differ, or that only one side has."""
    names = shown.keys() ^ fresh.keys()
    for name in shown.keys() & fresh.keys():
        if not same(shown[name].value, fresh[name].value):
            names.add(name)
    return names


def same(shown, fresh):
    if isinstance(fresh, str):
        return isinstance(shown, str) and same_text(shown, fresh)
    if _is_numeric(fresh):
        return _is_numeric(shown) and _same_numbers(np.asarray(shown), np.asarray(fresh))
    if isinstance(fresh, list | tuple):
        return len(shown) == len(fresh) and all(map(same, shown, fresh))
    if type(shown) is not type(fresh):
        return False
    if isinstance(fresh, Mapping):
        return same(list(shown.items()), list(fresh.items()))
    if is_dataclass(fresh):
        return all(_same_field(shown, fresh, field.name) for field in fields(fresh))
    return callable(fresh) or shown == fresh  # a function is not something on show


def _is_numeric(value):
    if isinstance(value, list | tuple):
        return all(isinstance(entry, Real) for entry in value)
    return isinstance(value, Real | np.ndarray | np.bool_)


def _same_field(shown, fresh, name):
    if isinstance(fresh, Mark) and name == "shades" and fresh.shades is not None:
        return _same_shades(shown.shades, fresh.shades)
    if isinstance(fresh, Curve) and name == "positions":
        return same_curves(np.asarray(shown.positions), np.asarray(fresh.positions))
    return same(getattr(shown, name), getattr(fresh, name))


def same_curves(shown, fresh):
    """Where a contour runs along a line of its grid, rounding decides where its corners fall."""
    if _same_numbers(shown, fresh, share=_CURVE_TOLERANCE):
        return True
    if shown.shape == fresh.shape:
        return False
    tolerance = _CURVE_TOLERANCE * np.abs(fresh[np.isfinite(fresh)]).max(initial=0)
    return _lies_on(shown, fresh, tolerance) and _lies_on(fresh, shown, tolerance)


def _lies_on(curve, other, tolerance):
    """Whether its corners are near some segment of the other. NaN breaks a curve."""
    is_drawn = np.isfinite(other).all(axis=1)
    starts = other[is_drawn]
    spans = np.nan_to_num(np.diff(other, axis=0, append=other[-1:])[is_drawn])
    squared_lengths = np.maximum((spans**2).sum(axis=1), np.finfo(float).tiny)
    corners = curve[np.isfinite(curve).all(axis=1)]
    strays = 0
    for corner in corners:
        along = np.clip(((corner - starts) * spans).sum(axis=1), 0, squared_lengths)
        nearest = starts + (along / squared_lengths)[:, None] * spans
        strays += np.abs(nearest - corner).max(axis=1).min(initial=np.inf) > tolerance
    return strays <= _STRAY_SHARE * len(corners)


def _same_shades(shown, fresh):
    """A value on the edge between two steps of a colour ramp may take either."""
    return np.shape(shown) == fresh.shape and np.allclose(shown, fresh, rtol=0, atol=1)


def _same_numbers(shown, fresh, *, share=_RELATIVE_TOLERANCE):
    """Whole numbers must be equal. The others' tolerance is a share of the largest of them."""
    if shown.shape != fresh.shape:
        return False
    if shown.dtype.kind != "f" and fresh.dtype.kind != "f":
        return np.array_equal(shown, fresh)
    size = np.abs(fresh[np.isfinite(fresh)]).max(initial=0)
    tolerance = share * size + _ABSOLUTE_TOLERANCE
    return np.allclose(shown, fresh, rtol=0, atol=tolerance, equal_nan=True)
