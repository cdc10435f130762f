"""Moving through a lesson: descent steps, then the reveal, then the next step or lesson."""

from dataclasses import replace

from explorer.core.view import step_at
from explorer.document.lesson import Document
from explorer.lessons import neighbour
from explorer.ui.session import Session


def forward(session: Session) -> None:
    document, step, playhead = session.document, session.step, session.scene.view.playhead
    if document.lesson is None:
        _move_playhead(session, 1)
    elif playhead is not None and playhead < step.play:
        session.set_view(session.scene.with_view(playhead=playhead + 1))
    elif session.answer_hidden:
        session.reveal(True)
    elif document.step_index + 1 < len(document.lesson.steps):
        _go_on(session, document.at_step(document.step_index + 1))
    elif following := neighbour(document.lesson.title, 1):
        _go_to_other_lesson(session, following.load())
    else:
        session.notify("That was the last step.")


def backward(session: Session) -> None:
    document, step, playhead = session.document, session.step, session.scene.view.playhead
    if document.lesson is None:
        _move_playhead(session, -1)
    elif session.revealed and step.answer:
        session.reveal(False)
    elif playhead and (step.scene.view.playhead or 0) < playhead <= step.play:
        session.set_view(session.scene.with_view(playhead=playhead - 1))
    elif document.step_index:
        _go_on(session, document.at_step(document.step_index - 1))
    elif (earlier := neighbour(document.lesson.title, -1)) and (lesson := earlier.load().lesson):
        last = len(lesson.steps) - 1
        _go_to_other_lesson(session, Document(lesson.steps[last].scene, lesson, last))


def _move_playhead(session: Session, way: int) -> None:
    playhead, last = session.scene.view.playhead, session.report.steps
    if last:
        step = step_at(playhead, last)
        session.set_view(
            session.scene.with_view(playhead=0 if step + way > last else max(step + way, 0))
        )


def _go_to_other_lesson(session: Session, document: Document) -> None:
    if session.lesson_unsaved:
        session.notify("You have changed this lesson. Save it, or leave it, to go on to another.")
    else:
        _go_on(session, document)


def _go_on(session: Session, document: Document) -> None:
    """A dialog would stop the lecture, so edits stay in the undo history instead."""
    mine = session.points
    edited = mine != session.step.scene.points
    session.edit_document(document, reframes=True, by_user=False)
    if edited and session.points != mine:
        session.notify("These are new points. Undo goes back to yours.")


def reset(session: Session) -> None:
    """Back to this step as it was written; or, if it is untouched, to the first step."""
    document = session.document
    if document.lesson:
        untouched = document.scene == session.step.scene and not session.revealed
        at = 0 if untouched else document.step_index
        fresh = replace(document, scene=document.lesson.steps[at].scene, step_index=at)
        session.edit_document(fresh, reframes=True, by_user=False)
        session.reveal(False)
