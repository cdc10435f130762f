"""The network lab: one hidden layer of tanh or ReLU units, and a logistic output."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import ClassVar

from explorer.core import formatting
from explorer.core.draw_context import DrawContext
from explorer.core.figures import Figure, Mark
from explorer.core.report import Readout
from explorer.core.settings import Choice, Number
from explorer.labs.base import Layer, Panel
from explorer.labs.classification.advice import can_lower, can_raise
from explorer.labs.classification.fit import TrainingSet
from explorer.labs.classification.glossary import READOUT_HELP
from explorer.labs.classification.lab import LAYERS, PANELS
from explorer.labs.classification.losses import LOG_LOSS
from explorer.labs.classification.score_curves import losses_panel, sigmoid_panel
from explorer.labs.classification.threshold import probability_threshold
from explorer.labs.classification.training.lab import (
    TRAINING_LAYERS,
    TRAINING_PANELS,
    TRAINING_SETTINGS,
    TrainableLab,
)
from explorer.labs.classification.training.learner import Learner
from explorer.labs.classification.training.settings import LARGE_BATCH
from explorer.labs.common.names import Layers, Panels
from explorer.labs.common.readouts import readout
from explorer.labs.common.settings import SEED
from explorer.labs.network.diagram import network_diagram
from explorer.labs.network.learner import NetworkLearner, NetworkModel
from explorer.labs.network.script import is_repeatable, network_script, stored_script
from explorer.labs.network.units import NetworkLabFit, hovered_unit, unit_lines, with_unit_shown
from explorer.maths.network import NetworkFit, fit_network
from explorer.maths.numerics.arrays import Floats

_ACTIVATION_TITLES = {"tanh": "tanh", "relu": "ReLU"}
_ACTIVATION_FORMULAS = {"tanh": r"\tanh(b_j + w_j^T x)", "relu": r"\max(0, b_j + w_j^T x)"}


@dataclass(frozen=True)
class NetworkTrainer:
    hidden: int
    ridge: float
    seed: int
    activation: str
    width: int  # how many of the inputs are in use

    def train(
        self, inputs: Floats, signs: Floats, start: NetworkModel | None, seconds: float
    ) -> NetworkFit:
        return fit_network(
            inputs,
            signs,
            self.hidden,
            self.ridge,
            self.seed,
            start=start if isinstance(start, NetworkFit) else None,
            activation=self.activation,
            used=self.width,
            seconds=seconds,
        )


class Network(TrainableLab["Network", NetworkModel]):
    name = "network"
    title = "Network"
    help = "Let one hidden layer learn its own features."
    gives_probability = True
    example_shape = "rings"

    hidden = Number(
        "Hidden units",
        6,
        "Each bends the score along one straight line.",
        low=1,
        high=16,
        whole=True,
    )
    activation = Choice(
        "Activation",
        "tanh",
        "A tanh unit is a soft step from −1 to 1. A ReLU unit is 0 on one side, "
        "and a ramp on the other.",
        options=_ACTIVATION_TITLES,
    )
    ridge = Number(
        "Regularisation λ",
        0.03,
        "The price of large weights. The network always standardises its inputs.",
        low=0,
        high=1e6,
        slider=(1e-4, 100),
        log=True,
    )
    seed = SEED
    scale = False  # not a setting here, since the model does its own scaling
    threshold = probability_threshold()
    main_settings = (
        "hidden",
        "activation",
        "ridge",
        "seed",
        *TRAINING_SETTINGS,
        "focus",
        "reading",
        "advise_n",
        "advise_d",
    )
    layers: ClassVar = {
        **LAYERS,
        Layers.UNITS: Layer("Hidden units", "The line where each unit steps or switches on."),
        **TRAINING_LAYERS,
    }
    panels: ClassVar = {
        Panels.DIAGRAM: Panel("Network", network_diagram),
        Panels.SIGMOID: sigmoid_panel(),
        Panels.LOSSES: losses_panel(LOG_LOSS),
        **TRAINING_PANELS,
        **PANELS,
    }
    readout_help: ClassVar = {
        **READOUT_HELP,
        "parameters": "How many weights and biases training sets, over all the classifiers.",
        "objective": "What training makes as small as it can, summed over the classifiers.",
        "a": "Summed over the training points: −log of the probability given to the true class.",
    }

    @property
    def default_panels(self) -> tuple[str, ...]:
        return (Panels.DIAGRAM, Panels.LOSS) if self.plays else (Panels.DIAGRAM,)

    @property
    def automatic_batch(self) -> int:
        return LARGE_BATCH

    def trainer(self, training_set: TrainingSet) -> NetworkTrainer:
        return NetworkTrainer(
            self.hidden, self.ridge, self.seed, self.activation, training_set.width
        )

    def learners(
        self, training_set: TrainingSet, signs: Sequence[Floats], held: Learner[NetworkModel] | None
    ) -> list[NetworkLearner]:
        inputs = training_set.inputs
        width = training_set.width
        return [
            NetworkLearner(inputs, each, self.hidden, self.ridge, self.seed, self.activation, width)
            for each in signs
        ]

    @property
    def unit_kind(self) -> str:
        return f"{_ACTIVATION_TITLES[self.activation]} unit"

    def overfitting_remedies(self, fit: NetworkLabFit) -> dict[str, bool]:
        return {
            "a larger λ": can_raise(self, "ridge"),
            "fewer units": can_lower(self, "hidden"),
        }

    def underfitting_remedies(self, fit: NetworkLabFit) -> dict[str, bool]:
        return {
            "more units": can_raise(self, "hidden"),
            "a smaller λ": can_lower(self, "ridge"),
        }

    def canvas(self, fit: NetworkLabFit, context: DrawContext) -> Figure:
        figure = super().canvas(fit, context)
        unit = hovered_unit(fit, context)
        return figure if unit is None else with_unit_shown(figure, fit, unit, context)

    def extra_marks(self, fit: NetworkLabFit, context: DrawContext) -> Iterator[Mark]:
        if Layers.UNITS in context:
            yield from unit_lines(fit, context)

    def extra_readouts(self, fit: NetworkLabFit, context: DrawContext) -> Iterator[Readout]:
        # Each unit has a bias, a weight for each input and one out. The output has a bias too.
        weights_per_model = (fit.width + 2) * self.hidden + 1
        yield readout("parameters", "Weights", weights_per_model * len(fit.models))
        objective = sum(model.objective for model in fit.models)
        yield readout("objective", "Loss + penalty", objective, shown=False)
        if fit.shows_one_model:
            shown = Layers.BEST in context and not self.plays  # a run shows its objective
            yield readout("a", "Log-loss", fit.model.loss, "logloss", shown=shown)

    def script(self, fit: NetworkLabFit) -> str:
        if fit.run and not is_repeatable(fit.run):
            return stored_script(fit)
        return super().script(fit)

    def exact_script(self, fit: NetworkLabFit) -> str:
        return network_script(fit)

    @property
    def model_formula(self) -> tuple[str, ...]:
        unit = _ACTIVATION_FORMULAS[self.activation]
        score = r"f(x) = c + \sum_j u_j "
        # The update rule needs a line of the sidebar.
        model = [score + unit] if self.plays else [f"h_j = {unit}", score + "h_j"]
        return (
            *model,
            LOG_LOSS.formula,
            r"\min \; {\color{logloss} \text{loss}} + \frac{\lambda}{2} \|(w, u)\|^2",
        )

    @property
    def model_summary(self) -> str:
        return f"network, {formatting.count(self.hidden, self.unit_kind)}"
