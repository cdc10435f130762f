"""GD on a loss with two valleys, where the start decides which one it finds."""

import numpy as np

from explorer.core import formatting
from explorer.core.bounds import Bounds
from explorer.core.draw_context import DrawContext
from explorer.core.figures import Curve, Figure, Handle, Labels
from explorer.labs.common import marks
from explorer.labs.common.trajectories import Trajectory, thin_steps, trajectory_marks
from explorer.labs.descent.fit import DescentFit
from explorer.maths.double_well import ValleyRun, descend_valleys, two_valleys, valley_bottoms
from explorer.maths.numerics.arrays import Floats

VALLEYS_FORMULA = (
    "L(w) = w^4 - 3w^2 + w",
    r"{\color{gd} w} \leftarrow {\color{gd} w} - \eta \, L'(w)",
)

_DEFAULT_RATE = 0.01  # the automatic η suits the points, and not this function
_BOUNDS = Bounds(-2.4, 2.4, -5.2, 9)
_CURVE_SAMPLES = 160
_LABEL_DROP = 0.9  # under a minimum, in units of the loss


def valleys_panel(fit: DescentFit, context: DrawContext) -> Figure:
    samples = np.linspace(_BOUNDS.left, _BOUNDS.right, _CURVE_SAMPLES)
    path = valley_path(fit, context)
    trajectory = Trajectory("gd", f"GD, η = {formatting.number(_rate(fit), 3)}", path)
    positions = _on_curve(thin_steps(path))
    move_start = marks.drag_setting("valley_start")
    return Figure(
        marks=[
            Curve(_on_curve(samples), "loss", legend="w⁴ − 3w² + w"),
            _names_of_minima(),
            *trajectory_marks(trajectory, positions),
            Handle(positions[0], "mine", move=move_start, help="Drag to choose the start."),
        ],
        bounds=_BOUNDS,
        labels=("w", "loss"),
        note="This step size diverges here." if _run(fit).diverged else "",
    )


def valley_path(fit: DescentFit, context: DrawContext) -> Floats:
    """The iterates up to the playhead, with shape (steps + 1, 1)."""
    path = _run(fit).path
    return path if context.playhead is None else path[: context.playhead + 1]


def _names_of_minima() -> Labels:
    positions = _on_curve(valley_bottoms()) - [0, _LABEL_DROP]
    return Labels(positions, "ink", texts=["global minimum", "local minimum"], centred=True)


def _on_curve(weights: Floats) -> Floats:
    return np.column_stack([weights, two_valleys(weights)])


def _rate(fit: DescentFit) -> float:
    return fit.lab.step or _DEFAULT_RATE


def _run(fit: DescentFit) -> ValleyRun:
    def run() -> ValleyRun:
        return descend_valleys(fit.lab.valley_start, _rate(fit), fit.steps, decay=fit.lab.decay)

    return fit.memoized("valleys", None, run)
