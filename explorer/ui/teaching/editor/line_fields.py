"""Fields of one line, which apply each keystroke: a word or a title, and a number."""

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QLineEdit

from explorer.core import limits
from explorer.core.errors import InputError
from explorer.ui.teaching.editor.draft import Draft
from explorer.ui.teaching.editor.fields import Field, T
from explorer.ui.teaching.editor.keyboard import asks_for_undo_key
from explorer.ui.widgets.basic import describe
from explorer.ui.widgets.typed_numbers import parse_number

_NARROW_WIDTH = 72  # pixels


class _LineEdit(QLineEdit):
    def event(self, event: QEvent) -> bool:
        return not asks_for_undo_key(event) and super().event(event)


class LineField(Field[T]):
    """A subclass says how its value is written and read."""

    def __init__(self, draft: Draft, name: str, value: T, help_: str = "") -> None:
        super().__init__(draft)
        self._value = value
        self._text = ""
        self.refusal = ""  # why the text on show is not the value
        self.edit = _LineEdit()
        describe(self.edit, name, help_)
        self.edit.textEdited.connect(self._on_text_edited)
        self.add(self.edit)
        self.setFocusProxy(self.edit)

    def parse(self, text: str) -> T:
        """Raises InputError if the text is not a value."""
        raise NotImplementedError

    def text_for(self, value: T) -> str:
        raise NotImplementedError

    def value(self) -> T:
        return self._value

    def show_value(self, value: T) -> None:
        self._value = value
        self._text = self.text_for(value)
        self.refusal = ""
        if self.edit.text() != self._text:  # setting it moves the cursor
            self.edit.setText(self._text)
            self.edit.setCursorPosition(0)

    def problem(self) -> str:
        return self.refusal

    def _on_text_edited(self, text: str) -> None:
        self.edit.setModified(False)  # or the window would take the focus away to enter it
        self.draft.note_keystroke(self, self._text, text)
        self._text = text
        try:
            self._value = self.parse(text)
            self.refusal = ""
        except InputError as error:
            self.refusal = str(error)
        self.edited.emit()


class WordField(LineField[str]):
    def __init__(self, draft: Draft, name: str, help_: str = "") -> None:
        super().__init__(draft, name, "", help_)
        self.edit.setMaxLength(limits.NAME_LENGTH)

    def parse(self, text: str) -> str:
        return text

    def text_for(self, value: str) -> str:
        return value


class NumberField(LineField[float]):
    """It may be narrow, so the row that holds it shows its `refusal`."""

    def __init__(self, draft: Draft, name: str, help_: str = "", *, signed: bool = True) -> None:
        super().__init__(draft, name, 0.0, help_)
        self._signed = signed

    def make_narrow(self) -> None:
        self.setFixedWidth(_NARROW_WIDTH)

    def parse(self, text: str) -> float:
        number = parse_number(text)
        if number < 0 and not self._signed:
            raise InputError(f"{self.edit.accessibleName()} cannot be negative.")
        return number

    def text_for(self, value: float) -> str:
        return repr(float(value)).removesuffix(".0")

    def problem(self) -> str:
        return ""
