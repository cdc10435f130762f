"""Resizing views by dragging, and adding them to large and small windows."""

from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from pytest import approx

from explorer.samples import generate
from explorer.ui.pages.page import SLIDE
from explorer.ui.paint.views import arrange_views
from tests.released_lessons import released_path
from tests.ui.driver import LEFT

POINTS = generate("line", 12)
GRIP = QPoint(3, 3)


def drag_main_divider(user, pixels):
    divider = user.window.plot_area.dividers["main"]
    user.press(GRIP, divider)
    user.move(GRIP + QPoint(pixels, 0), divider)
    return divider


def add_view(user, title):
    menu = user.canvas.header.menu
    menu.aboutToShow.emit()
    next(action for action in menu.actions() if action.text() == title).trigger()
    user.settle()


def titles_of_closed_panels(user):
    scene = user.session.scene
    return [panel.title for key, panel in scene.lab.panels.items() if key not in scene.panels]


def test_a_drag_resizes_at_once_and_is_kept_for_its_lab_and_in_the_file(user, tmp_path):
    user.load(POINTS)
    width = user.canvas.width() - 120
    divider = drag_main_divider(user, -120)
    assert user.canvas.width() == width
    user.release(GRIP, divider)
    assert not user.session.history.can_undo
    user.keys("Ctrl+2")
    assert user.canvas.width() != width
    user.keys("Ctrl+1")
    assert user.canvas.width() == width
    user.window.documents.save_to(tmp_path / "a.fitscene")
    user.load(POINTS)
    user.window.documents.open(tmp_path / "a.fitscene")
    assert user.canvas.width() == width


def test_an_exported_page_has_the_windows_proportions(user):
    user.load(POINTS)
    user.release(GRIP, drag_main_divider(user, -200))
    exported = arrange_views(user.session.scene, SLIDE, user.session.theme)
    in_window = user.canvas.width() / user.plot("weights").width()
    assert exported["canvas"].width() / exported["weights"].width() == approx(in_window, rel=0.01)


def test_escape_cancels_a_drag_and_a_double_click_resets(user):
    user.load(POINTS)
    width = user.canvas.width()
    divider = drag_main_divider(user, -120)
    user.keys("Esc")
    user.move(GRIP + QPoint(-50, 0), divider)
    user.release(GRIP, divider)
    assert user.canvas.width() == width
    user.release(GRIP, drag_main_divider(user, -2000))
    assert user.canvas.width() == 300
    QTest.mouseDClick(divider, LEFT)
    assert user.canvas.width() == width


def test_sizes_last_through_a_lesson(user):
    user.window.documents.open(str(released_path("my-line")))
    user.settle()
    user.session.set_view(user.session.scene.with_panels("weights"))
    user.release(GRIP, drag_main_divider(user, -100))
    sizes = user.session.scene.view.panes
    user.keys("PgDown", "PgDown")
    assert user.session.document.step_index > 0
    assert user.session.scene.view.panes == sizes != {}


def test_a_large_window_takes_four_views(user):
    user.window.resize(1900, 1000)
    user.load(POINTS)
    for title in titles_of_closed_panels(user)[:3]:
        add_view(user, title)
    assert sum(plot.isVisible() for plot in user.window.plot_area.plots.values()) == 4


def test_in_a_small_window_a_new_view_replaces_the_last_and_says_so(user):
    user.window.resize(1000, 500)
    user.load(POINTS)
    title = titles_of_closed_panels(user)[0]
    add_view(user, title)
    scene = user.session.scene
    assert [scene.lab.panels[key].title for key in scene.panels] == [title]
    assert "no room" in user.session.notice
