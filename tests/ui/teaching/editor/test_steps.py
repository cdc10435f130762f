from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QMimeData, QPointF, Qt
from PySide6.QtGui import QDropEvent
from PySide6.QtTest import QTest

from explorer.document.document import Document
from explorer.document.lesson import Lesson, Step
from explorer.document.scene import Scene
from explorer.files import scenes
from explorer.lessons import course
from tests.ui.driver import LEFT, PLAIN, naming


def with_captions(author, captions):
    steps = tuple(Step(author.step.scene, caption) for caption in captions)
    author.session.load(Document(steps[0].scene, Lesson("T", steps)))
    author.editor.step_list.setFocus()
    author.user.settle()


def tick(library, item):
    library.tree.setCurrentItem(item)
    QTest.keyClick(library.tree, Qt.Key.Key_Space)


def test_steps_are_copied_moved_and_deleted_from_the_keyboard_and_it_can_be_undone(author):
    user = author.user
    with_captions(author, "abcd")
    orders = ["abcd"]
    for keys, order in [
        (["Down", "Alt+Down"], "acbd"),
        (["Shift+Down", "Alt+Up"], "abdc"),
        (["Ctrl+D"], "abdbdc"),
        (["Home", "Alt+Up", "Del"], "bdbdc"),
    ]:
        user.keys(*keys)
        assert "".join(author.captions) == order
        assert author.editor.step_list.currentRow() == author.session.document.step_index
        orders.append(order)
    undone = []
    while author.session.history.can_undo:
        undone.append("".join(author.captions))
        user.keys("Ctrl+Z")
    assert list(dict.fromkeys(undone)) == orders[::-1]


def test_a_step_is_dropped_between_two_others(author):
    with_captions(author, "abc")
    steps = author.editor.step_list
    position = QPointF(steps.visualItemRect(steps.item(2)).topLeft())
    data = QMimeData()
    steps.dropEvent(QDropEvent(position, Qt.DropAction.MoveAction, data, LEFT, PLAIN))
    assert (author.captions, author.step.caption) == (["b", "a", "c"], "a")


def test_changes_that_are_not_stored_wait_at_their_step(author):
    user = author.user
    editor = author.editor
    with_captions(author, "ab")
    written = user.session.points
    user.command("jitter")
    changed = user.session.points
    assert editor.unstored_bar.isVisible()
    user.keys("Alt+Down", "Up")
    assert (user.session.points, author.step.caption) == (written, "b")
    assert "not stored" in user.session.notice
    assert "(changed)" in editor.step_list.item(1).text()
    user.keys("Down")
    assert user.session.points == changed
    user.push(editor.discard_button)
    assert user.session.points == written
    user.command("undo")
    user.push(editor.capture_button)
    steps = author.saved().steps
    assert [step.scene.points for step in steps] == [written, written, changed]
    assert not user.session.document.all_attempts()


def test_a_lecture_is_assembled_from_the_course_and_a_file(author, tmp_path):
    user = author.user
    own = Lesson("Own", (Step(Scene(lab_name="svm"), "From a file"),))
    scenes.save(tmp_path / "own.fitscene", Document(own.steps[0].scene, own))
    first, *_, last = (entry.load().lesson for entry in course().values())

    def choose(library):
        tick(library, library.lesson_items[0])
        library.lesson_items[-1].setExpanded(True)
        tick(library, library.lesson_items[-1].child(1))
        with user.answering(naming(tmp_path / "own.fitscene")):
            library.file_button.click()
        library.add_button.click()

    with user.answering(choose):
        user.push(author.editor.library_button)
    with user.answering(naming(tmp_path / "lecture")):
        user.keys("Ctrl+S")
    user.keys("Ctrl+N")
    user.window.documents.open(tmp_path / "lecture.fitscene")
    document = user.session.document
    expected = [*first.steps, last.steps[1], *own.steps]
    assert document.step_index == 0
    for step, source in zip(document.lesson.steps[1:], expected, strict=True):
        assert [scene.work for scene in step.scenes] == [scene.work for scene in source.scenes]
        assert replace(step, scene=source.scene, reveal=source.reveal) == source


