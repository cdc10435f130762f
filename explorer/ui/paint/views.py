"""A scene's views, as both the window and an exported page show them."""

from dataclasses import replace

from PySide6.QtCore import QRectF

from explorer.core.figures import Figure
from explorer.core.view import View
from explorer.document.scene import Scene
from explorer.labs.common.marks import edit_marks, point_legend
from explorer.ui.paint.panes import lay_out_panes
from explorer.ui.theme import Theme


def arrange_views(scene: Scene, rect: QRectF, theme: Theme) -> dict[str, QRectF]:
    """Each view's rectangle, by its key."""
    return lay_out_panes(scene, rect, theme).views


def transform_inputs(
    figure: Figure, key: str, view: View, rect: QRectF, theme: Theme
) -> tuple[object, ...]:
    """All that a plot's transform depends on. While it stays equal, the transform can be kept."""
    return (
        (figure.bounds, figure.aspect, figure.shows_angles, figure.logs, figure.ticks),
        (figure.volume, view.pose_of(key)) if figure.volume else None,
        (view.ranges.get(key), view.equal_axes.get(key)),
        rect,
        theme,
    )


def canvas_figure(lab_figure: Figure, scene: Scene, *, marks_edits: bool = True) -> Figure:
    """The lab's figure, with the scene's range, and the points' axis titles and legend."""
    points = scene.points
    predicts = scene.lab.predicts
    edits = edit_marks(points) if marks_edits else ()
    default_x, default_y = ("x", "y") if predicts == "height" else ("x₁", "x₂")
    return replace(
        lab_figure,
        title="Data",
        marks=[*point_legend(points, predicts), *lab_figure.marks, *edits],
        bounds=scene.bounds,
        labels=(points.x_name or default_x, points.y_name or default_y),
    )
