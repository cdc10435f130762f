"""`fit-explorer lessons`: list the built-in lessons."""

import argparse
from pathlib import Path

from explorer.core.errors import InputError
from explorer.document.document import Document
from explorer.files import scenes
from explorer.files.disk import read_file
from explorer.lessons import course


def load_document(source: str) -> Document:
    """A built-in lesson or a scene file. A file wins where both have the name."""
    if source in course() and not Path(source).is_file():
        return course()[source].load()
    data = read_file(Path(source))
    if scenes.is_scene(data):
        return scenes.decode(data)
    raise InputError(f"{source} is not a scene. Open a table in the window, and save it as one.")


def run(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser("fit-explorer lessons", description="List the lessons.")
    parser.parse_args(arguments)
    for entry in course().values():
        print(f"{entry.name:<26} {entry.chapter}: {entry.title}")
    return 0
