"""Lines of text into rows of cells."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice, repeat

from explorer.files.tables.numbers import is_number
from explorer.files.tables.options import UnreadableFile
from explorer.files.tables.rows import BATCH_ROWS, MAX_COLUMNS

_END = "\0"  # decoded text holds none
_PAGE = re.compile(r"(?s).{1,8192}[^\n]*\n?")  # whole lines, few enough to split at once
_MAX_LINE = 64 * MAX_COLUMNS  # a longer one would fill the memory before its cells were counted
_SPACED_POWER = re.compile(r"(?<=\d) × (?=10)")  # 1.5 × 10³ is one cell

# In aligned text, two spaces always part cells. One space may lie inside a cell:
_CELL = r'"((?>(?:[^"]|"")*))"|([^ \t]+(?:{space}[^ \t"]+)*)'
_WORDS, _NAMES, _UNITS, _PHRASES, _THOUSANDS = (
    re.compile(_CELL.format(space=space))
    for space in (
        r"(?!)",  # never
        r"(?<![\d.]) (?![-+−.]?\d)",  # between words: New York
        r" (?=[(\[])",  # before a unit: Height (cm)
        r"(?:(?<![\d.]) | (?![-+−.]?\d))",  # anywhere but between numbers: Route 66, 12 kg
        r"(?: (?=\d{3}\b)|(?<![\d.]) (?!\d))",  # between words or before thousands: 2 161 000
    )
)


def delimited_rows(text: str, delimiter: str) -> Iterator[list[str]]:
    """A row for each line. Text without quotes or padding is split sooner without `csv`."""
    padded = " " in text and (text[0] == " " or "\n " in text or delimiter + " " in text)
    if padded or '"' in text:
        return chain.from_iterable(_quoted_batches(text, delimiter))
    return map(str.split, text_lines(text), repeat(delimiter))


def _quoted_batches(text: str, delimiter: str) -> Iterator[list[list[str]]]:
    lines = chain.from_iterable(io.StringIO(page + "\n") for page in _pages(text))
    # A last line of one marker comes back as a row of its own only if every quote was closed.
    reader = csv.reader(chain(lines, [_END]), delimiter=delimiter, skipinitialspace=True)
    line = 1
    try:
        while batch := list(islice(reader, BATCH_ROWS)):
            has_line_breaks = reader.line_num >= line + len(batch)
            if has_line_breaks:
                batch = list(_row_per_line(batch, line, delimiter))
            line = reader.line_num + 1
            yield batch[:-1] if batch[-1] == [_END] else batch
    except csv.Error:
        raise UnreadableFile(
            f"A cell that reaches line {reader.line_num} has over {csv.field_size_limit():,} "
            "characters. A quote may be left open."
        ) from None


def _row_per_line(rows: list[list[str]], line: int, delimiter: str) -> Iterator[list[str]]:
    """Empty rows follow a row that spans lines, so that rows keep their line numbers."""
    for row in rows:
        if row and row[-1].endswith("\n" + _END):
            raise UnreadableFile(f"A quote on line {line} is never closed. Is the file cut short?")
        inner = [part.split(delimiter) for cell in row for part in cell.split("\n")[1:]]
        if any(len(cells) >= len(row) and sum(map(is_number, cells)) > 1 for cells in inner):
            raise UnreadableFile(f"A stray quote on line {line} runs on into the rows below it.")
        yield row
        yield from repeat([], len(inner))
        line += 1 + len(inner)


def _pages(text: str) -> Iterator[str]:
    """A few whole lines at a time, without the last one's ending."""
    for page in _PAGE.finditer(text):
        if page.end() - page.start() > _MAX_LINE:
            raise UnreadableFile(f"A line is past the limit of {_MAX_LINE:,} characters.")
        yield page[0].removesuffix("\n")


def text_lines(text: str) -> Iterator[str]:
    return chain.from_iterable(page.split("\n") for page in _pages(text))


def aligned_rows(text: str, sample: list[str]) -> Iterator[list[str]]:
    """Columns that are parted by blanks. `sample` holds the first lines."""
    if "×" in text:
        text = _SPACED_POWER.sub("×", text)
        sample = [_SPACED_POWER.sub("×", line) for line in sample]
    last = text[text.rfind("\n") + 1 :]
    if last.count('"') % 2 and re.search(r'(^|\s)"[^"]*$', last):
        raise UnreadableFile("A quote on the last line is never closed. The file may be cut short.")
    headers = [line for line in sample[:5] if not any(map(is_number, line.split()))]
    padded = [line for line in headers if "  " in line.strip()]
    patterns = [_WORDS, _NAMES, _UNITS]
    # A number is joined to its neighbour only where a padded header has no column for it.
    for pattern, header_pattern in ((_PHRASES, _PHRASES), (_THOUSANDS, _WORDS)):
        if padded and _usual_width(padded, [header_pattern]) == _usual_width(sample, [pattern]):
            patterns.append(pattern)
    width = _usual_width(sample, [_WORDS])
    if padded or width != _usual_width(headers, [_WORDS]):
        width = _usual_width(sample, patterns)

    def split(line: str) -> list[str]:
        if "#" in line:
            line = re.sub(r"(?<=\d)\s+# .*", "", line)
        words = line.split() if line.isascii() and '"' not in line else _cells(line, _WORDS)
        if len(words) > width:
            for pattern in patterns[1:]:
                if len(cells := _cells(line, pattern)) == width:
                    return cells
        return words

    if not text.isascii() or '"' in text:
        return map(split, text_lines(text))
    return (
        words if len(words := line.split()) == width else split(line) for line in text_lines(text)
    )


def _usual_width(lines: list[str], patterns: list[re.Pattern[str]]) -> int:
    """The number of cells that most lines can be split into; of equals, the largest."""
    counts = Counter(n for line in lines for n in {len(_cells(line, p)) for p in patterns} if n > 1)
    return max(counts, key=lambda width: (counts[width], width), default=1)


def _cells(line: str, pattern: re.Pattern[str]) -> list[str]:
    return [inside.replace('""', '"') or bare for inside, bare in pattern.findall(line)]
