"""A whole figure: title, axes, marks, legend and note."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QPainter, QPen

from explorer.figures import Field, Figure
from explorer.labs.marks import point_key
from explorer.scene import Scene
from explorer.ui.paint import lettering
from explorer.ui.paint.frames import Camera, Flat, ticks
from explorer.ui.paint.legend import Legend
from explorer.ui.paint.lettering import shortened, text_width, write
from explorer.ui.paint.marks import Easel
from explorer.ui.paint.sheets import paint_sheet
from explorer.ui.theme import Style
from explorer.view import CANVAS, HOME, Box, View

_EDGE = 8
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


def _x_ticks(figure: Figure, box: Box, width: float, size: int) -> list[tuple[float, str]]:
    least, gap = (2.2, 0.6) if figure.logs[0] else (3.6, 1.4)
    trial = ticks(box.left, box.right, width / (least * size), figure.logs[0])
    widest = max((text_width(text, size) for _, text in trial), default=0)
    return ticks(
        box.left, box.right, width / max(least * size, widest + gap * size), figure.logs[0]
    )


def _y_ticks(figure: Figure, box: Box, height: float, size: int) -> list[tuple[float, str]]:
    """Powers of ten may stand closer than other ticks, so that none of a few is skipped."""
    decades = figure.logs[1] and 1.5 < box.top - box.bottom < 9
    return ticks(box.bottom, box.top, height / ((1.1 if decades else 3) * size), figure.logs[1])


def frame_for(figure: Figure, key: str, view: View, rect: QRectF, style: Style) -> Flat | Camera:
    size = style.small_text
    note = lettering.wrapped_size(figure.note, size, rect.width() - 2 * _EDGE)[1]
    room = rect.adjusted(_EDGE, header_height(style), -_EDGE, -note - 4)
    box = view.ranges.get(key, figure.box) if figure.box else None
    box = HOME if box and not box.drawable else box
    if box:
        names = _y_ticks(figure, box, room.height(), size)
        widest = max((text_width(text, size) for _, text in names), default=0) * figure.ticks[1]
        left = size * (np.ceil(widest / size + 0.5) + 1.3 * bool(figure.labels[1]))
        room.adjust(left, 0, -0.3 * size, -size * (1.6 + 1.3 * bool(figure.labels[0])))
    room = QRectF(room.toRect())
    room.setSize(room.size().expandedTo(QRectF(0, 0, 20, 20).size()))
    if figure.space:
        angles = figure.space.cameras[view.camera] if isinstance(view.camera, str) else view.camera
        return Camera(room, figure.space, angles).filled_by(figure.marks, 1.1 * style.text)
    return Flat.showing(room, box or HOME, figure.aspect)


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
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    line = QRectF(rect.left() + _EDGE, rect.top(), rect.width() - 2 * _EDGE, header_height(style))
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
            _paint_axes(painter, figure, frame, rect, style)
        if figure.sheet:
            easel.owners += paint_sheet(painter, figure.sheet, plot.adjusted(1, 1, -1, -1), style)
        painter.setClipRect(plot)
        line.adjust(header[0], 0, -header[1], 0)
        legend = Legend.of(figure.marks, line, plot, style)
        easel.taken.append(legend.room)
        easel.paint(figure.marks, points, crowded)
        painter.setClipRect(rect)
        legend.paint(painter, style)
    if figure.note:
        room = rect.adjusted(_EDGE, 0, -_EDGE, -2)
        if figure.marks or figure.sheet:
            height = lettering.wrapped_size(figure.note, style.small_text, room.width())[1]
            room.setTop(room.bottom() - height)
        lettering.write_wrapped(painter, figure.note, room, style.colour("muted"), style.small_text)
    painter.restore()
    return easel


def _paint_axes(painter: QPainter, figure: Figure, frame: Flat, rect: QRectF, style: Style) -> None:
    plot, box, size, muted = frame.rect, frame.box, style.small_text, style.colour("muted")
    xs = _x_ticks(figure, box, plot.width(), size)
    ys = _y_ticks(figure, box, plot.height(), size)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    for axis, found in enumerate((xs * figure.ticks[0], ys * figure.ticks[1])):
        for value, text in found:
            at = round(frame.pixels(np.array([value, value]))[axis])
            strength = 0.26 if value == 0 and not figure.logs[axis] else 0.065
            painter.setPen(QPen(style.colour("ink", strength), 1))
            if axis:
                painter.drawLine(QLineF(plot.left(), at, plot.right(), at))
                write(painter, text, (plot.left() - 0.4 * size, at), muted, size, 1)
            else:
                painter.drawLine(QLineF(at, plot.top(), at, plot.bottom()))
                if (
                    rect.left()
                    < at - (half := text_width(text, size) / 2)
                    < rect.right() - 2 * half
                ):
                    write(painter, text, (at, plot.bottom() + 0.9 * size), muted, size, 0.5)
    painter.setPen(QPen(style.colour("edge"), 1))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRect(plot)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    ink, (across, up) = style.colour("ink"), figure.labels
    across, up = shortened(across, size, plot.width()), shortened(up, size, plot.height())
    write(painter, across, (plot.center().x(), plot.bottom() + 2.2 * size), ink, size, 0.5)
    turned = len(up) > 2
    painter.save()
    painter.translate(rect.left() + _EDGE + 0.45 * size, plot.center().y())
    painter.rotate(-90 * turned)
    write(painter, up, (0, 0), ink, size, 0.5)
    painter.restore()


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


def arrange(scene: Scene, rect: QRectF) -> dict[str, QRectF]:
    """The canvas on the left, and the other views stacked beside it."""
    keys = (CANVAS, *scene.panels)
    if scene.view.maximised in keys or len(keys) == 1:
        return {scene.view.maximised if scene.view.maximised in keys else CANVAS: rect}
    share = max(scene.lab.panel_share, 0.45 if len(keys) > 2 else 0)
    split, height = round(rect.width() * (1 - share)), rect.height() // (len(keys) - 1)
    rooms = {CANVAS: QRectF(rect.left(), rect.top(), split, rect.height())}
    for row, key in enumerate(keys[1:]):
        rooms[key] = QRectF(
            rect.left() + split, rect.top() + row * height, rect.width() - split, height
        )
    return rooms
