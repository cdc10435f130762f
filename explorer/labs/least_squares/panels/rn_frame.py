"""The coordinates of the Rⁿ view: its origin, its axes, and how much it is magnified.

They are chosen so that the residual can be seen, and the features told apart. A drag keeps the
choices made at its press, but magnifies less once the residual has grown.
"""

import math
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any, Self

import numpy as np

from explorer.core import formatting
from explorer.core.draw_context import DrawContext
from explorer.labs.common.names import Layers
from explorer.labs.least_squares.fit import LinearModelFit
from explorer.labs.least_squares.lab import LeastSquaresLab
from explorer.labs.least_squares.problem import LeastSquaresProblem
from explorer.maths.features import Scaling
from explorer.maths.numerics.arrays import Floats
from explorer.maths.projection import MAX_AXES, ProjectionPicture, level_picture, rn_picture

MAX_FEATURE_ARROWS = 4  # more could not be told apart

# Lengths, as shares of the arrow to y.
NEGLIGIBLE_LENGTH = 1e-9  # a shorter vector is rounding error, and has no direction
_CLEAR_RESIDUAL = 0.25  # below this the origin moves to the mean, if that helps
_MAX_CENTRED_LENGTH = 0.6  # it helps if it shortens y to this
_MIN_RESIDUAL = 0.2  # below this, heights are magnified
_MAGNIFIED_RESIDUAL = 0.4
_MAX_MAGNIFIED_RESIDUAL = 0.6  # in a drag, the magnification eases off to hold it here
_COMPASS_TURNING_HEIGHT = 0.1  # in a drag, the points' axes flatten as y comes down from here
_MIN_SIDEWAYS_PART = 0.25  # of ŷ, across the floor's first feature. Below this, the floor widens.
_WIDENED_SIDEWAYS_PART = 0.45
_MIN_FEATURE_LENGTH = 0.15  # a feature outside this range is rescaled to be seen beside y
_MAX_FEATURE_LENGTH = 0.8
_RESCALED_FEATURE_LENGTH = 0.45
_MAX_TERM_LENGTH = 1.4  # terms that are longer mostly cancel, and leave y a small part of the view

_SIZE_IN_SPHERE_RADII = 1.8  # at least, so that a large sphere does not dwarf the floor

_MIN_FEATURE_ANGLE = math.radians(22)  # seen from low over the floor, closer arrows look like one
_CLEAR_FEATURE_ANGLE = math.radians(35)  # closer arrows still gain from a wider floor
_LEAST_WIDENING = 2.0

_MIN_CENTRED_RANGE = 1000  # of the targets, in rounding errors; any less would draw only noise


@dataclass(frozen=True, kw_only=True)
class FrameOptions:
    """What the layers ask of the frame."""

    true_axes: bool  # no automatic origin or heights, and an axis per point if there is room
    centred: bool  # the origin at the mean, whether or not the residual needs it
    keeps_origin: bool  # something that starts from 0 is on show
    keeps_features: bool  # a descent is on show, which the features' angle slows down
    keeps_heights: bool  # a sphere is on show, and must stay round

    @classmethod
    def of(cls, fit: LinearModelFit, context: DrawContext) -> Self:
        return cls(
            true_axes=Layers.TRUE_AXES in context,
            centred=Layers.CENTRED in context,
            keeps_origin=bool(fit.trajectories(context)),
            keeps_features=bool(fit.routes),
            keeps_heights=Layers.SPHERE in context,
        )


