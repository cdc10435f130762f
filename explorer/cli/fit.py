"""`fit-explorer fit`: a lab's options are its settings."""

import argparse
import json
from dataclasses import fields, replace
from pathlib import Path
from typing import Any

from explorer.core import formatting
from explorer.core.errors import InputError
from explorer.core.report import Report
from explorer.core.settings import Toggle, Weights
from explorer.document.scene import Scene
from explorer.files import results, scenes, tables
from explorer.files.disk import read_file
from explorer.files.tables.options import CHOICES, flag
from explorer.labs import LABS
from explorer.labs.fit import Fit

_READING = {
    "sheet": "the sheet of a workbook, by name or number",
    "encoding": "the text encoding, such as cp1250",
    "delimiter": "the character between columns",
    "decimal": "the decimal mark",
    "dates": "the order of day and month",
    "header": "whether the first row names the columns",
    "points_in": "whether each row is a point, or each column",
}


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("fit-explorer fit", description="Fit without a window.")
    labs = parser.add_subparsers(dest="lab", required=True, metavar="LAB")
    for name, lab in LABS.items():
        own = labs.add_parser(name, help=lab.help, description=lab.help, allow_abbrev=False)
        own.add_argument("file", type=Path, help="a table or a scene")
        own.add_argument("--json", action="store_true", help="print one JSON object")
        table = own.add_argument_group("table")
        for column in ("x", "y", "label"):
            table.add_argument(
                f"--{column}", metavar="COLUMN", help="by header, or by number from 1"
            )
        for option, help_ in _READING.items():
            table.add_argument(flag(option), help=help_, choices=CHOICES.get(option))
        group = own.add_argument_group("settings")
        for key, setting in lab.settings().items():
            help_ = setting.help.replace("%", "%%")
            if isinstance(setting, Toggle):
                group.add_argument(flag(key), action=argparse.BooleanOptionalAction, help=help_)
            else:
                group.add_argument(flag(key), help=f"{help_} Takes {setting.allowed}.")
    return parser


def _with_negative_values_attached(words: list[str]) -> list[str]:
    """argparse would take the value in `--start -1,2` for an option."""
    joined: list[str] = []
    for word in words:
        if (
            joined
            and joined[-1].startswith("--")
            and word[:1] == "-"
            and word[1:2] in set(".0123456789")
        ):
            joined[-1] += "=" + word
        else:
            joined.append(word)
    return joined


def _scene(options: Any) -> tuple[Scene, int, dict[str, str | None]]:
    """The scene to fit, how many rows were left out, and the names of the columns used."""
    data = read_file(options.file)
    columns = tables.Columns(options.x, options.y, options.label)
    if scenes.is_scene(data):
        if columns != tables.Columns():
            raise InputError("A scene has no columns to choose: leave out --x, --y and --label.")
        scene = replace(scenes.decode(data).scene, lab_name=options.lab)
        points = scene.points
        label = points.value_name if scene.lab.predicts == "value" else ""
        return (
            scene,
            0,
            {"x": points.x_name or None, "y": points.y_name or None, "label": label or None},
        )
    scene = Scene(lab_name=options.lab)
    reading = tables.ReadOptions(
        **{f.name: getattr(options, f.name) for f in fields(tables.ReadOptions)}
    )
    classifies = scene.lab.predicts == "class"
    table = tables.read_table(data, reading)
    imported = tables.table_points(table, columns, "class" if classifies else "value")
    if not classifies and imported.label_kind:
        scene = scene.with_settings({"target": "value"})
    names = {
        role: None if column is None else table.names[column] or str(column + 1)
        for role, column in zip(("x", "y", "label"), imported.columns, strict=True)
    }
    return scene.with_points(imported.points), imported.skipped, names


def _print_summary(fit: Fit, report: Report, skipped: int, columns: dict[str, str | None]) -> None:
    training = fit.points.training
    rows = [("Status", fit.verdict.status)]
    rows += [(f"Column for {role}", name) for role, name in columns.items() if name]
    classes = sorted(set(training.classes.tolist()))
    if fit.lab.predicts == "class" and len(classes) == 2:
        rows.append(("Positive class", training.class_names[classes[1]]))
    rows.append(("Points", f"{len(training):,}"))
    if skipped:
        rows.append(("Rows left out", f"{skipped:,}"))
    for entry in report.readouts:
        if entry.shown:  # a terminal has room for the whole of a long formula
            rows.append((entry.label, entry.value if isinstance(entry.value, str) else entry.text))
    for label, text in rows:
        print(f"{label:<24}{text}")
    if fit.verdict.message:
        print(fit.verdict.message)


def _settings(options: Any) -> dict[str, Any]:
    given: dict[str, Any] = {}
    implied: dict[str, Any] = {}
    for name, setting in LABS[options.lab].settings().items():
        if (value := getattr(options, name)) is not None:
            given[name] = setting.checked(value, typed=isinstance(value, str))
            implied.update(setting.implies)
    return implied | given


def run(words: list[str]) -> int:
    options = _parser().parse_args(_with_negative_values_attached(words))
    settings = _settings(options)
    scene, skipped, columns = _scene(options)
    scene = scene.with_settings(settings)
    # Rival methods are left out, and so are the layers that need them.
    scene = replace(scene, labs={**scene.labs, scene.lab_name: scene.lab.for_ghost()})
    fit = scene.lab.fit(scene.points)
    context = scene.draw_context()
    if fit.verdict.status == "too-many-points":
        raise InputError(fit.verdict.message)
    report = fit.lab.draw(fit, replace(context, panels=(), pixels=(40, 40)))
    for name in settings.keys() & report.hints.keys():
        needed = len(report.hints[name].values)
        if isinstance(scene.lab.settings()[name], Weights) and len(settings[name]) != needed:
            raise InputError(
                f"--{name} needs {formatting.count(needed, 'number')}, one for each weight."
            )
    if options.json:
        answer = results.answer(fit, context, skipped) | {"columns": columns}
        print(json.dumps(answer, allow_nan=False))
    else:
        _print_summary(fit, report, skipped, columns)
    return 0 if fit.verdict.status == "ok" else 1
