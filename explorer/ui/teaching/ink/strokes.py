"""Strokes of ink, and each step's collection of them with its own undo."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

import numpy as np

from explorer.maths.numerics.arrays import Floats

Nib = Literal["pen", "highlighter"]


class Anchor(NamedTuple):
    """What a stroke moves with: a view's axes, a view's rectangle, or the whole window."""

    view: str = ""  # its key, or nothing for the window
    on_axes: bool = False


@dataclass(frozen=True, eq=False)
class Stroke:
    nib: Nib
    anchor: Anchor
    positions: Floats  # (n, 2) on the anchor's axes, or as shares of its width and height
    weights: Floats  # (n,) multiples of the nib's usual width, from a stylus's pressure


@dataclass
class InkPage:
    """The ink of one step."""

    strokes: tuple[Stroke, ...] = ()
    _undo: list[tuple[Stroke, ...]] = field(default_factory=list)
    _redo: list[tuple[Stroke, ...]] = field(default_factory=list)

    @property
    def can_undo(self) -> bool:
        return bool(self._undo)

    @property
    def can_redo(self) -> bool:
        return bool(self._redo)

    def change(self, strokes: Iterable[Stroke], *, amend: bool = False) -> None:
        """With `amend`, the change extends the last undo step."""
        if not amend:
            self._undo.append(self.strokes)
        self._redo.clear()
        self.strokes = tuple(strokes)

    def undo(self) -> None:
        if self._undo:
            self._redo.append(self.strokes)
            self.strokes = self._undo.pop()

    def redo(self) -> None:
        if self._redo:
            self._undo.append(self.strokes)
            self.strokes = self._redo.pop()


def lines_touched(lines: Sequence[Floats], start: Floats, end: Floats, radius: float) -> set[int]:
    """Which of the (n, 2) polylines a disc touches on its way from `start` to `end`."""
    if not lines:
        return set()
    owners = np.repeat(np.arange(len(lines)), [len(line) for line in lines])
    tails = np.concatenate(lines)
    heads = np.roll(tails, -1, axis=0)
    is_last = np.append(np.diff(owners) > 0, True)
    heads[is_last] = tails[is_last]  # so that one line is not joined to the next
    # A fast hand leaves long gaps, both along a line and between the disc's positions.
    is_near = (np.minimum(tails, heads) <= np.maximum(start, end) + radius).all(axis=1)
    is_near &= (np.maximum(tails, heads) >= np.minimum(start, end) - radius).all(axis=1)
    stop_count = 2 + int(np.linalg.norm(end - start) / radius)
    centres = np.linspace(start, end, stop_count)
    distances = _distances_to_segments(centres, tails[is_near], heads[is_near])
    return set(owners[is_near][(distances <= radius).any(axis=0)].tolist())


def _distances_to_segments(points: Floats, tails: Floats, heads: Floats) -> Floats:
    """(points, segments)"""
    directions = heads - tails
    offsets = points[:, None] - tails
    squared_lengths = np.maximum((directions**2).sum(axis=1), np.finfo(float).eps)
    shares = ((offsets * directions).sum(axis=2) / squared_lengths).clip(0, 1)
    distances: Floats = np.linalg.norm(offsets - shares[..., None] * directions, axis=2)
    return distances
