"""What the editor's fields share: the step's keys and facts, and the way an edit is applied."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from PySide6.QtCore import QObject, Signal

from explorer.document.conditions import MAX_NUMBER, Condition, Facts, fact
from explorer.document.document import Document
from explorer.document.lesson import Step
from explorer.document.step_texts import facts_of, is_solved, quotes_of
from explorer.ui.session import Session
from explorer.ui.teaching.authoring import shows_answer_scene
from explorer.ui.teaching.editor.keys import Key, lab_keys, readout_keys, unknown_key_problem

KeyFilter = Callable[[Key], bool]


class Draft(QObject):
    edited = Signal()  # also for typing that is not yet a valid value

    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self.session = session
        self.facts: Facts = {}  # of the scene on show; none until it has been fitted
        self.quotes: dict[str, str] = {}  # likewise
        self._lab_keys: list[Key] = []
        # A lab declares no readouts, so they are gathered from the fits shown at this step.
        self._readout_keys: dict[str, Key] = {}
        self._gathered_for: tuple[object, ...] = ()
        self._fitted: set[bool] = set()  # for each fit that was seen, whether it was the answer's
        self._keystroke: tuple[object, ...] = ()
        self._last_keystroke: tuple[object, ...] = ()
        self._after_last_edit: Document | None = None

    def update(self) -> None:
        """Catch up with the step and its fit."""
        session = self.session
        document = session.document
        step = document.step
        subject = document.step_index, step.scene.lab_name, step.scene.work
        if subject != self._gathered_for:
            self._gathered_for = subject
            self._readout_keys = {}
            self._fitted = set()
        step_on_show = document.step_on_show
        is_own_lab = session.scene.lab_name == step_on_show.scene.lab_name
        scenes = [session.scene, *step.scenes] if is_own_lab else step.scenes
        self._lab_keys = [key for scene in scenes for key in lab_keys(scene.lab)]
        self.facts = {}
        self.quotes = {}
        if is_own_lab and self._has_current_report():
            self.facts = facts_of(step_on_show, session.scene, session.report)
            self.quotes = quotes_of(session.scene, session.report)
            keys = readout_keys(session.report.readouts, session.scene.lab)
            self._readout_keys |= {key.name: key for key in keys}
            if session.report.readouts and session.report.progress == 1:
                self._fitted.add(shows_answer_scene(document))

    def facts_for(self, *, of_answer: bool) -> Facts:
        """There are none for an answer whose own scene is not on show."""
        document = self.session.document
        is_elsewhere = of_answer and document.step.reveal and not document.revealed
        return {} if is_elsewhere else self.facts

    def keys(self, wanted: KeyFilter) -> dict[str, Key]:
        """By name. A readout comes before a setting of the same name, as it does in a text."""
        keys: dict[str, Key] = {}
        own_keys = [
            replace(key, is_shadowed=True) if key.name in self._readout_keys else key
            for key in self._lab_keys
        ]
        for key in filter(wanted, (*self._readout_keys.values(), *own_keys)):
            keys.setdefault(key.name, key)
        return keys

    def number_now(self, key: Key) -> float | None:
        """None unless it is one that a file can hold. It may be undefined, or infinite."""
        value = fact(self.facts, key.name)
        return value if isinstance(value, int | float) and abs(value) <= MAX_NUMBER else None

    def key_problem(self, names: Iterable[str], wanted: KeyFilter, *, of_answer: bool) -> str:
        """Nothing counts as unknown until the scene that it belongs to has been fitted."""
        in_answer_scene = of_answer and self.session.document.step.reveal is not None
        if in_answer_scene not in self._fitted:
            return ""
        return unknown_key_problem(names, self.keys(wanted), self._readout_keys.values())

    def meets(self, goals: tuple[Condition, ...]) -> bool:
        """Whether the scene on show would solve a challenge with these goals."""
        session = self.session
        step = Step(session.document.step.scene, challenge=goals)
        return bool(self.facts) and is_solved(step, session.scene, session.report)

    def note_keystroke(self, box: object, old_text: str, new_text: str) -> None:
        """Say that the next edit comes from typing in this box."""
        growth = len(new_text) - len(old_text)
        self._keystroke = (box, growth) if abs(growth) == 1 else ()

    def apply(self, document: Document) -> None:
        """A run of typing in one box is one undo step, and so is a run of deleting."""
        keystroke = self._keystroke
        is_unbroken = self.session.document is self._after_last_edit
        if keystroke and keystroke == self._last_keystroke and is_unbroken:
            self.session.amend(document)
        elif document.work != self.session.document.work:
            self.session.edit_document(document)
            self._last_keystroke = keystroke
        self._keystroke = ()
        self._after_last_edit = self.session.document
        self.edited.emit()

    def _has_current_report(self) -> bool:
        session = self.session
        job = session.scheduler.answered
        if job is None or job.scene.lab_name != session.scene.lab_name:
            return False
        return session.history.in_gesture or job.scene.work == session.scene.work
