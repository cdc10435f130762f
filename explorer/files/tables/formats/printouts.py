"""What a console prints: the data frames of pandas and R, tibbles, and R's matrices and vectors."""

import re
from itertools import pairwise, zip_longest
from unicodedata import east_asian_width

from explorer.files.tables.formats.lists import side_by_side
from explorer.files.tables.numbers import is_number
from explorer.files.tables.options import UnreadableFile
from explorer.files.tables.rows import ELLIPSIS, SAMPLE_CHARACTERS, Source

_MAX_CHARACTERS = 2_000_000  # more than a console shows, with every line as long as the longest
_HEADER_LINES = 8  # a command, a title, the groups, the names and the types come within these
_FILLER = "\0"  # decoded text holds none
_KNITR_PREFIX = re.compile(r"(?m)^(##|#>) ?")
_COMMAND = re.compile(r"(>>>|>|In \[\d+\]:) .*|Out\[\d+\]:\s*|\[\d+ rows x \d+ columns\]\s*")
_PRINTOUT_SIGN = re.compile(r"(?m)^[ \[]|  ")  # an indent, a vector's index or lined-up columns
_MORE_ROWS = re.compile(r"#.*\d more rows?\b.*| *\[ reached .*omitted.*| *---\s*")
_TYPES = re.compile(r"(\s+<[^<>]+>)+\s*")
_ROW_NUMBER = re.compile(r"\[?(\d+)(?:,\]|:)?|\.{2,3}")
_GAP = re.compile(r" {2,}| (?=-\d)")
_INDEX_NAME = re.compile(r"[^\W\d]\w*( [^\W\d]\w*)*")
_R_VECTOR = re.compile(r" *\[(\d+)\] +([^\[\]]+)")
_R_ITEM = re.compile(r'"([^"]*)"|(\S+)')
_MATLAB_PRINT = re.compile(r"(?m)^ *(1\.0+e[-+]\d+ \*|Columns \d+ (through|and) \d+:?) *$")

_Line = tuple[int, str]  # its index and its text


def printout_source(text: str) -> Source | None:
    """None unless the whole text is such a printout, with or without the commands that made it."""
    if _MATLAB_PRINT.search(text, 0, SAMPLE_CHARACTERS):
        raise UnreadableFile(
            "MATLAB has scaled or wrapped this printout. Copy what mat2str prints for it instead."
        )
    if len(text) > _MAX_CHARACTERS or "\t" in text:
        return None
    if _KNITR_PREFIX.match(text.lstrip()) and not re.search(r"(?m)^ *[-\d]", text):
        text = _KNITR_PREFIX.sub("", text)
    if not _PRINTOUT_SIGN.search(text, 0, SAMPLE_CHARACTERS):
        return None
    lines = text.split("\n")
    if len(lines) * max(map(len, lines)) > _MAX_CHARACTERS:
        return None
    source = _r_vectors(lines) or _frame(lines)
    if source is None and not text.isascii():
        source = _frame(list(map(_as_displayed, lines)))
    return source or _uneven_frame(lines)


def _as_displayed(line: str) -> str:
    """R lines columns up by their width on screen, where a Chinese character takes two places."""
    return "".join(char + _FILLER * (east_asian_width(char) in "WF") for char in line)


def _r_vectors(lines: list[str]) -> Source | None:
    """Each vector is a column, named by the command above it: "> x", and then "[1] 4 5 6"."""
    vectors: dict[str, list[str]] = {}
    name = ""
    items: list[str] = []
    for line in filter(str.strip, lines):
        if _COMMAND.fullmatch(line):
            name = line.partition(" ")[2].strip()
        elif printed := _R_VECTOR.fullmatch(line):
            if printed[1] == "1":
                items = vectors[name if name not in ("", *vectors) else f"V{len(vectors) + 1}"] = []
            if printed[1] != str(len(items) + 1):
                return None
            items += [inside or bare for inside, bare in _R_ITEM.findall(printed[2])]
        elif not line.startswith(("Levels:", ">")):
            return None
    if not vectors:
        return None
    names, *rows = side_by_side({name: [items] for name, items in vectors.items()})
    return Source(rows.__iter__, names=tuple(names))


