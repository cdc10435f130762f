"""Weka's ARFF: the columns are declared by @attribute lines, and the rows follow @data."""

import io
import re
from collections.abc import Iterator

from explorer.files.tables.cells import CellType, as_name
from explorer.files.tables.formats.splitting import delimited_rows
from explorer.files.tables.options import UnreadableFile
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
    for name, declaration in attributes:
        keyword = re.split(r"\W", declaration.lower())[0]
        columns.append((as_name(_unquoted(name)), _TYPES.get(keyword, CellType.TEXT)))
    body = "\n" * text.count("\n", 0, data.end()) + text[data.end() :]  # keeps the line numbers
    return Source(lambda: _rows(body), declared=tuple(columns), marks=",")


def _rows(body: str) -> Iterator[list[str]]:
    if not re.search(r"""['"%{ \t]""", body):
        return delimited_rows(body, ",")
    if re.search(r"\n[ \t]*\{", body):
        raise UnreadableFile("Sparse ARFF cannot be read. Apply Weka's SparseToNonSparse filter.")
    rows = (_VALUE.findall(_ROW_WEIGHT.sub("", line)) for line in io.StringIO(body))
    return ([_unquoted(value) for value in row if not value.startswith("%")] for row in rows)


def _unquoted(value: str) -> str:
    return re.sub(r"\\(.)", r"\1", value[1:-1]) if value.startswith(("'", '"')) else value
