"""Conditions built from pickers, each with a mark that says whether it holds now."""

from collections.abc import Sequence
from functools import partial
from typing import get_args

from explorer.core import formatting, limits
from explorer.document.conditions import DEFAULT_TOLERANCE, Compare, Condition, fact
from explorer.files.scenes.schema import MAX_CONDITIONS
from explorer.ui.teaching.editor.draft import Draft, KeyFilter
from explorer.ui.teaching.editor.fields import Row, RowList, choice_box, row_of
from explorer.ui.teaching.editor.keys import Key
from explorer.ui.teaching.editor.line_fields import NumberField, WordField
from explorer.ui.teaching.editor.pickers import KeyBox, key_button
from explorer.ui.widgets.basic import ComboBox, describe, fill_combo_box, plain_label

_SIGNS = {"<=": "≤", "!=": "≠", ">=": "≥"}
_NUMBER_COMPARES = [(compare, _SIGNS.get(compare, compare)) for compare in get_args(Compare)]
_WORD_COMPARES = [("=", "is"), ("!=", "is not")]
_SWITCH_OPTIONS = [(True, "true"), (False, "false")]
_FIRST_DIGITS = 3  # of the number that a new condition starts from
_MARK_WIDTH = 14  # pixels


def first_condition(key: Key, draft: Draft) -> Condition:
    """What a new condition on this key starts as: close to how things stand."""
    now = fact(draft.facts, key.name)
    if key.kind == "switch":
        return Condition(key.name, "=", value=now is not False)
    if key.kind == "word":
        word = now if isinstance(now, str) else next(iter(key.options), "")
        return Condition(key.name, "=", word[: limits.NAME_LENGTH])  # a formula can be longer
    return Condition(key.name, "<=", formatting.rounded(draft.number_now(key) or 0, _FIRST_DIGITS))


def in_words(condition: Condition, draft: Draft) -> str:
    """Such as "Learning rate η < 0.5 × GD's limit on η"."""
    keys = draft.keys(Key.can_be_a_goal)
    titles = {name: key.title for name, key in keys.items()}
    subject = titles.get(condition.key, condition.key)
    value = condition.value
    if isinstance(value, bool):
        is_on = value == (condition.compare == "=")
        return f"“{subject}”" if is_on else f"not “{subject}”"
    if isinstance(value, str):
        options = keys[condition.key].options if condition.key in keys else {}
        verb = "is" if condition.compare == "=" else "is not"
        return f"{subject} {verb} {options.get(value, value)}"
    factors = [] if value == 1 and condition.of else [formatting.number(value)]
    if condition.of:
        factors.append(titles.get(condition.of, condition.of))
    return f"{subject} {_SIGNS.get(condition.compare, condition.compare)} {' × '.join(factors)}"


