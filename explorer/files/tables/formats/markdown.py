"""Tables with ruled lines: Markdown's, and those that tabulate, Polars and databases draw."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import pairwise

from explorer.files.tables.formats.splitting import text_lines
from explorer.files.tables.rows import ELLIPSIS, SAMPLE_CHARACTERS, Source

_BARS = str.maketrans("│┃┆║", "||||")
_RULE = re.compile(r"[-=:+| \t─-╿]*")
_DASHES = re.compile(r"[-=─━═]{2}|:-|-:|\| ?- ?\|")
_RULE_PER_COLUMN = re.compile(r" *[-=]{2,}(  +[-=]{2,})+ *")
_BAR = re.compile(r"(?<!\\)\|")
_EMPHASIS = re.compile(r"(\*{1,3}|__|`|\$)(.+)\1")


def markdown_source(text: str) -> Source | None:
    """None unless a ruled line lies under a header. Prose round the table is passed over."""
    lines = text[:SAMPLE_CHARACTERS].translate(_BARS).split("\n")
    for above, line in pairwise(lines):
        if "|" in above and _RULE.fullmatch(line) and _DASHES.search(line):
            rows = partial(_rows, text, has_edge=above.lstrip().startswith("|"))
            return Source(rows, delimiter="|", marks=",", is_printout=True)
        if above.strip() and _RULE_PER_COLUMN.fullmatch(line) and not _RULE.fullmatch(above):
            starts = [dashes.start() for dashes in re.finditer(r"\S+", line)]
            if not any(_splits_a_word(row, starts) for row in lines[lines.index(above) :]):
                return Source(partial(_rows_under_rules, text, starts), delimiter="|")
    return None


def _rows(text: str, *, has_edge: bool) -> Iterator[list[str]]:
    for line in text_lines(text):
        line = line.translate(_BARS).strip()
        if "|" not in line or _RULE.fullmatch(line):
            yield []
            continue
        if has_edge:
            line = line.removeprefix("|").removesuffix("|")
        yield list(map(_cell, _BAR.split(line)))


def _splits_a_word(line: str, starts: list[int]) -> bool:
    return any(re.fullmatch(r"\S\S", line[start - 1 : start + 1]) for start in starts[1:])


def _rows_under_rules(text: str, starts: list[int]) -> Iterator[list[str]]:
    """Each column starts where its own ruled line does."""
    spans = list(zip([0, *starts[1:]], [*starts[1:], None], strict=True))
    for line in text_lines(text):
        yield [] if _RULE.fullmatch(line) else [line[start:end].strip() for start, end in spans]


def _cell(text: str) -> str:
    text = text.strip().replace("\\|", "|")
    if text == "…":
        return ELLIPSIS
    emphasis = _EMPHASIS.fullmatch(text)
    return emphasis[2] if emphasis else text
