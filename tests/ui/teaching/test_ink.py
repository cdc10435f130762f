import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QInputDevice, QPointingDevice, QTabletEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from explorer.core.points import Points
from explorer.ui.teaching.ink.strokes import lines_touched
from tests.ui.driver import LEFT, PLAIN, RIGHT, wait_for
from tests.ui.teaching.short_lecture import start_lecture

TIP = QPointingDevice.PointerType.Pen
ERASER_END = QPointingDevice.PointerType.Eraser
ACROSS = ((0.4, 4), (1, 4), (1.6, 4))  # on the canvas's axes, clear of the points and the line
DOWN = ((0.7, 4.5), (0.7, 3.5))


@pytest.fixture
def ink(user):
    start_lecture(user)
    return user.window.presenter.ink


def in_window(user, position):
    if isinstance(position, QPoint):
        return position
    return user.canvas.mapTo(user.window, user.pixel(position))


def draw(user, *path, button=LEFT):
    """Through the window, as the system sends it, so that Qt chooses the widget."""
    handle = user.window.windowHandle()
    pixels = [in_window(user, position) for position in path]
    QTest.mousePress(handle, button, PLAIN, pixels[0])
    for pixel in pixels[1:]:
        QTest.mouseMove(handle, pixel)
    QTest.mouseRelease(handle, button, PLAIN, pixels[-1])
    user.settle()


def draw_with_stylus(user, path, pressure, end=TIP):
    capabilities = QInputDevice.Capability.Position | QInputDevice.Capability.Pressure
    stylus = QPointingDevice("stylus", 1, QInputDevice.DeviceType.Stylus, end, capabilities, 1, 1)
    kinds = [QEvent.Type.TabletPress, *[QEvent.Type.TabletMove] * len(path)]
    kinds[-1] = QEvent.Type.TabletRelease
    for kind, position in zip(kinds, [*path, path[-1]], strict=True):
        pixel = QPointF(in_window(user, position))
        held = Qt.MouseButton.NoButton if kind == QEvent.Type.TabletRelease else LEFT
        on_screen = user.window.mapToGlobal(pixel)
        pose = (pressure, 0, 0, 0, 0, 0)
        event = QTabletEvent(kind, stylus, pixel, on_screen, *pose, PLAIN, LEFT, held)
        QApplication.sendEvent(user.window.windowHandle(), event)
        assert event.isAccepted()  # or Qt would make a mouse event of it


def colour_at(user, position):
    return user.window.grab().toImage().pixelColor(in_window(user, position))


def is_red(colour):
    return colour.red() > 200 and colour.green() < 110 and colour.blue() < 110


def thickness_at(user, position):
    image = user.window.grab().toImage()
    middle = in_window(user, position)
    return sum(is_red(image.pixelColor(middle + QPoint(0, dy))) for dy in range(-10, 11))


def test_the_pen_draws_and_never_edits_a_point(user, ink):
    document = user.session.document
    user.keys("P")
    draw(user, *ACROSS)
    draw(user, (1, 3), (1.5, 2))  # from a point
    draw(user, (0.3, 3))
    draw(user, (1.8, 1.5), button=RIGHT)
    assert is_red(colour_at(user, (1, 4)))
    assert is_red(colour_at(user, (0.3, 3)))
    assert user.session.document == document
    assert not user.session.history.can_undo

    user.keys("Esc")
    draw(user, (1.8, 1.5))
    assert len(user.session.points) == 4
    assert len(ink.page.strokes) == 3


def test_ink_belongs_to_its_step_and_comes_back(user, ink):
    user.keys("P")
    draw(user, *ACROSS)
    user.keys("PgDown")
    assert len(ink.page.strokes) == 1  # the answer is the same step
    user.keys("PgDown")
    assert not ink.page.strokes
    assert not is_red(colour_at(user, (1, 4)))
    user.keys("PgUp")
    wait_for(lambda: is_red(colour_at(user, (1, 4))))


def test_turning_the_page_in_mid_stroke_leaves_the_stroke_behind(user, ink):
    user.keys("PgDown", "P")
    first_page = ink.page
    handle = user.window.windowHandle()
    QTest.mousePress(handle, LEFT, PLAIN, in_window(user, (0.4, 4)))
    user.keys("PgDown")
    points = user.session.points
    QTest.mouseMove(handle, in_window(user, (1, 4)))
    QTest.mouseRelease(handle, LEFT, PLAIN, in_window(user, (1, 4)))
    assert (len(first_page.strokes), len(ink.page.strokes)) == (1, 0)
    assert user.session.points == points


