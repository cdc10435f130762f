"""Long tables scroll, and shaded grids are even."""

import numpy as np
import pytest

from explorer.core.figures import Figure, TextTable
from explorer.ui.paint import tables
from explorer.ui.paint.plain_text import text_width
from explorer.ui.paint.table_layout import Scroll, lay_out_tables
from tests.ui.paint.painting import DESK, LARGE, ROOM, painted, written

ROWS = [["name", "weight"], *([f"row {row}", "1.5"] for row in range(1, 201))]


@pytest.mark.parametrize("theme", [DESK, LARGE])
def test_a_long_table_stays_readable_and_shows_its_header_and_highlight(theme, monkeypatch):
    calls = written(monkeypatch, tables)
    painted(Figure(tables=[[TextTable(ROWS, header=True, highlighted=[(150, 0)])]]), theme)
    texts = [text for text, _ in calls]
    shown = sum(text.startswith("row ") for text in texts)
    assert {"name", "row 150", f"{200 - shown} more rows"} <= set(texts)
    assert min(size for _, size in calls) >= 12


@pytest.mark.parametrize("offset", range(100, 120, 3))
def test_no_row_is_cut_by_the_header_of_a_scrolled_table(offset):
    layout = lay_out_tables([[TextTable(ROWS, header=True)]], ROOM, DESK, Scroll(offset))
    (table,) = layout.tables
    header, first, *_ = table.rows_within(layout.viewport)
    rows_down = (table.row_middle(first) - layout.viewport.top()) / table.row_height
    assert header == 0
    assert 1.4 < rows_down < 2.5


def test_a_highlight_that_holds_still_lets_the_user_scroll_away():
    contents = [[TextTable(ROWS, header=True, highlighted=[(150, 0)])]]
    scroll = lay_out_tables(contents, ROOM, DESK, Scroll()).scroll
    assert scroll.offset > 0
    assert lay_out_tables(contents, ROOM, DESK, scroll._replace(offset=-50)).scroll.offset == 0


def test_a_grid_has_even_cells_that_darken_with_their_strength():
    cells = [["", "A", "Chinstrap"], ["A", "90", "0"], ["Chinstrap", "5", "5"]]
    strengths = [[None, None, None], [None, 1, 0], [None, 0.5, 0.5]]
    layout, dark = painted(Figure(tables=[[TextTable(cells, header=True, strengths=strengths)]]))
    grid = layout.tables.tables[0]
    _, first, second = np.diff(grid.column_edges)
    assert first == pytest.approx(second)

    def shade(row, column):
        return dark[int(grid.row_middle(row)), int(grid.column_edges[column]) + 5]

    assert shade(1, 1) > shade(2, 1) > shade(1, 2) > 0


def test_a_grids_corner_has_room_for_its_longest_word():
    cells = [["actual", "0", "1"], ["0", "4", "1"], ["1", "2", "5"]]
    strengths = [[None] * 3, [None, 0.8, 0.2], [None, 0.3, 0.7]]
    table = TextTable(cells, header=True, strengths=strengths)
    layout = lay_out_tables([[table]], ROOM, DESK, Scroll())
    left, right = layout.tables[0].column_edges[:2]
    assert right - left > text_width("actual", layout.text_size)
