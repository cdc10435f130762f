"""The window that `mouse` drags a point in: `app|stock COUNT SEED`. It prints where that is."""

import json
import sys

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPoint

from explorer.core.points import Points
from explorer.maths.svm import fit_svm
from explorer.ui.app import application
from tests.benchmarks import cases, solver
from tests.benchmarks.bare_plot import show_bare_plot
from tests.benchmarks.shapes import sample
from tests.benchmarks.timed_window import open_timed_window

KERNEL = solver.KERNELS["ordinary"]


def announce_and_run(name, point, plot_rect):
    print(json.dumps({"name": name, "point": point.toTuple(), "plot": plot_rect.getCoords()}))
    sys.stdout.flush()
    application().exec()


def run_app(xy, signs, row):
    scene = cases.GAUSSIAN_SVM.scene(2, seed=0).with_points(Points.of(xy, (signs > 0).astype(int)))
    with open_timed_window() as app:
        app.load(scene)
        app.settle()
        app.stop_timing()
        transform = app.canvas.transform
        origin = app.canvas.mapToGlobal(QPoint())
        point = QPoint(*transform.pixels(xy[row]).round().astype(int).tolist())
        announce_and_run("ours", origin + point, transform.rect.toRect().translated(origin))


def run_stock(xy, signs, row):
    """What one would write instead: an image of the scores under a scatter plot."""
    name, svc = next(iter(solver.PEERS.items()))
    plot = show_bare_plot()
    image = pg.ImageItem(colorMap="CET-D1")
    dots = pg.ScatterPlotItem(pen=None, size=5)
    brushes = np.where(signs > 0, pg.mkBrush("r"), pg.mkBrush("b"))
    plot.addItem(image)
    plot.addItem(dots)
    plot.setRange(xRange=solver.XS[[0, -1]], yRange=solver.YS[[0, -1]], padding=0)

    def refit():
        model = svc(C=solver.C, gamma=KERNEL.gamma).fit(xy, signs)
        scores = model.decision_function(solver.GRID).reshape(len(solver.YS), -1)
        image.setImage(scores.T, levels=(-3, 3), rect=plot.viewRect())
        dots.setData(pos=xy, brush=brushes)

    def drag(event):
        event.accept()
        position = view.mapSceneToView(event.scenePos())
        xy[row] = position.x(), position.y()
        refit()

    view = plot.getViewBox()
    view.mouseDragEvent = drag
    refit()
    application().processEvents()
    point = plot.mapFromScene(view.mapViewToScene(pg.Point(*xy[row])))
    announce_and_run(f"stock items, {name}", plot.mapToGlobal(point), plot.geometry())


def main(target, count, seed):
    """The point is the support vector on a margin that is nearest to the middle."""
    xy, signs = sample("cloud", int(count), np.random.default_rng(int(seed)))
    alpha = fit_svm(xy, signs, KERNEL, solver.C).alpha
    rows = np.flatnonzero((alpha > 0) & (alpha < solver.C))
    row = rows[np.linalg.norm(xy[rows], axis=1).argmin()]
    application()
    {"app": run_app, "stock": run_stock}[target](xy, signs, row)


if __name__ == "__main__":
    main(*sys.argv[1:])
