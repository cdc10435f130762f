"""Which points are support vectors, and their rings and α values on the canvas."""

from collections.abc import Iterator, Sequence

import numpy as np

from explorer.core import formatting
from explorer.core.draw_context import DrawContext
from explorer.core.figures import Labels, Mark
from explorer.labs.classification.crowds import rings
from explorer.labs.common.marks import MAX_LABELLED_POINTS, hovered_row
from explorer.labs.common.names import Layers
from explorer.labs.common.readouts import zero_if_rounding
from explorer.labs.svm.callouts import Callouts
from explorer.labs.svm.models import SvmLabFit, solved_models
from explorer.maths.numerics.arrays import Floats, Mask

MARGIN_TOLERANCE = 1e-5  # y·f this near to 1 is on the margin: well above the solver's error
_MAX_LABELS_IN_A_CROWD = 6  # of α: more would be a tangle of arrows


def is_support_vector(fit: SvmLabFit) -> Mask:
    """For each training point, whether it is on or inside the margin.

    This goes by the scores, which are unique, and not by α, which may not be.
    """
    on_margin, inside_margin = _margin_masks(fit)
    return on_margin | inside_margin


def _margin_masks(fit: SvmLabFit) -> tuple[Mask, Mask]:
    margins = fit.signs * fit.model.scores
    on_margin = np.abs(margins - 1) <= MARGIN_TOLERANCE
    inside_margin = margins < 1 - MARGIN_TOLERANCE
    return on_margin, inside_margin


def marks(fit: SvmLabFit, context: DrawContext) -> Iterator[Mark]:
    """The layers Support vectors and α values."""
    if Layers.SUPPORTS in context:
        yield from _ring_marks(fit, context)
    is_labelled = Layers.ALPHAS in context and _labels_every_alpha(fit)
    if not is_labelled and (Layers.SUPPORTS in context or Layers.ALPHAS in context):
        yield from _hover_label(fit, context)  # before the other labels, so that it finds room
    if Layers.ALPHAS in context:
        yield from _alpha_labels(fit, context)


def _supported_fits(fit: SvmLabFit) -> Sequence[SvmLabFit]:
    """Among several models, one with no boundary would make every point a support vector."""
    flat = fit.classes_without_boundary
    with_boundary = [each for each in fit.one_model_fits if each.positive_class not in flat]
    return with_boundary or fit.one_model_fits


def _ring_marks(fit: SvmLabFit, context: DrawContext) -> Iterator[Mark]:
    """A ring on each point that is a support vector of a model on show."""
    on_margin = np.zeros(len(fit.training), dtype=bool)
    inside_margin = on_margin.copy()
    for each in _supported_fits(fit):
        on_this_margin, inside_this_margin = _margin_masks(each)
        on_margin |= on_this_margin
        inside_margin |= inside_this_margin
    inside_margin &= ~on_margin

    if inside_margin.any():
        yield rings(fit, context, inside_margin, "hinge", "support vector inside margin")
    if on_margin.any():
        legend = "on margin" if inside_margin.any() else "support vector on margin"
        yield rings(fit, context, on_margin, "boundary", legend)


def _alpha_labels(fit: SvmLabFit, context: DrawContext) -> Iterator[Mark]:
    """The α of each support vector. In a crowd, just some of those on the margin, where α < C."""
    fits = _supported_fits(fit)
    callouts = None if _labels_every_alpha(fit) else Callouts(fit.points.xy, context)
    for each in fits:
        rows = np.flatnonzero(is_support_vector(each))
        if callouts:
            on_margin, _ = _margin_masks(each)
            on_margin &= alphas_of(each) > 0
            if on_margin.any():
                rows = np.flatnonzero(on_margin)
            count = max(_MAX_LABELS_IN_A_CROWD // len(fits), 1)
            rows = rows[callouts.nearest_to_room(fit.training.xy[rows], count)]
        texts = [_alpha_text(alpha) for alpha in alphas_of(each)[rows]]
        labels = Labels(fit.training.xy[rows], fit.role_for(each, "ink"), texts=texts)
        yield from callouts.moved_clear(labels) if callouts else [labels]


def _labels_every_alpha(fit: SvmLabFit) -> bool:
    return len(fit.training) * len(fit.one_model_fits) <= MAX_LABELLED_POINTS


def alpha_note(fit: SvmLabFit) -> Iterator[str]:
    if not _labels_every_alpha(fit):
        yield "Inside the margin, α = C. Hover over any point for its α."


def _hover_label(fit: SvmLabFit, context: DrawContext) -> Iterator[Mark]:
    """The hovered point's α in each model on show."""
    row = hovered_row(fit.points, context)
    if row is None:
        return
    if fit.shows_one_model:
        on_margin, inside_margin = _margin_masks(fit)
        if on_margin[row]:
            position = "on"
        elif inside_margin[row]:
            position = "inside"
        else:
            position = "beyond"
        text = f"{_alpha_text(alphas_of(fit)[row])}, {position} the margin"
    else:
        supported = [each for each in fit.one_model_fits if is_support_vector(each)[row]]
        texts = [
            f"{_alpha_text(alphas_of(each)[row])} for {each.positive_name}" for each in supported
        ]
        text = ", ".join(texts) or "α = 0, beyond every margin"
    yield Labels(fit.training.xy[[row]], "ink", texts=[text])


def alphas_of(fit: SvmLabFit) -> Floats:
    """Each training point's α in the model on show. One that is only rounding is 0."""
    alphas = solved_models(fit)[fit.model_index].alpha
    return zero_if_rounding(alphas, alphas.max())


def _alpha_text(alpha: float) -> str:
    return f"α = {formatting.number(alpha, 4)}"
