"""The subject of the Rⁿ view: the features, y, the perpendicular, and the sphere about y."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from explorer.core import formatting
from explorer.core.figures import Arrow, Curve, Dots, Labels, Mark, Polygons, Sphere
from explorer.core.roles import Role
from explorer.labs.least_squares.panels.rn_floor import MAX_REACH, from_origin
from explorer.labs.least_squares.panels.rn_frame import NEGLIGIBLE_LENGTH, Frame
from explorer.maths.numerics.arrays import Floats

# Lengths, as shares of the frame's size.
_RIGHT_ANGLE_SIZE = 0.06
_FOOT_RADIUS = 0.04
_ARC_RADIUS = 0.3
_MIN_TERM = 0.002
_MIN_LABELLED_TERM = 0.08
_TOUCHING = 1e-6  # a smaller cut of the sphere is one point

_MAX_NAME_LENGTH = 20  # a longer column name would cover the figure
_MAX_TERMS = 3
_TERM_DIGITS = 3
_TERM_LABEL_PLACE = 0.65  # along its arrow, past the feature that lies on the same line
_ARC_SAMPLES = 16
_CIRCLE_ANGLES = np.linspace(0, 2 * np.pi, 61)
_UNIT_CIRCLE = np.column_stack([np.cos(_CIRCLE_ANGLES), np.sin(_CIRCLE_ANGLES)])


# The features, and their combinations.


def feature_arrows(frame: Frame) -> Iterator[Arrow]:
    names = _feature_names(frame)
    qualifier = "centred" if frame.problem.features.intercept else "rest of"
    for index, tip in zip(frame.arrow_features, frame.feature_tips, strict=True):
        name = f"{qualifier} {names[index]}" if frame.orthogonalised and index else names[index]
        text = f"{feature_symbol(index)} = {name}"
        if frame.multiples[index] != 1:
            text += f" (×{formatting.number(frame.multiples[index])})"
        yield Arrow(from_origin(tip), "feature", text=text)


def feature_symbol(index: int) -> str:
    return formatting.indexed("f", index + 1)


def _feature_names(frame: Frame) -> tuple[str, ...]:
    """The columns' own names where they are short and stand alone, or else 1, x, x² and so on."""
    problem = frame.problem
    features = problem.features
    column_names = (problem.training.x_name, problem.training.y_name)
    inputs = [
        name if 0 < len(name) <= _MAX_NAME_LENGTH and features.degree == 1 else letter
        for name, letter in zip(column_names, features.letters, strict=False)
    ]
    names = features.named(*inputs)
    if not (frame.orthogonalised and features.intercept):
        return names
    about_means = features.named(
        *(f"({letter} − {_mean_symbol(letter)})" for letter in features.letters)
    )
    is_product = features.powers.sum(axis=1) > 1
    return tuple(np.where(is_product, about_means, names).tolist())


def _mean_symbol(letter: str) -> str:
    """The bar goes over the x, and not over its subscript."""
    return letter.replace("x", "x̄")


def _named_terms(frame: Frame) -> list[int]:
    """The features whose terms are drawn one by one. Any others are drawn as a single sum."""
    count = len(frame.features)
    if frame.picture.whole and count <= _MAX_TERMS:
        return list(range(count))
    return frame.arrow_features[:1]


def joints(frame: Frame, weights: Floats) -> Floats:
    """The origin, the tip of each named term of a·f₁ + b·f₂ + …, and the whole sum."""
    terms = (frame.coefficients(weights)[:, None] * frame.features)[_named_terms(frame)]
    named_joints = np.cumsum([np.zeros_like(frame.foot), *terms], axis=0)
    return np.vstack([named_joints, frame.prediction(weights)])


def terms_fit_on_floor(frame: Frame) -> bool:
    """The best terms of nearly parallel features can be far longer than y, and mostly cancel."""
    lengths = np.linalg.norm(joints(frame, frame.problem.unpenalised.weights), axis=1)
    return bool(lengths.max() <= MAX_REACH * frame.size)


def tip_to_tail(frame: Frame, weights: Floats, role: Role) -> Iterator[Mark]:
    """The terms of a prediction, each starting where the last one ends. The longest is named."""
    coefficients = frame.coefficients(weights)
    texts = [
        f"{formatting.number(coefficients[index], _TERM_DIGITS)}·{feature_symbol(index)}"
        for index in _named_terms(frame)
    ]
    texts.append("other terms")
    ends = joints(frame, weights)
    lengths = np.linalg.norm(np.diff(ends, axis=0), axis=1) / frame.size
    for (tail, tip), length, text in zip(pairwise(ends), lengths, texts, strict=True):
        if length > _MIN_TERM:
            yield Arrow(np.array([tail, tip]), role, width=0.55)
        if length > _MIN_LABELLED_TERM or length == lengths.max() > NEGLIGIBLE_LENGTH:
            yield Labels((tail + _TERM_LABEL_PLACE * (tip - tail))[None], role, texts=[text])


# y and its projection.


def target_arrow(frame: Frame) -> Arrow:
    return Arrow(from_origin(frame.target), "ink", width=1.15, text="y")


def origin_marks(frame: Frame) -> Iterator[Mark]:
    origin = np.zeros_like(frame.target)[None]
    yield Dots(origin, "ink", size=0.55)
    yield Labels(origin, "ink" if frame.centred else "muted", texts=["ȳ" if frame.centred else "0"])