def test_a_file_that_is_no_lesson_adds_nothing(author, tmp_path):
    user = author.user
    (tmp_path / "table.json").write_text("[[1, 2]]")

    def choose(library):
        with user.answering(naming(tmp_path / "table.json")):
            library.file_button.click()
        assert "not a lesson" in user.dismiss()
        assert not library.add_button.isEnabled()
        library.reject()

    with user.answering(choose):
        user.push(author.editor.library_button)


def test_a_lesson_stays_within_the_files_limit(author):
    user = author.user
    with_captions(author, "a" * scenes.MAX_STEPS)
    user.keys("Ctrl+D", "Ctrl+K")
    assert len(author.captions) == scenes.MAX_STEPS
    assert "at most 200 steps" in user.session.notice

    def choose(library):
        tick(library, library.lesson_items[0])
        assert not library.add_button.isEnabled()
        library.reject()

    with user.answering(choose):
        user.push(author.editor.library_button)


def test_a_title_from_the_course_is_pointed_out(author):
    assert not author.editor.title_note.isVisible()
    author.editor.title_field.edit.selectAll()
    author.editor.title_field.edit.insert(next(iter(course().values())).title)
    assert author.editor.title_note.isVisible()


def test_a_students_copy_cannot_be_edited(author):
    document = author.session.document
    author.session.load(replace(document, lesson=replace(document.lesson, handed_out=True)))
    author.user.command("capture")
    assert len(author.captions) == 1
    assert not author.form.isVisible()
    assert not author.editor.capture_button.isVisible()


def test_a_made_lesson_opens_at_its_start_and_is_not_wiped_by_leaving_it(author, tmp_path):
    user = author.user
    written = user.session.points
    user.command("jitter")
    user.keys("Ctrl+K")
    user.window.documents.save_to(path := tmp_path / "mine.fitscene")
    saved = path.read_bytes()
    user.window.documents.open(path)
    assert (user.session.document.step_index, user.session.points) == (0, written)
    user.command("leave")
    with user.answering(lambda dialog: dialog.reject()):
        user.keys("Ctrl+S")
    assert path.read_bytes() == saved


def test_a_chapter_is_added_with_one_tick(author):
    entries = list(course().values())
    chapter = [entry for entry in entries if entry.chapter == entries[0].chapter]

    def choose(library):
        tick(library, library.tree.topLevelItem(0))
        library.add_button.click()

    with author.user.answering(choose):
        author.user.push(author.editor.library_button)
    steps = [step for entry in chapter for step in entry.load().lesson.steps]
    assert author.captions[1:] == [step.caption for step in steps]


def test_a_table_that_is_opened_in_the_editor_gives_points_to_the_lesson(author, tmp_path):
    user, session = author.user, author.session
    path = tmp_path / "cooling.csv"
    path.write_text("time,heat\n0,85.5\n10,60\n20,47\n")
    with user.answering(lambda preview: preview.accept()):
        user.window.documents.open(path)
    user.keys("Ctrl+K")
    assert [len(step.scene.points) for step in session.document.lesson.steps] == [2, 3]
    assert session.scene.lab.intercept  # as for any opened table, not as in the step before


def load_lesson(author, title, step):
    author.session.load(Document(step.scene, lesson=Lesson(title, (step,))))
    author.settle()


def test_the_sidebar_has_the_labs_settings_beside_a_step_that_offers_none(author):
    load_lesson(author, "Bare", Step(author.session.scene, controls=()))
    form = author.user.window.sidebar.form
    assert form.controls["step"].isVisible() and form.layer_boxes["best"].isVisible()
    assert not form.more_button.isVisible()


def test_the_list_of_steps_shows_no_keys(author):
    load_lesson(author, "Keys", Step(author.session.scene, caption="All {n} points cost $x^{2}$."))
    assert author.editor.step_list.item(0).text() == "1. All … points cost x^2."


def test_a_new_lesson_is_saved_under_its_title(author):
    load_lesson(author, "Week 3: over/underfitting", Step(author.session.scene))
    proposed = []

    def cancel(dialog):
        proposed.extend(dialog.selectedFiles())
        dialog.reject()

    with author.user.answering(cancel):
        author.user.keys("Ctrl+S")
    assert Path(proposed[0]).name == "Week 3 over underfitting.fitscene"
