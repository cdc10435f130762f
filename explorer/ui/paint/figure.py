"""A whole figure: title, axes, marks, legend and note."""

import math
from collections.abc import Callable
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from explorer.figures import Field, Figure
from explorer.labs.marks import point_key
from explorer.scene import Scene
from explorer.ui.paint import lettering
from explorer.ui.paint.axes import EDGE, paint_grid, paint_names, widest_y_tick
from explorer.ui.paint.frames import Camera, Flat
from explorer.ui.paint.legend import Legend
from explorer.ui.paint.lettering import shortened, text_width, write
from explorer.ui.paint.marks import Easel
from explorer.ui.paint.sheets import paint_sheet
from explorer.ui.theme import Style
from explorer.view import CANVAS, HOME, View

CROWDED = 400  # points


def on_canvas(figure: Figure, scene: Scene) -> Figure:
    """The lab's canvas, with what the points themselves add: axis names and their key."""
    points, kind = scene.points, scene.lab.labelled_by
    x, y = ("x", "y") if kind == "height" else ("x₁", "x₂")
    marks = [*point_key(points, kind), *figure.marks]
    labels = points.x_name or x, points.y_name or y
    return replace(figure, title="Data", marks=marks, box=scene.box, labels=labels)


def header_height(style: Style) -> float:
    return 1.9 * style.text


def frame_for(figure: Figure, key: str, view: View, rect: QRectF, style: Style) -> Flat | Camera:
    size = style.small_text
    note = lettering.wrapped_size(figure.note, size, rect.width() - 2 * EDGE)[1]
    room = rect.adjusted(EDGE, header_height(style), -EDGE, -note - 4)
    box = view.ranges.get(key, figure.box) if figure.box else None
    box = HOME if box and not box.drawable else box
    if box:
        widest = widest_y_tick(box, figure.logs[1], room.height(), size) * figure.ticks[1]
        left = size * (math.ceil(widest / size + 0.5) + 1.3 * bool(figure.labels[1]))
        room.adjust(left, 0, -0.3 * size, -size * (1.6 + 1.3 * bool(figure.labels[0])))
    room = QRectF(room.toRect())
    room.setSize(room.size().expandedTo(QRectF(0, 0, 20, 20).size()))
    if figure.space:
        angles = figure.space.cameras[view.camera] if isinstance(view.camera, str) else view.camera
        return Camera(room, figure.space, angles).filled_by(figure.marks, 1.1 * style.text)
    return Flat.showing(room, box or HOME, figure.aspect)


def surroundings(figure: Figure, frame: Flat | Camera) -> tuple[object, ...]:
    """All that a figure draws outside its plot depends on this."""
    keys = [(m.legend, m.role, type(m), getattr(m, "width", 0)) for m in figure.marks if m.legend]
    axes = figure.box and isinstance(frame, Flat) and (frame.box, figure.logs, figure.ticks)
    return frame.rect, axes, keys, figure.labels, figure.note


def paint_figure(
    painter: QPainter,
    figure: Figure,
    frame: Flat | Camera,
    rect: QRectF,
    style: Style,
    points: Callable[[Easel], None] = lambda easel: None,
    crowded: bool = False,
    header: tuple[float, float] | None = None,
) -> Easel:
    """`header` is the room that a window's buttons take at each end of the title's line."""
    easel, plot = Easel(painter, frame, style), frame.rect
    whole = not (painter.hasClipping() and plot.contains(painter.clipBoundingRect()))
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    line = QRectF(rect.left() + EDGE, rect.top(), rect.width() - 2 * EDGE, header_height(style))
    if header is None:
        title = shortened(figure.title, style.text, line.width(), bold=True)
        write(
            painter,
            title,
            (line.left(), line.center().y()),
            style.colour("ink"),
            style.text,
            0,
            True,
        )
        header = text_width(title, style.text, True) + style.text, 0.6 * style.text
    with np.errstate(all="ignore"):
        painter.setClipRect(plot)
        for mark in figure.marks:
            if isinstance(mark, Field):
                easel.field(mark)
        painter.setClipRect(rect)
        if figure.box and isinstance(frame, Flat):
            paint_grid(painter, figure, frame, style)
            if whole:
                paint_names(painter, figure, frame, rect, style)
        if figure.sheet:
            easel.owners += paint_sheet(painter, figure.sheet, plot.adjusted(1, 1, -1, -1), style)
        painter.setClipRect(plot)
        line.adjust(header[0], 0, -header[1], 0)
        legend = Legend.of(figure.marks, line, plot, style)
        easel.taken.append(legend.room)
        easel.paint(figure.marks, points, crowded)
        painter.setClipRect(rect)
        if whole or legend.inside:
            legend.paint(painter, style)
    if figure.note and (whole or not (figure.marks or figure.sheet)):
        room = rect.adjusted(EDGE, 0, -EDGE, -2)
        if figure.marks or figure.sheet:
            height = lettering.wrapped_size(figure.note, style.small_text, room.width())[1]
            room.setTop(room.bottom() - height)
        lettering.write_wrapped(painter, figure.note, room, style.colour("muted"), style.small_text)
    painter.restore()
    return easel


def paint_message(painter: QPainter, text: str, plot: QRectF, style: Style, alarm: bool) -> QRectF:
    """A sentence at the foot of the plot. Returns the room that it took."""
    width, height = lettering.wrapped_size(text, style.text, plot.width() - 44)
    room = QRectF(plot.center().x() - width / 2 - 1, plot.bottom() - height - 16, width + 2, height)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    rim = style.colour("hinge" if alarm else "edge")
    lettering.plate(painter, room.adjusted(-11, -6, 11, 6), style.colour("chrome", 0.95), rim)
    lettering.write_wrapped(painter, text, room, style.colour("ink"), style.text)
    return room


def alarming(status: str) -> bool:
    return status not in ("ok", "no-points", "needs-two-classes", "needs-landmarks")


def arrange(scene: Scene, rect: QRectF, style: Style) -> dict[str, QRectF]:
    """The canvas on the left, and the other views stacked beside it."""
    keys = (CANVAS, *scene.panels)
    if scene.view.maximised in keys or len(keys) == 1:
        return {scene.view.maximised if scene.view.maximised in keys else CANVAS: rect}
    share = max(0.46 * style.large, *(scene.lab.panels[key].share for key in scene.panels))
    split, height = round(rect.width() * (1 - share)), rect.height() // (len(keys) - 1)
    rooms = {CANVAS: QRectF(rect.left(), rect.top(), split, rect.height())}
    for row, key in enumerate(keys[1:]):
        rooms[key] = QRectF(
            rect.left() + split, rect.top() + row * height, rect.width() - split, height
        )
    return rooms
