"""Reading a table of 100,000 rows into points."""

import io
from functools import partial

import numpy as np

from explorer.files.tables import Columns, read_table, table_points
from explorer.samples import generate
from tests.benchmarks.rows import Row
from tests.benchmarks.timing import side_by_side

ROWS = 100_000
_NAMED = [("x", float), ("y", float), ("label", "U8")]
# The format of a row, and what numpy.loadtxt must be told in order to read it.
STYLES = {
    "two columns": ("{0:.6f},{1:.6f}", {"delimiter": ",", "dtype": _NAMED[:2]}),
    "classes as numbers": ("{0:.6f},{1:.6f},{2}", {"delimiter": ",", "dtype": _NAMED}),
    "classes as words": ("{0:.6f},{1:.6f},{3}", {"delimiter": ",", "dtype": _NAMED}),
    "every digit, tabs": ("{0!r}\t{1!r}\t{2}", {"delimiter": "\t", "dtype": _NAMED}),
    "short numbers, spaces": ("{0:.2f} {1:.2f} {2}", {"dtype": _NAMED}),
}


def table_text(theme, count, seed):
    points, (pattern, options) = generate("blobs", count, 0.6, seed=seed), STYLES[theme]
    header = options.get("delimiter", " ").join(name for name, _ in options["dtype"])
    rows = zip(points.xy.tolist(), points.classes.tolist(), strict=True)
    lines = (pattern.format(x, y, kind, ("cat", "dog")[kind]) for (x, y), kind in rows)
    return "\n".join([header, *lines, ""]).encode()


def _ours(data, labelled):
    return table_points(read_table(data), Columns(), "class" if labelled else "auto").points


def _numpy(data, options):
    return np.loadtxt(io.StringIO(data.decode()), skiprows=1, **options)


def rows(seed, quick):
    for theme, (_, options) in STYLES.items():
        data, labelled = table_text(theme, ROWS, seed), len(options["dtype"]) == 3
        (ours, points), (peer, right) = side_by_side(
            partial(_ours, data, labelled), partial(_numpy, data, options), 3 if quick else 7
        )
        agrees = np.array_equal(points.xy.T, [right["x"], right["y"]])
        if labelled:
            agrees &= np.array_equal(np.take(points.class_names, points.classes), right["label"])
        yield Row(f"{ROWS:,} rows, {theme}", ours, peer, "ms", "numpy.loadtxt", 5, False, agrees)
