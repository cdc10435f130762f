"""From a document to a file's bytes."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

from explorer.core import limits
from explorer.core.view import CANVAS
from explorer.document.comparison import Comparison
from explorer.document.document import Attempt, Document
from explorer.document.lesson import Step
from explorer.document.scene import Ghost, Scene
from explorer.files.disk import write_file
from explorer.files.scenes.ask_entries import response_entry
from explorer.files.scenes.built_in import with_built_in_labs
from explorer.files.scenes.json_layout import readable_json
from explorer.files.scenes.point_sets import PointSetWriter
from explorer.files.scenes.schema import (
    FORMAT,
    VERSION,
    ViewEntry,
    require_within_limits,
)
from explorer.files.scenes.step_entries import reveal_entry, step_entry
from explorer.files.scenes.table_entries import table_entry
from explorer.labs.base import Lab

_MAX_READABLE_BYTES = 20_000_000  # beside larger tables, rows of text might not fit in a file


def encode(document: Document) -> bytes:
    """Every setting is written, so the answers do not lean on any release's defaults."""
    is_large = document.points_held > limits.POINTS or document.bytes_held > _MAX_READABLE_BYTES
    point_sets = PointSetWriter(packed=is_large)
    file: dict[str, Any] = {"format": FORMAT, "version": VERSION}
    file |= _scene_entry(document.scene, None, point_sets)
    if lesson := document.lesson:
        steps = []
        previous = None
        for step in lesson.steps:
            steps.append(_step_entry(step, previous, point_sets))
            previous = step.scenes[-1]
        place = {"at": document.step_index, "reveals": document.reveals}
        entry = {"title": lesson.title, **place}
        if lesson.handed_out or document.student:
            entry |= {"handed_out": lesson.handed_out, "student": document.student}
        entry["steps"] = steps
        if document.attempts:
            entry["attempts"] = [
                {"step": index} | _attempt_entry(attempt, lesson.steps[index], point_sets)
                for index, attempt in sorted(document.attempts.items())
            ]
        file["lesson"] = entry
    if point_sets.tables:
        file["tables"] = [table_entry(table) for table in point_sets.tables]
    data = readable_json(file)
    require_within_limits(data)  # or it could not be opened again
    return data


def save(path: Path, document: Document) -> None:
    write_file(path, encode(document))


def _step_entry(step: Step, previous: Scene | None, point_sets: PointSetWriter) -> dict[str, Any]:
    entry = step_entry(step) | _scene_entry(step.scene, previous, point_sets)
    if reveal := step.reveal:
        entry["reveal"] = reveal_entry(reveal) | _scene_entry(reveal.scene, step.scene, point_sets)
    return entry


def _attempt_entry(attempt: Attempt, step: Step, point_sets: PointSetWriter) -> dict[str, Any]:
    entry = response_entry(attempt.response)
    if attempt.scene:
        entry["scene"] = _scene_entry(attempt.scene, step.scene, point_sets)
    if attempt.answer_scene:
        entry["answer_scene"] = _scene_entry(attempt.answer_scene, step.scenes[-1], point_sets)
    return entry


def _scene_entry(
    scene: Scene, previous: Scene | None, point_sets: PointSetWriter
) -> dict[str, Any]:
    """Settings, points, ghosts and comparisons are left out if the step before has the same."""
    scene = with_built_in_labs(scene)
    previous = with_built_in_labs(previous) if previous else None
    settings = {}
    for name, lab in scene.labs.items():
        if values := _settings_entry(lab, previous.labs[name] if previous else None):
            settings[name] = values
    entry: dict[str, Any] = {
        "lab": scene.lab_name,
        "settings": settings,
        "view": _view_entry(scene),
    }
    if previous is None or previous.points != scene.points:
        entry["points"] = point_sets.entry(scene.points)
    if previous is None or previous.ghosts != scene.ghosts:
        entry["ghosts"] = [_ghost_entry(ghost, point_sets) for ghost in scene.ghosts]
    if previous is None or previous.comparisons != scene.comparisons:
        entry["comparisons"] = {
            name: _comparison_entry(comparison) for name, comparison in scene.comparisons.items()
        }
    if previous is None or previous.ties or scene.ties:  # reading a setting's value unties it
        entry["ties"] = {
            lab_name: {name: asdict(tie) for name, tie in tied.items()}
            for lab_name, tied in scene.ties.items()
        }
    return entry


def _settings_entry(lab: Lab[Any], previous: Lab[Any] | None = None) -> dict[str, Any]:
    return {
        name: _value_entry(value)
        for name, value in lab.values.items()
        if previous is None or getattr(previous, name) != value
    }


def _value_entry(value: Any) -> Any:
    return "auto" if value is None else value


def _comparison_entry(comparison: Comparison) -> dict[str, Any]:
    return asdict(comparison) | {"others": [_value_entry(value) for value in comparison.others]}


def _view_entry(scene: Scene) -> dict[str, Any]:
    """Layers and panels that the user has not chosen are null, and go on following the lab."""
    entry = {name: getattr(scene.view, name) for name in ViewEntry.__struct_fields__}
    entry["layers"] = {name: scene.view.layers.get(name) for name in scene.labs}
    entry["panels"] = {name: scene.view.panels.get(name) for name in scene.labs}
    entry["poses"] = {name: asdict(pose) for name, pose in scene.view.poses.items()}
    ranges = {**scene.view.ranges, CANVAS: scene.bounds}
    entry["ranges"] = {name: tuple(bounds) for name, bounds in ranges.items()}
    return entry


def _ghost_entry(ghost: Ghost, point_sets: PointSetWriter) -> dict[str, Any]:
    return {
        "lab": ghost.lab.name,
        "label": ghost.label,
        "settings": _settings_entry(ghost.lab),
        "playhead": ghost.playhead,
        "points": point_sets.entry(ghost.points),
    }
