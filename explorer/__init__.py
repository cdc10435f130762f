"""Fit Explorer: click points and watch models follow the mouse."""

__version__ = "1.0.0"
