import pickle
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from explorer.core import live_table
from explorer.core.errors import InputError
from explorer.core.points import Points
from explorer.core.table import Column, DataTable
from explorer.core.table_link import Choice, TableLink
from explorer.document.document import Document
from explorer.document.scene import Scene
from explorer.files import scenes
from explorer.worker.scene_delta import SceneDelta

TABLE = DataTable(
    (
        Column("a", np.array([1.0, 2, 3, 4])),
        Column("b", np.array([10.0, 20, 30, 40])),
        Column("c", np.array([5.0, np.nan, 7, 8])),
        Column("kind", np.array([0.0, 1, 1, 0]), ("cat", "dog")),
    ),
    lines=np.array([2, 3, 5, 6], np.int32),
)
FIRST = Choice(x=0, y=1, label=3, value=3)
OTHER_Y = replace(FIRST, y=2)
DOGS = replace(FIRST, filters={3: (1.0,)})
CHOICES = [FIRST, OTHER_Y, DOGS, Choice(1, 0), Choice(2, None, 3), Choice(0, 1, 1, 0)]


def fresh(choice=FIRST):
    return live_table.points_of(TableLink.to(TABLE, choice))


def contents(points):
    return [getattr(points, key).tolist() for key in ("xy", "classes", "values", "test")]


def test_another_column_leaves_out_its_gaps_and_keeps_test_flags_by_row():
    points = live_table.with_choice(fresh().changed([1, 2], test=True), OTHER_Y)
    assert points.xy.tolist() == [[1, 5], [3, 7], [4, 8]]
    assert points.test.tolist() == [False, True, False]
    assert (points.y_name, points.class_names) == ("c", ("cat", "dog"))
    assert live_table.with_choice(points, FIRST).test.tolist() == [False, True, True, False]


def test_an_edit_belongs_to_its_cell():
    moved = fresh().changed(0, xy=[1.5, 11])
    other = live_table.with_choice(moved, OTHER_Y)
    assert other.xy[0].tolist() == [1.5, 5]
    swapped = live_table.with_choice(other, FIRST.with_column("x", 1))
    assert swapped.xy[0].tolist() == [11, 1.5]
    assert swapped.edited.tolist() == [True, False, False, False]
    assert live_table.row_lines(swapped, 0) == [
        "Line 2",
        "a: 1, edited to 1.5",
        "b: 10, edited to 11",
        "c: 5",
        "kind: cat",
    ]


def test_an_added_point_shows_only_where_it_has_a_place():
    points = fresh(DOGS).plus(Points.of([9, 90], classes=1))
    assert len(live_table.with_choice(points, FIRST)) == 5
    assert len(live_table.with_choice(points, OTHER_Y)) == 3
    assert len(live_table.with_choice(points, replace(FIRST, filters={3: (0.0,)}))) == 2


def test_changes_are_counted_and_put_back():
    points = fresh().changed(1, classes=0, test=True).without(0).plus(Points.of([9, 90]))
    assert live_table.changes(points) == (1, 1, 1)
    assert live_table.changes(live_table.with_choice(points, OTHER_Y)) == (1, 1, 1)
    assert live_table.changes(live_table.put_back(points, np.array([0]))) == (0, 1, 1)
    assert contents(live_table.put_back_all(points)) == contents(fresh().changed(1, test=True))


def test_one_feature_puts_each_class_on_its_row():
    points = live_table.with_choice(fresh(), replace(FIRST, y=None))
    assert points.one_feature and points.y_name == "kind"
    assert points.xy[:, 1].tolist() == [0, 1, 1, 0]
    assert not points.edited.any()
    with pytest.raises(InputError, match="needs a label"):
        live_table.with_choice(points, Choice(0))


def test_a_lock_allows_only_test_flags():
    locked = live_table.with_lock(fresh(), locked=True)
    live_table.require_lock_kept(locked, locked.changed(0, test=True))
    for edited in (locked.without(0), locked.changed(0, classes=1), locked.changed(0, xy=0)):
        with pytest.raises(InputError, match="locked"):
            live_table.require_lock_kept(locked, edited)


def worked_on(actions):
    points = fresh()
    for kind, number in actions:
        row = number % len(points)
        if kind == "choose":
            try:
                points = live_table.with_choice(points, CHOICES[number])
            except InputError:
                continue
        elif kind == "add":
            points = points.plus(Points.of([number, -number], classes=number % 2, values=0.5))
        elif kind == "delete" and len(points) > 1:
            points = points.without(row)
        elif kind != "delete":
            points = points.changed(row, **{kind: number % 2})
    return points


KINDS = st.sampled_from(["choose", "add", "delete", "xy", "classes", "values", "test"])
ACTIONS = st.lists(st.tuples(KINDS, st.integers(0, len(CHOICES) - 1)), max_size=8)


@settings(max_examples=150, derandomize=True, deadline=None)
@given(ACTIONS, st.sampled_from(CHOICES))
def test_going_away_and_back_loses_nothing(actions, away):
    points = worked_on(actions)
    try:
        elsewhere = live_table.with_choice(points, away)
    except InputError:
        return
    assert contents(live_table.with_choice(elsewhere, points.link.choice)) == contents(points)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(ACTIONS)
def test_a_scene_file_keeps_it_all_and_the_table_once(actions):
    scene = Scene().with_points(fresh()).with_ghost().with_points(worked_on(actions))
    data = scenes.encode(Document(scene))
    read = scenes.decode(data).scene
    assert read.work == scene.work
    assert read.points.link.table is read.ghosts[0].points.link.table


def test_the_worker_never_gets_the_table():
    scene = Scene().with_points(fresh()).with_ghost()
    assert b"DataTable" in pickle.dumps(scene)
    assert b"DataTable" not in pickle.dumps(SceneDelta.between(Scene(), scene))


def test_naming_an_axis_names_its_column():
    points = live_table.with_choice(replace(fresh(), y_name="mass"), OTHER_Y)
    points = scenes.decode(scenes.encode(Document(Scene(points)))).scene.points
    assert live_table.titles(points) == ["a", "mass", "c", "kind"]
    assert live_table.with_choice(points, Choice(1, 0)).x_name == "mass"


def test_a_row_that_is_nudged_along_a_filtered_column_stays_in_its_category():
    nudged = fresh().changed(slice(None), xy=fresh().xy + 0.1)
    filtered = live_table.with_choice(nudged, replace(FIRST, filters={0: (2.0, 3.0)}))
    assert filtered.xy[:, 0].tolist() == [2.1, 3.1]


def test_a_point_that_is_added_under_a_filter_on_the_label_goes_with_its_class():
    both = fresh(replace(FIRST, filters={3: (0.0, 1.0)}))
    points = both.plus(Points.of([[8, 80], [9, 90]], classes=[0, 1]))
    assert live_table.with_choice(points, DOGS).xy[:, 0].tolist() == [2, 3, 9]
