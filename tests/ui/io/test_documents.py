"""Opening and saving, and the ways in which they could lose work."""

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QTimer, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QApplication, QMessageBox

from explorer.core import limits
from explorer.core.points import Points
from explorer.document.scene import Scene
from explorer.files import scenes
from explorer.files.origin import Origin
from explorer.samples import generate
from explorer.samples.datasets import DATASETS
from explorer.ui.io.new_points import scene_for_points
from explorer.ui.io.recent_files import recent_files
from tests.ui.driver import LEFT, PLAIN, Driver, naming, pressing, wait_for
from tests.ui.io.saving import autosaved, read, save_as

TWO = Points.of([(1, 2), (2, 3)])


Choice = QMessageBox.StandardButton


def test_a_saved_scene_reopens_whole_with_the_same_numbers(user, tmp_path):
    user.load(generate("line", 20), "descent", layers=["fan"], method="sgd", seed=7)
    user.keys("G", "J", ",", "+")
    document, numbers = user.session.document, user.on_show()
    with user.answering(naming(tmp_path / "mine")):
        user.keys("Ctrl+S")
    assert not user.window.isWindowModified()
    user.keys("Ctrl+N")
    assert not len(user.session.points)
    with user.answering(naming(tmp_path / "mine.fitscene")):
        user.keys("Ctrl+O")
    assert user.session.document.work == document.work
    assert (user.session.scene.bounds, user.session.scene.layers) == (
        document.scene.bounds,
        document.scene.layers,
    )
    assert user.on_show() == numbers
    assert recent_files() == [tmp_path / "mine.fitscene"]


def test_saving_never_overwrites_a_file_with_some_other_document(user, tmp_path):
    files = user.window.documents
    files.open("intercept")
    files.save_to(homework := tmp_path / "homework.fitscene")
    saved, title = homework.read_bytes(), user.session.document.lesson.title
    while user.session.document.lesson.title == title:
        user.keys("PgDown")
    with user.answering(lambda dialog: dialog.reject()):
        user.keys("Ctrl+S")
    (tmp_path / "table.csv").write_text("1,2\n3,5\n")
    with user.answering(lambda dialog: dialog.accept(), lambda dialog: dialog.reject()):
        files.open(tmp_path / "table.csv")
        user.keys("Ctrl+S")
    assert homework.read_bytes() == saved


@pytest.mark.parametrize("leave", ["new", "close", "lesson", "open"])
def test_nothing_discards_edits_without_asking(user, tmp_path, leave):
    (other := tmp_path / "other.fitscene").write_bytes(scenes.encode(user.session.document))
    user.click((1, 1))
    source = {"lesson": "my-line", "open": other}.get(leave)
    with user.answering(pressing(Choice.Cancel)):
        user.window.documents.open(source) if source else user.command(leave)
    assert user.window.isVisible()
    assert len(user.session.points) == 1


def test_a_failed_save_keeps_the_window_and_the_work(user, tmp_path):
    user.click((1, 1))
    user.session.origin = Origin(path=str(tmp_path / "gone" / "scene.fitscene"))
    with user.answering(pressing(Choice.Save)):
        user.command("close")
    assert "No such file" in user.dismiss()
    assert user.window.isVisible()
    assert user.session.unsaved


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (bytes(range(256)), "not a workbook, nor text"),
        (b'{"format": "fit-explorer scene", "version": 99}', "newer"),
        (b'{"format": "fit-explorer scene", "vers', "cut short"),
    ],
)
def test_a_bad_file_is_named_and_the_scene_is_untouched(user, tmp_path, content, cause):
    user.load(TWO)
    (tmp_path / "bad").write_bytes(content)
    user.window.documents.open(tmp_path / "bad")
    assert cause in user.dismiss()
    assert user.session.points == TWO


def test_a_dropped_table_with_lopsided_columns_turns_scaling_on(user, tmp_path):
    (path := tmp_path / "pay.csv").write_text(
        "age,pay,kind\n25,30000,no\n40,90000,yes\n31,52000,no\n"
    )
    user.load(lab="svm")
    dropped = QMimeData()
    dropped.setUrls([QUrl.fromLocalFile(path)])
    with user.answering(lambda dialog: dialog.accept()):
        user.window.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, dropped, LEFT, PLAIN))
        wait_for(lambda: len(user.session.points))
    user.settle()
    assert user.session.points.class_names == ("no", "yes")
    assert user.control("scale").check_box.isChecked()
    assert "Scale" in user.session.notice


def test_a_pasted_table_is_one_undo_away_from_the_old_points(user):
    user.load(TWO)
    QApplication.clipboard().setText("t\tv\n0\t1\n1\t3\n2\t5\n")
    with user.answering(lambda dialog: dialog.accept()):
        user.keys("Ctrl+V")
    assert user.on_show()["fitted"] == "1 + 2x"
    user.keys("Ctrl+Z")
    assert user.session.points == TWO


def test_two_coordinates_and_a_class_open_in_a_classifier_from_any_lab(user):
    QApplication.clipboard().setText("a,b,y\n0.5,1.5,0\n1.5,2.5,1\n0.1,0.2,0\n2.2,3.1,1\n")
    with user.answering(lambda dialog: dialog.accept()):
        user.keys("Ctrl+V")
    assert (user.session.scene.lab_name, user.value("accuracy")) == ("svm", 1)


