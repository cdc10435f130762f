"""Scenes and lessons as JSON. A lesson's step holds only what differs from the step before."""

from explorer.files.recognition import is_scene
from explorer.files.scenes.reading import decode, read_if_scene
from explorer.files.scenes.schema import FORMAT, MAX_OPTIONS, MAX_STEPS, MAX_TEXT_LENGTH, SUFFIX
from explorer.files.scenes.writing import encode, save

__all__ = [
    "FORMAT",
    "MAX_OPTIONS",
    "MAX_STEPS",
    "MAX_TEXT_LENGTH",
    "SUFFIX",
    "decode",
    "encode",
    "is_scene",
    "read_if_scene",
    "save",
]
