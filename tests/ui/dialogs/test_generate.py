from PySide6.QtTest import QTest

from explorer.samples import generate


def test_generating_previews_and_is_one_step_or_none(user):
    def choose(dialog, keep):
        dialog.shape_box.setCurrentIndex(dialog.shape_box.findData("spirals"))
        for name, text in (("size", "80"), ("test_share", "0.25"), ("seed", "4")):
            dialog.number_controls[name].edit.selectAll()
            QTest.keyClicks(dialog.number_controls[name].edit, text)
            dialog.number_controls[name].edit.editingFinished.emit()
        assert len(user.session.points) == 80
        dialog.accept() if keep else dialog.reject()

    with user.answering(lambda dialog: choose(dialog, False)):
        user.keys("Ctrl+D")
    assert not len(user.session.points)
    with user.answering(lambda dialog: choose(dialog, True)):
        user.keys("Ctrl+D")
    assert user.session.points == generate("spirals", 80, 0.2, 0.25, 4)
    assert user.session.scene.lab_name == "svm"
    user.keys("Ctrl+Z")
    assert not user.session.history.can_undo
