"""Scenes and lessons as JSON. A lesson's step holds only what differs from the step before."""

from explorer.files.scenes.reading import decode, is_scene
from explorer.files.scenes.schema import FORMAT, MOST_LETTERS, MOST_STEPS, SUFFIX
from explorer.files.scenes.writing import encode, save

__all__ = [
    "FORMAT",
    "MOST_LETTERS",
    "MOST_STEPS",
    "SUFFIX",
    "decode",
    "encode",
    "is_scene",
    "save",
]