def projection_marks(frame: Frame) -> Iterator[Mark]:
    """ŷ with its foot marked, the residual r, and the right triangle that they make with y."""
    foot = frame.foot
    residual = frame.target - foot
    yield Arrow(from_origin(foot), "fit", text="ŷ")
    yield Dots(foot[None], "fit", size=0.6)
    if frame.normal is not None:
        disc = _circle(foot, _FOOT_RADIUS * frame.size, frame.span)
        yield Polygons(disc[None], "fit", opacity=0.25, edged=True)
    if np.linalg.norm(residual) <= NEGLIGIBLE_LENGTH * frame.size:
        return
    triangle = np.array([*from_origin(foot), frame.target])
    yield Polygons(triangle[None], "residual", opacity=0.08)
    yield Curve(triangle[1:], "residual", width=1.15)
    yield Labels((foot + residual / 2)[None], "residual", texts=["r"])
    if not len(frame.span):
        return
    yield from _right_angle(frame, foot, _towards_foot(frame), "residual")
    if frame.centred:
        yield from _r_squared_angle(frame)


def _towards_foot(frame: Frame) -> Floats:
    """The unit vector along ŷ or, if that is zero, any on the floor."""
    length = np.linalg.norm(frame.foot)
    return frame.foot / length if length > NEGLIGIBLE_LENGTH * frame.size else frame.span[0]


def own_right_angle(frame: Frame, weights: Floats) -> Iterator[Mark]:
    """Marks a residual that is orthogonal to its own prediction, though that is not the best."""
    corner = frame.prediction(weights)
    length = np.linalg.norm(corner)
    rounding = NEGLIGIBLE_LENGTH * frame.size
    is_true_angle = frame.shows_every_feature and frame.widening == 1
    if not is_true_angle or min(length, np.linalg.norm(corner - frame.foot)) < rounding:
        return
    along = corner / length
    if abs((frame.target - corner) @ along) < rounding:
        yield from _right_angle(frame, corner, along, "mine")


def _right_angle(frame: Frame, corner: Floats, along: Floats, role: Role) -> Iterator[Mark]:
    """Between the residual and a prediction, which reaches the corner `along` a unit vector."""
    residual = frame.target - corner
    residual_length = float(np.linalg.norm(residual))
    side = min(_RIGHT_ANGLE_SIZE * frame.size, residual_length / 2)
    up = side * residual / residual_length
    back = -side * along
    square = corner + np.array([up, up + back, back, np.zeros_like(up)])
    yield Polygons(square[None], role, opacity=0.25)
    yield Curve(square[:-1], role, width=0.6)


def arc_start(frame: Frame) -> Floats:
    """Where the arc of θ meets the floor. For a weak fit that is beyond ŷ."""
    return _ARC_RADIUS * frame.size * _towards_foot(frame)


def _r_squared_angle(frame: Frame) -> Iterator[Mark]:
    """From the mean, the angle θ between y and ŷ has cos²θ = R²."""
    towards_target = frame.target / np.linalg.norm(frame.target)
    chord = np.linspace(_towards_foot(frame), towards_target, _ARC_SAMPLES)
    arc = _ARC_RADIUS * frame.size * chord / np.linalg.norm(chord, axis=1, keepdims=True)
    picture = frame.picture
    r_squared = (np.linalg.norm(picture.foot) / np.linalg.norm(picture.target)) ** 2
    legend = f"cos²θ = R² = {formatting.number(r_squared, 4)}"
    yield Curve(arc, "ink", width=0.45, legend=legend)
    yield Labels(arc[[_ARC_SAMPLES // 2]], "ink", texts=["θ"])
    if np.linalg.norm(frame.foot) < _ARC_RADIUS * frame.size:
        yield Curve(np.array([frame.foot, arc_start(frame)]), "ink", width=0.45, dashed=True)


# The sphere.


def sphere_marks(frame: Frame, radius: float, role: Role) -> Iterator[Mark]:
    """The predictions with one squared error: a sphere about y, and where it meets the floor."""
    centre = frame.target
    if len(centre) == 2:
        yield Polygons(_circle(centre, radius, np.eye(2))[None], role, opacity=0.1, edged=True)
    else:
        yield Sphere(centre, role, radius=radius)
    if frame.normal is not None:
        yield Curve(_circle(centre, radius, frame.span), role, width=0.3, dashed=True)

    height = float(np.linalg.norm(centre - frame.foot))
    if radius < height - NEGLIGIBLE_LENGTH * frame.size:
        return
    cut_radius = np.sqrt(max((radius - height) * (radius + height), 0.0))
    if cut_radius < _TOUCHING * frame.size:
        yield Dots(frame.foot[None], role, size=0.8)
    elif frame.normal is not None:
        cut = _circle(frame.foot, cut_radius, frame.span)
        yield Polygons(cut[None], role, opacity=0.14)
        yield Curve(cut, role, width=0.6, legend="nearer to y inside")
    elif len(frame.span) == 1:
        cut = frame.foot + cut_radius * np.vstack([-frame.span, frame.span])
        yield Curve(cut, role, width=1.4, legend="nearer to y inside")


def _circle(centre: Floats, radius: float, axes: Floats) -> Floats:
    """A closed ring in the plane of two orthonormal rows."""
    return centre + radius * _UNIT_CIRCLE @ axes
