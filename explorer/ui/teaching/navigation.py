"""What Next, Back and Reset do in a lesson."""

import math
from dataclasses import replace
from typing import Literal

from explorer.core.view import step_at
from explorer.document.clicker import Stop, at_stop, next_stop, previous_stop, stops_of
from explorer.document.document import Document
from explorer.lessons import neighbour
from explorer.ui.homework.progress import resumed
from explorer.ui.session import Session


def forward(session: Session) -> None:
    """Walk the run, or show a line or the answer, or go to the next step or lesson."""
    session.end_gesture()
    document = session.document
    if document.lesson is None:
        _cycle_playhead(session, 1)
    elif stop := _allowed_next_stop(session):
        _move_within_step(session, stop)
    else:
        _leave_step(session)


def _leave_step(session: Session) -> None:
    """Go to the next step or lesson, whatever this step still holds back."""
    following = _next_step(session)
    if following is None and session.document.handed_out:
        session.notify("That was the last step. Save your work, and send the file to your teacher.")
    elif following is None:
        session.notify("That was the last step.")
    elif following.lesson is session.document.lesson:
        _turn_to(session, following)
    else:
        open_lesson(session, following)


def reveal_answer(session: Session) -> None:
    """Go straight there, past the walk and the derivation."""
    document = session.document
    stops = _stops_with(document, document.step.reveal_count)
    _move_within_step(session, stops[0])


def backward(session: Session) -> None:
    """The reverse of `forward`."""
    session.end_gesture()
    document = session.document
    if document.lesson is None:
        _cycle_playhead(session, -1)
    elif stop := previous_stop(document, _last_step(session)):
        _move_within_step(session, stop)
    elif document.step_index > 0:
        _turn_to(session, _at_end(session, document, document.step_index - 1))
    elif previous := _neighbour(session, -1):
        assert previous.lesson
        open_lesson(session, _at_end(session, previous, len(previous.lesson.steps) - 1))
    session.transition.hurry()


def next_action(session: Session) -> Literal["Step", "Reveal", "Skip", "Next"]:
    """What `forward` would do, in a word."""
    document = session.document
    if document.lesson is None:
        return "Step"
    stop = next_stop(document, _last_step(session))
    if stop is None:
        return "Next"
    if _would_spoil(session, stop):
        return "Skip"
    return "Step" if stop.reveals == document.reveals else "Reveal"


def next_document(session: Session) -> Document | None:
    """What `forward` would show in a lesson. It changes nothing."""
    document = session.document
    if document.lesson is None:
        return None
    if stop := _allowed_next_stop(session):
        return at_stop(document, document.step_index, stop)
    return _next_step(session)


def go_to(session: Session, index: int) -> None:
    """Turn to the start of one of the lesson's steps."""
    _turn_to(session, _at_start(session.document, index))


def open_lesson(session: Session, document: Document) -> None:
    """Turn to another lesson with no question asked, unless changes to this one would be lost."""
    if session.lesson_unsaved:
        session.notify("You have changed this lesson. Save it, or leave it, to go on to another.")
    else:
        _turn_to(session, document)


def reset(session: Session) -> None:
    """Restore the example as it was written. Then the step's start, and then the first step."""
    session.end_gesture()
    document = session.document
    if document.lesson is None:
        return
    if document.reveals and not document.scene.has_work_of(document.step_on_show.scene):
        stops = _stops_with(document, document.reveals)
        here = Stop(document.reveals, document.scene.view.playhead)
        restored = document.as_written(document.step_index, document.reveals)
        target = at_stop(restored, document.step_index, here if here in stops else stops[0])
    else:
        target = document.reset()
        target = _at_start(target, target.step_index)
    session.transition.fade()
    session.edit_document(target, reframes=True, by_user=False, glide=True)


def _allowed_next_stop(session: Session) -> Stop | None:
    stop = next_stop(session.document, _last_step(session))
    return None if stop is None or _would_spoil(session, stop) else stop


def _would_spoil(session: Session, stop: Stop) -> bool:
    """A student sees an answer only after giving one. A presenter or an author need not."""
    document = session.document
    is_student = not session.theme.large and not session.authoring
    is_unanswered = session.step.ask is not None and document.response is None
    shows_answer = document.reveals < stop.reveals == document.step.reveal_count
    return is_student and is_unanswered and shows_answer


def _next_step(session: Session) -> Document | None:
    document = session.document
    assert document.lesson
    if document.step_index + 1 < len(document.lesson.steps):
        return _at_start(document, document.step_index + 1)
    following = _neighbour(session, 1)
    return _at_start(following, 0) if following else None


def _neighbour(session: Session, direction: int) -> Document | None:
    """The next or previous lesson of the course. The work that was done in it is still there."""
    document = session.document
    entry = neighbour(document.lesson_title, direction)
    if entry is None or document.handed_out:
        return None
    opened = entry.load() if session.theme.large else resumed(entry)
    if left := session.history.last_visit(opened.lesson_title):  # it may be an edited copy
        assert left.lesson
        return replace(left, attempts=left.all_attempts()).with_lesson(left.lesson, 0)
    return opened


def _stops_with(document: Document, reveals: int) -> list[Stop]:
    assert document.lesson
    stops = stops_of(document.lesson, document.step_index)
    return [stop for stop in stops if stop.reveals == reveals]


def _last_step(session: Session) -> float:
    """The run's length, if it is known yet."""
    report = session.report
    return math.inf if session.report_is_stale or report.progress < 1 else report.steps


def _at_start(document: Document, index: int) -> Document:
    assert document.lesson
    return at_stop(document, index, stops_of(document.lesson, index)[0])


def _at_end(session: Session, document: Document, index: int) -> Document:
    """Going back must not give a student the answer to a task that they skipped."""
    assert document.lesson
    is_open = document.lesson.steps[index].is_task and document.attempt_at(index).response is None
    if is_open and not session.theme.large:
        return _at_start(document, index)
    return at_stop(document, index, stops_of(document.lesson, index)[-1])


def _move_within_step(session: Session, stop: Stop) -> None:
    document = session.document
    target = at_stop(document, document.step_index, stop)
    if stop.reveals == document.reveals:
        session.glide_to(target.scene)
    else:
        _show(session, target)


def _show(session: Session, document: Document) -> None:
    """Views keep the sizes that the user gave them, unless the lesson gives other sizes."""
    if document.step_on_show.scene.view.panes == session.step.scene.view.panes:
        panes = session.document.scene.view.panes
        document = replace(document, scene=document.scene.with_view(panes=panes))
    session.edit_document(document, reframes=True, by_user=False, glide=True)


def _cycle_playhead(session: Session, offset: int) -> None:
    """Outside a lesson, a clicker steps through the run, and after its end starts again."""
    last_step = session.report.steps
    if last_step == 0:
        return
    playhead = step_at(session.scene.view.playhead, last_step) + offset
    if not 0 <= playhead <= last_step:
        playhead = 0
    session.set_view(session.scene.with_view(playhead=playhead))


def _turn_to(session: Session, document: Document) -> None:
    """Asking to save would stop the lecture, so the user's edits stay in the undo history."""
    session.end_gesture()
    old = session.document.scene
    written = session.step.scene
    session.transition.fade()
    _show(session, document)
    if session.step.caption and not session.texts.caption:  # it waits for its numbers
        session.transition.hurry()
    were_edited = old.points != written.points and not document.handed_out
    if were_edited and document.scene.points != old.points:
        session.notify("These are new points. Undo goes back to yours.")
