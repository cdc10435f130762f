"""LIBSVM's sparse text, "label 1:x 2:y", as rows of features with the label last."""

import io
import re
from collections.abc import Iterator

from explorer.files.tables.cells import CellType
from explorer.files.tables.options import UnreadableFile, quoted
from explorer.files.tables.rows import Source, check_width

_NUMBER = r"[-+]?(?:\d++\.?\d*+|\.\d++)(?:[eE][-+]?\d++)?"
# An atomic group, since *+ after a group matches wrongly before Python 3.11.5.
_LINE = re.compile(rf"({_NUMBER})(?:\s+qid:\d+)?((?>(?:\s+\d{{1,9}}:{_NUMBER})*))")


def libsvm_source(text: str, sample: list[str]) -> Source | None:
    """None unless `sample`, the text's first lines, looks like a LIBSVM file."""
    matches = [match for match in map(_LINE.fullmatch, map(_content, sample)) if match]
    # Clock times look like features too, but they have leading zeros or never start from 1.
    if 2 * len(matches) <= len(sample) or not any(re.search(r"\s[1-9]:", m[2]) for m in matches):
        return None
    if all(re.fullmatch(r"(\s+\d\d?:[0-5]\d)?", match[2]) for match in matches):
        return None
    features = {int(index) for index in set(re.findall(r"(?m)#.*|\s(\d{1,9}):", text)) if index}
    first = min(*features, 1)
    width = max(*features, first + 1) - first + 1
    check_width(width)
    columns = (("", CellType.NUMBER),) * (width + 1)
    return Source(lambda: _rows(text, first, width), declared=columns, libsvm=True, marks=())


def _content(line: str) -> str:
    return line.partition("#")[0].strip()


def _rows(text: str, first: int, width: int) -> Iterator[list[str]]:
    for number, line in enumerate(map(_content, io.StringIO(text, newline="\n")), 1):
        if not line:
            yield []
            continue
        if not (match := _LINE.fullmatch(line)):
            raise UnreadableFile(f"Line {number} is not in LIBSVM's format: {quoted(line)}.")
        row = ["0"] * width
        for feature in match[2].split():
            index, value = feature.split(":")
            row[int(index) - first] = value
        yield [*row, match[1]]
