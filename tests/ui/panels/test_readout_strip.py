import pytest
from PySide6.QtCore import QEvent
from PySide6.QtGui import QHelpEvent, QTextDocumentFragment
from PySide6.QtWidgets import QApplication, QToolTip

from explorer.core.points import Points
from explorer.samples import generate


def tooltip_of(strip, readout):
    position = strip.cells[strip.readouts.index(readout)].center().toPoint()
    event = QHelpEvent(QEvent.Type.ToolTip, position, strip.mapToGlobal(position))
    QApplication.sendEvent(strip, event)
    return QTextDocumentFragment.fromHtml(QToolTip.text()).toPlainText()


def test_a_tooltip_gives_the_meaning_and_the_key_only_while_a_lesson_is_written(user):
    user.load(generate("line", 9))
    strip = user.window.readout_strip
    readout = next(readout for readout in strip.readouts if readout.help)
    assert tooltip_of(strip, readout) == readout.help
    user.command("editor")
    assert tooltip_of(strip, readout).startswith(readout.help)
    assert f"{{{readout.key}}}" in tooltip_of(strip, readout)
    QToolTip.hideText()


@pytest.mark.parametrize("lab", ["regression", "logistic"])
def test_testing_an_input_adds_only_numbers_about_that_input(user, lab):
    points = Points.of([(0, 1), (1, 0), (2, 4), (3, 3)], [0, 0, 1, 1])
    user.load(points, lab)
    before = set(user.on_show())
    user.load(points, lab, layers=["probe"])
    added = set(user.on_show()) - before
    assert "probe" in added and added <= {"probe", "probe_class", "probability"}
