"""Small real data sets. data/CREDITS.txt gives their sources and licences."""

import csv
from dataclasses import dataclass
from importlib.resources import files

import numpy as np

from explorer.core.live_table import points_of
from explorer.core.points import Points
from explorer.core.table import Column, DataTable
from explorer.core.table_link import Choice, TableLink


@dataclass(frozen=True)
class Dataset:
    """A CSV file that starts with x and y. In a labelled set, a real value and a class follow."""

    title: str
    credit: str
    file_name: str
    labelled: bool = False
    for_classes: bool = False  # it opens in a classifier

    @property
    def choice(self) -> Choice:
        """The columns with which it opens."""
        return Choice(x=0, y=1, value=2, label=3) if self.labelled else Choice(x=0, y=1, value=1)

    def table(self) -> DataTable:
        path = files("explorer.samples") / "data" / self.file_name
        header, *rows = csv.reader(path.read_text(encoding="utf-8").splitlines())
        columns = tuple(map(_column, header, zip(*rows, strict=True)))
        return DataTable(columns, lines=np.arange(2, len(rows) + 2, dtype=np.int32))

    def load(self) -> Points:
        """A labelled set is a live table. In any other, y is also the real value."""
        table = self.table()
        if self.labelled:
            return points_of(TableLink.to(table, self.choice))
        x, y = table.columns
        xy = np.column_stack([x.numbers, y.numbers])
        return Points.of(xy, values=y.numbers, x_name=x.name, y_name=y.name, value_name=y.name)


def _column(name: str, cells: tuple[str, ...]) -> Column:
    """A cell of text starts with a letter, and a gap is empty."""
    if not cells[0][0].isalpha():
        return Column(name, np.array(cells, dtype=np.float64))
    words = tuple(sorted(set(cells) - {""}))
    codes = [words.index(cell) if cell else np.nan for cell in cells]
    return Column(name, np.array(codes, dtype=np.float64), words)


_ANSCOMBE = "F. J. Anscombe, 1973"

DATASETS = {
    "anscombe-1": Dataset("Anscombe's quartet I", _ANSCOMBE, "anscombe-1.csv"),
    "anscombe-2": Dataset("Anscombe's quartet II", _ANSCOMBE, "anscombe-2.csv"),
    "anscombe-3": Dataset("Anscombe's quartet III", _ANSCOMBE, "anscombe-3.csv"),
    "anscombe-4": Dataset("Anscombe's quartet IV", _ANSCOMBE, "anscombe-4.csv"),
    "cars": Dataset(
        "Cars of 1970 to 1982", "Ernesto Ramos and David Donoho, 1982", "cars.csv", labelled=True
    ),
    "iris": Dataset(
        "Iris petals",
        "Edgar Anderson and R. A. Fisher, 1936",
        "iris.csv",
        labelled=True,
        for_classes=True,
    ),
    "penguins": Dataset(
        "Palmer penguins",
        "Kristen Gorman and Palmer Station LTER, CC0",
        "penguins.csv",
        labelled=True,
        for_classes=True,
    ),
    "tumours": Dataset(
        "Wisconsin breast tumours",
        "William Wolberg, Nick Street and Olvi Mangasarian, 1995",
        "tumours.csv",
        labelled=True,
        for_classes=True,
    ),
    "wines": Dataset(
        "Italian wines", "M. Forina and others, Genoa", "wines.csv", labelled=True, for_classes=True
    ),
}
