"""`fit-explorer curve`: training and validation scores over a setting, or over n."""

import argparse
import json
import math
from collections.abc import Sequence
from typing import Any

from explorer.cli.fit import read_input
from explorer.cli.fit_options import lab_settings, parse_arguments
from explorer.core import formatting
from explorer.core.errors import InputError
from explorer.core.formatting import flag
from explorer.core.report import ControlHint
from explorer.core.settings import Number
from explorer.document.scene import Scene
from explorer.labs.base import Lab
from explorer.labs.fit import has_model
from explorer.labs.validation.cross_validation import (
    SIZE,
    CrossValidation,
    Sweep,
    cross_validate,
    describe,
)
from explorer.labs.validation.values import (
    MIN_SIZE,
    sizes_to_try,
    sweepable_settings,
    values_to_try,
)

_DESCRIPTION = "Cross-validate a lab over a setting's values, or over the number of points."
_MAX_VALUES = 200
_COLUMN_WIDTH = 14


def run(arguments: list[str]) -> int:
    """Returns the exit code: 0 if any value could be cross-validated, and otherwise 1."""
    options = parse_arguments(arguments, "curve", _DESCRIPTION, _add_curve_options)
    scene = read_input(options).scene.with_settings(lab_settings(options))
    name = options.over.replace("-", "_")
    sweep = _sweep(scene, name, options.values)
    result = cross_validate(sweep)
    if options.json:
        print(json.dumps(_answer(result, name), allow_nan=False))
    else:
        _print_table(result, name)
    return 1 if result.best is None else 0


def _add_curve_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("curve")
    group.add_argument(
        "--over",
        required=True,
        metavar="SETTING|size",
        help="a numeric setting for a validation curve, or size for a learning curve",
    )
    group.add_argument("--values", metavar="A,B,…", help="in place of those that the window tries")


def _sweep(scene: Scene, name: str, typed_values: str | None) -> Sweep:
    points = scene.points.training
    if name != SIZE:
        setting = _swept_setting(scene, name)
        scene = scene.with_settings(setting.implies)
    lab = scene.lab.for_ghost()
    if obstacle := Sweep(lab, points).obstacle:
        raise InputError(obstacle)
    if name == SIZE:
        setting = Number(SIZE, MIN_SIZE, "", low=MIN_SIZE, high=len(points), whole=True)
        hint = ControlHint()
    else:
        hint = _hint_for(setting, lab, scene)
    if typed_values is not None:
        values = _parse_values(typed_values, setting)
    elif name == SIZE:
        values = sizes_to_try(len(points))
    else:
        values = values_to_try(lab, name, hint)
    return Sweep(lab, points, {name: values})


def _hint_for(setting: Number[Any], lab: Lab[Any], scene: Scene) -> ControlHint:
    """What the points say of the setting's range. It refuses a curve that could only be flat."""
    fit = lab.fit(scene.points.training)
    if fit.verdict.status == "too-many-points":
        raise InputError(fit.verdict.message)
    hints = lab.hints(fit, scene.draw_context()) if has_model(fit) else {}
    if not setting.when(lab) or (setting.needs_hint and setting.name not in hints):
        raise InputError(f"{flag(setting.name)} has no effect on this model of these points.")
    return hints.get(setting.name, ControlHint())


def _swept_setting(scene: Scene, name: str) -> Number[Any]:
    settings = sweepable_settings(type(scene.lab))
    if name not in settings:
        raise InputError(f"--over must be one of {', '.join([*settings, SIZE])}, not {name!r:.60}.")
    return settings[name]


def _parse_values(text: str, setting: Number[Any]) -> list[float]:
    values = [setting.checked(entry, typed=True) for entry in text.split(",")]
    if None in values:
        raise InputError("--values takes numbers, and not auto.")
    if len(values) > _MAX_VALUES:
        raise InputError(f"--values takes at most {_MAX_VALUES} numbers.")
    return values


def _answer(result: CrossValidation, name: str) -> dict[str, Any]:
    def with_nulls(scores: Sequence[float]) -> list[float | None]:
        return [None if math.isnan(score) else score for score in scores]

    best = result.best
    return {
        "lab": result.sweep.lab.name,
        "status": "error" if best is None else "ok",
        "over": name,
        "score": result.metric.name.lower(),
        "n": len(result.sweep.points),
        "values": result.sweep.axes[name],
        "training": with_nulls(result.training.tolist()),
        "validation": with_nulls(result.validation.tolist()),
        "best": None if best is None else result.values_at(best)[name],
    }


def _print_table(result: CrossValidation, name: str) -> None:
    def print_row(*cells: str) -> None:
        print("".join(f"{cell:<{_COLUMN_WIDTH}}" for cell in cells).rstrip())

    text = result.metric.text
    best = result.best
    print(f"Scores are {result.metric.name}. Validation is {describe(result.sweep)}.")
    print_row(name, "training", "validation")
    for index, value in enumerate(result.sweep.axes[name]):
        scores = text(result.training[index]), text(result.validation[index])
        print_row(formatting.number(value), *scores, "best" if (index,) == best else "")
    if best is None:
        print("The model could not be fitted at any of these values.")
