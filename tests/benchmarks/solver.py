"""The SVM against LIBSVM and oneDAL: `python -m tests.benchmarks.solver [--seed N] [--full]`.

A gesture's frame is a fit and a 400×225 grid of scores. The peers start afresh for each frame, so
they are timed on its last one. We are timed on all of them.
"""

import argparse
import warnings
from collections.abc import Iterator
from functools import partial
from importlib import import_module
from importlib.util import find_spec

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from threadpoolctl import threadpool_limits

from explorer.maths.kernels import Gaussian, Landmarks, Linear, Polynomial
from explorer.maths.svm import fit_svm
from tests.benchmarks.row import Row, SpeedupRow
from tests.benchmarks.shapes import sample
from tests.benchmarks.timing import timed

C = 10.0
XS = np.linspace(-3, 3, 400)
YS = np.linspace(-3, 3, 225)
GRID = np.stack(np.meshgrid(XS, YS), -1).reshape(-1, 2)
PEERS = {
    name: import_module(f"{package}.svm").SVC
    for name, package in [("oneDAL", "sklearnex"), ("LIBSVM", "sklearn")]
    if find_spec(package)
}
KERNELS = {
    "linear": Linear(),
    "ordinary": Gaussian(0.3),
    "narrow": Gaussian(0.03),
    "cubic": Polynomial(3),
    "landmarks": Landmarks(0.3),
}
# The work, the kernel, the number of points, and the goal for the speed-up.
GOALS = [
    ("drag", "ordinary", 1000, 50),
    ("drag", "ordinary", 5000, 120),
    ("drag", "linear", 5000, 500),
    ("drag", "narrow", 3000, 40),
    ("C slider", "ordinary", 1000, 30),
    ("C slider", "ordinary", 5000, 50),
    ("σ² slider", "ordinary", 1000, 30),
    ("σ² slider", "ordinary", 5000, 50),
    ("first fit", "linear", 5000, 50),
    ("first fit", "ordinary", 5000, 3),
    ("first fit", "narrow", 5000, 2),
]
WITHOUT_GOALS = [
    ("drag", "ordinary", 100),
    ("drag", "cubic", 1000),
    ("first fit", "cubic", 1000),
    ("drag", "landmarks", 300),
    ("first fit", "landmarks", 1000),
]
LIMITS = [("linear", 200_000), ("cubic", 20_000), ("ordinary", 20_000), ("landmarks", 3000)]
_FRAMES = 30
_FRAMES_PER_DRAG = 6
# The peers stop at a tolerance of 0.001, and keep kernel values in single precision.
_SCORE_TOLERANCE = 0.02


def gesture_frames(work, first_fit, rng):
    """Each frame's (points, kernel, C), for five short drags or a slider there and back."""
    points = first_fit.points
    kernel = first_fit.kernel
    c = first_fit.c
    for frame in range(_FRAMES):
        direction = -1 if 8 <= frame < 23 else 1
        if work == "C slider":
            c *= 1.1**direction
        elif work == "σ² slider":
            kernel = Gaussian(kernel.sigma2 * 1.05**direction)
        else:
            if frame % _FRAMES_PER_DRAG == 0:
                row = rng.choice(np.flatnonzero(first_fit.alpha))
                angle = rng.uniform(0, 2 * np.pi)
            points = points.copy()
            points[row] += 0.03 * np.array([np.cos(angle), np.sin(angle)])
        yield points, kernel, c


def play_frames(frames, fit):
    for points, kernel, c in frames:
        fit = fit_svm(points, fit.signs, kernel, c, fit)
        fit.decision_grid(XS, YS)
    return fit


def fit_peer(svc, fit, *, score_grid):
    """The peer's answer to the problem that `fit` solved, as a function from points to scores."""
    kernel = fit.kernel
    if isinstance(kernel, Gaussian):
        options = {"kernel": "rbf", "gamma": kernel.gamma}
    elif isinstance(kernel, Polynomial):
        options = {"kernel": "poly", "degree": kernel.degree, "gamma": 1, "coef0": 1}
    else:
        options = {"kernel": "linear"}

    def features(points):
        if isinstance(kernel, Landmarks):
            return Gaussian(kernel.sigma2)(points, fit.points)
        return points

    model = svc(C=fit.c, **options).fit(features(fit.points), fit.signs)
    if score_grid:
        model.decision_function(features(GRID))
    return lambda points: model.decision_function(features(points))


def time_ours(work, kernel, points, signs, rng):
    """The time of a first fit or of a gesture's mean frame, and the last fit."""
    with threadpool_limits(1):  # as in the app; the peers may use every core
        ms, fit = timed(partial(fit_svm, points, signs, kernel, C), repeats=3)
        if work == "first fit":
            return ms, fit
        frames = list(gesture_frames(work, fit, rng))
        ms, fit = timed(partial(play_frames, frames, fit), repeats=3)
        return ms / len(frames), fit


def compare(work, kernel_name, count, goal, shape, rng, repeats):
    our_ms, fit = time_ours(work, KERNELS[kernel_name], *sample(shape, count, rng), rng)
    agrees = fit.converged
    peer_times = {}
    for peer_name, svc in PEERS.items():
        ms, decision = timed(partial(fit_peer, svc, fit, score_grid=False), repeats)
        # A peer whose fit alone is slower than another's whole frame need not score the grid.
        if work != "first fit" and ms < min(peer_times.values(), default=np.inf):
            ms = timed(partial(fit_peer, svc, fit, score_grid=True), repeats).ms
        peer_times[peer_name] = ms
        errors = np.abs(decision(fit.points[:500]) - fit.scores[:500])
        agrees &= np.median(errors) < _SCORE_TOLERANCE
    fastest = min(peer_times, key=peer_times.get)
    name = f"SVM {work}, {kernel_name}, {count:,} {shape}"
    return SpeedupRow(name, our_ms, peer_times[fastest], fastest, goal=goal, agrees=agrees)


def time_at_limit(kernel_name, count, rng):
    """The peers can take minutes here, so the yardstick is our time on a tenth of the points."""
    points, signs = sample("moons", count, rng)
    kernel = KERNELS[kernel_name]
    tenth = slice(count // 10)
    with threadpool_limits(1):
        small = timed(partial(fit_svm, points[tenth], signs[tenth], kernel, C))
        full = timed(partial(fit_svm, points, signs, kernel, C))
    name = f"SVM first fit, {kernel_name}, {count:,} moons"
    return Row(name, full.ms, small.ms, "ours at n/10", agrees=full.result.converged)


def rows(seed: int, quick: bool) -> Iterator[Row]:
    rng = np.random.default_rng(seed)
    repeats = 1 if quick else 3
    shapes = ["cloud", "moons"] if quick else ["cloud", "moons", "blobs", "rings"]
    warnings.simplefilter("ignore", ConvergenceWarning)
    for svc in PEERS.values():
        svc().fit(*sample("moons", 100, rng)).decision_function(GRID)  # their first call is slow
    for case in GOALS:
        for shape in shapes:
            yield compare(*case, shape, rng, repeats)
    for case in WITHOUT_GOALS:
        yield compare(*case, goal=None, shape="moons", rng=rng, repeats=repeats)
    for case in LIMITS:
        yield time_at_limit(*case, rng)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--full", action="store_true", help="more shapes and more repeats")
    arguments = parser.parse_args()
    for row in rows(arguments.seed, quick=not arguments.full):
        print(row, flush=True)
