"""`fit-explorer mark`: mark returned homework against the teacher's own copy."""

import argparse
import json
import sys
import time
from collections.abc import Sequence
from pathlib import Path

from explorer.cli.lessons import load_document
from explorer.core import formatting
from explorer.core.errors import InputError
from explorer.document.lesson import Lesson
from explorer.files.disk import write_file
from explorer.homework.batch import Batch, returned_files, with_duplicates_named
from explorer.homework.mark_sheet import marks_csv, marks_json
from explorer.homework.marking import Mark, MarkedFile, Question, out_of, questions_of

_LOG_SECONDS = 1.0  # between lines of progress, where they cannot overwrite each other
_MAX_CELL_LENGTH = 40


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("fit-explorer mark", description="Mark returned homework.")
    parser.add_argument("lesson", help="your own copy of the lesson, with its answers")
    parser.add_argument("returned", nargs="+", type=Path, metavar="FILE|FOLDER")
    parser.add_argument("-o", "--out", type=Path, help="write the marks to this CSV file")
    parser.add_argument("--json", action="store_true", help="print the marks as JSON")
    return parser


def run(arguments: list[str]) -> int:
    options = _parser().parse_intermixed_args(arguments)
    lesson = load_document(options.lesson).lesson
    if lesson is None:
        raise InputError(f"{options.lesson} holds no lesson. Give your own copy first.")
    if options.out and options.out.suffix.lower() != ".csv":
        raise InputError("The marks' name must end in .csv.")
    not_returned = [Path(options.lesson), *([options.out] if options.out else [])]
    paths = returned_files(options.returned, not_returned)
    rows = _marked(lesson, paths)
    questions = questions_of(lesson)
    if options.out:
        write_file(options.out, marks_csv(questions, rows))
    if options.json:
        print(json.dumps(marks_json(questions, rows), indent=2))
    else:
        print(_table(questions, rows))
    return 0


def _marked(lesson: Lesson, paths: Sequence[Path]) -> list[MarkedFile]:
    rows = {}
    is_terminal = sys.stderr is not None and sys.stderr.isatty()
    next_line = time.monotonic() + _LOG_SECONDS
    for index, row in Batch(lesson, paths).run():
        rows[index] = row
        progress = f"Marked {len(rows)} of {formatting.count(len(paths), 'file')}"
        if is_terminal:
            print(progress, end="\n" if len(rows) == len(paths) else "\r", file=sys.stderr)
        elif time.monotonic() > next_line:
            next_line = time.monotonic() + _LOG_SECONDS
            print(progress, file=sys.stderr)
    return with_duplicates_named([rows[index] for index in range(len(paths))])


def _table(questions: list[Question], rows: Sequence[MarkedFile]) -> str:
    lines = [["file", "name", "score", *(question.heading for question in questions)]]
    for row in rows:
        score = formatting.NO_NUMBER if row.score is None else f"{row.score}/{out_of(questions)}"
        marks = row.marks or [Mark()] * len(questions)
        texts = [_shortened(text) for text in (row.name, score, *(mark.text for mark in marks))]
        lines.append([_printable(str(row.path)), *texts])
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    messages = ["", *(_printable(row.message) for row in rows)]
    return "\n".join(
        "  ".join([*map(str.ljust, line, widths), message]).rstrip()
        for line, message in zip(lines, messages, strict=True)
    )


def _shortened(text: str) -> str:
    text = _printable(text)
    return text if len(text) <= _MAX_CELL_LENGTH else text[: _MAX_CELL_LENGTH - 1] + "…"


def _printable(text: str) -> str:
    """A student's text must not steer the terminal."""
    return "".join(letter if letter.isprintable() else " " for letter in text)
