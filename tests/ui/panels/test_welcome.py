"""What an empty window offers."""

import pytest

from explorer.labs import LABS
from explorer.ui.dialogs.help_page import HelpPage
from explorer.ui.panels.examples import EXAMPLES


def test_each_example_is_one_click_and_one_undo_away(user):
    welcome = user.window.welcome
    for card, example in zip(welcome.cards, EXAMPLES, strict=True):
        user.push(card)
        assert user.session.scene.lab_name == example.lab_name
        assert user.session.report.status == "ok"
        assert user.on_show()
        assert not welcome.isVisible()
        user.keys("Ctrl+Z")
        assert not len(user.session.points)


@pytest.mark.parametrize("lab", LABS)
def test_it_leaves_the_canvas_free_and_goes_at_the_first_press(user, lab):
    user.load(lab=lab)
    welcome = user.window.welcome
    canvas_rect = user.canvas.geometry()
    assert welcome.isVisible()
    assert not welcome.geometry().intersects(canvas_rect)
    user.press((1, 1))
    assert not welcome.isVisible()
    assert user.canvas.geometry() == canvas_rect
    user.release((1, 1))
    assert len(user.session.points) == 1


def test_it_does_not_cover_a_view_that_the_user_chose(user):
    user.load(lab="descent", panels=["valleys"])
    assert not user.window.welcome.isVisible()


def test_it_leads_to_the_course(user):
    with user.answering(lambda browser: browser.accept()):
        user.push(user.window.welcome.course_button)
    assert user.session.document.lesson
    assert not user.window.welcome.isVisible()


def test_the_guide_and_the_notation_open_once_each(user):
    user.push(user.window.welcome.guide_button)
    user.command("guide")
    user.command("notation")
    guide, notation = (page.browser.toPlainText() for page in user.window.findChildren(HelpPage))
    assert "Click the canvas" in guide
    assert "0 < η < 2/λmax" in notation
