"""Fields for a step's words: one text, or lines. They flag unknown keys and bad LaTeX."""

import re
from collections.abc import Callable
from typing import Self

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QKeyEvent, QKeySequence, QTextBlockFormat, QTextCursor
from PySide6.QtWidgets import QSizePolicy, QTextEdit

from explorer.document.captions import formulas_in, quoted_keys, spans_of
from explorer.files.scenes.schema import MAX_LINES, MAX_TEXT_LENGTH
from explorer.ui.teaching.editor.draft import Draft
from explorer.ui.teaching.editor.fields import Field, row_of
from explorer.ui.teaching.editor.keyboard import asks_for_undo_key, scroll_to_focus
from explorer.ui.teaching.editor.keys import Key
from explorer.ui.teaching.editor.pickers import open_key_menu
from explorer.ui.widgets.basic import Button, describe, heading_label
from explorer.worker.typeset import typeset_if_valid

NUMBER_KEYS = QKeySequence("Ctrl+I")
CONDITION_KEYS = QKeySequence("Ctrl+Shift+I")

_QUOTED_LATEX_LENGTH = 60
_PARAGRAPH_GAP = 5  # pixels, to tell a new line from one that wraps
_PARAGRAPH_BREAK = "\u2029"
_LINE_BREAK = "\u2028"  # what Shift+Enter types
_LOOSE_LATEX = re.compile(r"\\[A-Za-z]+|[_^]\{")


class TextBox(QTextEdit):
    """Plain text. It grows with its text, and leaves undo to the window."""

    number_wanted = Signal()
    condition_wanted = Signal()

    def __init__(self, name: str, placeholder: str, least_lines: int) -> None:
        super().__init__(tabChangesFocus=True, acceptRichText=False, undoRedoEnabled=False)
        self._least_lines = least_lines
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.setPlaceholderText(placeholder)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setAccessibleName(name)
        self.setAccessibleDescription(placeholder)
        self.document().documentLayout().documentSizeChanged.connect(self._fit_height)
        self.show_paragraphs([])

    def paragraphs(self) -> list[str]:
        """Not `toPlainText`, which would turn no-break spaces into ordinary ones."""
        texts = self.document().toRawText().split(_PARAGRAPH_BREAK)
        return [text.replace(_LINE_BREAK, "\n") for text in texts]

    def show_paragraphs(self, paragraphs: list[str]) -> None:
        """Emits nothing. The cursor stays as far from the end as it was."""
        from_end = self.document().characterCount() - self.textCursor().position()
        self.blockSignals(True)
        self.setPlainText("\n".join(text.replace("\n", _LINE_BREAK) for text in paragraphs))
        cursor = self.textCursor()
        cursor.select(QTextCursor.SelectionType.Document)
        spacing = QTextBlockFormat()
        spacing.setBottomMargin(_PARAGRAPH_GAP)
        cursor.mergeBlockFormat(spacing)
        cursor.setPosition(max(self.document().characterCount() - from_end, 0))
        self.setTextCursor(cursor)
        self.blockSignals(False)
        self._fit_height()

    def event(self, event: QEvent) -> bool:
        return not asks_for_undo_key(event) and super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        keys = QKeySequence(event.keyCombination())
        if keys == NUMBER_KEYS:
            self.number_wanted.emit()
        elif keys == CONDITION_KEYS:
            self.condition_wanted.emit()
        else:
            super().keyPressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        menu = self.createStandardContextMenu()
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for action in menu.actions():
            action.setVisible(action.objectName() not in ("edit-undo", "edit-redo"))
        menu.addAction("Quote a number…", self.number_wanted.emit)
        menu.popup(event.globalPos())

    def _fit_height(self) -> None:
        document = self.document()
        least = self._least_lines * self.fontMetrics().lineSpacing() + 2 * document.documentMargin()
        self.setFixedHeight(round(max(document.size().height(), least)) + 2 * self.frameWidth())


