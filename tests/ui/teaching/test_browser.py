from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from explorer.lessons import course
from tests.ui.driver import wait_for


def test_the_browser_pictures_every_lesson_and_starts_one(user):
    def choose(browser):
        wait_for(lambda: len(browser.thumbnails.pending) < len(course()) - 3)
        assert sum(tiles.count() for tiles in browser.lesson_lists) == len(course())
        browser.chapter_tabs.setCurrentIndex(2)
        QTest.keyClick(browser.lesson_lists[2], Qt.Key.Key_Right)
        QTest.keyClick(browser.lesson_lists[2], Qt.Key.Key_Return)

    with user.answering(choose):
        user.keys("Ctrl+L")
    assert user.session.document.lesson.title == course()["steps"].title
