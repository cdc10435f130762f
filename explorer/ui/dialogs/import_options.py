"""The import dialog's options for reading a file, and its question when one is in doubt."""

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import (
    QButtonGroup,
    QComboBox,
    QFormLayout,
    QHBoxLayout,
    QRadioButton,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from explorer.core.errors import InputError
from explorer.files.tables import Ambiguous, ReadOptions
from explorer.files.tables.importing import Outline
from explorer.ui.dialogs.import_columns import make_combo_box
from explorer.ui.widgets.basic import fill_combo_box, plain_label

# For each field of ReadOptions: its label, and the title of each of its values.
_OPTIONS = {
    "header": ("&Header", {"yes": "The first row names the columns", "no": "There is none"}),
    "points_in": ("&Points", {"rows": "One in each row", "columns": "One in each column"}),
    "delimiter": (
        "&Delimiter",
        {",": "Comma", ";": "Semicolon", "\t": "Tab", " ": "Spaces", "|": "Bar", ":": "Colon"},
    ),
    "decimal": ("Decimal &mark", {"point": "Point, as in 0.5", "comma": "Comma, as in 0,5"}),
    "dates": (
        "D&ates",
        {"day-first": "Day first: 31/12/2024", "month-first": "Month first: 12/31/2024"},
    ),
    "encoding": (
        "&Encoding",
        {
            "utf-8": "UTF-8",
            "utf-16": "UTF-16",
            "cp1252": "Western European",
            "mac-roman": "Western European (Mac)",
            "cp1250": "Central European",
            "cp1251": "Cyrillic",
            "cp1253": "Greek",
            "cp1254": "Turkish",
            "cp1255": "Hebrew",
            "cp1256": "Arabic",
            "gb18030": "Chinese, simplified",
            "cp950": "Chinese, traditional",
            "cp932": "Japanese",
            "cp949": "Korean",
        },
    ),
}
_OPTIONS_PER_COLUMN = 3
_USUAL_GAPS = "Automatic: NA, NaN, ? and the like"
_NO_GAPS = "Only empty cells"
_GAPS_HELP = "Type the cells that mean a missing value, with commas between them: 9999, n.d."
_TYPING_PAUSE_MS = 400
_FIRST_VALUE_INDEX = 1  # in each box, after "Automatic"
_ANSWER_COUNT = 2  # every option that can be in doubt has two values


class OptionsPanel(QWidget):
    """One combo box per option, folded away under a button."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.more_button = QToolButton(autoRaise=True)
        self.more_button.setText("More optio&ns")
        self.more_button.setCheckable(True)
        self.more_button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.more_button.toggled.connect(self._on_more_toggled)

        self.boxes: dict[str, QComboBox] = {}
        left_form = QFormLayout()
        right_form = QFormLayout()
        for index, (option, (label, titles)) in enumerate(_OPTIONS.items()):
            box = make_combo_box(label.replace("&", ""))
            fill_combo_box(box, [(None, "Automatic"), *titles.items()])
            box.activated.connect(self.changed)
            form = left_form if index < _OPTIONS_PER_COLUMN else right_form
            form.addRow(label, box)
            self.boxes[option] = box

        self.gaps_box = self._make_gaps_box()
        left_form.addRow("&Gaps", self.gaps_box)

        self._forms = QWidget()
        forms_layout = QHBoxLayout(self._forms)
        forms_layout.setContentsMargins(0, 0, 0, 0)
        forms_layout.addLayout(left_form)
        forms_layout.addLayout(right_form)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self.more_button)
        layout.addWidget(self._forms)
        self._on_more_toggled(expanded=False)

    def read_options(self, sheet: str | None) -> ReadOptions:
        values = {option: box.currentData() for option, box in self.boxes.items()}
        typed = self.gaps_box.currentText().strip()
        missing = {"": None, _USUAL_GAPS: None, _NO_GAPS: ""}.get(typed, typed)
        return ReadOptions(sheet, missing=missing, **values)

    def enable_for(self, outline: Outline | None) -> None:
        """Workbooks and arrays have no delimiter and no encoding."""
        is_text = outline is None or outline.is_text
        self.boxes["delimiter"].setEnabled(is_text)
        self.boxes["encoding"].setEnabled(is_text)

    def finish_typing(self) -> None:
        """Apply what has been typed, without waiting for a pause."""
        if self._typing_timer.isActive():
            self._typing_timer.stop()
            self.changed.emit()

    def _make_gaps_box(self) -> QComboBox:
        box = make_combo_box("Gaps")
        box.setEditable(True)
        box.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        box.setCompleter(None)  # type: ignore[arg-type]
        box.addItems([_USUAL_GAPS, _NO_GAPS])
        box.setCurrentIndex(-1)  # so that there is nothing to delete before typing
        box.setToolTip(_GAPS_HELP)
        if edit := box.lineEdit():
            edit.setPlaceholderText("Automatic, or type them: 9999, n.d.")
        self._typing_timer = QTimer(self, singleShot=True, interval=_TYPING_PAUSE_MS)
        self._typing_timer.timeout.connect(self.changed)
        box.editTextChanged.connect(lambda: self._typing_timer.start())
        box.activated.connect(self.finish_typing)
        return box

    def _on_more_toggled(self, expanded: bool) -> None:
        self._forms.setVisible(expanded)
        arrow = Qt.ArrowType.DownArrow if expanded else Qt.ArrowType.RightArrow
        self.more_button.setArrowType(arrow)


class AmbiguityQuestion(QWidget):
    """It asks which of a table's two readings is right. The answer sets one of the options."""

    answered = Signal()

    def __init__(self, options: OptionsPanel) -> None:
        super().__init__()
        self._options = options
        self._option: str | None = None  # the one that the question is about
        self.label = plain_label(wrap=True)
        self.answers = QButtonGroup(self)
        self.answers.idClicked.connect(self._on_answer_clicked)

        answers_layout = QHBoxLayout()
        for answer_id in range(_ANSWER_COUNT):
            button = QRadioButton()
            button.setAutoExclusive(False)  # the group sees to that
            self.answers.addButton(button, answer_id)
            answers_layout.addWidget(button)
        answers_layout.addStretch()
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self.label)
        layout.addLayout(answers_layout)

    def update_for(self, error: InputError | None) -> None:
        """Ask about an ambiguity. An answered question stays, so that the answer can be changed."""
        if isinstance(error, Ambiguous):
            self._option = error.option
            self.label.setText(f"{error.doubt} Which is right?")
        elif self._option and self._options.boxes[self._option].currentData() is None:
            self._option = None
        self.setVisible(self._option is not None)
        if self._option:
            self._show_answers(self._options.boxes[self._option])

    def on_columns_replaced(self) -> None:
        """Drop a question about the old columns, unless its own answer has replaced them."""
        if self._option != "points_in":
            self._option = None

    def _show_answers(self, box: QComboBox) -> None:
        self.answers.setExclusive(False)  # or the last answer could not be unchecked
        for index, button in enumerate(self.answers.buttons(), _FIRST_VALUE_INDEX):
            button.setText(box.itemText(index))
            button.setChecked(box.currentIndex() == index)
        self.answers.setExclusive(True)

    def _on_answer_clicked(self, answer_id: int) -> None:
        assert self._option
        self._options.boxes[self._option].setCurrentIndex(_FIRST_VALUE_INDEX + answer_id)
        self.answered.emit()
