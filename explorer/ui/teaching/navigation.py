"""What Next, Back and Reset do in a lesson."""

from dataclasses import replace

from explorer.core.view import step_at
from explorer.document.lesson import Document
from explorer.lessons import neighbour
from explorer.ui.session import Session


def forward(session: Session) -> None:
    """Play one step of the descent, or reveal the answer, or go to the next step or lesson."""
    document = session.document
    if document.lesson is None:
        _cycle_playhead(session, 1)
    elif has_steps_to_play(session):
        _walk_playhead(session, 1)
    elif document.reveals < session.step.reveal_count:
        session.reveal(document.reveals + 1)
    elif document.step_index + 1 < len(document.lesson.steps):
        _turn_to(session, document.at_step(document.step_index + 1))
    elif next_entry := neighbour(document.lesson.title, 1):
        _turn_to_other_lesson(session, next_entry.load())
    else:
        session.notify("That was the last step.")


def backward(session: Session) -> None:
    """The reverse of `forward`."""
    document = session.document
    if document.lesson is None:
        _cycle_playhead(session, -1)
    elif document.reveals:
        session.reveal(document.reveals - 1)
    elif _has_steps_to_rewind(session):
        _walk_playhead(session, -1)
    elif document.step_index > 0:
        _turn_to(session, document.at_step(document.step_index - 1))
    elif previous_entry := neighbour(document.lesson.title, -1):
        _turn_to_other_lesson(session, _at_last_step(previous_entry.load()))


def reset(session: Session) -> None:
    """Go back to this step as it was written or, if it is untouched, to the first step."""
    document = session.document
    if document.lesson is None:
        return
    untouched = document.scene == session.step.scene and not document.reveals
    index = 0 if untouched else document.step_index
    session.edit_document(document.as_written(index), reframes=True, by_user=False, glide=True)


def has_steps_to_play(session: Session) -> bool:
    """Whether the playhead is short of where the lesson's step walks it to."""
    playhead = session.scene.view.playhead
    return playhead is not None and playhead < _last_stop(session)


def _has_steps_to_rewind(session: Session) -> bool:
    playhead = session.scene.view.playhead
    start = session.step.scene.view.playhead or 0
    return playhead is not None and start < playhead <= _last_stop(session)


def _last_stop(session: Session) -> int:
    stops = session.step.stops
    return stops[-1] if stops else 0


def _walk_playhead(session: Session, offset: int) -> None:
    """Move the playhead within the part of the run that the lesson's step walks through."""
    playhead = session.scene.view.playhead
    assert playhead is not None
    stops = [session.step.scene.view.playhead or 0, *session.step.stops]
    if offset > 0:
        playhead = min(stop for stop in stops if stop > playhead)
    else:
        playhead = max(stop for stop in stops if stop < playhead)
    session.set_view(session.scene.with_view(playhead=playhead))


def _cycle_playhead(session: Session, offset: int) -> None:
    """Outside a lesson, a clicker steps through the run, and after its end starts again."""
    last_step = session.report.steps
    if last_step == 0:
        return
    playhead = step_at(session.scene.view.playhead, last_step) + offset
    if not 0 <= playhead <= last_step:
        playhead = 0
    session.set_view(session.scene.with_view(playhead=playhead))


def _at_last_step(document: Document) -> Document:
    assert document.lesson
    steps = document.lesson.steps
    return Document(steps[-1].scene, document.lesson, len(steps) - 1)


def _turn_to_other_lesson(session: Session, document: Document) -> None:
    if session.lesson_unsaved:
        session.notify("You have changed this lesson. Save it, or leave it, to go on to another.")
    else:
        _turn_to(session, document)


def _turn_to(session: Session, document: Document) -> None:
    """Asking to save would stop the lecture, so the user's edits stay in the undo history."""
    old_points = session.points
    were_edited = old_points != session.step.scene.points
    # Views keep the sizes that the user gave them, unless the new step has other sizes.
    if document.step.scene.view.panes == session.step.scene.view.panes:
        document = replace(document, scene=document.scene.with_view(panes=session.scene.view.panes))
    session.edit_document(document, reframes=True, by_user=False)
    if were_edited and session.points != old_points:
        session.notify("These are new points. Undo goes back to yours.")
