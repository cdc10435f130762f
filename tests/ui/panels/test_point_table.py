from PySide6.QtTest import QTest

from explorer.core.points import Points
from explorer.files import scenes
from tests.ui.driver import type_into

TWO = Points.of([(1, 2), (2, 3)])


def test_the_table_edits_adds_and_shares_the_selection(user):
    user.load(TWO)
    user.keys("Ctrl+T")
    table = user.window.table_dock.widget()
    for row, column, text in ((1, 1, "4.5"), (2, 0, "3"), (2, 2, "cats"), (0, 0, "oops")):
        table.setCurrentIndex(cell := table.model().index(row, column))
        table.edit(cell)
        type_into(table.indexWidget(cell), text)
        user.settle()
    points = user.session.points
    assert points.xy.tolist() == [[1, 2], [2, 4.5], [3, 0]]
    assert points.class_names[points.classes[2]] == "cats"
    assert "oops" in user.session.notice
    assert user.session.selection.tolist() == [0]
    user.session.select([1, 2])
    assert [index.row() for index in table.selectionModel().selectedRows()] == [1, 2]


def test_keys_typed_in_the_table_are_not_shortcuts_and_saving_enters_them(user, tmp_path):
    user.load(TWO)
    user.window.documents.save_to(path := tmp_path / "two.fitscene")
    user.keys("Ctrl+T")
    table = user.window.table_dock.widget()
    table.setFocus()
    table.setCurrentIndex(table.model().index(0, 0))
    for letter in "-2.5":
        QTest.keyClick(user.window.focusWidget(), letter)
    user.keys("Ctrl+S")
    assert scenes.decode(path.read_bytes()).scene.points == TWO.changed((0, 0), xy=-2.5)
