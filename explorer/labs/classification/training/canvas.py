"""What a run adds to the canvas: its target, and the points behind its next step."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from explorer.core.draw_context import DrawContext
from explorer.core.figures import Curve, Heatmap, Mark, join_lines
from explorer.core.roles import Role
from explorer.labs.classification.crowds import rings
from explorer.labs.classification.fit import AnyClassifierFit
from explorer.labs.classification.training.run import TrainingRun
from explorer.labs.common.borders import traced_once
from explorer.labs.common.names import Layers
from explorer.maths.numerics.arrays import Floats, Mask

_BATCH_RING_SIZE = 1.35  # so that it shows round the ring of a point that pulls
_MAX_FULL_SIZE_BATCH = 10  # so few rings must be found among any number of points


def target_marks(fit: AnyClassifierFit, run: TrainingRun, context: DrawContext) -> list[Mark]:
    """The exact fit's boundary, which goes beneath the run's."""
    if Layers.TARGET not in context or not run.has_target(fit):
        return []
    exact = replace(run.exact, lab=fit.lab)
    key = context.bounds, context.pixels, fit.lab.focus, fit.lab.threshold
    boundary = run.memoized("target", key, lambda: _boundary(exact, context))
    return [Curve(boundary, "mine", width=0.66, dashed=True, legend="exact fit")]


def is_undecided(fit: AnyClassifierFit) -> bool:
    """Whether a run is at a start where every score is 0."""
    return fit.run is not None and fit.step == 0 and not fit.scores.any()


def without_colour(shading: Heatmap) -> Heatmap:
    """It stays a mark, so that a comparison lays the canvas out as at any other step."""
    return replace(shading, shades=np.zeros_like(shading.shades))


def shows_iterates_margins(fit: AnyClassifierFit, context: DrawContext) -> bool:
    """A point pulls if it is inside the iterate's margins, wherever the average's may be."""
    if not (fit.run and fit.run.settings.averages) or fit.run.learners[0].is_smooth:
        return False
    return all(layer in context for layer in (Layers.BEST, Layers.MARGINS, Layers.PULL))


def step_marks(fit: AnyClassifierFit, run: TrainingRun, context: DrawContext) -> Iterator[Mark]:
    yield from _iterate_marks(fit, run, context)
    pulling = pulling_points(fit, run)
    if Layers.PULL in context and pulling is not None:
        yield rings(fit, context, pulling, "hinge", "pulls")
    if Layers.BATCH in context and run.settings.rule.batch_size:
        is_few = run.settings.rule.batch_size <= _MAX_FULL_SIZE_BATCH
        # SGD's own colour would be lost among the points of the second class.
        role: Role = "ink" if is_few else "muted"
        batch = rings(fit, context, _next_batch(fit, run), role, "next batch")
        size = 1.0 if is_few else batch.size
        yield replace(batch, size=_BATCH_RING_SIZE * size)


def _iterate_marks(fit: AnyClassifierFit, run: TrainingRun, context: DrawContext) -> Iterator[Mark]:
    """The lines of SGD's iterate, where the model on show is the average."""
    has_boundary = run.settings.averages and Layers.BATCH in context and fit.shows_one_model
    has_margins = shows_iterates_margins(fit, context)
    if not (has_boundary or has_margins):
        return
    pairs = zip(run.learners, run.runs, strict=True)
    iterate = replace(fit, models=[learner.model(own.path[fit.step]) for learner, own in pairs])
    layers = frozenset({Layers.BEST, Layers.MARGINS} if has_margins else {Layers.BEST})
    marks = fit.lab.boundary_marks(iterate, replace(context, layers=layers))
    for curve in (mark for mark in marks if isinstance(mark, Curve)):
        if curve.is_fit and has_boundary:
            yield Curve(curve.positions, "sgd", width=0.5, legend="SGD's iterate")
        elif curve.dashed:
            yield replace(curve, legend="iterate's margins" if curve.legend else "")


def pulling_points(fit: AnyClassifierFit, run: TrainingRun) -> Mask | None:
    """Those that add to the next gradient of a model on show, if only some points do."""
    pulling = np.zeros(len(fit.training), dtype=bool)
    for index in fit.shown_indices:
        of_model = run.learners[index].pulling(run.runs[index].path[fit.step])
        if of_model is None:
            return None
        pulling |= of_model
    return pulling & _next_batch(fit, run)


def _next_batch(fit: AnyClassifierFit, run: TrainingRun) -> Mask:
    in_batch = np.zeros(len(fit.training), dtype=bool)
    in_batch[run.runs[0].batch_at(fit.step)] = True
    return in_batch


def _boundary(fit: AnyClassifierFit, context: DrawContext) -> Floats:
    marks = fit.lab.boundary_marks(fit, replace(context, layers=frozenset({Layers.BEST})))
    line = join_lines([mark.positions for mark in marks if isinstance(mark, Curve) and mark.is_fit])
    return line if fit.shows_one_model else traced_once(line, context.bounds)
