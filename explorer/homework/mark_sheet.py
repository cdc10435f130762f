"""The marks as CSV and as JSON: a row for each file, and a column for each question."""

import re
from collections.abc import Sequence
from typing import Any

from explorer.files.tables import write_csv
from explorer.homework.marking import Mark, MarkedFile, Question, out_of

# Digits with no words, which a spreadsheet would turn into a number, a date or a time. A short
# whole number, such as a student's, comes out the same.
_READS_AS_NUMBER = re.compile(r"(?![1-9]\d{0,10}$)[\s(.$€£]*\d[\d\s.,:/%()eE+-]*")
_FORMULA_START = re.compile(r"\s*[-=+@]")


def marks_csv(questions: list[Question], rows: Sequence[MarkedFile]) -> bytes:
    """A scored question has 1 or 0, any other the answer itself, and no answer an empty cell."""
    columns: dict[str, list[Any]] = {
        "file": [_as_text(str(row.path)) for row in rows],
        "name": [_as_text(row.name) for row in rows],
        "score": [row.score for row in rows],
        "out_of": [out_of(questions)] * len(rows),
    }
    for index, question in enumerate(questions):
        marks = (row.marks[index] if row.marks else Mark() for row in rows)
        columns[question.heading] = [
            _as_text(mark.answer) if mark.right is None else int(mark.right) for mark in marks
        ]
    columns["points_changed"] = ["yes" if row.points_changed else "no" for row in rows]
    columns["message"] = [row.message for row in rows]
    return write_csv(columns)


def marks_json(questions: list[Question], rows: Sequence[MarkedFile]) -> list[dict[str, Any]]:
    return [_row_json(questions, row) for row in rows]


def _row_json(questions: list[Question], row: MarkedFile) -> dict[str, Any]:
    entry: dict[str, Any] = {
        "file": str(row.path),
        "name": row.name,
        "score": row.score,
        "out_of": out_of(questions),
        "points_changed": row.points_changed,
    }
    if row.message:
        entry["message"] = row.message
    if row.marks:
        entry["answers"] = [
            {"step": question.step_index + 1, "answer": mark.answer or None, "right": mark.right}
            for question, mark in zip(questions, row.marks, strict=True)
        ]
    return entry


def _as_text(text: str) -> str:
    """A leading apostrophe keeps a spreadsheet from reading it as anything else."""
    return f"'{text}" if _READS_AS_NUMBER.fullmatch(text) or _FORMULA_START.match(text) else text