class _Texts(Field):
    """A box whose texts are checked. What would not fit in a file is refused, and the rest kept."""

    def __init__(
        self,
        draft: Draft,
        name: str,
        placeholder: str,
        *,
        least_lines: int = 2,
        of_answer: bool = False,
    ) -> None:
        super().__init__(draft, of_answer=of_answer)
        self._paragraphs = [""]
        self._refusal = ""
        self.box = TextBox(name, placeholder, least_lines)
        self.box.textChanged.connect(self._on_text_changed)
        self.box.number_wanted.connect(self.pick_number)
        self.add(self.box)
        self.setFocusProxy(self.box)

    def texts(self) -> list[str]:
        raise NotImplementedError

    def add_heading(self, title: str) -> Self:
        """With the button that quotes a number."""
        self.column.insertWidget(0, row_of(heading_label(title), number_button(self.pick_number)))
        return self

    def pick_number(self) -> None:
        open_key_menu(self.box, self.draft, Key.can_be_quoted, self._quote)

    def problem(self) -> str:
        texts = self.texts()
        names = [name for text in texts for name in quoted_keys(text)]
        unknown = self.draft.key_problem(names, Key.can_be_quoted, of_answer=self.of_answer)
        return (
            self._refusal
            or unknown
            or _formula_problem(formulas_in(texts))
            or _loose_latex_problem(texts)
        )

    def _show_paragraphs(self, paragraphs: list[str]) -> None:
        self._refusal = ""
        self._paragraphs = paragraphs or [""]
        if self.box.paragraphs() != self._paragraphs:
            self.box.show_paragraphs(paragraphs)

    def _quote(self, key: Key) -> None:
        self.box.insertPlainText(f"{{{key.name}}}")
        self.box.setFocus()

    def _on_text_changed(self) -> None:
        old = self._paragraphs
        self._paragraphs = self.box.paragraphs()
        if self._paragraphs == old:
            return
        if refusal := _size_problem(self.texts()):
            self._show_paragraphs(old)
            self._refusal = refusal
            self.refresh()
            return
        self._refusal = ""
        self.draft.note_keystroke(self, "\n".join(old), "\n".join(self._paragraphs))
        self.edited.emit()
        scroll_to_focus(self)


class TextField(_Texts):
    def texts(self) -> list[str]:
        return [self.value()]

    def value(self) -> str:
        return "\n".join(self._paragraphs)

    def show_value(self, value: str) -> None:
        self._show_paragraphs(value.split("\n"))


class LinesField(_Texts):
    """Blank lines are left out."""

    def texts(self) -> list[str]:
        return [text for text in self._paragraphs if text.strip()]

    def value(self) -> tuple[str, ...]:
        return tuple(self.texts())

    def show_value(self, value: tuple[str, ...]) -> None:
        self._show_paragraphs(list(value))


class FormulaField(LinesField):
    """Each line is all LaTeX."""

    def pick_number(self) -> None:
        """A formula quotes none."""

    def problem(self) -> str:
        if any("$" in line.replace(r"\$", "") for line in self.texts()):
            return "These lines are LaTeX already, so leave out the dollar signs."
        return self._refusal or _formula_problem(self.texts())


def number_button(on_click: Callable[[], None]) -> Button:
    return box_button("Number ▾", on_click, "Quote a number, which stays live", NUMBER_KEYS)


def box_button(title: str, on_click: Callable[[], None], help_: str, keys: QKeySequence) -> Button:
    """Tab skips it and goes from box to box, so its keys work in the box."""
    button = Button(title, on_click, kind="quiet")
    button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    describe(button, title, f"{help_} ({keys.toString(QKeySequence.SequenceFormat.NativeText)}).")
    return button


def _size_problem(texts: list[str]) -> str:
    if len(texts) > MAX_LINES:
        return f"That would not fit: there can be at most {MAX_LINES} lines."
    if any(len(text) > MAX_TEXT_LENGTH for text in texts):
        return f"That would not fit: a text has at most {MAX_TEXT_LENGTH:,} characters."
    return ""


def _formula_problem(formulas: list[str]) -> str:
    for latex in formulas:
        if typeset_if_valid(latex) is None:
            return f"This LaTeX cannot be typeset: {latex[:_QUOTED_LATEX_LENGTH]}"
    return ""


def _loose_latex_problem(texts: list[str]) -> str:
    plain_spans = (span for text in texts for span in spans_of(text) if not span.is_formula)
    for span in plain_spans:
        if match := _LOOSE_LATEX.search(span.text):
            return f"{match[0]} is outside a formula. Put it in $…$, with no space next to a $."
    return ""
