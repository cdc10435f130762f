"""What a scene file may hold."""

from typing import Annotated, Any, Literal

import msgspec
from msgspec import UNSET, Meta, Struct, UnsetType

from explorer.core import limits
from explorer.core.errors import InputError
from explorer.core.points import Points
from explorer.core.table_link import Use
from explorer.document.conditions import DEFAULT_TOLERANCE, MAX_NUMBER, Compare
from explorer.document.scene import MAX_GHOSTS, MAX_PANELS

FORMAT = "fit-explorer scene"
VERSION = 2
SUFFIX = ".fitscene"
MAX_STEPS = 200
MAX_TEXT_LENGTH = 4000
MAX_LINES = 12  # of a derivation or a formula
MAX_CASES = 10  # of one text
MAX_CONDITIONS = 10
MAX_OPTIONS = 8  # of a choice
MAX_STOPS = 100  # in a clicker's walk
_MAX_NAMES = 200  # in a list of settings, layers or readouts, which is more than any lab has

_Text = Annotated[str, Meta(max_length=MAX_TEXT_LENGTH)]
_Name = Annotated[str, Meta(max_length=limits.NAME_LENGTH)]
_Names = Annotated[tuple[_Name, ...], Meta(max_length=_MAX_NAMES)]
_Step = Annotated[int, Meta(ge=0, le=limits.DESCENT_STEPS)]
_Index = Annotated[int, Meta(ge=0)]
_Panels = Annotated[tuple[_Name, ...], Meta(max_length=MAX_PANELS)]
_Real = Annotated[float, Meta(ge=-MAX_NUMBER, le=MAX_NUMBER)]
_Angles = tuple[_Real, _Real]
_Zoom = Annotated[float, Meta(ge=0.01, le=100)]
_Offset = Annotated[float, Meta(ge=-100, le=100)]
_Tolerance = Annotated[float, Meta(ge=0, le=MAX_NUMBER)]
_Lines = Annotated[tuple[_Text, ...], Meta(max_length=MAX_LINES)]
_Walk = _Step | Annotated[list[_Step], Meta(max_length=MAX_STOPS)]


class _Strict(Struct, forbid_unknown_fields=True, kw_only=True):
    pass


class RowEntry(Struct, array_like=True, forbid_unknown_fields=True, gc=False):
    x: float
    y: float
    class_index: Annotated[int, Meta(ge=0, lt=limits.CLASSES)] = 0
    value: float = 0.0
    test: bool = False


class ShapeEntry(_Strict):
    name: _Name
    size: Annotated[int, Meta(ge=1, le=2000)] = 60
    noise: Annotated[float, Meta(ge=0, le=1)] = 0.2
    test_share: Annotated[float, Meta(ge=0, le=0.9)] = 0.0
    seed: Annotated[int, Meta(ge=0)] = 0
    classes: Annotated[int, Meta(ge=2, le=limits.CLASSES)] = 2


class DatasetEntry(_Strict):
    name: _Name
    x: _Name = ""
    y: _Name | None = ""
    value: _Name = ""
    label: _Name = ""
    classes: Annotated[tuple[_Name, ...], Meta(max_length=limits.CLASSES)] = ()
    size: Annotated[int, Meta(ge=1)] | None = None
    test_share: Annotated[float, Meta(ge=0, le=0.9)] = 0.0
    seed: Annotated[int, Meta(ge=0)] = 0


class ColumnEntry(_Strict):
    name: str
    numbers: bytes
    words: bytes = b""


class TableEntry(_Strict):
    lines: bytes
    columns: Annotated[list[ColumnEntry], Meta(min_length=1, max_length=limits.TABLE_COLUMNS)]


class EditedEntry(_Strict):
    use: Use
    column: _Index | None
    numbers: bytes


class ClassNamesEntry(_Strict):
    column: _Index | None
    names: Annotated[tuple[str, ...], Meta(max_length=limits.CLASSES)]


class LinkEntry(_Strict):
    table: _Index
    rows: bytes
    test: bytes
    deleted: bytes
    x: _Index
    y: _Index | None = None
    label: _Index | None = None
    value: _Index | None = None
    filters: dict[_Index, Annotated[tuple[float, ...], Meta(min_length=1)]] = {}
    locked: bool = False
    column_names: dict[_Index, str] = {}
    edited: list[EditedEntry] = []
    class_names: list[ClassNamesEntry] = []


class PointsEntry(_Strict):
    x_name: str = ""
    y_name: str = ""
    value_name: str = ""
    one_feature: bool = False
    class_names: tuple[str, ...] = Points.class_names
    rows: list[RowEntry] = []
    packed: bytes = b""
    shape: ShapeEntry | None = None
    dataset: str | DatasetEntry | None = None
    link: LinkEntry | None = None


class GhostEntry(_Strict):
    lab: _Name
    settings: dict[str, Any]
    label: _Text
    points: PointsEntry | _Index
    playhead: _Step | None = None


class ComparisonEntry(_Strict):
    setting: _Name
    others: list[Any]
    selected: int = 0


class TieEntry(_Strict):
    key: _Name
    factor: _Real = 1.0


class PoseEntry(_Strict):
    angles: str | _Angles = "start"
    zoom: _Zoom = 1.0
    offset: tuple[_Offset, _Offset, _Offset] = (0.0, 0.0, 0.0)
    fitted: _Angles | None = None


