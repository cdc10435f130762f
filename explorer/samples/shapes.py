"""Seeded shapes. Each gives positions, classes and real values, so that it suits every lab."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from explorer.core import limits
from explorer.core.errors import InputError
from explorer.core.points import Points

Floats = NDArray[np.float64]
Drawn = tuple[Floats, NDArray[np.intp], Floats]  # positions, classes, values

_GOLDEN_RATIO = (1 + 5**0.5) / 2


@dataclass(frozen=True)
class Shape:
    title: str
    labelled: bool  # made for its classes
    draw: Callable[[Generator, int, float, int], Drawn]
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
    """Points of a shape, roughly within ±4. The same arguments give the same points."""
    if name not in SHAPES:
        raise InputError(f"There is no shape {name!r}. The shapes are {', '.join(SHAPES)}.")
    for what, value, least, most in (
        ("size", size, 1, limits.POINTS),
        ("noise", noise, 0, 1),
        ("test share", test_share, 0, 1),
        ("number of classes", classes, 2, limits.CLASSES),
    ):
        if not least <= value <= most:
            raise InputError(f"The {what} must be from {least} to {most:,}, not {value}.")
    if seed < 0:
        raise InputError(f"The seed must be 0 or more, not {seed}.")
    shape = SHAPES[name]
    xy, labels, values = shape.draw(np.random.default_rng(seed), size, noise, classes)
    strata = np.zeros(size, np.intp) if shape.fixed_design else labels
    return Points.of(xy, labels, values, _test_flags(strata, test_share))


def _test_flags(strata: NDArray[np.intp], share: float) -> NDArray[np.bool_]:
    """Evenly spaced through each class in turn, so that every class gives its share."""
    size = len(strata)
    count = round(share * size)
    flags = np.zeros(size, np.bool_)
    places = ((np.arange(count) + 0.5) * size / max(count, 1)).astype(np.intp)
    flags[np.argsort(strata, kind="stable")[places]] = True
    return flags


def _graph(
    function: Callable[[Floats], Floats], random: Generator, size: int, noise: float, _: int
) -> Drawn:
    """y = f(x) + noise. The class is the side of the graph on which a point fell."""
    uneven = np.arange(size) * _GOLDEN_RATIO % 1
    x = -3.5 + 7 * (np.arange(size) + 0.15 + 0.7 * uneven) / size
    errors, value_errors = random.normal(size=(2, size))
    y = function(x) + _spread(noise, 2.5) * errors
    values = 0.3 * x + 0.5 * y + _spread(noise, 2) * value_errors
    return np.column_stack([x, y]), (errors > 0).astype(np.intp), values


def _plane(random: Generator, size: int, noise: float, _: int) -> Drawn:
    xy = random.uniform(-3.3, 3.3, (size, 2))
    values = xy @ [0.6, -0.4] + 0.3 + _spread(noise, 2) * random.normal(size=size)
    return xy, (values > 0.3).astype(np.intp), values


def _blobs(random: Generator, size: int, noise: float, classes: int) -> Drawn:
    labels, _ = _dealt(random, size, classes)
    radius = min(1.5 + 0.2 * classes, 3.1)
    apart = 2 * radius * np.sin(np.pi / classes)
    centres = _polar(radius, 2 * np.pi * labels / classes + 1.2 * np.pi)
    return _blurred(random, centres, labels, apart * (0.1 + _spread(noise, 0.4)), noise)


def _moons(random: Generator, size: int, noise: float, _: int) -> Drawn:
    labels, along = _dealt(random, size, 2)
    upper = _polar(2.2, np.pi * along) - [1.1, 0.55]
    return _blurred(random, upper * (1 - 2 * labels)[:, None], labels, _spread(noise, 1.3), noise)


def _rings(random: Generator, size: int, noise: float, classes: int) -> Drawn:
    labels, along = _dealt(random, size, classes)
    apart = 3.1 / (classes - 0.4)
    xy = _polar(apart * (labels + 0.6), 2 * np.pi * along)
    return _blurred(random, xy, labels, apart * _spread(noise, 0.65), noise)


def _xor(random: Generator, size: int, noise: float, _: int) -> Drawn:
    corner = np.sort(np.arange(size) % 4)  # in runs, so that every corner gets test points
    signs = np.array([[1, 1], [-1, 1], [-1, -1], [1, -1]])[corner]
    xy = signs * random.uniform(0.5, 3, (size, 2))
    return _blurred(random, xy, corner % 2, _spread(noise, 1.2), noise)


def _spirals(random: Generator, size: int, noise: float, classes: int) -> Drawn:
    labels, along = _dealt(random, size, classes)
    outward = along**0.7  # the outer turns are longer, and need more of the points
    turns = min(2.4 / classes, 1.1)
    xy = _polar(0.4 + 3.2 * outward, 2 * np.pi * (turns * outward + labels / classes))
    return _blurred(random, xy, labels, _spread(noise, 1.3 / np.sqrt(classes)), noise)


def _spread(noise: float, slope: float) -> float:
    """A standard deviation that grows ever more slowly, so that full noise stays in view."""
    return slope * noise / (1 + noise)


def _dealt(random: Generator, size: int, classes: int) -> tuple[NDArray[np.intp], Floats]:
    """Classes of equal size, and for each point a place from 0 to 1 that leaves no long gaps."""
    turn, labels = np.divmod(np.arange(size), classes)
    return labels, (turn + random.random(size)) / np.bincount(labels)[labels]


def _polar(radius: Floats | float, angle: Floats) -> Floats:
    return np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])


def _blurred(
    random: Generator, xy: Floats, labels: NDArray[np.intp], spread: float, noise: float
) -> Drawn:
    """Each class has its own level from −2 to 2 as its real value."""
    levels = 4 * labels / max(labels.max(), 1) - 2
    errors = random.normal(size=(len(xy), 3))
    return xy + spread * errors[:, :2], labels, levels + _spread(noise, 1.5) * errors[:, 2]


SHAPES = {
    "line": Shape("Line", False, partial(_graph, lambda x: 0.6 * x + 0.4), fixed_design=True),
    "curve": Shape("Curve", False, partial(_graph, lambda x: 2 * np.sin(x)), fixed_design=True),
    "plane": Shape("Plane", False, _plane),
    "blobs": Shape("Blobs", True, _blobs, many_classes=True),
    "moons": Shape("Moons", True, _moons),
    "rings": Shape("Rings", True, _rings, many_classes=True),
    "xor": Shape("XOR", True, _xor),
    "spirals": Shape("Spirals", True, _spirals, many_classes=True),
}
