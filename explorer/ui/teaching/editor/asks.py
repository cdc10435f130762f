"""How a student answers a step's question, and what counts as right."""

from collections.abc import Callable
from functools import partial
from typing import Any

from explorer.core import formatting
from explorer.document.asks import (
    Ask,
    ChoiceAsk,
    Expected,
    NumberAsk,
    Option,
    PositionAsk,
    TextAsk,
)
from explorer.files.scenes import MAX_OPTIONS
from explorer.ui.teaching.editor.draft import Draft
from explorer.ui.teaching.editor.fields import Field, Row, RowList, choice_box, note_label, row_of
from explorer.ui.teaching.editor.keys import Key
from explorer.ui.teaching.editor.line_fields import NumberField
from explorer.ui.teaching.editor.pickers import KeyBox
from explorer.ui.teaching.editor.texts import TextField
from explorer.ui.widgets.basic import Button, CheckBox, plain_label

_KINDS: dict[type, str] = {
    type(None): "Nothing",
    NumberAsk: "A number",
    ChoiceAsk: "A choice",
    TextAsk: "A short text",
    PositionAsk: "A place on the canvas",
}
_SOURCES = [("none", "Not marked"), ("typed", "A fixed number"), ("readout", "A number of the fit")]
# First tolerances, which the author then sees and can change.
_SHARE_OF_READOUT = 0.02
_SHARE_OF_AXIS = 0.05


class ExpectedField(Field[Expected | None]):
    def __init__(
        self, draft: Draft, title: str, first_tolerance: Callable[[], float] = float
    ) -> None:
        super().__init__(draft, of_answer=True)
        self._first_tolerance = first_tolerance
        self.source_box = choice_box(title, _SOURCES)
        self.number_field = NumberField(draft, title)
        self.key_box = KeyBox(title, draft, Key.is_measured_number, prompt="Choose…")
        self.within_field = NumberField(
            draft, "The tolerance", "An answer this near counts as right.", signed=False
        )
        self._within_line = row_of(plain_label("within ±"), self.within_field, stretching=1)
        title_line = row_of(plain_label(title), self.source_box, stretching=1)
        self.add(title_line, self.number_field, self.key_box, self._within_line)
        self.source_box.activated.connect(self._on_source_chosen)
        self.key_box.chosen.connect(self._on_key_chosen)
        self.within_field.edited.connect(self.edited)

    def value(self) -> Expected | None:
        source = self.source_box.currentData()
        if source == "typed":
            return Expected(self.number_field.value(), self.within_field.value())
        if source == "readout" and self.key_box.key_name:
            return Expected(self.key_box.key_name, self.within_field.value())
        return None

    def show_value(self, value: Expected | None) -> None:
        right = value.value if value else None
        is_key = isinstance(right, str)
        source = "readout" if is_key else "typed"
        self.source_box.setCurrentIndex(self.source_box.findData(source if value else "none"))
        self.key_box.show_key(right if isinstance(right, str) else "")
        self.number_field.show_value(right if isinstance(right, int | float) else 0.0)
        self.within_field.show_value(value.within if value else 0.0)
        self._show_parts()

    def problem(self) -> str:
        source = self.source_box.currentData()
        if source == "typed":
            return self.number_field.refusal or self.within_field.refusal
        if source == "none":
            return ""
        names = filter(None, [self.key_box.key_name])
        unknown = self.draft.key_problem(names, Key.is_measured_number, of_answer=True)
        return self.within_field.refusal or unknown

    def _show_parts(self) -> None:
        source = self.source_box.currentData()
        self.number_field.setVisible(source == "typed")
        self.key_box.setVisible(source == "readout")
        self._within_line.setVisible(source != "none")

    def _on_source_chosen(self) -> None:
        self._show_parts()
        self._suggest_tolerance(self._first_tolerance())
        self.edited.emit()

    def _on_key_chosen(self, key: Key) -> None:
        """Nobody types every digit of a fitted number. A count is exact."""
        now = self.draft.number_now(key)
        if isinstance(now, float):
            self._suggest_tolerance(_SHARE_OF_READOUT * abs(now))
        self.edited.emit()

    def _suggest_tolerance(self, tolerance: float) -> None:
        if self.within_field.value() == 0:
            self.within_field.show_value(formatting.rounded(tolerance, 1))


