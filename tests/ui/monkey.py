"""A seeded random user. For a long run: python -m tests.ui.monkey ACTIONS [SEED]"""

import random
import re
import sys
import tempfile
from collections import Counter
from dataclasses import replace
from pathlib import Path

import numpy as np
import psutil
from PySide6.QtCore import QPoint, Qt, QTimer, qInstallMessageHandler
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QFileDialog,
    QInputDialog,
    QLineEdit,
    QMessageBox,
    QProgressDialog,
)

from explorer.files.scenes import SUFFIX
from explorer.lessons import course
from explorer.ui.app import application, keep_settings_in
from explorer.ui.dialogs.generate import GenerateDialog
from explorer.ui.teaching.browser import LessonBrowser
from explorer.ui.widgets.slider import Slider
from explorer.worker.engine import Engine
from tests.ui.driver import LEFT, RIGHT, Driver, name_file, type_into

# Commands that start a process or a dialog are slow, so they come up less.
RARE = {
    "png",
    "svg",
    "pdf",
    "gif",
    "predictions",
    "iterates",
    "copy",
    "python",
    "lessons",
    "about",
    "shortcuts",
}
NEVER = {"close", "quit", "window"}
TYPED = [
    "0",
    "1",
    "2",
    "3",
    "-1",
    "0.05",
    "7.5",
    "1e-9",
    "1e20",
    "nan",
    "inf",
    "abc",
    "auto",
    "1,5",
]
TABLES = [
    "x,y\n1,2\n2,3\n4,4\n",
    "a;b;k\n1;2,5;u\n2;1;v\n3;4;u\n0;0;w\n",
    "no numbers",
    "1e20 1\n-1e20 2\n3 5\n",
]
# A degenerate SVM has many optimal α, its gap is rounding, and so is whether a point whose score
# lies at the edge of the tolerance gets a ring.
NOT_UNIQUE = {"alphas", "gap", "supports"}


