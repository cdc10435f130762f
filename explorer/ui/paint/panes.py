"""How the views share their room, in the window and on an exported page alike.

The canvas is on the left, and two panels stack beside it. A third goes under the canvas. Where two
columns would be too narrow, a lone panel goes under the canvas instead. Where two rows would be
too low, as under a lesson's words, two panels go side by side.
"""

from dataclasses import dataclass, field
from typing import Literal

from PySide6.QtCore import QPointF, QRectF, QSizeF

from explorer.core.view import CANVAS
from explorer.document.scene import Scene
from explorer.ui.theme import Theme

# "main" parts the canvas from the first panel. The others cut the left or the right column in two.
DividerName = Literal["main", "left", "right"]

DIVIDER_WIDTH = 7  # pixels: enough to grab
# The smallest view whose title, ticks and plot can all be read.
_MIN_VIEW_SIZE = QSizeF(300, 230)
_MIN_PRESENTED_VIEW_SIZE = QSizeF(320, 250)
_MIN_PRESENTED_STACKED_HEIGHT = 290  # any lower, and the large text leaves a plot only a strip
_MIN_PRESENTED_PANEL_SHARE = 0.46  # of the width, since large text needs more of it
_SHARE_DIGITS = 4  # finer than a pixel


@dataclass(frozen=True)
class Split:
    """A rectangle cut in two, with a divider between the parts."""

    rect: QRectF
    share: float  # that the first part asks for
    min_size: QSizeF  # of each part, if there is that much room
    side_by_side: bool

    @property
    def parts(self) -> tuple[QRectF, QRectF]:
        divider = self.divider
        first = QRectF(self.rect)
        second = QRectF(self.rect)
        if self.side_by_side:
            first.setRight(divider.left())
            second.setLeft(divider.right())
        else:
            first.setBottom(divider.top())
            second.setTop(divider.bottom())
        return first, second

    @property
    def divider(self) -> QRectF:
        rect = self.rect
        offset = round(self._allowed(self.share) * self._room)
        if self.side_by_side:
            return QRectF(rect.left() + offset, rect.top(), DIVIDER_WIDTH, rect.height())
        return QRectF(rect.left(), rect.top() + offset, rect.width(), DIVIDER_WIDTH)

    def share_at(self, corner: QPointF) -> float:
        """The share that brings the divider's top left corner nearest to this place."""
        offset = corner - self.rect.topLeft()
        length = offset.x() if self.side_by_side else offset.y()
        return self._allowed(length / self._room)

    @property
    def _room(self) -> float:
        length = self.rect.width() if self.side_by_side else self.rect.height()
        return max(length - DIVIDER_WIDTH, 1.0)

    def _allowed(self, share: float) -> float:
        min_length = self.min_size.width() if self.side_by_side else self.min_size.height()
        least = min(min_length / self._room, 0.5)
        return min(max(share, least), 1 - least)


@dataclass(frozen=True)
class Panes:
    views: dict[str, QRectF]  # by key, starting with the canvas
    splits: dict[DividerName, Split] = field(default_factory=dict)


def lay_out_panes(scene: Scene, rect: QRectF, theme: Theme) -> Panes:
    panels = scene.panels
    if scene.view.maximised in (CANVAS, *panels):
        return Panes({scene.view.maximised: rect})
    if not panels:
        return Panes({CANVAS: rect})

    shares = _shares(scene, rect, theme)
    min_size = _min_view_size(theme)
    has_two_columns = len(panels) > 1 or rect.width() >= 2 * min_size.width() + DIVIDER_WIDTH
    splits: dict[DividerName, Split] = {
        "main": Split(rect, shares["main"], min_size, side_by_side=has_two_columns)
    }
    left, right = splits["main"].parts
    views = {CANVAS: left, panels[0]: right}
    if len(panels) > 1:
        in_one_row = _in_one_row(scene, rect, theme)
        splits["right"] = Split(right, shares["right"], min_size, side_by_side=in_one_row)
        views[panels[0]], views[panels[1]] = splits["right"].parts
    if len(panels) > 2:
        splits["left"] = Split(left, shares["left"], min_size, side_by_side=False)
        views[CANVAS], views[panels[2]] = splits["left"].parts
    return Panes(views, splits)


def has_room(scene: Scene, rect: QRectF, theme: Theme) -> bool:
    """Whether every view would be large enough to read."""
    min_size = _min_view_size(theme)
    return all(
        view.width() >= min_size.width() and view.height() >= min_size.height()
        for view in lay_out_panes(scene, rect, theme).views.values()
    )


def with_divider_at(
    scene: Scene, name: DividerName, share: float, rect: QRectF, theme: Theme
) -> Scene:
    """The scene, with this share of the room before the divider."""
    shares = _shares(scene, rect, theme)
    shares[name] = share
    if len(scene.panels) == 1:
        heights = [1.0]
    else:
        heights = [shares["right"], 1 - shares["right"], 1 - shares["left"]][: len(scene.panels)]
    # A file's shares must be above 0.
    least = 10.0**-_SHARE_DIGITS
    sizes = tuple(max(round(size, _SHARE_DIGITS), least) for size in (shares["main"], *heights))
    return scene.with_view(panes={**scene.view.panes, scene.lab_name: sizes})


def with_default_sizes(scene: Scene) -> Scene:
    panes = {lab: sizes for lab, sizes in scene.view.panes.items() if lab != scene.lab_name}
    return scene.with_view(panes=panes)


def _shares(scene: Scene, rect: QRectF, theme: Theme) -> dict[DividerName, float]:
    """The share before each divider. Heights kept for another number of panels are ignored."""
    sizes = scene.view.panes.get(scene.lab_name, ())
    canvas_share = sizes[0] if sizes else _default_canvas_share(scene, rect, theme)
    shares: dict[DividerName, float] = {"main": canvas_share, "left": 0.5, "right": 0.5}
    heights = sizes[1:]
    if len(heights) == len(scene.panels):
        if len(heights) > 1:
            shares["right"] = heights[0] / (heights[0] + heights[1])
        if len(heights) > 2:
            shares["left"] = 1 - heights[2]
    return shares


def _in_one_row(scene: Scene, rect: QRectF, theme: Theme) -> bool:
    """Whether there are two panels, with room for them side by side but not for a stack."""
    min_size = _min_view_size(theme)
    min_height = _MIN_PRESENTED_STACKED_HEIGHT if theme.large else min_size.height()
    is_low = rect.height() < 2 * min_height + DIVIDER_WIDTH
    is_wide = rect.width() >= 3 * min_size.width() + 2 * DIVIDER_WIDTH
    return len(scene.panels) == 2 and is_low and is_wide


def _default_canvas_share(scene: Scene, rect: QRectF, theme: Theme) -> float:
    if _in_one_row(scene, rect, theme):
        return 1 / 3
    if len(scene.panels) > 2:
        return 0.5  # four equal views
    panel_share = max(scene.lab.panels[key].width_share for key in scene.panels)
    if theme.large:
        panel_share = max(panel_share, _MIN_PRESENTED_PANEL_SHARE)
    return 1 - panel_share


def _min_view_size(theme: Theme) -> QSizeF:
    return _MIN_PRESENTED_VIEW_SIZE if theme.large else _MIN_VIEW_SIZE
