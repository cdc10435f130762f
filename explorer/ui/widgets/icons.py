"""The icons: line drawings in the theme's colours, and the symbols of the classes."""

from collections.abc import Callable
from functools import cache

from PySide6.QtCore import QByteArray, QPointF, Qt
from PySide6.QtGui import QIcon, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer

from explorer.core.roles import CLASS_ROLES, Role
from explorer.ui.paint.symbols import draw_symbol
from explorer.ui.theme import Theme

# SVG paths on a square of 24 units.
_PATHS = {
    "add": "M12 4v16M4 12h16",
    "brush": "M7 7h.1M13 5h.1M18 8h.1M5 13h.1M11 11h.1M16 14h.1M9 18h.1M15 19h.1M20 13h.1",
    "erase": "M9 20l-5.5-5.5L14 4l7 7-9 9zM8 10l7 7M12 20h8",
    "relabel": "M4 4h8l8 8-8 8-8-8zM8.5 8.5h.1",
    "box": "M4 8V4h4M16 4h4v4M20 16v4h-4M8 20H4v-4M11 4h2M11 20h2M4 11v2M20 11v2",
    "lasso": "M7 15C1 12 4 4 13 4s10 9 2 11c-3 .7-6 .7-8 0zM7 15c-2 2 2 3 0 6",
    "pan": "M12 3v18M3 12h18M9 6l3-3 3 3M9 18l3 3 3-3M6 9l-3 3 3 3M18 9l3 3-3 3",
    "landmark": "M12 3l2.7 6 6.3.6-4.8 4.3 1.5 6.4-5.7-3.4-5.7 3.4 1.5-6.4L3 9.6 9.3 9z",
    "frame": "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5M10 14h.1M14 10h.1",
    "pin": "M4 19L20 9M4 13l3-2M10.5 9l3-2M17 5l3-2",
    "table": "M4 5h16v14H4zM4 10h16M4 14.5h16M10 5v14",
    "play": "M7 4l13 8-13 8z",
    "pause": "M8 5v14M16 5v14",
    "first": "M6 5v14M18 5l-8 7 8 7",
    "last": "M18 5v14M6 5l8 7-8 7",
    "back": "M15 5l-8 7 8 7",
    "forward": "M9 5l8 7-8 7",
    "grow": "M14 5h5v5M10 19H5v-5M19 5l-5 5M5 19l5-5",
    "shrink": "M19 10h-5V5M5 14h5v5M14 10l6-6M10 14l-6 6",
    "lessons": "M12 7c-2-2-6-2-9-2v13c3 0 7 0 9 2 2-2 6-2 9-2V5c-3 0-7 0-9 2zM12 7v13",
    "present": "M3 4h18v12H3zM12 16v4M8 20h8",
    "pen": "M4 20l1-5L16 4l4 4L9 19zM13.5 6.5l4 4",
    "highlighter": "M7 12l9-9 5 5-9 9zM7 12l-1 4 2 2 4-1M6 16l-3 3h4l1-1M12 21h9",
    "undo": "M9 5L4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3",
    "clear": "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13M10 11v5M14 11v5",
    "overview": "M3 5h7v6H3zM14 5h7v6h-7zM3 14h7v6H3zM14 14h7v6h-7z",
    "reset": "M5 12a7 7 0 1 0 2.5-5.4L4 9.5M4 4.5v5h5",
    "close": "M6 6l12 12M18 6L6 18",
    "start": "M12 3l8 4.5v9L12 21l-8-4.5v-9zM4 7.5l8 4.5 8-4.5M12 12v9",
    "edge-on": "M3 18h18M15 18V5M15 13h-5v5",
    "sidebar": "M3 5h18v14H3zM15 5v14",
    "line": "M3 19L21 6M6 12h.1M10 19h.1M14 6h.1M19 13h.1",
    "wiggle": "M2 20C4 2 6 4 8 12s4 7 6-1 4-7 5-1 2 4 3-6",
    "contours": "M2 13a10 8 0 1 0 20 0 10 8 0 1 0-20 0M4 3l5 10 2-4 2 5 2-1",
    "boundary": "M5 21L19 3M4 11h.1M6 5h.1M11 6h.1M14 18h.1M19 19h.1M19 12h.1",
    "bend": "M2 17C4 3 11 4 12 12s8 9 10-5M7.5 14h.1M8 19h.1M16.5 10h.1M16 5h.1",
    "above": "M4 4h16v16H4zM12 4v16M4 12h16",
}
_STROKE_WIDTH = 1.8
_BRUSH_STROKE_WIDTH = 3  # its path is only dots, which a thin pen would leave too faint
_PIXMAP_SIDE = 72  # pixels: enough for an icon on a screen of triple density
_CLASS_SYMBOL_SIZE = 46  # pixels, which leaves room for the corners of the widest symbols


@cache
def icon(name: str, theme: Theme, role: Role = "ink") -> QIcon:
    """The line drawing of this name, in the role's colour."""
    stroke_width = _BRUSH_STROKE_WIDTH if name == "brush" else _STROKE_WIDTH
    svg = (
        f'<svg viewBox="0 0 24 24"><path d="{_PATHS[name]}" fill="none"'
        f' stroke="{theme.hex_colours[role]}" stroke-width="{stroke_width}"'
        ' stroke-linecap="round" stroke-linejoin="round"/></svg>'
    )
    renderer = QSvgRenderer(QByteArray(svg.encode()))
    return _painted_icon(renderer.render)


@cache
def class_icon(class_index: int, theme: Theme, *, hollow: bool = False) -> QIcon:
    """The symbol that the points of a class have on the canvas."""
    centre = QPointF(_PIXMAP_SIDE / 2, _PIXMAP_SIDE / 2)
    role = CLASS_ROLES[class_index]

    def paint(painter: QPainter) -> None:
        draw_symbol(painter, centre, theme, role, "disc", _CLASS_SYMBOL_SIZE, hollow)

    return _painted_icon(paint)


def _painted_icon(paint: Callable[[QPainter], None]) -> QIcon:
    pixmap = QPixmap(_PIXMAP_SIDE, _PIXMAP_SIDE)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        paint(painter)
    return QIcon(pixmap)
