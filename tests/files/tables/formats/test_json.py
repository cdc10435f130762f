import pytest

from explorer.core.errors import InputError
from explorer.files.tables import Ambiguous
from tests.files.tables.formats.reading import read, xy

POINTS = [[1, 2], [2.125, -5]]


@pytest.mark.parametrize(
    "text",
    [
        '[{"a":1,"b":2},{"b":-5,"a":2.125}]',
        '{"a":1,"b":2}\n\n{"a":2.125,"b":-5}\n',
        '{"a":{"0":1,"1":2.125},"b":{"1":-5,"0":2}}',
        '{"0":{"a":1,"b":2},"1":{"a":2.125,"b":-5}}',
        '{"columns":["a","b"],"index":[0,1],"data":[[1,2],[2.125,-5]]}',
        '{"schema":{"fields":[{"name":"a"}]},"data":[{"index":0,"a":1,"b":2},'
        '{"index":1,"a":2.125,"b":-5}]}',
        '{"title":"t","a":[1,2.125],"b":[2,-5]}',
        '[["a","b"],[1,2],[2.125,-5]]',
        '[{"a":"1","b":2,"tags":[1,2]},{"a":null,"b":NaN},{"a":2125e-3,"b":-5}]',
        "{'a': [1, 2.125, nan], 'b': [2, -5, 3], 'town': ['New York', 'Oslo', None]}",
        '```json\n[{"a":1,"b":2},{"a":2.125,"b":-5}]\n```\n',
    ],
)
def test_each_shape_gives_the_same_points(text):
    points = read(text).points
    assert (points.xy.tolist(), points.x_name, points.y_name) == (POINTS, "a", "b")


def test_nested_records_and_matrices():
    points = read('[{"p":{"w":1,"h":2},"ok":true},{"p":{"w":3,"h":5},"ok":false}]', "class").points
    assert (points.x_name, points.class_names) == ("p.w", ("false", "true"))
    assert xy('{"X":[[1,2],[2.125,-5]],"y":["p","q"]}') == POINTS


def test_a_record_of_nulls_is_counted():
    assert read('[{"a":1,"b":2},{"a":null,"b":null}]').skipped == 1


def test_names_on_both_sides_are_asked_about():
    text = '{"p":{"a":1,"b":2},"q":{"a":2.125,"b":-5}}'
    with pytest.raises(Ambiguous, match="--points-in"):
        read(text)
    assert xy(text, points_in="rows") == POINTS
    assert xy(text, points_in="columns") == [[1, 2.125], [2, -5]]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('[{"a":1,"b":2},\n{"a":3,"b":4', "cut short on line 2"),
        ('{"a":[1,2,3],"b":[4,5]}', '"a" has 3, "b" has 2'),
        ('{"a":1,"b":2}', "no table"),
        ('{"a":' * 100_000, "no table|cut short"),
        ('{"nbformat":4,"cells":[{"a":1,"b":2}]}', "notebook"),
        ("{'a': [1, 2, 3], 'b': exit()}", "two columns"),
    ],
    ids=lambda value: value[:20],
)
def test_refusals_name_the_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        read(text)
