"""A view's picture: it lays out its figure from the last report, and paints it."""

from functools import partial

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import (
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QShowEvent,
)
from PySide6.QtWidgets import QWidget

from explorer.core.bounds import DEFAULT_BOUNDS
from explorer.core.figures import Figure
from explorer.ui.cross_fade import CrossFade
from explorer.ui.paint.figure import paint_figure
from explorer.ui.paint.host import PlotHost
from explorer.ui.paint.layout import FigureLayout, lay_out_figure, plot_rect_for, transform_in
from explorer.ui.paint.point_layer import PointLayer
from explorer.ui.paint.still_report import for_picture
from explorer.ui.paint.table_layout import Scroll
from explorer.ui.paint.transforms import Transform, Transform2D
from explorer.ui.paint.views import transform_inputs
from explorer.ui.plots.header import PlotHeader
from explorer.ui.plots.multiples import Multiples, SideBySideButton
from explorer.ui.plots.offers import OfferButton
from explorer.ui.plots.steady_axes import with_steady_axes
from explorer.ui.session import Session


class FigureView(QWidget):
    """It ignores the mouse, which `Plot` adds."""

    def __init__(self, session: Session, key: str, parent: QWidget) -> None:
        super().__init__(parent)
        self.session = session
        self.key = key
        self.header = PlotHeader(session, key, self)
        self.side_by_side_button = SideBySideButton(session, key, self)
        self.offer_button = OfferButton(session, key, self)
        self._button_widths = self.header.button_widths
        self.host = PlotHost(self)
        self.multiples = Multiples(session, key, self)
        self._cross_fade = CrossFade(self)
        self._holds_volume = False  # a gesture keeps a 3-D figure framed as it was at the press
        self._point_layer: PointLayer | None = None

        self.figure = Figure()  # as the lab drew it
        self._full_figure = self.figure  # with what this view adds
        self._scroll = Scroll()
        self._margin_contents: tuple[object, ...] = ()
        self._size = QSize()  # when the transform was last found
        self._transform_inputs: tuple[object, ...] = ()
        # The transform follows the scene.
        self.transform: Transform = Transform2D(self._figure_rect(), DEFAULT_BOUNDS)
        self.figure_layout = self._new_layout(self.figure)  # changes only in `refresh`

        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        session.report_changed.connect(self.update_figure)
        session.theme_changed.connect(self.update_figure)
        session.tools_shown_changed.connect(self.update_header)
        session.scene_changed.connect(self._on_scene_changed)

    # Following the session.

    def update_figure(self) -> None:
        """Shows this view's figure from the newest report."""
        report = self.session.report
        if self.session.theme.large:  # the room has no use for advice about the mouse
            report = for_picture(report, handles=True)
        figure = report.figures.get(self.key, Figure())
        if self._holds_volume and not self.session.history.in_gesture:
            self._cross_fade.fade()
        self._holds_volume = self.session.history.in_gesture and figure.volume is not None
        # A range never widens under the mouse that drags here.
        steady = partial(with_steady_axes, may_widen=not self._is_dragged())
        self.figure = steady(figure, self.figure) if self.session.history.in_gesture else figure
        self.multiples.set_figures(steady)
        self.update_header()
        self._update_transform()
        self.refresh()

    def _on_scene_changed(self) -> None:
        """A pan, zoom or orbit shows at once. Any other change comes with the next report."""
        old_transform = self.transform
        self._update_transform()
        if self.transform is not old_transform:
            self.refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.update_header()
        self._update_transform()
        self.refresh()

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    # Laying out.

    def _complete_figure(self, figure: Figure) -> Figure:
        """The lab's figure, with whatever this view adds to it."""
        return figure

    def _decorated(self, figure: Figure) -> Figure:
        """The complete figure, with marks that come and go and so must not move the plot."""
        return figure

    def update_header(self) -> None:
        self.header.update_buttons(self.figure)
        left, right = self.header.button_widths
        right += self.offer_button.place(left, self.width() - right)
        right += self.side_by_side_button.place(left, self.width() - right)
        self._button_widths = (left, right)

    def _figure_rect(self) -> QRectF:
        return QRectF(self.rect())

    def _is_dragged(self) -> bool:
        """Whether a drag that began in this view is going on."""
        return False

    def _holds_still(self) -> bool:
        """Whether the plot must keep its place, whatever its margins now need."""
        return self._is_dragged()

    def _update_transform(self) -> None:
        """Keeps the same transform for as long as all that it depends on stays the same."""
        if self.multiples:
            figures = [self._complete_figure(each) for each in self.multiples.figures]
            holds_still = self._holds_still() or self.session.history.in_gesture
            self.multiples.place(
                figures, self._figure_rect(), self._button_widths, holds_still=holds_still
            )
            self._transform_inputs = ()
            self._size = QSize()
            self._use_active_plot()
            return
        figure = self._complete_figure(self.figure)
        self._full_figure = figure
        view = self.session.scene.view
        theme = self.session.theme
        rect = self._plot_rect()
        inputs = transform_inputs(figure, self.key, view, rect, theme)
        if inputs != self._transform_inputs:
            self._transform_inputs = inputs
            self.transform = transform_in(rect, figure, self.key, view, theme, self.host)

    def _use_active_plot(self) -> None:
        """Among small multiples, gestures work on one plot as if it were the whole view."""
        multiples = self.multiples
        self._full_figure = self._complete_figure(multiples.figures[multiples.active])
        self.transform = multiples.transforms[multiples.active]
        if multiples.layout:
            self.figure_layout = multiples.layout.plots[multiples.active]

    def _plot_rect(self) -> QRectF:
        """During a drag elsewhere the margins may grow but not shrink, so they cannot flicker."""
        session = self.session
        same_size = self.size() == self._size
        self._size = self.size()
        if same_size and self._holds_still():
            return self.transform.rect
        rect = plot_rect_for(
            self._full_figure,
            self.key,
            session.scene.view,
            self._figure_rect(),
            session.theme,
            self._button_widths,
        )
        if same_size and session.history.in_gesture and rect.intersects(self.transform.rect):
            return rect.intersected(self.transform.rect)
        return rect

    def _new_layout(self, figure: Figure) -> FigureLayout:
        rect = self._figure_rect()
        theme = self.session.theme
        widths = self._button_widths
        return lay_out_figure(figure, self.transform, rect, theme, widths, self._scroll)

    def refresh(self) -> None:
        """Lays the view out afresh, and asks Qt to repaint the part that may have changed."""
        if not self.isVisible():
            return
        self._lay_out()
        layout = self.multiples.layout if self.multiples else None
        margins = (layout or self.figure_layout).margin_contents
        if margins == self._margin_contents:
            for plot in layout.plots if layout else [self.figure_layout]:
                self.update(plot.plot_rect.toRect())
        else:
            self.update()
        self._margin_contents = margins

    def _lay_out(self) -> None:
        """Prepares all that `_paint` needs."""
        if self.multiples:
            self.figure_layout = self.multiples.lay_out(
                self._decorated, self._button_widths, self._scroll
            )
        else:
            self.figure_layout = self._new_layout(self._decorated(self._full_figure))
        if self.figure_layout.tables:
            self._scroll = self.figure_layout.tables.scroll

    def _scroll_to(self, offset: float) -> None:
        self._scroll = self._scroll._replace(offset=offset)
        self.refresh()

    # Painting, which changes nothing.

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setClipRect(event.rect())
            painter.fillRect(self.rect(), self.figure_layout.theme.colour("paper"))
            self._paint(painter)

    def _paint(self, painter: QPainter) -> None:
        if self.multiples:
            self.multiples.paint(painter, self._point_layer)
        else:
            paint_figure(painter, self.figure_layout, self._point_layer, self.host)
