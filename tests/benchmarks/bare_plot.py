"""The peer for launching: an empty pyqtgraph plot."""

import pyqtgraph as pg

WINDOW_SIZE = 1600, 900


def show_bare_plot():
    app = pg.mkQApp()
    plot = pg.PlotWidget()
    plot.resize(*WINDOW_SIZE)
    plot.show()
    while not plot.windowHandle().isExposed():
        app.processEvents()
    plot.viewport().repaint()
    return plot
