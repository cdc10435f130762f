"""The smallest whole `Lab`: it predicts the mean height of the k nearest points along x."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np
from pytest import approx
from sklearn.neighbors import KNeighborsRegressor

from explorer.core.draw_context import DrawContext
from explorer.core.figures import Curve, Figure
from explorer.core.points import Points, Target
from explorer.core.report import Readout
from explorer.core.settings import Number
from explorer.files.results import python_script
from explorer.labs.base import Columns, Lab, Layer
from explorer.labs.common.names import Layers
from explorer.labs.common.readouts import readout
from explorer.labs.common.settings import EXAMPLE_OFFER
from explorer.labs.fit import CannotFit, Fit, FitContext, require_at_most
from explorer.maths.numerics.arrays import Floats
from explorer.samples import generate


@dataclass(frozen=True, eq=False, kw_only=True)
class NeighboursFit(Fit):
    lab: "Neighbours"

    def predict(self, xs: Floats) -> Floats:
        x, y = self.points.training.xy.T
        nearest = np.argsort(np.abs(xs[:, None] - x), axis=1, kind="stable")[:, : self.lab.k]
        return y[nearest].mean(axis=1)

    @property
    def sse(self) -> float:
        x, y = self.points.training.xy.T
        return float(np.square(y - self.predict(x)).sum())


class Neighbours(Lab[NeighboursFit]):
    name = "neighbours"
    title = "Neighbours"
    help = "Predict the mean height of the k nearest points."
    k: Number[int] = Number("Neighbours k", 3, "How many to average.", low=1, high=50, whole=True)
    main_settings = ("k",)
    layers: ClassVar = {Layers.BEST: Layer("Prediction", "The mean of the k nearest.", on=True)}

    @property
    def predicts(self) -> Target:
        return "height"

    def solve(self, points: Points, context: FitContext[NeighboursFit]) -> NeighboursFit:
        if not len(points.training):
            raise CannotFit("no-points", "Click to add a point.", EXAMPLE_OFFER)
        require_at_most(2000, points.training, "Nearest neighbours")
        return NeighboursFit(lab=self, points=points)

    def canvas(self, fit: NeighboursFit, context: DrawContext) -> Figure:
        if Layers.BEST not in context:
            return Figure()
        xs = np.linspace(context.bounds.left, context.bounds.right, context.pixels[0])
        line = np.column_stack([xs, fit.predict(xs)])
        return Figure(marks=[Curve(line, "fit", legend="prediction", is_fit=True)])

    def readouts(self, fit: NeighboursFit, context: DrawContext) -> Iterator[Readout]:
        yield readout("sse", "Squared error Σr²", fit.sse, "residual")

    def json_result(self, fit: NeighboursFit) -> dict[str, Any]:
        return {"sse": fit.sse}

    def predictions(self, fit: NeighboursFit) -> Columns:
        return {"predicted": fit.predict(fit.points.xy[:, 0])}

    def script(self, fit: NeighboursFit) -> str:
        return (
            "x, y = xy.T\n"
            "class Model:\n"
            "    def predict(self, inputs):\n"
            f"        nearest = np.argsort(abs(inputs - x), axis=1, kind='stable')[:, :{self.k}]\n"
            "        return y[nearest].mean(axis=1)\n"
            "model = Model()\n"
            "predicted = model.predict(xy[:, :1])\n"
        )

    def example(self) -> Points:
        return generate("curve", 40)

    @property
    def formula(self) -> tuple[str, ...]:
        return (r"{\color{fit} f(x)} = \frac{1}{k} \sum_{i \in N_k(x)} y_i",)

    @property
    def summary(self) -> str:
        return f"k = {self.k}"


POINTS = generate("curve", 30)


def test_it_predicts_as_scikit_learn_does():
    peer = KNeighborsRegressor(4).fit(POINTS.xy[:, :1], POINTS.xy[:, 1])
    lab = Neighbours(k=4)
    assert lab.predictions(lab.fit(POINTS))["predicted"] == approx(peer.predict(POINTS.xy[:, :1]))


def test_it_draws_its_curve_and_its_error():
    lab = Neighbours(k=1)
    report = lab.draw(lab.fit(POINTS), DrawContext(layers=frozenset(lab.layers)))
    (curve,) = report.figures["canvas"].marks
    assert set(curve.positions[:, 1]) <= set(POINTS.xy[:, 1])
    assert [(each.key, each.value) for each in report.readouts] == [("sse", 0)]


def test_without_points_it_offers_an_example():
    lab = Neighbours()
    report = lab.draw(lab.fit(Points()), DrawContext())
    assert (report.status, report.offer) == ("no-points", EXAMPLE_OFFER)


def test_its_script_gives_its_predictions():
    fit = Neighbours().fit(POINTS)
    exec(python_script(fit), script := {})
    assert script["predicted"] == approx(fit.predict(POINTS.xy[:, 0]))
