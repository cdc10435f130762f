"""Weka's ARFF: the columns are declared by @attribute lines, and the rows follow @data."""

import io
import re
from collections.abc import Iterator

from explorer.files.tables.cells import CellType, as_name
from explorer.files.tables.options import UnreadableFile, quoted
from explorer.files.tables.rows import Source

_QUOTED = r"""'(?:\\.|[^'\\\n])*'|"(?:\\.|[^"\\\n])*\""""
_ATTRIBUTE = re.compile(rf"(?im)^[ \t]*@attribute\s+({_QUOTED}|[^\s{{]+)\s*(.*)")
_VALUE = re.compile(rf"{_QUOTED}|%.*|[^\s,{{}}%]+|(?<=,)(?=\s*,)")
_ROW_WEIGHT = re.compile(r",\s*\{[\d.]+\}\s*$")
_TYPES = dict.fromkeys(("numeric", "real", "integer"), CellType.NUMBER) | {"date": CellType.DATE}


def arff_source(text: str) -> Source | None:
    """None unless the text starts as an ARFF file does."""
    if not re.match(r"(?i)(?>(?:\s*%.*)*)\s*@(relation|attribute)\s", text):
        return None
    data = re.search(r"(?im)^[ \t]*@data\b", text)
    attributes = _ATTRIBUTE.findall(text, 0, data.start()) if data else []
    if not data or not attributes:
        raise UnreadableFile("The ARFF file needs @attribute lines, and then a @data line.")
    columns = []
    defaults = []  # what a sparse row leaves out: 0, or the first of the listed values
    for name, declaration in attributes:
        first_word = [*_values(declaration), ""][0]
        is_nominal = declaration.startswith("{")
        held = CellType.TEXT if is_nominal else _TYPES.get(first_word.lower(), CellType.TEXT)
        columns.append((as_name(_unquoted(name)), held))
        defaults.append(first_word if is_nominal else "0")
    body = "\n" * text.count("\n", 0, data.end()) + text[data.end() :]  # keeps the line numbers
    return Source(lambda: _rows(body, defaults), ",", declared=tuple(columns), has_hashes=False)


def _rows(body: str, defaults: list[str]) -> Iterator[list[str]]:
    if not re.search(r"""['"%{ \t]""", body):
        yield from (line.rstrip("\n").split(",") for line in io.StringIO(body))
        return
    for number, line in enumerate(io.StringIO(body), 1):
        row = _values(_ROW_WEIGHT.sub("", line))
        if line.lstrip().startswith("{"):  # sparse, as in {0 1.5, 3 yes}
            given = dict(zip(row[::2], row[1::2], strict=False))
            row = [given.pop(str(index), default) for index, default in enumerate(defaults)]
            if given or "}" not in line:
                raise UnreadableFile(f"Line {number} is not a sparse ARFF row: {quoted(line)}.")
        yield row


def _values(line: str) -> list[str]:
    return [_unquoted(value) for value in _VALUE.findall(line) if not value.startswith("%")]


def _unquoted(value: str) -> str:
    return re.sub(r"\\(.)", r"\1", value[1:-1]) if value.startswith(("'", '"')) else value
