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

_SUFFIXES = (".png", ".svg", ".pdf", ".gif")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("fit-explorer render", description="Draw without a window.")
    parser.add_argument("source", help="a scene file, or a lesson's name")
    parser.add_argument("-o", "--out", type=Path, required=True, help=", ".join(_SUFFIXES))
    parser.add_argument("--step", type=int, help="the lesson's step, from 1")
    parser.add_argument("--reveal", action="store_true", help="show the step's answer")
    parser.add_argument("--sweep", default="", metavar="SETTING", help="what a .gif moves")
    parser.add_argument("--name-model", action="store_true", help="name it and its settings")
    parser.add_argument("--dark", action="store_true", help="use the dark theme")
    parser.add_argument("--large", action="store_true", help="use the presenter's sizes")
    return parser


def _load(source: str) -> Document:
    """A built-in lesson or a scene file. A file wins where both have the name."""
    if source in course() and not Path(source).is_file():
        return course()[source].load()
    data = read_file(Path(source))
    if scenes.is_scene(data):
        return scenes.decode(data)
    raise InputError(f"{source} is not a scene. Open a table in the window, and save it as one.")


def _at_step(document: Document, number: int) -> Document:
    """The document, turned to a step of its lesson, counted from 1."""
    steps = document.lesson.steps if document.lesson else ()
    if not 1 <= number <= len(steps):
        raise InputError(f"There is no step {number}: this has {len(steps)}.")
    return Document(steps[number - 1].scene, document.lesson, number - 1)


def run(arguments: list[str]) -> int:
    options = _parser().parse_args(arguments)
    suffix = options.out.suffix.lower()
    if suffix not in _SUFFIXES:
        raise InputError(f"The picture's name must end in one of {', '.join(_SUFFIXES)}.")
    document = _load(options.source)
    if options.step is not None:
        document = _at_step(document, options.step)
    write_file(options.out, _render(document, suffix, options))
    return 0


def _render(document: Document, suffix: str, options: argparse.Namespace) -> bytes:
    """The picture's bytes. Qt loads only here, once the input has been checked."""
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    require_qt_libraries(window=False)

    from explorer.ui.app import application
    from explorer.ui.paint import pictures
    from explorer.ui.paint.page import Page
    from explorer.ui.theme import Theme

    application()
    engine = Engine()

    def report_for(page: Page) -> Report:
        # A first report shows how much of the page is left for the canvas.
        draft, _ = engine.report(page.scene, page.scene.draw_context())
        report, _ = engine.report(page.scene, page.draw_context(draft))
        return report

    if options.reveal:
        document = document.at_step(document.step_index, document.step.reveal_count)
    step = document.step_on_show if document.lesson else None
    theme = Theme(dark=options.dark, large=options.large)
    page = Page(
        document.scene, theme, step, revealed=options.reveal, names_model=options.name_model
    )
    if suffix != ".gif":
        return pictures.encode_still(page, report_for(page), suffix)
    frames = pictures.animation_pages(page, report_for(page), options.sweep.replace("-", "_"))
    return pictures.encode_gif([pictures.gif_frame_of(each, report_for(each)) for each in frames])
