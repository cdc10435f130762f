"""A preview of a table, where its columns are chosen and its doubts are settled."""

import re
from collections.abc import Iterable
from contextlib import suppress

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QButtonGroup,
    QCheckBox,
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QGridLayout,
    QHBoxLayout,
    QLabel,
    QListView,
    QRadioButton,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from explorer.core import limits
from explorer.core.errors import InputError
from explorer.core.formatting import count
from explorer.files.tables import (
    Ambiguous,
    Columns,
    Imported,
    ReadOptions,
    Table,
    TooManyRows,
    can_be_read,
    choose_columns,
    guess_label,
    read_table,
    table_points,
)
from explorer.files.tables.options import UnreadableFile
from explorer.ui.dialogs.import_preview import LeftOutRows, TablePreview, column_titles
from explorer.ui.dialogs.messages import ok_or_cancel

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


class ImportDialog(QDialog):
    """After it is accepted, `imported` holds the points."""

    def __init__(self, data: bytes, name: str, label_as: str, parent: QWidget | None = None):
        table, problem = _first_reading(data)  # may raise, before there is a widget to leak
        super().__init__(parent)
        self.imported: Imported | None = None
        self._data = data
        self._label_as = label_as
        self._table = table
        self._asked = ""
        self.setWindowTitle(f"Import {name}")
        self._build()
        self.resize(820, 560)
        sheets = self._table.sheets if self._table else ()
        _fill(self.sheet, ((sheet, sheet) for sheet in sheets))
        self.sheet.setCurrentIndex(self.sheet.findData(self._table and self._table.source.sheet))
        self.sheet.setVisible(len(sheets) > 1)
        self._sheet_caption.setVisible(len(sheets) > 1)
        for option in ("delimiter", "encoding"):
            self.options[option].setEnabled(not sheets)
        self._offer_columns()
        self._convert(problem)
        self.more.setChecked(self._table is None or len(self._table.numeric_columns) < 2)

    def _build(self) -> None:
        pickers = QGridLayout()
        self.sheet, self.x_column, self.y_column, self.label_column = boxes = [
            _combo_box(title) for title in ("Sheet", "x column", "y column", "Label column")
        ]
        captions = [QLabel(title) for title in ("&Sheet", "&x", "&y", "&Label")]
        for place, (box, caption) in enumerate(zip(boxes, captions, strict=True)):
            caption.setBuddy(box)
            pickers.addWidget(caption, 0, place)
            pickers.addWidget(box, 1, place)
            box.activated.connect(self._reread if box is self.sheet else self._choice_made)
        self._sheet_caption = captions[0]

        self.preview = TablePreview()
        self.summary = _plain_label()
        self._left_out_rows = LeftOutRows(self)
        self._left_out_rows.toggled.connect(self._choice_made)
        self.left_out = QListView(uniformItemSizes=True)
        self.left_out.setModel(self._left_out_rows)
        self.left_out.setAccessibleName("Rows left out")
        self.left_out.setFixedHeight(5 * self.fontMetrics().lineSpacing() + 12)
        self.sample = QCheckBox(f"Take a &random sample of {limits.POINTS:,} rows")
        self.sample.clicked.connect(self._choice_made)
        self.sample.hide()

        self.buttons = ok_or_cancel(self)
        self.ok = self.buttons.button(QDialogButtonBox.StandardButton.Ok)

        layout = QVBoxLayout(self)
        layout.addLayout(pickers)
        layout.addWidget(self.preview, 1)
        for widget in (self._build_question(), self.summary, self.sample, self.left_out):
            layout.addWidget(widget)
        folded = self._build_options()
        layout.addWidget(self.more)
        layout.addWidget(folded)
        layout.addWidget(self.buttons)

    def _build_question(self) -> QWidget:
        self._question_box = QWidget()
        self.question = _plain_label()
        self.answers = QButtonGroup(self)
        row = QHBoxLayout()
        for number in range(2):
            self.answers.addButton(button := QRadioButton(), number)
            row.addWidget(button)
        row.addStretch()
        self.answers.idClicked.connect(self._answered)
        layout = QVBoxLayout(self._question_box)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self.question)
        layout.addLayout(row)
        return self._question_box

    def _build_options(self) -> QWidget:
        self.more = QToolButton(autoRaise=True)
        self.more.setText("More &options")
        self.more.setCheckable(True)
        self.more.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self._folded = QWidget()
        forms = (QFormLayout(), QFormLayout())
        self.options: dict[str, QComboBox] = {}
        for place, (option, (title, choices)) in enumerate(_OPTIONS.items()):
            box = self.options[option] = _combo_box(title.replace("&", ""))
            _fill(box, [(None, "Automatic"), *choices.items()])
            box.activated.connect(self._reread)
            forms[place > 2].addRow(title, box)
        layout = QHBoxLayout(self._folded)
        layout.setContentsMargins(0, 0, 0, 0)
        for form in forms:
            layout.addLayout(form)
        self.more.toggled.connect(self._unfold)
        self._unfold(False)
        return self._folded

    def _unfold(self, shown: bool) -> None:
        self._folded.setVisible(shown)
        self.more.setArrowType(Qt.ArrowType.DownArrow if shown else Qt.ArrowType.RightArrow)

    def _answered(self, number: int) -> None:
        self.options[self._asked].setCurrentIndex(number + 1)
        self._reread()

    def _reread(self) -> None:
        chosen = {option: box.currentData() for option, box in self.options.items()}
        before = self._table
        problem = None
        try:
            self._table = read_table(self._data, ReadOptions(self.sheet.currentData(), **chosen))
        except InputError as error:
            self._table = None
            problem = error
        if not (before and self._table and _same_columns(before, self._table)):
            self._offer_columns()
        self._convert(problem)

    def _offer_columns(self) -> None:
        table = self._table
        self._left_out_rows.put_back.clear()
        if self._asked != "points_in":  # whose answer changes the columns
            self._asked = ""
        titles = list(enumerate(column_titles(table))) if table else []
        _fill(self.x_column, titles)
        _fill(self.y_column, titles)
        _fill(
            self.label_column,
            titles if table and table.source.libsvm else [(None, "None"), *titles],
        )
        if table is None:
            return
        plain_triple = len(table.names) == 3 and guess_label(table) == 2  # x, y and a class
        wanted = self._label_as == "class" or table.source.libsvm or plain_triple
        label = guess_label(table) if wanted else None
        x = y = -1
        with suppress(InputError):  # `_convert` shows it
            x, y, _ = choose_columns(table, Columns(label=label))
        self.x_column.setCurrentIndex(x)
        self.y_column.setCurrentIndex(y)
        self.label_column.setCurrentIndex(0 if label is None else self.label_column.findData(label))

    def _chosen(self) -> list[int | None]:
        return [box.currentData() for box in (self.x_column, self.y_column, self.label_column)]

    def _choice_made(self) -> None:
        if self._table:
            self._convert(None)

    def _convert(self, problem: InputError | None) -> None:
        self.imported = None
        if table := self._table:
            columns = Columns(*self._chosen())
            try:
                self.imported = table_points(
                    table,
                    columns,
                    "auto" if columns.label is None else self._label_as,
                    sample=self.sample.isChecked(),
                    put_back=self._left_out_rows.put_back,
                )
            except InputError as error:
                problem = error.with_traceback(None)
        self._show_question(problem)
        self._show_outcome(problem)
        self.preview.show_table(self._table, self._chosen(), self.imported)

    def _show_question(self, problem: InputError | None) -> None:
        """An answered question stays, so that the answer can be changed."""
        if isinstance(problem, Ambiguous):
            self._asked = problem.option
            self.question.setText(f"{problem.doubt} Which is right?")
        elif self._asked and self.options[self._asked].currentData() is None:
            self._asked = ""
        self._question_box.setVisible(bool(self._asked))
        if self._asked:
            box = self.options[self._asked]
            self.answers.setExclusive(False)
            for number, button in enumerate(self.answers.buttons(), 1):
                button.setAutoExclusive(False)
                button.setText(box.itemText(number))
                button.setChecked(box.currentIndex() == number)
            self.answers.setExclusive(True)

    def _show_outcome(self, problem: InputError | None) -> None:
        imported = self.imported
        self.ok.setEnabled(imported is not None)
        self.sample.setVisible(
            isinstance(problem, TooManyRows) or bool(imported and imported.sampled)
        )
        self._left_out_rows.show_rows(imported.left_out if imported else ())
        self.left_out.setVisible(self._left_out_rows.rowCount() > 0)
        if imported:
            self.summary.setText(_summary(imported))
        else:  # a last sentence about the command line is no help here
            self.summary.setText(re.sub(r' [^."]* --[a-z][^."]*\.$', "", str(problem)))
        self.summary.setVisible(not isinstance(problem, Ambiguous))


