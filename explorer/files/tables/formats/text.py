"""A text file's encoding, format and delimiter."""

import csv
import re
from contextlib import suppress

from explorer.core.errors import InputError
from explorer.files.recognition import is_scene
from explorer.files.tables.cells import is_comment
from explorer.files.tables.formats.arff import arff_source
from explorer.files.tables.formats.json_tables import json_source
from explorer.files.tables.formats.libsvm import libsvm_source
from explorer.files.tables.formats.lists import list_source
from explorer.files.tables.formats.markdown import markdown_source
from explorer.files.tables.formats.printouts import printout_source
from explorer.files.tables.formats.splitting import aligned_rows, delimited_rows
from explorer.files.tables.numbers import is_number
from explorer.files.tables.options import ReadOptions, UnreadableFile, quoted
from explorer.files.tables.rows import SAMPLE_CHARACTERS, Source

DELIMITERS = {"comma": ",", "semicolon": ";", "tab": "\t", "space": " ", "bar": "|"}
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_SAMPLE_LINES = 100
_CONTROL = re.compile(r"[\x01-\x08\x0e-\x19\x1c-\x1f]|\0\w")  # other NULs only pad cells
_EXCEL_HINT = re.compile(r'"?sep=([^\n"])"?[ ,;\t]*(?=\n)', re.IGNORECASE)
# Its commas are prose: spaces follow them, and none follows those of the header below it.
_TITLE = re.compile(
    r"""\s*+[^\W\d][^\n",]*+(?:,\ [^\n",]*+){1,50}\n
    (?=\s*+[^\W\d][^\n,]*+(?:,[^\W\d][^\n,]*+){1,50}\n)""",
    re.VERBOSE,
)
_KEY_AND_VALUE = re.compile(r"\s*[^\W\d][^,;\t|:=]*[:=] +\S+\s*")  # such as "Mean: 2.5"
_NUMBER_RUN = re.compile(r"[-+]?[\d.]+(?: +[-+]?[\d.]+)+")
_DECORATION = re.compile(r"(?m)\x1b\[[\d;]*m|^```\w* *$")  # a terminal's colours, a code fence
_MARKUP = re.compile(r"\s*<[?!a-zA-Z][^<>\n]*>\s*<")


def decode(data: bytes, encoding: str | None) -> str:
    """The file's text. Unless one is named, the encoding is UTF-8, UTF-16 or Windows-1252."""
    if encoding is not None:
        try:
            return data.decode(encoding)
        except UnicodeError:
            raise InputError(f"The file is not text in the encoding {quoted(encoding)}.") from None
        except (LookupError, ValueError):
            raise InputError(f"{quoted(encoding)} is not an encoding. Try cp1250.") from None
    if data.isascii() and b"\0" not in data:  # UTF-16 has NULs
        return data.decode()
    from charset_normalizer import from_bytes

    # With no chunk to judge by its language, which digits lack, valid UTF-8 always wins.
    match = from_bytes(data, steps=1, chunk_size=0, cp_isolation=_ENCODINGS).best()
    if match is None:
        raise InputError(
            "The file is not a workbook, nor text in UTF-8, UTF-16 or Windows-1252. "
            "If it is text, name its encoding with --encoding."
        )
    return str(match)


