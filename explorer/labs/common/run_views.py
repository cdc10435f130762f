"""Views of any descent over time: the loss by step, and the table of iterates."""

import math
import sys
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from explorer.core import formatting
from explorer.core.bounds import Bounds
from explorer.core.figures import SHADES, ColourBar, Curve, Dots, Figure, Mark, TextTable
from explorer.core.roles import Role
from explorer.maths.numerics.arrays import Floats

# Times the first loss. A log axis needs somewhere to put zero. Among other runs, one that diverges
# leaves the view.
_MIN_RELATIVE_LOSS = 1e-8
_MAX_RELATIVE_LOSS = 1e4
_LOSS_MARGIN = 0.06

# The contours carry the values, which would crowd the bar and change its width during a drag.
LOSS_BAR = ColourBar("", "loss", tuple(reversed(range(SHADES))), ((0, "low"), (1, "high")))

_MIN_TABLE_ROWS = 7  # so that the first rows hold still as the table fills
_MAX_TABLE_ROWS = 201  # more could not follow the mouse


@dataclass(frozen=True, eq=False)
class LossCurve:
    """A whole run's loss. The last entry of each array is the playhead's, and gets a dot."""

    role: Role
    legend: str
    xs: Floats
    losses: Floats


def loss_figure(
    curves: Sequence[LossCurve],
    first_loss: float,
    least_loss: float,
    labels: tuple[str, str],
    *,
    least_legend: str,
    log_x: bool = False,
    last_x: float = 0,
) -> Figure:
    """The leading run comes first. The least loss gets a line if it has a legend.

    `last_x` leaves room for a run that is unfinished.
    """
    first_loss = max(first_loss, least_loss) or 1.0
    min_loss = max(_MIN_RELATIVE_LOSS * first_loss, sys.float_info.min)
    max_loss = max(_MAX_RELATIVE_LOSS * first_loss, min_loss)

    marks: list[Mark] = []
    for curve in curves:
        xs = np.log10(np.maximum(curve.xs, 1)) if log_x else curve.xs
        positions = np.column_stack([xs, np.log10(np.maximum(curve.losses, min_loss))])
        marks += [
            Curve(positions[:-1], curve.role, width=0.66, legend=curve.legend, is_fit=True),
            Dots(positions[-1:], curve.role),
        ]
    whole_runs = [mark.positions for mark in marks if isinstance(mark, Curve)]
    # With the first loss, so that the first step's fall shows.
    start = [np.vstack([mark.positions for mark in marks])[0, 0], math.log10(first_loss)]
    end = [max(last_x, start[0]), start[1]]
    framed = np.vstack([*whole_runs, start, end])
    if len(curves) > 1:
        framed[:, 1] = np.minimum(framed[:, 1], math.log10(max_loss))
    bounds = Bounds.around(framed, _LOSS_MARGIN)
    marks.reverse()  # so that the leading run is on top

    if least_legend and least_loss >= min_loss:
        level = math.log10(least_loss)
        bounds = bounds._replace(bottom=min(bounds.bottom, level - _LOSS_MARGIN * bounds.size[1]))
        marks.append(level_line(bounds, level, least_legend))
    return Figure(marks=marks, bounds=bounds, labels=labels, logs=(log_x, True))


def level_line(bounds: Bounds, level: float, legend: str) -> Curve:
    ends = np.array([[bounds.left, level], [bounds.right, level]])
    return Curve(ends, "muted", width=0.5, dashed=True, legend=legend)


def table_steps(current_step: int, most: int = _MAX_TABLE_ROWS) -> range:
    """The table of iterates stops at the playhead, so that the next row can be predicted."""
    return range(max(0, current_step - most + 1), current_step + 1)


def iterates_figure(steps: range, path: Floats, losses: Floats, header: Sequence[str]) -> Figure:
    """The weights and the loss at each of the steps, under three headings."""
    rows = [
        [f"{step:,}", formatting.vector(weights, 4, most=3), formatting.number(loss, 4)]
        for step, weights, loss in zip(steps, path.tolist(), losses.tolist(), strict=True)
    ]
    blank_rows = [["", "", ""]] * (_MIN_TABLE_ROWS - len(rows))
    current_row = [(len(rows), column) for column in range(len(header))]
    table = TextTable([header, *rows, *blank_rows], header=True, highlighted=current_row)
    note = f"The last {len(rows)} steps. The iterates' CSV export has them all."
    return Figure(tables=[[table]], note=note if steps.start else "")
