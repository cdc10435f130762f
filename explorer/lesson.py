"""A lesson is a row of scenes with words. A document is the scene at hand, and its lesson."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from explorer import wording
from explorer.figures import Readout, Report
from explorer.points import count_held
from explorer.scene import Scene

_QUOTE = re.compile(r"\{(\w+)\}")


@dataclass(frozen=True)
class Challenge:
    """A condition on one readout."""

    key: str
    compare: str
    value: float
    within: float = 1e-6

    def met(self, readouts: Iterable[Readout]) -> bool:
        found = next((r.value for r in readouts if r.key == self.key), None)
        found = found[0] if isinstance(found, list) and len(found) == 1 else found
        if not isinstance(found, int | float):
            return False
        under, over = found <= self.value + self.within, found >= self.value - self.within
        return {"<=": under, ">=": over, "=": under and over}[self.compare]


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
        return [text for text in (self.caption, self.question, self.answer * revealed) if text]

    def seen_from(self, scene: Scene) -> "Step":
        """Its words and numbers belong to its own lab, so in another it only points back there."""
        if scene.lab_name == self.scene.lab_name:
            return self
        return Step(self.scene, f"This step is in the {self.scene.lab.title} lab.")

    def hides(self, revealed: bool) -> bool:
        return bool(self.answer) and not revealed

    def on_show(self, readouts: Sequence[Readout], revealed: bool = True) -> list[Readout]:
        """A step that does not choose its numbers shows none while its answer is hidden."""
        if self.readouts is None:
            return [readout for readout in readouts if readout.shown and not self.hides(revealed)]
        by_key = {readout.key: readout for readout in readouts}
        return [by_key[key] for key in self.readouts if key in by_key]

    def message(self, report: Report) -> str:
        """The lab's own remarks could give the answer away, or talk over the caption."""
        quiet = report.status == "ok" and (self.caption or self.question)
        return "" if quiet else report.message


@dataclass(frozen=True)
class Lesson:
    title: str
    steps: tuple[Step, ...]


@dataclass(frozen=True)
class Document:
    scene: Scene
    lesson: Lesson | None = None
    at: int = 0

    @property
    def step(self) -> Step:
        """Outside a lesson, a step that asks nothing and hides nothing."""
        return self.lesson.steps[self.at] if self.lesson else Step(self.scene)

    @property
    def work(self) -> tuple[object, ...]:
        return *self.scene.work, self.lesson, self.at

    @property
    def points_held(self) -> int:
        """Over the scene, the steps and their ghosts. A set that they share counts once."""
        steps = self.lesson.steps if self.lesson else ()
        scenes = [self.scene, *(step.scene for step in steps)]
        ghosts = [ghost for scene in scenes for ghost in scene.ghosts]
        return count_held([scene.points for scene in scenes] + [ghost.points for ghost in ghosts])

    def for_handing_out(self) -> "Document":
        """A lesson with no work of its own beside the steps opens at its start."""
        if self.lesson and self.scene.work == self.step.scene.work:
            return Document(self.lesson.steps[0].scene, self.lesson)
        return self

    def turned_to(self, at: int) -> "Document":
        assert self.lesson
        scene = stepped(self.scene, self.step.scene, self.lesson.steps[at].scene)
        return Document(scene, self.lesson, at)


def quoted(text: str, scene: Scene, readouts: Iterable[Readout]) -> str:
    """Fill each {key} with that readout or numeric setting. Nothing in the text is evaluated."""
    known = {
        name: wording.number(value)
        for name, value in scene.lab.values.items()
        if isinstance(value, int | float)
    }
    known |= {readout.key: readout.text for readout in readouts}
    return _QUOTE.sub(lambda match: known.get(match[1], wording.NO_NUMBER), text)


def stepped(now: Scene, leaving: Scene, entering: Scene) -> Scene:
    """Change only what differs between two steps, so that the user's own edits carry over."""
    if leaving.points != entering.points:
        return entering
    for name, lab in entering.labs.items():
        before = leaving.labs[name].values
        now = now.with_settings({k: v for k, v in lab.values.items() if before[k] != v}, name)
    ghosts = now.ghosts if leaving.ghosts == entering.ghosts else entering.ghosts
    view = entering.view
    for name in ("ranges", "camera", "probe"):
        if getattr(leaving.view, name) == getattr(view, name):
            view = replace(view, **{name: getattr(now.view, name)})
    return replace(now, lab_name=entering.lab_name, ghosts=ghosts, view=view)
