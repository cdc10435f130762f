from explorer.core.points import Points
from tests.ui.driver import wait_for

TWO = Points.of([(1, 2), (2, 3)])


def test_stepping_and_playing_move_the_iterate(user):
    user.load(TWO, "descent", intercept=False, loss="sum", step=0.05, steps=3)
    user.push(user.window.playback.buttons["first"])
    seen = []
    for key in "...,":
        user.keys(key)
        seen.append(user.on_show()["iterate"])
    assert seen == ["0.8", "1.2", "1.4", "1.2"]
    user.keys("Space")
    wait_for(lambda: not user.window.playback.timer.isActive())
    user.settle()
    assert user.on_show()["iterate"] == "1.4"
