"""Opens the app, or with `bare` its peer, and prints a line once the window can be used."""

import sys


def app():
    from PySide6.QtCore import QTimer

    from explorer.cli import main
    from explorer.ui.app import application

    def check():
        from explorer.ui.window import Window

        window = Window.open_windows[0]
        if window.session.report.figures and window.plot_area.canvas.isVisible():
            timer.stop()
            window.plot_area.canvas.repaint()
            print("usable", flush=True)

    timer = QTimer(application(), interval=2, timeout=check)
    timer.start()
    main([])


def bare():
    from tests.benchmarks.bare import bare_plot, pg

    _kept = bare_plot(0)
    print("usable", flush=True)
    pg.exec()


if __name__ == "__main__":
    bare() if sys.argv[1:] == ["bare"] else app()
