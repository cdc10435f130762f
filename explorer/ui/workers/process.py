"""Launching a worker. It needs no NumPy, so start-up can call it before anything slow loads."""

import sys
from pathlib import Path

from PySide6.QtCore import QProcess

import explorer


def launch_worker() -> QProcess:
    process = QProcess()
    process.setProcessChannelMode(QProcess.ProcessChannelMode.SeparateChannels)
    process.setStandardErrorFile(QProcess.nullDevice())
    module = [] if getattr(sys, "frozen", False) else ["-m", "explorer"]
    # Python looks for modules in the working folder first, so that must not be the user's.
    process.setWorkingDirectory(str(Path(explorer.__file__).parents[1]))
    process.start(sys.executable, [*module, explorer.WORKER_FLAG])
    return process
