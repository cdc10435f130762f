"""`fit-explorer fit`: fit a table or a scene, and print the result as text or JSON."""

import argparse
import json
from collections.abc import Mapping, Sized
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from explorer.cli.fit_options import (
    add_at_option,
    inputs_to_predict,
    lab_settings,
    parse_arguments,
    read_options,
    with_test_share,
)
from explorer.core import formatting
from explorer.core.errors import InputError
from explorer.core.formatting import flag
from explorer.core.report import Report
from explorer.core.settings import Weights
from explorer.document.scene import Scene
from explorer.files import results, tables
from explorer.files.disk import read_file
from explorer.files.recognition import is_scene
from explorer.labs import LABS
from explorer.labs.common.readouts import coordinates_text
from explorer.labs.fit import Fit
from explorer.maths.numerics.arrays import Floats

_CANVAS_PIXELS = (40, 40)  # only the report's numbers are printed, so its picture can be tiny
_SCORE_KEYS = ("r2", "rmse", "precision", "recall", "auc")  # printed even if the window hides them


class _Input(NamedTuple):
    scene: Scene
    column_names: dict[str, str | None]  # for "x", "y" and "label"
    skipped: int = 0  # rows of the table that were left out


def run(arguments: list[str]) -> int:
    """Returns the exit code: 0 if the fit's status is "ok", and otherwise 1."""
    options = parse_arguments(arguments, add_own_options=add_at_option)
    settings = lab_settings(options)
    source = read_input(options)
    scene = source.scene.with_settings(settings)
    inputs = inputs_to_predict(scene, options)
    # Rival methods are left out, and so are the layers that need them.
    scene = replace(scene, labs={**scene.labs, scene.lab_name: scene.lab.for_ghost()})
    fit = scene.lab.fit(scene.points)
    if fit.verdict.status == "too-many-points":
        raise InputError(fit.verdict.message)
    context = scene.draw_context()
    report = fit.lab.draw(fit, replace(context, panels=(), pixels=_CANVAS_PIXELS))
    _check_weight_counts(settings, fit, report)
    if "threshold" in settings and report.hints and "threshold" not in report.hints:
        raise InputError("--threshold needs two classes. With more, the highest score wins.")
    predictions = results.predictions_at(fit, inputs)
    if options.json:
        answer = results.answer(fit, context, source.skipped) | {"columns": source.column_names}
        print(json.dumps(answer | predictions, allow_nan=False))
    else:
        _print_summary(source, fit, report, _prediction_rows(inputs, predictions))
    return 0 if fit.verdict.status == "ok" else 1


def read_input(options: argparse.Namespace) -> _Input:
    source = _read_file(options)
    return source._replace(scene=with_test_share(source.scene, options))


def _read_file(options: argparse.Namespace) -> _Input:
    data = read_file(options.file)
    columns = tables.Columns(options.x, options.y, options.label)
    if not is_scene(data):
        return _table_input(tables.read_table(data, read_options(options)), columns, options.lab)
    if columns != tables.Columns():
        raise InputError("A scene has no columns to choose: leave out --x, --y and --label.")
    from explorer.files.scenes import decode  # it would slow the fit of a table

    return _scene_input(replace(decode(data).scene, lab_name=options.lab))


def _scene_input(scene: Scene) -> _Input:
    points = scene.points
    label = points.value_name if scene.lab.predicts == "value" else ""
    names = {"x": points.x_name, "y": points.y_name, "label": label}
    if points.one_feature and scene.lab.predicts == "class":
        names |= {"y": "", "label": points.y_name}
    return _Input(scene, {role: name or None for role, name in names.items()})


def _table_input(table: tables.Table, columns: tables.Columns, lab_name: str) -> _Input:
    scene = Scene(lab_name=lab_name, labs={lab_name: LABS[lab_name]()})  # it imports no other
    is_classifier = scene.lab.predicts == "class"
    imported = tables.table_points(table, columns, "class" if is_classifier else "value")
    if imported.label_kind and not is_classifier:
        if "target" not in scene.lab.settings():
            raise InputError(f"The {lab_name} lab has no use for a label: leave out --label.")
        scene = scene.with_settings({"target": "value"})
    names = {
        role: None if column is None else table.names[column] or str(column + 1)
        for role, column in zip(("x", "y", "label"), imported.columns, strict=True)
    }
    if imported.points.one_feature:
        names["y"] = None
    return _Input(scene.with_points(imported.points), names, imported.skipped)


def _check_weight_counts(settings: Mapping[str, Sized], fit: Fit, report: Report) -> None:
    """An option such as --start needs a number per weight, and only the fit knows how many."""
    for name in settings.keys() & report.hints.keys():
        needed = len(report.hints[name].values)
        if isinstance(fit.lab.settings()[name], Weights) and len(settings[name]) != needed:
            numbers = formatting.count(needed, "number")
            raise InputError(f"{flag(name)} needs {numbers}, one for each weight.")


def _prediction_rows(inputs: Floats, predictions: Mapping[str, Any]) -> list[tuple[str, str]]:
    rows = []
    for index, predicted in enumerate(predictions.get("at", ())):
        text = predicted if isinstance(predicted, str) else formatting.number(predicted)
        for key, name in (("at_decision", "score"), ("at_probability", "probability")):
            if key in predictions:
                text += f"; {name} {formatting.vector(np.ravel(predictions[key][index]).tolist())}"
        rows.append((f"At {coordinates_text(inputs[index].tolist())}", text))
    return rows


def _print_summary(
    source: _Input, fit: Fit, report: Report, predictions: list[tuple[str, str]]
) -> None:
    training = fit.points.training
    rows: list[tuple[str, str]] = [("Status", fit.verdict.status)]
    rows += [(f"Column for {role}", name) for role, name in source.column_names.items() if name]
    classes = sorted(set(training.classes.tolist()))
    if fit.lab.predicts == "class" and len(classes) == 2:
        rows.append(("Positive class", training.class_names[classes[1]]))
    rows.append(("Points", f"{len(training):,}"))
    if len(fit.points.testing):
        rows.append(("Test points", f"{len(fit.points.testing):,}"))
    if source.skipped:
        rows.append(("Rows left out", f"{source.skipped:,}"))
    for readout in report.readouts:
        if readout.shown or readout.key.removeprefix("test_") in _SCORE_KEYS:
            # A terminal has room for the whole of a long formula, which `text` cuts short.
            text = readout.value if isinstance(readout.value, str) else readout.text
            rows.append((readout.label, text))
    for label, text in rows + predictions:
        print(f"{label:<23} {text}")
    if fit.verdict.message:
        print(fit.verdict.message)
