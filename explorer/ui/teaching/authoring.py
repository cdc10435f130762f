"""Adding, changing, moving and deleting a lesson's steps. Each is one undo step."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from explorer.core import formatting
from explorer.core.errors import InputError
from explorer.document.document import Document
from explorer.document.lesson import Lesson, Reveal, Step
from explorer.document.scene import Scene
from explorer.files.scenes import MAX_STEPS
from explorer.ui.session import Session

STUDENTS_COPY = "This is a student's copy, so its steps cannot be changed."

_NEW_TITLE = "My lesson"


def capture(session: Session) -> None:
    """Add the scene on show as a step after the current one. Outside a lesson, start one."""
    session.end_gesture()
    _insert(session, session.document, [Step(session.scene)])


def insert_steps(session: Session, new_steps: Sequence[Step]) -> None:
    """Add copies after the current step, and go to the last, so that the next ones follow it."""
    _insert(session, _with_work_kept(session.document), [replace(step) for step in new_steps])


def duplicate_steps(session: Session, indices: Collection[int]) -> None:
    steps = steps_of(session.document)
    insert_steps(session, [steps[index] for index in sorted(indices)])


def move_steps(session: Session, indices: Collection[int], place: int) -> None:
    """Put these steps together, with `place` other steps before them."""
    document = session.document
    steps = steps_of(document)
    others = [index for index in range(len(steps)) if index not in indices]
    place = max(place, 0)
    order = [*others[:place], *sorted(indices), *others[place:]]
    arranged = [steps[index] for index in order]
    if order != sorted(order):
        index = order.index(document.step_index)
        moved = _with_steps(_with_work_kept(document), arranged, index)
        session.edit_document(replace(moved.at_step(index, document.reveals), scene=document.scene))


def delete_steps(session: Session, indices: Collection[int]) -> None:
    """Go to the step before them. Deleting every step ends the lesson, and keeps the scene."""
    document = session.document
    kept = [step for index, step in enumerate(steps_of(document)) if index not in indices]
    if kept:
        document = _with_steps(_with_work_kept(document), kept, max(min(indices) - 1, 0))
    else:
        document = Document(document.scene)
    session.edit_document(document, reframes=True)


def go_to_step(session: Session, index: int, *, with_answer: bool = False) -> None:
    """Show a step with its own unstored changes, and with none carried over from another."""
    old = session.document
    new = old.at_step(index, steps_of(old)[index].reveal_count if with_answer else 0)
    if new.carried is new.scene:
        new = replace(new, scene=new.step_on_show.scene, carried=None)
    session.edit_document(new, reframes=True, by_user=False)
    if index != old.step_index and has_unstored_scene(old):
        is_kept = old.step_index in unstored_steps(new)
        way_back = "go back to it" if is_kept else "Undo"
        session.notify(f"That step's changes are not stored. To store them, {way_back} and Update.")


def discard_changes(session: Session) -> None:
    document = session.document
    session.edit_document(document.as_written(document.step_index, document.reveals), reframes=True)


def store_scene(session: Session) -> None:
    """Make the scene on show the step's own, or its answer's if that is on show."""
    session.end_gesture()
    document = session.document
    session.edit_document(with_stored_scene(document, document.scene))


def store_answer_scene(session: Session) -> None:
    """Make the scene on show the one that the answer brings, and show the answer."""
    session.end_gesture()
    document = session.document
    reveal = replace(document.step.reveal or Reveal(document.scene), scene=document.scene)
    step = replace(document.step, reveal=reveal)
    session.edit_document(replace(with_current_step(document, step), reveals=step.reveal_count))


def remove_answer_scene(session: Session) -> None:
    document = session.document
    changed = with_current_step(document, replace(document.step, reveal=None))
    if shows_answer_scene(document):
        changed = changed.as_written(document.step_index)
    session.edit_document(changed, reframes=True)


def steps_of(document: Document) -> tuple[Step, ...]:
    return document.lesson.steps if document.lesson else ()


def require_room(document: Document, count: int) -> None:
    """Raises InputError if the lesson cannot take this many more steps."""
    if document.handed_out:
        raise InputError(STUDENTS_COPY)
    room = MAX_STEPS - len(steps_of(document))
    if count > room:
        left = formatting.count(room, "more step")
        raise InputError(f"A lesson can have at most {MAX_STEPS} steps. There is room for {left}.")


def shows_answer_scene(document: Document) -> bool:
    return document.revealed and document.step.reveal is not None


def has_unstored_scene(document: Document) -> bool:
    scene = document.scene
    stored = document.step_on_show.scene
    looks_the_same = (scene.lab_name, scene.view) == (stored.lab_name, stored.view)
    return not (looks_the_same and scene.has_work_of(stored))


def unstored_steps(document: Document) -> set[int]:
    """The other steps that were left with changes to their points or settings."""
    changed = {index for index, attempt in document.attempts.items() if attempt.scenes}
    return changed - {document.step_index}


def with_stored_scene(document: Document, scene: Scene) -> Document:
    """`scene` replaces the stored one that is on show. An answer follows its step's changes."""
    step = document.step
    if step.reveal is None:
        return with_current_step(document, replace(step, scene=scene))
    if document.revealed:
        return with_current_step(document, replace(step, reveal=replace(step.reveal, scene=scene)))
    both = Lesson("", (Step(step.scene), Step(step.reveal.scene)))  # edits carry as between steps
    reveal = replace(step.reveal, scene=Document(scene, both).at_step(1).scene)
    return with_current_step(document, replace(step, scene=scene, reveal=reveal))


def with_current_step(document: Document, step: Step) -> Document:
    """The document with another step in place of the current one. An answer stays as shown."""
    lesson = document.lesson
    assert lesson
    steps = list(lesson.steps)
    steps[document.step_index] = step
    if step.ask != document.step.ask:  # the author's trial answer was to another question
        document = document.with_response(None)
    if document.revealed:
        reveals = step.reveal_count
    else:
        reveals = min(document.reveals, len(step.derivation))
    return replace(document, lesson=replace(lesson, steps=tuple(steps)), reveals=reveals)


def _insert(session: Session, document: Document, new_steps: Sequence[Step]) -> None:
    steps = steps_of(document)
    index = document.step_index + 1 if steps else 0
    arranged = [*steps[:index], *new_steps, *steps[index:]]
    with session.notifying_refusals():
        require_room(document, len(new_steps))
        last = index + len(new_steps) - 1
        session.edit_document(_with_steps(document, arranged, last), reframes=True)


def _with_work_kept(document: Document) -> Document:
    """So that the current step's unstored changes are there on coming back to it."""
    return replace(document, attempts=document.all_attempts()) if document.lesson else document


def _with_steps(document: Document, steps: Sequence[Step], index: int) -> Document:
    lesson = replace(document.lesson or Lesson(_NEW_TITLE, ()), steps=tuple(steps))
    return document.with_lesson(lesson, index)
