"""Use a frozen app as a student would. Alone, this tests an installed one: smoke.py FOLDER."""

import bz2
import gzip
import json
import lzma
import math
import os
import stat
import struct
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import pack
from layout import APP, COMMAND, ROOT, SYSTEM, VERSION, WINDOW, BuildError

AWKWARD = "Élève à l'école"
ROWS = [(0, 1), (1, 3), (2, 4), (3, 8)]
WEIGHTS = [0.7, 2.2]  # by hand: slope 11/5, through the mean (1.5, 4)
SIGNATURES = {"png": b"\x89PNG", "svg": b"<?xml", "pdf": b"%PDF", "gif": b"GIF8"}


def expect(holds: object, what: str) -> None:
    if not holds:
        raise BuildError(f"This does not hold: {what}.")
    print(f"ok  {what}", flush=True)


def run(*command: str | Path) -> str:
    # The builder's Python and Qt settings must not help the app.
    own = ("PYTHON", "QT_", "LD_LIBRARY_PATH")
    env = {name: value for name, value in os.environ.items() if not name.startswith(own)}
    done = subprocess.run(command, env=env, input=b"", capture_output=True, timeout=300)
    output, errors = (data.decode("ascii", "ignore") for data in (done.stdout, done.stderr))
    if done.returncode or "Traceback" in errors:
        raise BuildError(f"{command} ended with status {done.returncode}:\n{output}{errors}")
    return output


def write_workbook(path: Path) -> None:
    schemas = "http://schemas.openxmlformats.org"
    kinds = f"{schemas}/officeDocument/2006/relationships"
    main = f'xmlns="{schemas}/spreadsheetml/2006/main"'

    def link(kind: str, target: str) -> str:
        return (
            f'<Relationships xmlns="{schemas}/package/2006/relationships">'
            f'<Relationship Id="r" Type="{kinds}/{kind}" Target="{target}"/></Relationships>'
        )

    rows = "".join(f"<row><c><v>{x}</v></c><c><v>{y}</v></c></row>" for x, y in ROWS)
    sheets = '<sheets><sheet name="Data" sheetId="1" r:id="r"/></sheets>'
    with zipfile.ZipFile(path, "w") as book:
        book.writestr("_rels/.rels", link("officeDocument", "xl/workbook.xml"))
        book.writestr("xl/_rels/workbook.xml.rels", link("worksheet", "worksheets/sheet1.xml"))
        book.writestr("xl/workbook.xml", f'<workbook {main} xmlns:r="{kinds}">{sheets}</workbook>')
        sheet = f"<worksheet {main}><sheetData>{rows}</sheetData></worksheet>"
        book.writestr("xl/worksheets/sheet1.xml", sheet)


def write_course_formats(folder: Path) -> list[Path]:
    """The rows as NumPy's zipped arrays, as ARFF and as JSON records."""
    header = f"{{'descr': '<f8', 'fortran_order': False, 'shape': ({len(ROWS)}, 2)}}\n".encode()
    numbers = b"".join(struct.pack("<2d", *row) for row in ROWS)
    npy = b"\x93NUMPY\x01\x00" + struct.pack("<H", len(header)) + header + numbers
    with zipfile.ZipFile(folder / "rows.npz", "w", zipfile.ZIP_DEFLATED) as arrays:
        arrays.writestr("rows.npy", npy)
    attributes = "@relation rows\n@attribute x numeric\n@attribute y numeric\n@data\n"
    (folder / "rows.arff").write_text(attributes + "".join(f"{x},{y}\n" for x, y in ROWS))
    (folder / "rows.json").write_text(json.dumps([{"x": x, "y": y} for x, y in ROWS]))
    return sorted(folder.glob("rows.*"))


