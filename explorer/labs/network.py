"""A small neural network, to compare with kernels and polynomial features."""

from collections.abc import Iterator
from functools import partial
from typing import Any, ClassVar

import numpy as np

from explorer.core.draw_context import DrawContext
from explorer.core.figures import Curve, Mark, join_lines
from explorer.core.points import Points
from explorer.core.report import Readout
from explorer.core.settings import Number
from explorer.labs.base import Layer, Panel
from explorer.labs.classification import panels
from explorer.labs.classification.advice import can_lower, can_raise
from explorer.labs.classification.fit import ClassifierFit
from explorer.labs.classification.lab import LAYERS, LOG_LOSS_FORMULA, PANELS, ClassifierLab
from explorer.labs.classification.scripts.network import network_script
from explorer.labs.common import marks
from explorer.labs.common.names import Layers, Panels
from explorer.labs.common.readouts import readout
from explorer.labs.common.settings import SEED
from explorer.maths.features import Scaling
from explorer.maths.network import fit_network


class Network(ClassifierLab):
    name = "network"
    title = "Network"
    help = "Let one hidden layer learn its own features."
    example_shape = "rings"
    hidden = Number("Hidden units", 6, "Each is a soft straight line.", low=1, high=16, whole=True)
    ridge = Number(
        "Ridge λ",
        0.03,
        "The price of large weights. The network always standardises its inputs.",
        low=0,
        high=1e6,
        slider=(1e-4, 100),
        log=True,
    )
    seed = SEED
    scale = False
    main_settings = ("hidden", "ridge", "seed", "focus", "reading", "advise_n", "advise_d")
    layers: ClassVar = LAYERS | {
        Layers.UNITS: Layer("Hidden units", "The line where each unit is 0.")
    }
    panels: ClassVar = {
        Panels.SIGMOID: Panel("Sigmoid", panels.probabilities, width_share=0.37),
        Panels.LOSSES: Panel("Losses", partial(panels.losses, own="logloss"), width_share=0.37),
    } | PANELS
    default_panels = (Panels.SIGMOID,)

    def trainer(self, training: Points, scaling: Scaling, sigma2: float) -> partial[Any]:
        return partial(fit_network, hidden=self.hidden, ridge=self.ridge, seed=self.seed)

    def simpler(self, fit: ClassifierFit) -> dict[str, bool]:
        return {"a larger λ": can_raise(self, "ridge"), "fewer units": can_lower(self, "hidden")}

    def richer(self, fit: ClassifierFit) -> dict[str, bool]:
        return {"more units": can_raise(self, "hidden"), "a smaller λ": can_lower(self, "ridge")}

    def extras(self, fit: ClassifierFit, context: DrawContext) -> Iterator[Mark]:
        if Layers.UNITS in context and fit.focus is not None:
            lines = [
                marks.line_through(
                    context.bounds, -bias * np.array([a, b]) / (a * a + b * b), np.array([-b, a])
                )
                for bias, a, b in fit.model.hidden_lines
            ]
            yield Curve(join_lines(lines), "muted", width=0.45, dashed=True, legend="hidden units")

    def readouts(self, fit: ClassifierFit, context: DrawContext) -> Iterator[Readout]:
        yield readout("parameters", "Weights", (4 * self.hidden + 1) * len(fit.models))
        if fit.focus is not None:
            yield readout(
                "a", "Σ log-loss", fit.model.loss, "logloss", shown=Layers.BEST in context
            )
        yield from super().readouts(fit, context)

    def script(self, fit: ClassifierFit) -> str:
        return network_script(fit)

    @property
    def formula(self) -> tuple[str, ...]:
        return (
            r"f(x) = c + \sum_j v_j \tanh(b_j + w_j^T x)",
            LOG_LOSS_FORMULA,
            r"\min \; {\color{logloss} A} + \frac{\lambda}{2} \|(w, v)\|^2",
        )

    @property
    def summary(self) -> str:
        return f"network, {self.hidden} units"
