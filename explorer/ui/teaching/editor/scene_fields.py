"""Fields for what a step does with its scene: the clicker's walk, ties and locks."""

import re
from collections.abc import Mapping
from functools import partial

from explorer.core import limits
from explorer.core.errors import InputError
from explorer.document.lesson import Walk
from explorer.document.locks import Lock
from explorer.document.scene import Tie
from explorer.files.scenes.schema import MAX_STOPS
from explorer.ui.teaching.authoring import shows_answer_scene
from explorer.ui.teaching.editor.draft import Draft
from explorer.ui.teaching.editor.fields import Field, Row, RowList, choice_box, note_label, row_of
from explorer.ui.teaching.editor.keys import Key
from explorer.ui.teaching.editor.line_fields import LineField, NumberField
from explorer.ui.teaching.editor.pickers import MAX_NAMES, KeyBox, NameList, key_button
from explorer.ui.widgets.basic import CheckBox, plain_label

_WALKS = [("none", "No walk"), ("count", "Every step, up to"), ("stops", "Stops at")]
_FIRST_COUNT = 3
_STOP = re.compile(r"\d{1,9}", re.ASCII)
_LOCKED_SETTINGS = [("none", "None"), ("all", "All, except…"), ("some", "Only…")]


class _StopsField(LineField[tuple[int, ...]]):
    def parse(self, text: str) -> tuple[int, ...]:
        words = text.replace(",", " ").split()
        if not all(map(_STOP.fullmatch, words)):
            raise InputError("Write whole numbers, such as 5 or 1, 2, 50.")
        stops = tuple(sorted(set(map(int, words))))
        if len(stops) > MAX_STOPS or max(stops, default=0) > limits.DESCENT_STEPS:
            raise InputError(
                f"A walk has at most {MAX_STOPS} stops, up to step {limits.DESCENT_STEPS}."
            )
        return stops

    def text_for(self, value: tuple[int, ...]) -> str:
        return ", ".join(map(str, value))


class WalkField(Field[Walk]):
    def __init__(self, draft: Draft, *, of_answer: bool = False) -> None:
        super().__init__(draft, of_answer=of_answer)
        self.mode_box = choice_box("Clicker walk", _WALKS)
        self.mode_box.activated.connect(self._on_mode_chosen)
        self.stops_field = _StopsField(draft, "Steps of the run", (), "Such as 5, or 1, 2, 50.")
        self.add(row_of(plain_label("Walk"), self.mode_box, stretching=1), self.stops_field)
        self.setFocusProxy(self.mode_box)

    def value(self) -> Walk:
        stops = self.stops_field.value()
        mode = self.mode_box.currentData()
        if mode == "none" or not stops:
            return 0
        return stops if mode == "stops" else stops[-1]

    def show_value(self, value: Walk) -> None:
        mode = "count" if isinstance(value, int) else "stops"
        self.mode_box.setCurrentIndex(self.mode_box.findData(mode if value else "none"))
        stops = (value,) if isinstance(value, int) else value
        self.stops_field.show_value(stops if value else ())
        self.stops_field.setVisible(bool(value))

    def problem(self) -> str:
        if not self.value():
            return ""
        session = self.draft.session
        step = session.document.step
        scene = step.scenes[-1] if self.of_answer else step.scene
        if not scene.lab.plays:
            return "This scene has no run to walk. Choose a method that takes steps, and Update."
        last_stop = self.stops_field.value()[-1]
        if not self.of_answer and (scene.view.playhead is None or scene.view.playhead >= last_stop):
            return "The playhead is stored past the walk. Move it back, and Update."
        is_on_show = self.of_answer == shows_answer_scene(session.document)
        if is_on_show and self.draft.facts and last_stop > session.report.steps:
            return f"The run ends at step {session.report.steps}."
        return ""

    def _on_mode_chosen(self) -> None:
        if not self.stops_field.value():
            self.stops_field.show_value((_FIRST_COUNT,))
        self.stops_field.setVisible(self.mode_box.currentData() != "none")
        self.edited.emit()


