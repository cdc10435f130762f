from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from explorer.lessons import CHAPTERS, course
from explorer.ui.homework.progress import Progress, progress_of, record_progress
from tests.ui.driver import LEFT, pressing, wait_for


def chapter(number):
    return [entry for entry in course().values() if entry.chapter == CHAPTERS[number - 1]]


def browse(user, *replies):
    with user.answering(*replies):
        user.keys("Ctrl+L")


def opens_at(user):
    found = []

    def look(browser):
        found.append(browser.chosen_lesson)
        browser.reject()

    browse(user, look)
    return found[0]


def test_it_pictures_the_lessons_of_a_chapter_and_starts_one(user):
    def choose(browser):
        QTest.keyClick(browser.focusWidget(), "2")
        assert browser.entries == chapter(2)
        wait_for(lambda: browser.thumbnails.idle)
        assert all(tile.image for tile in browser.tile_list.tiles)
        QTest.keyClick(browser.focusWidget(), Qt.Key.Key_Right)
        QTest.keyClick(browser.focusWidget(), Qt.Key.Key_Return)

    browse(user, choose)
    assert user.session.document.lesson.title == chapter(2)[1].title


def test_it_opens_at_the_lesson_on_show_or_the_last_that_was(user, open_lesson):
    here, following = chapter(4)[2:4]
    assert opens_at(user) == chapter(1)[0]
    open_lesson(here.name)
    assert opens_at(user) == here
    user.keys("Ctrl+N")
    assert opens_at(user) == here
    record_progress(here.name, Progress(1, 0, frozenset({0})))
    assert opens_at(user) == following


def test_typing_searches_every_chapter(user):
    wanted = chapter(5)[1]

    def search(browser):
        for letter in "zzz":
            QTest.keyClick(browser.focusWidget(), letter)
        QTest.keyClick(browser.focusWidget(), Qt.Key.Key_Return)
        assert browser.isVisible()
        assert not browser.entries
        browser.search_box.selectAll()
        QTest.keyClicks(browser.focusWidget(), f"{wanted.name.upper()} {wanted.chapter}")
        QTest.keyClick(browser.focusWidget(), Qt.Key.Key_Return)

    browse(user, search)
    assert user.session.document.lesson.title == wanted.title


def test_it_shows_progress_and_can_forget_it(user):
    every_step = frozenset(range(4))
    first, second, third = chapter(1)[:3]
    record_progress(first.name, Progress(4, 1, every_step, frozenset({3})))
    record_progress(second.name, Progress(4, 2, every_step, frozenset({3})))
    record_progress(third.name, Progress(4, 0, frozenset({0})))

    def look(browser):
        tiles = browser.tile_list.tiles[:4]
        details = [tile.detail for tile in tiles]
        assert details == ["✓ Finished", "1 of 2 answered", "1 of 4 steps", ""]
        assert [tile.progress for tile in tiles] == [1, 5 / 6, 1 / 4, 0]
        with user.answering(pressing("Forget")):
            QTest.mouseClick(browser.forget_button, LEFT)
        assert not any(tile.progress for tile in tiles)
        browser.reject()

    browse(user, look)
    assert progress_of(first.name) is None
