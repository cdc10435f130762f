"""Small real data sets. data/CREDITS.txt gives their sources and licences."""

import csv
from dataclasses import dataclass
from importlib.resources import files

import numpy as np

from explorer.core.points import Points


@dataclass(frozen=True)
class Dataset:
    """A CSV file of x and y, followed in a labelled set by a real value and a class."""

    title: str
    credit: str
    file_name: str
    labelled: bool = False

    def load(self) -> Points:
        """The points. In a set without labels, y is also the real value."""
        path = files("explorer.samples") / "data" / self.file_name
        header, *rows = csv.reader(path.read_text(encoding="utf-8").splitlines())
        value_column = 2 if self.labelled else 1
        xy = np.array([row[:2] for row in rows], dtype=np.float64)
        values = np.array([row[value_column] for row in rows], dtype=np.float64)
        names = {"x_name": header[0], "y_name": header[1], "value_name": header[value_column]}
        if not self.labelled:
            return Points.of(xy, values=values, test=False, classes=0, **names)
        class_names, classes = np.unique([row[3] for row in rows], return_inverse=True)
        return Points.of(xy, classes, values, test=False, class_names=class_names.tolist(), **names)


_ANSCOMBE = "F. J. Anscombe, 1973"

DATASETS = {
    "anscombe-1": Dataset("Anscombe's quartet I", _ANSCOMBE, "anscombe-1.csv"),
    "anscombe-2": Dataset("Anscombe's quartet II", _ANSCOMBE, "anscombe-2.csv"),
    "anscombe-3": Dataset("Anscombe's quartet III", _ANSCOMBE, "anscombe-3.csv"),
    "anscombe-4": Dataset("Anscombe's quartet IV", _ANSCOMBE, "anscombe-4.csv"),
    "iris": Dataset(
        "Iris petals", "Edgar Anderson and R. A. Fisher, 1936", "iris.csv", labelled=True
    ),
    "penguins": Dataset(
        "Palmer penguins",
        "Kristen Gorman and Palmer Station LTER, CC0",
        "penguins.csv",
        labelled=True,
    ),
}
