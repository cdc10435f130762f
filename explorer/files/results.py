"""A fit for use elsewhere: as JSON, as a table, or as a Python script."""

import math
from typing import Any

import numpy as np

from explorer.core.draw_context import DrawContext
from explorer.core.errors import InputError
from explorer.core.points import Points
from explorer.files.tables import write_csv
from explorer.labs.fit import Fit, has_model
from explorer.maths.numerics.overflow import RangeError


def answer(fit: Fit, context: DrawContext, skipped: int = 0) -> dict[str, Any]:
    """Strict JSON: a number that is not finite becomes null."""
    found = {"status": fit.verdict.status, "n": len(fit.points.training), "skipped": skipped}
    if fit.verdict.message:
        found["message"] = fit.verdict.message
    if has_model(fit):
        try:
            with np.errstate(all="ignore"):
                found |= fit.lab.json_result(fit)
                found["readouts"] = {
                    each.key: each.value for each in fit.lab.readouts(fit, context)
                }
        except RangeError as error:
            found |= {"status": "out-of-range", "message": str(error)}
    return _plain(found)


def _plain(value: Any) -> Any:
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist() if np.isfinite(value).all() else _plain(value.tolist())
    if isinstance(value, dict):
        return {key: _plain(entry) for key, entry in value.items()}
    if isinstance(value, list):
        return [_plain(entry) for entry in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value


def _table(points: Points, extra: dict[str, Any]) -> bytes:
    named = [
        (points.x_name or "x", points.xy[:, 0]),
        (points.y_name or "y", points.xy[:, 1]),
        ("class", [points.class_names[index] for index in points.classes.tolist()]),
        (points.value_name or "value", points.values),
        ("set", np.where(points.test, "test", "training").tolist()),
        *extra.items(),
    ]
    columns: dict[str, Any] = {}
    for name, column in named:
        unique_name = name
        while unique_name in columns:
            unique_name += " (2)"
        columns[unique_name] = column
    return write_csv(columns)


def _require_model(fit: Fit) -> None:
    if not has_model(fit):
        raise InputError(f"There is no fit to export. {fit.verdict.message}")


def points_csv(points: Points) -> bytes:
    return _table(points, {})


def predictions_csv(fit: Fit) -> bytes:
    _require_model(fit)
    return _table(fit.points, fit.lab.predictions(fit))


def iterates_csv(fit: Fit) -> bytes:
    _require_model(fit)
    return write_csv(fit.lab.iterates(fit))


def python_script(fit: Fit) -> bytes:
    """Users' text enters it only as escaped string literals."""
    _require_model(fit)
    training = fit.points.training
    rows = np.column_stack([training.xy, training.classes, training.values]).tolist()
    return (
        "import numpy as np\n\n"
        f"columns = {[training.x_name or 'x', training.y_name or 'y']!a}\n"
        f"class_names = {list(training.class_names)!a}\n"
        "# The training points: x, y, class, value\n"
        "points = np.array([\n" + "".join(f"    {row},\n" for row in rows) + "]).reshape(-1, 4)\n"
        "xy, classes, values = points[:, :2], points[:, 2].astype(int), points[:, 3]\n\n"
        + fit.lab.script(fit)
    ).encode()