@dataclass(frozen=True, eq=False, kw_only=True)
class Frame:
    """A picture, and the way that it is drawn. Its properties are in drawn coordinates."""

    problem: LeastSquaresProblem
    picture: ProjectionPicture
    centred: bool  # the origin is ȳ·1. The features are then centred too.
    # Each later feature has lost its part along the first. With an intercept that part is its mean,
    # and the powers are those of x − x̄.
    orthogonalised: bool
    widening: float  # of the floor, across its first feature
    turn: float  # radians about the vertical, which bring ŷ onto the first axis
    mirrored: bool  # front to back, after the turn
    magnification: float  # of heights above the floor
    size: float  # the length by which ornaments are scaled
    multiples: Floats  # (d,): how many times its length each feature is drawn
    # These fall below 1 only while points are dragged.
    zoom: float = 1.0  # of the whole picture, to keep y in sight
    compass_height: float = 1.0  # the points' axes turn over smoothly as y rebounds from the floor

    @cached_property
    def rotation(self) -> Floats:
        """The turn and the mirroring of a level picture, as a matrix for rows."""
        cos = math.cos(self.turn)
        sin = math.sin(self.turn)
        rotation = np.array([[cos, -sin, 0], [sin, cos, 0], [0, 0, 1]])
        return rotation * [1, -1 if self.mirrored else 1, 1]

    @cached_property
    def transform(self) -> Floats:
        """The matrix that turns a row of the picture's coordinates into drawn ones."""
        if self.picture.literal:
            return np.eye(len(self.picture.target))
        return self.zoom * np.diag([1, self.widening, self.magnification]) @ self.rotation

    @cached_property
    def target(self) -> Floats:
        return self.picture.target @ self.transform

    @cached_property
    def span(self) -> Floats:
        """Orthonormal rows that span the floor."""
        span = self.picture.span
        return span @ self.transform / self.zoom if len(span) == 1 else span

    @cached_property
    def foot(self) -> Floats:
        return self.onto_floor(self.picture.foot @ self.transform)

    @cached_property
    def features(self) -> Floats:
        """Shape (d, axes). A feature that leaves the picture gives its shadow."""
        return self.onto_floor(self.picture.features @ self.transform)

    @cached_property
    def normal(self) -> Floats | None:
        """The floor's unit normal, if it is a plane in 3-D."""
        return np.cross(*self.span) if self.span.shape == (2, 3) else None

    @cached_property
    def _to_orthogonalised(self) -> Floats:
        """The (d, d) matrix that turns weights into those of the orthogonalised features."""
        problem = self.problem
        matrix: Floats = np.eye(len(problem.features))
        if problem.features.intercept:
            means = problem.inputs.mean(axis=0)
            matrix = problem.features.unscaling(Scaling(-means, np.ones_like(means)))
        return np.vstack([_shares_of(problem.design[:, 0], problem.design), matrix[1:]])

    @property
    def arrow_features(self) -> list[int]:
        """The features that get an arrow."""
        return list(self.picture.shown[:MAX_FEATURE_ARROWS])

    @property
    def feature_tips(self) -> Floats:
        return (self.multiples[:, None] * self.features)[self.arrow_features]

    @property
    def shows_every_feature(self) -> bool:
        """If not, most predictions leave the picture, and only their shadows can be drawn."""
        return len(self.picture.shown) == len(self.features)

    def onto_floor(self, positions: Floats) -> Floats:
        return positions @ self.span.T @ self.span

    def coefficients(self, weights: Floats) -> Floats:
        """For (..., d) weights, the multiples of the drawn features that reach their prediction."""
        if not self.orthogonalised:
            return weights
        coefficients = weights @ self._to_orthogonalised.T
        if self.centred:
            coefficients[..., 0] -= self.problem.targets.mean()
        return coefficients

    def prediction(self, weights: Floats) -> Floats:
        """Where the predictions of (..., d) weights are drawn."""
        return self.coefficients(weights) @ self.features

    def vector(self, shift: Floats) -> Floats:
        """The vector of Rⁿ that is drawn as this shift."""
        return self.picture.basis @ np.linalg.solve(self.transform.T, shift)


def frames_of(fit: LinearModelFit, options: FrameOptions) -> tuple[Frame, Frame]:
    """The fit's frame, and the frame at the press. Outside a drag they are the same."""
    before = fit.before_drag
    # On true axes, a point that the drag has added changes the number of dimensions.
    if before is None or (options.true_axes and not _same_count(before.problem, fit.problem)):
        frame = _own_frame(fit, options)
        return frame, frame
    at_press = _own_frame(before, options)
    held = fit.memoized("held frame", options, lambda: _held_frame(fit, at_press))
    return held, at_press


def choose_frame(
    lab: LeastSquaresLab[Any], problem: LeastSquaresProblem, options: FrameOptions
) -> Frame:
    literal = options.true_axes and len(problem.targets) <= MAX_AXES
    centred = _should_centre(problem, options)
    picture_of = partial(_picture, lab, problem, literal=literal, centred=centred)
    orthogonalised = centred
    picture = picture_of(orthogonalised=orthogonalised)
    if not centred and _should_orthogonalise(problem, picture, options):
        orthogonalised = True
        picture = picture_of(orthogonalised=True)
    size = float(np.linalg.norm(picture.target)) or 1.0
    if options.keeps_heights:
        radius = float(np.linalg.norm(picture.target - picture.foot))
        size = max(size, _SIZE_IN_SPHERE_RADII * radius)
    may_magnify = not (options.true_axes or options.keeps_heights or _is_exact(problem))
    magnification = _magnification(picture.target[2] / size) if may_magnify else 1.0
    widening = _widening(picture, size, magnification, options)
    stretch = np.array([1, widening, 1])[: len(picture.foot)]
    foot = stretch * picture.foot
    has_direction = np.linalg.norm(foot) > NEGLIGIBLE_LENGTH * size
    frame = Frame(
        problem=problem,
        picture=picture,
        centred=centred,
        orthogonalised=orthogonalised,
        widening=widening,
        turn=math.atan2(foot[1], foot[0]) if has_direction else 0.0,
        mirrored=False,
        magnification=magnification,
        size=size,
        multiples=np.array([_multiple(stretch * feature / size) for feature in picture.features]),
    )
    return replace(frame, mirrored=_should_mirror(frame))


