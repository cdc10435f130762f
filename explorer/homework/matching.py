"""Finding the teacher's steps in a returned file, and taking from it only the student's work."""

from dataclasses import replace
from pathlib import Path

from explorer.core.errors import InputError
from explorer.document.asks import ChoiceAsk, Response, accepts
from explorer.document.captions import cases_of
from explorer.document.document import Attempt, Document
from explorer.document.lesson import Lesson, Step
from explorer.files import scenes
from explorer.files.disk import read_file
from explorer.homework.hand_out import homework_ask
from explorer.homework.judging import allowed_scene


def read_returned(path: Path) -> tuple[Document, bytes]:
    if path.exists() and not path.is_file():  # reading a pipe would never end
        raise InputError("This is not a plain file.")
    data = read_file(path)
    if not scenes.is_scene(data):
        raise InputError("This is not a Fit Explorer scene.")
    return scenes.decode(data), data


def attempts_in(returned: Document, lesson: Lesson) -> dict[int, Attempt]:
    """By the teacher's step, where the file has it: the response, and always the scene."""
    if returned.lesson is None:
        raise InputError("This scene holds no lesson, so it is not this homework.")
    their_attempts = returned.all_attempts()
    attempts = {}
    for index, their_index in _matched_steps(lesson, returned.lesson).items():
        theirs = returned.lesson.steps[their_index]
        attempt = their_attempts.get(their_index, Attempt())
        response = _response_to(lesson.steps[index], theirs, attempt.response)
        attempts[index] = Attempt(response, attempt.scene or theirs.scene)
    return attempts


def work_to_review(lesson: Lesson, index: int, path: Path) -> Document:
    """A student's work, as it was marked, within the teacher's lesson and at one of its steps."""
    returned, _ = read_returned(path)
    attempts = {}
    for place, attempt in attempts_in(returned, lesson).items():
        step = lesson.steps[place]
        assert attempt.scene
        attempts[place] = replace(attempt, scene=allowed_scene(step, attempt.scene))
    steps = tuple(replace(step, ask=homework_ask(step)) for step in lesson.steps)
    homework = Lesson(lesson.title, steps, handed_out=True)  # so that no work carries over
    document = Document(steps[0].scene, homework, attempts=attempts, student=returned.student)
    return document.with_lesson(homework, index)


def is_worded_as(step: Step, returned: Document) -> bool:
    """Whether the student was shown the teacher's words for this step."""
    their_steps = returned.lesson.steps if returned.lesson else ()
    return any(_has_same_words(step, theirs) for theirs in their_steps)


def _matched_steps(lesson: Lesson, theirs: Lesson) -> dict[int, int]:
    """Their step for each of the teacher's.

    Steps are known by their words, so either side may have moved some. One whose words have been
    corrected since is known by its place.
    """
    matches: dict[int, int] = {}
    for index, step in enumerate(lesson.steps):
        free = (place for place in range(len(theirs.steps)) if place not in matches.values())
        alike = [place for place in free if _has_same_words(step, theirs.steps[place])]
        if alike:
            matches[index] = index if index in alike else alike[0]
    recognised = {index for index in matches if _has_words(lesson.steps[index])}
    for index, (step, their_step) in enumerate(zip(lesson.steps, theirs.steps, strict=False)):
        if index not in matches and index not in matches.values():
            matches[index] = index
        if lesson.title == theirs.title and step.scene.work == their_step.scene.work:
            recognised.add(index)
    needed = min(len(lesson.steps), len(theirs.steps))
    if 2 * len(recognised) < needed:
        raise InputError(f"This is another lesson: “{theirs.title:.60}”.")
    return matches


def _has_words(step: Step) -> bool:
    return bool(step.question or step.caption)


def _has_same_words(step: Step, theirs: Step) -> bool:
    """A student's copy keeps one case of each text."""
    passages = (step.question, theirs.question) if step.question else (step.caption, theirs.caption)
    own_texts, their_texts = ({case.text for case in cases_of(each)} for each in passages)
    return bool(own_texts & their_texts)


def _response_to(step: Step, theirs: Step, response: Response | None) -> Response | None:
    """A choice is the option that the student saw, wherever the teacher's copy now has it."""
    if not accepts(theirs.ask, response):
        return None
    ask = homework_ask(step)
    if isinstance(ask, ChoiceAsk) and isinstance(theirs.ask, ChoiceAsk):
        assert isinstance(response, int)
        chosen = theirs.ask.options[response].text
        texts = [option.text for option in ask.options]
        if texts.count(chosen) == 1:
            return texts.index(chosen)
    return response if accepts(ask, response) else None