def _frame(lines: list[str]) -> Source | None:
    """A header with nothing over the rows' names. A wide frame goes on in further such blocks."""
    is_tibble = any(map(_TYPES.fullmatch, lines[:_HEADER_LINES]))
    skips = [index for index, line in enumerate(lines) if _MORE_ROWS.fullmatch(line)]
    printed = [
        (index, line.rstrip().removesuffix("\\").rstrip())
        for index, line in enumerate(lines)
        if line.strip(" >")
        and not (line.startswith("#") or _COMMAND.fullmatch(line))
        and not (_MORE_ROWS.fullmatch(line) or _TYPES.fullmatch(line))
    ]
    # pandas gives the name of the index a line of its own, under each header.
    index_name = printed[1][1] if len(printed) > 2 and _INDEX_NAME.fullmatch(printed[1][1]) else ""
    printed = [(index, line) for index, line in printed if line != index_name]
    if len(printed) < 2 or not (first_name := re.match(r" *\S+", printed[1][1])):
        return None
    blocks: list[list[_Line]] = []
    for index, line in printed:
        if line[: first_name.end()].isspace():
            blocks.append([])
        if not blocks:
            return None
        blocks[-1].append((index, line))

    columns: list[list[str]] = []
    for block in blocks:
        own = _columns([line for _, line in block], is_tibble=is_tibble)
        if len(own) < 2 or (columns and own[0] != columns[0]):
            return None
        columns += own[1:] if columns else own
    columns = [column for column in columns if column[0] != ELLIPSIS]
    rows: list[list[str]] = [[] for _ in lines]
    for (index, _), *cells in list(zip(blocks[0], *columns, strict=True))[1:]:
        number = _ROW_NUMBER.fullmatch(cells[0])
        rows[index] = [(number[1] or ELLIPSIS) if number else cells[0], *cells[1:]]
    for index in skips:
        rows[index] = [ELLIPSIS]
    names = tuple(re.sub(r"^\[,(\d+)\]$", r"V\1", column[0]).strip("`") for column in columns)
    return Source(rows.__iter__, names=(index_name, *names[1:]), is_printout=True)


def _uneven_frame(lines: list[str]) -> Source | None:
    """A frame of pandas' that has been edited, or has lost its first spaces in copying."""
    header, *rows = (_GAP.split(line.strip()) if line.strip() else [] for line in lines)
    filled = list(filter(None, rows))
    if len(header) < 2 or not filled or any(map(is_number, header)):
        return None
    if not all(len(row) == len(header) + 1 and row[0].isdigit() for row in filled):
        return None
    if filled[0][0] != "0":
        return None
    return Source([[], *rows].__iter__, names=("", *header))


def _columns(lines: list[str], *, is_tibble: bool) -> list[list[str]]:
    """The rows' names and then each column, header first. Empty if the lines are not lined up."""
    if len(lines) < 2 or not (is_tibble or len(set(map(len, lines))) == 1):
        return []
    ink = "".join(
        "x" if "".join(place).strip() else " " for place in zip_longest(*lines, fillvalue="")
    )
    ends: list[int] = []
    for stripe in re.finditer("x+", ink):
        name, *cells = (line[stripe.start() : stripe.end()].strip() for line in lines)
        if not ends:
            if name:
                return []
            are_numbered = all(map(_ROW_NUMBER.fullmatch, cells))
            ends.append(stripe.end())
        elif name and any(cells):
            ends.append(stripe.end())
        # Text with spaces in it makes several stripes. Only a tibble's is set to the left.
        elif not name and (is_tibble if len(ends) > 1 else not are_numbered):
            ends[-1] = stripe.end()
    spans = pairwise([0, *ends])
    return [
        [line[start:end].replace(_FILLER, "").strip(' "') for line in lines] for start, end in spans
    ]
