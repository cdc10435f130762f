"""`fit-explorer --self-test`: use the real window through mouse and key events, and report."""

import sys
import tempfile
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QApplication,
)

from explorer.ui.selftest.checks import all_checks
from explorer.ui.selftest.driver import CheckFailed, Driver
from explorer.ui.window import Window


def run(window: Window) -> int:
    """Print a line for each check, and return the exit status. The first failure ends the run."""
    QApplication.setAttribute(Qt.ApplicationAttribute.AA_DontUseNativeDialogs)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        driver = Driver(window)
        original_hook = sys.excepthook
        sys.excepthook = driver.record_exception
        try:
            for check in all_checks(Path(folder)):
                print(f"ok  {check(driver)}", flush=True)
        except CheckFailed as failure:
            print(f"FAILED: {failure}", flush=True)
            return 1
        finally:
            driver.stop()
            sys.excepthook = original_hook
    return 0
