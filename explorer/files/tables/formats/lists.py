"""Lists copied from a program or a book: `x = [1, 2, 3]`, `y <- c(4, 5, 6)` or `(1, 4)`."""

import re
from itertools import islice

from explorer.files.tables.numbers import is_number
from explorer.files.tables.options import PastLimit, UnreadableFile, quoted
from explorer.files.tables.rows import ELLIPSIS, SAMPLE_CHARACTERS, Source

_NAME = r"""(?<![\w.])(?P<name>[^\W\d][\w.]*+)['"]?[ \t]*(?:=|<-|:)"""
# The innermost brackets, unless they belong to a call other than R's c().
_LIST = r"(?P<open>[\[{]|(?<!\w)c?\()(?P<items>[^\[\](){}:]*+)[\])}]"
_ASSIGNMENT = re.compile(rf"{_NAME}\s*[\w.]*[\[(]+\s*[-+.\d]")
# What NumPy and IPython print besides the numbers.
_PROMPT = re.compile(r"(?m)^(?:In |Out) ?\[\d+\]:|,\s*shape=\([\d, ]*\)")
_NUMPY_SCALAR = re.compile(r"\bnp\.(?:float|u?int|str_)\d*\(([^()\n]*)\)")
_SKIPPED_ROWS = re.compile(r"(?<=\])(,?\s*)\.\.\.(?=,?\s*\[)")
_SPACED_WORDS = re.compile(
    r"""['"][^\W\d_][^'"\n ]{0,99}+ [^'"\n]{0,99}\w['"]"""
)  # such as 'New York'
_ITEM = re.compile(r"""'[^'\n]*'|"[^"\n]*"|[^\s,;]+""")
_COMMENT = re.compile(r"(?m)(^| )#.*")
_TOKEN = re.compile(r"[^\s,;\[\](){}]+|[,;\[({]")
_MAX_TOKENS = 2_000_000
_CALL = re.compile(r"\w\([^()\n]*\)")  # such as .reshape(-1, 1)
_TWO_NUMBERS = re.compile(r"(?m)^(?>.*?(?<![\w.])\d[\d.]*){2}")


def list_source(text: str) -> Source | None:
    """None unless the text has lists of numbers, and no row of numbers outside them."""
    opening = _bare(text[:SAMPLE_CHARACTERS])
    if not any(bracket in opening for bracket in "[({"):
        return None
    if len(text) > SAMPLE_CHARACTERS:  # close a list that the cut left open
        opening = re.sub(r"[^\[\](){}:]*$", "]", opening, count=1)
    outside, count = re.subn(_LIST, "", opening)
    outside = _CALL.sub("", outside)
    number_rows = _TWO_NUMBERS.findall(outside)
    is_program = len(set(_ASSIGNMENT.findall(opening))) >= max(2, len(number_rows))
    if not is_program and (number_rows or not count):
        return None
    if number_rows or re.search(r"[\[(]\s*[-+.]?\d", outside):
        raise UnreadableFile("There are numbers outside the lists. Write each as x = [1, 2, 3].")
    if next(islice(_TOKEN.finditer(text), _MAX_TOKENS, None), None):
        raise PastLimit(
            f"The lists are past the limit of {_MAX_TOKENS:,} values, commas and brackets."
        )
    variables = _variables(_bare(text))
    lists = [items for rows in variables.values() for items in rows]
    if sum(map(is_number, (item for items in lists[:3] for item in items[:3]))) < 2:
        return None
    is_matrix = len(variables) == 1 and len(lists) > 1
    are_pairs = {len(items) for items in lists} == {2} and len(lists) != 2  # as in A = (1, 2)
    rows = lists if is_matrix or are_pairs else side_by_side(variables)
    return Source(rows.__iter__, is_printout=ELLIPSIS in text)


def _bare(text: str) -> str:
    """The text without comments, prompts and NumPy's wrappings."""
    text = _NUMPY_SCALAR.sub(r"\1", _PROMPT.sub("", _COMMENT.sub("", text)))
    return _SKIPPED_ROWS.sub(rf"\1[{ELLIPSIS}]", text)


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
    if _SPACED_WORDS.search(text):
        return [item.strip("'\"") for item in _ITEM.findall(text)]
    text = " ".join(re.sub("['\"]", "", text).split()).strip(",")
    if ";" in text:  # between semicolons, or between spaces alone, a comma is a decimal mark
        return re.split(" ?; ?", text)
    return re.split(" ?, ?", text) if ", " in text or " " not in text else text.split()


def side_by_side(variables: dict[str, list[list[str]]]) -> list[list[str]]:
    """Rows under a header: a list is a column, and a matrix X is the columns X1, X2 and so on."""
    columns: list[list[str]] = []
    for name, lists in variables.items():
        lists = [items * len(lists[0]) if items == [ELLIPSIS] else items for items in lists]
        if len(set(map(len, lists))) > 1:
            raise UnreadableFile(f"The lists in {quoted(name)} differ in length.")
        vectors = lists if len(lists) == 1 else list(map(list, zip(*lists, strict=True)))
        for number, items in enumerate(vectors, 1):
            columns.append([f"{name}{number}" if len(vectors) > 1 else name, *items])
    if len(set(map(len, columns))) > 1:
        sizes = ", ".join(f"{quoted(name)} has {len(items)}" for name, *items in columns[:5])
        raise UnreadableFile(f"The lists differ in length: {sizes}.")
    return list(map(list, zip(*columns, strict=True)))
