"""The table of marks: a row for each file, and a column for each question."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt

from explorer.core.roles import Role
from explorer.document.captions import cases_of
from explorer.document.lesson import Lesson
from explorer.homework.marking import MarkedFile, Question, out_of, questions_of
from explorer.ui.theme import Theme
from explorer.ui.widgets.basic import tooltip

_Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()
_FIRST_HEADINGS = ("File", "Name", "Score")
_MARK_ROLES: dict[bool | None, Role] = {True: "feature", False: "residual", None: "ink"}
_MAX_CELL_LENGTH = 300  # characters; its tooltip has them all


class MarksModel(QAbstractTableModel):
    def __init__(self, lesson: Lesson, paths: Sequence[Path], theme: Theme) -> None:
        super().__init__()
        self._lesson = lesson
        self._theme = theme
        self.questions = questions_of(lesson)
        self.rows = [MarkedFile(path) for path in paths]
        steps = (question.heading.capitalize() for question in self.questions)
        self._headings = [*_FIRST_HEADINGS, *steps, "Remarks"]

    def set_rows(self, rows: list[MarkedFile]) -> None:
        self.rows = rows
        last = self.index(len(rows) - 1, self.columnCount() - 1)
        self.dataChanged.emit(self.index(0, 0), last)

    def step_index(self, column: int) -> int:
        """The step of a question's column. For any other, that of the first question."""
        return (self._question(column) or self.questions[0]).step_index

    def whole_text(self, index: _Index) -> str:
        return self._cell(index)[0] if index.column() else str(self.rows[index.row()].path)

    def rowCount(self, parent: _Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: _Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self._headings)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        if orientation == Qt.Orientation.Vertical:
            return section + 1 if role == Qt.ItemDataRole.DisplayRole else None
        question = self._question(section)
        if role == Qt.ItemDataRole.ToolTipRole and question:
            step = self._lesson.steps[question.step_index]
            return tooltip(cases_of(step.question or step.caption)[0].text)
        return self._headings[section] if role == Qt.ItemDataRole.DisplayRole else None

    def data(self, index: _Index, role: int = 0) -> Any:
        if role == Qt.ItemDataRole.DisplayRole:
            return " ".join(self._cell(index)[0][:_MAX_CELL_LENGTH].split())
        if role == Qt.ItemDataRole.ForegroundRole:
            return self._theme.colour(self._cell(index)[1])
        if role == Qt.ItemDataRole.ToolTipRole:
            text = self.whole_text(index)
            return tooltip(text) if text else None
        return None

    def _cell(self, index: _Index) -> tuple[str, Role]:
        row = self.rows[index.row()]
        column = index.column()
        if column < len(_FIRST_HEADINGS):
            score = "" if row.score is None else f"{row.score} / {out_of(self.questions)}"
            return (row.path.name, row.name, score)[column], "ink"
        if self._question(column) is None:
            return row.message, "residual"
        if row.marks is None:
            return "", "ink"
        mark = row.marks[column - len(_FIRST_HEADINGS)]
        return mark.text, _MARK_ROLES[mark.right]

    def _question(self, column: int) -> Question | None:
        index = column - len(_FIRST_HEADINGS)
        return self.questions[index] if 0 <= index < len(self.questions) else None
