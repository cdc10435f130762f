"""Which row names the columns, and what it calls them."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

from explorer.files.tables.cells import Kind, as_name, kind
from explorer.files.tables.grid import Source
from explorer.limits import InputError

VALUES = (Kind.NUMBER, Kind.DATE)
_UNIT = re.compile(
    r"[(\[].*[)\]]|[%$€£]|:?-+:?|°.?|[kmcµμn]?(m|g|s|l|hz|pa|w|j)[23²³]?(/\w+)?|units?|years?|days?|"
    r"min|sec|h|deg|lbs?|in|ft|usd|eur|ppm|mph|count|text|date",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Row:
    line: int
    cells: list[str]
    kinds: list[Kind]

    @classmethod
    def of(cls, line: int, cells: list[str]) -> "Row":
        return cls(line, cells, [kind(cell) for cell in cells])

    @property
    def filled(self) -> int:
        """The width without the empty cells at the end."""
        return max((i + 1 for i, cell in enumerate(self.cells) if cell.strip()), default=0)

    def fitting(self, kinds: list[Kind]) -> int:
        """How many columns of numbers or dates have one in this row."""
        return sum(a is b and a in VALUES for a, b in zip(self.kinds, kinds, strict=False))

    def words(self, kinds: list[Kind]) -> int:
        """How many columns of numbers or dates have text in this row."""
        return sum(a is Kind.TEXT and b in VALUES for a, b in zip(self.kinds, kinds, strict=False))


def with_units_joined(row: Row) -> Row:
    """Spaces part "Height (cm)" in two."""
    return Row.of(row.line, re.sub(r"\n(?=[(\[])", " ", "\n".join(row.cells)).split("\n"))


def find_heading(
    above: list[Row], top: Row, below: list[Row], kinds: list[Kind], width: int, aligned: bool
) -> Row | None:
    """The fullest row of words over the numbers; of equals, the lowest that is not units."""
    usual = max(row.filled for row in (top, *below))

    def merit(row: Row) -> tuple[int, int, int]:
        cells = [cell.strip() for cell in row.cells if cell.strip()]
        units = sum(bool(_UNIT.fullmatch(cell)) for cell in cells) > len(cells) / 2
        under_names = any(
            o.line == row.line - 1 and o.words(kinds) >= row.words(kinds) for o in above
        )
        return (0 if units and under_names else min(len(cells), usual)), row.words(kinds), row.line

    candidates = [
        row
        for row in above
        if row.words(kinds) > row.fitting(kinds) or (row.words(kinds) and row.filled >= usual)
        if row.filled > 1 or usual == 1
        if not aligned or width - 1 <= len(row.cells) <= width
        if row.filled >= usual - 1 or row.words(kinds) > 1
    ]
    best = max(candidates, key=merit, default=None)
    complete = best is not None and best.filled >= usual - 1
    if below and not complete and (top.words(kinds) or _counts_up(top, below, kinds)):
        return top
    return best


def _counts_up(row: Row, below: list[Row], kinds: list[Kind]) -> bool:
    """Whether a row of numbers names the columns: years, or the 0, 1, 2 that pandas writes."""

    def steps(row: Row) -> list[int]:
        cells = [c.strip() for c, k in zip(row.cells, kinds, strict=False) if k is Kind.NUMBER]
        cells = cells[1:] if cells and not cells[0] else cells
        return [int(c) for c in cells] if all(re.fullmatch(r"\d{1,4}", c) for c in cells) else []

    def are_years(numbers: list[int]) -> bool:
        return len(numbers) > 1 and all(1900 <= number <= 2100 for number in numbers)

    numbers, others = steps(row), [steps(other) for other in below if other.cells != row.cells]
    if are_years(numbers):
        rising = all(0 < b - a <= 10 for a, b in pairwise(numbers))
        first = kinds.index(Kind.NUMBER)
        under = below[0].cells[first : first + 1]
        continued = any(re.fullmatch(r"\s*(19|20)\d\d\s*", cell) for cell in under)
        return rising and not any(map(are_years, others)) and (len(numbers) > 2 or not continued)
    if len(numbers) < 2 or numbers != list(range(len(numbers))):
        return False
    return not row.cells[0].strip() or (len(numbers) > 2 and len(below) > 2 and not any(others))


def commented_heading(comments: list[Row], kinds: list[Kind], width: int) -> Row | None:
    """The last comment with words in it, if it has a name for each column."""
    for comment in reversed(comments):
        first, *rest = comment.cells
        if not re.search(r"\w", "".join(comment.cells)):
            continue
        if not re.match(r"\s*# ?of\b", first) and (first.strip("# ") or len(rest) >= width):
            first = first.lstrip("# ")
        row = Row.of(comment.line, [first, *rest] if first else rest)
        return row if len(row.cells) == width and row.words(kinds) else None
    return None


def column_names(heading: Row, data: list[Row], width: int, source: Source) -> tuple[str, ...]:
    names = [as_name(cell) for cell in heading.cells]
    usual = Counter(row.filled for row in data).most_common(1)[0][0]
    if usual == len(names) + 1 and _are_row_names([row for row in data if row.filled == usual]):
        return ("", *names)
    if usual > len(names):
        hint = " Numbers with commas in them need quotes." if source.delimiter == "," else ""
        raise InputError(
            f"The header on line {heading.line} names {len(names)} columns, but the rows have "
            f"{usual}.{hint} To read the rows without it, use --header no."
        )
    used = max(heading.filled, *(min(row.filled, width) for row in data))
    return tuple(names[:used])


def _are_row_names(data: list[Row]) -> bool:
    """R leaves the column of row names out of the header."""
    cells = [row.cells[0].strip() for row in data]
    numbers = [row for row in data if row.kinds[0] is Kind.NUMBER]
    whole = all(row.cells[0].strip().isdigit() for row in numbers)
    return len(set(cells)) == len(cells) and (whole or len(numbers) < len(data) / 2)
