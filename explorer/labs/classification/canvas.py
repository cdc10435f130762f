"""The probe and the error boxes on a classifier's canvas."""

import math
from typing import NamedTuple

import numpy as np

from explorer.core import formatting
from explorer.core.draw_context import DrawContext
from explorer.core.figures import Dots, Handle
from explorer.labs.classification.fit import AnyClassifierFit
from explorer.labs.common.crowds import outlines
from explorer.labs.common.marks import probe
from explorer.labs.common.names import Layers
from explorer.labs.common.readouts import coordinates_text, zero_if_rounding
from explorer.maths.log_loss import sigmoid
from explorer.maths.numerics.overflow import RangeError


class ProbeReading(NamedTuple):
    class_name: str  # of the predicted class
    score: float  # of the model on show, or else of the winner


def read_probe(fit: AnyClassifierFit, context: DrawContext) -> ProbeReading:
    try:
        scores = fit.decision(np.array([context.probe]))
    except RangeError:  # the probe is too far away, but the fit is still good
        return ProbeReading(formatting.NO_NUMBER, math.nan)
    winner = fit.voting.winner_indices(scores)[0]
    score = zero_if_rounding(fit.shown_score(scores[:, 0], winner), 1.0)
    return ProbeReading(fit.points.class_names[fit.classes[winner]], float(score))


def probe_handle(fit: AnyClassifierFit, context: DrawContext) -> Handle:
    coordinates = coordinates_text(context.probe[: fit.width])
    if Layers.BEST not in context:
        return probe(context.probe, f"test input ({coordinates})")
    score = read_probe(fit, context).score
    if fit.points.one_feature and fit.is_binary and fit.lab.gives_probability:
        # The curve on this canvas is the probability, so the score would be taken for its height.
        probability = formatting.number(float(sigmoid(score)), 3)
        return probe(context.probe, f"p({coordinates}) = {probability}")
    return probe(context.probe, f"f({coordinates}) = {formatting.number(score, 4)}")


def error_boxes(fit: AnyClassifierFit, context: DrawContext) -> Dots:
    """A box round each point, training or test, that is given the wrong class."""
    testing = fit.points.testing
    training_errors = fit.training.xy[fit.predicted != fit.training.classes]
    test_errors = testing.xy[fit.test_predicted != testing.classes]
    positions = np.vstack([training_errors, test_errors])
    legend = "misclassified" if len(positions) else "none misclassified"
    count = len(fit.points)
    return outlines(positions, context, among=count, role="hinge", shape="box", legend=legend)
