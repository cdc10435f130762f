"""`fit-explorer render`: a scene or a lesson's step as a picture, with no display."""

import argparse
import os
from pathlib import Path

from explorer.core.errors import InputError
from explorer.core.qt_libraries import require_qt_libraries
from explorer.core.report import Report
from explorer.document.lesson import Document
from explorer.files import scenes
from explorer.files.disk import read_file, write_file
from explorer.lessons import course
from explorer.worker.engine import Engine

_KINDS = (".png", ".svg", ".pdf", ".gif")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("fit-explorer render", description="Draw without a window.")
    parser.add_argument("source", help="a scene file, or a lesson's name")
    parser.add_argument("-o", "--out", type=Path, required=True, help=", ".join(_KINDS))
    parser.add_argument("--step", type=int, help="the lesson's step, from 1")
    parser.add_argument("--reveal", action="store_true", help="show the step's answer")
    parser.add_argument("--sweep", default="", metavar="SETTING", help="what a .gif moves")
    parser.add_argument("--dark", action="store_true", help="use the dark theme")
    parser.add_argument("--large", action="store_true", help="use the presenter's sizes")
    return parser


def _document(source: str, step: int | None) -> Document:
    if source in course() and not Path(source).is_file():
        document = course()[source].load()
    elif scenes.is_scene(data := read_file(Path(source))):
        document = scenes.decode(data)
    else:
        raise InputError(
            f"{source} is not a scene. Open a table in the window, and save it as one."
        )
    if step is None:
        return document
    steps = document.lesson.steps if document.lesson else ()
    if not 1 <= step <= len(steps):
        raise InputError(f"There is no step {step}: this has {len(steps)}.")
    return Document(steps[step - 1].scene, document.lesson, step - 1)


def run(words: list[str]) -> int:
    options = _parser().parse_args(words)
    kind = options.out.suffix.lower()
    if kind not in _KINDS:
        raise InputError(f"The picture's name must end in one of {', '.join(_KINDS)}.")
    document = _document(options.source, options.step)
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    require_qt_libraries(window=False)

    from explorer.ui.app import application
    from explorer.ui.paint import pictures
    from explorer.ui.paint.page import Page
    from explorer.ui.theme import Theme

    application()
    engine = Engine()

    def report_for(page: Page) -> Report:
        first, _ = engine.report(page.scene, page.scene.draw_context())
        return engine.report(page.scene, page.draw_context(first))[0]

    step = document.lesson.steps[document.step_index] if document.lesson else None
    page = Page(document.scene, Theme(options.dark, options.large), step, options.reveal)
    if kind == ".gif":
        pages = pictures.animation_pages(page, report_for(page), options.sweep.replace("-", "_"))
        data = pictures.encode_gif(
            [pictures.gif_frame_of(each, report_for(each)) for each in pages]
        )
    else:
        data = pictures.encode_still(page, report_for(page), kind)
    write_file(options.out, data)
    return 0
