"""Telling a scene from a table, and naming the files that are neither."""

import re

import msgspec

_SCENE_MARK = b'"fit-explorer scene"'
_SCENE_KEYS = {"format", "version", "lab", "settings", "view", "points", "lesson"}
_START_BYTES = 600  # MATLAB's HDF5 starts at 512

_AS_CSV = "Save its table as CSV."
# How each format starts, and what to say. No pattern may match the start of a table in text.
_UNREADABLE = {
    rb"MATLAB 7\.3 MAT|MATLAB .{505}\x89HDF": (
        "a MATLAB 7.3 file, which is HDF5",
        "Save it again with MATLAB's -v7 option.",
    ),
    # Type, rows, columns, whether complex, the name's length and the name, in either byte order.
    rb"([\0-\x34]\0\0\0.{8}[\0\x01]\0{3}[\x02-\x40]\0{3}|\0\0[\x03\x04].{9}\0{3}[\0\x01]\0{3}[\x02-\x40])"
    rb"[A-Za-z]\w*\0": ("a MATLAB 4 file", "Save it again with MATLAB's -v7 option."),
    rb"Octave-1-[LB]|# Created by Octave [^\n]*\n# name: ": (
        "in Octave's own format",
        "Save it again with Octave's -v7 option.",
    ),
    rb"\x89HDF": ("an HDF5 file", _AS_CSV),
    rb"CDF[\x01\x02\x05]": ("a NetCDF file", _AS_CSV),
    rb"PAR1[\0-\x08\x15]": ("a Parquet file", _AS_CSV),
    rb"ARROW1\0|FEA1\0": ("a Feather or Arrow file", _AS_CSV),
    rb"\x80[\x02-\x05]|\((dp|lp)\d+\n|c(copy_reg|numpy[\w.]*)\n_reconstruct": (
        "a Python pickle",
        f"Opening one could run code. {_AS_CSV}",
    ),
    rb"\$FL[23]@": ("an SPSS file", _AS_CSV),
    rb"<stata_dta>|[\x69-\x73][\x01\x02]\x01\0": ("a Stata file", _AS_CSV),
    rb"\0{12}\xc2\xea\x81\x60|HEADER RECORD\*{7}": ("a SAS file", _AS_CSV),
    rb"RD[XAB][23]\n|X\n\0\0\0[\x02\x03]": ("an R data file (RData or RDS)", _AS_CSV),
    rb"SQLite format 3\0": ("an SQLite database", _AS_CSV),
    rb"%PDF-": ("a PDF document", "Copy its table, and paste that."),
    rb"\{\\rtf": ("an RTF document", "Save it as plain text."),
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|BM.{4}\0{4}|RIFF.{4}WEBP|.{4}ftyp(hei|avif)": (
        "an image",
        "Open the table that it was made from.",
    ),
    rb"RIFF.{4}(WAVE|AVI )|\0.{3}ftyp|ID3[\x02-\x04]|OggS\0": ("sound or video", "Open a table."),
    rb"7z\xbc\xaf": ("a 7z archive", "Unpack it first."),
    rb"Rar!\x1a": ("a RAR archive", "Unpack it first."),
    rb"\x28\xb5\x2f\xfd": ("a Zstandard archive", "Unpack it first."),
}
# The same for formats that are zip archives, by a member that each has.
_UNREADABLE_ZIPS = {
    r"word/document\.xml": ("a Word document", "Copy its table, and paste that."),
    r"ppt/presentation\.xml": ("a PowerPoint file", "Copy its table, and paste that."),
    r"Index/Document\.iwa": ("a Numbers, Pages or Keynote file", _AS_CSV),
    r"[^/]*/data\.pkl": ("a PyTorch file", f"Opening one could run code. {_AS_CSV}"),
}


def is_scene(data: bytes) -> bool:
    """Whether it is meant as a scene, however damaged. Any other JSON may be a table."""
    start = data[:_START_BYTES]
    if not start.lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"{"):
        return _SCENE_MARK in start and b"\0" not in start
    if _SCENE_MARK in data:
        return True
    try:
        fields = msgspec.json.decode(data.removeprefix(b"\xef\xbb\xbf"), type=_SceneFields)
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        return False
    values = [bytes(raw) for raw in msgspec.structs.astuple(fields) if raw is not None]
    # In a table, each of these would be a whole column.
    return len(values) > 1 and not all(value.startswith((b"[", b"{")) for value in values)


_SceneFields = msgspec.defstruct("_SceneFields", [(key, msgspec.Raw, None) for key in _SCENE_KEYS])


def why_unreadable(data: bytes) -> str | None:
    """What the file is and what to do about it, if it has a known format that cannot be read."""
    for start, (what, advice) in _UNREADABLE.items():
        if re.match(start, data[:_START_BYTES], re.DOTALL):
            return _refusal(what, advice)
    return None


def why_zip_unreadable(members: list[str]) -> str | None:
    for member, (what, advice) in _UNREADABLE_ZIPS.items():
        if any(re.fullmatch(member, name) for name in members):
            return _refusal(what, advice)
    return None


def _refusal(what: str, advice: str) -> str:
    return f"The file is {what}, and Fit Explorer cannot read that. {advice}"
