"""The N key: measure the training points again, with fresh noise about the same trend."""

import numpy as np

from explorer.core.errors import InputError
from explorer.core.points import Points, Target
from explorer.maths.numerics.overflow import RangeError
from explorer.maths.resampling import (
    GaussianClusters,
    NoisyTrend,
    estimate_clusters,
    estimate_trend,
)
from explorer.ui.session import Session


class Resampler:
    """It keeps its estimate until the points are edited, so that the trend does not drift."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._source: NoisyTrend | GaussianClusters | None = None
        self._last_draw: tuple[Points, str] | None = None

    def __call__(self) -> None:
        scene = self._session.scene
        points = scene.points
        predicts = scene.lab.predicts
        if not len(points.training):
            raise InputError("There are no training points to draw again.")
        if self._source is None or self._last_draw != (points, predicts):
            self._source = _estimate(points.training, predicts)
        sample = self._source.sample(np.random.default_rng())
        rows = points.training_rows
        if predicts == "value":
            points = points.changed(rows, values=sample)
        elif predicts == "height":
            points = points.changed((rows, 1), xy=sample)
        else:
            points = points.changed(rows, xy=sample)
        self._last_draw = points, predicts
        self._session.edit(scene.with_edit(points))


def _estimate(training: Points, predicts: Target) -> NoisyTrend | GaussianClusters:
    if predicts == "class":
        return estimate_clusters(training.xy, training.classes)
    try:
        if predicts == "value":
            return estimate_trend(training.xy, training.values)
        return estimate_trend(training.xy[:, :1], training.xy[:, 1])
    except RangeError as error:
        raise InputError(str(error)) from None
