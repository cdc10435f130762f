"""What the editor's form is built from: fields, lists of them, and sections that fold."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, Generic, TypeVar

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QHBoxLayout, QLabel, QSizePolicy, QVBoxLayout, QWidget

from explorer.ui.teaching.editor.draft import Draft
from explorer.ui.teaching.editor.keyboard import scroll_to_focus
from explorer.ui.widgets.basic import Button, ComboBox, fill_combo_box, plain_label

T = TypeVar("T")

_SPACING = 4  # pixels
_SECTION_INDENT = 8


def column_in(widget: QWidget) -> QVBoxLayout:
    """Give the widget a tight vertical layout."""
    column = QVBoxLayout(widget)
    column.setContentsMargins(0, 0, 0, 0)
    column.setSpacing(_SPACING)
    return column


def row_of(*widgets: QWidget, stretching: int = 0) -> QWidget:
    """The widgets side by side. The one at the index `stretching` takes the spare room."""
    row = QWidget()
    layout = QHBoxLayout(row)
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(_SPACING)
    for index, widget in enumerate(widgets):
        layout.addWidget(widget, stretch=int(index == stretching))
    return row


def note_label(text: str = "", name: str = "muted") -> QLabel:
    """It wraps, and never widens the panel."""
    label = plain_label(text, wrap=True)
    label.setObjectName(name)
    policy = label.sizePolicy()
    policy.setHorizontalPolicy(QSizePolicy.Policy.Ignored)
    label.setSizePolicy(policy)
    return label


def choice_box(name: str, entries: Sequence[tuple[object, str]], help_: str = "") -> ComboBox:
    box = ComboBox(name, help_)
    fill_combo_box(box, entries)
    return box


class Field(QWidget, Generic[T]):
    """Edits one value. What is typed but not yet valid stays on show, with the last valid value."""

    edited = Signal()  # by the user; `show_value` never emits it

    def __init__(self, draft: Draft, *, of_answer: bool = False) -> None:
        """`of_answer` means that it is shown with the answer, whose scene may have other keys."""
        super().__init__()
        self.draft = draft
        self.of_answer = of_answer
        self.problem_label = note_label(name="problem")
        self.problem_label.hide()
        self.column = column_in(self)
        self.column.addWidget(self.problem_label)

    def add(self, *widgets: QWidget) -> None:
        for widget in widgets:
            self.column.insertWidget(self.column.count() - 1, widget)
            if isinstance(widget, Field):
                widget.edited.connect(self.edited)

    def value(self) -> T:
        raise NotImplementedError

    def show_value(self, value: T) -> None:
        raise NotImplementedError

    def problem(self) -> str:
        """What is wrong with the value, if anything."""
        return ""

    def refresh(self) -> None:
        """Follow the draft's keys and facts."""
        problem = self.problem()
        self.problem_label.setText(problem and f"⚠ {problem}")
        self.problem_label.setVisible(bool(problem))


class Row(Field[T]):
    """An entry of a RowList, which adds its buttons to the end of `first_line`."""

    first_line: QWidget


class RowList(Field[tuple[T, ...]]):
    def __init__(
        self,
        draft: Draft,
        make_row: Callable[[], Row[T]],
        add_button: QWidget,
        *,
        most: int,
        ordered: bool = False,
    ) -> None:
        """`add_button` should call `append`. The rows of an `ordered` list can be moved up."""
        super().__init__(draft)
        self.rows: list[Row[T]] = []
        self.add_button = add_button
        self._make_row = make_row
        self._most = most
        self._ordered = ordered
        self.add(add_button)

    def value(self) -> tuple[T, ...]:
        return tuple(row.value() for row in self.rows)

    def show_value(self, value: tuple[T, ...]) -> None:
        while len(self.rows) > len(value):
            self._drop_last_row()
        while len(self.rows) < len(value):
            self._add_row()
        for row, entry in zip(self.rows, value, strict=True):
            row.show_value(entry)
        self.add_button.setEnabled(len(value) < self._most)

    def append(self, entry: T) -> None:
        self.change_to([*self.value(), entry])
        self.rows[-1].setFocus(Qt.FocusReason.TabFocusReason)  # so that typing replaces a number
        scroll_to_focus(self)

    def change_to(self, entries: Sequence[T]) -> None:
        """As an edit by the user."""
        self.show_value(tuple(entries[: self._most]))
        self.edited.emit()

    def _add_row(self) -> None:
        index = len(self.rows)
        row = self._make_row()
        row.edited.connect(self.edited)
        line = row.first_line.layout()
        assert line
        if self._ordered and index > 0:
            line.addWidget(_sign_button("↑", "Move up", partial(self._move_up, index)))
        line.addWidget(_sign_button("✕", "Remove", partial(self._remove, index)))
        self.column.insertWidget(index, row)
        self.rows.append(row)

    def _drop_last_row(self) -> None:
        row = self.rows.pop()
        if row.isAncestorOf(self.window().focusWidget() or self):
            self.add_button.setEnabled(True)
            self.add_button.setFocus()
        self.column.removeWidget(row)
        row.hide()
        row.deleteLater()  # one of its own buttons may have led here

    def _move_up(self, index: int) -> None:
        entries = list(self.value())
        entries.insert(index - 1, entries.pop(index))
        self.change_to(entries)

    def _remove(self, index: int) -> None:
        entries = list(self.value())
        del entries[index]
        self.change_to(entries)