def test_ink_stays_with_the_data_through_a_resize_and_a_zoom(user, ink):
    user.keys("P")
    draw(user, *ACROSS)
    thickness = thickness_at(user, (1, 4))
    before = in_window(user, (1, 4))
    user.window.resize(1000, 900)
    user.settle()
    user.keys("-", "-", "-")
    assert (in_window(user, (1, 4)) - before).manhattanLength() > 20
    wait_for(lambda: abs(thickness_at(user, (1, 4)) - thickness) <= 1)
    assert is_red(colour_at(user, (1.55, 4)))
    assert not is_red(colour_at(user, (1.7, 4)))


def test_undo_redo_and_clear_act_on_the_ink_alone(user, ink):
    user.click((1.8, 1.5))
    user.keys("P")
    draw(user, *ACROSS)
    draw(user, *DOWN)
    user.keys("Ctrl+Z")
    assert not is_red(colour_at(user, (0.7, 4.4)))
    assert is_red(colour_at(user, (0.7, 4)))  # where they crossed
    user.keys("Ctrl+Shift+Z", "Shift+X")
    assert not is_red(colour_at(user, (1, 4)))
    user.keys("P", "U")
    assert is_red(colour_at(user, (0.7, 4.4)))
    assert len(user.session.points) == 4
    user.keys("Ctrl+Z")
    assert len(user.session.points) == 3


def test_one_sweep_of_the_eraser_is_one_undo(user, ink):
    user.keys("P")
    for x in (0.4, 0.8, 1.8):
        draw(user, (x, 4.6), (x, 3.4))
    user.keys("X")
    draw(user, (0.2, 4), (0.6, 4), (1.1, 4))
    assert len(ink.page.strokes) == 1
    assert is_red(colour_at(user, (1.8, 4)))
    user.keys("U")
    assert len(ink.page.strokes) == 3


def test_the_highlighter_is_no_darker_where_it_crosses_itself(user, ink):
    plain = colour_at(user, (0.7, 4.1))
    user.keys("I")
    draw(user, (0.4, 4.1), (1.2, 4.1))
    once = colour_at(user, (0.7, 4.1))
    draw(user, *DOWN)
    assert colour_at(user, (0.7, 4.1)) == once != plain


def test_a_stylus_presses_harder_and_its_other_end_rubs_out(user, ink):
    user.keys("P")
    draw_with_stylus(user, ACROSS, pressure=0.2)
    light = thickness_at(user, (1, 4))
    user.keys("U")
    draw_with_stylus(user, ACROSS, pressure=1.0)
    assert thickness_at(user, (1, 4)) > light + 1
    user.keys("Esc")
    draw_with_stylus(user, DOWN, pressure=0.5, end=ERASER_END)
    assert not ink.page.strokes
    assert len(user.session.points) == 3


def test_a_finger_draws(user, ink):
    user.keys("P")
    screen = QTest.createTouchDevice()
    handle = user.window.windowHandle()
    start, middle, end = (in_window(user, position) for position in ACROSS)
    QTest.touchEvent(handle, screen).press(0, start, handle).commit()
    for pixel in (middle, end):
        QTest.touchEvent(handle, screen).move(0, pixel, handle).commit()
    QTest.touchEvent(handle, screen).release(0, end, handle).commit()
    assert is_red(colour_at(user, (1, 4)))
    assert (len(ink.page.strokes), len(user.session.points)) == (1, 3)


def test_buttons_work_under_the_pen_and_a_canvas_tool_puts_it_down(user, ink):
    user.keys("P")
    button = user.window.lesson_bar.next_button
    draw(user, button.mapTo(user.window, button.rect().center()))
    assert user.session.revealed
    assert not ink.page.strokes
    assert user.window.menus.actions["pen"].isChecked()
    user.keys("A")
    assert not user.window.menus.actions["pen"].isChecked()


def test_outside_a_lesson_ink_lasts_until_another_scene_opens(user):
    points = Points.of([(0, 1), (2, 5)])
    user.load(points)
    user.keys("P")
    draw(user, *ACROSS)
    user.keys("J")
    assert user.window.presenter.ink.page.strokes
    user.load(points)
    assert not user.window.presenter.ink.page.strokes


_PIXELS = st.tuples(st.integers(0, 200), st.integers(0, 200))


@given(st.lists(st.lists(_PIXELS, min_size=1, max_size=4), max_size=4), _PIXELS, _PIXELS)
def test_the_eraser_takes_what_a_fine_search_finds_near_its_path(lines, start, end):
    lines = [np.array(line, float) for line in lines]
    path = np.linspace(start, end, 200)
    touched = lines_touched(lines, path[0], path[-1], radius=14)
    for index, line in enumerate(lines):
        along = np.linspace(line, np.vstack([line[1:], line[-1:]]), 200).reshape(-1, 2)
        distance = np.linalg.norm(along[:, None] - path, axis=2).min()
        if not 12 < distance < 15:
            assert (index in touched) == (distance <= 12)
