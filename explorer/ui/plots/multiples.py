"""The state of a view while it shows small multiples, and the button that switches to them."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from explorer.core.figures import Figure
from explorer.core.report import Offer
from explorer.ui.paint import multiples
from explorer.ui.paint.host import PlotHost
from explorer.ui.paint.layout import FigureLayout, header_height, transform_in
from explorer.ui.paint.point_layer import PointLayer
from explorer.ui.paint.table_layout import Scroll
from explorer.ui.paint.transforms import Transform
from explorer.ui.paint.views import transform_inputs
from explorer.ui.session import Session
from explorer.ui.widgets.basic import Button

_BUTTON_GAP = 6  # pixels


class Multiples:
    """The mouse works on the active plot, which is the last one that it was over."""

    def __init__(self, session: Session, key: str, plot: QWidget) -> None:
        self._session = session
        self._key = key
        self._plot = plot
        self.figures: Sequence[Figure] = ()  # as the lab drew them; empty while there is one plot
        self.active = 0
        self.transforms: list[Transform] = []
        self.layout: multiples.MultiplesLayout | None = None
        self._full_figures: Sequence[Figure] = ()
        self._headings: Sequence[str] = ()
        self._grid = multiples.Grid(QRectF(), [], 1)
        self._view_rect = QRectF()
        self._transform_inputs: list[object] = []
        self._hosts: list[PlotHost] = []

    def __bool__(self) -> bool:
        return bool(self.figures)

    def set_figures(self, steady: Callable[[Figure, Figure], Figure]) -> None:
        """Takes them from the report. In a gesture, `steady` keeps each on the axes of the last."""
        report = self._session.report
        figures, self._headings = report.multiples_of(self._key)
        if figures:
            figures = multiples.with_linked_heights(figures)
        if self._session.history.in_gesture and len(figures) == len(self.figures):
            figures = [steady(new, old) for new, old in zip(figures, self.figures, strict=True)]
        self.figures = figures
        if len(self._grid.cells) != len(figures):
            self.active = 0
            self.layout = None
        while figures and len(self._hosts) <= len(figures):
            self._hosts.append(PlotHost(self._plot))

    def place(
        self,
        figures: Sequence[Figure],
        view_rect: QRectF,
        button_widths: tuple[float, float],
        *,
        holds_still: bool,
    ) -> None:
        """Finds the transforms. With `holds_still`, the plots keep their places."""
        session = self._session
        view = session.scene.view
        theme = session.theme
        self._full_figures = figures
        same_room = view_rect == self._view_rect and len(figures) == len(self._grid.cells)
        if not (same_room and holds_still):
            # The plots must not change places as a legend or a table grows in playback.
            columns = self._grid.columns if same_room else None
            self._grid = multiples.grid_for(
                figures, self._key, view, view_rect, theme, button_widths, columns
            )
        self._view_rect = view_rect
        rects = [cell.plot_rect for cell in self._grid.cells]
        inputs: list[object] = [
            transform_inputs(figure, self._key, view, rect, theme)
            for figure, rect in zip(figures, rects, strict=True)
        ]
        if inputs != self._transform_inputs:
            self._transform_inputs = inputs
            self.transforms = [
                transform_in(rect, figure, self._key, view, theme, host)
                for figure, rect, host in zip(figures, rects, self._hosts, strict=False)
            ]

    def lay_out(
        self,
        decorate: Callable[[Figure], Figure],
        button_widths: tuple[float, float],
        scroll: Scroll,
    ) -> FigureLayout:
        """Returns the active plot's layout."""
        self.layout = multiples.lay_out_multiples(
            [decorate(figure) for figure in self._full_figures],
            self._headings,
            self._grid,
            self.transforms,
            self._view_rect,
            self._session.theme,
            button_widths,
            scroll,
        )
        return self.layout.plots[self.active]

    def activate_at(self, position: QPointF) -> bool:
        """Returns whether another plot has become the active one."""
        index = self.layout.index_at(position) if self and self.layout else None
        if index is None or index == self.active:
            return False
        self.active = index
        return True

    def offer_at(self, position: QPointF) -> Offer | None:
        """What a click here asks for, where each plot stands for a choice."""
        index = self.layout.index_at(position) if self and self.layout else None
        return None if index is None else self.figures[index].offer

    def paint(self, painter: QPainter, points: PointLayer | None) -> None:
        if self.layout:
            multiples.paint_multiples(painter, self.layout, points, self._hosts)


def toggle_side_by_side(session: Session, key: str) -> None:
    scene = session.scene
    choices = {**scene.view.side_by_side, key: key not in session.report.multiples}
    session.set_view(scene.with_view(side_by_side=choices))


class SideBySideButton(Button):
    """It sits on a view's title line, during a comparison."""

    def __init__(self, session: Session, key: str, plot: QWidget) -> None:
        super().__init__(
            "side by side",
            lambda: toggle_side_by_side(session, key),
            "Give each compared value a plot of its own, or show them in one.",
            "quiet",
        )
        self._session = session
        self._key = key
        self.setParent(plot)
        self.setCheckable(True)
        # An outline, or it would read as part of the legend.
        self.setStyleSheet("QToolButton#quiet:!checked:!focus { border-color: palette(mid); }")
        self.hide()

    def place(self, left: float, right: float) -> float:
        """It goes to the right of this stretch, if it has a use. Returns the width it takes."""
        session = self._session
        report = session.report
        figure = report.figures.get(self._key)
        width = self.sizeHint().width() if report.run_labels else 0
        visible = bool(
            width and figure and not (figure.pick or figure.parts) and width <= right - left
        )
        self.setVisible(visible and session.tools_shown)
        if not visible:
            return 0
        self.setChecked(self._key in report.multiples)
        height = self.sizeHint().height()
        top = round((header_height(session.theme) - height) / 2)
        self.setGeometry(round(right) - width - _BUTTON_GAP, top, width, height)
        return width + _BUTTON_GAP