def _should_mirror(frame: Frame) -> bool:
    """Seen through the triangle of y, an arrow on the floor seems to rise from it."""
    if not frame.orthogonalised and frame.widening == 1:
        return False
    if 0 in frame.arrow_features:
        return _is_first_term_behind(frame)
    tips = frame.feature_tips
    return bool(tips[np.abs(tips[:, 1]).argmax(), 1] > 0)


def _is_first_term_behind(frame: Frame) -> bool:
    """Whether a·f₁ leaves the origin away from the eye, where the triangle of y would veil it."""
    is_reversed = not frame.centred and frame.features[0] @ frame.foot < 0
    depth = frame.features[0, 1]
    return bool(depth < 0 if is_reversed else depth > 0)


def _is_exact(problem: LeastSquaresProblem) -> bool:
    """Whether y lies in the span of the features."""
    return not problem.without_rounding(problem.unpenalised.residuals).any()


def _can_centre(problem: LeastSquaresProblem) -> bool:
    """The mean lies in the span only with an intercept. Level targets would leave no arrow."""
    varies = problem.target_range > _MIN_CENTRED_RANGE * problem.rounding_error
    return problem.features.intercept and varies


def _own_frame(fit: LinearModelFit, options: FrameOptions) -> Frame:
    return fit.memoized("frame", options, lambda: choose_frame(fit.lab, fit.problem, options))


def moves_every_label(problem: LeastSquaresProblem, at_press: Frame) -> bool:
    """A drag of y's tip does. That tip must stay under the mouse, so its frame cannot give way."""
    before = at_press.problem
    return _same_count(problem, before) and bool((problem.targets != before.targets).all())


def _held_frame(fit: LinearModelFit, at_press: Frame) -> Frame:
    """Dragged by its tip, y may sink through the floor. Otherwise it stays above."""
    problem = fit.problem
    is_rigid = moves_every_label(problem, at_press)
    picture = _picture(
        fit.lab,
        problem,
        literal=at_press.picture.literal,
        centred=at_press.centred,
        orthogonalised=at_press.orthogonalised,
        earlier=at_press.picture if is_rigid else None,
    )
    frame = replace(at_press, problem=problem, picture=picture)
    return frame if is_rigid or picture.literal else _with_eased_heights(frame, at_press)


def _with_eased_heights(frame: Frame, at_press: Frame) -> Frame:
    """Both factors are continuous in the residual, and at the press they change nothing."""
    height = abs(float(frame.picture.target[2])) / frame.size
    height_at_press = abs(float(at_press.picture.target[2])) / frame.size
    magnification = frame.magnification
    if magnification * height > _MAX_MAGNIFIED_RESIDUAL:
        magnification = max(_MAX_MAGNIFIED_RESIDUAL / height, 1.0)
    turning_height = min(_COMPASS_TURNING_HEIGHT / frame.magnification, height_at_press)
    compass_height = height / turning_height if height < turning_height else 1.0
    return replace(frame, magnification=magnification, compass_height=compass_height)


def _same_count(first: LeastSquaresProblem, second: LeastSquaresProblem) -> bool:
    return len(first.targets) == len(second.targets)


def _picture(
    lab: LeastSquaresLab[Any],
    problem: LeastSquaresProblem,
    *,
    literal: bool,
    centred: bool,
    orthogonalised: bool,
    earlier: ProjectionPicture | None = None,
) -> ProjectionPicture:
    design = problem.design
    targets = problem.targets
    if orthogonalised:
        design = _orthogonalised_design(problem)
    if centred:
        targets = _less_mean(targets)
    residuals = 0.0 if _is_exact(problem) else problem.unpenalised.residuals
    predicted = targets - residuals
    if not problem.without_rounding(predicted).any():
        predicted = np.zeros_like(targets)
    if literal:
        return rn_picture(design, targets, predicted)

    count = len(problem.features)
    if count <= 2:
        floor_features = list(range(count))
    elif count == 3 and centred and problem.unpenalised.rank == count:
        floor_features = [1, 2]  # centring leaves nothing along the feature 1
    else:
        floor_features = [min(lab.feature, count) - 1]
    return level_picture(design, targets, predicted, floor_features, earlier)


