"""A fit for use elsewhere: as JSON, as a table, or as a Python script."""

import math
from collections.abc import Iterable
from typing import Any

import numpy as np

from explorer.core.draw_context import DrawContext
from explorer.core.errors import InputError
from explorer.core.points import Points
from explorer.files.script import script_for
from explorer.labs.base import Columns
from explorer.labs.fit import Fit, has_model
from explorer.maths.numerics.arrays import Floats
from explorer.maths.numerics.overflow import RangeError, finite


def answer(fit: Fit, context: DrawContext, skipped: int = 0) -> dict[str, Any]:
    """What `fit --json` prints. `skipped` counts the table's rows that were left out."""
    result: dict[str, Any] = {
        "status": fit.verdict.status,
        "n": len(fit.points.training),
        "n_test": len(fit.points.testing),
        "skipped": skipped,
    }
    if fit.verdict.message:
        result["message"] = fit.verdict.message
    if has_model(fit):
        try:
            with np.errstate(all="ignore"):
                result |= fit.lab.json_result(fit)
                readouts = fit.lab.readouts(fit.lab.at_playhead(fit, context), context)
                result["readouts"] = {readout.key: readout.value for readout in readouts}
        except RangeError as error:
            result |= {"status": "out-of-range", "message": str(error)}
    return _strict_json(result)


def predictions_at(fit: Fit, inputs: Floats) -> dict[str, Any]:
    """The keys that `fit --at` adds, for inputs of shape (m, 1) or (m, 2)."""
    if not len(inputs) or not has_model(fit):
        return {}
    xy = np.zeros((len(inputs), 2))
    xy[:, : inputs.shape[1]] = inputs
    try:
        with np.errstate(all="ignore"):
            predictions = fit.lab.json_at(fit, xy)
            if fit.lab.predicts != "class":
                finite(np.asarray(predictions["at"]))
    except RangeError:
        raise InputError("An input of --at is too far from the points to predict.") from None
    return _strict_json(predictions)


def _strict_json(value: Any) -> Any:
    """The value in Python's own types, with None for each number that is not finite."""
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist() if np.isfinite(value).all() else _strict_json(value.tolist())
    if isinstance(value, dict):
        return {key: _strict_json(entry) for key, entry in value.items()}
    if isinstance(value, list):
        return [_strict_json(entry) for entry in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value


def _require_model(fit: Fit) -> None:
    if not has_model(fit):
        raise InputError(f"There is no fit to export. {fit.verdict.message}")


def points_csv(points: Points, extra_columns: Iterable[tuple[str, Any]] = ()) -> bytes:
    """x, y, the class, the value and the set: the reader knows an export by this order."""
    named_columns = [
        (points.x_name or "x", points.xy[:, 0]),
        (points.y_name or "y", points.xy[:, 1]),
        ("class", [points.class_names[index] for index in points.classes.tolist()]),
        (points.value_name or "value", points.values),
        ("set", np.where(points.test, "test", "training").tolist()),
        *extra_columns,
    ]
    if points.one_feature:  # read back, the height would be a feature that gives the class away
        x, _, (_, class_names), _, *others = named_columns
        named_columns = [x, (points.y_name or "class", class_names), *others]
    columns: dict[str, Any] = {}
    for name, column in named_columns:
        unique_name = name
        while unique_name in columns:
            unique_name += " (2)"
        columns[unique_name] = column
    return _as_csv(columns)


def predictions_csv(fit: Fit) -> bytes:
    """The points, followed by what the fit says of each."""
    _require_model(fit)
    return points_csv(fit.points, fit.lab.predictions(fit).items())


def iterates_csv(fit: Fit) -> bytes:
    """A row for each step of a descent."""
    _require_model(fit)
    return _as_csv(fit.lab.iterates(fit))


def python_script(fit: Fit) -> bytes:
    """A script that repeats the fit."""
    _require_model(fit)
    return script_for(fit).encode()


def _as_csv(columns: Columns) -> bytes:
    from explorer.files.tables import write_csv  # it would slow every start

    return write_csv(columns)