class ViewEntry(_Strict):
    ranges: dict[_Name, tuple[_Real, _Real, _Real, _Real]] | UnsetType = UNSET
    # None leaves the choice to the lab.
    layers: dict[_Name, _Names | None] | UnsetType = UNSET
    panels: dict[_Name, _Panels | None] | UnsetType = UNSET
    # Not _Name: a bounded string in a union with a fixed tuple crashes msgspec 0.23.
    camera: str | _Angles | UnsetType = UNSET
    camera_zoom: _Zoom | UnsetType = UNSET
    poses: dict[_Name, PoseEntry] | UnsetType = UNSET
    equal_axes: dict[_Name, bool] | UnsetType = UNSET
    panes: dict[_Name, tuple[Annotated[float, Meta(gt=0, le=1)], ...]] | UnsetType = UNSET
    side_by_side: dict[_Name, bool] | UnsetType = UNSET
    playhead: _Step | UnsetType | None = UNSET
    probe: tuple[_Real, _Real] | UnsetType | None = UNSET
    maximised: _Name | UnsetType = UNSET


class SceneEntry(_Strict):
    lab: _Name | None = None
    settings: dict[_Name, dict[str, Any]] = {}
    view: ViewEntry = msgspec.field(default_factory=ViewEntry)
    ghosts: Annotated[list[GhostEntry], Meta(max_length=MAX_GHOSTS)] | None = None
    comparisons: dict[_Name, ComparisonEntry] | None = None
    ties: dict[_Name, dict[_Name, TieEntry]] | None = None
    points: PointsEntry | _Index | None = None


class ConditionEntry(_Strict):
    key: _Name
    compare: Compare
    value: _Real | _Name | bool
    within: _Tolerance = DEFAULT_TOLERANCE
    of: _Name = ""


_Conditions = Annotated[list[ConditionEntry | _Text], Meta(max_length=MAX_CONDITIONS)]


class CaseEntry(_Strict):
    text: _Text
    when: _Conditions = []


PassageEntry = _Text | Annotated[list[CaseEntry], Meta(min_length=1, max_length=MAX_CASES)]


class ExpectedEntry(_Strict):
    value: _Real | _Name
    within: _Tolerance = 0.0


class NumberEntry(_Strict, tag="number", tag_field="kind"):
    value: _Real | _Name | None = None
    within: _Tolerance = 0.0


class OptionEntry(_Strict):
    text: _Text
    right: bool = False
    feedback: _Text = ""


class ChoiceEntry(_Strict, tag="choice", tag_field="kind"):
    options: Annotated[list[OptionEntry], Meta(max_length=MAX_OPTIONS)]


class TextEntry(_Strict, tag="text", tag_field="kind"):
    pass


class PositionEntry(_Strict, tag="position", tag_field="kind"):
    x: ExpectedEntry | None = None
    y: ExpectedEntry | None = None


AskEntry = NumberEntry | ChoiceEntry | TextEntry | PositionEntry


class LockEntry(_Strict):
    points: bool = False
    settings: _Names | Literal["all"] = ()
    free: _Names = ()
    lab: bool = False


class RevealEntry(SceneEntry, kw_only=True):
    controls: _Names | None = None
    readouts: _Names | None = None
    formula: _Lines | None = None
    play: _Walk = 0


class StepEntry(RevealEntry, kw_only=True):
    caption: PassageEntry = ""
    question: PassageEntry = ""
    answer: PassageEntry = ""
    why: PassageEntry = ""
    notes: _Text = ""
    derivation: _Lines = ()
    challenge: _Conditions = []
    hidden_challenge: bool = False
    reveal: RevealEntry | None = None
    ask: AskEntry | None = None
    lock: LockEntry = msgspec.field(default_factory=LockEntry)


class AttemptEntry(_Strict):
    step: _Index
    number: _Real | None = None
    choice: _Index | None = None
    text: _Text | None = None
    position: tuple[_Real, _Real] | None = None
    scene: SceneEntry | None = None
    answer_scene: SceneEntry | None = None


class LessonEntry(_Strict):
    title: _Text
    steps: Annotated[list[StepEntry], Meta(min_length=1, max_length=MAX_STEPS)]
    at: Annotated[int, Meta(ge=0)] = 0
    reveals: Annotated[int, Meta(ge=0)] = 0
    handed_out: bool = False
    student: _Text = ""
    attempts: Annotated[list[AttemptEntry], Meta(max_length=MAX_STEPS)] = []


class Header(Struct):
    format: str
    version: int


class File(SceneEntry, kw_only=True):
    format: str
    version: int
    lesson: LessonEntry | None = None
    tables: list[TableEntry] = []

    def scene_entries(self) -> list[SceneEntry]:
        """In the order in which their sets of points are numbered."""
        entries: list[SceneEntry] = [self]
        for step in self.lesson.steps if self.lesson else ():
            entries += [step, step.reveal] if step.reveal else [step]
        for attempt in self.lesson.attempts if self.lesson else ():
            entries += [scene for scene in (attempt.scene, attempt.answer_scene) if scene]
        return entries


def require_within_limits(data: bytes) -> None:
    """Each row opens a bracket, so counting those refuses a huge file before it is parsed."""
    if len(data) > limits.FILE_BYTES or data.count(b"[") > limits.DOCUMENT_POINTS:
        raise too_large()


def too_large() -> InputError:
    return InputError(
        f"A scene file holds at most {limits.FILE_BYTES // 10**6} MB and "
        f"{limits.DOCUMENT_POINTS:,} points, counting those of its ghosts and lesson steps."
    )