def _first_reading(data: bytes) -> tuple[Table | None, InputError | None]:
    """The table as read with no options, or why it cannot be. Raises if no option would help."""
    try:
        table = read_table(data)
    except Ambiguous as question:
        return None, question
    except InputError as error:
        if isinstance(error, UnreadableFile) or not can_be_read(data):
            raise
        return None, error
    if len(table.numeric_columns) < 2 and not can_be_read(data):
        raise InputError("Points need two columns of numbers, and the table has only one.")
    return table, None


def _summary(imported: Imported) -> str:
    text = count(len(imported.points), "point")
    if imported.label_kind == "class":
        text += " in " + count(len(set(imported.points.classes.tolist())), "class", "classes")
    elif imported.label_kind == "value":
        text += " with real values"
    text += ", sampled from the table." if imported.sampled else "."
    if imported.skipped:
        text += f" {count(imported.skipped, 'row')} left out."
    if any(row.can_put_back for row in imported.left_out):
        text += " Tick a row to put it back."
    return text


def _same_columns(one: Table, other: Table) -> bool:
    same_way_up = one.options.points_in == other.options.points_in
    return same_way_up and one.names == other.names and one.source.sheet == other.source.sheet


def _combo_box(name: str) -> QComboBox:
    box = QComboBox(minimumContentsLength=12)
    box.setAccessibleName(name)
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    return box


def _fill(box: QComboBox, entries: Iterable[tuple[object, str]]) -> None:
    box.clear()
    for value, title in entries:
        box.addItem(title, value)


def _plain_label() -> QLabel:
    return QLabel(textFormat=Qt.TextFormat.PlainText, wordWrap=True)
