"""A view is laid out first and painted afterwards, so painting changes nothing."""

from dataclasses import replace

from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtWidgets import QWidget

from explorer.core.report import Offer
from explorer.samples import generate
from explorer.ui.paint.host import PlotHost
from explorer.ui.paint.marks import MarkPainter


def widget_places(user):
    widgets = user.canvas.findChildren(QWidget)
    return [(widget, widget.geometry(), widget.isVisible()) for widget in widgets]


def attributes(owner):
    """Every attribute of a view and of its helpers, by name."""
    values = {}
    for name, value in vars(owner).items():
        values[name] = value
        is_helper = type(value).__module__.startswith(("explorer.ui.plots", "explorer.ui.paint"))
        # The pyqtgraph scene is set from the layout at every painting, and caches its ticks.
        if is_helper and not isinstance(value, QWidget | PlotHost) and hasattr(value, "__dict__"):
            values |= {f"{name}.{key}": part for key, part in attributes(value).items()}
    return values


def test_the_offer_is_placed_by_the_layout_and_never_by_painting(user):
    user.load(generate("moons", 20), "svm")
    session = user.session
    session.report = replace(session.report, message="A sentence.", offer=Offer("Mend it"))
    places = widget_places(user)
    user.window.grab()
    assert widget_places(user) == places

    user.canvas.refresh()
    status = user.canvas.status
    assert status.offer_button.isVisible()
    assert status.offer_button.geometry().left() > status.message.rect.right()


def test_painting_leaves_every_view_as_it_was(user):
    user.load(generate("moons", 1000), "svm", panels=["surface"])
    plots = [user.canvas, user.plot("surface")]
    user.session.edit(user.session.scene.with_points(generate("blobs", 900)))
    before = [attributes(plot) for plot in plots]
    for plot in plots:
        plot.repaint()
    for plot, old in zip(plots, before, strict=True):
        new = attributes(plot)
        assert [name for name in old if new[name] is not old[name]] == []


def test_an_error_in_painting_reaches_the_exception_hook(user, qtbot, monkeypatch):
    def fail(*_):
        raise RuntimeError("painting failed")

    user.load(generate("moons", 20), "svm")
    with monkeypatch.context() as patch, qtbot.captureExceptions() as errors:
        patch.setattr(MarkPainter, "paint", fail)
        user.canvas.update()
        loop = QEventLoop()
        QTimer.singleShot(100, loop.quit)
        loop.exec()
    assert {str(error) for _, error, _ in errors} == {"painting failed"}
    assert not user.canvas.grab().isNull()
