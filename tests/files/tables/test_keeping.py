import base64
import json

import numpy as np
import pytest

from explorer.core import limits, live_table
from explorer.core.errors import InputError
from explorer.core.table import Column, DataTable
from explorer.core.table_link import Choice, TableLink
from explorer.document.document import Document
from explorer.document.history import History
from explorer.document.scene import Scene
from explorer.files import scenes
from explorer.files.tables import Columns, ReadOptions
from explorer.files.tables.importing import Importer

PETS = """Pets of the ward
name,born,height,weight,age,kind
Tom,2020-01-01,20,4,1.5,cat
Rex,2021-01-01,50,3,NA,Dog
,,cm,kg,years,
Fido,2022-01-01,60,30,7,dog
Kit,2023-01-01,25,5,2.5,cat
Total,,155,42,,
"""


def opened(text, columns=None, label_as="auto"):
    importer = Importer(text.encode(), label_as)
    importer.first_preview()
    if columns:
        importer.preview(ReadOptions(), columns)
    return importer.finish()[0].points


def test_a_row_with_a_gap_is_kept_but_units_and_totals_are_not():
    points = opened(PETS, Columns(2, 4, 5))
    assert points.xy.tolist() == [[20, 1.5], [60, 7], [25, 2.5]]
    assert points.link.table.lines.tolist() == [3, 4, 6, 7]
    assert live_table.row_lines(points, 1) == [
        "Line 6",
        "name: Fido",
        "born (decimal year): 2022",
        "born: 2022-01-01",
        "height: 60",
        "weight: 30",
        "age: 7",
        "kind: Dog",
    ]


def test_a_class_column_is_found_for_a_regression_without_changing_its_columns():
    text = "sugar,pressure,age,Outcome\n3.1,20,31,0\n4.2,26,45,0\n6.6,44,52,1\n7.1,39,60,1\n"
    importer = Importer(text.encode(), "auto")
    preview = importer.first_preview()
    assert preview.columns == Columns(0, 2, 3) and preview.label_is_spare
    assert importer.finish()[0].points.classes.tolist() == [0, 0, 1, 1]
    assert importer.preview(ReadOptions(), Columns(0, 3, 3)).columns == Columns(0, 3, None)


def test_a_column_in_doubt_stays_text_until_it_is_asked_for():
    points = opened("a,b,day\n1,2,03/04/2024\n2,5,05/06/2024\n", Columns(0, 1))
    assert live_table.row_lines(points, 0)[-1] == "day: 03/04/2024"


def test_past_the_limit_the_chosen_columns_are_the_ones_kept(monkeypatch):
    monkeypatch.setattr(limits, "TABLE_COLUMNS", 3)
    points = opened("a,b,c,d,e\n1,2,3,4,5\n6,7,8,9,10\n", Columns(3, 4))
    assert [column.name for column in points.link.table.columns] == ["a", "d", "e"]
    assert points.xy.tolist() == [[4, 5], [9, 10]]


def test_the_largest_scene_that_the_window_takes_can_be_saved():
    random = np.random.default_rng(0)
    count = limits.POINTS
    columns = tuple(Column(name, random.normal(size=count)) for name in "abcdefghi")
    table = DataTable(columns, np.arange(count, dtype=np.int32))
    points = live_table.points_of(TableLink.to(table, Choice(0, 1, value=2)))
    history = History(Document(Scene(points)))
    with pytest.raises(InputError, match="MB of points and tables"):
        for row in range(3):
            scene = history.document.scene.with_ghost()
            history.preview(Document(scene.with_edit(scene.points.changed(row, xy=0))))
    assert scenes.decode(scenes.encode(history.document)).scene.work == history.document.scene.work


def packed(numbers, kind):
    return base64.b64encode(np.array(numbers, kind).tobytes()).decode()


@pytest.mark.parametrize(
    "damage",
    [
        {"table": 1},
        {"x": 99},
        {"filters": {"99": [1]}},
        {"rows": packed([0, 1, 99], "<i4")},
        {"rows": packed([0, 1, 2], "<i4")},
        {"rows": packed([0], "<i4")},
        {"test": ""},
        {"edited": [{"use": "axis", "column": 0, "numbers": "AAAA"}]},
    ],
)
def test_a_damaged_link_is_refused(damage):
    points = opened(PETS, Columns(2, 4, 5))
    file = json.loads(scenes.encode(Document(Scene(points))))
    file["points"]["link"] |= damage
    with pytest.raises(InputError, match="table is damaged"):
        scenes.decode(json.dumps(file).encode())
