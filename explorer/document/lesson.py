"""A lesson is a sequence of scenes with words. A document is the scene at hand, and its lesson."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from explorer.core.points import Points, bytes_held, count_distinct
from explorer.core.report import Readout, Report
from explorer.document.captions import Passage, cases_of
from explorer.document.conditions import Condition
from explorer.document.scene import Scene

# The clicker walks the playhead to this step, one step at a time, or through these steps.
Walk = int | tuple[int, ...]


@dataclass(frozen=True)
class Reveal:
    """What changes when a step's answer is shown. None keeps what the step has."""

    scene: Scene
    controls: tuple[str, ...] | None = None
    readouts: tuple[str, ...] | None = None
    formula: tuple[str, ...] | None = None
    play: Walk = 0


@dataclass(frozen=True)
class Step:
    """A clicker takes it in this order: the walk, the derivation's lines, the answer, its walk."""

    scene: Scene
    caption: Passage = ""
    question: Passage = ""
    answer: Passage = ""  # hidden until it is revealed
    controls: tuple[str, ...] | None = None  # the settings and layers on offer; None offers all
    readouts: tuple[str, ...] | None = None  # the numbers on show; None leaves it to the lab
    play: Walk = 0
    challenge: tuple[Condition, ...] = ()
    reveal: Reveal | None = None
    derivation: tuple[str, ...] = ()  # lines that are shown one at a time
    formula: tuple[str, ...] | None = None  # lines of LaTeX; None leaves it to the lab
    why: Passage = ""  # the reasons, for a student to unfold
    notes: str = ""  # for the speaker alone

    @property
    def has_answer(self) -> bool:
        return bool(self.answer or self.reveal)

    @property
    def reveal_count(self) -> int:
        """How many things it holds back: each line of the derivation, and then the answer."""
        return len(self.derivation) + self.has_answer

    @property
    def stops(self) -> Sequence[int]:
        """Where the clicker's walk rests, in rising order."""
        return range(1, self.play + 1) if isinstance(self.play, int) else self.play

    @property
    def scenes(self) -> tuple[Scene, ...]:
        """Its own, and then the answer's if that has one."""
        return (self.scene, self.reveal.scene) if self.reveal else (self.scene,)

    @property
    def all_texts(self) -> list[str]:
        """Every text that it can show, as written."""
        passages = (self.caption, self.question, self.answer, self.why, self.notes)
        return [case.text for each in (*passages, *self.derivation) for case in cases_of(each)]

    def answered(self) -> "Step":
        """The step as it stands once its answer is shown."""
        if self.reveal is None:
            return self
        changes = {name: value for name, value in vars(self.reveal).items() if value is not None}
        return replace(self, **changes)

    def for_scene(self, scene: Scene) -> "Step":
        """Its words and numbers belong to its own lab, so in another it only points back there."""
        if scene.lab_name == self.scene.lab_name:
            return self
        return Step(self.scene, f"This step is in the {self.scene.lab.title} lab.")

    def hides(self, revealed: bool) -> bool:
        """Whether it has an answer that is still hidden."""
        return self.has_answer and not revealed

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
    reveals: int = 0  # how many of the things that the step holds back are on show

    @property
    def step(self) -> Step:
        """Outside a lesson, a step that asks nothing and hides nothing."""
        return self.lesson.steps[self.step_index] if self.lesson else Step(self.scene)

    @property
    def revealed(self) -> bool:
        """Whether the step has an answer, and it is on show."""
        return self.step.has_answer and self.reveals >= self.step.reveal_count

    @property
    def step_on_show(self) -> Step:
        return self.step.answered() if self.revealed else self.step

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
        scenes = [self.scene, *(scene for step in steps for scene in step.scenes)]
        point_sets = [scene.points for scene in scenes]
        point_sets += [ghost.points for scene in scenes for ghost in scene.ghosts]
        return point_sets

    def for_saving(self) -> "Document":
        """A lesson with no work of its own beside the steps is saved to open at its start."""
        if self.lesson and self.scene.work == self.step_on_show.scene.work:
            return Document(self.lesson.steps[0].scene, self.lesson)
        return self

    def at_step(self, index: int, reveals: int = 0) -> "Document":
        """Turn to a step, or show more or less of this one.

        The user's edits carry over unless it brings new points.
        """
        target = replace(self, step_index=index, reveals=reveals)
        old = self.step_on_show.scene
        new = target.step_on_show.scene
        if index == self.step_index and old is new:
            return target
        return replace(target, scene=_carry_edits(self.scene, old, new))

    def as_written(self, index: int, reveals: int = 0) -> "Document":
        """At a step, without the user's edits."""
        target = replace(self, step_index=index, reveals=reveals)
        return replace(target, scene=target.step_on_show.scene)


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
    ties = edited.ties if old_step.ties == new_step.ties else new_step.ties
    view = new_step.view
    for name in ("ranges", "camera", "probe"):
        if getattr(old_step.view, name) == getattr(view, name):
            view = replace(view, **{name: getattr(edited.view, name)})
    return replace(
        edited,
        lab_name=new_step.lab_name,
        ghosts=ghosts,
        comparisons=comparisons,
        ties=ties,
        view=view,
    )
