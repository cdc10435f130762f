"""Another fit, such as a pinned one, projected onto the slice that a run's weight space shows."""

from typing import Any

import numpy as np

from explorer.core.draw_context import DrawContext
from explorer.core.figures import Dots, Figure
from explorer.core.view import step_at
from explorer.labs.classification.fit import AnyClassifierFit, ClassifierFit
from explorer.labs.classification.one_vs_all import positive_classes, signs_for
from explorer.labs.classification.training.learner import Learner
from explorer.labs.classification.training.settings import TrainingSettings
from explorer.labs.classification.training.weight_slice import weight_slice
from explorer.labs.classification.training.weight_space import frame_around, run_marks
from explorer.labs.common.trajectories import thin_steps
from explorer.labs.fit import CannotFit, Fit
from explorer.maths.numerics.overflow import RangeError


def guest_weights(host: AnyClassifierFit, guest: Fit, context: DrawContext) -> Figure | None:
    """A run's path, or an exact fit's dot. None for a guest that weighs other features."""
    if host.run is None or not isinstance(guest, ClassifierFit) or not _is_alike(host, guest):
        return None
    index = guest.positive_classes.index(host.positive_class)
    learner = guest.memoized("learner", index, lambda: _learner_of(guest, index))
    if learner is None:
        return None
    plane = weight_slice(host.run, host)
    coordinates = host.run.learners[host.model_index].sums_for(learner, plane.coordinates)
    if coordinates is None:
        return None

    if guest.run is None:
        weights = guest.memoized("weights", index, lambda: learner.weights_of(guest.models[index]))
        ends = np.vstack([learner.start, weights]) @ coordinates.T
        return Figure(marks=[Dots(ends[1:], "fit")], bounds=frame_around(ends, plane))
    step = step_at(context.playhead, guest.run.last_step)
    whole_path = thin_steps(guest.run.runs[index].path) @ coordinates.T
    bounds = frame_around(whole_path, plane, diverged=guest.run.diverged)
    view_size = None if guest.run.diverged else bounds.size
    marks = run_marks(guest.run, index, step, coordinates, view_size)
    return Figure(marks=list(marks), bounds=bounds)


def _is_alike(host: AnyClassifierFit, guest: AnyClassifierFit) -> bool:
    """Whether it has a classifier for the class on show. One-vs-one has none against the rest."""
    if guest.positive_classes != positive_classes(guest.classes):
        return False
    return guest.is_binary == host.is_binary and host.positive_class in guest.positive_classes


def _learner_of(fit: AnyClassifierFit, index: int) -> Learner[Any] | None:
    """An exact fit has none yet, and may be of a kind or a size that descent cannot train."""
    if fit.run:
        return fit.run.learners[index]
    if not isinstance(fit.lab, TrainingSettings) or not fit.lab.is_trained:
        return None
    signs = signs_for(fit.training.classes, fit.positive_classes[index])
    try:
        return fit.lab.learners(fit.training_set, [signs], None)[0]
    except (CannotFit, RangeError):
        return None
