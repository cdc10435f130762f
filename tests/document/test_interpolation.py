from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from explorer.core.bounds import Bounds
from explorer.core.camera_pose import CameraPose
from explorer.core.figures import Figure, Volume
from explorer.core.points import Points
from explorer.document.interpolation import Interpolation, rebased
from explorer.document.scene import Scene

shares = st.floats(0, 1)
SMALL = Scene().with_points(Points.of([(1, 2), (2, 3), (4, 1)]))
HOUSES = Scene().with_points(Points.of([(900, 2e5), (2100, 4e5), (4400, 7e5)]))


def in_3d(start):
    return Figure(volume=Volume(np.zeros(3), 1.0, {"start": start}))


def test_it_begins_at_the_start_and_finishes_at_the_end():
    interpolation = Interpolation(SMALL, HOUSES, {})
    for share, scene in ((0, SMALL), (1, HOUSES)):
        assert interpolation.scene_at(share).points.xy == pytest.approx(scene.points.xy)
        assert interpolation.scene_at(share).bounds == pytest.approx(scene.bounds)
    assert not interpolation.has_cut


@given(shares)
def test_points_stay_in_sight_however_the_units_change(share):
    scene = Interpolation(SMALL, HOUSES, {}).scene_at(share)
    assert scene.bounds.contains(scene.points.xy).all()


@given(shares)
def test_a_zoom_keeps_its_pivot_still(share):
    start = SMALL.with_view(ranges={"canvas": Bounds(0, 10, 0, 10)})
    end = SMALL.with_view(ranges={"canvas": Bounds(0, 1, 9, 10)})
    bounds = Interpolation(start, end, {}).scene_at(share).bounds
    assert (bounds.left, bounds.top) == pytest.approx((0, 10))


def test_settings_move_along_their_sliders_and_counts_cut():
    start = Scene(lab_name="svm").with_settings({"c": 1, "reading": -2})
    end = start.with_settings({"c": 100, "reading": 4})
    halfway = Interpolation(start, end, {}).scene_at(0.5).lab
    assert (halfway.c, halfway.reading) == pytest.approx((10, 1))
    assert Interpolation(start, end.with_settings({"degree": 5}), {}).has_cut


def test_each_camera_turns_the_short_way():
    start = SMALL.with_view(camera=(350.0, 10.0))
    figures = {"rn": in_3d((30.0, 20.0)), "bowl": in_3d((330.0, 0.0))}
    glide = Interpolation(start, SMALL, figures)
    view = glide.scene_at(0.5).view
    assert [view.pose_of(name).angles for name in figures] == [(370, 15), (340, 5)]
    assert not glide.has_cut


def test_a_cameras_zoom_offset_and_fit_glide_with_it():
    start = SMALL.with_pose("rn", CameraPose("start", 4.0, (1.0, 0.0, -1.0), (30.0, 60.0)))
    pose = Interpolation(start, SMALL, {"rn": in_3d((30.0, 20.0))}).scene_at(0.5).view.pose_of("rn")
    assert pose == CameraPose((30, 20), 2.0, (0.5, 0.0, -0.5), (30, 40))


def test_weights_and_the_test_input_move():
    start = SMALL.with_settings({"start": (0, 2)}).with_view(probe=(0, 0))
    end = SMALL.with_settings({"start": (1, 4)}).with_view(probe=(2, 6))
    halfway = Interpolation(start, end, {}).scene_at(0.5)
    assert (halfway.lab.start, halfway.view.probe) == ((0.5, 3), (1, 3))
    assert Interpolation(start, end.with_settings({"start": (1, 4, 2)}), {}).has_cut


@pytest.mark.parametrize(("first", "last"), [(0, None), (40, 3)])
def test_the_playhead_passes_every_early_step(first, last):
    run = replace(SMALL, lab_name="descent")
    walk = Interpolation(run.with_view(playhead=first), run.with_view(playhead=last), {}, 40)
    seen = [walk.scene_at(share).view.playhead for share in np.linspace(0, 1, 60)]
    assert (seen[0], seen[-1]) == (first, last or 40)
    assert seen == sorted(seen, reverse=last is not None)
    assert {3, 4, 5, 6} <= set(seen)
    assert not walk.has_cut


def test_a_new_run_is_not_given_away_by_rewinding_it():
    finished = replace(SMALL, lab_name="descent").with_settings({"step": 0.01})
    waiting = finished.with_settings({"step": 0.9}).with_view(playhead=0)
    assert Interpolation(finished, waiting, {}, 40).scene_at(0.2).view.playhead == 0


def test_a_layer_fades_in_and_nothing_moves():
    interpolation = Interpolation(SMALL, SMALL.with_layer("squares", on=True), {})
    assert interpolation.has_cut
    assert not interpolation.moves


def test_a_change_to_a_frame_carries_over_to_the_end():
    frame = Interpolation(SMALL, HOUSES, {}).scene_at(0.3)
    assert rebased(frame.with_view(playhead=2), frame, HOUSES) == HOUSES.with_view(playhead=2)


def test_the_lift_plays_forwards_and_is_never_rewound():
    flat = replace(SMALL, lab_name="svm").with_settings({"lift": 0})
    lifted = flat.with_settings({"lift": 1})
    assert Interpolation(flat, lifted, {}).scene_at(0.5).lab.lift == 0.5
    assert Interpolation(lifted, flat, {}).scene_at(0.5).lab.lift == 0
