"""Comparing values, through the window's own events."""

import io
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import QPointF, QRectF

from explorer.core.figures import Figure
from explorer.core.points import Points
from explorer.core.roles import RUN_ROLES
from explorer.ui.paint.multiples import grid_for
from tests.ui.driver import naming, type_into

TWO = Points.of([(1, 2), (2, 3)])
SIX = Points.of([(2, 2), (3, 3), (2, 4), (0, 0), (-1, 0), (0, -2)], [1, 1, 1, 0, 0, 0])


def compare(user, name):
    user.push(user.window.sidebar.form.compare_buttons[name])
    return user.window.sidebar.form.comparison_editor


def values(user):
    scene = user.session.scene
    return scene.comparison.values(scene.lab)


def table(user):
    readouts = user.window.readout_strip.readouts
    return {row.key: [run.value for run in row.compared] for row in readouts}


def pixel_in(plot, index, position):
    return QPointF(*plot.multiples.transforms[index].pixels(np.array(position, float))).toPoint()


def test_one_click_compares_rates_and_each_can_be_edited(user):
    user.load(TWO, "descent", intercept=False, loss="sum", steps=3)
    editor = compare(user, "step")
    for widget, text in zip(editor.values, ["0.05", "0.15", "0.25"], strict=False):
        type_into(widget.edit, text)
    user.settle()
    assert table(user)["iterate"] == [pytest.approx([w]) for w in (1.4, 1.8, 7)]

    type_into(editor.values[1].edit, "-1")
    assert "step must be" in user.session.notice
    assert editor.values[1].edit.text() == "0.15"

    user.push(editor.add_button)
    assert len(table(user)["loss"]) == 4
    assert not editor.add_button.isVisible()
    user.push(editor.values[3].remove_button)
    user.push(editor.values[2].swatch)
    type_into(user.control("step").number_control.edit, "0.1")
    assert values(user) == [0.05, 0.15, 0.1]

    compare(user, "step")
    assert not editor.isVisible()
    assert user.on_show()["iterate"] == "1.6"
    user.keys("Ctrl+Z")
    assert values(user) == [0.05, 0.15, 0.1]


def test_methods_are_compared_by_the_same_button(user):
    user.load(TWO, "descent")
    editor = compare(user, "step")
    compare(user, "method")
    assert len(user.session.scene.lab.methods) == 4
    assert user.control("rivals").isVisible()
    assert not editor.isVisible()
    compare(user, "step")
    assert not user.control("rivals").isVisible()
    assert editor.isVisible()


@pytest.mark.parametrize("name", ["step", "method"])
def test_one_key_stops_any_comparison(user, name):
    user.load(TWO, "descent")
    compare(user, name)
    user.keys("Shift+C")
    assert not user.session.scene.comparison
    assert len(user.session.scene.lab.methods) == 1
    assert not user.window.menus.actions["stop-comparing"].isEnabled()


@pytest.mark.parametrize("index", range(3))
def test_a_point_is_dragged_in_any_of_the_multiples(user, index):
    user.load(SIX, "svm")
    compare(user, "c")
    canvas = user.canvas
    before = table(user)
    rects = [transform.rect for transform in canvas.multiples.transforms]
    user.press(pixel_in(canvas, index, (2, 2)))
    user.move(pixel_in(canvas, index, (0.5, 0.5)))
    assert [transform.rect for transform in canvas.multiples.transforms] == rects
    assert all(old != new for old, new in zip(before["a"][:2], table(user)["a"], strict=False))
    user.release(pixel_in(canvas, index, (0.5, 0.5)))
    assert len(user.session.points) == 6
    assert user.session.points.xy[0] == pytest.approx([0.5, 0.5], abs=0.1)


def test_the_multiples_zoom_together_and_can_be_overlaid(user):
    user.load(SIX, "svm")
    compare(user, "c")
    canvas = user.canvas
    before = canvas.transform.bounds
    user.wheel(canvas, pixel_in(canvas, 2, (1, 1)), 3)
    (bounds,) = {transform.bounds for transform in canvas.multiples.transforms}
    assert (bounds.size < before.size).all()

    user.push(canvas.side_by_side_button)
    assert not canvas.multiples
    assert set(RUN_ROLES[:3]) <= {mark.role for mark in canvas.figure_layout.figure.marks}
    user.keys("C")
    assert canvas.multiples
    user.keys("Shift+C")
    assert not canvas.multiples
    assert not canvas.side_by_side_button.isVisible()


def colours_in(picture):
    pixels = np.asarray(picture.convert("RGB")).reshape(-1, 3)
    return np.unique(pixels, axis=0).astype(int)


def test_exports_show_every_run(user, tmp_path):
    user.load(SIX, "svm", panels=[])
    compare(user, "c")
    for suffix in (".png", ".svg"):
        with user.answering(naming(tmp_path / f"page{suffix}")):
            user.window.exports.picture(suffix)
    svg = (tmp_path / "page.svg").read_text()
    # The numbers at the bottom have the runs' colours too, so only the plots are looked at.
    plots = Image.open(io.BytesIO((tmp_path / "page.png").read_bytes())).crop((0, 120, 1920, 900))
    for role, label in zip(RUN_ROLES, user.session.report.run_labels, strict=False):
        assert svg.count(label) >= 2
        assert list(user.session.theme.colour(role).getRgb()[:3]) in colours_in(plots).tolist()


def test_what_a_comparison_has_fixed_stays_in_sight(user):
    user.load(SIX.changed(slice(None), xy=SIX.xy + 50), "logistic", method="gd")
    compare(user, "step")
    compare(user, "step")
    assert user.control("steps").isVisible()
    assert user.control("precondition").isVisible()


def test_the_rates_offered_for_sgd_are_round_its_own_and_not_gds(user):
    far_out = Points.of([(x, x % 3) for x in (*range(30), 200)])
    user.load(far_out, "descent", method="sgd")
    (own,) = user.session.report.hints["step"].values
    compare(user, "step")
    assert values(user)[1] == own


def test_multiples_whose_notes_differ_keep_room_for_one_that_a_drag_brings(user):
    user.load(SIX, "svm")
    figures = [Figure(bounds=user.session.scene.bounds, note=note) for note in ("a", "b")]
    stale = [replace(figure, note="Out of date.") for figure in figures]
    place = ("learning", user.session.scene.view, QRectF(0, 0, 400, 400), user.session.theme)
    assert grid_for(figures, *place).area == grid_for(stale, *place).area
