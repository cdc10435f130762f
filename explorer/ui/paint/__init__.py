"""Draws figures onto any QPainter: the screen, an image, SVG or PDF.

There are two steps. `layout.lay_out_figure` decides where everything goes, and
`figure.paint_figure` paints that layout and changes nothing. `page` does both for a whole scene.
The axes and the colour bar are pyqtgraph's, in a `host.PlotHost`.

A *position* is in a figure's own coordinates, and a *pixel* is in the painter's. A *transform*
converts between them: a `Transform2D`, or a `Camera` in 3-D.
"""
