"""Runs as the Linux app starts. PyInstaller's own hook would load Qt in the worker too."""

import os
import sys

os.environ["QT_PLUGIN_PATH"] = f"{sys._MEIPASS}/PySide6/Qt/plugins"
