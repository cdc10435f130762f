"""Delimited and aligned text, as far as its encoding and its delimiter."""

import csv
import re
from collections import Counter
from functools import partial

from explorer.files.tables.cells import is_comment
from explorer.files.tables.grid import Source
from explorer.files.tables.numbers import is_number
from explorer.files.tables.options import quoted
from explorer.files.tables.splitting import aligned_batches, aligned_cells, delimited_batches
from explorer.limits import InputError

DELIMITERS = {"comma": ",", "semicolon": ";", "tab": "\t", "space": " ", "bar": "|"}
_SAMPLE_CHARACTERS = 20_000
_SAMPLE_LINES = 100
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")
_EXCEL_HINT = re.compile(r'"?sep=([^\n"])"?[ ,;\t]*(?=\n)', re.IGNORECASE)
_NUMBER_RUN = re.compile(r"[-+]?[\d.]+(?: +[-+]?[\d.]+)+")


def decode(data: bytes, encoding: str | None) -> str:
    """The file's text, with every line ending a newline."""
    if encoding is None:
        from charset_normalizer import from_bytes

        matches = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1.0)
        # Its own ranking can put cp1252 above valid UTF-8, as for a minus sign among digits.
        match = min(matches, key=lambda match: match.encoding == "cp1252", default=None)
        if match is None:
            raise InputError(
                "The file is not a workbook, nor text in UTF-8, UTF-16 or Windows-1252. "
                "If it is text, name its encoding with --encoding."
            )
        text = str(match)
    else:
        try:
            text = data.decode(encoding)
        except UnicodeError:
            raise InputError(f"The file is not text in the encoding {quoted(encoding)}.") from None
        except (LookupError, ValueError):
            raise InputError(f"{quoted(encoding)} is not an encoding. Try cp1250.") from None
    start = text[:_SAMPLE_CHARACTERS]
    if len(_CONTROL.findall(re.sub(r"(?<=\S)\0+(?=[,;\t\r\n\"])", "", start))) > len(start) / 20:
        raise InputError("The file holds binary data, not a table.")
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    return text.lstrip("\ufeff").replace("\0", "").removesuffix("\x1a")


def text_source(text: str, delimiter: str | None) -> Source:
    if re.match(r"\s*(\[\s*)?\{\s*[\"}]|\s*<[?!a-zA-Z][^<>\n]*>\s*<|%PDF", text):
        raise InputError("The file is a document (JSON, HTML, XML or PDF), not a table.")
    if hint := _EXCEL_HINT.match(text):
        text, delimiter = text[hint.end() :], delimiter or hint[1]
    sample = _sample(text)
    if delimiter is None:
        delimiter = _delimiter([line for line in sample if re.search(r"\d", line)], sample)
    delimiter = DELIMITERS.get(delimiter.lower(), delimiter.replace("\\t", "\t"))
    if len(delimiter) != 1 or delimiter in '"\r\n\0':
        raise InputError(f"--delimiter must be one character, or one of {', '.join(DELIMITERS)}.")
    ends_mid_line = not text.endswith("\n")
    if "#" in text and '"' in text:  # a quote in a comment must not swallow the lines below
        text = re.sub(r'(?m)^#.*".*', _without_odd_quotes, text)
    if delimiter == " ":
        rows = partial(aligned_batches, text, _blanks_in_cells(sample))
    else:
        rows = partial(delimited_batches, text, delimiter)
    commas = ('"' if delimiter == "," else ",") in text
    return Source(
        rows, delimiter, ends_mid_line=ends_mid_line, has_hashes="#" in text, has_commas=commas
    )


def _without_odd_quotes(line: re.Match[str]) -> str:
    return line[0].replace('"', "") if line[0].count('"') % 2 and line[0][1] == " " else line[0]


def _sample(text: str) -> list[str]:
    """The first lines that are neither empty nor comments."""
    opening = re.match(r"(?>(?:[ \t]*(?:#.*)?\n)*)", text)
    start = opening.end() if opening and opening.end() < len(text) else 0
    lines = text[start : start + _SAMPLE_CHARACTERS].split("\n")
    if len(text) > start + _SAMPLE_CHARACTERS and len(lines) > 1:
        lines.pop()
    lines = [line for line in lines if line.strip()]
    return ([line for line in lines if not is_comment(line)] or lines)[:_SAMPLE_LINES]


def _delimiter(lines: list[str], sample: list[str]) -> str:
    """The sniffer's choice among the delimiters that are common in the lines that hold digits."""
    counts = {mark: sum(mark in line.strip(" ") for line in lines) for mark in ",;\t| "}
    common = [mark for mark, count in counts.items() if count > max(counts.values()) / 2]
    if set(common) & set(";\t|"):  # then spaces are only words and thousands
        common = [mark for mark in common if mark != " "]
    if not common:
        return ","
    rows = [line for line in sample if any(mark in line for mark in common)]
    sniffer = csv.Sniffer()
    sniffer.preferred = [mark for mark in "\t;|, " if mark in common]
    try:
        unquoted = re.sub(r'"[^"]*"|["\']', "q", "\n".join(rows))
        delimiter = sniffer.sniff(unquoted, "".join(common)).delimiter
    except csv.Error:
        delimiter = sniffer.preferred[0]
    return " " if _is_aligned(lines, sample, delimiter) else delimiter


def _is_aligned(lines: list[str], sample: list[str], delimiter: str) -> bool:
    """Whether blanks part the columns, and the delimiter is only padding or a decimal comma."""
    split = [[cell.strip() for cell in line.split(delimiter)] for line in lines]
    if delimiter == "\t" and len({line.count("\t") for line in sample}) > 1:
        padded = any("\t\t" in line or " \t" in line for line in sample)
        if padded and len({len(line.split()) for line in sample}) == 1:
            return True
    runs = sum(any(_NUMBER_RUN.fullmatch(c) and not is_number(c) for c in row) for row in split)
    return runs > len(lines) / 2 and (
        _number_share([line.split() for line in lines]) > _number_share(split)
    )


def _number_share(rows: list[list[str]]) -> float:
    cells = [cell for row in rows for cell in row]
    return sum(map(is_number, cells)) / len(cells)


def _blanks_in_cells(sample: list[str]) -> bool:
    """Whether the rows are more regular when it takes two spaces to part cells: "New York  12"."""

    def regular_rows(blanks_in_cells: bool) -> int:
        widths = Counter(len(aligned_cells(line, blanks_in_cells)) for line in sample)
        return max((count for width, count in widths.items() if width > 1), default=0)

    cells = [cell for line in sample for cell in aligned_cells(line, True)]
    return regular_rows(True) > regular_rows(False) and not any(
        _NUMBER_RUN.fullmatch(cell) and not is_number(cell) for cell in cells
    )
