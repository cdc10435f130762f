"""A lesson is a sequence of scenes with words. A document is the scene at hand, and its lesson."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from explorer.core import formatting
from explorer.core.points import Points, bytes_held, count_distinct
from explorer.core.report import Readout, Report
from explorer.document.scene import Scene

_PLACEHOLDER = re.compile(r"\{(\w+)\}")


@dataclass(frozen=True)
class Challenge:
    """A condition on one readout."""

    key: str
    compare: Literal["<=", ">=", "="]
    value: float
    within: float = 1e-6

    def met(self, readouts: Iterable[Readout]) -> bool:
        actual = next((readout.value for readout in readouts if readout.key == self.key), None)
        if isinstance(actual, list) and len(actual) == 1:
            actual = actual[0]
        if not isinstance(actual, int | float):
            return False
        at_most = actual <= self.value + self.within
        at_least = actual >= self.value - self.within
        return {"<=": at_most, ">=": at_least, "=": at_most and at_least}[self.compare]


@dataclass(frozen=True)
class Step:
    scene: Scene
    caption: str = ""
    question: str = ""
    answer: str = ""  # hidden until it is revealed
    controls: tuple[str, ...] | None = None  # the settings and layers on offer; None offers all
    readouts: tuple[str, ...] | None = None  # the numbers on show; None leaves it to the lab
    play: int = 0  # the clicker walks the playhead to this step before it moves on
    challenge: tuple[Challenge, ...] = ()

    def words(self, revealed: bool) -> list[str]:
        """The texts on show, in order."""
        texts = [self.caption, self.question, self.answer if revealed else ""]
        return [text for text in texts if text]

    def for_scene(self, scene: Scene) -> "Step":
        """Its words and numbers belong to its own lab, so in another it only points back there."""
        if scene.lab_name == self.scene.lab_name:
            return self
        return Step(self.scene, f"This step is in the {self.scene.lab.title} lab.")

    def hides(self, revealed: bool) -> bool:
        """Whether it has an answer that is still hidden."""
        return bool(self.answer) and not revealed

    def on_show(self, readouts: Sequence[Readout], revealed: bool = True) -> list[Readout]:
        """The key numbers. A step that does not choose them shows none before its answer."""
        if self.readouts is not None:
            by_key = {readout.key: readout for readout in readouts}
            return [by_key[key] for key in self.readouts if key in by_key]
        if self.hides(revealed):
            return []
        return [readout for readout in readouts if readout.shown]

    def message(self, report: Report) -> str:
        """The lab's message, unless it is a mere remark that could spoil the step's own words."""
        has_words = self.caption or self.question
        return "" if has_words and report.status == "ok" else report.message


@dataclass(frozen=True)
class Lesson:
    title: str
    steps: tuple[Step, ...]


@dataclass(frozen=True)
class Document:
    scene: Scene  # the step's scene, with whatever the user has done to it since
    lesson: Lesson | None = None
    step_index: int = 0

    @property
    def step(self) -> Step:
        """Outside a lesson, a step that asks nothing and hides nothing."""
        return self.lesson.steps[self.step_index] if self.lesson else Step(self.scene)

    @property
    def lesson_title(self) -> str:
        return self.lesson.title if self.lesson else ""

    @property
    def work(self) -> tuple[object, ...]:
        """All but the view: what counts as a change to save."""
        return *self.scene.work, self.lesson, self.step_index

    @property
    def points_held(self) -> int:
        """Over the scene, the steps and their ghosts. A set that they share counts once."""
        return count_distinct(self._point_sets())

    @property
    def bytes_held(self) -> int:
        """The size of those points and of their tables."""
        return bytes_held(self._point_sets())

    def _point_sets(self) -> list[Points]:
        steps = self.lesson.steps if self.lesson else ()
        scenes = [self.scene, *(step.scene for step in steps)]
        point_sets = [scene.points for scene in scenes]
        point_sets += [ghost.points for scene in scenes for ghost in scene.ghosts]
        return point_sets

    def for_saving(self) -> "Document":
        """A lesson with no work of its own beside the steps is saved to open at its start."""
        if self.lesson and self.scene.work == self.step.scene.work:
            return Document(self.lesson.steps[0].scene, self.lesson)
        return self

    def at_step(self, index: int) -> "Document":
        """Turn to another step. The user's edits carry over unless it brings new points."""
        assert self.lesson
        scene = _carry_edits(self.scene, self.step.scene, self.lesson.steps[index].scene)
        return Document(scene, self.lesson, index)


def fill_placeholders(text: str, scene: Scene, readouts: Iterable[Readout]) -> str:
    """Fill each {key} with that readout or numeric setting. Nothing in the text is evaluated."""
    known = {
        name: formatting.number(value)
        for name, value in scene.lab.values.items()
        if isinstance(value, int | float)
    }
    known |= {readout.key: readout.text for readout in readouts}
    return _PLACEHOLDER.sub(lambda match: known.get(match[1], formatting.NO_NUMBER), text)


def _carry_edits(edited: Scene, old_step: Scene, new_step: Scene) -> Scene:
    """Apply to the user's scene only what differs between the two steps."""
    if old_step.points != new_step.points:
        return new_step
    for name, lab in new_step.labs.items():
        old_values = old_step.labs[name].values
        changes = {key: value for key, value in lab.values.items() if old_values[key] != value}
        edited = edited.with_settings(changes, name)
    ghosts = edited.ghosts if old_step.ghosts == new_step.ghosts else new_step.ghosts
    same_comparisons = old_step.comparisons == new_step.comparisons
    comparisons = edited.comparisons if same_comparisons else new_step.comparisons
    view = new_step.view
    for name in ("ranges", "camera", "probe"):
        if getattr(old_step.view, name) == getattr(view, name):
            view = replace(view, **{name: getattr(edited.view, name)})
    return replace(
        edited, lab_name=new_step.lab_name, ghosts=ghosts, comparisons=comparisons, view=view
    )
