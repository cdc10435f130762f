"""Seeded shapes. Each gives positions, classes and real values, so that it suits every lab.

The sizes here keep each shape within about ±4. Scene files store a shape by its seed, so a change
to a number, or to the order of the random draws, changes the points of saved scenes.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from explorer.core import limits
from explorer.core.errors import InputError
from explorer.core.points import Points

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]

_GOLDEN_RATIO = (1 + 5**0.5) / 2  # its multiples, modulo 1, spread evenly and never repeat


class Sample(NamedTuple):
    xy: Floats  # (n, 2)
    classes: Indices  # (n,)
    values: Floats  # (n,)


@dataclass(frozen=True)
class Shape:
    title: str
    sample: Callable[[Generator, int, float, int], Sample]  # from size, noise and class count
    labelled: bool = False  # made for its classes
    many_classes: bool = False  # takes a number of classes
    fixed_design: bool = False  # the seed redraws only the noise


def generate(
    name: str,
    size: int = 60,
    noise: float = 0.2,
    test_share: float = 0.0,
    seed: int = 0,
    classes: int = 2,
) -> Points:
    """Points of a shape, roughly within ±4. The same arguments give the same points.

    A shape that is made for regression may have just one class.
    """
    if name not in SHAPES:
        raise InputError(f"There is no shape {name!r}. The shapes are {', '.join(SHAPES)}.")
    shape = SHAPES[name]
    _check_range("size", size, 1, limits.POINTS)
    _check_range("noise", noise, 0, 1)
    _check_range("test share", test_share, 0, 1)
    _check_range("number of classes", classes, 2 if shape.labelled else 1, limits.CLASSES)
    if seed < 0:
        raise InputError(f"The seed must be 0 or more, not {seed}.")
    sample = shape.sample(np.random.default_rng(seed), size, noise, classes)
    strata = np.zeros(size, np.intp) if shape.fixed_design else sample.classes
    labels = sample.classes if classes > 1 else 0
    return Points.of(sample.xy, labels, sample.values, _test_flags(strata, test_share))


def _check_range(name: str, value: float, minimum: int, maximum: int) -> None:
    if not minimum <= value <= maximum:
        raise InputError(f"The {name} must be from {minimum} to {maximum:,}, not {value}.")


def _test_flags(strata: Indices, share: float) -> NDArray[np.bool_]:
    """Evenly spaced through each class in turn, so that every class gives its share."""
    size = len(strata)
    count = round(share * size)
    ranks = ((np.arange(count) + 0.5) * size / max(count, 1)).astype(np.intp)
    flags = np.zeros(size, np.bool_)
    flags[np.argsort(strata, kind="stable")[ranks]] = True
    return flags


def _graph(
    function: Callable[[Floats], Floats], rng: Generator, size: int, noise: float, _: int
) -> Sample:
    """y = f(x) + noise. The class is the side of the graph on which a point fell."""
    # One x in each of `size` equal intervals, at a place that looks random but needs no seed.
    offsets = np.arange(size) * _GOLDEN_RATIO % 1
    x = -3.5 + 7 * (np.arange(size) + 0.15 + 0.7 * offsets) / size
    y_errors, value_errors = rng.normal(size=(2, size))
    y = function(x) + _deviation(noise, 2.5) * y_errors
    values = 0.3 * x + 0.5 * y + _deviation(noise, 2) * value_errors
    return Sample(np.column_stack([x, y]), (y_errors > 0).astype(np.intp), values)


def _plane(rng: Generator, size: int, noise: float, _: int) -> Sample:
    """Values on a tilted plane. The class says whether a value is above that at the origin."""
    intercept = 0.3
    xy = rng.uniform(-3.3, 3.3, (size, 2))
    values = xy @ [0.6, -0.4] + intercept + _deviation(noise, 2) * rng.normal(size=size)
    return Sample(xy, (values > intercept).astype(np.intp), values)


def _blobs(rng: Generator, size: int, noise: float, class_count: int) -> Sample:
    """A Gaussian cloud for each class, with the centres on a circle."""
    classes, _ = _balanced_classes(rng, size, class_count)
    radius = min(1.5 + 0.2 * class_count, 3.1)
    spacing = 2 * radius * np.sin(np.pi / class_count)
    centres = _from_polar(radius, 2 * np.pi * classes / class_count + 1.2 * np.pi)
    return _with_noise(rng, centres, classes, spacing * (0.1 + _deviation(noise, 0.4)), noise)


def _moons(rng: Generator, size: int, noise: float, _: int) -> Sample:
    """Two interlocking half circles: one is the other, turned about the origin."""
    classes, progress = _balanced_classes(rng, size, 2)
    upper = _from_polar(2.2, np.pi * progress) - [1.1, 0.55]
    xy = np.where(classes[:, None] == 0, upper, -upper)
    return _with_noise(rng, xy, classes, _deviation(noise, 1.3), noise)


def _rings(rng: Generator, size: int, noise: float, class_count: int) -> Sample:
    """Concentric circles, the outermost of radius 3.1."""
    classes, progress = _balanced_classes(rng, size, class_count)
    spacing = 3.1 / (class_count - 0.4)
    xy = _from_polar(spacing * (classes + 0.6), 2 * np.pi * progress)
    return _with_noise(rng, xy, classes, spacing * _deviation(noise, 0.65), noise)


def _xor(rng: Generator, size: int, noise: float, _: int) -> Sample:
    """A square of points in each quadrant. Opposite quadrants share a class."""
    quadrants = np.sort(np.arange(size) % 4)  # in runs, so that each one gets test points
    signs = np.array([[1, 1], [-1, 1], [-1, -1], [1, -1]])[quadrants]
    xy = signs * rng.uniform(0.5, 3, (size, 2))
    return _with_noise(rng, xy, quadrants % 2, _deviation(noise, 1.2), noise)


def _spirals(rng: Generator, size: int, noise: float, class_count: int) -> Sample:
    """An arm for each class. The more arms there are, the less far each one winds."""
    classes, progress = _balanced_classes(rng, size, class_count)
    outward = progress**0.7  # the outer turns are longer, and need more of the points
    turns = min(2.4 / class_count, 1.1)
    xy = _from_polar(0.4 + 3.2 * outward, 2 * np.pi * (turns * outward + classes / class_count))
    return _with_noise(rng, xy, classes, _deviation(noise, 1.3 / np.sqrt(class_count)), noise)


def _deviation(noise: float, slope: float) -> float:
    """A standard deviation that grows ever more slowly, so that full noise stays in view."""
    return slope * noise / (1 + noise)


def _balanced_classes(rng: Generator, size: int, class_count: int) -> tuple[Indices, Floats]:
    """Classes of equal size, and each point's progress from 0 to 1, which leaves no long gaps."""
    rank_in_class, classes = np.divmod(np.arange(size), class_count)
    return classes, (rank_in_class + rng.random(size)) / np.bincount(classes)[classes]


def _from_polar(radius: Floats | float, angle: Floats) -> Floats:
    return np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])


def _with_noise(
    rng: Generator, xy: Floats, classes: Indices, deviation: float, noise: float
) -> Sample:
    """Scatter the positions, and give each class its own level from −2 to 2 as its real value."""
    levels = 4 * classes / max(classes.max(), 1) - 2
    errors = rng.normal(size=(len(xy), 3))
    values = levels + _deviation(noise, 1.5) * errors[:, 2]
    return Sample(xy + deviation * errors[:, :2], classes, values)


SHAPES = {
    "line": Shape("Line", partial(_graph, lambda x: 0.6 * x + 0.4), fixed_design=True),
    "curve": Shape("Curve", partial(_graph, lambda x: 2 * np.sin(x)), fixed_design=True),
    "plane": Shape("Plane", _plane),
    "blobs": Shape("Blobs", _blobs, labelled=True, many_classes=True),
    "moons": Shape("Moons", _moons, labelled=True),
    "rings": Shape("Rings", _rings, labelled=True, many_classes=True),
    "xor": Shape("XOR", _xor, labelled=True),
    "spirals": Shape("Spirals", _spirals, labelled=True, many_classes=True),
}
