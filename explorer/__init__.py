"""Fit Explorer: click points and watch models follow the mouse."""

__version__ = "1.0.0"
WORKER_FLAG = "--worker"  # starts this program as a window's worker
