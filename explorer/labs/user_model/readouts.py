"""The scores of a user's model, under the keys that the other labs use."""

from collections.abc import Iterator

import numpy as np

from explorer.core import formatting
from explorer.core.draw_context import DrawContext
from explorer.core.report import Readout
from explorer.labs.common.inputs import targets_of
from explorer.labs.common.names import Layers
from explorer.labs.common.readouts import readout
from explorer.labs.user_model.canvas import probe_prediction
from explorer.labs.user_model.fit import UserFit


def user_readouts(fit: UserFit, context: DrawContext) -> Iterator[Readout]:
    predicts = fit.model.predicts
    scores = _class_scores if predicts == "class" else _regression_scores
    yield from scores(targets_of(fit.training, predicts), fit.predicted, "training")
    if len(fit.points.testing):
        yield from scores(targets_of(fit.points.testing, predicts), fit.test_predicted, "test")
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


def _regression_scores(actual: np.ndarray, predicted: np.ndarray, part: str) -> Iterator[Readout]:
    sse = np.square(actual - predicted).sum()
    spread = np.square(actual - actual.mean()).sum()
    title = part.title()
    meaning = f"The sum of the {part} points’ squared residuals."
    yield readout(_key("sse", part), f"{title} Σr²", sse, "residual", shown=False, help=meaning)
    meaning = f"The root of the mean squared residual, over the {part} points."
    yield readout(_key("rmse", part), f"{title} RMSE", np.sqrt(sse / len(actual)), help=meaning)
    if spread:
        meaning = f"The share of the {part} points’ spread about their mean that the fit explains."
        yield readout(_key("r2", part), f"{title} R²", 1 - sse / spread, help=meaning)


def _key(score: str, part: str) -> str:
    return f"test_{score}" if part == "test" else score