def text_source(text: str, options: ReadOptions) -> Source:
    """The rows of text in any format. Naming a delimiter makes it delimited text, unless JSON."""
    start = text[:SAMPLE_CHARACTERS]
    if len(_CONTROL.findall(start)) > len(start) / 20:
        raise InputError("The file holds binary data, not a table.")
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    text = text.lstrip("\ufeff").replace("\0", "").removesuffix("\x1a")
    if "\x1b" in text or "```" in text:
        text = _DECORATION.sub("", text)
    if not text or text.isspace():
        raise InputError("The file is empty.")
    if _MARKUP.match(text):
        raise UnreadableFile("The file is a document (HTML or XML), not a table.")
    if '"' in text and is_scene(text.encode(errors="replace")):
        raise UnreadableFile(
            "This is a Fit Explorer scene. Open it as a file of its own, in UTF-8."
        )
    if source := json_source(text, options.points_in):
        return source
    if hint := _EXCEL_HINT.match(text):
        text = text[hint.end() :]
    sample = _first_lines(text)
    delimiter = options.delimiter
    if delimiter is None:
        source = arff_source(text) or libsvm_source(text, sample) or markdown_source(text)
        if source := source or printout_source(text) or list_source(text):
            return source
        delimiter = hint[1] if hint else _find_delimiter(sample)
    delimiter = DELIMITERS.get(delimiter.lower(), delimiter.replace("\\t", "\t"))
    if len(delimiter) != 1 or delimiter in '"\r\n\0':
        raise InputError(f"--delimiter must be one character, or one of {', '.join(DELIMITERS)}.")
    if delimiter == "," and (title := _TITLE.match(text)):
        text = title[0].replace(",", "") + text[title.end() :]
    if "#" in text and '"' in text:  # a quote in a comment must not swallow the lines below
        text = re.sub(r'(?m)^# .*".*', lambda comment: comment[0].replace('"', ""), text)
    return Source(
        lambda: aligned_rows(text, sample) if delimiter == " " else delimited_rows(text, delimiter),
        delimiter,
        ends_mid_line=not text.endswith("\n"),
        marks=[mark for mark in "#," if ('"' if mark == delimiter else mark) in text],
    )


def _first_lines(text: str) -> list[str]:
    """The first lines that are not empty, and no comments unless there is nothing else."""
    comments = re.match(r"(?>(?:[ \t]*(?:#.*)?\n)*)(?!\Z)", text)
    start = comments.end() if comments else 0
    lines = text[start : start + SAMPLE_CHARACTERS].split("\n")
    if len(text) > start + SAMPLE_CHARACTERS and len(lines) > 1:
        lines.pop()  # it is cut short
    lines = [line for line in lines if line.strip()]
    return ([line for line in lines if not is_comment(line)] or lines)[:_SAMPLE_LINES]


def _find_delimiter(sample: list[str]) -> str:
    """The sniffer's choice among the delimiters that are common in the lines that hold digits."""
    data = [line for line in sample if re.search(r"\d", line)]
    data = [line for line in data if not _KEY_AND_VALUE.fullmatch(line)] or data
    counts = {mark: sum(mark in line.strip(" ") for line in data) for mark in "\t;|, "}
    common = [mark for mark, count in counts.items() if count > max(counts.values()) / 2]
    if set(common) & set(";\t|"):  # then spaces are only words and thousands
        common = [mark for mark in common if mark != " "]
    delimiter = common[0] if common else ","
    if len(common) > 1:
        lines = "\n".join(line for line in sample if any(mark in line for mark in common))
        unquoted = re.sub('"[^"]*"|["\']', "q", lines)  # quotes would mislead the sniffer
        sniffer = csv.Sniffer()
        sniffer.preferred = common
        with suppress(csv.Error):
            delimiter = sniffer.sniff(unquoted, "".join(common)).delimiter
    return " " if _is_aligned(sample, data, delimiter) else delimiter


def _is_aligned(sample: list[str], data: list[str], delimiter: str) -> bool:
    """Whether blanks part the columns, and the delimiter is only padding or a decimal comma."""
    rows = [list(map(str.strip, line.split(delimiter))) for line in data]
    runs = [run for row in rows for run in filter(_NUMBER_RUN.fullmatch, row)]
    if delimiter == ",":  # as in "1,5 120,3"
        spaced = all(" " in line.strip() for line in sample)
        return spaced and len(runs) > len(data) / 2 and not re.search(r"\D,|,\D", "\n".join(sample))
    if delimiter != "\t":
        return False
    padded = any("\t\t" in line or " \t" in line for line in sample)
    uneven = len({line.count("\t") for line in sample}) > 1
    if padded and uneven and len({len(line.split()) for line in sample}) == 1:
        return True
    return sum(not is_number(run) for run in runs) > len(data) / 2
