"""Bias and variance: the same model, fitted again and again to fresh noise about one trend."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from explorer.core.draw_context import DrawContext
from explorer.core.figures import Curve, Dots, Mark, join_lines
from explorer.core.report import Readout
from explorer.labs.common.names import Layers
from explorer.labs.common.readouts import readout
from explorer.labs.least_squares.canvas import curve_positions
from explorer.labs.least_squares.problem import LeastSquaresProblem
from explorer.labs.regression.fit import RegressionFit
from explorer.maths.least_squares import LeastSquaresFit, fit_least_squares
from explorer.maths.numerics.arrays import Floats
from explorer.maths.resampling import NoisyTrend, estimate_trend

MAX_POINTS = 500  # with more, the fits lie on top of each other
_FEW_SAMPLES = 5  # up to this many, the newest sample shows; with more, the average fit does
_TRACE_PIXELS = (320, 240)  # a faint trace is drawn as coarsely as on a canvas of this size
_SEED = 0


@dataclass(frozen=True, eq=False)
class Refits:
    problem: LeastSquaresProblem  # whose inputs they share. A drag may have added points since.
    source: NoisyTrend  # estimated from the training points, and then taken as the truth
    samples: list[Floats]  # each holds new targets for the same inputs
    fits: list[LeastSquaresFit]  # one for each sample
    average: LeastSquaresFit  # over all possible samples


def shows_fresh_noise(fit: RegressionFit, context: DrawContext) -> bool:
    return Layers.FRESH_NOISE in context and len(fit.problem.targets) <= MAX_POINTS


def refits_of(fit: RegressionFit) -> Refits:
    """While a point is dragged, those from before the drag, so that the trend holds still."""
    held = fit.before_drag if isinstance(fit.before_drag, RegressionFit) else fit
    return held.memoized("refits", None, lambda: _refits(held))


def _refits(fit: RegressionFit) -> Refits:
    problem = fit.problem

    def fit_to(targets: Floats) -> LeastSquaresFit:
        return fit_least_squares(problem.inputs, targets, problem.features, problem.ridge)

    source = estimate_trend(problem.inputs, problem.targets)
    random = np.random.default_rng(_SEED)  # so that every model meets the same samples
    samples = [source.sample(random) for _ in range(fit.lab.samples)]
    # A fit is linear in its targets, so the average fit is the fit to the average targets.
    fits = [fit_to(each) for each in samples]
    return Refits(problem, source, samples, fits, fit_to(source.trend))


def fresh_noise_marks(fit: RegressionFit, context: DrawContext) -> Iterator[Mark]:
    refits = refits_of(fit)
    problem = refits.problem
    coarse = replace(context, pixels=_TRACE_PIXELS)
    traces = join_lines([curve_positions(problem, each, coarse) for each in refits.fits])
    yield Curve(traces, "loss", width=0.25, legend="refits" if len(refits.fits) > 1 else "")
    if len(refits.fits) > _FEW_SAMPLES:
        average = curve_positions(problem, refits.average, context)
        yield Curve(average, "average", legend="average fit")
    else:
        newest = curve_positions(problem, refits.fits[-1], context)
        yield Curve(newest, "mine", width=0.8, legend="newest refit")
        positions = np.column_stack([problem.user_inputs, refits.samples[-1]])
        yield Dots(positions, "mine", size=0.9, legend="fresh sample")
    trend = curve_positions(problem, refits.source.model, context)
    yield Curve(trend, "ink", width=0.6, dashed=True, legend="trend")


def fresh_noise_readouts(fit: RegressionFit) -> Iterator[Readout]:
    """Each is a mean over the training inputs."""
    refits = refits_of(fit)
    average = refits.average.predicted
    yield readout(
        "bias_squared",
        "Bias²",
        refits.problem.squared_error(refits.average.residuals) / len(average),
        "average",
        help="The mean squared gap between the average fit and the trend, at the training inputs.",
    )
    yield readout(
        "variance",
        "Variance",
        np.mean([(each.predicted - average) ** 2 for each in refits.fits]),
        "muted",
        help="The mean squared gap between a refit and the average fit, at the training inputs.",
    )
    yield readout(
        "noise",
        "Noise σ²",
        refits.source.noise**2,
        shown=False,
        help="The variance of the fresh noise, as estimated from the training points.",
    )
