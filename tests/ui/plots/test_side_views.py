from explorer.core.points import Points
from explorer.samples import generate

TWO = Points.of([(1, 2), (2, 3)])


def test_the_map_fills_in_and_a_click_takes_that_pair(user):
    user.load(generate("moons", 24), "svm", panels=["map"])
    user.click((-1, 2), user.plot("map"))
    lab = user.session.scene.lab
    assert (lab.kernel, lab.sigma2, lab.c) == ("gaussian", 0.1, 100)


def test_views_can_be_swapped_added_and_maximised(user):
    user.load(TWO)
    for key, title in (("weights", "Rⁿ"), ("canvas", "Normal equations")):
        menu = user.plot(key).header.menu
        menu.aboutToShow.emit()
        next(action for action in menu.actions() if action.text() == title).trigger()
        user.settle()
    assert user.session.scene.panels == ("rn", "equations")
    user.push(user.plot("rn").header.maximise_button)
    assert user.plot("rn").size() == user.window.plot_area.size()
    assert not user.canvas.isVisible()
