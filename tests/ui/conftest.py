import pytest
from PySide6.QtWidgets import QApplication

from explorer.ui.window import Window
from tests.ui.dialog_guard import DialogGuard
from tests.ui.driver import Driver


@pytest.fixture(autouse=True)
def dialog_guard(qapp):
    guard = DialogGuard()
    yield guard
    guard.stop()
    assert not guard.unanswered, f"Nothing answered these dialogs: {guard.unanswered}"


@pytest.fixture
def user(qtbot, tmp_path):
    driver = Driver(tmp_path / "autosave")
    yield driver
    for window in list(Window.open_windows):
        if window is not driver.window:
            window.session.mark_saved()
            window.close()
    driver.close()
    leaked = [widget for widget in QApplication.topLevelWidgets() if isinstance(widget, Window)]
    assert not leaked
