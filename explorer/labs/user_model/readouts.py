"""The scores of a user's model, under the keys that the other labs use."""

from collections.abc import Iterator

import numpy as np

from explorer.core import formatting
from explorer.core.draw_context import DrawContext
from explorer.core.report import Readout
from explorer.labs.classification.glossary import READOUT_HELP
from explorer.labs.common.inputs import targets_of
from explorer.labs.common.names import Layers, Panels
from explorer.labs.common.readouts import readout
from explorer.labs.user_model.canvas import probe_prediction
from explorer.labs.user_model.fit import UserFit
from explorer.maths import metrics


def user_readouts(fit: UserFit, context: DrawContext) -> Iterator[Readout]:
    predicts = fit.model.predicts
    scores = _class_scores if predicts == "class" else _regression_scores
    yield from scores(targets_of(fit.training, predicts), fit.predicted, "training")
    if len(fit.points.testing):
        yield from scores(targets_of(fit.points.testing, predicts), fit.test_predicted, "test")
    if Panels.CONFUSION in context and len(fit.classes) == 2:
        yield from _precision_and_recall(fit)
    if Layers.PROBE in context:
        meaning = "What the model predicts for the test input."
        yield readout("probe", "Prediction", probe_prediction(fit, context), "probe", help=meaning)


def _class_scores(actual: np.ndarray, predicted: np.ndarray, part: str) -> Iterator[Readout]:
    accuracy = np.mean(actual == predicted)
    yield readout(
        _key("accuracy", part),
        f"{part.title()} accuracy",
        accuracy,
        text=formatting.percent(accuracy),
        help=f"The share of the {part} points that get their own class.",
    )


def _precision_and_recall(fit: UserFit) -> Iterator[Readout]:
    """On the points that the confusion matrix counts."""
    has_test = len(fit.points.testing) > 0
    part = "test" if has_test else "training"
    rows = fit.points.test == has_test
    positive = fit.classes[1]
    name = fit.points.class_names[positive]
    actual = fit.points.classes[rows] == positive
    predicted = fit.all_predicted[rows] == positive
    for score, measure in {"precision": metrics.precision, "recall": metrics.recall}.items():
        key = _key(score, part)
        share = measure(actual, predicted)
        if not np.isnan(share):
            label = f"{part.title()} {score} for {name}"
            yield readout(key, label, share, text=formatting.percent(share), help=READOUT_HELP[key])


def _regression_scores(actual: np.ndarray, predicted: np.ndarray, part: str) -> Iterator[Readout]:
    residuals = actual - predicted
    title = part.title()
    meaning = f"The sum of the {part} points’ squared residuals."
    sse = residuals @ residuals
    yield readout(_key("sse", part), f"{title} Σr²", sse, "residual", shown=False, help=meaning)
    meaning = f"The root of the mean squared residual, over the {part} points."
    yield readout(_key("rmse", part), f"{title} RMSE", metrics.rmse(residuals), help=meaning)
    r2 = metrics.r_squared(actual, residuals)
    if not np.isnan(r2):
        meaning = f"The share of the {part} points’ variance that the predictions explain."
        yield readout(_key("r2", part), f"{title} R²", r2, help=meaning)


def _key(score: str, part: str) -> str:
    return f"test_{score}" if part == "test" else score
