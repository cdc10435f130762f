"""A small neural network, to compare with kernels and polynomial features."""

from collections.abc import Iterator
from functools import partial
from typing import Any, ClassVar

import numpy as np

from explorer.figures import Curve, Mark, Readout, joined
from explorer.labs import marks
from explorer.labs.classify import panels
from explorer.labs.classify.advice import can_lower, can_raise
from explorer.labs.classify.fit import ClassFit
from explorer.labs.classify.lab import LAYERS, LOG_LOSS_FORMULA, PANELS, ClassifierLab
from explorer.labs.classify.scripts.network import network_script
from explorer.labs.lab import SEED, Layer, Panel, readout
from explorer.maths.features import Scaling
from explorer.maths.network import fit_network
from explorer.points import Points
from explorer.settings import Number
from explorer.view import Look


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
    front = ("hidden", "ridge", "seed", "focus", "reading", "advise_n", "advise_d")
    layers: ClassVar = LAYERS | {"units": Layer("Hidden units", "The line where each unit is 0.")}
    panels: ClassVar = {
        "sigmoid": Panel("Sigmoid", panels.probabilities, 0.37),
        "losses": Panel("Losses", partial(panels.losses, own="logloss"), 0.37),
    } | PANELS
    first_panels = ("sigmoid",)

    def trainer(self, training: Points, scaling: Scaling, sigma2: float) -> partial[Any]:
        return partial(fit_network, hidden=self.hidden, ridge=self.ridge, seed=self.seed)

    def simpler(self, fit: ClassFit) -> dict[str, bool]:
        return {"a larger λ": can_raise(self, "ridge"), "fewer units": can_lower(self, "hidden")}

    def richer(self, fit: ClassFit) -> dict[str, bool]:
        return {"more units": can_raise(self, "hidden"), "a smaller λ": can_lower(self, "ridge")}

    def extras(self, fit: ClassFit, look: Look) -> Iterator[Mark]:
        if "units" in look and fit.focus is not None:
            lines = [
                marks.line_across(
                    look.box, -bias * np.array([a, b]) / (a * a + b * b), np.array([-b, a])
                )
                for bias, a, b in fit.model.hidden_lines
            ]
            yield Curve(joined(lines), "muted", width=0.45, dashed=True, legend="hidden units")

    def readouts(self, fit: ClassFit, look: Look) -> Iterator[Readout]:
        yield readout("parameters", "Weights", (4 * self.hidden + 1) * len(fit.models))
        if fit.focus is not None:
            yield readout("a", "Σ log-loss", fit.model.loss, "logloss", "best" in look)
        yield from super().readouts(fit, look)

    def script(self, fit: ClassFit) -> str:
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