def test_leaving_a_lesson_asks_about_its_unsaved_steps(user, tmp_path):
    user.load(TWO)
    user.keys("Ctrl+K", "J", "Ctrl+K")
    leave = user.window.lesson_bar.buttons["close"]
    with user.answering(pressing(Choice.Cancel)):
        user.push(leave)
    assert len(autosaved(user).lesson.steps) == 2
    with user.answering(pressing(Choice.Save), naming(tmp_path / "mine")):
        user.push(leave)
    assert user.session.document.lesson is None
    assert len(read(tmp_path / "mine.fitscene").lesson.steps) == 2


def test_leaving_a_built_in_lesson_asks_nothing(user):
    user.window.documents.open("intercept")
    user.keys("J")
    user.push(user.window.lesson_bar.buttons["close"])
    assert user.session.document.lesson is None


@pytest.mark.parametrize("key", ["PgDown", "PgUp"])
def test_paging_never_leaves_a_changed_lesson_until_it_is_saved(user, tmp_path, key):
    user.window.documents.open("intercept")
    user.keys("Ctrl+K")
    lesson = user.session.document.lesson
    user.keys(*[key] * 12)
    assert autosaved(user).lesson == lesson
    assert "Save it" in user.session.notice
    save_as(user, tmp_path / "mine")
    user.keys(key)
    assert user.session.document.lesson.title != lesson.title


@pytest.mark.parametrize(
    ("answer", "counts"), [("Keep both", [3, 4]), ("Replace", [4]), ("Cancel", [3])]
)
def test_a_save_notices_another_windows_save(user, tmp_path, answer, counts):
    user.load(TWO)
    save_as(user, path := tmp_path / "both.fitscene")
    other = Driver(tmp_path / "autosave")
    other.window.documents.open(path)
    other.click((1.5, 2.8))
    other.keys("Ctrl+S")
    user.click((1.2, 2.8))
    user.click((1.8, 2.2))
    with user.answering(pressing(answer)):
        user.keys("Ctrl+S")
    files = [path, tmp_path / "both (2).fitscene"]
    assert [len(read(file).scene.points) for file in files if file.exists()] == counts
    assert user.session.unsaved == (answer == "Cancel")


def test_the_most_points_with_three_different_ghosts_can_be_saved(user, tmp_path):
    user.load(generate("line", limits.POINTS), panels=())
    user.keys("G", "J", "G", "J", "G", "J", "Ctrl+K", "J")
    assert user.session.document.points_held == limits.DOCUMENT_POINTS
    user.keys("Ctrl+K")
    document = user.session.document
    user.keys("J")
    assert "1,000,000" in user.session.notice
    assert user.session.document == document
    save_as(user, path := tmp_path / "large.fitscene")
    steps = [step.scene.work for step in read(path).lesson.steps]
    assert steps == [step.scene.work for step in document.lesson.steps]


def test_a_name_with_a_dot_gets_its_suffix_and_asks_before_replacing(user, tmp_path):
    user.load(TWO)
    save_as(user, tmp_path / "Lecture 3.2")
    user.keys("Ctrl+N")
    with user.answering(naming(tmp_path / "Lecture 3.2"), pressing("Cancel")):
        user.keys("Ctrl+Shift+S")
    assert read(tmp_path / "Lecture 3.2.fitscene").scene.points == TWO


def test_a_table_opened_after_a_lesson_starts_from_the_defaults(user, tmp_path):
    (path := tmp_path / "mine.csv").write_text("x,y\n0,1\n1,3\n2,5\n")
    user.window.documents.open("my-line")
    with user.answering(lambda dialog: dialog.accept()):
        user.window.documents.open(path)
    user.settle()
    assert user.on_show()["fitted"] == "1 + 2x"
    assert "mine" not in user.session.draw_context


def test_test_points_do_not_decide_on_scaling():
    points = Points.of([(0, 0), (1, 1), (1e4, 0)], [0, 1, 0], test=[False, False, True])
    assert not scene_for_points(Scene(), points, "class")[0].lab.scale


def test_json_that_is_no_scene_opens_as_a_table(user, tmp_path):
    (path := tmp_path / "t.json").write_text('{"t": [0, 1, 2], "v": [1, 3, 5]}')
    dropped = QMimeData()
    dropped.setUrls([QUrl.fromLocalFile(path)])
    with user.answering(lambda dialog: dialog.accept()):
        user.window.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, dropped, LEFT, PLAIN))
        wait_for(lambda: len(user.session.points))
    user.settle()
    assert user.on_show()["fitted"] == "1 + 2x"


def test_the_window_keeps_running_while_a_large_scene_is_saved(user, tmp_path):
    user.load(generate("line", 60_000))
    path = tmp_path / "large.fitscene"
    existed = []
    QTimer.singleShot(0, lambda: existed.append(path.exists()))
    assert user.window.documents.save_to(path)
    assert existed == [False]
    assert read(path).scene.points == user.session.points
    assert user.session.origin.path == str(path)


def test_the_credit_for_real_data_is_a_sentence_of_its_own(user):
    user.load(TWO)
    user.window.documents.load_dataset(DATASETS["anscombe-1"])
    assert user.session.notice.startswith("Data: F. J. Anscombe, 1973. Undo brings")
