"""Reading a table of 100,000 rows into points."""

import io
from functools import partial

import numpy as np

from explorer.files.tables import Columns, read_table, table_points
from explorer.samples import generate
from tests.benchmarks.row import Row
from tests.benchmarks.timing import side_by_side

ROWS = 100_000
_CLASS_NAMES = ["cat", "dog"]
_COLUMNS = [("x", float), ("y", float), ("label", "U8")]
# The format of a row, and what numpy.loadtxt must be told in order to read it.
STYLES = {
    "two columns": ("{0:.6f},{1:.6f}", {"delimiter": ",", "dtype": _COLUMNS[:2]}),
    "classes as numbers": ("{0:.6f},{1:.6f},{2}", {"delimiter": ",", "dtype": _COLUMNS}),
    "classes as words": ("{0:.6f},{1:.6f},{3}", {"delimiter": ",", "dtype": _COLUMNS}),
    "every digit, tabs": ("{0!r}\t{1!r}\t{2}", {"delimiter": "\t", "dtype": _COLUMNS}),
    "short numbers, spaces": ("{0:.2f} {1:.2f} {2}", {"dtype": _COLUMNS}),
}


def table_text(style, count, seed):
    points = generate("blobs", count, noise=0.6, seed=seed)
    pattern, options = STYLES[style]
    lines = [options.get("delimiter", " ").join(name for name, _ in options["dtype"])]
    for (x, y), class_index in zip(points.xy.tolist(), points.classes.tolist(), strict=True):
        lines.append(pattern.format(x, y, class_index, _CLASS_NAMES[class_index]))
    return "\n".join([*lines, ""]).encode()


def _read_points(data, target):
    return table_points(read_table(data), Columns(), target).points


def _loadtxt(data, options):
    return np.loadtxt(io.StringIO(data.decode()), skiprows=1, **options)


def rows(seed, quick):
    for style, (_, options) in STYLES.items():
        data = table_text(style, ROWS, seed)
        has_classes = len(options["dtype"]) == 3
        ours, peer = side_by_side(
            partial(_read_points, data, "class" if has_classes else "auto"),
            partial(_loadtxt, data, options),
            repeats=3 if quick else 7,
        )
        points = ours.result
        agrees = np.array_equal(points.xy.T, [peer.result["x"], peer.result["y"]])
        if has_classes:
            labels = np.take(points.class_names, points.classes)
            agrees &= np.array_equal(labels, peer.result["label"])
        name = f"{ROWS:,} rows, {style}"
        yield Row(name, ours.ms, peer.ms, "numpy.loadtxt", agrees=agrees)