class TieRow(Row[tuple[str, Tie]]):
    def __init__(self, draft: Draft) -> None:
        super().__init__(draft)
        self._setting_name = ""
        self._title_label = note_label(name="")
        self.factor_field = NumberField(draft, "Factor")
        self.factor_field.make_narrow()
        self.factor_field.edited.connect(self.edited)
        self.key_box = KeyBox("Tied to", draft, Key.is_measured_number, prompt="Choose…")
        self.key_box.chosen.connect(self.edited)
        self.first_line = row_of(self._title_label)
        value_line = row_of(self.factor_field, plain_label("×"), self.key_box, stretching=2)
        self.add(self.first_line, value_line)
        self.setFocusProxy(self.factor_field)

    def value(self) -> tuple[str, Tie]:
        return self._setting_name, Tie(self.key_box.key_name, self.factor_field.value())

    def show_value(self, value: tuple[str, Tie]) -> None:
        self._setting_name, tie = value
        self.factor_field.show_value(tie.factor)
        self.key_box.show_key(tie.key)
        setting = self.draft.keys(Key.is_numeric_setting).get(self._setting_name)
        self._title_label.setText(f"{setting.title if setting else self._setting_name} =")

    def problem(self) -> str:
        names = filter(None, [self.key_box.key_name])
        of_answer = shows_answer_scene(self.draft.session.document)
        unknown = self.draft.key_problem(names, Key.is_measured_number, of_answer=of_answer)
        return self.factor_field.refusal or unknown


class TiesField(Field[Mapping[str, Tie]]):
    """A row counts once it has been given its readout."""

    def __init__(self, draft: Draft) -> None:
        super().__init__(draft)
        button = key_button("+ Tie a setting", draft, self._is_untied, self._add_tie)
        self.ties: RowList[tuple[str, Tie]] = RowList(
            draft, partial(TieRow, draft), button, most=MAX_NAMES
        )
        self.add(self.ties)

    def value(self) -> Mapping[str, Tie]:
        return {name: tie for name, tie in self.ties.value() if tie.key}

    def show_value(self, value: Mapping[str, Tie]) -> None:
        self.ties.show_value(tuple(value.items()))

    def _is_untied(self, key: Key) -> bool:
        return key.is_numeric_setting() and key.name not in dict(self.ties.value())

    def _add_tie(self, key: Key) -> None:
        self.ties.append((key.name, Tie("")))


class LockField(Field[Lock]):
    def __init__(self, draft: Draft) -> None:
        super().__init__(draft)
        self.points_box = CheckBox("The points", "None can be added, moved or removed.")
        self.lab_box = CheckBox("The lab", "The student cannot turn to another lab.")
        self.mode_box = choice_box("Locked settings", _LOCKED_SETTINGS)
        self.names = NameList(draft, "Setting", Key.is_setting)
        settings_line = row_of(plain_label("Settings"), self.mode_box, stretching=1)
        self.add(self.points_box, self.lab_box, settings_line, self.names)
        self.points_box.clicked.connect(self.edited)
        self.lab_box.clicked.connect(self.edited)
        self.mode_box.activated.connect(self._on_mode_chosen)
        self._mode = "none"

    def value(self) -> Lock:
        points = self.points_box.isChecked()
        lab = self.lab_box.isChecked()
        if self._mode == "all":
            return Lock(points, "all", free=self.names.value(), lab=lab)
        return Lock(points, self.names.value(), lab=lab)

    def show_value(self, value: Lock) -> None:
        self.points_box.setChecked(value.points)
        self.lab_box.setChecked(value.lab)
        if value.settings == "all":
            self._show_settings("all", value.free)
        else:
            names = tuple(name for name in value.settings if name not in value.free)
            self._show_settings("some" if names else "none", names)

    def _show_settings(self, mode: str, names: tuple[str, ...]) -> None:
        self._mode = mode
        self.mode_box.setCurrentIndex(self.mode_box.findData(mode))
        self.names.show_value(names)
        self.names.setVisible(mode != "none")

    def _on_mode_chosen(self) -> None:
        """The controls that the step offers start out free."""
        mode = self.mode_box.currentData()
        if mode == self._mode:
            return
        step = self.draft.session.document.step
        offered = tuple(name for name in step.controls or () if name in step.scene.lab.values)
        self._show_settings(mode, offered if mode == "all" else ())
        self.edited.emit()
