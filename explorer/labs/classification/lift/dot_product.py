"""The kernel of two points, both ways: by its formula, and as a dot product of their features."""

import math
from typing import NamedTuple

import numpy as np

from explorer.core import formatting
from explorer.core.draw_context import DrawContext
from explorer.core.figures import Figure, TextTable
from explorer.labs.classification.fit import AnyClassifierFit
from explorer.labs.classification.lift import models
from explorer.labs.common.distances import distances_from, row_nearest_the_mean
from explorer.labs.common.marks import hovered_row
from explorer.labs.common.names import Layers
from explorer.labs.common.readouts import zero_if_rounding
from explorer.maths.features import Monomials
from explorer.maths.kernels import Gaussian, Landmarks, Linear, Polynomial
from explorer.maths.numerics.arrays import Floats
from explorer.maths.numerics.overflow import RangeError, finite

_DIGITS = 4
_MAX_ROWS = 10  # so that the sum stays in sight
# The Gaussian kernel's endless series.
_LISTED_DEGREE = 2
_SERIES_TAIL = 60  # further terms, after which they are below rounding
_MAX_SERIES_DOT = 1e4


class _Expansion(NamedTuple):
    formula: str  # the kernel's
    kernel: float
    names: list[str]  # of the first features
    features: Floats  # (2, features): of x and of z
    note: str = ""
    endless_rest: float | None = None  # the sum of the products of all further features


def dot_product_figure(fit: AnyClassifierFit, context: DrawContext) -> Figure:
    pair = _pair(fit, context)
    try:
        expansion = _expansion(fit, pair)
        products = finite(expansion.features.prod(axis=0))
        terms = np.append(products, expansion.endless_rest or 0.0)
        size = float(finite(np.abs(terms).sum(keepdims=True))[0])
    except RangeError:
        return Figure(note="These features are too large or too many to add up. Scale the inputs.")

    cells = [["feature φ", "φ(x)", "φ(z)", "product"]]
    columns = np.vstack([expansion.features, products])
    for name, values in zip(expansion.names[:_MAX_ROWS], columns.T.tolist(), strict=False):
        cells.append([name, *map(_text, values)])
    if len(products) > _MAX_ROWS:
        rest = products[_MAX_ROWS:]
        cells.append([f"{len(rest):,} more", "⋮", "⋮", _text(rest.sum())])
    if expansion.endless_rest is not None:
        cells.append(["infinitely many more", "⋮", "⋮", _text(expansion.endless_rest)])
    # Where terms of both signs cancel, both ways lose what is below their rounding.
    total, value = zero_if_rounding(np.array([terms.sum(), expansion.kernel]), size).tolist()
    cells.append(["φ(x)·φ(z)", "", "", formatting.number(total)])

    x, z = (formatting.vector(point, _DIGITS) for point in pair.tolist())
    table = TextTable(cells, header=True, highlighted=[(len(cells) - 1, 3)])
    lines: list[list[TextTable | str]] = [
        [f"x = {x}    z = {z}{fit.units_suffix}"],
        [f"K(x, z) = {expansion.formula} = {formatting.number(value)}"],
        [table],
    ]
    usage = "Hover over a point to make it x. “Test an input” moves z."
    note = "\n".join(filter(None, [expansion.note, usage]))
    return Figure("Kernel as a dot product", tables=lines, note=note)


def _text(value: float) -> str:
    return formatting.number(value, _DIGITS)


def _pair(fit: AnyClassifierFit, context: DrawContext) -> Floats:
    """x and z in fitted units. They start on training points, until the user chooses others."""
    first = _first_point(fit) if len(fit.training) else np.array(context.probe)
    kernel = models.kernel_of(fit)
    row = hovered_row(fit.points, context)
    x = first if row is None else fit.training.xy[row]
    if Layers.PROBE in context:
        z = np.array(context.probe)
    elif isinstance(kernel, Gaussian | Landmarks):
        # Much nearer, the similarity is 1, and much further it is 0. Neither shows anything.
        z = _other_at_distance(fit, first, math.sqrt(kernel.sigma2))
    else:
        z = first
    return fit.scaling.apply(np.array([x, z]))[:, : fit.width]


def _first_point(fit: AnyClassifierFit) -> Floats:
    """Away from the mean, the Gaussian kernel's listed features would all be next to 0."""
    if isinstance(models.kernel_of(fit), Gaussian):
        return fit.training.xy[row_nearest_the_mean(fit.inputs[:, : fit.width])]
    return fit.training.xy[0]


