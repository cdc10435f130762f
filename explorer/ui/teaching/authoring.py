"""Adding, changing, moving and deleting a lesson's steps. Each is one undo step."""

from dataclasses import replace

from explorer.document.lesson import Document, Lesson, Step
from explorer.files.scenes import MAX_STEPS
from explorer.ui.session import Session


def capture(session: Session) -> None:
    """Add the scene on show as a step after the current one. Outside a lesson, start one."""
    lesson = session.document.lesson or Lesson("My lesson", ())
    if len(lesson.steps) >= MAX_STEPS:
        session.notify(f"A lesson can have at most {MAX_STEPS} steps.")
        return
    index = session.document.step_index + 1 if lesson.steps else 0
    lesson = _with_step_inserted(lesson, index, Step(session.scene))
    session.edit_document(Document(session.scene, lesson, index))


def store_scene(session: Session) -> None:
    """Make the scene on show the current step's own."""
    document = session.document
    session.edit_document(with_current_step(document, replace(document.step, scene=session.scene)))


def move_step(session: Session, offset: int) -> None:
    """Move the current step later, or with a negative offset earlier."""
    document = session.document
    others = _without_current_step(document)
    index = min(max(document.step_index + offset, 0), len(others.steps))
    lesson = _with_step_inserted(others, index, document.step)
    session.edit_document(Document(document.scene, lesson, index))


def delete_step(session: Session) -> None:
    """Go to the step before it. Deleting the only step ends the lesson, and keeps its scene."""
    lesson = _without_current_step(session.document)
    if lesson.steps:
        index = max(session.document.step_index - 1, 0)
        document = Document(lesson.steps[index].scene, lesson, index)
    else:
        document = Document(session.scene)
    session.edit_document(document, reframes=True)


def with_current_step(document: Document, step: Step) -> Document:
    """The document with another step in place of the current one."""
    lesson = _with_step_inserted(_without_current_step(document), document.step_index, step)
    return replace(document, lesson=lesson)


def _with_step_inserted(lesson: Lesson, index: int, step: Step) -> Lesson:
    return replace(lesson, steps=(*lesson.steps[:index], step, *lesson.steps[index:]))


def _without_current_step(document: Document) -> Lesson:
    assert document.lesson
    steps = list(document.lesson.steps)
    del steps[document.step_index]
    return replace(document.lesson, steps=tuple(steps))
