"""Handing out and marking in the window."""

from PySide6.QtTest import QTest

from explorer.files import scenes
from explorer.ui.homework.marks_dialog import MarksDialog
from explorer.ui.window import Window
from tests.assignment import assignment, done_by
from tests.ui.driver import LEFT, naming, pressing, wait_for


def test_handing_out_saves_the_teachers_copy_first_and_never_overwrites_it(user, tmp_path):
    own = tmp_path / "own.fitscene"
    copy = tmp_path / "copy.fitscene"
    user.session.load(assignment().with_response(1.0), saved=False)
    with user.answering(pressing("Save"), naming(own), naming(copy)):
        user.command("hand_out")
    students = scenes.decode(copy.read_bytes())
    assert students.handed_out
    assert not students.all_attempts()

    def name_own_copy(dialog):
        dialog.setOption(dialog.Option.DontConfirmOverwrite)
        naming(own)(dialog)

    with user.answering(name_own_copy):
        user.command("hand_out")
    assert "your own copy" in user.dismiss()
    assert b"SECRET" in own.read_bytes()


def test_marks_fill_in_open_the_work_and_are_saved(user, tmp_path):
    folder = tmp_path / "returned"
    folder.mkdir()
    scenes.save(folder / "a.fitscene", done_by("<b>Ada</b>", line=(2.0, 0.5)))
    (folder / "b.fitscene").write_text("{")
    (folder / "c.fitscene").write_bytes((folder / "a.fitscene").read_bytes())
    user.session.load(assignment())
    with user.answering(naming(folder)):
        user.command("mark")
    dialog = user.window.findChild(MarksDialog)
    wait_for(dialog.save_button.isEnabled)
    model = dialog.model
    first, second = (
        [model.index(row, column).data() for column in range(model.columnCount())] for row in (0, 1)
    )
    assert first[1:6] == ["<b>Ada</b>", "3 / 4", "✓ 1", "✓ tilts up", "✗ not solved"]
    assert "not a Fit Explorer scene" in second[-1]
    assert model.rows[2].message == "Duplicate of a.fitscene."

    cell = dialog.table.visualRect(model.index(0, 5)).center()
    QTest.mouseClick(dialog.table.viewport(), LEFT, pos=cell)
    user.push(dialog.open_button)
    work = Window.open_windows[-1].session
    assert (work.document.step_index, work.scene.lab.start) == (2, (2.0, 0.5))
    assert not work.origin.path
    assert not user.session.document.handed_out

    with user.answering(naming(tmp_path / "marks.csv")):
        user.push(dialog.save_button)
    assert "Signs cancel." in (tmp_path / "marks.csv").read_text("utf-8")
    dialog.close()