class Monkey:
    def __init__(self, user, folder, seed):
        self.user, self.window, self.session = user, user.window, user.session
        self.folder, self.random, self.done = folder, random.Random(seed), Counter()
        self.history, self.start = self.session.history, self.session.document
        self.watch = QTimer(self.window, interval=2)
        self.watch.timeout.connect(self.answer_dialog)
        self.watch.start()
        self.weights = {
            self.mouse: 30,
            self.grab: 8,
            self.hover: 5,
            self.wheel: 2,
            self.command: 22,
            self.key: 5,
            self.button: 10,
            self.slider: 6,
            self.picker: 6,
            self.typing: 4,
            self.panel: 4,
            self.table: 1,
            self.lesson: 0.6,
        }

    def run(self, actions):
        for _ in range(actions):
            action = self.random.choices(list(self.weights), list(self.weights.values()))[0]
            self.done[action.__name__] += 1
            action()
            if "map" in self.session.scene.panels:  # the next edit need not wait for it to fill
                QTest.qWait(100)
                self.session.set_view(self.session.scene.with_panels("losses"))
            self.user.settle()
            self.close_popups()
            self.check()
            if self.done.total() % 150 == 0:
                self.undo_everything()

    # What it does.

    def any_plot(self):
        return self.random.choice(
            [p for p in self.window.plot_area.plots.values() if p.isVisible()]
        )

    def spot(self, widget):
        return QPoint(self.random.randrange(widget.width()), self.random.randrange(widget.height()))

    def visible(self, kind):
        found = self.window.centralWidget().findChildren(kind)
        found += self.window.editor_dock.findChildren(kind)
        usable = [widget for widget in found if widget.isVisible() and widget.isEnabled()]
        return self.random.sample(usable, min(len(usable), 1))

    def mouse(self):
        plot = self.any_plot()
        self.stroke(
            plot,
            self.spot(plot),
            self.random.choice([LEFT] * 5 + [RIGHT, Qt.MouseButton.MiddleButton]),
        )

    def grab(self):
        plot, points = self.any_plot(), self.session.points
        places = [at for at, _ in plot.figure_layout.handles]
        places += list(plot.frame.pixels(points.xy[:5])) if plot is self.user.canvas else []
        if places := [at for at in places if np.abs(at).max() < 2000]:
            self.stroke(
                plot,
                QPoint(*map(round, self.random.choice(places))),
                self.random.choice([LEFT] * 6 + [RIGHT]),
            )

    def stroke(self, widget, at, button):
        """The moves do not wait for the worker, as a hand does not."""
        QTest.mousePress(widget, button, pos=at)
        for _ in range(self.random.choice([0, 0, 1, 3])):
            at += QPoint(self.random.randint(-60, 60), self.random.randint(-60, 60))
            QTest.mouseMove(widget, at)
            QApplication.processEvents()
        if self.random.random() < 0.06:
            self.window.menus.actions[
                self.random.choice(["escape", "undo", "delete", "next"])
            ].trigger()
        QTest.mouseRelease(widget, button, pos=at)

    def hover(self):
        QTest.mouseMove(plot := self.any_plot(), self.spot(plot))

    def wheel(self):
        notches = self.random.choice([-1, 1, -3, 3, -300, 300])
        self.user.wheel(plot := self.any_plot(), self.spot(plot), notches)

    def command(self):
        name = self.random.choice(sorted(self.window.menus.actions.keys() - NEVER))
        if name in RARE and self.random.random() > 0.04:
            return
        if len(self.session.points) > 400:
            name = "clear"
        QApplication.clipboard().setText(self.random.choice(TABLES))
        self.window.menus.actions[name].trigger()

    def key(self):
        key = self.random.choice(["Left", "Right", "Up", "Down", "Return"])
        QTest.keyClick(self.user.canvas, getattr(Qt.Key, f"Key_{key}"))

    def button(self):
        for button in self.visible(QAbstractButton):
            if not getattr(button, "menu", lambda: None)() and "Lessons" not in button.text():
                QTest.mouseClick(button, LEFT, pos=QPoint(8, button.height() // 2))

    def slider(self):
        for slider in self.visible(Slider):
            self.stroke(slider, self.spot(slider), LEFT)

    def picker(self):
        for picker in self.visible(QComboBox):
            QTest.keyClick(
                picker, self.random.choice([Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_End])
            )

    def typing(self):
        for edit in self.visible(QLineEdit):
            type_into(edit, self.random.choice(TYPED))

    def panel(self):
        menu = self.any_plot().header.menu
        menu.aboutToShow.emit()
        self.random.choice(menu.actions()).trigger()

    def table(self):
        if self.window.table_dock.isVisible():
            rows = self.window.table_dock.widget().model()
            cell = rows.index(self.random.randrange(rows.rowCount()), self.random.randrange(5))
            self.window.table_dock.widget().selectRow(cell.row())
            rows.setData(cell, self.random.choice(TYPED))

    def lesson(self):
        self.window.documents.open(self.random.choice(list(course())))

    def close_popups(self):
        if menu := QApplication.activePopupWidget():
            action = self.random.choice(menu.actions() or [None])
            menu.hide()
            action and action.trigger()
            menu.close()
            self.user.settle()

    def answer_dialog(self):
        dialog, chance = QApplication.activeModalWidget(), self.random.random
        if dialog is None or isinstance(dialog, QProgressDialog):
            return
        if isinstance(dialog, QMessageBox):
            assert dialog.objectName() != "fault", dialog.detailedText()
            self.random.choice(dialog.buttons()).click()
        elif isinstance(dialog, QFileDialog):
            saving = dialog.acceptMode() == QFileDialog.AcceptMode.AcceptSave
            path = self.folder / (f"file.{dialog.defaultSuffix()}" if saving else f"file{SUFFIX}")
            dialog.setOption(QFileDialog.Option.DontConfirmOverwrite)
            name_file(dialog, path) if saving or path.exists() else dialog.reject()
        elif chance() < 0.2:
            dialog.reject()
        else:
            if isinstance(dialog, GenerateDialog):
                dialog.shape.setCurrentIndex(self.random.randrange(dialog.shape.count()))
                number = self.random.choice(
                    [d for name, d in dialog.number_controls.items() if name != "size"]
                )
                number.slider.setValue(self.random.randint(0, number.slider.maximum()))
            elif isinstance(dialog, LessonBrowser):
                dialog.chapters.setCurrentIndex(self.random.randrange(dialog.chapters.count()))
            elif isinstance(dialog, QInputDialog) and not dialog.comboBoxItems():
                dialog.setTextValue(self.random.choice(TYPED))
            dialog.accept()
            if dialog.isVisible():
                dialog.reject()

    # What must hold afterwards.

    def check(self):
        session = self.session
        self.window.playback.pause()
        self.user.settle()
        assert not self.user.faults, self.user.faults[0]
        assert not session.history.in_gesture
        if session.history is not self.history:
            self.history, self.start = session.history, session.document
        report = session.report
        assert not re.search(r"\b(nan|inf)\b", " ".join(words(report)), re.IGNORECASE), words(
            report
        )
        assert not any(entry.text == "–" for entry in session.visible_readouts), (
            session.visible_readouts
        )
        fresh = Engine().report(session.scene, replace(session.draw_context, panels=()))[0]
        if "unconverged" in (report.status, fresh.status):
            return
        assert report.status == fresh.status, (report.message, fresh.message)
        if lopsided(session):
            return
        drawn = {entry.key: entry.value for entry in report.readouts}
        for entry in fresh.readouts:
            if entry.key not in NOT_UNIQUE:
                assert same(drawn[entry.key], entry.value), (
                    entry.key,
                    drawn[entry.key],
                    entry.value,
                )

    def undo_everything(self):
        session, now, steps = self.session, self.session.document, 0
        while session.history.can_undo:
            session.undo()
            steps += 1
        assert session.document.work == self.start.work
        for _ in range(steps):
            session.redo()
        assert session.document.work == now.work
        session.load(session.document)
        self.check()


def lopsided(session):
    """Where sizes differ a millionfold, rounding leaves some digits of a fit undetermined."""
    xy = np.vstack([session.points.xy, session.draw_context.probe])
    distances = np.abs(xy - np.median(xy, axis=0)).max(axis=1)
    return distances.max() > 1e6 * min(np.median(distances), 1.0)


def words(report):
    found = [report.message, *(entry.text for entry in report.readouts)]
    for figure in report.figures.values():
        found += [figure.note, *(getattr(mark, "text", "") for mark in figure.marks)]
        found += [text for mark in figure.marks for text in getattr(mark, "texts", ())]
        grids = [block for line in figure.tables for block in line if not isinstance(block, str)]
        found += [
            cell
            for grid in grids
            for row in grid.cells[grid.header :]
            for cell in row[grid.header :]
        ]
    return [text for text in found if not text.startswith(("'", "nan:", "inf:"))]


def same(drawn, fresh):
    if isinstance(fresh, str):
        return drawn == fresh or bool(
            re.search(r"\d", fresh)
        )  # its numbers have their own readouts
    size = np.abs(np.nan_to_num(fresh, posinf=0)).max(initial=0)
    return np.shape(drawn) == np.shape(fresh) and np.allclose(drawn, fresh, 1e-3, 1e-4 * (1 + size))


def main(actions, seed=0):
    application()
    problems = []
    qInstallMessageHandler(lambda kind, _, text: "plugin does not" in text or problems.append(text))
    sys.excepthook = lambda *error: (sys.__excepthook__(*error), problems.append(error))
    with tempfile.TemporaryDirectory() as name:
        keep_settings_in(Path(name))
        monkey = Monkey(Driver(Path(name) / "autosave"), Path(name), seed)
        for done in range(1, actions + 1):
            monkey.run(1)
            assert not problems, problems
            if done % 2500 == 0 or done == actions:
                family = [psutil.Process(), *psutil.Process().children()]
                print(
                    done,
                    "actions,",
                    [each.memory_info().rss >> 20 for each in family],
                    "MiB",
                    flush=True,
                )
        monkey.watch.stop()
        monkey.user.close()


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
