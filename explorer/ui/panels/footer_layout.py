"""How the numbers, controls, playhead and formula share the rows under the views."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from PySide6.QtCore import QRect

KeyT = TypeVar("KeyT")

_ROW_GAP = 4  # pixels


@dataclass(frozen=True)
class Cell(Generic[KeyT]):
    key: KeyT
    width: int
    height: int
    growth: float = 0.0  # the share of its width that it can add, if there is room
    takes_rest: bool = False  # of its row, which pushes the cells after it to the right


def flowed(cells: Sequence[Cell[KeyT]], width: int, gap: int) -> dict[KeyT, QRect]:
    """From left to right, in as many rows as they need."""
    rects = {}
    top = 0
    for row in _rows(cells, width, gap):
        row_height = max(cell.height for cell in row)
        widths = _widths(row, width, gap)
        left = width - sum(widths) - gap * (len(row) - 1)  # controls keep to the right
        for cell, cell_width in zip(row, widths, strict=True):
            rects[cell.key] = QRect(left, top + (row_height - cell.height) // 2, 0, cell.height)
            rects[cell.key].setWidth(cell_width)
            left += cell_width + gap
        top += row_height + _ROW_GAP
    return rects


def flowed_beside(
    first: Cell[KeyT], others: Sequence[Cell[KeyT]], width: int, gap: int
) -> dict[KeyT, QRect] | None:
    """A tall cell at the left, and the others in rows beside it. None if they are too wide."""
    left = first.width + gap
    if not others or any(left + cell.width > width for cell in others):
        return None
    rects = {
        key: rect.translated(left, 0) for key, rect in flowed(others, width - left, gap).items()
    }
    return {first.key: QRect(0, 0, first.width, first.height), **rects}


def height_of(rects: dict[KeyT, QRect]) -> int:
    return max((rect.top() + rect.height() for rect in rects.values()), default=0)


def _rows(cells: Sequence[Cell[KeyT]], width: int, gap: int) -> list[list[Cell[KeyT]]]:
    rows: list[list[Cell[KeyT]]] = []
    for cell in cells:
        if not rows or _spare([*rows[-1], cell], width, gap) < 0:
            rows.append([])
        rows[-1].append(cell)
    return rows


def _spare(row: Sequence[Cell[KeyT]], width: int, gap: int) -> int:
    return width - sum(cell.width for cell in row) - gap * (len(row) - 1)


def _widths(row: Sequence[Cell[KeyT]], width: int, gap: int) -> list[int]:
    spare = _spare(row, width, gap)
    if spare < 0:  # one cell alone, and too wide
        return [width]
    wanted = sum(cell.growth * cell.width for cell in row)
    granted = min(spare / wanted, 1) if wanted else 0
    widths = [int(cell.width * (1 + granted * cell.growth)) for cell in row]
    rest = spare - (sum(widths) - sum(cell.width for cell in row))
    for index, cell in enumerate(row):
        if cell.takes_rest:
            widths[index] += rest
            break
    return widths