def _other_at_distance(fit: AnyClassifierFit, position: Floats, distance: float) -> Floats:
    """The other training point that is most nearly this far off. With none, the position itself."""
    start = fit.scaling.apply(position)[: fit.width]
    distances = distances_from(start, fit.inputs[:, : fit.width])
    others = np.flatnonzero(distances)
    if not len(others):
        return position
    misses = np.abs(distances[others] - distance)
    return fit.training.xy[others[misses.argmin()]]


def _expansion(fit: AnyClassifierFit, pair: Floats) -> _Expansion:
    kernel = models.kernel_of(fit)
    match kernel:
        case Linear():
            return _Expansion(
                "x·z", kernel(pair, pair)[0, 1], list(Monomials(fit.width, 1).letters), pair
            )
        case Polynomial():
            drops_roots = kernel.degree > 1 and not models.is_svm(fit)
            note = "This lab fits these monomials without the roots." if drops_roots else ""
            return _polynomial_expansion(kernel, pair)._replace(note=note)
        case Gaussian():
            return _gaussian_expansion(kernel, pair, fit.inputs.mean(axis=0)[: fit.width])
        case Landmarks():
            centres = models.placed_landmarks(fit) if kernel.centres else fit.inputs
            features = Gaussian(kernel.sigma2)(pair, centres[:, : fit.width])
            names = [formatting.indexed("f", index + 1) for index in range(_MAX_ROWS)]
            note = "Place two or three landmarks to see this space itself."
            return _Expansion("Σ fⱼ(x) fⱼ(z)", features[0] @ features[1], names, features, note)


def _polynomial_expansion(kernel: Polynomial, pair: Floats) -> _Expansion:
    """Multiplying out the power gives each monomial a count, whose root goes to each side."""
    degree = kernel.degree
    monomials = Monomials(pair.shape[1], degree)
    counts = monomials.multinomials
    names = [
        name if count == 1 else f"√{count:,} {name}"
        for name, count in zip(monomials.names, counts, strict=True)
    ]
    power = formatting.power_of_ten(degree).removeprefix("10")
    sums = ["x·z + 1", f"{_text(pair[0] @ pair[1])} + 1"]
    formula = " = ".join(f"({each}){power}" if degree != 1 else each for each in sums)
    features = monomials(pair) * np.sqrt(np.array(counts, dtype=float))
    return _Expansion(formula, kernel(pair, pair)[0, 1], names, features)


def _gaussian_expansion(kernel: Gaussian, pair: Floats, centre: Floats) -> _Expansion:
    """K = g(u)·g(v)·exp(u·v). Each term of the exponential's series is a product of features."""
    offsets = finite((pair - centre) / math.sqrt(kernel.sigma2))
    log_envelopes = -(offsets**2).sum(axis=1) / 2
    monomials = Monomials(pair.shape[1], _LISTED_DEGREE)
    counts = [math.prod(map(math.factorial, row)) for row in monomials.powers.tolist()]
    features = np.exp(log_envelopes)[:, None] * monomials(offsets) / np.sqrt(counts)
    letters = [letter.replace("x", "u") for letter in monomials.letters]
    names = [
        f"g {name}".removesuffix(" 1") + ("" if count == 1 else f"/√{count}")
        for name, count in zip(monomials.named(*letters), counts, strict=True)
    ]
    rest = _sum_of_higher_degrees(float(offsets[0] @ offsets[1]), float(log_envelopes.sum()))
    note = "u = (x − mean)/σ, and g = exp(−‖u‖²/2)."
    return _Expansion("exp(−‖x − z‖²/2σ²)", kernel(pair, pair)[0, 1], names, features, note, rest)


def _sum_of_higher_degrees(dot: float, log_envelope: float) -> float:
    """The products of degree k add up to envelope·dotᵏ/k!, which dies away once k passes |dot|."""
    if not abs(dot) < _MAX_SERIES_DOT:
        raise RangeError("The series is too long.")
    degrees = np.arange(1, 2 * abs(dot) + _SERIES_TAIL)
    logs = log_envelope + np.log(abs(dot) / degrees).cumsum()
    return float((np.sign(dot) ** degrees * np.exp(logs))[_LISTED_DEGREE:].sum())
