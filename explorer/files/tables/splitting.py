"""Lines of text into rows of cells."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import chain, repeat

from explorer.files.tables.grid import MOST_COLUMNS, Rows, batched
from explorer.files.tables.numbers import is_number
from explorer.files.tables.options import Hopeless

_END = "\0"  # decoded text holds none
_PAGE, _LONGEST_LINE = 8192, 64 * MOST_COLUMNS  # characters
_WORD = re.compile(r'"((?>(?:[^"]|"")*))"|([^ \t\n]+)')
_PHRASE = re.compile(r'"((?>(?:[^"]|"")*))"|([^ \t\n]+(?: [^ \t\n"]+)*)')


def delimited_batches(text: str, delimiter: str) -> Iterator[Rows]:
    # Without quotes and padding, cells are just what str.split makes.
    if '"' not in text and not _is_padded(text, delimiter):
        return batched(map(str.split, _bare_lines(text), repeat(delimiter)))
    return _quoted_batches(text, delimiter)


def _is_padded(text: str, delimiter: str) -> bool:
    return " " in text and (text[0] == " " or "\n " in text or delimiter + " " in text)


def _quoted_batches(text: str, delimiter: str) -> Iterator[Rows]:
    lines = chain.from_iterable(io.StringIO(page + "\n", newline="\n") for page in _pages(text))
    # A last line of one marker comes back as a row of its own only if every quote was closed.
    reader = csv.reader(chain(lines, [_END]), delimiter=delimiter, skipinitialspace=True)
    done = 0
    try:
        for batch in batched(reader):
            if reader.line_num > done + len(batch):
                batch = list(_one_row_a_line(batch, done + 1, delimiter))
            done = reader.line_num
            yield batch[:-1] if batch[-1] == [_END] else batch
    except csv.Error:
        raise Hopeless(
            f"A cell that reaches line {reader.line_num} has over {csv.field_size_limit():,} "
            "characters. A quote may be left open."
        ) from None


def _pages(text: str) -> Iterator[str]:
    """A few whole lines at a time, without the last one's ending."""
    start = 0
    while start < len(text):
        end = text.find("\n", min(start + _PAGE, len(text) - 1))
        end = len(text) if end < 0 else end
        # One enormous line would fill the memory with cells before they could be counted.
        if end - start > _PAGE + _LONGEST_LINE:
            raise Hopeless(f"A line is past the limit of {_LONGEST_LINE:,} characters.")
        yield text[start:end]
        start = end + 1


def _bare_lines(text: str) -> Iterator[str]:
    return chain.from_iterable(page.split("\n") for page in _pages(text))


def _one_row_a_line(rows: Rows, line: int, delimiter: str) -> Iterator[list[str]]:
    """Empty rows after each row that spans lines, so that rows keep their line numbers."""
    for row in rows:
        if row and row[-1].endswith(_END) and (row != [_END] or row is not rows[-1]):
            raise Hopeless(f"A quote on line {line} is never closed. The file may be cut short.")
        inner = [part.split(delimiter) for cell in row for part in cell.split("\n")[1:]]
        if any(len(cells) >= len(row) and sum(map(is_number, cells)) > 1 for cells in inner):
            raise Hopeless(f"A stray quote on line {line} runs on into the rows below it.")
        yield row
        yield from ([] for _ in inner)
        line += 1 + len(inner)


def aligned_batches(text: str, blanks_in_cells: bool) -> Iterator[Rows]:
    last = text[text.rfind("\n") + 1 :]
    if last.count('"') % 2 and re.search(r'(^|\s)"[^"]*$', last):
        raise Hopeless("A quote on the last line is never closed. The file may be cut short.")
    # Without quotes and no-break spaces, words are just what str.split makes.
    if not blanks_in_cells and '"' not in text and text.isascii():
        return batched(map(str.split, _bare_lines(text)))
    return batched(aligned_cells(line, blanks_in_cells) for line in _bare_lines(text))


def aligned_cells(line: str, blanks_in_cells: bool) -> list[str]:
    cell = _PHRASE if blanks_in_cells else _WORD
    return [inside.replace('""', '"') or bare for inside, bare in cell.findall(line)]
