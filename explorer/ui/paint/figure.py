"""A whole figure: title, axes, marks, legend and note."""

import math
from collections.abc import Callable
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from explorer.core.bounds import DEFAULT_BOUNDS
from explorer.core.figures import Figure, Heatmap
from explorer.core.view import CANVAS, View
from explorer.document.scene import Scene
from explorer.labs.common.marks import point_legend
from explorer.ui.paint import plain_text
from explorer.ui.paint.axes import EDGE, paint_grid, paint_names, widest_y_tick
from explorer.ui.paint.legend import Legend
from explorer.ui.paint.marks import MarkPainter
from explorer.ui.paint.plain_text import shortened, text_width, write
from explorer.ui.paint.tables import paint_sheet
from explorer.ui.paint.transforms import Camera, Transform2D
from explorer.ui.theme import Theme

CROWDED = 400  # points


def on_canvas(figure: Figure, scene: Scene) -> Figure:
    """The lab's canvas, with what the points themselves add: axis names and their key."""
    points, kind = scene.points, scene.lab.predicts
    x, y = ("x", "y") if kind == "height" else ("x₁", "x₂")
    marks = [*point_legend(points, kind), *figure.marks]
    labels = points.x_name or x, points.y_name or y
    return replace(figure, title="Data", marks=marks, bounds=scene.bounds, labels=labels)


def header_height(theme: Theme) -> float:
    return 1.9 * theme.text


def frame_for(
    figure: Figure, key: str, view: View, rect: QRectF, theme: Theme
) -> Transform2D | Camera:
    size = theme.small_text
    note = plain_text.wrapped_size(figure.note, size, rect.width() - 2 * EDGE)[1]
    room = rect.adjusted(EDGE, header_height(theme), -EDGE, -note - 4)
    bounds = view.ranges.get(key, figure.bounds) if figure.bounds else None
    bounds = DEFAULT_BOUNDS if bounds and not bounds.drawable else bounds
    if bounds:
        widest = widest_y_tick(bounds, figure.logs[1], room.height(), size) * figure.ticks[1]
        left = size * (math.ceil(widest / size + 0.5) + 1.3 * bool(figure.labels[1]))
        room.adjust(left, 0, -0.3 * size, -size * (1.6 + 1.3 * bool(figure.labels[0])))
    room = QRectF(room.toRect())
    room.setSize(room.size().expandedTo(QRectF(0, 0, 20, 20).size()))
    if figure.volume:
        angles = figure.volume.cameras[view.camera] if isinstance(view.camera, str) else view.camera
        return Camera(room, figure.volume, angles).filled_by(figure.marks, 1.1 * theme.text)
    return Transform2D.showing(room, bounds or DEFAULT_BOUNDS, figure.aspect)


def surroundings(figure: Figure, frame: Transform2D | Camera) -> tuple[object, ...]:
    """All that a figure draws outside its plot depends on this."""
    keys = [(m.legend, m.role, type(m), getattr(m, "width", 0)) for m in figure.marks if m.legend]
    axes = (
        figure.bounds
        and isinstance(frame, Transform2D)
        and (frame.bounds, figure.logs, figure.ticks)
    )
    return frame.rect, axes, keys, figure.labels, figure.note


def paint_figure(
    painter: QPainter,
    figure: Figure,
    frame: Transform2D | Camera,
    rect: QRectF,
    theme: Theme,
    points: Callable[[MarkPainter], None] = lambda mark_painter: None,
    crowded: bool = False,
    header: tuple[float, float] | None = None,
) -> MarkPainter:
    """`header` is the room that a window's buttons take at each end of the title's line."""
    mark_painter, plot = MarkPainter(painter, frame, theme), frame.rect
    whole = not (painter.hasClipping() and plot.contains(painter.clipBoundingRect()))
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    line = QRectF(rect.left() + EDGE, rect.top(), rect.width() - 2 * EDGE, header_height(theme))
    if header is None:
        title = shortened(figure.title, theme.text, line.width(), bold=True)
        write(
            painter,
            title,
            (line.left(), line.center().y()),
            theme.colour("ink"),
            theme.text,
            0,
            True,
        )
        header = text_width(title, theme.text, True) + theme.text, 0.6 * theme.text
    with np.errstate(all="ignore"):
        painter.setClipRect(plot)
        for mark in figure.marks:
            if isinstance(mark, Heatmap):
                mark_painter.field(mark)
        painter.setClipRect(rect)
        if figure.bounds and isinstance(frame, Transform2D):
            paint_grid(painter, figure, frame, theme)
            if whole:
                paint_names(painter, figure, frame, rect, theme)
        if figure.tables:
            mark_painter.owners += paint_sheet(
                painter, figure.tables, plot.adjusted(1, 1, -1, -1), theme
            )
        painter.setClipRect(plot)
        line.adjust(header[0], 0, -header[1], 0)
        legend = Legend.of(figure.marks, line, plot, theme)
        mark_painter.taken.append(legend.room)
        mark_painter.paint(figure.marks, points, crowded)
        painter.setClipRect(rect)
        if whole or legend.inside:
            legend.paint(painter, theme)
    if figure.note and (whole or not (figure.marks or figure.tables)):
        room = rect.adjusted(EDGE, 0, -EDGE, -2)
        if figure.marks or figure.tables:
            height = plain_text.wrapped_size(figure.note, theme.small_text, room.width())[1]
            room.setTop(room.bottom() - height)
        plain_text.write_wrapped(
            painter, figure.note, room, theme.colour("muted"), theme.small_text
        )
    painter.restore()
    return mark_painter


def paint_message(painter: QPainter, text: str, plot: QRectF, theme: Theme, alarm: bool) -> QRectF:
    """A sentence at the foot of the plot. Returns the room that it took."""
    width, height = plain_text.wrapped_size(text, theme.text, plot.width() - 44)
    room = QRectF(plot.center().x() - width / 2 - 1, plot.bottom() - height - 16, width + 2, height)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    rim = theme.colour("hinge" if alarm else "edge")
    plain_text.plate(painter, room.adjusted(-11, -6, 11, 6), theme.colour("chrome", 0.95), rim)
    plain_text.write_wrapped(painter, text, room, theme.colour("ink"), theme.text)
    return room


def is_warning(status: str) -> bool:
    return status not in ("ok", "no-points", "needs-two-classes", "needs-landmarks")


def arrange(scene: Scene, rect: QRectF, theme: Theme) -> dict[str, QRectF]:
    """The canvas on the left, and the other views stacked beside it."""
    keys = (CANVAS, *scene.panels)
    if scene.view.maximised in keys or len(keys) == 1:
        return {scene.view.maximised if scene.view.maximised in keys else CANVAS: rect}
    share = max(0.46 * theme.large, *(scene.lab.panels[key].width_share for key in scene.panels))
    split, height = round(rect.width() * (1 - share)), rect.height() // (len(keys) - 1)
    rooms = {CANVAS: QRectF(rect.left(), rect.top(), split, rect.height())}
    for row, key in enumerate(keys[1:]):
        rooms[key] = QRectF(
            rect.left() + split, rect.top() + row * height, rect.width() - split, height
        )
    return rooms
