"""A scene's views, as both the window and an exported page show them."""

from dataclasses import replace

from PySide6.QtCore import QRectF

from explorer.core.figures import Figure
from explorer.core.view import CANVAS
from explorer.document.scene import Scene
from explorer.labs.common.marks import point_legend
from explorer.ui.theme import Theme

_MIN_PRESENTED_PANEL_SHARE = 0.46  # of the width, since large text needs more of it


def arrange_views(scene: Scene, rect: QRectF, theme: Theme) -> dict[str, QRectF]:
    """Each view's rectangle: the canvas on the left, and the panels stacked beside it."""
    if scene.view.maximised in (CANVAS, *scene.panels):
        return {scene.view.maximised: rect}
    if not scene.panels:
        return {CANVAS: rect}

    panel_share = max(scene.lab.panels[key].width_share for key in scene.panels)
    if theme.large:
        panel_share = max(panel_share, _MIN_PRESENTED_PANEL_SHARE)
    canvas_width = round(rect.width() * (1 - panel_share))
    panel_width = rect.width() - canvas_width
    panel_height = rect.height() // len(scene.panels)
    rects = {CANVAS: QRectF(rect.left(), rect.top(), canvas_width, rect.height())}
    for row, key in enumerate(scene.panels):
        top = rect.top() + row * panel_height
        rects[key] = QRectF(rect.left() + canvas_width, top, panel_width, panel_height)
    return rects


def canvas_figure(lab_figure: Figure, scene: Scene) -> Figure:
    """The lab's figure, with the scene's range, and the points' axis titles and legend."""
    points = scene.points
    predicts = scene.lab.predicts
    default_x, default_y = ("x", "y") if predicts == "height" else ("x₁", "x₂")
    return replace(
        lab_figure,
        title="Data",
        marks=[*point_legend(points, predicts), *lab_figure.marks],
        bounds=scene.bounds,
        labels=(points.x_name or default_x, points.y_name or default_y),
    )
