"""The import dialog's work, without Qt. Its answers are small, so that a worker can give them."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from pathlib import Path

from explorer.core import limits, progress
from explorer.core.errors import InputError
from explorer.files.disk import read_file
from explorer.files.tables.columns import (
    choose_columns,
    guess_label,
    label_beside_two_features,
    sample_cells,
)
from explorer.files.tables.convert import Imported, table_points
from explorer.files.tables.keeping import column_titles, live_points
from explorer.files.tables.options import Ambiguous, Columns, ReadOptions, UnreadableFile
from explorer.files.tables.reading import can_be_read, read_table
from explorer.files.tables.table import Table

# A preview is made at every choice, so it holds only a corner of a large table.
_MAX_ROWS = 100
_MAX_CELLS = 2000
_MAX_COLUMNS = 60  # besides the chosen ones
_MAX_LISTED = 2000  # rows that are left out
_MIN_OUTCOMES = 5  # among fewer, two different numbers may be chance


@dataclass(frozen=True)
class Outline:
    """What a table is like, and its first rows."""

    titles: list[str]
    numeric_columns: list[int]
    sheets: tuple[str, ...]
    sheet: str | None
    is_text: bool  # or else it has no delimiter and no encoding
    always_labelled: bool
    lines: list[int]
    cells: dict[int, list[str]]  # by column


@dataclass(frozen=True)
class Preview:
    outline: Outline | None = None  # None if the file cannot be read with these options
    columns: Columns = Columns()  # noqa: RUF009
    has_new_columns: bool = False  # so `columns` is a guess, and no row is put back
    imported: Imported | None = None
    error: InputError | None = None
    # The label is only kept ready for the classifiers: x and y are a regression's.
    label_is_spare: bool = False


class Importer:
    """A change of options reads the file again. A change of columns only converts it again."""

    def __init__(self, source: bytes | Path, label_as: str) -> None:
        self._source = source
        self._label_as = label_as
        self._table: Table | None = None
        self._options: ReadOptions | None = None
        self._imported: Imported | None = None
        self._spare_label: int | None = None

    def first_preview(self) -> Preview:
        """With no options. Raises InputError if none could make the file a table."""
        if isinstance(self._source, Path):
            self._source = read_file(self._source)
        preview = self.preview(ReadOptions(), Columns())
        if preview.outline:
            has_one_column = len(preview.outline.numeric_columns) < 2 and not preview.imported
            if has_one_column and not can_be_read(self._source):
                raise InputError("Points need two columns of numbers, and the table has only one.")
        elif preview.error:
            error = preview.error
            may_mend = isinstance(error, Ambiguous) or can_be_read(self._source)
            if isinstance(error, UnreadableFile) or not may_mend:
                raise error
        return preview

    def preview(
        self,
        options: ReadOptions,
        columns: Columns,
        *,
        sample: bool = False,
        put_back: Collection[int] = (),
    ) -> Preview:
        """`columns` gives positions. They are guessed afresh if the table now has other columns."""
        self._imported = None
        old_table = self._table
        try:
            table = self._read(options)
        except InputError as error:
            return Preview(has_new_columns=True, error=error.with_traceback(None))
        has_new_columns = not _same_columns(old_table, table)
        if has_new_columns:
            columns = self._likeliest_columns(table)
            put_back = ()
        elif self._spare_label is not None and columns.y == columns.label == self._spare_label:
            columns = replace(columns, label=None)  # it is now what the regression predicts
        elif columns.y is None and columns.label is None:  # one feature has lost its label
            columns = replace(columns, y=_likeliest_y(table, columns))
        progress.report("Making points")
        refusal = None
        try:
            label_as = "auto" if columns.label is None else self._label_as
            self._imported = table_points(
                table, columns, label_as, sample=sample, put_back=put_back
            )
        except InputError as error:
            refusal = error.with_traceback(None)  # whose frames hold large arrays
        if columns.label != self._spare_label:
            self._spare_label = None
        return Preview(
            outline=_outline(table, columns),
            columns=columns,
            has_new_columns=has_new_columns,
            imported=self._imported and _with_short_list(self._imported),
            error=refusal,
            label_is_spare=self._spare_label is not None,
        )

    def finish(self) -> tuple[Imported, int]:
        """The last preview's points with their table, and how many of its columns are kept."""
        assert self._table and self._imported
        points, column_count = live_points(self._table, self._imported)
        return replace(_with_short_list(self._imported), points=points), column_count

    def _read(self, options: ReadOptions) -> Table:
        assert isinstance(self._source, bytes)
        if self._table is None or options != self._options:
            self._table = None
            table = read_table(self._source, options)
            # The dialog will name the sheet that was chosen for it.
            is_one_of_several = len(table.sheets) > 1
            self._options = (
                replace(options, sheet=table.source.sheet) if is_one_of_several else options
            )
            self._table = table
        return self._table

    def _likeliest_columns(self, table: Table) -> Columns:
        self._spare_label = None
        wants_classes = self._label_as == "class"
        label = guess_label(table) if wants_classes else label_beside_two_features(table)
        try:
            x, y, _ = choose_columns(table, Columns(label=label), needs_label=label is not None)
        except InputError:  # unless it has one feature, making the points fails too and says why
            return _one_feature_columns(table) or Columns(label=label)
        if label is None and _has_two_outcomes(table, y):
            return _one_feature_columns(table) or Columns(x, y)
        if label is None:
            label = self._spare_label = _spare_label(table, x, y)
        return Columns(x, y, label)


