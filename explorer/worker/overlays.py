"""Drawing other fits, the guests, into the views of one fit, the host.

Ghosts and the runs of a comparison are both guests. A guest brings only the marks that are the fit
itself. Everything else in the view, such as shading and contours, is the host's.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import is_dataclass, replace
from itertools import compress
from typing import Any, Protocol, runtime_checkable

import numpy as np

from explorer.core.bounds import Bounds
from explorer.core.draw_context import DrawContext
from explorer.core.figures import BoxAxes, Curve, Dots, Figure, Heatmap, Labels, Mark, join_lines
from explorer.core.report import Report
from explorer.core.roles import METHOD_ROLES
from explorer.core.view import CANVAS
from explorer.labs.fit import Fit, has_model
from explorer.maths.numerics.arrays import Floats

_FIT_ROLES = ("fit", "average", *METHOD_ROLES)
_WITHOUT_MARGINS = 0.85  # a diverged run's margins are huge, and lie on sides where it never goes
_ROUNDING = 1e-9  # of the largest number along an axis
_DIVERGENCE_ROOM = 0.25  # of a frame's size, in which to see a run leave it
_VALUE_REACH = 0.035  # of a frame's size, from the middle of a contour's value


@runtime_checkable
class PlacesGuests(Protocol):
    """A lab with a view whose axes depend on the fit, so that a guest cannot place itself."""

    def guest_figure(self, fit: Fit, guest: Fit, panel: str, context: DrawContext) -> Figure | None:
        """The guest's marks on the axes of `fit`, with bounds that hold them, or else None."""


def placed_figures(
    host: Fit, guest: Fit, views: Iterable[str], context: DrawContext
) -> dict[str, Figure]:
    """The guest's figure in each of these views where the host's lab places it."""
    lab = host.lab
    if not isinstance(lab, PlacesGuests) or not (has_model(host) and has_model(guest)):
        return {}
    figures = {view: lab.guest_figure(host, guest, view, context) for view in views}
    return {view: figure for view, figure in figures.items() if figure}


def shares_axes(host: Fit, guest: Fit, view: str) -> bool:
    """Whether the host's lab says that the guest's own figure can go into this view."""
    if view == CANVAS:
        return host.lab.predicts == guest.lab.predicts
    return has_model(host) and has_model(guest) and host.lab.shares_axes(host, guest, view)


def are_paths_on_same_axes(first: Figure, second: Figure) -> bool:
    """Whether two figures of one view plainly show descents against the same quantities."""
    if not all(any(mark.role in METHOD_ROLES for mark in each.marks) for each in (first, second)):
        return False
    if first.bounds and second.bounds:
        return has_same_axes(first, second) and not may_be_a_slice(first)
    boxes = [mark for mark in (*first.marks, *second.marks) if isinstance(mark, BoxAxes)]
    if len(boxes) != 2:
        return False
    return boxes[0].names == boxes[1].names and np.array_equal(boxes[0].ranges, boxes[1].ranges)


def may_be_a_slice(figure: Figure) -> bool:
    """A shaded plane may cut through more dimensions, in a way that its labels do not tell."""
    return any(isinstance(mark, Heatmap) for mark in figure.marks)


def has_same_axes(first: Figure, second: Figure) -> bool:
    both_2d = first.bounds is not None and second.bounds is not None
    return both_2d and first.labels == second.labels and first.logs == second.logs


def look_alike(first: Figure, second: Figure) -> bool:
    """Tables never do, since they can agree by chance, as two confusion matrices may."""
    return not first.tables and _are_equal(first.marks, second.marks)


def marks_not_in(first: Figure, second: Figure) -> list[Mark]:
    """Those of the first figure that the second lacks."""
    others = second.marks
    return [mark for mark in first.marks if not any(_are_equal(mark, each) for each in others)]


def _are_equal(first: Any, second: Any) -> bool:
    """Marks, or their parts. What a handle does is not on show, and so does not count."""
    if type(first) is not type(second):
        return False
    if isinstance(first, np.ndarray) and first.dtype.kind == "f" and first.shape == second.shape:
        # Warm starts reach one optimum with different rounding, which must not split a view.
        sizes = np.abs(first).max(axis=0, initial=0, where=np.isfinite(first))
        return np.allclose(first, second, rtol=0, atol=_ROUNDING * sizes, equal_nan=True)
    if isinstance(first, np.ndarray):
        return np.array_equal(first, second, equal_nan=True)
    if isinstance(first, list | tuple):
        return len(first) == len(second) and all(map(_are_equal, first, second))
    if is_dataclass(first):
        return all(map(_are_equal, vars(first).values(), vars(second).values()))
    return callable(first) or bool(first == second)


