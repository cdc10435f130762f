"""Opens the app, or with `bare` its peer, and prints a line once the window can be used."""

import sys


def open_app():
    from PySide6.QtCore import QTimer

    from explorer.cli import main
    from explorer.ui.app import application

    def announce_when_usable():
        from explorer.ui.window import Window

        window = Window.open_windows[0]
        if window.session.report.figures and window.plot_area.canvas.isVisible():
            timer.stop()
            window.plot_area.canvas.repaint()
            print("usable", flush=True)

    timer = QTimer(application(), interval=2, timeout=announce_when_usable)
    timer.start()
    main([])


def open_bare_plot():
    import pyqtgraph as pg

    from tests.benchmarks.bare_plot import show_bare_plot

    plot = show_bare_plot()
    print("usable", flush=True)
    pg.exec()
    plot.close()


if __name__ == "__main__":
    if sys.argv[1:] == ["bare"]:
        open_bare_plot()
    else:
        open_app()
