"""The built-in course: scene files named by chapter, place and name, such as 1-02-my-line.json."""

import json
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from pathlib import Path

from explorer.document.document import Document
from explorer.document.lesson import Lesson
from explorer.files import scenes

CHAPTERS = ("Regression", "Projection", "Descent", "Margins", "Kernels", "Training", "Judging")

# The lesson on show is asked for at every step, to tell whether it has been changed.
_decoded = lru_cache(maxsize=2)(scenes.decode)


@dataclass(frozen=True)
class Entry:
    name: str
    chapter: str
    path: Path

    @cached_property
    def title(self) -> str:
        return str(json.loads(self.path.read_bytes())["lesson"]["title"])

    def load(self) -> Document:
        return _decoded(self.path.read_bytes())


@cache
def course() -> dict[str, Entry]:
    """By name, in teaching order."""
    entries = {}
    for path in sorted(Path(__file__).with_name("course").glob("*.json")):
        chapter, _, name = path.stem.split("-", 2)
        entries[name] = Entry(name, CHAPTERS[int(chapter) - 1], path)
    return entries


def in_course(title: str) -> bool:
    return any(entry.title == title for entry in course().values())


def is_built_in(lesson: Lesson) -> bool:
    """Whether it is a lesson of the course, with nothing changed."""
    namesakes = (entry for entry in course().values() if entry.title == lesson.title)
    return any(entry.load().lesson == lesson for entry in namesakes)


def neighbour(title: str, direction: int) -> Entry | None:
    """The lesson after this one in the course, or with −1 the one before."""
    entries = list(course().values())
    for index, entry in enumerate(entries):
        if entry.title == title and 0 <= index + direction < len(entries):
            return entries[index + direction]
    return None
