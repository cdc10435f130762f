"""The marks as CSV and as JSON: a row for each file, and a column for each question."""

import csv
import io
import re
from collections.abc import Sequence
from typing import Any

from explorer.files.tables.cells import escaped
from explorer.homework.marking import Mark, MarkedFile, Question, out_of

# Digits with no words, which a spreadsheet would turn into a number, a date or a time. A short
# whole number, such as a student's, comes out the same.
_READS_AS_NUMBER = re.compile(r"(?![1-9]\d{0,10}$)[\s(.$€£+-]*\d[\d\s.,:/%()eE+-]*")


def marks_csv(questions: list[Question], rows: Sequence[MarkedFile]) -> bytes:
    """A scored question has 1 or 0, any other the answer itself, and no answer an empty cell."""
    text = io.StringIO()
    writer = csv.writer(text)
    headings = [question.heading for question in questions]
    writer.writerow(["file", "name", "score", "out_of", *headings, "points_changed", "message"])
    for row in rows:
        marks = row.marks or [Mark()] * len(questions)
        answers = [mark.answer if mark.right is None else int(mark.right) for mark in marks]
        changed = "yes" if row.points_changed else "no"
        cells = [str(row.path), row.name, row.score, out_of(questions), *answers, changed]
        writer.writerow(map(_cell, [*cells, row.message]))
    return text.getvalue().encode("utf-8-sig", errors="replace")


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


def _cell(value: object) -> object:
    """A leading apostrophe keeps a spreadsheet from reading a text as anything else."""
    if not isinstance(value, str):
        return value
    text = escaped(value, heading=False)
    return f"'{text}" if _READS_AS_NUMBER.fullmatch(text) else text