class OptionRow(Row[Option]):
    def __init__(self, draft: Draft) -> None:
        super().__init__(draft)
        self.text_field = TextField(draft, "Option", "The option", least_lines=1)
        self.feedback_field = TextField(
            draft, "Feedback", "Why it is right or wrong", least_lines=1, of_answer=True
        )
        self.right_box = CheckBox("Right", "Choosing this option earns the mark.")
        self.right_box.clicked.connect(self.edited)
        self.first_line = row_of(self.right_box)
        self.add(self.first_line, self.text_field, self.feedback_field)
        self.setFocusProxy(self.text_field)

    def value(self) -> Option:
        right = self.right_box.isChecked()
        return Option(self.text_field.value(), right, self.feedback_field.value())

    def show_value(self, value: Option) -> None:
        self.text_field.show_value(value.text)
        self.right_box.setChecked(value.right)
        self.feedback_field.show_value(value.feedback)


class AskField(Field[Ask | None]):
    """What was entered for one kind of answer is still there after trying another."""

    def __init__(self, draft: Draft) -> None:
        super().__init__(draft)
        self.kind_box = choice_box("Students give", list(enumerate(_KINDS.values())))
        self.kind_box.activated.connect(self._on_kind_chosen)
        self.number_field = ExpectedField(draft, "Right value")
        add_button = Button("+ Option", lambda: self.options.append(Option("")), kind="link")
        self.options: RowList[Option] = RowList(
            draft, partial(OptionRow, draft), add_button, most=MAX_OPTIONS, ordered=True
        )
        self.x_field = ExpectedField(draft, "Right x", partial(self._axis_tolerance, 0))
        self.y_field = ExpectedField(draft, "Right y", partial(self._axis_tolerance, 1))
        self._parts: dict[type, list[Any]] = {
            NumberAsk: [self.number_field],
            ChoiceAsk: [self.options, note_label("With no right option, it is a poll.")],
            TextAsk: [note_label("You read these when you mark.")],
            PositionAsk: [self.x_field, self.y_field],
        }
        self.add(row_of(plain_label("Students give"), self.kind_box, stretching=1))
        for parts in self._parts.values():
            self.add(*parts)
        self.setFocusProxy(self.kind_box)

    def value(self) -> Ask | None:
        asks: list[Ask] = [
            NumberAsk(self.number_field.value()),
            ChoiceAsk(self.options.value()),
            TextAsk(),
            PositionAsk(self.x_field.value(), self.y_field.value()),
        ]
        return next((ask for ask in asks if isinstance(ask, self._kind)), None)

    def show_value(self, value: Ask | None) -> None:
        self.kind_box.setCurrentIndex(list(_KINDS).index(type(value)))
        self.number_field.show_value(value.expected if isinstance(value, NumberAsk) else None)
        self.options.show_value(value.options if isinstance(value, ChoiceAsk) else ())
        position = value if isinstance(value, PositionAsk) else PositionAsk()
        self.x_field.show_value(position.x)
        self.y_field.show_value(position.y)
        self._show_parts()

    def problem(self) -> str:
        ask = self.value()
        if ask and not self.draft.session.document.step.question:
            return "Write what you ask under Question."
        if isinstance(ask, ChoiceAsk) and not all(option.text.strip() for option in ask.options):
            return "An option has no words yet."
        return ""

    @property
    def _kind(self) -> type:
        return list(_KINDS)[self.kind_box.currentIndex()]

    def _axis_tolerance(self, axis: int) -> float:
        return _SHARE_OF_AXIS * float(self.draft.session.scene.bounds.size[axis])

    def _show_parts(self) -> None:
        for kind, parts in self._parts.items():
            for part in parts:
                part.setVisible(kind is self._kind)

    def _on_kind_chosen(self) -> None:
        if self._kind is ChoiceAsk and not self.options.rows:
            self.options.show_value((Option(""), Option("")))
        self._show_parts()
        self.edited.emit()
