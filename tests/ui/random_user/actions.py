"""What the random user does with the mouse and the keyboard."""

from collections import deque

import numpy as np
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox, QLineEdit, QMenu, QWidget

from explorer.labs import LABS
from explorer.lessons import course
from explorer.ui.panels.comparison import ComparisonEditor
from explorer.ui.plots.divider import Divider
from explorer.ui.widgets.slider import Slider
from tests.ui.driver import LEFT, RIGHT, type_into

_ORDINARY_TEXTS = ["0", "1", "2", "3", "-1", "0.05", "7.5", "auto"]
TYPED_TEXTS = [*_ORDINARY_TEXTS, "1e-9", "1e20", "nan", "inf", "abc", "1,5"]
_PASTED_TABLES = [
    "x,y\n1,2\n2,3\n4,4\n",
    "a;b;k\n1;2,5;u\n2;1;v\n3;4;u\n0;0;w\n",
    "no numbers",
    "1e20 1\n-1e20 2\n3 5\n",
]
_EXPORT_COMMANDS = {"png", "svg", "pdf", "gif", "predictions", "iterates", "copy", "python"}
_SLOW_COMMANDS = _EXPORT_COMMANDS | {
    "handout",
    "hand_out",
    "lessons",
    "about",
    "shortcuts",
    "guide",
    "notation",
}
_SLOW_COMMAND_CHANCE = 0.04
_EXCLUDED_COMMANDS = {"close", "quit", "window", "mark"}  # LessonActions marks
_INTERRUPTIONS = ["escape", "undo", "delete", "next"]  # commands given in the middle of a drag
_INTERRUPTION_CHANCE = 0.06
_MAX_POINTS = 400  # more are cleared, to keep the run quick
_MAX_PIXEL = 2000  # a mark beyond this is far off the screen
_LOG_LENGTH = 12


