"""The note under the Rⁿ view, which owns up to each way that the picture differs from Rⁿ."""

from collections.abc import Iterator

import numpy as np

from explorer.core import formatting
from explorer.core.draw_context import DrawContext
from explorer.labs.common.names import Layers
from explorer.labs.least_squares.panels.rn_frame import NEGLIGIBLE_LENGTH, Frame

_SMALL_SPHERE = 0.1  # its radius where it touches the floor, as a share of the frame's size
_FACTOR_DIGITS = 2


def note_for(
    frame: Frame,
    context: DrawContext,
    *,
    magnification: float,
    has_paths: bool,
    wants_terms: bool,
    holds_terms: bool,
) -> str:
    """In a drag the frame is that of the press, but the magnification is the present one."""
    sentences = [
        *_about_span(frame, has_paths=has_paths),
        *_about_features(frame, context, wants_terms=wants_terms),
        *_about_scale(frame, magnification),
        *_about_idle_layers(frame, context),
    ]
    if _is_sphere_a_speck(frame, context):
        sentences.append("“Origin at the mean” gives a closer view of the sphere.")
    if wants_terms and not holds_terms:
        sentences.append("The terms of ŷ mostly cancel, and are too long to draw.")
    return " ".join(sentences)


def _is_sphere_a_speck(frame: Frame, context: DrawContext) -> bool:
    """The user's own prediction holds the origin at 0, and a sphere cannot be magnified."""
    has_layers = Layers.SPHERE in context and Layers.MINE in context
    may_centre = frame.problem.features.intercept and Layers.CENTRED not in context
    if not (has_layers and may_centre) or Layers.TRUE_AXES in context:
        return False
    radius = np.linalg.norm(frame.target - frame.foot) / frame.size
    return bool(NEGLIGIBLE_LENGTH < radius < _SMALL_SPHERE)


def _about_span(frame: Frame, *, has_paths: bool) -> Iterator[str]:
    problem = frame.problem
    if problem.unpenalised.rank == len(problem.targets):
        yield "These features span the whole space, so they reach any y."
    if not frame.picture.whole:
        yield "Of the span, only the plane of ŷ and one feature is drawn."
    if has_paths and not frame.shows_every_feature:
        yield "Other predictions appear as their shadows on the plane."


def _about_features(frame: Frame, context: DrawContext, *, wants_terms: bool) -> Iterator[str]:
    if frame.centred:
        first_term = ", where a·f₁ ends" if wants_terms else ""
        yield f"The origin is at the mean ȳ{first_term}, and the features are centred."
    elif frame.orthogonalised:
        if frame.problem.features.intercept:
            yield "The features are centred, which keeps their span."
        else:
            yield "Later features lose their part along f₁, which keeps the span."
        if Layers.MINE in context:
            yield "So f₁'s term depends on every weight."
    if frame.problem.scaled:
        yield "The inputs are scaled."


def _about_scale(frame: Frame, magnification: float) -> Iterator[str]:
    factor = formatting.rounded(magnification, _FACTOR_DIGITS)
    heights = f"Heights are magnified ×{formatting.number(factor)}"
    if frame.widening != 1:
        yield f"{heights}, and the floor is widened ×{formatting.number(frame.widening)}."
    elif magnification != 1:
        yield f"{heights}, to show the residual."
    elif (frame.multiples[frame.arrow_features] != 1).any():
        yield "Lengths are true unless marked\N{NO-BREAK SPACE}×."
    else:
        yield "Lengths and angles are true."


def _about_idle_layers(frame: Frame, context: DrawContext) -> Iterator[str]:
    """Why a ticked layer shows nothing."""
    if Layers.CENTRED in context and not frame.centred:
        yield "An origin at the mean needs an intercept, and labels that differ."
    if Layers.TRUE_AXES in context and not frame.picture.literal:
        yield "Past three points, no axes are drawn."
    has_prediction = Layers.BEST in context or Layers.MINE in context
    if Layers.TIP_TO_TAIL in context and not has_prediction:
        yield "Tip to tail needs the projection, or your own combination."
