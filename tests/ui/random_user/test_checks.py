"""The random user's checks catch faults that are planted in a real window."""

from dataclasses import replace

import numpy as np
import pytest

from explorer.core.figures import Curve, Dots, Heatmap
from explorer.core.points import Points
from explorer.core.view import CANVAS
from explorer.samples import generate
from tests.ui.random_user.checks import Checks
from tests.ui.random_user.comparison import same_curves
from tests.ui.random_user.texts import same_text


def show(user, **changes):
    """Puts an altered report on show, as if the worker had sent it."""
    user.session.scheduler.reported.emit(replace(user.session.report, **changes))


def show_readout(user, key, **changes):
    readouts = user.session.report.readouts
    show(user, readouts=[replace(old, **changes) if old.key == key else old for old in readouts])


def show_figure(user, view, **changes):
    figures = user.session.report.figures
    show(user, figures={**figures, view: replace(figures[view], **changes)})


def show_mark(user, view, index, mark):
    marks = list(user.session.report.figures[view].marks)
    marks[index] = mark
    show_figure(user, view, marks=marks)


def first_mark(report, view, mark_type):
    marks = enumerate(report.figures[view].marks)
    return next((index, mark) for index, mark in marks if isinstance(mark, mark_type))


def nudge_a_point(user):
    """Returns the report from before, which is now stale."""
    stale = user.session.report
    points = user.session.points
    user.session.edit(user.session.scene.with_edit(points.changed([0], xy=points.xy[0] + 0.05)))
    user.settle()
    Checks(user).check_window()
    return stale


def assert_caught(user, message):
    with pytest.raises(AssertionError, match=message):
        Checks(user).check_window()


@pytest.mark.parametrize(
    ("lab", "shape", "view", "mark_type"),
    [
        ("regression", "line", CANVAS, Curve),
        ("logistic", "blobs", "sigmoid", Dots),
    ],
)
def test_a_stale_mark_is_caught(user, lab, shape, view, mark_type):
    user.load(generate(shape, 12), lab)
    stale = nudge_a_point(user)
    show_mark(user, view, *first_mark(stale, view, mark_type))
    assert_caught(user, f"view {view} mark")


def test_a_view_that_misses_a_report_is_caught(user):
    user.load(generate("line", 12))
    stale = nudge_a_point(user)
    user.canvas.figure = stale.figures[CANVAS]
    assert_caught(user, "view canvas mark")


def test_wrong_shading_is_caught(user):
    user.load(generate("blobs", 12), "logistic")
    index, heatmap = first_mark(user.session.report, CANVAS, Heatmap)
    show_mark(user, CANVAS, index, replace(heatmap, shades=np.roll(heatmap.shades, 1, axis=1)))
    assert_caught(user, "view canvas mark")


def test_a_stale_table_is_caught(user):
    user.load(generate("line", 4), panels=["equations"])
    stale = nudge_a_point(user)
    show_figure(user, "equations", tables=stale.figures["equations"].tables)
    assert_caught(user, "view equations line")


def test_a_stale_number_in_a_text_is_caught(user):
    user.load(generate("blobs", 12), "logistic")
    stale = nudge_a_point(user)
    formula = next(readout for readout in stale.readouts if readout.key == "score")
    show_readout(user, "score", text=formula.text)
    assert_caught(user, "readout score text")


def test_a_wrong_count_of_support_vectors_is_caught(user):
    user.load(generate("blobs", 12), "svm")
    show_readout(user, "supports", value=user.value("supports") + 1)
    assert_caught(user, "support vectors on show")


def test_only_a_borderline_point_may_lose_its_ring(user):
    # The margins are x = ±1, and the last point is just as far outside as a ring allows.
    xy = [(-1, 0), (1, 0), (1 + 1e-5, 0)]
    user.load(Points.of(xy, classes=[0, 1, 1]), "svm", c=100)
    index, rings = first_mark(user.session.report, CANVAS, Dots)
    for ringed in (xy, xy[:2]):
        show_mark(user, CANVAS, index, replace(rings, positions=np.array(ringed)))
        show_readout(user, "supports", value=len(ringed))
        Checks(user).check_window()
    show_mark(user, CANVAS, index, replace(rings, positions=np.array(xy[1:])))
    assert_caught(user, "rings differ")


@pytest.mark.parametrize(
    ("shown", "fresh"),
    [
        ("1.2 + 3x", "1.2 − 3x"),
        ("1.2 + 3x", "1.2 + 3x²"),
        ("(0.5, 2)", "(0.6, 2)"),
        ("120 points", "121 points"),
        ("1.2345", "1.2347"),
        ("−4.5", "4.5"),
        ("2×10⁻⁵", "2×10⁻⁶"),
        ("10⁻¹⁵", "0"),
        ("12,345", "13,345"),
        ("0.3333", "0.33337"),
        ("3.43", "3.43014"),
        ("0.311164426", "0.311165426"),
        ("3,000,000 points, 2 wrong", "3,000,000 points, 3 wrong"),
    ],
)
def test_these_texts_differ(shown, fresh):
    assert not same_text(shown, fresh)


@pytest.mark.parametrize(
    ("shown", "fresh"),
    [
        ("y = 0.1235x", "y = 0.1234x"),
        ("2", "1.99999"),
        ("0.3333", "0.33333"),
        ("10⁻⁴", "9.999×10⁻⁵"),
    ],
)
def test_a_last_digit_may_round_either_way(shown, fresh):
    assert same_text(shown, fresh)


def test_a_curve_may_have_other_corners_but_no_other_course():
    line = np.array([[0.0, 0.0], [1.0, 1.0]])
    assert same_curves(np.array([[0, 0], [0.3, 0.3], [1, 1]]), line)
    assert not same_curves(np.array([[0, 0], [0.3, 0.301], [1, 1]]), line)
    assert not same_curves(np.array([[0, 0], [0.9, 0.9]]), line)
    assert not same_curves(line[:0], line)
