"""The SVM against LIBSVM and oneDAL: `python -m tests.benchmarks.solver [--seed N] [--full]`.

A gesture's frame is a fit and a 400×225 grid of scores. The peers start afresh for each frame, so
they are timed on its last one. We are timed on all of them.
"""

import argparse
import statistics
import time
import warnings
from collections.abc import Iterator
from importlib import import_module
from importlib.util import find_spec

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from threadpoolctl import threadpool_limits

from explorer.maths.kernels import Gaussian, Landmarks, Linear, Polynomial
from explorer.maths.svm import fit_svm
from tests.benchmarks.rows import Row

C = 10.0
XS, YS = np.linspace(-3, 3, 400), np.linspace(-3, 3, 225)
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
GOALS = [
    ("drag", "ordinary", 1000, 30),
    ("drag", "ordinary", 5000, 50),
    ("drag", "linear", 5000, 500),
    ("drag", "narrow", 3000, 10),
    ("C slider", "ordinary", 1000, 15),
    ("C slider", "ordinary", 5000, 15),
    ("σ² slider", "ordinary", 1000, 15),
    ("σ² slider", "ordinary", 5000, 15),
    ("first fit", "linear", 5000, 10),
    ("first fit", "ordinary", 5000, 2),
    ("first fit", "narrow", 5000, 1),
]
OTHERS = [
    ("drag", "ordinary", 100),
    ("drag", "cubic", 1000),
    ("first fit", "cubic", 1000),
    ("drag", "landmarks", 300),
    ("first fit", "landmarks", 1000),
]
LIMITS = [("linear", 200_000), ("cubic", 20_000), ("ordinary", 20_000), ("landmarks", 3000)]


def sample(shape, n, rng):
    """Standardised points of two overlapping classes."""
    signs, noise = np.resize([1.0, -1.0], n), rng.normal(size=(n, 2))
    turn = rng.uniform(0, np.pi if shape == "moons" else 2 * np.pi, n)
    circle = np.column_stack([np.cos(turn), np.sin(turn)])
    points = {
        "moons": (circle - [0.5, 0.25]) * signs[:, None] + 0.3 * noise,
        "rings": circle * (1.5 + 0.5 * signs[:, None]) + 0.35 * noise,
        "blobs": 0.7 * signs[:, None] + noise,
    }[shape]
    return (points - points.mean(0)) / points.std(0), signs


def timed(work, repeats):
    """The median time in milliseconds, and the result."""
    times = []
    for _ in range(repeats):
        began = time.perf_counter()
        result = work()
        times.append(1000 * (time.perf_counter() - began))
    return statistics.median(times), result


def gesture(kind, first, rng):
    """Thirty frames of (points, kernel, C): five short drags, or a slider there and back."""
    frames, points, kernel, c = [], first.points, first.kernel, first.c
    for frame in range(30):
        way = 1 if frame < 8 or frame >= 23 else -1
        if kind == "C slider":
            c *= 1.1**way
        elif kind == "σ² slider":
            kernel = Gaussian(kernel.sigma2 * 1.05**way)
        else:
            if frame % 6 == 0:
                held, angle = rng.choice(np.flatnonzero(first.alpha)), rng.uniform(0, 2 * np.pi)
            points = points.copy()
            points[held] += 0.03 * np.array([np.cos(angle), np.sin(angle)])
        frames.append((points, kernel, c))
    return frames


def peer_frame(svc, fit, grid):
    """The peer's answer to the problem that `fit` solved, as a function from points to scores."""
    kernel, options = fit.kernel, {"kernel": "linear"}
    if isinstance(kernel, Gaussian):
        options = {"kernel": "rbf", "gamma": kernel.gamma}
    elif isinstance(kernel, Polynomial):
        options = {"kernel": "poly", "degree": kernel.degree, "gamma": 1, "coef0": 1}

    def features(points):
        return Gaussian(kernel.sigma2)(points, fit.points) if type(kernel) is Landmarks else points

    model = svc(C=fit.c, **options).fit(features(fit.points), fit.signs)
    if grid:
        model.decision_function(features(GRID))
    return lambda points: model.decision_function(features(points))


def compare(kind, name, n, goal, shape, rng, quick):
    points, signs = sample(shape, n, rng)
    with threadpool_limits(1):  # as in the app; the peers may use every core
        ours, fit = timed(lambda: fit_svm(points, signs, KERNELS[name], C), 3)
        if kind != "first fit":
            frames, first = gesture(kind, fit, rng), fit

            def play():
                fit = first
                for moved, kernel, c in frames:
                    fit = fit_svm(moved, signs, kernel, c, fit)
                    fit.decision_grid(XS, YS)
                return fit

            ours, fit = timed(play, 3)
            ours /= len(frames)
    best, winner, agrees = np.inf, "", fit.converged
    for peer, svc in PEERS.items():
        # A peer whose fit alone is slower than another's whole frame need not score the grid.
        took, scores = timed(lambda svc=svc: peer_frame(svc, fit, False), 1 if quick else 3)
        if took < best and kind != "first fit":
            took, _ = timed(lambda svc=svc: peer_frame(svc, fit, True), 1 if quick else 3)
        best, winner = min((best, winner), (took, peer))
        # The peers stop at a tolerance of 0.001, and keep kernel values in single precision.
        agrees &= np.median(np.abs(scores(fit.points[:500]) - fit.scores[:500])) < 0.02
    return Row(f"SVM {kind}, {name}, {n:,} {shape}", ours, best, "ms", winner, goal, True, agrees)


def limit(name, n, rng):
    """The peers can take minutes here, so the yardstick is our time on a tenth of the points."""
    points, signs = sample("moons", n, rng)
    with threadpool_limits(1):
        tenth, _ = timed(lambda: fit_svm(points[: n // 10], signs[: n // 10], KERNELS[name], C), 1)
        ours, fit = timed(lambda: fit_svm(points, signs, KERNELS[name], C), 1)
    title = f"SVM first fit, {name}, {n:,} moons"
    return Row(title, ours, tenth, "ms", "ours at n/10", None, faster=False, agrees=fit.converged)


def rows(seed: int, quick: bool) -> Iterator[Row]:
    rng = np.random.default_rng(seed)
    warnings.simplefilter("ignore", ConvergenceWarning)
    for svc in PEERS.values():
        svc().fit(*sample("moons", 100, rng)).decision_function(GRID)  # their first call is slow
    for case in GOALS:
        for shape in ("moons", "blobs") if quick else ("moons", "blobs", "rings"):
            yield compare(*case, shape, rng, quick)
    for case in OTHERS:
        yield compare(*case, None, "moons", rng, quick)
    for case in LIMITS:
        yield limit(*case, rng)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--full", action="store_true", help="more shapes and more repeats")
    arguments = parser.parse_args()
    for row in rows(arguments.seed, quick=not arguments.full):
        print(row, flush=True)
