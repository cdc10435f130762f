"""A fit as a Python script: the points, the lab's own code, the score and a plot.

Users' text enters it only as escaped string literals.
"""

import textwrap

import numpy as np

from explorer.core.bounds import Bounds
from explorer.core.points import Points
from explorer.labs.common.inputs import input_count
from explorer.labs.fit import Fit

_ACCURACY = """
def score(inputs, truth):
    return np.mean(model.predict(inputs) == truth)


print("training accuracy", score({inputs}, classes))
"""
_TEST_ACCURACY = 'print("test accuracy", score(test_{inputs}, test_classes))\n'
_ERRORS = """
def score(inputs, truth):
    squared_error = np.mean((truth - model.predict(inputs)) ** 2)
    r2 = 1 - squared_error / truth.var() if truth.var() else np.nan
    return {{"RMSE": float(np.sqrt(squared_error)), "R2": float(r2)}}


print("training", score({inputs}, {targets}))
"""
_TEST_ERRORS = 'print("test", score(test_{inputs}, test_{targets}))\n'

_PLOT = """

def plot():
    import matplotlib.pyplot as plt

    _, axes = plt.subplots()
    left, right, bottom, top = {bounds}
{drawing}
    axes.set(xlabel=columns[0], ylabel=columns[1], xlim=(left, right), ylim=(bottom, top))
    axes.legend()
    plt.show()


if __name__ == "__main__":
    try:
        plot()
    except ImportError:
        print("Install matplotlib to see the plot.")
"""
_GRID = """\
across, up = np.meshgrid(np.linspace(left, right, 150), np.linspace(bottom, top, 150))
grid = np.column_stack([across.ravel(), up.ravel()])
answers = np.reshape(model.predict(grid[:, :{width}]), across.shape)
"""
_REGIONS = """\
for k in np.union1d(classes, answers):
    axes.contourf(across, up, answers == k, [0.5, 1.5], colors=f"C{k}", alpha=0.2)
    axes.scatter(*xy[classes == k].T, color=f"C{k}", s=20, label=class_names[k])
"""
_TEST_REGIONS = """\
colours = [f"C{k}" for k in test_classes]
axes.scatter(*test_xy.T, facecolors="none", edgecolors=colours, s=20, label="test")
"""
_CURVE = """\
across = np.linspace(left, right, 400)
axes.plot(across, model.predict(across[:, None]), color="C1", label="fit")
axes.scatter(*xy.T, s=20, label="training")
"""
_TEST_CURVE = 'axes.scatter(*test_xy.T, facecolors="none", edgecolors="C0", s=20, label="test")\n'
_HEAT_MAP = """\
scale = {"vmin": values.min(), "vmax": values.max()}
plt.colorbar(axes.pcolormesh(across, up, answers, alpha=0.6, **scale), label="prediction")
axes.scatter(*xy.T, c=values, edgecolors="black", s=20, label="training", **scale)
"""
_TEST_HEAT_MAP = """\
axes.scatter(*test_xy.T, c=test_values, marker="s", edgecolors="black", label="test", **scale)
"""
_DRAWINGS = {  # without test points, and what they add
    "class": (_REGIONS, _TEST_REGIONS),
    "height": (_CURVE, _TEST_CURVE),
    "value": (_HEAT_MAP, _TEST_HEAT_MAP),
}


def script_for(fit: Fit) -> str:
    points = fit.points
    return (
        "import numpy as np\n\n"
        f"columns = {[points.x_name or 'x', points.y_name or 'y']!a}\n"
        f"class_names = {list(points.class_names)!a}\n"
        f"# The training points: x, y, class, value\n{_points_source(points.training, '')}"
        f"# The test points\n{_points_source(points.testing, 'test_')}\n"
        f"{fit.lab.script(fit)}\n"
        f"{_score_source(fit)}"
        f"{_plot_source(fit)}"
    )


def _points_source(points: Points, prefix: str) -> str:
    rows = np.column_stack([points.xy, points.classes, points.values]).tolist()
    lines = "".join(f"\n    {row}," for row in rows) + ("\n" if rows else "")
    return (
        f"{prefix}points = np.array([{lines}]).reshape(-1, 4)\n"
        f"{prefix}xy = {prefix}points[:, :2]\n"
        f"{prefix}classes = {prefix}points[:, 2].astype(int)\n"
        f"{prefix}values = {prefix}points[:, 3]\n"
    )


def _score_source(fit: Fit) -> str:
    predicts = fit.lab.predicts
    if not len(fit.points.training):  # weights that are set by hand need none
        return ""
    source, test = (_ACCURACY, _TEST_ACCURACY) if predicts == "class" else (_ERRORS, _TEST_ERRORS)
    if len(fit.points.testing):
        source += test
    inputs = "xy[:, :1]" if input_count(fit.points, predicts) == 1 else "xy"
    return source.format(inputs=inputs, targets="xy[:, 1]" if predicts == "height" else "values")


def _plot_source(fit: Fit) -> str:
    predicts = fit.lab.predicts
    drawing, test = _DRAWINGS[predicts]
    if predicts != "height":
        drawing = _GRID.format(width=input_count(fit.points, predicts)) + drawing
    if len(fit.points.testing):
        drawing += test
    bounds = ", ".join(repr(float(edge)) for edge in Bounds.around(fit.points.xy))
    return _PLOT.format(bounds=bounds, drawing=textwrap.indent(drawing.rstrip(), "    "))
