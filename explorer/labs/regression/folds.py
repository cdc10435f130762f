"""One round of cross-validation on the canvas: a fold is held out, and the rest predict it."""

from collections.abc import Iterator
from dataclasses import replace

from explorer.core.draw_context import DrawContext
from explorer.core.figures import Mark
from explorer.core.report import Readout
from explorer.labs.common.crowds import one_per_place, outlines
from explorer.labs.common.readouts import readout
from explorer.labs.least_squares import canvas
from explorer.labs.least_squares.scores import scores
from explorer.labs.regression.fit import RegressionFit
from explorer.labs.validation.cross_validation import Sweep, split


def fit_without_fold(fit: RegressionFit) -> RegressionFit | None:
    """Its test points are the chosen fold. None if the other folds cannot be fitted."""

    def compute() -> RegressionFit | None:
        sweep = Sweep(fit.lab, fit.points.training)
        if sweep.obstacle:
            return None
        points, folds, _ = split(sweep)
        result = fit.lab.fit(replace(points, test=folds == fit.lab.fold - 1))
        return result if isinstance(result, RegressionFit) else None

    return fit.memoized("fold", None, compute)


def fold_marks(fit: RegressionFit, context: DrawContext) -> Iterator[Mark]:
    rest = fit_without_fold(fit)
    if rest is None:
        return
    name = f"fold {fit.lab.fold}"
    curve = canvas.dashed_curve(
        rest.problem, rest.model, context, "accuracy", f"fit without {name}"
    )
    yield replace(curve, width=0.8)
    held_out = rest.points.testing.xy
    count = len(fit.points)
    rings = outlines(held_out, context, among=count, role="accuracy", shape="ring", legend=name)
    if rest.problem.predicts_height:
        ringed = rings.positions[one_per_place(rings.positions)]
        yield canvas.lines_to_curve(rest.problem, rest.model, ringed, "accuracy")
    yield rings


def fold_readouts(fit: RegressionFit) -> Iterator[Readout]:
    if rest := fit_without_fold(fit):
        yield readout(
            "fold_rmse",
            f"RMSE on fold {fit.lab.fold}",
            scores(rest, rest.model)["test_rmse"],
            "accuracy",
            help="The error on the held-out fold, of a fit to the other training points.",
        )
