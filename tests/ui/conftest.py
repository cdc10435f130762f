import pytest
from PySide6.QtWidgets import QApplication

from explorer.ui.app import application, keep_settings_in
from explorer.ui.window import Window
from tests.ui.driver import Driver


@pytest.fixture(scope="session")
def qapp():
    return application()


@pytest.fixture
def user(qtbot, tmp_path):
    keep_settings_in(tmp_path / "settings")
    driver = Driver(tmp_path / "autosave")
    yield driver
    for other in [window for window in Window.open_windows if window is not driver.window]:
        other.session.mark_saved()
        other.close()
    driver.close()
    assert not [w for w in QApplication.topLevelWidgets() if isinstance(w, Window)], (
        "a leaked window"
    )