class OptionalField(Field[tuple[str, ...] | None]):
    """None leaves the choice to something else, and an empty tuple shows nothing."""

    def __init__(
        self,
        title: str,
        own_field: Field[tuple[str, ...]],
        usual_title: str,
        first_value: Callable[[], tuple[str, ...]] = tuple,
    ) -> None:
        """`first_value` is what the author's own choice starts from."""
        super().__init__(own_field.draft)
        self.own_field = own_field
        self._first_value = first_value
        modes = [("usual", usual_title), ("none", "None"), ("own", "My own")]
        self.mode_box = choice_box(title, modes)
        self.mode_box.activated.connect(self._on_mode_chosen)
        self.mode_box.setMinimumContentsLength(len(usual_title))
        self.add(row_of(plain_label(title), self.mode_box), own_field)
        self.setFocusProxy(self.mode_box)

    def value(self) -> tuple[str, ...] | None:
        mode = self.mode_box.currentData()
        if mode == "own":
            return self.own_field.value()
        return None if mode == "usual" else ()

    def show_value(self, value: tuple[str, ...] | None) -> None:
        mode_if_empty = "usual" if value is None else "none"
        mode = "own" if value else mode_if_empty
        self.mode_box.setCurrentIndex(self.mode_box.findData(mode))
        self.own_field.show_value(value or ())
        self.own_field.setVisible(mode == "own")

    def _on_mode_chosen(self) -> None:
        is_own = self.mode_box.currentData() == "own"
        if is_own and not self.own_field.value():
            self.own_field.show_value(self._first_value())
        self.own_field.setVisible(is_own)
        self.edited.emit()


class Section(QWidget):
    """A heading that unfolds its contents."""

    toggled = Signal()

    def __init__(self, title: str, help_: str, *contents: QWidget) -> None:
        super().__init__()
        self.title = title
        self.is_open = False
        self.button = Button(title, self.toggle, help_, kind="title")
        self.mark_label = plain_label()
        self._body = QWidget()
        body_column = column_in(self._body)
        body_column.setContentsMargins(_SECTION_INDENT, 0, 0, 2 * _SPACING)
        for widget in (note_label(help_), *contents):
            body_column.addWidget(widget)
        column = column_in(self)
        column.addWidget(row_of(self.button, self.mark_label, stretching=1))
        column.addWidget(self._body)
        self._show_fold()

    def toggle(self) -> None:
        self.is_open = not self.is_open
        self._show_fold()
        self.toggled.emit()

    def show_marks(self, *, is_used: bool) -> None:
        """Even folded, it tells whether it holds something, and whether that has a problem."""
        fields: list[Field[Any]] = list(self.findChildren(Field))
        has_problem = any(field.problem_label.isVisibleTo(self._body) for field in fields)
        marks = [("•", is_used), ("⚠", has_problem)]
        self.mark_label.setText(" ".join(mark for mark, applies in marks if applies))
        self.mark_label.setAccessibleName("Has a problem" if has_problem else "")

    def _show_fold(self) -> None:
        self.button.setText(f"{'▾' if self.is_open else '▸'} {self.title}")
        self._body.setVisible(self.is_open)


def _sign_button(sign: str, name: str, on_click: Callable[[], None]) -> Button:
    button = Button(name, on_click, kind="quiet")
    button.setText(sign)
    return button
