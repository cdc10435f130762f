"""The field for a text that may have cases, each with its conditions."""

from collections.abc import Sequence
from functools import partial

from explorer.document.captions import Case, Passage, cases_of, quotable
from explorer.document.conditions import all_hold
from explorer.files.scenes.schema import MAX_CASES
from explorer.ui.teaching.editor.conditions import ConditionList, in_words
from explorer.ui.teaching.editor.draft import Draft
from explorer.ui.teaching.editor.fields import Field, Row, RowList, note_label, row_of
from explorer.ui.teaching.editor.keys import Key
from explorer.ui.teaching.editor.pickers import open_key_menu
from explorer.ui.teaching.editor.texts import CONDITION_KEYS, TextField, box_button, number_button
from explorer.ui.widgets.basic import Button, heading_label


class CaseRow(Row[Case]):
    """Its conditions are one sentence, until they are unfolded."""

    def __init__(self, draft: Draft, name: str, placeholder: str, *, of_answer: bool) -> None:
        super().__init__(draft)
        self.number = 0  # counted from 1; 0 for a plain text
        self._is_open = False
        self.fold_button = Button("Case", self._toggle, "Unfold its conditions.", kind="quiet")
        self.summary_label = note_label()
        self.shown_label = note_label(name="holds")
        self.first_line = row_of(self.fold_button, self.shown_label, stretching=1)
        self.conditions = ConditionList(draft, Key.can_be_tested, of_answer=of_answer)
        self.text_field = TextField(draft, name, placeholder, of_answer=of_answer)
        self.text_field.box.condition_wanted.connect(self.pick_condition)
        self.add(self.first_line, self.summary_label, self.conditions, self.text_field)
        self.setFocusProxy(self.text_field)

    def value(self) -> Case:
        return Case(self.text_field.value(), self.conditions.value())

    def show_value(self, value: Case) -> None:
        self.text_field.show_value(value.text)
        self.conditions.show_value(value.when)

    def pick_condition(self) -> None:
        if self.conditions.add_button.isEnabled():
            open_key_menu(self.text_field, self.draft, Key.can_be_tested, self._add_condition)

    def show_as_case(self, number: int) -> None:
        self.number = number
        self.fold_button.setText(f"{'▾' if self._is_open else '▸'} Case {number}")
        self.first_line.setVisible(number > 0)
        self.conditions.setVisible(number > 0 and self._is_open)
        self.summary_label.setVisible(number > 0 and not self._is_open)

    def problem(self) -> str:
        problems = (row.problem() for row in self.conditions.rows if not self._is_open)
        return next(filter(None, problems), "")

    def refresh(self) -> None:
        super().refresh()
        sentences = [in_words(condition, self.draft) for condition in self.conditions.value()]
        self.summary_label.setText(f"If {', and '.join(sentences)}:" if sentences else "Otherwise:")

    def _toggle(self) -> None:
        self._is_open = not self._is_open
        self.show_as_case(self.number)
        self.refresh()

    def _add_condition(self, key: Key) -> None:
        self._is_open = True
        self.show_as_case(max(self.number, 1))
        self.conditions.append_for(key)


class _CaseList(RowList[Case]):
    def change_to(self, entries: Sequence[Case]) -> None:
        """Removing the only case removes its conditions, and keeps its words."""
        super().change_to(entries or [Case(self.value()[0].text)])


class PassageField(Field[Passage]):
    """A plain box, until it is given a condition. It then shows its cases."""

    def __init__(
        self, draft: Draft, title: str, placeholder: str, *, of_answer: bool = False
    ) -> None:
        super().__init__(draft, of_answer=of_answer)
        make_row = partial(CaseRow, draft, title, placeholder, of_answer=of_answer)
        add_help = "Another text, for when the cases above do not hold."
        add_button = Button("+ Case", lambda: self.cases.append(Case("")), add_help, kind="link")
        self.cases = _CaseList(draft, make_row, add_button, most=MAX_CASES, ordered=True)
        self.cases.edited.connect(self._show_cases)
        self.number_button = number_button(lambda: self._current_row.text_field.pick_number())
        self.condition_button = box_button(
            "Only if…",
            lambda: self._current_row.pick_condition(),
            "Show this text only while a condition holds",
            CONDITION_KEYS,
        )
        self.none_label = note_label("No case holds now.")
        heading = row_of(heading_label(title), self.number_button, self.condition_button)
        self.add(heading, self.cases, self.none_label)
        self.show_value("")
        self.setFocusProxy(self.rows[0])

    @property
    def rows(self) -> list[CaseRow]:
        return [row for row in self.cases.rows if isinstance(row, CaseRow)]

    def value(self) -> Passage:
        cases = self.cases.value()
        return cases[0].text if len(cases) == 1 and not cases[0].when else cases

    def show_value(self, value: Passage) -> None:
        self.cases.show_value(cases_of(value))
        self._show_cases()

    def problem(self) -> str:
        for number, case in enumerate(self.cases.value()[:-1], 1):
            if not case.when:
                return f"Case {number} has no condition, so the cases after it never show."
        return ""

    def refresh(self) -> None:
        super().refresh()
        facts = self.draft.facts_for(of_answer=self.of_answer)
        rows = (row for row in self.rows if quotable((row.value(),), self.draft.quotes))
        holding = (row for row in rows if facts and all_hold(row.value().when, facts))
        shown_row = next(holding, None)
        for row in self.rows:
            row.shown_label.setText("holds now" if row is shown_row else "")
        self.none_label.setVisible(bool(facts) and shown_row is None)

    @property
    def _current_row(self) -> CaseRow:
        focused = self.window().focusWidget() or self
        return next((row for row in self.rows if row.isAncestorOf(focused)), self.rows[0])

    def _show_cases(self) -> None:
        has_cases = not isinstance(self.value(), str)
        for number, row in enumerate(self.rows, 1):
            row.show_as_case(number if has_cases else 0)
        self.cases.add_button.setVisible(has_cases)
        self.condition_button.setVisible(not has_cases)
