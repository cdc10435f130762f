"""The Sigmoid and Losses panels: curves over the score, and where the points' scores fall."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from explorer.core import formatting
from explorer.core.bounds import Bounds
from explorer.core.draw_context import DrawContext
from explorer.core.figures import Curve, Dots, Figure, Handle, Labels, Mark, Polygons
from explorer.core.roles import CLASS_ROLES, Role
from explorer.labs.base import Panel
from explorer.labs.classification.fit import AnyClassifierFit
from explorer.labs.classification.losses import HINGE_LOSS, LOG_LOSS, Loss
from explorer.labs.classification.one_vs_all import REST
from explorer.labs.classification.panels import one_vs_rest_note
from explorer.labs.common.marks import (
    MAX_LABELLED_POINTS,
    drag_setting,
    evenly_spaced_rows,
    highlight,
    hovered_row,
    point_dots,
)
from explorer.labs.common.names import Layers, Panels
from explorer.maths.log_loss import sigmoid
from explorer.maths.numerics.arrays import Floats, Indices

_WIDTH_SHARE = 0.37  # these open by default, so they leave most of the room to the canvas
_MAX_DOTS = 120  # more would hide the curve; the histogram counts them all
_WORST_DOTS = 3  # of those, so that an outlier shows; more would bias the sample
_CROWDED_DOT_SIZE = 0.62  # which lets the curve show between them
_EDGE = 0.98  # a score beyond the plot is drawn this far out, where its dot is still in sight
_CURVE_SAMPLES = 97
_READING_RING_SIZE = 0.8

# The score axis widens until it holds most of the scores, but never so far that the bend is lost.
_SIGMOID_HALF_WIDTHS = (6.0, 9.0, 12.0, 18.0)
_LOSS_HALF_WIDTHS = (4.0, 6.0, 8.0, 12.0)
_SHARE_IN_VIEW = 0.9
_LOSS_HEADROOM = 1.3  # times the half-width, which holds the loss of the worst score in view

_BINS = 24  # with each half-width, one bin's edge is at 0
_HISTOGRAM_HEIGHT = 0.3  # of the plot, for the tallest bar
_HISTOGRAM_OPACITY = 0.35

# The height of a curve at some points, from their scores and their signs.
CurveHeight = Callable[[Floats, Floats], Floats]


def sigmoid_panel() -> Panel:
    return Panel("Sigmoid", _sigmoid_figure, width_share=_WIDTH_SHARE)


def losses_panel(own_loss: Loss) -> Panel:
    """Both losses. The points sit on `own_loss`, the one that the lab lowers."""
    return Panel("Losses", partial(_losses_figure, own_loss), width_share=_WIDTH_SHARE)


def _sigmoid_figure(fit: AnyClassifierFit, context: DrawContext) -> Figure:
    half_width = _half_width(fit, _SIGMOID_HALF_WIDTHS)
    bounds = Bounds(-half_width, half_width, -0.06, 1.06)
    view = context.ranges.get(Panels.SIGMOID, bounds)
    half_width = _widened(half_width, view, _SIGMOID_HALF_WIDTHS)
    scores = _curve_scores(view)
    marks = [
        *_histograms(fit, half_width, height=_HISTOGRAM_HEIGHT, positives_hang_from=1.0),
        Curve(np.column_stack([scores, sigmoid(scores)]), "logloss", legend="1 / (1 + e⁻ᶠ)"),
        *_point_marks(fit, context, half_width, lambda scores, _: sigmoid(scores)),
        *_reader_marks(fit, context, bounds, sigmoid, "logloss"),
        *_threshold_marks(fit, bounds),
    ]
    subject = fit.positive_name if fit.shows_one_model else "the point's own class"
    labels = ("score f(x)", f"probability of {subject}")
    note = one_vs_rest_note(fit) if fit.shows_one_model else "Each class against the rest."
    return Figure(marks=marks, bounds=bounds, labels=labels, note=_full_note(fit, half_width, note))


def _losses_figure(own_loss: Loss, fit: AnyClassifierFit, context: DrawContext) -> Figure:
    def height(scores: Floats, signs: Floats) -> Floats:
        return own_loss.function(signs * scores)

    half_width = _half_width(fit, _LOSS_HALF_WIDTHS)
    top = _LOSS_HEADROOM * half_width
    bounds = Bounds(-half_width, half_width, -top / 20, top)
    view = context.ranges.get(Panels.LOSSES, bounds)
    half_width = _widened(half_width, view, _LOSS_HALF_WIDTHS)
    scores = _curve_scores(view)
    other_loss = LOG_LOSS if own_loss is HINGE_LOSS else HINGE_LOSS
    marks = [
        *_histograms(fit, half_width, height=_HISTOGRAM_HEIGHT * top),
        *(() if Layers.ONE_LOSS in context else _loss_curves(other_loss, scores, width=0.55)),
        *_loss_curves(own_loss, scores, width=1.0),
        *_point_marks(fit, context, half_width, height),
        *_reader_marks(fit, context, bounds, own_loss.function, own_loss.role),
    ]
    positive_name = fit.positive_name if fit.shows_one_model else "a model's own class"
    negative_name = "other class" if fit.is_binary else "rest"
    key = f"Solid for {positive_name}, dashed for the {negative_name}."
    note = _full_note(fit, half_width, key)
    return Figure(marks=marks, bounds=bounds, labels=("score f(x)", "loss"), note=note)


def _full_note(fit: AnyClassifierFit, half_width: float, first_sentence: str) -> str:
    """Scores beyond the axis pile up at its ends, and must not be read as lying there."""
    sentences = [first_sentence]
    if _has_histograms(fit):
        sentences.append("Bars count the scores.")
    reach = max(np.abs(each.model.scores).max(initial=0.0) for each in fit.one_model_fits)
    if reach > half_width:
        sentences.append("Scores are clipped at the ends.")
    return " ".join(filter(None, sentences))


def _dot_scores(fit: AnyClassifierFit) -> tuple[Floats, Floats]:
    """Each training point's score and sign: from the model on show, or else its own class's."""
    if fit.shows_one_model:
        return fit.model.scores, fit.signs
    own_models = np.searchsorted(fit.classes, fit.training.classes)
    return fit.scores[own_models, np.arange(len(own_models))], np.ones(len(own_models))


def _half_width(fit: AnyClassifierFit, choices: tuple[float, ...]) -> float:
    sizes = np.abs(_dot_scores(fit)[0])
    for half_width in choices:
        if np.count_nonzero(sizes <= half_width) >= _SHARE_IN_VIEW * len(sizes):
            return half_width
    return choices[-1]


def _widened(half_width: float, view: Bounds, choices: tuple[float, ...]) -> float:
    """In a wider view, as when several fits share one, clipped scores must still be at its ends."""
    reach = min(-view.left, view.right)
    return max([half_width, *(choice for choice in choices if choice <= reach)])


def _curve_scores(view: Bounds) -> Floats:
    """Scores across the view, and ±1, the corners of the hinge."""
    return np.union1d(np.linspace(view.left, view.right, _CURVE_SAMPLES), [-1.0, 1.0])


def _loss_curves(loss: Loss, scores: Floats, *, width: float) -> Iterator[Mark]:
    positive = np.column_stack([scores, loss.function(scores)])
    negative = np.column_stack([scores, loss.function(-scores)])
    yield Curve(positive, loss.role, width=width, legend=loss.name)
    yield Curve(negative, loss.role, width=width, dashed=True)


def _has_histograms(fit: AnyClassifierFit) -> bool:
    """A few points can be counted by eye."""
    return len(fit.training) > MAX_LABELLED_POINTS


def _histograms(
    fit: AnyClassifierFit,
    half_width: float,
    *,
    height: float,
    positives_hang_from: float | None = None,
) -> Iterator[Mark]:
    """The scores of each model on show, counted by class. The end bins take those beyond.

    The bars are stacked on the line y = 0, but those of the positive classes may hang instead.
    """
    if not _has_histograms(fit):
        return
    negatives = np.zeros(_BINS)
    positives: dict[Role, Floats] = {}
    for each in fit.one_model_fits:
        bins = _bin_indices(each.model.scores, half_width, fit.voting.tolerance)
        is_positive = each.signs > 0
        negatives += np.bincount(bins[~is_positive], minlength=_BINS)
        counts = np.bincount(bins[is_positive], minlength=_BINS)
        positives[CLASS_ROLES[each.positive_class]] = counts.astype(float)

    unit = height / (negatives + sum(positives.values())).max()
    edges = np.linspace(-half_width, half_width, _BINS + 1)
    is_rest = fit.negative_class == REST
    negative_role = CLASS_ROLES[-1] if is_rest else CLASS_ROLES[fit.negative_class]
    bases = unit * negatives
    negative_bars = _histogram_bars(edges, np.zeros(_BINS), bases, negative_role)
    yield replace(negative_bars, legend="the rest" if is_rest else "")
    if positives_hang_from is not None:
        bases = np.full(_BINS, positives_hang_from)
        unit = -unit
    for role, class_counts in positives.items():
        ends = bases + unit * class_counts
        yield _histogram_bars(edges, bases, ends, role)
        bases = ends


def _bin_indices(scores: Floats, half_width: float, tolerance: float) -> Indices:
    """A score on a bin's edge goes outwards, so that neither margin's points seem to be inside."""
    nudges = np.where(scores < -tolerance, -tolerance, tolerance)
    shares = (scores + nudges + half_width) / (2 * half_width)
    return (shares * _BINS).clip(0, _BINS - 1).astype(int)


def _histogram_bars(edges: Floats, bases: Floats, ends: Floats, role: Role) -> Polygons:
    xs = np.column_stack([edges[:-1], edges[1:], edges[1:], edges[:-1]])
    ys = np.column_stack([bases, bases, ends, ends])
    corners = np.stack([xs, ys], axis=-1)
    return Polygons(corners[bases != ends], role, opacity=_HISTOGRAM_OPACITY)


def _point_marks(
    fit: AnyClassifierFit, context: DrawContext, half_width: float, height: CurveHeight
) -> Iterator[Mark]:
    """Training points on the curve at their scores, and a ring on the hovered one."""
    scores, signs = _dot_scores(fit)

    def positions(rows: Indices) -> Floats:
        in_view = scores[rows].clip(-_EDGE * half_width, _EDGE * half_width)
        return np.column_stack([in_view, height(in_view, signs[rows])])

    # In the order of a file that is sorted by class, one class would cover the other.
    rows = np.random.default_rng(0).permutation(_rows_to_draw(signs * scores))
    dots = point_dots(fit.training, "class", rows)
    if _has_histograms(fit):
        dots = replace(dots, size=min(dots.size, _CROWDED_DOT_SIZE))
    yield replace(dots, positions=positions(rows), rows=fit.points.training_rows[rows])
    hovered = hovered_row(fit.points, context)
    if hovered is not None:
        text = f"f = {formatting.number(scores[hovered], 4)}"
        yield from highlight(positions(np.array([hovered])), text)


def _rows_to_draw(margins: Floats) -> Indices:
    """An even sample, and the points with the lowest y·f."""
    if len(margins) <= _MAX_DOTS:
        return np.arange(len(margins))
    worst = np.argpartition(margins, _WORST_DOTS)[:_WORST_DOTS]
    return np.union1d(worst, evenly_spaced_rows(len(margins), _MAX_DOTS - _WORST_DOTS))


def _threshold_marks(fit: AnyClassifierFit, bounds: Bounds) -> Iterator[Mark]:
    """Once it has been moved: across from its probability to the sigmoid, and down to its score."""
    score = fit.voting.threshold
    if score:
        height = float(sigmoid(score))
        corner = np.array([[bounds.left, height], [score, height], [score, bounds.bottom]])
        yield Curve(corner, "boundary", width=0.5, dashed=True, legend="threshold")


def _reader_marks(
    fit: AnyClassifierFit,
    context: DrawContext,
    bounds: Bounds,
    curve: Callable[[Floats], Floats],
    role: Role,
) -> Iterator[Mark]:
    """The curve reader's upright line, the value where it meets the curve, and its handle."""
    if Layers.READING not in context:
        return
    top = np.array([fit.lab.reading, bounds.top])
    bottom = np.array([fit.lab.reading, bounds.bottom])
    yield Curve(np.array([top, bottom]), "probe", width=0.5, dashed=True)
    (height,) = curve(np.array([fit.lab.reading]))
    crossing = np.array([[fit.lab.reading, height]])
    yield Dots(crossing, role, shape="ring", size=_READING_RING_SIZE)
    yield Labels(crossing, role, texts=[formatting.number(height, 3)])
    yield Handle(top, "probe", move=drag_setting("reading"), help="Drag to read the curves.")
