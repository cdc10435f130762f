"""The numbers that every classifier shows."""

from collections.abc import Iterator

from explorer.core import formatting
from explorer.core.draw_context import DrawContext
from explorer.core.report import Readout
from explorer.labs.classification.canvas import read_probe
from explorer.labs.classification.fit import AnyClassifierFit
from explorer.labs.classification.roc import measure_readouts
from explorer.labs.classification.which_model import suggested_model
from explorer.labs.common.names import Layers, Panels
from explorer.labs.common.readouts import readout
from explorer.maths.log_loss import log_loss, sigmoid
from explorer.maths.margin_loss import hinge_loss


def classifier_readouts(fit: AnyClassifierFit, context: DrawContext) -> Iterator[Readout]:
    yield from _problem_readouts(fit, context)
    yield from _accuracy_readouts(fit, context)
    yield from measure_readouts(fit, context)
    yield from _probe_readouts(fit, context)
    if Layers.READING in context:
        yield from _curve_readouts(fit.lab.reading, context)
    yield readout("rule", "Try", suggested_model(fit), shown=False)


def _problem_readouts(fit: AnyClassifierFit, context: DrawContext) -> Iterator[Readout]:
    shown = Layers.BEST in context
    kind = "binary" if fit.is_binary else f"{len(fit.classes)}-class"
    yield readout("problem", "Problem", f"{kind} classification", shown=False)
    yield readout("classifiers", "Classifiers", len(fit.models), shown=shown and not fit.is_binary)
    names = ", ".join(fit.names_of(fit.classes_without_boundary))
    yield readout("no_boundary", "No boundary for", names, shown=shown and bool(names))
    yield readout("points", "Training points", len(fit.training), shown=False)
    yield readout("test_points", "Test points", len(fit.points.testing), shown=False)


def _accuracy_readouts(fit: AnyClassifierFit, context: DrawContext) -> Iterator[Readout]:
    shown = Layers.BEST in context
    if len(fit.training):  # weights that are set by hand need no points
        errors_shown = shown and Layers.ERRORS in context
        yield readout("errors", "Misclassified", fit.error_count, "hinge", shown=errors_shown)
        yield _percentage("accuracy", "Training accuracy", fit.accuracy, shown=shown)
    test_accuracy = fit.test_accuracy
    if test_accuracy is not None:
        yield _percentage("test_accuracy", "Test accuracy", test_accuracy, shown=shown)


def _percentage(key: str, label: str, share: float, *, shown: bool) -> Readout:
    return readout(key, label, share, shown=shown, text=formatting.percent(share))


def _probe_readouts(fit: AnyClassifierFit, context: DrawContext) -> Iterator[Readout]:
    shown = Layers.BEST in context and Layers.PROBE in context
    class_name, score = read_probe(fit, context)
    yield readout("probe_class", "Predicted class", class_name, "probe", shown=shown)
    yield readout("probe", "Score of the input", score, "probe", shown=shown)
    if fit.lab.gives_probability:
        name = fit.positive_name if fit.shows_one_model else class_name
        yield readout("probability", f"Probability of {name}", sigmoid(score), "probe", shown=shown)


def _curve_readouts(score: float, context: DrawContext) -> Iterator[Readout]:
    """The curves at the reader's score, for a point of the positive class."""
    suffix = f" at score {formatting.number(score)}"
    shown = Panels.SIGMOID in context
    yield readout("sigmoid", "Sigmoid" + suffix, sigmoid(score), "logloss", shown=shown)
    shown = Panels.LOSSES in context
    yield readout("log_loss", "Log-loss" + suffix, log_loss(score), "logloss", shown=shown)
    yield readout("hinge_loss", "Hinge loss" + suffix, hinge_loss(score), "hinge", shown=shown)
