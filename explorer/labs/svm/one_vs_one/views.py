"""The regions that the votes give, and one pair's place in the views that show one model."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from explorer.core.bounds import Bounds
from explorer.core.draw_context import DrawContext
from explorer.core.figures import Curve, Dots, Figure, Mark, join_lines
from explorer.core.report import ControlHint
from explorer.labs.base import Panel
from explorer.labs.classification.advice import join_phrases
from explorer.labs.classification.crowds import rings
from explorer.labs.classification.regions import depth_legend, region_axes, winner_shades
from explorer.labs.common.marks import contours, heatmap
from explorer.labs.common.names import Layers
from explorer.labs.svm.margins import MEASURING_LAYERS
from explorer.labs.svm.models import SvmLabFit
from explorer.labs.svm.one_vs_one.fit import OneVsOneFit, pair_name
from explorer.labs.svm.support_vectors import is_support_vector
from explorer.maths.numerics.arrays import Floats

_LAYERS_OF_ONE_PAIR = (Layers.MARGINS, Layers.ALPHAS, *MEASURING_LAYERS)
_SUBDIVISIONS = 4  # of a border's segments, so that it stops within a pixel of a junction


def shown_fit(fit: SvmLabFit) -> SvmLabFit:
    """The chosen pair's fit, if there is one."""
    return (fit.chosen_pair or fit) if isinstance(fit, OneVsOneFit) else fit


def one_model_fit(fit: SvmLabFit) -> SvmLabFit:
    """For what needs a single model. With no pair chosen, it falls back on the first."""
    return (fit.chosen_pair or fit.pair_fits[0]) if isinstance(fit, OneVsOneFit) else fit


def for_one_pair(panel: Panel) -> Panel:
    """A panel that shows one model, made to suit one-vs-one too."""
    return replace(panel, draw=partial(_draw_for_one_pair, panel.draw))


def _draw_for_one_pair(
    draw: Callable[[SvmLabFit, DrawContext], Figure], fit: SvmLabFit, context: DrawContext
) -> Figure:
    pair_fit = one_model_fit(fit)
    figure = draw(pair_fit, context)
    if pair_fit is fit:
        return figure
    return replace(figure, note=f"For {pair_name(pair_fit)}. {figure.note}".strip())


def pair_hint(fit: OneVsOneFit) -> ControlHint:
    return ControlHint(list(range(1, len(fit.models) + 1)), fit.model_names)


def vote_notes(fit: OneVsOneFit, context: DrawContext) -> Iterator[str]:
    """With all the pairs on show."""
    titles = [f"“{fit.lab.layers[name].title}”" for name in _LAYERS_OF_ONE_PAIR if name in context]
    if titles and Layers.BEST in context:
        yield f"For {join_phrases(titles, 'and')}, choose a pair under “Boundary of”."


def support_rings(fit: OneVsOneFit, context: DrawContext) -> Dots:
    """On each point that is a support vector of any pair."""
    is_support = np.zeros(len(fit.training), dtype=bool)
    for each in fit.pair_fits:
        is_support[np.isin(fit.training.classes, each.classes)] |= is_support_vector(each)
    return rings(fit, context, is_support, "boundary", "support vector")


def vote_regions(fit: OneVsOneFit, context: DrawContext, sigma2: float | None) -> Iterator[Mark]:
    xs, ys = region_axes(fit, context, sigma2)
    grids = np.array([fit.decision_grid(model, xs, ys) for model in fit.models])
    if Layers.SHADING in context:
        winners = fit.voting.winner_indices(grids)
        lead = np.zeros(winners.shape)
        for index in range(len(fit.classes)):
            np.putmask(lead, winners == index, fit.voting.against_others(grids, index).min(axis=0))
        yield heatmap(context.bounds, "class", winner_shades(fit, winners, lead))
        yield depth_legend()
    borders = [_border(fit, grids, index, context.bounds) for index in range(len(grids))]
    yield Curve(join_lines(borders), "boundary", is_fit=True)


def _border(fit: OneVsOneFit, grids: Floats, index: int, bounds: Bounds) -> Floats:
    """Those parts of one pair's boundary where its vote decides the winner."""
    (line,) = contours(bounds, grids[index], [fit.voting.boundary_level])
    shares = np.arange(_SUBDIVISIONS)[:, None] / _SUBDIVISIONS
    line = (line[:-1, None] + shares * np.diff(line, axis=0)[:, None]).reshape(-1, 2)
    scores = _interpolated(grids, np.nan_to_num((line - bounds.corners[0]) / bounds.size))
    scores[index] = 1.0
    winners = fit.voting.winner_indices(scores)
    scores[index] = -1.0
    line[winners == fit.voting.winner_indices(scores)] = np.nan
    return line


def _interpolated(grids: Floats, shares: Floats) -> Floats:
    """Each grid's bilinear value at (m, 2) places, given as shares of its sides: (grids, m)."""
    last = np.array(grids.shape[:0:-1]) - 1
    places = shares.clip(0, 1) * last
    cells = np.minimum(places.astype(int), last - 1)
    across, up = (places - cells).T
    column, row = cells.T
    below = grids[:, row, column] * (1 - across) + grids[:, row, column + 1] * across
    above = grids[:, row + 1, column] * (1 - across) + grids[:, row + 1, column + 1] * across
    return np.asarray(below * (1 - up) + above * up)
