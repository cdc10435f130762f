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
    labelled: bool
    file: str

    def load(self) -> Points:
        text = (files("explorer.samples") / "data" / self.file).read_text(encoding="utf-8")
        header, *rows = csv.reader(text.splitlines())
        numbers = np.array([row[:3] for row in rows], dtype=np.float64)
        names = {"x_name": header[0], "y_name": header[1], "value_name": header[:3][-1]}
        if not self.labelled:
            return Points.of(numbers, 0, numbers[:, 1], False, **names)
        class_names, classes = np.unique([row[3] for row in rows], return_inverse=True)
        return Points.of(
            numbers[:, :2], classes, numbers[:, 2], False, class_names=class_names.tolist(), **names
        )


DATASETS = {
    **{
        f"anscombe-{number}": Dataset(
            f"Anscombe's quartet {numeral}", "F. J. Anscombe, 1973", False, f"anscombe-{number}.csv"
        )
        for number, numeral in enumerate(("I", "II", "III", "IV"), 1)
    },
    "iris": Dataset("Iris petals", "Edgar Anderson and R. A. Fisher, 1936", True, "iris.csv"),
    "penguins": Dataset(
        "Palmer penguins", "Kristen Gorman and Palmer Station LTER, CC0", True, "penguins.csv"
    ),
}
