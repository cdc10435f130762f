"""Figures onto any QPainter: the screen, an image, SVG or PDF. It works in device pixels."""