def _one_feature_columns(table: Table) -> Columns | None:
    try:
        x, y, label = choose_columns(table, Columns(), needs_label=True)
    except InputError:
        return None
    return Columns(x, y, label) if y == label else None


def _has_two_outcomes(table: Table, column: int) -> bool:
    """Such as passed or failed, which asks for a classifier whichever lab is open."""
    cells = sample_cells(table, column)
    return len(set(cells)) == 2 and len(cells) >= _MIN_OUTCOMES


def _likeliest_y(table: Table, columns: Columns) -> int | None:
    try:
        return choose_columns(table, columns)[1]
    except InputError:
        return None


def _spare_label(table: Table, x: int, y: int) -> int | None:
    """A column of classes, unless its gaps would cost a regression some of its points."""
    label = guess_label(table, taken=(x, y))
    if label is None or label in (x, y):
        return None
    try:
        plain = table_points(table, Columns(x, y), sample=True)
        labelled = table_points(table, Columns(x, y, label), sample=True)
    except InputError:
        return None
    repeats = len(labelled.points.class_names) < len(labelled.points)
    is_free = labelled.skipped <= plain.skipped
    return label if labelled.label_kind == "class" and repeats and is_free else None


def _with_short_list(imported: Imported) -> Imported:
    """Rows that can be put back are the last to be cut from the list."""
    if len(imported.left_out) <= _MAX_LISTED:
        return imported
    first = imported.left_out[:_MAX_ROWS]
    rest = sorted(imported.left_out[_MAX_ROWS:], key=lambda row: not row.can_put_back)
    return replace(imported, left_out=(*first, *rest)[:_MAX_LISTED])


def _outline(table: Table, chosen: Columns) -> Outline:
    row_count = min(_MAX_ROWS, _MAX_CELLS // min(len(table.names), _MAX_COLUMNS))
    rows = table.body.take(slice(row_count))
    source = table.source
    return Outline(
        titles=column_titles(table),
        numeric_columns=table.numeric_columns,
        sheets=table.sheets,
        sheet=source.sheet,
        is_text=source.delimiter is not None or source.sheet is None,
        always_labelled=source.libsvm,
        lines=rows.lines.tolist(),
        cells={
            column: [cell[: limits.NAME_LENGTH] for cell in rows.column(column)]
            for column in range(len(table.names))
            if column < _MAX_COLUMNS or column in (chosen.x, chosen.y, chosen.label)
        },
    )


def _same_columns(old: Table | None, new: Table) -> bool:
    return (
        old is not None
        and old.names == new.names
        and old.source.sheet == new.source.sheet
        and old.options.points_in == new.options.points_in
    )
