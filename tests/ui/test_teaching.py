import json

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from explorer.cli import main
from explorer.core import formatting
from explorer.core.points import Points
from explorer.lessons import CHAPTERS, course
from explorer.ui.plots.plot import Plot
from tests.ui.driver import name_file, type_into, wait_for

TWO = Points.of([(1, 2), (2, 3)])


def start(user, name):
    user.window.documents.open(name)
    user.settle()


@pytest.mark.parametrize("chapter", CHAPTERS)
def test_a_clicker_gives_every_step_of_a_chapter_on_a_projector(user, chapter):
    entries = [entry for entry in course().values() if entry.chapter == chapter]
    wanted = [(e.title, at) for e in entries for at in range(len(e.load().lesson.steps))]
    window, session, seen = user.window, user.session, []
    start(user, entries[0].name)
    session.set_theme(large=True)
    window.menuBar().hide()
    user.settle()
    while (place := (session.document.lesson.title, session.document.step_index)) in wanted:
        seen += [place] * (place not in seen)
        assert session.report.status != "error", place
        words = window.lesson_bar.words
        assert formatting.NO_NUMBER not in words.text().replace(f" {formatting.NO_NUMBER} ", ""), (
            place
        )
        assert words.heightForWidth(words.width()) <= words.height(), place
        assert list(user.on_show()) == list(session.step.readouts), place
        assert len({cell.top() for cell in window.readout_strip.cells}) <= 1, place
        assert window.sidebar.verticalScrollBar().maximum() == 0, place
        assert window.sidebar.form.width() <= window.sidebar.viewport().width(), place
        assert (window.width(), window.height()) == (1280, 720), place
        assert window.plot_area.width() >= 2 / 3 * window.width()
        assert window.plot_area.height() >= 440, place
        assert "Solved" not in window.lesson_bar.verdict.text(), place
        assert isinstance(window.focusWidget(), Plot), place
        user.keys("PgDown")
        if session.notice:
            break
    assert seen == wanted
    assert not session.unsaved


def test_captions_follow_a_drag_and_one_key_resets(user):
    start(user, "intercept")
    before, points = user.window.lesson_bar.words.text(), user.session.points
    user.drag(points.xy[1], points.xy[1] - [0, 1])
    assert user.window.lesson_bar.words.text() != before
    user.keys("R")
    assert user.window.lesson_bar.words.text() == before


def test_page_keys_work_whatever_has_focus_and_go_back_too(user):
    start(user, "step-size")
    first = user.session.document
    number = user.control("step").number
    for widget in (
        number.edit,
        number.slider,
        user.window.playback.slider,
        user.window.top_bar.tabs,
    ):
        widget.setFocus()
        user.keys("PgDown")
        assert user.session.document != first or user.session.revealed
        user.keys("PgUp")
        assert (user.session.document.work, user.session.revealed) == (first.work, False)


def test_edits_survive_clicking_into_the_next_lesson(user):
    start(user, "intercept")
    title = user.session.document.lesson.title
    user.keys("J")
    edited = user.session.points
    while user.session.document.lesson.title == title:
        user.keys("PgDown")
    assert user.session.unsaved
    while user.session.points != edited:
        user.keys("Ctrl+Z")
    assert user.session.document.lesson.title == title


def test_presenting_blanks_and_leaves_without_losing_anything(user):
    user.load(TWO, "descent")
    document, presenter = user.session.document, user.window.presenter
    user.keys("F5")
    assert not user.window.menuBar().isVisible()
    assert (user.session.theme.text, user.session.theme.key_number) == (20, 28)
    user.control("step").number.edit.setFocus()
    user.keys("B")
    assert user.window.grab().toImage().pixelColor(300, 300) == Qt.GlobalColor.black
    user.keys("PgDown")
    assert not presenter.blank.isVisible()
    user.canvas.setFocus()
    user.keys("O")
    assert presenter.spotlight.isVisible()
    user.keys("Esc")
    assert user.window.menuBar().isVisible()
    assert not user.window.isFullScreen()
    assert not presenter.spotlight.isVisible()
    assert user.session.document == document