class ConditionRow(Row[Condition]):
    def __init__(self, draft: Draft, wanted: KeyFilter, *, of_answer: bool) -> None:
        super().__init__(draft, of_answer=of_answer)
        self._wanted = wanted
        self.mark_label = plain_label()
        self.mark_label.setObjectName("holds")
        self.mark_label.setFixedWidth(_MARK_WIDTH)
        self.key_box = KeyBox("What is tested", draft, wanted)
        self.key_box.chosen.connect(self._on_key_chosen)
        self.compare_box = choice_box("Comparison", [])
        self.compare_box.setSizeAdjustPolicy(ComboBox.SizeAdjustPolicy.AdjustToContents)
        self.option_box = choice_box("Value", [])
        self.word_field = WordField(draft, "Value")
        self.number_field = NumberField(draft, "Value")
        self.unit_box = KeyBox("Times another number", draft, Key.can_be_a_factor, blank_title="1")
        self.within_field = NumberField(
            draft, "The tolerance", "Numbers this near count as equal.", signed=False
        )
        self._lay_out()
        for signal in (
            self.compare_box.activated,
            self.option_box.activated,
            self.word_field.edited,
            self.number_field.edited,
            self.unit_box.chosen,
            self.within_field.edited,
        ):
            signal.connect(self.edited)
        self.compare_box.activated.connect(self._show_tolerance)
        self.setFocusProxy(self.compare_box)

    def _lay_out(self) -> None:
        self.number_field.make_narrow()
        self._number_part = row_of(self.number_field, plain_label("×"), self.unit_box, stretching=2)
        self._within_line = row_of(plain_label("within"), self.within_field, stretching=1)
        self.first_line = row_of(self.mark_label, self.key_box, stretching=1)
        values = row_of(self.option_box, self.word_field, self._number_part, stretching=-1)
        value_line = row_of(self.compare_box, values, stretching=1)
        for line in (value_line, self._within_line):
            line.setContentsMargins(_MARK_WIDTH + self.column.spacing(), 0, 0, 0)
        self.add(self.first_line, value_line, self._within_line)

    def value(self) -> Condition:
        value: float | str | bool
        if not self._number_part.isHidden():
            value = self.number_field.value()
        elif not self.option_box.isHidden():
            value = self.option_box.currentData()
        else:
            value = self.word_field.value()
        compare = self.compare_box.currentData()
        within = self.within_field.value()
        return Condition(self.key_box.key_name, compare, value, within, self.unit_box.key_name)

    def show_value(self, value: Condition) -> None:
        self.key_box.show_key(value.key)
        self.unit_box.show_key(value.of)
        self.within_field.show_value(value.within)
        is_number = not isinstance(value.value, str | bool)
        options = self._options_for(value.value)
        self._number_part.setVisible(is_number)
        self.option_box.setVisible(bool(options))
        self.word_field.setVisible(not is_number and not options)
        _offer(self.compare_box, _NUMBER_COMPARES if is_number else _WORD_COMPARES, value.compare)
        if options:
            _offer(self.option_box, options, value.value)
        elif isinstance(value.value, str):
            self.word_field.show_value(value.value)
        else:
            self.number_field.show_value(value.value)
        self._show_tolerance()

    def problem(self) -> str:
        condition = self.value()
        names = filter(None, (condition.key, condition.of))
        key = self.key_box.key
        if key and key.options and condition.value not in key.options:
            return f"{key.title} is never “{condition.value}”."
        unknown = self.draft.key_problem(names, self._wanted, of_answer=self.of_answer)
        return self.number_field.refusal or self.within_field.refusal or unknown

    def refresh(self) -> None:
        super().refresh()
        for box in (self.key_box, self.unit_box):
            box.show_key(box.key_name)
        facts = self.draft.facts_for(of_answer=self.of_answer)
        condition = self.value()
        key = self.key_box.key
        counts_points = key is not None and not key.can_be_tested()
        holds = self.draft.meets((condition,)) if counts_points else condition.holds(facts)
        self.mark_label.setText("✓" if holds else "")
        describe(self.mark_label, "It holds now" if holds else "It does not hold now")

    def _options_for(self, value: float | str | bool) -> list[tuple[object, str]]:
        if isinstance(value, bool):
            return list(_SWITCH_OPTIONS)
        key = self.key_box.key
        return list(key.options.items()) if key and isinstance(value, str) else []

    def _show_tolerance(self) -> None:
        is_equality = self.compare_box.currentData() in ("=", "!=")
        matters = is_equality or self.within_field.value() != DEFAULT_TOLERANCE
        self._within_line.setVisible(matters and not self._number_part.isHidden())

    def _on_key_chosen(self, key: Key) -> None:
        """Another number keeps the comparison that was typed."""
        if key.kind != "number" or self._number_part.isHidden():
            self.show_value(first_condition(key, self.draft))
        self.edited.emit()


class ConditionList(RowList[Condition]):
    def __init__(self, draft: Draft, wanted: KeyFilter, *, of_answer: bool = False) -> None:
        button = key_button("+ Condition", draft, wanted, self.append_for)
        make_row = partial(ConditionRow, draft, wanted, of_answer=of_answer)
        super().__init__(draft, make_row, button, most=MAX_CONDITIONS)

    def append_for(self, key: Key) -> None:
        self.append(first_condition(key, self.draft))


class ChallengeField(ConditionList):
    def __init__(self, draft: Draft) -> None:
        super().__init__(draft, Key.can_be_a_goal)

    def problem(self) -> str:
        document = self.draft.session.document
        if document.scene == document.step.scene and self.draft.meets(self.value()):
            return "The step starts out solved."
        return ""


def _offer(box: ComboBox, entries: Sequence[tuple[object, str]], chosen: object) -> None:
    """A file may hold a value that is not among the entries, and keeps it."""
    if chosen not in dict(entries):
        entries = [*entries, (chosen, str(chosen))]
    fill_combo_box(box, entries)
    box.setCurrentIndex([value for value, _ in entries].index(chosen))
