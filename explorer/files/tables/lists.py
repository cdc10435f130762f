"""Lists copied from a program or a book: `x = [1, 2, 3]`, `y <- c(4, 5, 6)` or `(1, 4)`."""

import re

from explorer.files.tables.numbers import is_number
from explorer.files.tables.options import UnreadableFile, quoted
from explorer.files.tables.rows import Source

_NAME = r"""(?<![\w.])(?P<name>[^\W\d][\w.]*+)['"]?[ \t]*(?:=|<-|:)"""
# The innermost brackets, unless they belong to a call other than R's c().
_LIST = r"(?P<open>[\[{]|(?<!\w)c?\()(?P<items>[^\[\](){}:]*+)[\])}]"
_BARE_LIST = re.compile(rf"(?m)^{_NAME}[ \t]*((?>[-+]?\.?\d[\d.eE+-]*[, \t]*){{3,}})$")
_CALL = re.compile(r"\w\([^()\n]*\)")  # such as .reshape(-1, 1)
_TWO_NUMBERS = re.compile(r"(?m)^(?>.*?(?<![\w.])\d[\d.]*){2}")
_OPENING = 20_000  # characters that decide whether this is the format


def list_source(text: str) -> Source | None:
    """None unless the text has lists of numbers, and no row of numbers outside them."""
    if not any(mark in text[:_OPENING] for mark in "[({=:"):
        return None
    opening = _bracketed(text[:_OPENING])
    if len(text) > _OPENING:  # close a list that the cut left open
        opening = re.sub(r"[^\[\](){}:]*$", "]", opening, count=1)
    outside, count = re.subn(_LIST, "", opening)
    if not count or _TWO_NUMBERS.search(_CALL.sub("", outside)):
        return None
    variables = _variables(_bracketed(text))
    lists = [items for found in variables.values() for items in found]
    if sum(map(is_number, (item for items in lists[:3] for item in items[:3]))) < 2:
        return None
    is_matrix = len(variables) == 1 and len(lists) > 1
    are_pairs = {len(items) for items in lists} == {2} and len(lists) != 2  # as in A = (1, 2)
    if is_matrix or are_pairs:
        return Source(lambda: iter(lists), ",")
    return _columns_source(variables)


def _bracketed(text: str) -> str:
    """The text without its comments, and with brackets round a list such as `x: 1, 2, 3`."""
    return _BARE_LIST.sub(r"\1 = [\2]", re.sub(r"(?m)(^| )#.*", "", text))


def _variables(text: str) -> dict[str, list[list[str]]]:
    """The lists that follow each name. A matrix has one for each of its rows."""
    variables: dict[str, list[list[str]]] = {}
    name = ""
    for match in re.finditer(f"{_NAME}|{_LIST}", text):
        name = match["name"] or name
        if match["items"]:
            # MATLAB ends a matrix's rows with semicolons.
            rows = match["items"].split(";") if match["open"] == "[" else [match["items"]]
            for items in map(_items, rows):
                if len(items) > 1 or match["open"] == "[":
                    variables.setdefault(name, []).append(items)
    return variables


def _items(text: str) -> list[str]:
    text = " ".join(re.sub("['\"]", "", text).split()).strip(",")
    # Between semicolons, or between spaces alone, a comma is a decimal mark.
    delimiter = ";" if ";" in text else "," if ", " in text or " " not in text else " "
    return [item.strip() for item in text.split(delimiter)]


def _columns_source(variables: dict[str, list[list[str]]]) -> Source:
    """A list is a column, and a matrix X is the columns X1, X2 and so on."""
    columns: list[list[str]] = []
    for name, lists in variables.items():
        if len({len(items) for items in lists}) > 1:
            raise UnreadableFile(f"The lists in {quoted(name)} differ in length.")
        found = lists if len(lists) == 1 else list(map(list, zip(*lists, strict=True)))
        for number, items in enumerate(found, 1):
            columns.append([f"{name}{number}" if len(found) > 1 else name, *items])
    if len({len(column) for column in columns}) > 1:
        sizes = ", ".join(f"{quoted(name)} has {len(items)}" for name, *items in columns[:5])
        raise UnreadableFile(f"The lists differ in length: {sizes}.")
    return Source(lambda: map(list, zip(*columns, strict=True)), ",")
