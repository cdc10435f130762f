from PySide6.QtWidgets import QMessageBox


def test_a_dialog_that_nothing_answers_is_closed_and_reported(dialog_guard):
    dialog_guard.timer.start(5)
    QMessageBox.question(None, "Unexpected", "Is anyone there?")
    assert dialog_guard.unanswered.pop().startswith("QMessageBox")
