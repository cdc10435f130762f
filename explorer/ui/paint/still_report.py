"""A report as a picture shows it, where there is no mouse."""

import re
from dataclasses import replace

from explorer.core.figures import Figure, Handle
from explorer.core.report import Report

# From a sentence that starts with one of these words to the end of its line.
_MOUSE_ADVICE = re.compile(r"(?:^|\n|(?<=\.) )(?:Hover|Drag|Click) .*")


def for_picture(report: Report, *, handles: bool) -> Report:
    def still(figure: Figure) -> Figure:
        marks = [mark for mark in figure.marks if handles or not isinstance(mark, Handle)]
        note = _MOUSE_ADVICE.sub("", figure.note).strip()
        return replace(figure, marks=marks, note=note, parts=[still(each) for each in figure.parts])

    return replace(
        report,
        figures={view: still(figure) for view, figure in report.figures.items()},
        multiples={view: list(map(still, each)) for view, each in report.multiples.items()},
    )
