import gzip
import pickle
import sqlite3

import pytest

from explorer.core.errors import InputError
from explorer.document.document import Document
from explorer.document.scene import Scene
from explorer.files import scenes
from explorer.files.recognition import is_scene
from explorer.files.tables import read_table


def database():
    connection = sqlite3.connect(":memory:")
    connection.execute("create table t (a)")
    data = connection.serialize()
    connection.close()
    return data


@pytest.mark.parametrize(
    ("data", "name"),
    [
        (b"MATLAB 7.3 MAT-file".ljust(124) + b"\0\2IM", "MATLAB 7.3"),
        (b"\x89HDF\r\n\x1a\n", "HDF5"),
        (b"PAR1\x15\x04", "Parquet"),
        (pickle.dumps([[1, 2], [3, 4]]), "pickle"),
        (pickle.dumps([[1, 2], [3, 4]], protocol=0), "pickle"),
        (b"$FL2@(#) IBM SPSS", "SPSS"),
        (b"<stata_dta><header>", "Stata"),
        (gzip.compress(b"RDX3\nX\n\0\0\0\3"), "RData"),
        (database(), "SQLite"),
        (b"\xff\xd8\xff\xe0", "image"),
        (b"7z\xbc\xaf\x27\x1c", "7z"),
        (b"%PDF-1.7\n1 0 obj", "PDF"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_read_is_named(data, name):
    with pytest.raises(InputError, match=name):
        read_table(data)


@pytest.mark.parametrize("name", ["BMI", "PAR1", "ID3", "CDF", "MATLAB", "RIFF", "ARROW1", "BZh"])
def test_a_header_is_not_taken_for_a_signature(name):
    assert read_table(f"{name},b\n1,2\n".encode()).names == (name, "b")


@pytest.mark.parametrize(
    "data",
    [
        b'{"x": [1, 2], "y": [3, 4]}',
        b'{"version": [1, 2], "points": [3, 4], "format": ["p", "q"]}',
        b'{"format": "mp3", "version": 1, "n": 2}\n{"format": "ogg", "version": 3, "n": 4}',
    ],
)
def test_a_json_table_is_no_scene(data):
    assert not is_scene(data)
    assert len(read_table(data).body) == 2


def test_a_damaged_scene_is_no_table():
    scene = Scene()
    data = scenes.encode(Document(scene.with_points(scene.lab.example())))
    damaged = [data[:end] for end in range(0, len(data), 7)]
    damaged += [data[:at] + data[at + 1 :] for at in range(100)]
    damaged += [data.replace(b"fit-explorer", b"other"), data.decode().encode("utf-16")]
    for contents in [*damaged, gzip.compress(data)]:
        with pytest.raises(InputError):
            read_table(contents)
    assert is_scene(data[:-20])
    assert is_scene(b'{"version": 2, "points": {"x": [1, 2], "y": [3, 4]}}')
