"""All the fields of the current step. Its words come first, and the rest unfolds."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtWidgets import QScrollArea, QWidget

from explorer.document.document import Document
from explorer.document.lesson import Lesson, Step
from explorer.document.locks import Lock
from explorer.document.scene import Tie
from explorer.ui.teaching.authoring import with_current_step, with_stored_scene
from explorer.ui.teaching.editor.answer_scene import AnswerScene
from explorer.ui.teaching.editor.asks import AskField
from explorer.ui.teaching.editor.conditions import ChallengeField
from explorer.ui.teaching.editor.draft import Draft
from explorer.ui.teaching.editor.fields import Field, OptionalField, Section, column_in
from explorer.ui.teaching.editor.keyboard import claim_typing
from explorer.ui.teaching.editor.keys import POINT_COUNTS, Key
from explorer.ui.teaching.editor.passages import PassageField
from explorer.ui.teaching.editor.pickers import NameList
from explorer.ui.teaching.editor.scene_fields import LockField, TiesField, WalkField
from explorer.ui.teaching.editor.texts import FormulaField, LinesField, TextField
from explorer.ui.widgets.basic import Button

_WORDS = ("caption", "question", "answer")
# Each section's title, its help, and the fields of Step that it holds.
_SECTIONS = (
    ("Students answer", "They commit to an answer before they see yours.", ("ask",)),
    ("Controls and numbers", "What shows with the figure.", ("controls", "readouts", "formula")),
    ("The answer's scene", "The answer can change the picture too.", ("reveal",)),
    ("Clicker walk", "Each click moves the playhead on, before the answer.", ("play",)),
    ("Derivation", "Each click shows one more line, beside the figure.", ("derivation",)),
    ("Why?", "The reasons, for a student to unfold.", ("why",)),
    ("Speaker notes", "Only you see them.", ("notes",)),
    ("Challenge", "It is solved when all of these hold. See also Locks.", ("challenge",)),
    ("Locks", "What students cannot change. You can, while this panel is open.", ("lock",)),
    ("Tied settings", "A setting follows a number, such as η at half its limit.", ("ties",)),
)


class StepForm(QScrollArea):
    def __init__(self, draft: Draft) -> None:
        super().__init__(widgetResizable=True)
        self._draft = draft
        self._shown_step: Step | None = None
        self._shown_index = 0
        self._is_editing = False
        self._shows_all = False
        self._lesson_after_tie: Lesson | None = None
        self.fields: dict[str, Field[Any]] = {  # by the name in Step
            "caption": PassageField(draft, "Caption", "What to notice. $x^2$ is a formula."),
            "question": PassageField(draft, "Question", "Optional"),
            "answer": PassageField(draft, "Answer", "Hidden until it is revealed", of_answer=True),
            "ask": AskField(draft),
            **self._shown_fields("The lab's", of_answer=False),
            "derivation": LinesField(draft, "Derivation", "Such as $2x$").add_heading("Lines"),
            "why": PassageField(draft, "Reasons", "Why it is so", of_answer=True),
            "notes": TextField(draft, "Speaker notes", "What to say").add_heading("Notes"),
            "challenge": ChallengeField(draft),
            "lock": LockField(draft),
        }
        self.reveal_fields = self._shown_fields("As before", of_answer=True)  # by name in Reveal
        self.ties_field = TiesField(draft)
        self.answer_scene = AnswerScene(draft.session, *self.reveal_fields.values())
        parts = {**self.fields, "reveal": self.answer_scene, "ties": self.ties_field}
        self.sections = {
            names: Section(title, help_, *(parts[name] for name in names))
            for title, help_, names in _SECTIONS
        }
        self.more_button = Button("More for this step", self._toggle_all, kind="quiet")
        self._lay_out()
        for name, field in self.fields.items():
            field.edited.connect(partial(self._on_step_edited, name))
        for name, field in self.reveal_fields.items():
            field.edited.connect(partial(self._on_reveal_edited, name))
        self.ties_field.edited.connect(self._on_ties_edited)

    def _shown_fields(self, usual: str, *, of_answer: bool) -> dict[str, Field[Any]]:
        """Those that a step has, and that its answer can change."""
        draft = self._draft
        controls = NameList(draft, "Control", Key.is_control, of_answer=of_answer, ordered=True)
        readouts = NameList(draft, "Number", Key.is_readout, of_answer=of_answer, ordered=True)
        formula = FormulaField(draft, "Formula", "Lines of LaTeX, with no dollar signs")
        return {
            "controls": OptionalField("Controls", controls, usual),
            "readouts": OptionalField("Numbers", readouts, usual),
            "formula": OptionalField(
                "Formula", formula, usual, lambda: draft.session.scene.formula
            ),
            "play": WalkField(draft, of_answer=of_answer),
        }

    def _lay_out(self) -> None:
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        contents = QWidget()
        column = column_in(contents)
        column.setContentsMargins(0, 0, column.spacing(), 0)  # clear of the scroll bar
        words = [self.fields[name] for name in _WORDS]
        for widget in (*words, self.more_button, *self.sections.values()):
            column.addWidget(widget)
        column.addStretch()
        self.setWidget(contents)
        for section in self.sections.values():
            section.toggled.connect(partial(self._on_section_toggled, section))

    # From the document to the fields.

    def update_contents(self) -> None:
        """A field that has the value is left as typed, unless this is another step."""
        document = self._draft.session.document
        step = document.step
        is_known = step is self._shown_step and document.step_index == self._shown_index
        is_other_step = not is_known and not self._is_editing
        has_turned = is_other_step and document.step_index != self._shown_index
        self._shown_step = step
        self._shown_index = document.step_index
        if is_other_step:
            self._draft.update()
        for field, value in self._values(document):
            if is_other_step or field.value() != value:
                field.show_value(value)
        self.answer_scene.update_contents()
        if is_other_step:
            self.refresh()
        if has_turned and not any(step.all_texts):  # a new step starts with its caption
            self.verticalScrollBar().setValue(0)

    def refresh(self) -> None:
        """Bring the marks and the problems up to date."""
        self._store_tied_values()
        self._draft.update()
        for field in self.findChildren(Field):
            if not field.isHidden():
                field.refresh()
        document = self._draft.session.document
        blank = Step(document.step.scene)
        used = {name for name, value in vars(document.step).items() if value != vars(blank)[name]}
        if document.step_on_show.scene.tied:
            used.add("ties")
        for names, section in self.sections.items():
            is_used = not used.isdisjoint(names)
            section.show_marks(is_used=is_used)
            section.setVisible(is_used or section.is_open or self._shows_all)
        self.more_button.setText("Less ▴" if self._shows_all else "More for this step ▾")

    def _values(self, document: Document) -> Iterator[tuple[Field[Any], Any]]:
        step = document.step
        for name, field in self.fields.items():
            yield field, getattr(step, name)
        if step.reveal:
            for name, field in self.reveal_fields.items():
                yield field, getattr(step.reveal, name)
        yield self.ties_field, document.step_on_show.scene.tied

    # From the fields to the document.

    def _apply(self, document: Document) -> None:
        self._is_editing = True
        try:
            self._draft.apply(document)
        finally:
            self._is_editing = False

    def _on_step_edited(self, name: str) -> None:
        document = self._draft.session.document
        step = replace(document.step, **{name: self.fields[name].value()})
        scene = step.scene
        if step.challenge and not document.step.challenge and not step.lock:
            # Or deleting points would solve most challenges.
            edits_points = step.challenge[0].key in POINT_COUNTS
            step = replace(step, lock=Lock(points=not edits_points, lab=True))
        if name == "play" and step.play and scene.lab.plays and scene.view.playhead is None:
            step = replace(step, scene=scene.with_view(playhead=0))  # or there is nowhere to walk
            if document.step_on_show.scene is scene:
                document = replace(document, scene=document.scene.with_view(playhead=0))
        self._apply(with_current_step(document, step))

    def _on_reveal_edited(self, name: str) -> None:
        document = self._draft.session.document
        if document.step.reveal:
            reveal = replace(document.step.reveal, **{name: self.reveal_fields[name].value()})
            self._apply(with_current_step(document, replace(document.step, reveal=reveal)))

    def _on_ties_edited(self) -> None:
        """Ties are part of a scene, so both the stored one and the one on show get them."""
        document = self._draft.session.document
        stored = document.step_on_show.scene
        tied: Mapping[str, Tie] = self.ties_field.value()
        document = with_stored_scene(document, stored.with_ties(tied))
        self._apply(replace(document, scene=document.scene.with_ties(tied, stored.lab_name)))
        self._lesson_after_tie = self._draft.session.document.lesson

    def _store_tied_values(self) -> None:
        """The value that a new tie comes to arrives with the next fit."""
        session = self._draft.session
        document = session.document
        stored = document.step_on_show.scene
        if document.lesson is None or document.lesson is not self._lesson_after_tie:
            return
        if document.scene.has_work_of(stored) and document.scene.labs != stored.labs:
            self._is_editing = True
            session.amend(with_stored_scene(document, replace(stored, labs=document.scene.labs)))
            self._is_editing = False

    # Folding, and the keyboard.

    def _toggle_all(self) -> None:
        self._shows_all = not self._shows_all
        self.refresh()

    def _on_section_toggled(self, section: Section) -> None:
        self.refresh()
        if section.is_open:
            QTimer.singleShot(0, self, partial(self.ensureWidgetVisible, section, 0, 0))

    def event(self, event: QEvent) -> bool:
        return claim_typing(event) or super().event(event)
