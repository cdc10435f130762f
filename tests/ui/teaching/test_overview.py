from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from explorer.document.lesson import Lesson
from tests.ui.driver import LEFT, wait_for
from tests.ui.teaching.short_lecture import LECTURE, start_lecture


def test_it_pictures_every_step_without_its_answer_and_a_click_jumps(user):
    def choose(overview):
        tile_list = overview.tile_list
        wait_for(lambda: overview.thumbnails.idle)
        assert [tile.detail for tile in tile_list.tiles] == [
            "The slope is 2. What if every label doubles?",
            "Why?",
            "The end, at degree 2.",
        ]
        assert tile_list.tiles[0].image != tile_list.tiles[1].image
        middle = tile_list.visualItemRect(tile_list.item(2)).center()
        QTest.mouseClick(tile_list.viewport(), LEFT, pos=middle)

    start_lecture(user)
    with user.answering(choose):
        user.keys("Ctrl+J")
    assert user.session.document.step_index == 2
    assert user.session.scene.lab.values["degree"] == 2


def test_it_opens_at_the_step_and_takes_a_number_or_a_clicker(user):
    def typing(*keys):
        def reply(overview):
            tile_list = overview.tile_list
            assert overview.chosen_row == user.session.document.step_index
            current = tile_list.visualItemRect(tile_list.currentItem())
            assert tile_list.viewport().rect().contains(current)
            for key in keys:
                QTest.keyClick(overview.focusWidget(), key)

        return reply

    start_lecture(user, Lesson("Long", LECTURE.steps * 20))
    for keys, step_number in (
        (("4", "7", Qt.Key.Key_Return), 47),
        ((Qt.Key.Key_PageDown, Qt.Key.Key_Right, Qt.Key.Key_Return), 49),
        (("9", "8", Qt.Key.Key_Return), 8),
        (("3", Qt.Key.Key_Escape), 8),
    ):
        with user.answering(typing(*keys)):
            user.keys("Ctrl+J")
        assert user.session.document.step_index + 1 == step_number


def test_choosing_the_step_on_show_keeps_its_answer(user):
    start_lecture(user)
    user.keys("PgDown")
    with user.answering(lambda overview: overview.accept()):
        user.keys("Ctrl+J")
    assert user.session.revealed
