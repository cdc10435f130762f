import io

import openpyxl
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QComboBox, QDialog, QLabel

from explorer.core import limits
from explorer.core.errors import InputError
from explorer.ui.dialogs.import_table import ImportDialog
from tests.files.tables.formats.reading import XY, mat, zipped

PETS = "id,kind,height,weight,age\n1,cat,20,4,1.5\n2,dog,50,NA,2.5\n3,dog,60,30,7\n"


@pytest.fixture
def show(qtbot):
    def show(data, label_as="auto"):
        dialog = ImportDialog(data.encode() if isinstance(data, str) else data, "t.csv", label_as)
        qtbot.addWidget(dialog)
        dialog.show()
        return dialog

    return show


@pytest.fixture
def click(qtbot):
    return lambda button: qtbot.mouseClick(
        button, Qt.MouseButton.LeftButton, pos=QPoint(8, button.height() // 2)
    )


@pytest.fixture
def pick(qtbot):
    def pick(box, text):
        steps = box.findText(text) - box.currentIndex()
        for _ in range(abs(steps)):
            qtbot.keyClick(box, Qt.Key.Key_Down if steps > 0 else Qt.Key.Key_Up)
        assert box.currentText() == text

    return pick


def test_the_guesses_are_shown_and_accepted(show, click):
    dialog = show(PETS, "class")
    assert dialog.summary.text() == "2 points in 2 classes. 1 row left out."
    assert dialog.left_out_list.model().index(0).data() == 'Line 3: "weight" is missing'
    assert [dialog.preview.item(row, 2).font().strikeOut() for row in range(2)] == [False, True]
    click(dialog.ok_button)
    assert dialog.result() == QDialog.DialogCode.Accepted
    assert dialog.imported.points.xy.tolist() == [[20, 4], [60, 30]]
    assert dialog.imported.points.class_names == ("cat", "dog")


def test_other_columns_and_no_label(show, pick):
    dialog = show(PETS, "class")
    pick(dialog.chooser.y_box, "age")
    pick(dialog.chooser.label_box, "None")
    assert dialog.imported.points.xy.tolist() == [[20, 1.5], [50, 2.5], [60, 7]]
    assert dialog.imported.label_kind is None
    assert not dialog.left_out_list.isVisible()
    pick(dialog.chooser.x_box, "kind")
    assert not dialog.ok_button.isEnabled()
    assert "text, not numbers" in dialog.summary.text()


def test_a_table_without_classes_opens_for_a_classifier(show):
    assert show("a,b\n1,2\n3,4\n", "class").imported.label_kind is None


def test_each_doubt_is_asked_before_ok_is_allowed(show, click):
    dialog = show("day;b\n02/07/2024;1,234\n")
    assert not dialog.ok_button.isEnabled()
    assert '"02/07/2024" on line 2' in dialog.question.label.text()
    click(dialog.question.answers.button(0))
    assert not dialog.ok_button.isEnabled()
    assert '"1,234"' in dialog.question.label.text()
    assert dialog.question.answers.checkedId() == -1
    click(dialog.question.answers.button(1))
    assert dialog.imported.points.xy.tolist() == [[2024.5, 1.234]]
    click(dialog.question.answers.button(0))
    assert dialog.ok_button.isEnabled()
    assert dialog.imported.points.xy.tolist() == [[2024.5, 1234]]


def test_choosing_a_sheet(show, pick):
    book = openpyxl.Workbook()
    book.create_sheet("Empty")
    for sheet, rows in ((book.active, [[1, 2], [3, 4]]), (book.create_sheet("Last"), [[5, 6]])):
        for row in rows:
            sheet.append(row)
    book.save(data := io.BytesIO())
    dialog = show(data.getvalue())
    pick(dialog.chooser.sheet_box, "Empty")
    assert not dialog.ok_button.isEnabled()
    pick(dialog.chooser.sheet_box, "Last")
    assert dialog.imported.points.xy.tolist() == [[5, 6]]


def test_options_are_folded_away_and_keep_the_chosen_columns(show, click, pick):
    dialog = show(PETS)
    pick(dialog.chooser.y_box, "age")
    assert not dialog.options.boxes["decimal"].isVisible()
    click(dialog.options.more_button)
    assert dialog.options.boxes["decimal"].isVisible()
    pick(dialog.options.boxes["decimal"], "Point, as in 0.5")
    assert dialog.imported.points.y_name == "age"


def test_a_file_that_needs_an_option_opens_with_them_unfolded(show, pick):
    dialog = show("、高さ,重さ\n1,2\n".encode("cp932"))
    assert not dialog.ok_button.isEnabled()
    assert dialog.options.boxes["encoding"].isVisible()
    assert "--" not in dialog.summary.text()
    pick(dialog.options.boxes["encoding"], "Japanese")
    assert dialog.imported.points.y_name == "重さ"


@pytest.mark.parametrize("data", [b"", bytes(range(9)) * 9, b"a,b\nc,d\n", b"1\n2\n", b"PK\3\4"])
def test_a_hopeless_file_is_refused_at_once(qapp, data):
    with pytest.raises(InputError):
        ImportDialog(data, "t.csv", "auto")


def test_a_long_table_is_offered_as_a_sample(show, click, monkeypatch):
    monkeypatch.setattr(limits, "POINTS", 10)
    assert not show(PETS).sample_box.isVisible()
    dialog = show("a,b\n" + "1,2\n" * 12)
    assert not dialog.ok_button.isEnabled()
    click(dialog.sample_box)
    assert dialog.ok_button.isEnabled()
    assert len(dialog.imported.points) == 10


def test_text_stays_plain_and_the_dialog_fits_a_small_screen(show, click):
    name = "<b>" + "w" * 300
    dialog = show(f"{name};b;{'c;' * 200}\n1,234;2;{'3;' * 200}\n;2;{'3;' * 200}\n")
    click(dialog.question.answers.button(0))
    click(dialog.options.more_button)
    assert dialog.left_out_list.isVisible()
    size = dialog.size().expandedTo(dialog.minimumSizeHint())
    assert size.width() <= 1280 and size.height() <= 680
    for label in dialog.findChildren(QLabel):
        assert label.buddy() or label.textFormat() == Qt.TextFormat.PlainText
    assert all(box.accessibleName() for box in dialog.findChildren(QComboBox))


def test_a_left_out_row_is_put_back_with_the_mouse_and_left_out_again_by_key(show, qtbot):
    dialog = show("firm,a,b\nShell,1,NA\nBP,2,3\nTotal,4,5\nEni,6,8\n")
    rows = dialog.left_out_list
    assert dialog.summary.text() == "2 points. 2 rows left out. Tick a row to put it back."
    assert rows.model().index(1).data(Qt.ItemDataRole.CheckStateRole) is None
    first = rows.visualRect(rows.model().index(0))
    qtbot.mouseClick(rows.viewport(), Qt.MouseButton.LeftButton, pos=QPoint(9, first.center().y()))
    assert dialog.imported.points.xy.tolist() == [[2, 3], [4, 5], [6, 8]]
    assert dialog.imported.skipped == 1
    assert not dialog.preview.item(2, 0).font().strikeOut()
    qtbot.keyClick(rows, Qt.Key.Key_Home)
    qtbot.keyClick(rows, Qt.Key.Key_Space)
    assert dialog.imported.points.xy.tolist() == [[2, 3], [6, 8]]


def test_a_table_that_may_lie_on_its_side_is_asked_about(show, click):
    dialog = show("Student,A,B,C,D\nhours,1,2,3,4\nscore,52,60,63,71\n")
    assert not dialog.ok_button.isEnabled()
    click(dialog.question.answers.button(1))
    assert dialog.imported.points.xy.tolist() == [[1, 52], [2, 60], [3, 63], [4, 71]]
    click(dialog.question.answers.button(0))
    assert len(dialog.imported.points) == 2


def test_a_typed_gap_counts_after_a_pause_or_at_once_on_ok(show, click, qtbot):
    dialog = show("a,b\n1,2\n3,9999\n5,-1\n7,8\n")
    click(dialog.options.more_button)
    qtbot.keyClicks(dialog.options.gaps_box, "9999")
    qtbot.waitUntil(lambda: dialog.summary.text() == "3 points. 1 row left out.")
    qtbot.keyClicks(dialog.options.gaps_box, ", -1")
    click(dialog.ok_button)
    assert dialog.imported.points.xy.tolist() == [[1, 2], [7, 8]]


def test_a_class_called_na_can_be_kept(show, pick):
    dialog = show("a,b,k\n1,2,NA\n3,4,EU\n5,6,AS\n", "class")
    pick(dialog.options.gaps_box, "Only empty cells")
    assert dialog.summary.text() == "3 points in 3 classes."


def test_a_matlab_file_brings_its_label_and_its_test_points(show):
    dialog = show(mat({"X": XY, "y": [0, 1, 1, 0], "Xval": XY[:3], "yval": [1, 0, 0]}))
    assert dialog.summary.text() == "7 points in 2 classes. 3 of them for testing."


def test_the_files_of_an_archive_are_offered_once_a_question_is_answered(show, click, pick):
    either_way = "Student,A,B,C,D\nhours,1,2,3,4\nscore,2,4.5,-5,8\n"
    dialog = show(zipped({"a.csv": either_way, "b.csv": "p,q\n7,8\n9,1\n"}))
    click(dialog.question.answers.button(0))
    pick(dialog.chooser.sheet_box, "b.csv")
    assert dialog.imported.points.xy.tolist() == [[7, 8], [9, 1]]
