"""From a file's bytes to a document."""

from dataclasses import replace
from typing import Any

import msgspec
from msgspec import UNSET

from explorer.core.bounds import Bounds
from explorer.core.errors import InputError
from explorer.core.view import CAMERAS, View
from explorer.document.lesson import Challenge, Document, Lesson, Step
from explorer.document.scene import Ghost, Scene
from explorer.files.scenes import format_1
from explorer.files.scenes.point_sets import PointSetReader
from explorer.files.scenes.schema import (
    FORMAT,
    STEP_FIELDS,
    VERSION,
    File,
    GhostEntry,
    Header,
    SceneEntry,
    ViewEntry,
    require_within_limits,
)
from explorer.labs import LABS


def is_scene(data: bytes) -> bool:
    return data[:200].lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"{")


def decode(data: bytes) -> Document:
    require_within_limits(data)
    try:
        text = data.decode("utf-8-sig")
        header = msgspec.json.decode(text, type=Header)
        if header.format != FORMAT or header.version < 1:
            raise InputError("This JSON file is not a Fit Explorer scene.")
        if header.version > VERSION:
            raise InputError(
                f"This scene is in format {header.version}, from a newer Fit Explorer. "
                f"This one reads up to format {VERSION}."
            )
        return _document(msgspec.json.decode(text, type=File))
    except msgspec.ValidationError as error:
        raise InputError(f"This is not a valid scene: {error}.") from None
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise InputError(f"This scene is damaged or cut short: {error}.") from None


def _document(file: File) -> Document:
    if file.version == 1:
        for part in (file, *(file.lesson.steps if file.lesson else ())):
            format_1.share_scale(part.settings)
    reader = _SceneReader(file)
    if file.lesson is None:
        return Document(reader.applied(file, reader.defaults))
    scene = reader.defaults
    steps = []
    for entry in file.lesson.steps:
        scene = reader.applied(entry, scene)
        goals = tuple(Challenge(**msgspec.structs.asdict(goal)) for goal in entry.challenge)
        own = {name: getattr(entry, name) for name in STEP_FIELDS}
        steps.append(Step(scene, challenge=goals, **own))
    at = min(file.lesson.at, len(steps) - 1)
    scene = reader.applied(file, steps[at].scene)
    return Document(scene, Lesson(file.lesson.title, tuple(steps)), at)


def _known(name: str, among: Any, kind: str) -> str:
    if name not in among:
        raise InputError(f"There is no {kind} called {name!r}.")
    return name


class _SceneReader:
    def __init__(self, file: File) -> None:
        self.defaults = format_1.default_scene() if file.version == 1 else Scene()
        self._point_sets = PointSetReader(file)

    def applied(self, entry: SceneEntry, scene: Scene) -> Scene:
        """The scene, changed by whatever keys the entry has."""
        if entry.lab is not None:
            scene = replace(scene, lab_name=_known(entry.lab, LABS, "lab"))
        for name, values in entry.settings.items():
            scene = scene.with_settings(values, _known(name, LABS, "lab"))
        if entry.points is not None:
            scene = scene.with_points(self._point_sets.points(entry.points))
        if entry.ghosts is not None:
            scene = replace(scene, ghosts=tuple(map(self._ghost, entry.ghosts)))
        return scene.with_view(**_view_changes(entry.view, scene.view))

    def _ghost(self, entry: GhostEntry) -> Ghost:
        lab = self.defaults.labs[_known(entry.lab, LABS, "lab")].changed(**entry.settings)
        return Ghost(lab, self._point_sets.points(entry.points), entry.label, entry.playhead)


def _view_changes(entry: ViewEntry, view: View) -> dict[str, Any]:
    changes = {k: v for k, v in msgspec.structs.asdict(entry).items() if v is not UNSET}
    if "ranges" in changes:
        changes["ranges"] = {name: Bounds(*edges) for name, edges in changes["ranges"].items()}
        if not all(bounds.drawable for bounds in changes["ranges"].values()):
            raise InputError("A range must be left, right, bottom and top, with room between them.")
    for kind in {"layers", "panels"} & changes.keys():
        for lab, names in changes[kind].items():
            for name in names:
                _known(name, getattr(LABS[_known(lab, LABS, "lab")], kind), f"{lab} {kind[:-1]}")
        changes[kind] = {**getattr(view, kind), **changes[kind]}
    if isinstance(changes.get("camera"), str):
        _known(changes["camera"], CAMERAS, "camera")
    return changes
