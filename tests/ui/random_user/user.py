"""The loop: one random action, a wait for the worker, and the checks."""

import random

from PySide6.QtTest import QTest

from explorer.ui.window import Window
from tests.ui.random_user.actions import Actions
from tests.ui.random_user.checks import Checks
from tests.ui.random_user.dialogs import DialogAnswerer
from tests.ui.random_user.lesson_actions import LessonActions
from tests.ui.random_user.lesson_checks import LessonChecks

_ACTIONS_PER_UNDO_CHECK = 150  # fewer than undo remembers
_MAX_POINTS_FOR_FULL_MAP = 30  # beyond this, the C × σ² map takes seconds to fill
_MAP_HEAD_START_MS = 100
_VALIDATING_VIEWS = {"map", "validation", "learning", "which"}


class RandomUser:
    """It answers the window's dialogs for as long as its `with` block lasts."""

    def __init__(self, driver, folder, seed, *, in_lessons=False):
        self.driver = driver
        self.actions_done = 0
        self.checks = Checks(driver)
        self.lesson_checks = LessonChecks(driver)
        if in_lessons:
            self.actions = LessonActions(driver, random.Random(seed), folder, self.lesson_checks)
        else:
            self.actions = Actions(driver, random.Random(seed))
        self._dialogs = DialogAnswerer(folder, random.Random(f"dialogs {seed}"))

    def __enter__(self):
        self._dialogs.timer.start()
        return self

    def __exit__(self, *error):
        self._dialogs.timer.stop()

    def act_and_check(self):
        self.actions_done += 1
        self.actions.do_one()
        self._settle()
        self.actions.choose_from_open_menu()
        self.driver.window.playback.pause()
        self._settle()
        self._close_other_windows()
        self.checks.check_window()
        self.lesson_checks.check_window(self.checks.reopened)
        if self.actions_done % _ACTIONS_PER_UNDO_CHECK == 0:
            self.checks.check_undo_and_redo()

    def _close_other_windows(self):
        """Such as one with a student's work, or with work that a lecturer has set aside."""
        for window in list(Window.open_windows):
            if window is not self.driver.window:
                window.session.mark_saved()
                window.close()

    def _settle(self):
        """Cross-validation of many points is closed while it is still filling."""
        session = self.driver.session
        is_validating = not _VALIDATING_VIEWS.isdisjoint(session.scene.panels)
        if is_validating and len(session.points) > _MAX_POINTS_FOR_FULL_MAP:
            QTest.qWait(_MAP_HEAD_START_MS)
            session.set_view(session.scene.with_panels(*session.scene.lab.default_panels))
        self.driver.settle()
