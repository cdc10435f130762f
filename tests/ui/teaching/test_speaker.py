import pytest

from explorer.ui.teaching.speaker_clock import duration_text
from tests.ui.driver import wait_for
from tests.ui.teaching.short_lecture import start_lecture


@pytest.fixture
def speaker(user):
    start_lecture(user)
    user.keys("Ctrl+Shift+P")
    window = user.window.presenter.speaker_window
    wait_for(lambda: window.is_up_to_date)
    return window


def shown(column):
    return [(section.heading, section.text) for section in column.sections]


def test_the_hidden_answer_has_the_numbers_of_its_own_scene(user, speaker):
    assert shown(speaker.words) == [
        ("", "The slope is 2."),
        ("", "What if every label doubles?"),
        ("Hidden answer", "It becomes 4."),
    ]
    assert shown(speaker.notes) == [("", "Wait for hands.")]
    assert user.session.answer_hidden


def test_it_says_and_pictures_what_each_click_brings(user, speaker):
    labels = []
    pictures = []
    for _ in range(6):
        labels.append(speaker.next_label.text().removeprefix("Next click: "))
        pictures.append(speaker.next_picture.image)
        user.push(speaker.buttons["next"])
        wait_for(lambda: speaker.is_up_to_date)
    assert labels == [
        "the answer",
        "step 2",
        "line 1 of 2 of the derivation",
        "line 2 of 2 of the derivation",
        "step 3",
        "nothing, since this is the end",
    ]
    assert [picture.isNull() for picture in pictures] == [False] * 5 + [True]
    assert all(pictures.count(picture) == 1 for picture in pictures)


def test_it_follows_an_edit(user, speaker):
    before = speaker.now_picture.image
    user.drag((2, 5), (2, 3))
    wait_for(lambda: speaker.is_up_to_date)
    assert shown(speaker.words)[0][1] != "The slope is 2."
    assert speaker.now_picture.image != before


def test_the_timer_runs_while_presenting_and_can_be_reset(user, speaker):
    stopwatch = user.window.presenter.stopwatch
    assert speaker.clock.elapsed_label.text() == "00:00"
    user.push(speaker.clock.pause_button)
    wait_for(lambda: stopwatch.milliseconds > 0)
    user.push(speaker.clock.pause_button)
    assert not stopwatch.is_running
    user.push(speaker.clock.reset_button)
    assert stopwatch.milliseconds == 0
    user.keys("F5")
    assert stopwatch.is_running
    assert not speaker.isVisible()  # since the only screen is now the projector


def test_durations():
    assert [duration_text(ms) for ms in (999, 61_000, 3_725_000)] == ["00:00", "01:01", "1:02:05"]
