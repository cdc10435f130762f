"""The scale beside a figure that says what its colours stand for."""

import numpy as np
from pyqtgraph import ColorBarItem, ColorMap
from PySide6.QtCore import QRectF

from explorer.core.figures import ColourBar
from explorer.ui.paint.axes import COLOUR_BAR_GAP, COLOUR_BAR_WIDTH, Axis, set_border
from explorer.ui.theme import Theme


class ColourBarItem(ColorBarItem):
    def __init__(self) -> None:
        super().__init__(interactive=False, colorMapMenu=False)
        self.axis = Axis("right")
        self.setAxisItems({"right": self.axis})
        self.axis.unlinkFromView()
        self.axis.setRange(0, 1)
        for side in ("left", "top", "bottom"):
            self.hideAxis(side)
        self.layout.setContentsMargins(0, 0, 0, 0)
        self._appearance: tuple[object, ...] = ()

    def show_bar(self, bar: ColourBar, margin: QRectF, theme: Theme) -> None:
        """Fills the margin to the right of a plot."""
        appearance = (bar, margin, theme)
        if appearance == self._appearance:
            return
        self._appearance = appearance
        colours = theme.ramp(bar.role, pale=bar.pale)[list(bar.shades)].round().astype(np.uint8)
        self.setColorMap(ColorMap(None, colours))
        self.axis.set_appearance(bar.title, theme)
        self.axis.setTicks([list(bar.ticks)])
        set_border(self.vb, theme)

        rect = margin.adjusted(round(COLOUR_BAR_GAP * theme.small_text_size), 0, 0, 0)
        bar_width = round(COLOUR_BAR_WIDTH * theme.small_text_size)
        self.layout.setColumnFixedWidth(1, bar_width)
        self.axis.setWidth(max(rect.width() - bar_width, 0))
        self.layout.activate()  # so that its old size no longer limits the new
        self.setGeometry(rect)
        self.layout.activate()
        self.vb.updateMatrix()
