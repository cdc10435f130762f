"""What a window has open: the scene at hand, its lesson, and the work done at each step."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from explorer.core.points import Points, bytes_held, count_distinct
from explorer.document.asks import Response, accepts, has_right_answer
from explorer.document.carrying import carry_edits
from explorer.document.lesson import Lesson, Step
from explorer.document.scene import Scene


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

    @cached_property
    def step(self) -> Step:
        """Outside a lesson, a step that asks nothing and hides nothing."""
        return self.lesson.steps[self.step_index] if self.lesson else Step(self.scene)

    @cached_property
    def revealed(self) -> bool:
        """Whether the step has an answer, and it is on show."""
        return self.step.has_answer and self.reveals >= self.step.reveal_count

    @cached_property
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