def test_the_browser_pictures_every_lesson_and_starts_one(user):
    def choose(browser):
        wait_for(lambda: len(browser.unpictured) < len(course()) - 3)
        assert sum(tiles.count() for tiles in browser.lists) == len(course())
        browser.chapters.setCurrentIndex(2)
        QTest.keyClick(browser.lists[2], Qt.Key.Key_Right)
        QTest.keyClick(browser.lists[2], Qt.Key.Key_Return)

    with user.answering(choose):
        user.keys("Ctrl+L")
    assert user.session.document.lesson.title == course()["steps"].title


def test_a_teacher_writes_a_lesson_and_a_student_hands_it_in(user, tmp_path, capsys):
    user.load(TWO, "descent", intercept=False, loss="sum")
    user.keys("Ctrl+Shift+L")
    editor = user.window.editor_dock.widget()
    user.push(editor.buttons["capture"])
    QTest.keyClicks(editor.words["caption"], "<b>Best</b> is {best}.")
    type_into(user.control("step").number.edit, "0.05")
    user.push(editor.buttons["capture"])
    QTest.keyClicks(editor.words["question"], "Limit?")
    QTest.keyClicks(editor.words["answer"], "It is {step_limit}.")
    user.push(editor.buttons["earlier"])
    user.canvas.setFocus()
    with user.answering(lambda dialog: name_file(dialog, tmp_path / "homework")):
        user.keys("Ctrl+S")

    user.keys("Ctrl+N")
    start(user, tmp_path / "homework.fitscene")
    words, actions = user.window.lesson_bar.words, user.window.menus.actions
    assert "0.2" not in words.text()
    assert not user.on_show()
    assert not user.control("step").number.slider.zones
    assert not any(
        actions[name].isEnabled() for name in ("python", "predictions", "iterates", "gif")
    )
    user.keys("PgDown")
    assert "It is 0.2." in words.text()
    assert user.control("step").number.slider.zones
    user.keys("PgDown")
    assert "&lt;b&gt;Best&lt;/b&gt; is 1.6." in words.text()

    type_into(user.control("steps").number.edit, "500")
    user.canvas.setFocus()
    user.keys("Ctrl+S")
    assert main(["fit", "descent", str(tmp_path / "homework.fitscene"), "--json"]) == 0
    answer = json.loads(capsys.readouterr().out)
    assert (len(answer["path"]), answer["weights"]) == (501, pytest.approx([1.6]))


def test_a_challenge_is_checked_live(user):
    start(user, "descent-check")
    while not user.session.step.challenge:
        user.keys("PgDown")
    assert "not yet" in user.window.lesson_bar.verdict.text()
    type_into(user.control("step").number.edit, repr(user.value("step_limit") / 2))
    user.settle()
    assert "Solved" in user.window.lesson_bar.verdict.text()


def test_a_step_quotes_no_numbers_from_another_lab(user):
    start(user, "steps")
    user.keys("Ctrl+1")
    assert "Descent lab" in user.window.lesson_bar.words.text()
    assert "sse" in user.on_show()
    user.keys("PgDown")
    assert user.session.scene.lab_name == "descent"


def test_a_made_lesson_opens_at_its_start_and_is_not_wiped_by_leaving_it(user, tmp_path):
    user.load(TWO)
    user.keys("Ctrl+K", "J", "Ctrl+K")
    user.window.documents.save_to(path := tmp_path / "mine.fitscene")
    saved = path.read_bytes()
    start(user, path)
    assert (user.session.document.step_index, user.session.points) == (0, TWO)
    user.command("leave")
    with user.answering(lambda dialog: dialog.reject()):
        user.keys("Ctrl+S")
    assert path.read_bytes() == saved


def test_the_editor_says_what_is_unstored_and_deleting_a_step_can_be_undone(user):
    user.load(TWO)
    user.keys("Ctrl+Shift+L", "Ctrl+K", "J")
    editor = user.window.editor_dock.widget()
    assert editor.unstored.isVisible()
    user.push(editor.buttons["capture"])
    assert not editor.unstored.isVisible()
    user.push(editor.buttons["delete"])
    assert user.session.points == TWO
    user.keys("Ctrl+Z", "J")
    assert len(user.session.document.lesson.steps) == 2
    editor.steps.setCurrentRow(0)
    assert "not stored" in user.session.notice


def test_a_challenge_cannot_be_read_off_a_ghost(user):
    start(user, "regression-check")
    while not user.session.step.challenge:
        user.keys("PgDown")
    user.keys("G")
    assert not user.session.scene.ghosts
