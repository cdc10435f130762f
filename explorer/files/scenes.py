"""Scenes and lessons as JSON. A lesson's step holds only what differs from the step before."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict, replace
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
import numpy as np
from msgspec import UNSET, Meta, Struct, UnsetType

from explorer import limits
from explorer.files.disk import write_file
from explorer.labs import LABS
from explorer.labs.lab import Lab
from explorer.lesson import Challenge, Document, Lesson, Step
from explorer.limits import InputError
from explorer.points import Points
from explorer.samples import SHAPES, generate
from explorer.scene import MOST_GHOSTS, MOST_PANELS, Ghost, Scene
from explorer.view import CAMERAS, CANVAS, Box, View

FORMAT, VERSION = "fit-explorer scene", 1
SUFFIX = ".fitscene"
MOST_STEPS = 200
MOST_LETTERS = 2000
MOST_ROWS = 1_000_000  # over the scene, its ghosts and its steps

_Text = Annotated[str, Meta(max_length=MOST_LETTERS)]
_Name = Annotated[str, Meta(max_length=200)]
_Real = Annotated[float, Meta(ge=-1e150, le=1e150)]


class _Strict(Struct, forbid_unknown_fields=True, kw_only=True):
    pass


class _Row(Struct, array_like=True, forbid_unknown_fields=True, gc=False):
    x: float
    y: float
    kind: Annotated[int, Meta(ge=0, lt=limits.CLASSES)] = 0
    value: float = 0.0
    test: bool = False


class _Recipe(_Strict):
    name: _Name
    size: Annotated[int, Meta(ge=1, le=2000)] = 60
    noise: Annotated[float, Meta(ge=0, le=1)] = 0.2
    test_share: Annotated[float, Meta(ge=0, le=0.9)] = 0.0
    seed: Annotated[int, Meta(ge=0)] = 0
    classes: Annotated[int, Meta(ge=2, le=limits.CLASSES)] = 2


class _Points(_Strict):
    x_name: str = ""
    y_name: str = ""
    value_name: str = ""
    class_names: tuple[str, ...] = Points.class_names
    rows: list[_Row] = []
    shape: _Recipe | None = None


class _Ghost(_Strict):
    lab: _Name
    settings: dict[str, Any]
    label: _Text
    points: _Points


class _View(_Strict):
    ranges: dict[_Name, tuple[_Real, _Real, _Real, _Real]] | UnsetType = UNSET
    layers: dict[_Name, tuple[_Name, ...]] | UnsetType = UNSET
    panels: dict[_Name, Annotated[tuple[_Name, ...], Meta(max_length=MOST_PANELS)]] | UnsetType = (
        UNSET
    )
    # Not _Name: a bounded string in a union with a fixed tuple crashes msgspec 0.23.
    camera: str | tuple[_Real, _Real] | UnsetType = UNSET
    playhead: Annotated[int, Meta(ge=0, le=limits.DESCENT_STEPS)] | UnsetType | None = UNSET
    probe: tuple[_Real, _Real] | UnsetType | None = UNSET
    maximised: _Name | UnsetType = UNSET


class _Scene(_Strict):
    lab: _Name | None = None
    settings: dict[_Name, dict[str, Any]] = {}
    view: _View = msgspec.field(default_factory=_View)
    ghosts: Annotated[list[_Ghost], Meta(max_length=MOST_GHOSTS)] | None = None
    points: _Points | None = None


class _Challenge(_Strict):
    key: _Name
    compare: Literal["<=", ">=", "="]
    value: _Real
    within: Annotated[float, Meta(ge=0)] = 1e-6


class _Step(_Scene, kw_only=True):
    caption: _Text = ""
    question: _Text = ""
    answer: _Text = ""
    controls: tuple[_Name, ...] | None = None
    readouts: tuple[_Name, ...] | None = None
    play: Annotated[int, Meta(ge=0, le=limits.DESCENT_STEPS)] = 0
    challenge: Annotated[list[_Challenge], Meta(max_length=10)] = []


class _Lesson(_Strict):
    title: _Text
    steps: Annotated[list[_Step], Meta(min_length=1, max_length=MOST_STEPS)]
    at: Annotated[int, Meta(ge=0)] = 0


class _Header(Struct):
    format: str
    version: int


class _File(_Scene, kw_only=True):
    format: str
    version: int
    lesson: _Lesson | None = None


def is_scene(data: bytes) -> bool:
    return data[:200].lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"{")


def _require_within_limits(data: bytes) -> None:
    if len(data) > limits.FILE_BYTES or data.count(b"[") > MOST_ROWS:
        raise InputError(
            f"A scene file holds at most {limits.FILE_BYTES // 10**6} MB and {MOST_ROWS:,} points, "
            "counting those of its ghosts and lesson steps."
        )


def decode(data: bytes) -> Document:
    _require_within_limits(data)
    try:
        text = data.decode("utf-8-sig")
        header = msgspec.json.decode(text, type=_Header)
        if header.format != FORMAT or header.version < 1:
            raise InputError("This JSON file is not a Fit Explorer scene.")
        if header.version > VERSION:
            raise InputError(
                f"This scene is in format {header.version}, from a newer Fit Explorer. "
                f"This one reads up to format {VERSION}."
            )
        return _document(msgspec.json.decode(text, type=_File))
    except msgspec.ValidationError as error:
        raise InputError(f"This is not a valid scene: {error}.") from None
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise InputError(f"This scene is damaged or cut short: {error}.") from None


def _document(file: _File) -> Document:
    if file.lesson is None:
        return Document(_applied(file, Scene()))
    scene, steps = Scene(), []
    for entry in file.lesson.steps:
        scene = _applied(entry, scene)
        goals = tuple(Challenge(**msgspec.structs.asdict(goal)) for goal in entry.challenge)
        own = {name: getattr(entry, name) for name in _STEP_FIELDS}
        steps.append(Step(scene, challenge=goals, **own))
    at = min(file.lesson.at, len(steps) - 1)
    return Document(_applied(file, steps[at].scene), Lesson(file.lesson.title, tuple(steps)), at)


_STEP_FIELDS = ("caption", "question", "answer", "controls", "readouts", "play")


def _known(name: str, among: Any, kind: str) -> str:
    if name not in among:
        raise InputError(f"There is no {kind} called {name!r}.")
    return name


def _points(entry: _Points) -> Points:
    names = {name: getattr(entry, name) for name in Points().names}
    rows = np.array([msgspec.structs.astuple(row) for row in entry.rows], float).reshape(-1, 5)
    if entry.shape is None:
        return Points.of(rows[:, :2], rows[:, 2].astype(int), rows[:, 3], rows[:, 4] > 0, **names)
    _known(entry.shape.name, SHAPES, "shape")
    return Points.of(**generate(**msgspec.structs.asdict(entry.shape)).columns, **names)


def _applied(entry: _Scene, scene: Scene) -> Scene:
    if entry.lab is not None:
        scene = replace(scene, lab_name=_known(entry.lab, LABS, "lab"))
    for name, values in entry.settings.items():
        scene = scene.with_settings(values, _known(name, LABS, "lab"))
    if entry.points is not None:
        scene = scene.with_points(_points(entry.points))
    if entry.ghosts is not None:
        labs = [LABS[_known(ghost.lab, LABS, "lab")](**ghost.settings) for ghost in entry.ghosts]
        pairs = zip(labs, entry.ghosts, strict=True)
        scene = replace(
            scene, ghosts=tuple(Ghost(lab, _points(g.points), g.label) for lab, g in pairs)
        )
    return scene.viewed(**_view_changes(entry.view, scene.view))


def _view_changes(entry: _View, view: View) -> dict[str, Any]:
    changes = {k: v for k, v in msgspec.structs.asdict(entry).items() if v is not UNSET}
    if "ranges" in changes:
        changes["ranges"] = {name: Box(*edges) for name, edges in changes["ranges"].items()}
        if not all(box.drawable for box in changes["ranges"].values()):
            raise InputError("A range must be left, right, bottom and top, with room between them.")
    for kind in {"layers", "panels"} & changes.keys():
        for lab, names in changes[kind].items():
            for name in names:
                _known(name, getattr(LABS[_known(lab, LABS, "lab")], kind), f"{lab} {kind[:-1]}")
        changes[kind] = {**getattr(view, kind), **changes[kind]}
    if isinstance(changes.get("camera"), str):
        _known(changes["camera"], CAMERAS, "camera")
    return changes


def save(path: Path, document: Document) -> None:
    write_file(path, encode(document))


def encode(document: Document) -> bytes:
    """The scene is written whole, so it does not lean on any release's defaults."""
    file = {"format": FORMAT, "version": VERSION} | _difference(None, document.scene)
    if lesson := document.lesson:
        scenes = [None, *(step.scene for step in lesson.steps)]
        steps = [_step(step, before) for step, before in zip(lesson.steps, scenes, strict=False)]
        file["lesson"] = {"title": lesson.title, "at": document.at, "steps": steps}
    data = b"".join(_laid_out(file, b"")) + b"\n"
    _require_within_limits(data)  # or it could not be opened again
    return data


