"""Chooses the Rⁿ view's frame, so that the residual can be seen and the features told apart."""

import math
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Self

import numpy as np

from explorer.core import formatting
from explorer.core.draw_context import DrawContext
from explorer.labs.common.names import Layers
from explorer.labs.least_squares.fit import LinearModelFit
from explorer.labs.least_squares.lab import LeastSquaresLab
from explorer.labs.least_squares.panels.rn_frame import NEGLIGIBLE_LENGTH, Frame, shares_of
from explorer.labs.least_squares.problem import LeastSquaresProblem
from explorer.maths.numerics.arrays import Floats
from explorer.maths.projection import MAX_AXES, ProjectionPicture, level_picture, rn_picture

# Lengths, as shares of the arrow to y.
_CLEAR_RESIDUAL = 0.25  # below this the origin moves to the mean, if that helps
_MAX_CENTRED_LENGTH = 0.6  # it helps if it shortens y to this
_MIN_RESIDUAL = 0.2  # below this, heights are magnified
_MAGNIFIED_RESIDUAL = 0.4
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


def choose_frame(
    lab: LeastSquaresLab[Any], problem: LeastSquaresProblem, options: FrameOptions
) -> Frame:
    literal = options.true_axes and len(problem.targets) <= MAX_AXES
    centred = _should_centre(problem, options)
    picture_of = partial(picture_for, lab, problem, literal=literal, centred=centred)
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


def picture_for(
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
    rest = columns - np.outer(vector, shares_of(vector, columns))
    return rest - np.outer(vector, shares_of(vector, rest))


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
    squared_cosine = float(shares_of(first, second) * shares_of(second, first))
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
