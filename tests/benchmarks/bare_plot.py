"""The window's peer: a pyqtgraph scatter plot and nothing else."""

import statistics
from functools import cache

import numpy as np
import pyqtgraph as pg

from tests.benchmarks.timing import timed

WINDOW_SIZE = 1600, 900


def show_bare_plot(count):
    app = pg.mkQApp()
    plot = pg.PlotWidget()
    plot.addItem(pg.ScatterPlotItem(*np.random.default_rng(0).normal(size=(2, count))))
    plot.resize(*WINDOW_SIZE)
    plot.show()
    while not plot.windowHandle().isExposed():
        app.processEvents()
    plot.viewport().repaint()
    return plot


@cache
def repaint_ms(count):
    """The median time to repaint so many points, with no `setData`."""
    plot = show_bare_plot(count)
    times = []
    for _ in range(40 if count <= 20_000 else 9):
        pg.mkQApp().processEvents()
        times.append(timed(plot.viewport().repaint).ms)
    plot.close()
    return statistics.median(times)
