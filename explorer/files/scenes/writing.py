"""From a document to a file's bytes."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import msgspec

from explorer.core import limits
from explorer.core.view import CANVAS
from explorer.document.lesson import Document, Step
from explorer.document.scene import Scene
from explorer.files.disk import write_file
from explorer.files.scenes.point_sets import PointSetWriter
from explorer.files.scenes.schema import (
    FORMAT,
    STEP_FIELDS,
    VERSION,
    ViewEntry,
    require_within_limits,
)
from explorer.labs import LABS
from explorer.labs.base import Lab


def encode(document: Document) -> bytes:
    """The scene is written whole, so it does not lean on any release's defaults."""
    sets = PointSetWriter(packed=document.points_held > limits.POINTS)
    file = {"format": FORMAT, "version": VERSION} | _difference(None, document.scene, sets)
    if lesson := document.lesson:
        scenes = [None, *(step.scene for step in lesson.steps)]
        steps = [
            _step(step, before, sets) for step, before in zip(lesson.steps, scenes, strict=False)
        ]
        file["lesson"] = {"title": lesson.title, "at": document.step_index, "steps": steps}
    data = b"".join(_laid_out(file, b"")) + b"\n"
    require_within_limits(data)  # or it could not be opened again
    return data


def _step(step: Step, before: Scene | None, sets: PointSetWriter) -> dict[str, Any]:
    blank = Step(step.scene)
    own = {k: getattr(step, k) for k in STEP_FIELDS if getattr(step, k) != getattr(blank, k)}
    goals = {"challenge": [asdict(goal) for goal in step.challenge]} if step.challenge else {}
    return own | goals | _difference(before, step.scene, sets)


def _difference(before: Scene | None, scene: Scene, sets: PointSetWriter) -> dict[str, Any]:
    settings = {
        name: {
            k: _written(lab, k)
            for k, v in lab.values.items()
            if not before or before.labs[name].values[k] != v
        }
        for name, lab in scene.labs.items()
    }
    view = {name: getattr(scene.view, name) for name in ViewEntry.__struct_fields__}
    for kind in ("layers", "panels"):
        view[kind] = {name: getattr(replace(scene, lab_name=name), kind) for name in LABS}
    view["ranges"] = {
        name: tuple(bounds) for name, bounds in {**scene.view.ranges, CANVAS: scene.bounds}.items()
    }
    entry: dict[str, Any] = {
        "lab": scene.lab_name,
        "settings": {k: v for k, v in settings.items() if v},
        "view": view,
    }
    if not before or before.points != scene.points:
        entry["points"] = sets.entry(scene.points)
    if not before or before.ghosts != scene.ghosts:
        entry["ghosts"] = [
            {
                "lab": ghost.lab.name,
                "label": ghost.label,
                "settings": {name: _written(ghost.lab, name) for name in ghost.lab.values},
                "playhead": ghost.playhead,
                "points": sets.entry(ghost.points),
            }
            for ghost in scene.ghosts
        ]
    return entry


def _written(lab: Lab[Any], name: str) -> Any:
    return "auto" if getattr(lab, name) is None else getattr(lab, name)


def _laid_out(value: Any, indent: bytes) -> Iterator[bytes]:
    """JSON with a point a line, and each small group of settings on a line of its own."""
    inner = indent + b"  "
    if isinstance(value, msgspec.Raw):
        rows = bytes(value)[1:-1].replace(b"],[", b"],\n" + inner + b"[")
        yield b"[\n" + inner + rows + b"\n" + indent + b"]" if rows else b"[]"
    elif isinstance(value, Mapping) and any(
        isinstance(v, dict | list | msgspec.Raw) for v in value.values()
    ):
        for index, (key, entry) in enumerate(value.items()):
            yield (b",\n" if index else b"{\n") + inner + msgspec.json.encode(key) + b": "
            yield from _laid_out(entry, inner)
        yield b"\n" + indent + b"}"
    elif isinstance(value, list) and value:
        for index, entry in enumerate(value):
            yield (b",\n" if index else b"[\n") + inner
            yield from _laid_out(entry, inner)
        yield b"\n" + indent + b"]"
    else:
        yield msgspec.json.format(msgspec.json.encode(value), indent=0)


def save(path: Path, document: Document) -> None:
    write_file(path, encode(document))
