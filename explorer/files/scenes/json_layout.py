"""JSON that people can read: a line per point, and a line per small group of settings."""

from collections.abc import Iterator, Mapping
from typing import Any

import msgspec
import numpy as np

_INDENT = b"  "
# A range or a setting may hold a NumPy scalar, which msgspec does not take for a number.
_ENCODER = msgspec.json.Encoder(enc_hook=np.generic.item)


def readable_json(value: Any) -> bytes:
    """A `msgspec.Raw` within `value` must be a list of rows of numbers."""
    return b"".join(_pieces(value, b"")) + b"\n"


def _pieces(value: Any, indent: bytes) -> Iterator[bytes]:
    if isinstance(value, msgspec.Raw):
        yield _rows(bytes(value), indent)
    elif isinstance(value, Mapping) and _has_containers(value):
        members = [(msgspec.json.encode(str(key)) + b": ", entry) for key, entry in value.items()]
        yield from _block(b"{", members, b"}", indent)
    elif isinstance(value, list) and value:
        yield from _block(b"[", [(b"", entry) for entry in value], b"]", indent)
    else:
        yield msgspec.json.format(_ENCODER.encode(value), indent=0)


def _has_containers(mapping: Mapping[str, Any]) -> bool:
    return any(isinstance(entry, dict | list | msgspec.Raw) for entry in mapping.values())


def _block(
    opening: bytes, members: list[tuple[bytes, Any]], closing: bytes, indent: bytes
) -> Iterator[bytes]:
    """Each member on a line of its own, after its prefix."""
    separator = opening
    for prefix, entry in members:
        yield separator + b"\n" + indent + _INDENT + prefix
        yield from _pieces(entry, indent + _INDENT)
        separator = b","
    yield b"\n" + indent + closing


def _rows(encoded: bytes, indent: bytes) -> bytes:
    """One replacement over the whole text, since there may be 200,000 rows."""
    if encoded == b"[]":
        return encoded
    new_line = b"\n" + indent + _INDENT
    rows = encoded[1:-1].replace(b"],[", b"]," + new_line + b"[")
    return b"[" + new_line + rows + b"\n" + indent + b"]"
