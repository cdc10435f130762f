"""A lesson is a sequence of scenes with words. A document is the scene at hand, and its lesson."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from explorer.core.points import Points, bytes_held, count_distinct
from explorer.core.report import Readout, Report
from explorer.document.asks import Ask, ChoiceAsk, Response, accepts, has_right_answer
from explorer.document.captions import Passage, cases_of
from explorer.document.carrying import carry_edits
from explorer.document.conditions import Condition
from explorer.document.locks import NO_LOCK, Lock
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
    ask: Ask | None = None  # how a student answers the question
    lock: Lock = NO_LOCK
    hidden_challenge: bool = False  # in a student's copy, where its conditions would give it away

    @property
    def has_answer(self) -> bool:
        return bool(self.answer or self.reveal) or has_right_answer(self.ask)

    @property
    def has_challenge(self) -> bool:
        return bool(self.challenge) or self.hidden_challenge

    @property
    def is_task(self) -> bool:
        """Whether it gives a student something to answer or to solve."""
        return self.ask is not None or self.has_challenge

    @property
    def answer_changes_work(self) -> bool:
        """Whether showing the answer brings other points or settings."""
        return self.reveal is not None and self.reveal.scene.work != self.scene.work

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
        texts = [case.text for each in (*passages, *self.derivation) for case in cases_of(each)]
        for option in self.ask.options if isinstance(self.ask, ChoiceAsk) else ():
            texts += [option.text, option.feedback]
        return texts

    def answered(self) -> "Step":
        """The step as it stands once its answer is shown."""
        if self.reveal is None:
            return self
        changes = {name: value for name, value in vars(self.reveal).items() if value is not None}
        if self.answer_changes_work:  # or the answer would solve it
            changes["challenge"] = ()
        return replace(self, **changes)

    def is_tried_in(self, scene: Scene) -> bool:
        """Whether the scene differs from its own in anything that a challenge can test."""
        own_view = self.scene.view
        has_moved = (scene.view.playhead, scene.view.probe) != (own_view.playhead, own_view.probe)
        return has_moved or not scene.has_work_of(self.scene)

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
    handed_out: bool = False  # a student's copy, which holds no answers


@dataclass(frozen=True)
class Attempt:
    """What the user has done at one step. None stands for nothing."""

    response: Response | None = None
    scene: Scene | None = None
    answer_scene: Scene | None = None  # the work on the answer's scene, where that is another

    @property
    def scenes(self) -> list[Scene]:
        return [scene for scene in (self.scene, self.answer_scene) if scene]


@dataclass(frozen=True)
class Document:
    scene: Scene  # the step's scene, with whatever the user has done to it since
    lesson: Lesson | None = None
    step_index: int = 0
    reveals: int = 0  # how many of the things that the step holds back are on show
    # By step. The work on the scene on show is not among them, since it is `scene`.
    attempts: Mapping[int, Attempt] = field(default_factory=dict)
    student: str = ""  # the name on a student's copy
    # The scene as it came with another step's edits, which are no work of this one.
    carried: Scene | None = field(default=None, compare=False)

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
    def handed_out(self) -> bool:
        return self.lesson is not None and self.lesson.handed_out

    @property
    def response(self) -> Response | None:
        """What the user has answered at this step."""
        response = self.attempt_at(self.step_index).response
        return response if accepts(self.step.ask, response) else None

    @property
    def work(self) -> tuple[object, ...]:
        """All but the view: what counts as a change to save."""
        work = *self.scene.work, self.lesson, self.step_index, self.attempts, self.student
        if self.handed_out and self.step.has_challenge:  # which may be to move one of these
            return *work, self.scene.view.playhead, self.scene.view.probe
        return work

    @property
    def points_held(self) -> int:
        """Over the scene, the steps, attempts and ghosts. A set that they share counts once."""
        return count_distinct(self._point_sets())

    @property
    def bytes_held(self) -> int:
        """The size of those points and of their tables."""
        return bytes_held(self._point_sets())

    def _point_sets(self) -> list[Points]:
        steps = self.lesson.steps if self.lesson else ()
        scenes = [self.scene, *(scene for step in steps for scene in step.scenes)]
        scenes += [scene for attempt in self.attempts.values() for scene in attempt.scenes]
        point_sets = [scene.points for scene in scenes]
        point_sets += [ghost.points for scene in scenes for ghost in scene.ghosts]
        return point_sets

    def attempt_at(self, index: int) -> Attempt:
        return self.attempts.get(index, Attempt())

    def all_attempts(self) -> Mapping[int, Attempt]:
        """With the work on the scene on show."""
        return self._with_kept_scene(self._own_work()).attempts

    def task_attempts(self) -> dict[int, Attempt]:
        """Those at questions and challenges."""
        steps = self.lesson.steps if self.lesson else ()
        attempts = self.all_attempts()
        return {index: attempts[index] for index in attempts if steps[index].is_task}

    def with_response(self, response: Response | None) -> "Document":
        return self._with_attempt(response=response)

    def with_lesson(self, lesson: Lesson, index: int, scene: Scene | None = None) -> "Document":
        """After steps were added, moved, changed or deleted: at one of them, showing `scene`.

        Each step that is still there keeps its attempt. Without a scene, the step shows its own.
        """
        old_steps = self.lesson.steps if self.lesson else ()
        by_step = {id(old_steps[place]): attempt for place, attempt in self.attempts.items()}
        attempts = {
            place: by_step[id(step)]
            for place, step in enumerate(lesson.steps)
            if id(step) in by_step
        }
        document = Document(lesson.steps[index].scene, lesson, index, 0, attempts, self.student)
        scene = scene or document._kept_scene() or document.scene
        return replace(document, scene=scene)._with_kept_scene(None)

    def for_saving(self) -> "Document":
        """A lesson with no work of its own beside the steps is saved to open at its start."""
        if self.lesson is None or self.all_attempts():
            return self
        if not self.scene.has_work_of(self.step_on_show.scene):
            return self
        return Document(self.lesson.steps[0].scene, self.lesson, student=self.student)

    def at_step(self, index: int, reveals: int = 0) -> "Document":
        """Turn to a step, or show more or less of this one.

        A step shows the work that was done at it. If there is none, the user's edits carry over,
        unless it brings new points, locks them out, asks about its own example, or is homework.
        """
        target = replace(self, step_index=index, reveals=reveals)
        step = target.step_on_show
        old = self.step_on_show.scene
        is_same_step = index == self.step_index
        if is_same_step and target._shows_answer_scene == self._shows_answer_scene:
            scene = self.scene if old is step.scene else carry_edits(self.scene, old, step.scene)
            return replace(target, scene=scene)
        target = replace(target, attempts=self.all_attempts(), carried=None)
        if kept := target._kept_scene():
            if step.stops:  # so that the clicker walks it again
                kept = kept.with_view(playhead=step.scene.view.playhead)
            return replace(target, scene=kept)._with_kept_scene(None)
        if self.handed_out or (has_right_answer(step.ask) and not is_same_step):
            return replace(target, scene=step.scene)
        scene = step.lock.applied(step.scene, carry_edits(self.scene, old, step.scene))
        return replace(target, scene=scene, carried=scene)

    def as_written(self, index: int, reveals: int = 0) -> "Document":
        """At a step, without the user's edits to it."""
        target = self.at_step(index, reveals)
        target = replace(target, scene=target.step_on_show.scene, carried=None)
        return target._with_attempt(scene=None, answer_scene=None)

    def reset(self) -> "Document":
        """This step as it was written or, if it is untouched, the start of the lesson.

        Homework keeps its answer. Going to the start keeps the work at every task.
        """
        assert self.lesson
        fresh = self.as_written(self.step_index)
        if not self.handed_out:
            fresh = fresh.with_response(None)
        if fresh != self:
            return fresh
        steps = self.lesson.steps
        attempts = {
            index: attempt
            for index, attempt in self.attempts.items()
            if self.handed_out or steps[index].is_task
        }
        return replace(self, attempts=attempts).with_lesson(self.lesson, 0)

    @property
    def _shows_answer_scene(self) -> bool:
        return self.revealed and self.step.answer_changes_work

    def _own_work(self) -> Scene | None:
        """The scene on show, if the user has changed it here."""
        step = self.step_on_show
        if step.has_challenge:  # it is judged on all that is there, however that came about
            return self.scene if step.is_tried_in(self.scene) else None
        untouched = [step.scene, self.carried or step.scene]
        return None if any(map(self.scene.has_work_of, untouched)) else self.scene

    def _kept_scene(self) -> Scene | None:
        attempt = self.attempt_at(self.step_index)
        return attempt.answer_scene if self._shows_answer_scene else attempt.scene

    def _with_kept_scene(self, scene: Scene | None) -> "Document":
        if self._shows_answer_scene:
            return self._with_attempt(answer_scene=scene)
        return self._with_attempt(scene=scene)

    def _with_attempt(self, **changes: Any) -> "Document":
        attempt = replace(self.attempt_at(self.step_index), **changes)
        attempts = {**self.attempts, self.step_index: attempt}
        if attempt == Attempt():
            del attempts[self.step_index]
        return replace(self, attempts=attempts)