def test_tables(command: Path, folder: Path) -> None:
    text = folder / "données.csv"
    workbook = folder / "données.xlsx"
    text.write_text("durée;coût\n" + "".join(f"{x},0;{y},0\n" for x, y in ROWS), "cp1252")
    write_workbook(workbook)
    packed = []
    for suffix, module in {".gz": gzip, ".bz2": bz2, ".xz": lzma}.items():
        packed.append(folder / f"données.csv{suffix}")
        packed[-1].write_bytes(module.compress(text.read_bytes()))
    for table in (text, workbook, *packed, *write_course_formats(folder)):
        weights = json.loads(run(command, "fit", "regression", table, "--json"))["weights"]
        close = [math.isclose(a, b) for a, b in zip(weights, WEIGHTS, strict=True)]
        expect(all(close), f"fit finds the line in a {table.suffix} table")
    expect("Status" in run(command, "fit", "regression", text), "fit prints its readouts")


def test_lessons(command: Path, folder: Path) -> None:
    names = [line.split()[0] for line in run(command, "lessons").splitlines()]
    written = list((ROOT / "explorer" / "lessons" / "course").glob("*.json"))
    expect(len(names) == len(written) > 0, f"lessons lists all {len(written)}")
    for kind, signature in SIGNATURES.items():
        picture = folder / f"leçon.{kind}"
        motion = ["--transition"] if kind == "gif" else []
        run(command, "render", names[0], "-o", picture, *motion)
        expect(picture.read_bytes().startswith(signature), f"render writes a .{kind}")
    run(command, "render", "step-size", "--handout", "--reveal", "-o", folder / "handout.pdf")
    expect((folder / "handout.pdf").read_bytes().startswith(b"%PDF"), "render prints a handout")


def test_marking(command: Path, folder: Path) -> None:
    ask = {"kind": "number", "value": "weights[1]", "within": 0.01}
    steps = [{"points": {"rows": ROWS}, "question": "What is the slope?", "ask": ask}]

    def write_lesson(name: str, **work: object) -> Path:
        lesson = {"title": "Slope", "steps": steps, **work}
        scene = {"format": "fit-explorer scene", "version": 2, "lesson": lesson}
        (folder / name).write_text(json.dumps(scene))
        return folder / name

    right = write_lesson("right.fitscene", attempts=[{"step": 0, "number": WEIGHTS[1]}])
    wrong = write_lesson("wrong.fitscene", attempts=[{"step": 0, "number": WEIGHTS[0]}])
    marks = json.loads(run(command, "mark", write_lesson("own.fitscene"), right, wrong, "--json"))
    expect([each["score"] for each in marks] == [1, 0], "mark tells right from wrong")


def test_window(window: Path) -> None:
    headless = SYSTEM == "linux" and "DISPLAY" not in os.environ
    screen = ["xvfb-run", "-a", "-s", "-screen 0 1440x900x24"] if headless else []
    print(run(*screen, window, "--self-test").replace("\r", ""), end="", flush=True)


def test_app(app: Path) -> None:
    expect(VERSION in run(app / COMMAND, "--version"), f"it is version {VERSION}")
    with tempfile.TemporaryDirectory(prefix=AWKWARD) as folder:
        test_tables(app / COMMAND, Path(folder))
        test_lessons(app / COMMAND, Path(folder))
        test_marking(app / COMMAND, Path(folder))
    test_window(app / WINDOW)


@contextmanager
def read_only(folder: Path) -> Iterator[None]:
    """Permissions do not stop root, so any change is a failure as well."""

    def changes() -> dict[Path, int]:
        return {path: path.lstat().st_mtime_ns for path in (folder, *folder.rglob("*"))}

    before = changes()
    modes = {path: path.stat().st_mode for path in before if not path.is_symlink()}
    try:
        for path, mode in modes.items():
            path.chmod(mode & ~(stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH))
        yield
    finally:
        for path, mode in modes.items():
            path.chmod(mode)
    expect(changes() == before, "the app wrote nothing in its own folder")


def test_archive(archive: Path) -> None:
    with tempfile.TemporaryDirectory(prefix=AWKWARD) as name:
        pack.unpack(archive, Path(name))
        with read_only(Path(name)):
            test_app(Path(name, APP.name))


if __name__ == "__main__":
    try:
        test_app(Path(sys.argv[1]).resolve())
    except BuildError as error:
        sys.exit(str(error))
