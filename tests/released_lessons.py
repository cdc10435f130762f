"""The lessons of format 1. They never change, so tests can use their scenes as examples."""

from functools import cache
from pathlib import Path

from explorer.files import scenes

FOLDER = Path(__file__).parent / "files" / "released" / "course"
NAMES = sorted(path.stem for path in FOLDER.glob("*.json"))


def released_path(name):
    return FOLDER / f"{name}.json"


@cache
def released_lesson(name):
    return scenes.decode(released_path(name).read_bytes()).lesson


def released_step(name, number):
    """Steps count from 1."""
    return released_lesson(name).steps[number - 1]
