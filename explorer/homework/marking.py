"""Marking one returned file against the teacher's lesson. No verdict in the file is trusted."""

import hashlib
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from explorer.core.errors import InputError
from explorer.core.points import Points
from explorer.document.asks import has_right_answer, response_text
from explorer.document.document import Attempt, Document
from explorer.document.lesson import Lesson, Step
from explorer.homework.hand_out import answer_key, homework_ask
from explorer.homework.judging import RightValues, is_right, meets_challenge
from explorer.homework.matching import attempts_in, is_worded_as, read_returned


@dataclass(frozen=True)
class Question:
    """A column of the marks: what a step asks, or its challenge."""

    step_index: int
    heading: str
    is_challenge: bool = False
    is_scored: bool = True  # a text or a poll is only there to be read


@dataclass(frozen=True)
class Mark:
    answer: str = ""  # as a person reads it; empty if there is none
    right: bool | None = None  # None if there is no answer, or it is not scored

    @property
    def text(self) -> str:
        if self.right is None:
            return self.answer
        return f"{'✓' if self.right else '✗'} {self.answer}"


@dataclass(frozen=True)
class MarkedFile:
    path: Path
    name: str = ""
    marks: tuple[Mark, ...] | None = None  # by question; None if it could not be marked
    points_changed: bool = False  # at any step with a question
    message: str = ""
    digest: str = ""

    @property
    def score(self) -> int | None:
        return None if self.marks is None else sum(bool(mark.right) for mark in self.marks)


def questions_of(lesson: Lesson) -> list[Question]:
    questions = []
    for index, step in enumerate(lesson.steps):
        heading = f"step {index + 1}"
        if ask := homework_ask(step):
            questions.append(Question(index, heading, is_scored=has_right_answer(ask)))
        if step.has_challenge:
            heading += " challenge" if ask else ""
            questions.append(Question(index, heading, is_challenge=True))
    if not questions:
        raise InputError("This lesson has no questions or challenges to mark.")
    return questions


def out_of(questions: list[Question]) -> int:
    return sum(question.is_scored for question in questions)


@dataclass
class Marker:
    lesson: Lesson
    key: list[RightValues]  # by step
    questions: list[Question]
    _met_as_written: dict[int, bool] = field(default_factory=dict)  # by step

    @classmethod
    def of(cls, lesson: Lesson) -> "Marker":
        key = answer_key(lesson)
        questions = questions_of(lesson)
        return cls(lesson, key, questions)

    def mark(self, path: Path) -> MarkedFile:
        """Raises InputError for a file that is damaged, or is not this homework."""
        returned, data = read_returned(path)
        attempts = attempts_in(returned, self.lesson)
        asked = dict.fromkeys(question.step_index for question in self.questions)
        steps = self.lesson.steps
        faults = {index: _fault(steps[index], attempts.get(index), returned) for index in asked}
        notes = [f"Step {index + 1} {fault}." for index, fault in faults.items() if fault]
        return MarkedFile(
            path,
            name=" ".join(returned.student.split()),
            marks=tuple(self._mark(question, attempts) for question in self.questions),
            points_changed=any(_has_other_points(steps[i], attempts.get(i)) for i in asked),
            message=" ".join(notes),
            digest=hashlib.sha256(data).hexdigest(),
        )

    def _mark(self, question: Question, attempts: dict[int, Attempt]) -> Mark:
        index = question.step_index
        step = self.lesson.steps[index]
        attempt = attempts.get(index, Attempt())
        if question.is_challenge:
            return self._mark_challenge(index, attempt)
        if attempt.response is None:
            return Mark()
        answer = response_text(step.ask, attempt.response)
        if not question.is_scored:
            return Mark(answer)
        return Mark(answer, is_right(step.ask, attempt.response, self.key[index]))

    def _mark_challenge(self, index: int, attempt: Attempt) -> Mark:
        step = self.lesson.steps[index]
        if attempt.scene is None:
            return Mark()
        is_tried = step.is_tried_in(attempt.scene)
        if not is_tried and index not in self._met_as_written:
            self._met_as_written[index] = meets_challenge(step, step.scene)
        if meets_challenge(step, attempt.scene) if is_tried else self._met_as_written[index]:
            return Mark("solved", right=True)
        return Mark("not solved", right=False) if is_tried else Mark()


def _fault(step: Step, attempt: Attempt | None, returned: Document) -> str:
    """How the file departs from the teacher's step, if it does."""
    if attempt is None or attempt.scene is None:
        return "is missing"
    changed = step.lock.changed_settings(step.scene, attempt.scene)
    if step.lock.points and _has_other_points(step, attempt):
        changed.insert(0, "points")
    if changed:
        return f"had its locked {', '.join(changed)} changed, and was marked on yours"
    if not is_worded_as(step, returned):
        return "has other words than yours"
    return "has other points than yours" if _has_other_points(step, attempt) else ""


def _has_other_points(step: Step, attempt: Attempt | None) -> bool:
    if attempt is None or attempt.scene is None:
        return False
    return not np.array_equal(_numbers(step.scene.points), _numbers(attempt.scene.points))


def _numbers(points: Points) -> np.ndarray:
    return np.column_stack([points.xy, points.classes, points.values, points.test])
