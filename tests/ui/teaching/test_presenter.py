import pytest
from PySide6.QtCore import Qt

from explorer.core import formatting
from explorer.core.points import Points
from explorer.lessons import CHAPTERS, course
from explorer.ui.plots.plot import Plot

TWO = Points.of([(1, 2), (2, 3)])


@pytest.mark.parametrize("chapter", CHAPTERS)
def test_a_clicker_gives_every_step_of_a_chapter_on_a_projector(user, open_lesson, chapter):
    entries = [entry for entry in course().values() if entry.chapter == chapter]
    wanted = [(e.title, at) for e in entries for at in range(len(e.load().lesson.steps))]
    window, session, seen = user.window, user.session, []
    open_lesson(entries[0].name)
    session.set_theme(large=True)
    window.menuBar().hide()
    user.settle()
    while (place := (session.document.lesson.title, session.document.step_index)) in wanted:
        seen += [place] * (place not in seen)
        assert session.report.status != "error", place
        words = window.lesson_bar.words
        assert formatting.NO_NUMBER not in words.text.split(), place
        assert not any(each.overflow for each in (words.caption, words.question, words.answer))
        assert list(user.on_show()) == list(session.step.readouts), place
        if not session.report.run_labels:  # compared runs make a table, with a row for each number
            assert len({cell.top() for cell in window.readout_strip.cells}) <= 1, place
        assert (window.width(), window.height()) == (1280, 720), place
        assert window.sidebar.isHidden(), place
        assert window.plot_area.height() >= window.height() / 2, place
        assert "Solved" not in window.lesson_bar.challenge_label.text(), place
        assert isinstance(window.focusWidget(), Plot), place
        user.keys("PgDown")
        if session.notice:
            break
    assert seen == wanted
    assert not session.unsaved


def test_presenting_blanks_and_leaves_without_losing_anything(user):
    user.load(TWO, "descent")
    document, presenter = user.session.document, user.window.presenter
    user.keys("F5")
    assert not user.window.menuBar().isVisible()
    assert (user.session.theme.text_size, user.session.theme.key_number_size) == (20, 28)
    user.control("step").number_control.edit.setFocus()
    user.keys("B")
    assert user.window.grab().toImage().pixelColor(300, 300) == Qt.GlobalColor.black
    user.keys("PgDown")
    assert not presenter.blank_screen.isVisible()
    user.canvas.setFocus()
    user.keys("O")
    assert presenter.spotlight.isVisible()
    user.keys("Esc")
    assert user.window.menuBar().isVisible()
    assert not user.window.isFullScreen()
    assert not presenter.spotlight.isVisible()
    assert user.session.document == document
