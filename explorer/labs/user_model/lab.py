"""The lab of a user's model. Its class is made for that model, with a setting per parameter."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from explorer.core import formatting
from explorer.core.draw_context import DrawContext
from explorer.core.figures import Figure
from explorer.core.points import Points, Target
from explorer.core.report import ControlHint, Offer, Readout, Report, Verdict
from explorer.core.settings import Toggle
from explorer.labs.base import Columns, Layer, Panel
from explorer.labs.classification.panels import confusion_matrix
from explorer.labs.common.inputs import inputs_of, targets_of
from explorer.labs.common.marks import PROBE_LAYER
from explorer.labs.common.names import Layers, Panels
from explorer.labs.common.readouts import readout
from explorer.labs.common.settings import EXAMPLE_OFFER
from explorer.labs.fit import CannotFit, Fit, FitContext, NoModel
from explorer.labs.user_model.canvas import canvas_figure
from explorer.labs.user_model.controls import PREFIX, setting_for
from explorer.labs.user_model.fit import UserFit, class_labels
from explorer.labs.user_model.model import ModelError, Printed, UserModel, users_code
from explorer.labs.user_model.readouts import user_readouts
from explorer.labs.user_model.script import user_script
from explorer.labs.validation.curves import CURVE_PANELS
from explorer.labs.validation.lab import ValidatedLab
from explorer.samples import generate

OUTPUT = "model_output"  # the key of the hidden readout with its prints and its traceback

_MAX_TITLE_LENGTH = 24
_LAYERS: dict[Target, dict[Layers, Layer]] = {
    "class": {
        Layers.BEST: Layer("Decision boundary", "Where the prediction changes class.", on=True),
        Layers.SHADING: Layer("Shading", "The predicted class.", on=True),
        Layers.ERRORS: Layer("Misclassified", "Boxes the points that get the wrong class."),
        Layers.PROBE: PROBE_LAYER,
    },
    "height": {
        Layers.BEST: Layer("Prediction", "What the model predicts at each x.", on=True),
        Layers.RESIDUALS: Layer("Residuals", "From each training point to its prediction."),
        Layers.PROBE: PROBE_LAYER,
    },
    "value": {
        Layers.BEST: Layer("Contours", "Lines along which the prediction is the same.", on=True),
        Layers.SHADING: Layer("Shading", "The prediction, in the points’ own colours.", on=True),
        Layers.PROBE: PROBE_LAYER,
    },
}
_CLASSIFIER_PANELS = {Panels.CONFUSION: Panel("Confusion matrix", confusion_matrix), **CURVE_PANELS}


class _FailedFit(NoModel):
    """Its verdict has one line of the error."""

    details: str = ""


class UserLab(ValidatedLab[UserFit]):
    name = "model"
    help = "Your own model, fitted afresh to every edit."
    user_model: ClassVar[UserModel]

    running = Toggle("Run the model", True, "Untick it to edit without waiting for a slow model.")

    def __reduce__(self) -> tuple[Any, ...]:
        return _restored, (self.user_model, self.chosen)

    @property
    def predicts(self) -> Target:
        return self.user_model.predicts

    @property
    def parameters(self) -> dict[str, Any]:
        """The controls' values, by the model's own names."""
        return {each.name: getattr(self, PREFIX + each.name) for each in self.user_model.parameters}

    @property
    def changes(self) -> dict[str, Any]:
        """The parameters that differ from those of the user's object."""
        own = {each.name: each.value for each in self.user_model.parameters}
        return {name: value for name, value in self.parameters.items() if value != own[name]}

    def solve(self, points: Points, context: FitContext[UserFit]) -> UserFit:
        model = self.user_model
        training = points.training
        self._require_work(training)
        targets = targets_of(training, self.predicts).copy()
        if self.predicts == "class":
            targets = class_labels(points.class_names, model.labels)[targets]
        printed = Printed()
        with users_code(f"Loading {model.name}", printed):
            instance = model.new_instance(self.changes)
        with users_code(f"{model.name}.fit", printed):
            instance.fit(inputs_of(training, self.predicts), targets)
        fit = UserFit(
            lab=self,
            points=points,
            model=model,
            instance=instance,
            printed=printed,
            dragging=context.dragging,
        )
        if self.predicts != "class" and not np.isfinite(fit.all_predicted).all():
            raise ModelError(f"{model.name}.predict returned NaN or infinity for some points.")
        _ = fit.all_predicted  # a failure comes now, and not in the middle of an export
        return fit

    def _require_work(self, training: Points) -> None:
        if not self.running:
            offer = Offer("Run it again", {"running": True})
            raise CannotFit("error", f"{self.user_model.name} is stopped.", offer)
        if self.predicts == "class" and len(np.unique(training.classes)) < 2:
            raise CannotFit("needs-two-classes", "A boundary needs two classes.", EXAMPLE_OFFER)
        if not len(training):
            raise CannotFit("no-points", "Click to add a point.", EXAMPLE_OFFER)

    def fit(self, points: Points, previous: Fit | None = None, **options: Any) -> UserFit | NoModel:
        try:
            return super().fit(points, previous, **options)
        except ModelError as error:
            failed = _FailedFit(lab=self, points=points, verdict=Verdict("error", str(error)))
            failed.details = error.details
            return failed

    def draw(self, fit: UserFit | NoModel, context: DrawContext) -> Report:
        try:
            report = super().draw(fit, context)
        except ModelError as error:
            report = self._empty_report(Verdict("error", str(error)), context)
            output = error.details
        else:
            output = fit.printed.text if isinstance(fit, UserFit) else getattr(fit, "details", "")
        if not output:
            return report
        hidden = readout(OUTPUT, "Output", output, shown=False, help="What the model printed.")
        return replace(report, readouts=[*report.readouts, hidden])

    def canvas(self, fit: UserFit, context: DrawContext) -> Figure:
        return canvas_figure(fit, context)

    def readouts(self, fit: UserFit, context: DrawContext) -> Iterator[Readout]:
        return user_readouts(fit, context)

    def hints(self, fit: UserFit, context: DrawContext) -> dict[str, ControlHint]:
        """How deep a tree or a forest without a limit has grown."""
        if "max_depth" not in self.parameters:
            return {}
        with users_code(f"{self.user_model.name}.get_depth", fit.printed):
            trees = getattr(fit.instance, "estimators_", [fit.instance])
            depths = [int(tree.get_depth()) for tree in trees if hasattr(tree, "get_depth")]
        return {PREFIX + "max_depth": ControlHint([max(depths)])} if depths else {}

    def json_result(self, fit: UserFit) -> dict[str, Any]:
        return {}  # the command line never has a user's model

    def predictions(self, fit: UserFit) -> Columns:
        predicted = fit.all_predicted
        return {"predicted": fit.names_of(predicted) if self.predicts == "class" else predicted}

    def predicted(self, fit: UserFit) -> NDArray[Any]:
        return fit.all_predicted

    def script(self, fit: UserFit) -> str:
        return user_script(fit, self.changes)

    def example(self) -> Points:
        return generate("moons" if self.predicts == "class" else "curve", size=40)

    @property
    def formula(self) -> tuple[str, ...]:
        return ()

    @property
    def summary(self) -> str:
        shown = [f"{name} = {_value_text(value)}" for name, value in self.changes.items()]
        return ", ".join(shown) or self.user_model.name


def _value_text(value: float | bool | None) -> str:
    return formatting.number(value) if isinstance(value, float) else str(value)


@cache
def lab_class_for(model: UserModel) -> type[UserLab]:
    attributes: dict[str, Any] = {
        PREFIX + each.name: setting_for(each) for each in model.parameters
    }
    attributes |= {
        "user_model": model,
        "title": model.name[:_MAX_TITLE_LENGTH],
        "main_settings": tuple(PREFIX + each.name for each in model.parameters if each.main),
        "layers": _LAYERS[model.predicts],
        "panels": _CLASSIFIER_PANELS if model.predicts == "class" else CURVE_PANELS,
    }
    return type("UserLab", (UserLab,), attributes)


def _restored(model: UserModel, chosen: dict[str, Any]) -> UserLab:
    return lab_class_for(model)(**chosen)