class Actions:
    def __init__(self, driver, random):
        self.driver = driver
        self.window = driver.window
        self.session = driver.session
        self.random = random
        self.log = deque(maxlen=_LOG_LENGTH)  # the last actions, to print after a failure
        self._weights = {
            self.drag_anywhere: 30,
            self.drag_point_or_handle: 8,
            self.hover: 5,
            self.turn_wheel: 2,
            self.give_command: 22,
            self.press_key: 5,
            self.click_button: 10,
            self.drag_slider: 6,
            self.change_combo_box: 6,
            self.type_text: 4,
            self.change_view: 4,
            self.edit_table: 1,
            self.choose_columns_or_rows: 3,
            self.open_lesson: 2,
            self.open_any_view: 4,
            self.use_context_menu: 3,
            self.double_click: 1,
            self.drag_divider: 1,
            self.compare: 4,
            self.hold_out: 1,
        }

    def do_one(self):
        [action] = self.random.choices(list(self._weights), list(self._weights.values()))
        self.log.append(action.__name__)
        action()

    def choose_from_open_menu(self):
        menu = QApplication.activePopupWidget()
        if menu is None:
            return
        menu.hide()
        if not isinstance(menu, QMenu):  # a combo box's list
            return
        if menu.actions():
            self._choose_from(menu)
        menu.close()

    def drag_anywhere(self):
        plot = self._any_plot()
        button = self.random.choice([LEFT] * 5 + [RIGHT, Qt.MouseButton.MiddleButton])
        self._drag(plot, self._any_pixel(plot), button)

    def drag_point_or_handle(self):
        plot = self._any_plot()
        pixels = [handle.pixel for handle in plot.figure_layout.handles]
        if plot is self.driver.canvas:
            pixels.extend(plot.transform.pixels(self.session.points.xy[:5]))
        pixels = [pixel for pixel in pixels if np.abs(pixel).max() < _MAX_PIXEL]
        if pixels:
            x, y = self.random.choice(pixels)
            self._drag(plot, QPoint(round(x), round(y)), self.random.choice([LEFT] * 6 + [RIGHT]))

    def hover(self):
        plot = self._any_plot()
        QTest.mouseMove(plot, self._any_pixel(plot))

    def turn_wheel(self):
        plot = self._any_plot()
        notches = self.random.choice([-1, 1, -3, 3, -300, 300])
        self.driver.wheel(plot, self._any_pixel(plot), notches)

    def give_command(self):
        name = self.random.choice(sorted(self.window.menus.actions.keys() - _EXCLUDED_COMMANDS))
        if name in _SLOW_COMMANDS and self.random.random() > _SLOW_COMMAND_CHANCE:
            return
        if len(self.session.points) > _MAX_POINTS:
            name = "clear"
        QApplication.clipboard().setText(self.random.choice(_PASTED_TABLES))
        self._give(name)

    def press_key(self):
        key = self.random.choice(["Left", "Right", "Up", "Down", "Return"])
        QTest.keyClick(self.driver.canvas, Qt.Key[f"Key_{key}"])

    def click_button(self):
        button = self._any_widget(QAbstractButton)
        if button is None:
            return
        opens_menu = hasattr(button, "menu") and button.menu()
        if not opens_menu and "Lessons" not in button.text():
            self._click(button)

    def drag_slider(self):
        if slider := self._any_widget(Slider):
            self._drag(slider, self._any_pixel(slider), LEFT)

    def change_combo_box(self):
        if box := self._any_widget(QComboBox):
            key = self.random.choice([Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_End])
            QTest.keyClick(box, key)

    def type_text(self):
        if edit := self._any_widget(QLineEdit):
            type_into(edit, self.random.choice(TYPED_TEXTS))

    def change_view(self):
        menu = self._any_plot().header.menu
        menu.aboutToShow.emit()
        self.random.choice(menu.actions()).trigger()

    def edit_table(self):
        if not self.window.table_dock.isVisible():
            return
        table = self.window.table_dock.widget()
        model = table.model()
        row = self.random.randrange(model.rowCount())
        column = self.random.randrange(model.columnCount())
        table.selectRow(row)
        model.setData(model.index(row, column), self.random.choice(TYPED_TEXTS))

    def choose_columns_or_rows(self):
        if self.session.points.link is None:
            self._give(self.random.choice(["iris", "penguins"]))
            return
        bar = self.window.top_bar.table_bar
        buttons = [*bar.column_buttons.values(), bar.rows_button]
        menu = self.random.choice(buttons).menu()
        menu.aboutToShow.emit()
        self._choose_from(menu)

    def open_lesson(self):
        self.window.documents.open(self.random.choice(list(course())))

    def open_any_view(self):
        """By the menus alone, it would seldom reach a view such as the ROC curve or the lift."""
        self._give(self.random.choice(list(LABS)))
        scene = self.session.scene
        panel = self.random.choice(list(scene.lab.panels))
        self.log.append(f"view {panel}")
        self.session.set_view(scene.with_panels(panel).with_view(maximised=""))

    def use_context_menu(self):
        """The choice is made by `choose_from_open_menu`."""
        plot = self._any_plot()
        pixel = self._any_pixel(plot)
        event = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, pixel, plot.mapToGlobal(pixel))
        QApplication.sendEvent(plot, event)

    def double_click(self):
        plot = self._any_plot()
        pixel = self._any_pixel(plot)
        QTest.mouseDClick(plot, LEFT, pos=pixel)
        QTest.mouseRelease(plot, LEFT, pos=pixel)

    def drag_divider(self):
        if divider := self._any_widget(Divider):
            self._drag(divider, self._any_pixel(divider), LEFT)

    def compare(self):
        editor = self._any_widget(ComparisonEditor)
        widget = editor and self._any_in(editor, QAbstractButton, QLineEdit)
        if isinstance(widget, QLineEdit):
            type_into(widget, self.random.choice(TYPED_TEXTS))
            return
        buttons = self.window.findChildren(QAbstractButton)
        starters = [button for button in buttons if button.text() == "compare"]
        if button := widget or self._any_usable(starters):
            self._click(button)

    def hold_out(self):
        self._give("hold-out")

    def _give(self, command):
        self.log.append(f"command {command}")
        self.window.menus.actions[command].trigger()

    def _click(self, button):
        self.log.append(f"button {button.accessibleName() or button.text()}")
        QTest.mouseClick(button, LEFT, pos=QPoint(8, button.height() // 2))

    def _choose_from(self, menu):
        while (action := self.random.choice(menu.actions())).menu():
            menu = action.menu()
            menu.aboutToShow.emit()
        self.log.append(f"menu {action.text()}")
        action.trigger()

    def _any_plot(self):
        plots = self.window.plot_area.plots.values()
        return self.random.choice([plot for plot in plots if plot.isVisible()])

    def _any_pixel(self, widget):
        return QPoint(self.random.randrange(widget.width()), self.random.randrange(widget.height()))

    def _any_widget(self, widget_type):
        """One that is visible and enabled, or None."""
        widgets = self.window.centralWidget().findChildren(widget_type)
        widgets += self.window.editor_dock.findChildren(widget_type)
        return self._any_usable(widgets)

    def _any_in(self, parent, *widget_types):
        children = parent.findChildren(QWidget)
        return self._any_usable([each for each in children if isinstance(each, widget_types)])

    def _any_usable(self, widgets):
        usable = [widget for widget in widgets if widget.isVisible() and widget.isEnabled()]
        return self.random.choice(usable) if usable else None

    def _drag(self, widget, pixel, button):
        """With no moves, it is a click. Like a real mouse, it never waits for the worker."""
        QTest.mousePress(widget, button, pos=pixel)
        for _ in range(self.random.choice([0, 0, 1, 3])):
            pixel += QPoint(self.random.randint(-60, 60), self.random.randint(-60, 60))
            QTest.mouseMove(widget, pixel)
            QApplication.processEvents()
        self._maybe_interrupt()
        QTest.mouseRelease(widget, button, pos=pixel)

    def _maybe_interrupt(self):
        if self.random.random() < _INTERRUPTION_CHANCE:
            self._give(self.random.choice(_INTERRUPTIONS))
