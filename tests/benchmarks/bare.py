"""The window's peer: a pyqtgraph scatter plot and nothing else."""

import statistics
import time
from functools import cache

import numpy as np
import pyqtgraph as pg

SIZE = 1600, 900


def bare_plot(count):
    app, plot = pg.mkQApp(), pg.PlotWidget()
    plot.addItem(pg.ScatterPlotItem(*np.random.default_rng(0).normal(size=(2, count))))
    plot.resize(*SIZE)
    plot.show()
    while not plot.windowHandle().isExposed():
        app.processEvents()
    plot.viewport().repaint()
    return plot


@cache
def repaint_ms(count):
    """The median time to repaint so many points, with no `setData`."""
    plot, times = bare_plot(count), []
    for _ in range(40 if count <= 20_000 else 9):
        pg.mkQApp().processEvents()
        began = time.perf_counter()
        plot.viewport().repaint()
        times.append(1000 * (time.perf_counter() - began))
    plot.close()
    return statistics.median(times)
