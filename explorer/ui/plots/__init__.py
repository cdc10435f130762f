"""The views in the window, and what the mouse and the keyboard do in them.

A drag of a point, from the mouse to the pixels:

1. `Plot.mousePressEvent` asks for a `Gesture`. On the canvas, `CanvasMouse` takes it from the tool.
2. `Plot.mouseMoveEvent` calls the gesture's `move`, which gives `Session.preview` a new scene.
3. The session has the worker fit that scene, and emits `report_changed` when the figures are back.
4. `FigureView.update_figure` takes its figure, and `refresh` lays it out and asks for a repaint.
5. `FigureView.paintEvent` paints that layout, with `ui.paint`, and changes nothing.
6. `Plot.mouseReleaseEvent` ends the gesture, and the session commits it as one undo step.
"""
