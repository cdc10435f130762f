"""`fit-explorer render`: a scene or a lesson as a picture or a handout, with no display."""

import argparse
import os
import re
from dataclasses import replace
from functools import partial
from pathlib import Path

from explorer.cli.lessons import load_document
from explorer.core import limits
from explorer.core.draw_context import DrawContext
from explorer.core.errors import InputError
from explorer.core.formatting import flag
from explorer.core.qt_libraries import require_qt_libraries
from explorer.core.report import Report
from explorer.document.document import Document
from explorer.document.lesson import Lesson
from explorer.document.scene import Scene
from explorer.files.disk import write_file
from explorer.lessons import course
from explorer.worker.engine import Engine

_SUFFIXES = (".png", ".svg", ".pdf", ".gif")
_MOTIONS = ("sweep", "transition", "orbit")
_PICTURE_OPTIONS = ("step", "size", "no_captions", "no_handles", "name_model", "dark", "large")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("fit-explorer render", description="Draw without a window.")
    add = parser.add_argument
    add("source", help="a scene file, a lesson's name, or with --handout a chapter's")
    add("-o", "--out", type=Path, required=True, help=", ".join(_SUFFIXES))
    add("--step", type=int, help="the lesson's step, from 1")
    add("--reveal", action="store_true", help="show the answers")
    add("--size", metavar="WxH", help="in pixels, such as 1600x1200")
    add("--no-captions", action="store_true", help="leave out the step's words")
    add("--no-handles", action="store_true", help="leave out the rings for dragging")
    add("--name-model", action="store_true", help="name it and its settings")
    add("--dark", action="store_true", help="use the dark theme")
    add("--large", action="store_true", help="use the presenter's sizes")
    add_kind = parser.add_mutually_exclusive_group().add_argument
    add_kind("--handout", action="store_true", help="print every step, as a .pdf")
    add_kind("--sweep", metavar="SETTING", help="a .gif that moves this setting")
    add_kind("--transition", action="store_true", help="a .gif to the answer or the next step")
    add_kind("--orbit", action="store_true", help="a .gif that turns the 3-D view")
    return parser


def run(arguments: list[str]) -> int:
    options = _parser().parse_args(arguments)
    suffix = options.out.suffix.lower()
    _check_options(options, suffix)
    if options.handout:
        contents = _handout(_lessons(options.source), with_answers=options.reveal)
    else:
        contents = _picture(_document(options), suffix, _size(options.size, suffix), options)
    write_file(options.out, contents)
    return 0


def _check_options(options: argparse.Namespace, suffix: str) -> None:
    if suffix not in _SUFFIXES:
        raise InputError(f"The picture's name must end in one of {', '.join(_SUFFIXES)}.")
    for name in _MOTIONS:
        if getattr(options, name) and suffix != ".gif":
            raise InputError(f"{flag(name)} makes an animation, so the name must end in .gif.")
    if not options.handout:
        return
    if suffix != ".pdf":
        raise InputError("A handout's name must end in .pdf.")
    for name in _PICTURE_OPTIONS:
        if getattr(options, name):
            raise InputError(f"{flag(name)} is for pictures, and not for --handout.")


def _size(text: str | None, suffix: str) -> tuple[int, int] | None:
    if text is None:
        return None
    low, high = limits.GIF_SIDES if suffix == ".gif" else limits.PICTURE_SIDES
    match = re.fullmatch(r"(\d{1,9})[xX×](\d{1,9})", text.strip())
    if not match or not all(low <= int(side) <= high for side in match.groups()):
        raise InputError(
            f"--size must be a width and a height from {low} to {high:,}, such as 1600x1200."
        )
    return int(match[1]), int(match[2])


def _lessons(source: str) -> list[Lesson]:
    chapter = [entry for entry in course().values() if entry.chapter.lower() == source.lower()]
    if chapter and not Path(source).is_file():
        documents = [entry.load() for entry in chapter]
    else:
        documents = [load_document(source)]
    lessons = [document.lesson for document in documents if document.lesson]
    if not lessons:
        raise InputError(f"{source} holds no lesson. Leave out --handout to draw its scene.")
    return lessons


def _document(options: argparse.Namespace) -> Document:
    document = load_document(options.source)
    if options.step is not None:
        step_count = len(document.lesson.steps) if document.lesson else 0
        if not 1 <= options.step <= step_count:
            raise InputError(f"There is no step {options.step}: this has {step_count}.")
        document = document.as_written(options.step - 1)
    step = document.step
    reveals = step.reveal_count if options.reveal else len(step.derivation)
    return document.at_step(document.step_index, reveals)


def _start_qt() -> None:
    """It loads only once the input has been checked."""
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    require_qt_libraries(window=False)

    from explorer.ui.app import application

    application()


def _report(engine: Engine, scene: Scene, context: DrawContext) -> Report:
    report, _ = engine.report(scene, context)
    return report


def _handout(lessons: list[Lesson], *, with_answers: bool) -> bytes:
    _start_qt()

    from explorer.ui.pages.handout import Handout

    return Handout(lessons, with_answers).as_pdf(partial(_report, Engine()))


def _picture(
    document: Document, suffix: str, sides: tuple[int, int] | None, options: argparse.Namespace
) -> bytes:
    _start_qt()

    from PySide6.QtCore import QSize

    from explorer.ui.pages import animations
    from explorer.ui.pages.page import Page
    from explorer.ui.pages.pictures import encode_still
    from explorer.ui.theme import Theme

    page = replace(
        Page.of(document, Theme(dark=options.dark, large=options.large)),
        names_model=options.name_model,
        captions=not options.no_captions,
        handles=not options.no_handles,
    )
    size = QSize(*sides) if sides else None
    if size:
        page = page.shaped_for(size)
    report_of = partial(_report, Engine())
    report = page.report(report_of)
    if suffix != ".gif":
        return encode_still(page, report, suffix, size)
    if options.sweep:
        animation = animations.sweep(page, report, options.sweep.replace("-", "_"))
    elif options.transition:
        animation = animations.transition(page, report, document)
    elif options.orbit:
        animation = animations.orbit(page, report)
    else:
        animation = animations.descent(page, report)
    return animation.as_gif(size or animations.GIF_SIZE, report_of)
