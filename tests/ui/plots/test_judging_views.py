"""The validation curve, the map's best cell and the scoreboard, through the mouse."""

import numpy as np

from explorer.core.points import Points
from explorer.samples import generate

XS = np.linspace(-2, 2, 15)
CUBIC = Points.of(np.column_stack([XS, XS**3 - XS]))


def test_use_the_best_is_one_undo_step_and_then_has_nothing_to_offer(user):
    user.load(CUBIC, panels=["validation"])
    button = user.plot("validation").offer_button
    user.push(button)
    assert user.session.scene.lab.degree == 3
    assert button.isVisible()
    assert not button.isEnabled()
    user.session.undo()
    user.settle()
    assert user.session.scene.lab.degree == 1
    assert button.isEnabled()


def test_a_click_on_the_curve_picks_the_nearest_value(user):
    user.load(generate("moons", 24), "logistic", panels=["validation"])
    user.click((1.1, 95), user.plot("validation"))
    assert user.session.scene.lab.ridge == 10


def test_the_choice_of_curve_lists_only_the_settings_that_apply(user):
    user.load(CUBIC, panels=["validation"], model="kernel")
    box = user.control("curve_over").combo_box
    assert [box.itemData(index) for index in range(box.count())] == ["sigma2", "ridge"]
    assert user.plot("validation").figure.labels[0] == box.currentText()


def test_the_maps_best_cell_turns_the_svm_gaussian(user):
    user.load(generate("rings", 24), "svm", panels=["map"])
    user.push(user.plot("map").offer_button)
    assert user.session.scene.lab.kernel == "gaussian"
    assert user.value("accuracy") == 1


def test_a_click_on_the_scoreboard_goes_to_that_model_and_keeps_the_scoreboard(user):
    user.load(generate("moons", 24), "logistic", panels=["which"])
    for index, lab_name, kernel in [
        (2, "svm", "gaussian"),
        (1, "svm", "linear"),
        (3, "network", None),
    ]:
        plot = user.plot("which")
        user.click(plot.multiples.layout.plots[index].plot_rect.center().toPoint(), plot)
        scene = user.session.scene
        assert (scene.lab_name, scene.lab.values.get("kernel")) == (lab_name, kernel)
        assert scene.panels == ("which",)