def _step(step: Step, before: Scene | None) -> dict[str, Any]:
    blank = Step(step.scene)
    own = {k: getattr(step, k) for k in _STEP_FIELDS if getattr(step, k) != getattr(blank, k)}
    goals = {"challenge": [asdict(goal) for goal in step.challenge]} if step.challenge else {}
    return own | goals | _difference(before, step.scene)


def _difference(before: Scene | None, scene: Scene) -> dict[str, Any]:
    settings = {
        name: {
            k: _written(lab, k)
            for k, v in lab.values.items()
            if not before or before.labs[name].values[k] != v
        }
        for name, lab in scene.labs.items()
    }
    view = {name: getattr(scene.view, name) for name in _View.__struct_fields__}
    for kind in ("layers", "panels"):
        view[kind] = {name: getattr(replace(scene, lab_name=name), kind) for name in LABS}
    view["ranges"] = {
        name: tuple(box) for name, box in {**scene.view.ranges, CANVAS: scene.box}.items()
    }
    entry = {
        "lab": scene.lab_name,
        "settings": {k: v for k, v in settings.items() if v},
        "view": view,
    }
    if not before or before.ghosts != scene.ghosts:
        entry["ghosts"] = [
            {
                "lab": ghost.lab.name,
                "label": ghost.label,
                "settings": {name: _written(ghost.lab, name) for name in ghost.lab.values},
                "points": _rows(ghost.points),
            }
            for ghost in scene.ghosts
        ]
    if not before or before.points != scene.points:
        entry["points"] = _rows(scene.points)
    return entry


def _written(lab: Lab[Any], name: str) -> Any:
    return "auto" if getattr(lab, name) is None else getattr(lab, name)


def _rows(points: Points) -> dict[str, Any]:
    columns = [*points.xy.T, points.classes, points.values, points.test]
    rows = msgspec.json.encode(list(zip(*(column.tolist() for column in columns), strict=True)))
    return points.names | {"rows": msgspec.Raw(rows)}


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
