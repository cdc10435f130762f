"""The views that suit any classifier."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from explorer.core import formatting
from explorer.core.bounds import Bounds
from explorer.core.draw_context import DrawContext
from explorer.core.figures import Curve, Dots, Figure, Handle, Mark, Polygons, TextTable
from explorer.labs.classification.fit import ClassifierFit
from explorer.labs.classification.regions import side_shades
from explorer.labs.common import marks
from explorer.labs.common.names import Layers
from explorer.labs.common.surface_plot import SurfacePlot, cell_corners
from explorer.maths.logistic import log_loss, sigmoid
from explorer.maths.numerics.arrays import Floats
from explorer.maths.validation import confusion

_MOST_DOTS = 300
LISTED_FEATURES = 10


def hinge(margins: Floats) -> Floats:
    return np.maximum(0.0, 1 - margins)


def one_model_note(fit: ClassifierFit) -> str:
    name = fit.points.class_names[fit.sides[1]]
    return f"For {name} against the rest." if len(fit.models) > 1 else ""


def _points_on(
    fit: ClassifierFit,
    context: DrawContext,
    bounds: Bounds,
    height: Callable[[Floats, Floats], Floats],
) -> Iterator[Mark]:
    """Each point at its score. One beyond the plot stays on its curve at the edge."""

    def place(rows: Any) -> Floats:
        scores = fit.model.scores[rows].clip(0.98 * bounds.left, 0.98 * bounds.right)
        return np.column_stack([scores, height(scores, fit.signs[rows])])

    rows = marks.evenly_spaced_rows(len(fit.signs), _MOST_DOTS)
    dots = marks.point_dots(fit.training, "class", rows)
    yield replace(dots, positions=place(rows), rows=fit.points.training_rows[rows])
    if (row := marks.hovered_row(fit.points, context)) is not None:
        yield from marks.highlight(
            place([row]), f"f = {formatting.number(fit.model.scores[row], 4)}"
        )
    if Layers.READING in context:
        at = np.array([fit.lab.reading, bounds.top])
        yield Curve(np.array([at, [at[0], bounds.bottom]]), "probe", width=0.5, dashed=True)
        yield Handle(at, "probe", move=marks.sets("reading"), help="Drag to read the curves.")


def losses(fit: ClassifierFit, context: DrawContext, own: str) -> Figure:
    """The dots sit on the loss that this lab lowers: "hinge" or "logloss"."""
    bounds, scores = Bounds(-4.0, 4.0, -0.25, 5.2), np.linspace(-4, 4, 49)
    curves = {"logloss": ("log-loss", log_loss), "hinge": ("hinge", hinge)}
    drawn: list[Mark] = []
    for role, (name, loss) in sorted(curves.items(), key=lambda entry: entry[0] == own):
        for sign in (1, -1):
            at = np.column_stack([scores, loss(sign * scores)])
            width = 1.0 if role == own else 0.55
            drawn.append(Curve(at, role, width=width, dashed=sign < 0, legend=name * (sign > 0)))
    drawn += _points_on(fit, context, bounds, lambda f, y: curves[own][1](y * f))
    note = f"Solid for {fit.points.class_names[fit.sides[1]]}, dashed for the "
    note += "rest." if len(fit.models) > 1 else "other class."
    return Figure(marks=drawn, bounds=bounds, labels=("score f(x)", "loss"), note=note)


def probabilities(fit: ClassifierFit, context: DrawContext) -> Figure:
    bounds, scores = Bounds(-6.0, 6.0, -0.06, 1.06), np.linspace(-6, 6, 61)
    drawn = [
        Curve(np.column_stack([scores, sigmoid(scores)]), "logloss", legend="1 / (1 + e⁻ᶠ)"),
        *_points_on(fit, context, bounds, lambda f, y: sigmoid(f)),
    ]
    labels = "score f(x)", f"probability of {fit.points.class_names[fit.sides[1]]}"
    return Figure(marks=drawn, bounds=bounds, labels=labels, note=one_model_note(fit))


def objective(fit: ClassifierFit, context: DrawContext) -> Figure:
    names, values = zip(*fit.lab.terms(fit), strict=True)
    texts = [f"{name} = {formatting.number(v)}" for name, v in zip(names, values, strict=True)]
    drawn = marks.bars(texts, values, [fit.lab.loss_role, "ink"])
    bounds = Bounds(0, 1.05 * max(values) or 1.0, -len(values) - 0.05, 0)
    return Figure(marks=list(drawn), bounds=bounds, ticks=(True, False), note=one_model_note(fit))


def surface(fit: ClassifierFit, context: DrawContext) -> Figure:
    flat = SurfacePlot(context.bounds, -1.0, 1.0)
    scores = fit.grid(fit.model, *flat.axes())
    reach = max(1.5, formatting.rounded(1.1 * float(np.abs(scores).max()), 2))
    relief, middles = SurfacePlot(context.bounds, -reach, reach), cell_corners(scores).mean(axis=0)
    shades = side_shades(fit, middles, 0.25 + 0.75 * np.abs(middles) / reach)
    fine = fit.grid(fit.model, *flat.axes(90))
    cut = relief.place(marks.contours(context.bounds, fine, [-fit.voting.tolerance])[0], 0.0)
    mesh = relief.mesh(scores, "class", shades)
    above = mesh.positions[..., 2].mean(axis=1) >= 0
    halves = ((above, 1), (~above, -1))
    drawn: list[Mark] = [
        *(
            replace(mesh, positions=mesh.positions[at], shades=shades.ravel()[at], draw_order=k)
            for at, k in halves
        ),
        Polygons(
            relief.place(context.bounds.corners, 0.0)[None], "muted", opacity=0.2, legend="f = 0"
        ),
        Curve(cut, "boundary", legend="the cut"),
    ]
    return relief.figure(drawn, [*axis_names(fit), "f"], one_model_note(fit))


def axis_names(fit: ClassifierFit) -> tuple[str, str]:
    return fit.points.x_name or "x₁", fit.points.y_name or "x₂"


def confusion_matrix(fit: ClassifierFit, context: DrawContext) -> Figure:
    testing = fit.points.testing
    judged, said = (testing, fit.test_predicted) if len(testing) else (fit.training, fit.predicted)
    used = np.unique([*np.unique(judged.classes), *fit.classes])
    counts = confusion(judged.classes, said, len(fit.points.class_names))[np.ix_(used, used)]
    names = [name if len(name) < 12 else name[:10] + "…" for name in fit.named(used)]
    cells = [["true ↓  said →", *names]]
    cells += [[name, *map("{:,}".format, row)] for name, row in zip(names, counts, strict=True)]
    grid = TextTable(cells, header=True, highlighted=[(k, k) for k in range(1, len(cells))])
    return Figure(
        tables=[[grid]], note="On the test points." if len(testing) else "On the training points."
    )


def feature_list(
    names: Sequence[str], columns: Mapping[str, Sequence[str]], note: str = ""
) -> Figure:
    """The first features by name, with some printed numbers for each."""
    cells = [["feature", *columns]]
    for row, name in enumerate(names[:LISTED_FEATURES]):
        cells.append([name, *(texts[row] for texts in columns.values())])
    if len(names) > LISTED_FEATURES:
        cells.append(["⋮"] * len(cells[0]))
    title = formatting.count(len(names), "feature")
    return Figure(title, tables=[[TextTable(cells, header=True)]], note=note)


def probe_marks(fit: ClassifierFit, context: DrawContext) -> Iterator[Mark]:
    _, score = fit.lab.probed(fit, context)
    yield marks.probe(
        context.probe, f"f = {formatting.number(score, 4)}" if Layers.BEST in context else "probe"
    )


def error_marks(fit: ClassifierFit) -> Iterator[Mark]:
    training, testing = fit.training, fit.points.testing
    wrong = [training.xy[fit.predicted != training.classes]]
    wrong += [testing.xy[fit.test_predicted != testing.classes]]
    at, size = np.vstack(wrong), marks.dot_size(len(fit.points))
    yield Dots(
        at[marks.evenly_spaced_rows(len(at), 3000)], "hinge", shape="box", size=size, legend="error"
    )
