"""From a file's bytes to a document."""

from collections.abc import Container, Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

import msgspec
from msgspec import UNSET

from explorer.core.bounds import Bounds
from explorer.core.camera_pose import CAMERAS, CameraPose
from explorer.core.errors import InputError
from explorer.core.settings import Number
from explorer.core.view import View
from explorer.document.comparison import Comparison
from explorer.document.document import Attempt, Document
from explorer.document.lesson import Lesson
from explorer.document.scene import Ghost, Scene, Tie
from explorer.files.disk import read_file
from explorer.files.origin import Origin
from explorer.files.recognition import is_scene
from explorer.files.scenes import format_1
from explorer.files.scenes.ask_entries import read_response
from explorer.files.scenes.point_sets import PointSetReader
from explorer.files.scenes.schema import (
    FORMAT,
    VERSION,
    AttemptEntry,
    ComparisonEntry,
    File,
    GhostEntry,
    Header,
    SceneEntry,
    TieEntry,
    ViewEntry,
    require_within_limits,
)
from explorer.files.scenes.step_entries import read_reveal, read_step
from explorer.labs import LABS
from explorer.labs.base import Lab

_MAX_MESSAGE_LENGTH = 400  # it may quote from the file


def read_if_scene(path: Path, data: bytes | None = None) -> tuple[Document, Origin] | None:
    """None for any other file. `data` is its contents, if they have been read already."""
    data = read_file(path) if data is None else data
    if not is_scene(data):
        return None
    document = decode(data)
    return document, Origin.of_file(path, data, document.lesson_title)


def decode(data: bytes) -> Document:
    try:
        return _decode(data)
    except InputError as error:
        message = str(error)
    if len(message) > _MAX_MESSAGE_LENGTH:  # its end says where the fault is
        half = _MAX_MESSAGE_LENGTH // 2
        message = f"{message[:half]}…{message[-half:]}"
    raise InputError(message)


def _decode(data: bytes) -> Document:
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
        format_1.upgrade(file)
    reader = _SceneReader(file)
    if file.lesson is None:
        return Document(reader.applied(file, reader.defaults))
    scene = reader.defaults
    steps = []
    for entry in file.lesson.steps:
        scene = reader.applied(entry, scene)
        reveal = None
        if entry.reveal:
            reveal = read_reveal(entry.reveal, reader.applied(entry.reveal, scene))
        steps.append(read_step(entry, scene, reveal))
        scene = steps[-1].scenes[-1]
    step_index = min(file.lesson.at, len(steps) - 1)
    reveals = min(file.lesson.reveals, steps[step_index].reveal_count)
    lesson = Lesson(file.lesson.title, tuple(steps), file.lesson.handed_out)
    attempts = {entry.step: reader.attempt(entry, lesson) for entry in file.lesson.attempts}
    if len(attempts) < len(file.lesson.attempts):
        raise InputError("There are two attempts at the same step.")
    document = Document(scene, lesson, step_index, reveals, attempts, file.lesson.student)
    return replace(document, scene=reader.applied(file, document.step_on_show.scene))


class _SceneReader:
    def __init__(self, file: File) -> None:
        self.defaults = format_1.default_scene() if file.version == 1 else Scene()
        self._point_sets = PointSetReader(file)

    def applied(self, entry: SceneEntry, scene: Scene) -> Scene:
        """The scene, changed by whatever keys the entry has."""
        if entry.lab is not None:
            scene = replace(scene, lab_name=_lab_class(entry.lab).name)
        for name, values in entry.settings.items():
            scene = scene.with_settings(values, _lab_class(name).name)
        if entry.points is not None:
            scene = scene.with_points(self._point_sets.points(entry.points))
        if entry.ghosts is not None:
            scene = replace(scene, ghosts=tuple(map(self._ghost, entry.ghosts)))
        if entry.comparisons is not None:
            comparisons = {
                name: _comparison(name, each) for name, each in entry.comparisons.items()
            }
            scene = replace(scene, comparisons=comparisons)
        if entry.ties is not None:
            scene = replace(scene, ties={})
            for name, tied in entry.ties.items():
                scene = scene.with_ties(_ties(name, tied), name)
        return scene.with_view(**_view_changes(entry.view, scene.view))

    def attempt(self, entry: AttemptEntry, lesson: Lesson) -> Attempt:
        if entry.step >= len(lesson.steps):
            raise InputError(f"There is an attempt at step {entry.step + 1}, but no such step.")
        step = lesson.steps[entry.step]
        attempt = Attempt(read_response(entry))
        if entry.scene:
            attempt = replace(attempt, scene=self.applied(entry.scene, step.scene))
        if entry.answer_scene:
            answer_scene = self.applied(entry.answer_scene, step.scenes[-1])
            attempt = replace(attempt, answer_scene=answer_scene)
        return attempt

    def _ghost(self, entry: GhostEntry) -> Ghost:
        lab = self.defaults.labs[_lab_class(entry.lab).name].changed(**entry.settings)
        return Ghost(lab, self._point_sets.points(entry.points), entry.label, entry.playhead)


def _comparison(lab_name: str, entry: ComparisonEntry) -> Comparison:
    return Comparison.checked(_lab_class(lab_name)(), entry.setting, entry.others, entry.selected)


def _ties(lab_name: str, entries: dict[str, TieEntry]) -> dict[str, Tie]:
    settings = _lab_class(lab_name).settings()
    numeric = [name for name, setting in settings.items() if isinstance(setting, Number)]
    _require_known(entries, numeric, f"numeric {lab_name} setting")
    return {name: Tie(entry.key, entry.factor) for name, entry in entries.items()}


def _view_changes(entry: ViewEntry, view: View) -> dict[str, Any]:
    """The fields of the view that the entry gives, checked."""
    fields = msgspec.structs.asdict(entry)
    changes = {name: value for name, value in fields.items() if value is not UNSET}
    if entry.ranges is not UNSET:
        changes["ranges"] = {name: _checked_bounds(edges) for name, edges in entry.ranges.items()}
    if entry.layers is not UNSET:
        for lab_name, names in entry.layers.items():
            _require_known(names or (), _lab_class(lab_name).layers, f"{lab_name} layer")
        changes["layers"] = _chosen({**view.layers, **entry.layers})
    if entry.panels is not UNSET:
        for lab_name, names in entry.panels.items():
            _require_known(names or (), _lab_class(lab_name).panels, f"{lab_name} panel")
        changes["panels"] = _chosen({**view.panels, **entry.panels})
    cameras = [entry.camera]
    if entry.poses is not UNSET:
        poses = {name: msgspec.structs.asdict(pose) for name, pose in entry.poses.items()}
        changes["poses"] = {name: CameraPose(**pose) for name, pose in poses.items()}
        cameras += [pose.angles for pose in entry.poses.values()]
    _require_known([each for each in cameras if isinstance(each, str)], CAMERAS, "camera")
    return changes


def _chosen(by_lab: dict[str, tuple[str, ...] | None]) -> dict[str, tuple[str, ...]]:
    return {lab_name: names for lab_name, names in by_lab.items() if names is not None}


def _checked_bounds(edges: tuple[float, float, float, float]) -> Bounds:
    bounds = Bounds(*edges)
    if not bounds.drawable:
        raise InputError("A range must be left, right, bottom and top, with room between them.")
    return bounds


def _lab_class(name: str) -> type[Lab[Any]]:
    _require_known([name], LABS, "lab")
    return LABS[name]


def _require_known(names: Iterable[str], known: Container[str], kind: str) -> None:
    for name in names:
        if name not in known:
            raise InputError(f"There is no {kind} called {name!r}.")