def is_the_fit(mark: Mark) -> bool:
    """A fitted curve, a boundary or a path, or a dot that stands for weights."""
    if isinstance(mark, Curve):
        return mark.is_fit
    return isinstance(mark, Dots) and mark.role in _FIT_ROLES and mark.shape == "disc"


def has_diverged(fit: Fit) -> bool:
    return fit.verdict.status == "diverged"


def frame_for(held: Sequence[Bounds], diverged: Sequence[Bounds] = ()) -> Bounds:
    """It holds all of the first bounds, and reaches a little way towards the diverged runs'."""
    frame = _union(held or diverged)
    reach = Bounds.centred(frame.centre, (1 + 2 * _DIVERGENCE_ROOM) * frame.size)
    cores = [Bounds.centred(each.centre, _WITHOUT_MARGINS * each.size) for each in diverged]
    left, right, bottom, top = _union([frame, *cores])
    return Bounds(
        max(left, reach.left),
        min(right, reach.right),
        max(bottom, reach.bottom),
        min(top, reach.top),
    )


def _union(bounds: Sequence[Bounds]) -> Bounds:
    lefts, rights, bottoms, tops = zip(*bounds, strict=True)
    return Bounds(min(lefts), max(rights), min(bottoms), max(tops))


def reframed(fit: Fit, view: str, figure: Figure, frame: Bounds, context: DrawContext) -> Figure:
    """The fit's figure of a panel in another frame. Its backdrop is drawn again, to fill it."""
    own = figure.bounds
    if own is None or own == frame:
        return figure
    has_backdrop = any(_is_backdrop(mark, own) for mark in figure.marks)
    if has_backdrop and view not in context.ranges:  # else it already fills the user's range
        context = replace(context, ranges={**context.ranges, view: frame})
        with np.errstate(all="ignore"):
            redrawn = fit.lab.panels[view].draw(fit.lab.at_playhead(fit, context), context)
        figure = replace(redrawn, title=figure.title)
    marks = [_stretched(mark, own, frame) for mark in figure.marks]
    return replace(figure, marks=marks, bounds=frame)


def _is_backdrop(mark: Mark, frame: Bounds) -> bool:
    """Shading, contours, or a function such as the sigmoid that is drawn from side to side."""
    if isinstance(mark, Heatmap) or mark.role == "loss":
        return True
    if not isinstance(mark, Curve) or len(mark.positions) <= 2:
        return False
    return (mark.positions[0, 0], mark.positions[-1, 0]) == (frame.left, frame.right)


def clear_of(marks: Sequence[Mark], guests: Sequence[Mark], frame: Bounds | None) -> list[Mark]:
    """The host's marks, less those values of contours that would cover a guest's path."""
    paths = [mark.positions for mark in guests if isinstance(mark, Curve)]
    if frame is None or not paths:
        return list(marks)
    return [
        _off_paths(mark, paths, frame) if isinstance(mark, Labels) and mark.backed else mark
        for mark in marks
    ]


def _off_paths(values: Labels, paths: Sequence[Floats], frame: Bounds) -> Labels:
    reach = _VALUE_REACH * frame.size
    line = join_lines(paths) / reach
    moves = np.diff(line, axis=0)
    offsets = values.positions[:, None] / reach - line[:-1]
    with np.errstate(all="ignore"):  # gaps, and steps that go nowhere or overflow, cover nothing
        shares = (offsets * moves).sum(axis=2) / (moves * moves).sum(axis=1)
        misses = offsets - shares.clip(0, 1)[..., None] * moves
    is_clear = ~(np.abs(misses) < 1).all(axis=2).any(axis=1)
    texts = list(compress(values.texts, is_clear))
    return replace(values, positions=values.positions[is_clear], texts=texts)


def holding(
    report: Report, fit: Fit, held: Mapping[str, Sequence[Bounds]], context: DrawContext
) -> Report:
    """The fit's report, with each view's frame widened to hold these bounds."""
    figures = dict(report.figures)
    for view, bounds in held.items():
        if own := figures[view].bounds:
            figures[view] = reframed(fit, view, figures[view], frame_for([own, *bounds]), context)
    return replace(report, figures=figures)


def _stretched(mark: Mark, old: Bounds, new: Bounds) -> Mark:
    """A level line from side to side of the old frame goes from side to side of the new."""
    if not isinstance(mark, Curve) or len(mark.positions) != 2:
        return mark
    (left, level), (right, other_level) = mark.positions
    if (left, right, level) != (old.left, old.right, other_level):
        return mark
    return replace(mark, positions=np.array([[new.left, level], [new.right, level]]))
