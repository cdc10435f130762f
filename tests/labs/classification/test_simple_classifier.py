"""A lab that writes only the required hooks gets all the rest. Here it is nearest centroid."""

from dataclasses import dataclass
from functools import partial

import numpy as np
import pytest
from pytest import approx
from sklearn.neighbors import NearestCentroid

from explorer.core.draw_context import DrawContext
from explorer.core.figures import Curve
from explorer.core.view import CANVAS
from explorer.files.results import python_script
from explorer.labs.classification.lab import ClassifierLab
from explorer.labs.classification.model import SimpleModel
from explorer.labs.classification.script import numpy_recipe, write_script
from explorer.samples import generate


def centroid_scores(X, signs):
    positive = X[signs > 0].mean(axis=0)
    negative = X[signs < 0].mean(axis=0)
    return lambda rows: (rows - (positive + negative) / 2) @ (positive - negative)


class CentroidModel(SimpleModel):
    def decision(self, inputs):
        return centroid_scores(self.inputs, self.signs)(inputs)


@dataclass(frozen=True)
class CentroidTrainer:
    def train(self, inputs, signs, start, seconds):
        return CentroidModel(inputs, signs)


class Centroid(ClassifierLab["Centroid", CentroidModel]):
    name = "centroid"
    title = "Centroid"
    help = "Give each point the class whose mean is nearest."
    formula = (r"f(x) = (\|x - m_-\|^2 - \|x - m_+\|^2) / 2",)
    summary = "nearest centroid"

    def trainer(self, training_set):
        return CentroidTrainer()

    def script(self, fit):
        return write_script(fit, [numpy_recipe(fit, partial(centroid_scores))])


MOONS = generate("moons", 40, 0.9, 0.25)


def test_it_predicts_as_scikit_learn_does():
    fit = Centroid().fit(MOONS)
    peer = NearestCentroid().fit(fit.training.xy, fit.training.classes)
    assert fit.test_predicted.tolist() == peer.predict(MOONS.testing.xy).tolist()


@pytest.mark.parametrize("scale", [False, True])
def test_its_boundary_is_drawn_where_the_score_is_zero(scale):
    lab = Centroid(scale=scale)
    fit = lab.fit(MOONS)
    report = lab.draw(fit, DrawContext(layers=frozenset(lab.layers), panels=tuple(lab.panels)))
    (boundary,) = (mark for mark in report.figures[CANVAS].marks if isinstance(mark, Curve))
    positions = boundary.positions[~np.isnan(boundary.positions[:, 0])]
    assert len(positions) > 10
    assert fit.decision(positions) == approx(0, abs=1e-9)
    assert "probability" not in {readout.key for readout in report.readouts}


def test_its_script_holds_its_function_and_gives_its_scores():
    fit = Centroid().fit(generate("blobs", 30, classes=3))
    exec(python_script(fit), script := {})
    assert script["decision"] == approx(fit.scores)
    assert script["predicted"].tolist() == fit.predicted.tolist()


def test_it_is_trained_again_only_when_its_problem_changes():
    first = Centroid().fit(MOONS)
    assert Centroid(reading=1).fit(MOONS, first).model is first.model
    assert Centroid(scale=True).fit(MOONS, first).model is not first.model