def _orthogonalised_design(problem: LeastSquaresProblem) -> Floats:
    design = problem.design
    if not problem.features.intercept:
        return np.column_stack([design[:, 0], _less_part_along(design[:, 0], design[:, 1:])])
    if problem.features.degree > 1:  # far from 0, even centred x and x² are nearly parallel
        design = problem.features(problem.inputs - problem.inputs.mean(axis=0))
    return np.column_stack([design[:, 0], _less_mean(design[:, 1:])])


def _less_mean(columns: Floats) -> Floats:
    """The second pass removes the first mean's rounding error."""
    centred = columns - columns.mean(axis=0)
    return centred - centred.mean(axis=0)


def _less_part_along(vector: Floats, columns: Floats) -> Floats:
    """In two passes, as for a mean."""
    rest = columns - np.outer(vector, _shares_of(vector, columns))
    return rest - np.outer(vector, _shares_of(vector, rest))


def _shares_of(vector: Floats, columns: Floats) -> Floats:
    """For each column, the multiple of the vector that is nearest to it."""
    direction = vector / (np.abs(vector).max() or 1.0)  # so that no square overflows
    return direction @ columns / (direction @ vector or 1.0)


def _should_centre(problem: LeastSquaresProblem, options: FrameOptions) -> bool:
    if not _can_centre(problem):
        return False
    if options.centred:
        return True
    if options.true_axes or options.keeps_origin or _is_exact(problem):
        return False
    length = problem.target_norm
    is_faint = np.linalg.norm(problem.unpenalised.residuals) < _CLEAR_RESIDUAL * length
    helps = np.linalg.norm(_less_mean(problem.targets)) < _MAX_CENTRED_LENGTH * length
    return bool(is_faint and helps)


def _should_orthogonalise(
    problem: LeastSquaresProblem, picture: ProjectionPicture, options: FrameOptions
) -> bool:
    """Far from 0, features are nearly parallel to the first. Orthogonalised, they are square to it.

    The span stays the same. Features that really are dependent are left to show it.
    """
    best = problem.unpenalised
    is_independent = best.rank == len(problem.features) > 1
    if options.true_axes or options.keeps_features or not is_independent:
        return False
    shown = list(picture.shown)
    features = picture.features[shown]
    longest_term = np.linalg.norm(best.weights[shown, None] * features, axis=1).max()
    if longest_term > _MAX_TERM_LENGTH * np.linalg.norm(picture.target):
        return True
    return _angle_between_lines(*problem.design.T[:2]) < _MIN_FEATURE_ANGLE


def _angle_between_lines(first: Floats, second: Floats) -> float:
    """In radians, from 0 to a right angle."""
    squared_cosine = float(_shares_of(first, second) * _shares_of(second, first))
    return math.acos(math.sqrt(min(abs(squared_cosine), 1.0)))


def _magnification(height: float) -> float:
    """A round factor for a residual of this length, as a share of y's."""
    if NEGLIGIBLE_LENGTH < height < _MIN_RESIDUAL:
        return formatting.rounded(_MAGNIFIED_RESIDUAL / height, 1)
    return 1.0


def _widening(
    picture: ProjectionPicture, size: float, magnification: float, options: FrameOptions
) -> float:
    """A round factor that parts the arrows on the floor, and is at most that of the heights."""
    if magnification == 1 or len(picture.span) < 2:
        return 1.0
    sideways = abs(picture.foot[1]) / size
    if options.keeps_features:  # a descent may swing out along any of them
        lengths = np.linalg.norm(picture.features, axis=1)
        sines = np.abs(picture.features[:, 1]) / np.where(lengths > 0, lengths, 1.0)
        sideways = max(sideways, sines.max())
    if NEGLIGIBLE_LENGTH < sideways < _MIN_SIDEWAYS_PART:
        return min(formatting.rounded(_WIDENED_SIDEWAYS_PART / sideways, 1), magnification)
    shown = picture.features[list(picture.shown)]
    if len(shown) > 1 and _angle_between_lines(shown[0], shown[1]) < _CLEAR_FEATURE_ANGLE:
        return _LEAST_WIDENING
    return 1.0


def _multiple(feature: Floats) -> float:
    """A round factor for a feature, given in units of y's length."""
    length = float(np.linalg.norm(feature))
    if not length or _MIN_FEATURE_LENGTH < length < _MAX_FEATURE_LENGTH:
        return 1.0
    return formatting.rounded(_RESCALED_FEATURE_LENGTH / length, 1)
