"""How the views share a rectangle, whatever sizes a file asks for."""

from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtCore import QPointF, QRectF

from explorer.document.document import Document
from explorer.document.scene import Scene
from explorer.files import scenes
from explorer.ui.paint.panes import has_room, lay_out_panes, with_divider_at
from explorer.ui.paint.views import arrange_views
from explorer.ui.theme import Theme

PANELS = ("weights", "bowl", "rn")
ROOM = QRectF(6, 30, 1500, 900)
ANY_SIZES = st.lists(st.floats(0, 1, exclude_min=True), max_size=7)


def scene_with(panel_count, sizes=()):
    return Scene().with_panels(*PANELS[:panel_count]).with_view(panes={"regression": tuple(sizes)})


def reopened(scene):
    return scenes.decode(scenes.encode(Document(scene))).scene


@given(st.integers(0, 3), ANY_SIZES, st.integers(660, 3000), st.integers(520, 2000), st.booleans())
def test_any_sizes_in_a_file_give_readable_views_that_fill_the_room(
    panel_count, sizes, width, height, large
):
    scene = reopened(scene_with(panel_count, sizes))
    room = QRectF(6, 30, width, height)
    panes = lay_out_panes(scene, room, Theme(large=large))
    assert list(panes.views) == ["canvas", *scene.panels]
    assert all(view.width() >= 300 and view.height() >= 230 for view in panes.views.values())
    pieces = [*panes.views.values(), *(split.divider for split in panes.splits.values())]
    assert all(room.contains(piece) for piece in pieces)
    assert not any(first.intersects(second) for first, second in combinations(pieces, 2))
    assert sum(piece.width() * piece.height() for piece in pieces) == width * height


def test_four_views_start_as_an_even_grid():
    views = arrange_views(scene_with(3), ROOM, Theme()).values()
    assert all(abs(view.width() - 750) < 5 and abs(view.height() - 450) < 5 for view in views)


def test_in_a_narrow_room_one_panel_goes_under_the_canvas_and_a_second_has_no_room():
    narrow = QRectF(0, 0, 390, 600)
    canvas, panel = arrange_views(scene_with(1), narrow, Theme()).values()
    assert canvas.width() == panel.width() == 390
    assert has_room(scene_with(1), narrow, Theme())
    assert not has_room(scene_with(2), narrow, Theme())


@pytest.mark.parametrize("name", ["main", "left", "right"])
def test_a_divider_goes_where_it_is_put_and_the_others_stay(name):
    scene = scene_with(3, (0.4, 0.3, 0.7, 0.6))
    before = lay_out_panes(scene, ROOM, Theme()).splits
    share = before[name].share_at(QPointF(850, 555))
    moved = reopened(with_divider_at(scene, name, share, ROOM, Theme()))
    after = lay_out_panes(moved, ROOM, Theme()).splits
    divider = after[name].divider
    assert divider.left() == 850 if name == "main" else divider.top() == 555
    for other in before.keys() - {name}:
        assert after[other].share == pytest.approx(before[other].share)


@given(st.integers(1, 3), ANY_SIZES)
def test_a_drag_from_any_sizes_can_be_saved(panel_count, sizes):
    scene = with_divider_at(scene_with(panel_count, sizes), "main", 0.4, ROOM, Theme())
    assert reopened(scene).view.panes == scene.view.panes


def test_two_panels_go_side_by_side_under_a_lessons_words():
    low = QRectF(0, 0, 1230, 440)
    theme = Theme(large=True)
    views = lay_out_panes(scene_with(2), low, theme).views.values()
    assert all(view.height() == 440 and view.width() > 400 for view in views)
    moved = with_divider_at(scene_with(2), "right", 0.55, low, theme)
    assert lay_out_panes(moved, low, theme).views["canvas"] == next(iter(views))
