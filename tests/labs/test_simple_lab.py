"""The smallest whole `Lab`: it predicts the mean height of the k nearest points along x."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, ClassVar

import numpy as np
from pytest import approx
from sklearn.neighbors import KNeighborsRegressor

from explorer.core import formatting
from explorer.core.bounds import Bounds
from explorer.core.draw_context import DrawContext
from explorer.core.figures import Curve, Dots, Figure, Mark
from explorer.core.points import Points, Target
from explorer.core.report import Readout
from explorer.core.settings import Number
from explorer.files.results import python_script
from explorer.labs.base import Columns, Lab, Layer, Panel
from explorer.labs.common import marks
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
    def residuals(self) -> Floats:
        x, y = self.points.training.xy.T
        return y - self.predict(x)

    @property
    def sse(self) -> float:
        return float(np.square(self.residuals).sum())

    def predict_one(self, x: float) -> float:
        return float(self.predict(np.array([x]))[0])


class NeighboursPanels(StrEnum):
    ERRORS = "errors"


def residual_plot(fit: NeighboursFit, context: DrawContext) -> Figure:
    positions = np.column_stack([fit.points.training.xy[:, 0], fit.residuals])
    dots = Dots(positions, "residual", rows=fit.points.training_rows)
    return Figure(marks=[dots], bounds=Bounds.around(positions), labels=("x", "residual"))


class Neighbours(Lab[NeighboursFit]):
    name = "neighbours"
    title = "Neighbours"
    help = "Predict the mean height of the k nearest points."
    k: Number[int] = Number("Neighbours k", 3, "How many to average.", low=1, high=50, whole=True)
    main_settings = ("k",)
    layers: ClassVar = {
        Layers.BEST: Layer("Prediction", "The mean of the k nearest.", on=True),
        Layers.PROBE: marks.PROBE_LAYER,
    }
    panels: ClassVar = {NeighboursPanels.ERRORS: Panel("Residuals", residual_plot)}

    @property
    def default_panels(self) -> tuple[str, ...]:
        return (NeighboursPanels.ERRORS,)

    @property
    def predicts(self) -> Target:
        return "height"

    def solve(self, points: Points, context: FitContext[NeighboursFit]) -> NeighboursFit:
        if not len(points.training):
            raise CannotFit("no-points", "Click to add a point.", EXAMPLE_OFFER)
        require_at_most(2000, points.training, "Nearest neighbours")
        return NeighboursFit(lab=self, points=points)

    def canvas(self, fit: NeighboursFit, context: DrawContext) -> Figure:
        drawn: list[Mark] = []
        if Layers.BEST in context:
            xs = np.linspace(context.bounds.left, context.bounds.right, context.pixels[0])
            line = np.column_stack([xs, fit.predict(xs)])
            drawn.append(Curve(line, "fit", legend="prediction", is_fit=True))
        if Layers.PROBE in context:
            x = context.probe[0]
            y = fit.predict_one(x)
            drawn.append(marks.probe((x, y), f"f({formatting.number(x)}) = {formatting.number(y)}"))
        return Figure(marks=drawn)

    def readouts(self, fit: NeighboursFit, context: DrawContext) -> Iterator[Readout]:
        yield readout("sse", "Squared error Σr²", fit.sse, "residual", help="What the fit misses.")
        yield readout(
            "probe",
            "Prediction at the test input",
            fit.predict_one(context.probe[0]),
            "probe",
            shown=Layers.PROBE in context,
            help="The mean of the k points nearest to it.",
        )

    def json_result(self, fit: NeighboursFit) -> dict[str, Any]:
        return {"sse": fit.sse}

    def json_at(self, fit: NeighboursFit, xy: Floats) -> dict[str, Any]:
        return {"at": fit.predict(xy[:, 0])}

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
    report = lab.draw(lab.fit(POINTS), DrawContext(layers=frozenset({Layers.BEST})))
    (curve,) = report.figures["canvas"].marks
    assert set(curve.positions[:, 1]) <= set(POINTS.xy[:, 1])
    assert [(each.key, each.value) for each in report.readouts if each.shown] == [("sse", 0)]


def test_it_predicts_a_new_input_and_plots_its_residuals():
    lab = Neighbours(k=2)
    fit = lab.fit(Points.of([[0, 1], [1, 3], [5, 9]]))
    context = DrawContext(layers=frozenset({Layers.PROBE}), panels=lab.default_panels, probe=(4, 0))
    figures = lab.draw(fit, context).figures
    assert [mark.text for mark in figures["canvas"].marks] == ["f(4) = 6"]
    assert lab.json_at(fit, np.array([[4, 0]]))["at"] == [6]
    assert figures["errors"].marks[0].positions.tolist() == [[0, -1], [1, 1], [5, 3]]


def test_without_points_it_offers_an_example():
    lab = Neighbours()
    report = lab.draw(lab.fit(Points()), DrawContext())
    assert (report.status, report.offer) == ("no-points", EXAMPLE_OFFER)


def test_its_script_gives_its_predictions():
    fit = Neighbours().fit(POINTS)
    exec(python_script(fit), script := {})
    assert script["predicted"] == approx(fit.predict(POINTS.xy[:, 0]))
